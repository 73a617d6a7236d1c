"""The records of a sheet's account. They hold only text, numbers and each other, so that
`dataclasses.asdict` makes JSON of them. None says how large anything is drawn."""

from dataclasses import dataclass
from typing import Literal, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(kw_only_default=True, frozen_default=True)
def _frame(cls: type[T]) -> type[T]:
    """Make a class a frozen record whose fields are given by name."""
    return dataclass(frozen=True, kw_only=True, eq=False, repr=False)(cls)


@dataclass(frozen=True)
class SheetSlot:
    """A value, or a place to write one.

    Its key is where it is saved in the character's file, such as `current.body`; a `#` stands for
    the number of its row. One under `derived` is worked out by the rules, and one under `play` has
    no place in the file. With no key, it can't be changed.
    """

    key: str = ""
    label: str = ""
    text: str = ""


@dataclass(frozen=True)
class Hint:
    """A piece of small print."""

    title: str
    text: str
    is_markdown: bool = False  # the game's own text, which may quote its numbers in {{ }}
    reminder: int | None = None  # its index in `game.reminders`, if it is one


@dataclass(frozen=True)
class Ticks:
    """A row of boxes, which is saved as the number that are ticked."""

    key: str
    name: str
    count: int
    ticked: int = 0


@dataclass(frozen=True)
class Gauge:
    """A number that is spent and regained, on a track that runs from `lowest` to `highest`."""

    now: SheetSlot  # its text is empty unless the file gives a present value
    left: int | None  # the present value; None on a blank sheet, or if it can't be worked out
    highest: int | None  # on a blank sheet, the most that a new character could have
    lowest: int = 0


@dataclass(frozen=True)
class Mark:
    """A value that is shown on a pool's track, such as a breaking point."""

    slot: SheetSlot
    value: int | None


@dataclass(frozen=True)
class RatingRow:
    """A rating, a derived value or a target."""

    name: SheetSlot
    value: SheetSlot = SheetSlot()  # for what is rolled, the number to roll against
    id: str = ""
    note: SheetSlot = SheetSlot()  # the player's own words for it, or its subject
    aside: str = ""  # its full name, its unit, or its base
    about: str = ""  # Markdown
    columns: tuple[SheetSlot, ...] = ()  # what the game works out from it
    odds: tuple[str, ...] = ()  # for each of its frame's `modes`
    gauge: Gauge | None = None  # if it is spent like a pool; its `now` is also the last column
    tick: SheetSlot | None = None  # to mark it for improvement; ticked if it has text
    style: Literal["", "raised", "untrained", "target", "subhead", "apart"] = ""


@dataclass(frozen=True)
class TableColumn:
    """The head of one column of a table."""

    name: str
    key: str = ""  # of the cells of a new row
    letters: int = 6  # how many to leave room for in writing
    is_number: bool = False
    has_boxes: bool = False  # its number is also drawn as so many boxes to tick


@dataclass(frozen=True)
class TableRow:
    """One thing, with a slot for each column."""

    cells: tuple[SheetSlot, ...]
    slots: int = 1  # how many of a numbered list's lines it takes
    is_stowed: bool = False
    wounds: Gauge | None = None  # of a hit location


@dataclass(frozen=True)
class Limb:
    """One part of the figure of a person, in a drawing that is 100 wide and 150 high."""

    path: str  # as SVG has it
    x: float  # the middle of its label
    y: float
    label: str


@dataclass(frozen=True)
class AimBand:
    """The run of rolls that finds one part."""

    name: str
    rolls: SheetSlot
    length: int


@dataclass(frozen=True)
class AimRow:
    """One part of a suit of armour, and where a blow that is aimed at it may land."""

    name: str
    value: SheetSlot
    absorbs: SheetSlot
    bands: tuple[AimBand, ...]


@dataclass(frozen=True)
class LadderStep:
    """One difficulty, with each rating's target at it."""

    name: str
    base: str
    targets: tuple[SheetSlot, ...]
    possible: tuple[bool, ...]  # for each target, whether a roll could succeed


@_frame
class Frame:
    """One box of the sheet."""

    kind: str
    names: tuple[str, ...]  # what the game's layout may call it, the most particular first
    title: str = ""
    hints: tuple[Hint, ...] = ()


@_frame
class PackagesFrame(Frame):
    """The culture, the career and the like. A row's `value` is labelled with its package."""

    kind: str = "packages"
    rows: tuple[RatingRow, ...]


@_frame
class TilesFrame(Frame):
    """A few numbers, each set large."""

    kind: str = "tiles"
    rows: tuple[RatingRow, ...]
    is_lesser: bool = False  # they are derived values


@_frame
class RatingsFrame(Frame):
    """A list of ratings."""

    kind: str = "ratings"
    rows: tuple[RatingRow, ...]
    heads: tuple[str, ...]  # over the names, the values, and each of the rows' `columns`
    modes: tuple[str, ...] = ()  # whose odds are given
    spare: RatingRow | None = None  # a line to add a rating on
    empty_lines: int = 0  # how many such lines there must be
    takes_more: bool = False  # and more of them, as far as there is room


@_frame
class DescribedFrame(Frame):
    """Ratings that are each put in the player's own words."""

    kind: str = "described"
    rows: tuple[RatingRow, ...]


@_frame
class LadderFrame(Frame):
    """A table of targets, with a row for each difficulty and a column for each rating."""

    kind: str = "ladder"
    ratings: tuple[str, ...]
    steps: tuple[LadderStep, ...]


@_frame
class PoolFrame(Frame):
    """A large number, and any ratings that come under it. With no gauge, it is never spent."""

    kind: str = "pool"
    value: SheetSlot  # when it is full, or as it starts
    gauge: Gauge | None = None
    limit: SheetSlot | None = None  # how far it can rise, if that is not its value
    colour: int = 0  # its number in the styles, as in --pool-1; 0 for the accent
    marks: tuple[Mark, ...] = ()
    about: str = ""  # Markdown
    repeats: tuple[Ticks, ...] = ()  # such as failed rolls while dying
    lists: tuple[RatingsFrame, ...] = ()


@_frame
class BoxesFrame(Frame):
    """Rows of boxes to tick."""

    kind: str = "boxes"
    sets: tuple[Ticks, ...]


@_frame
class TableFrame(Frame):
    """A list of things with columns: weapons, talents, the history."""

    kind: str = "table"
    columns: tuple[TableColumn, ...]
    rows: tuple[TableRow, ...] = ()
    empty_lines: int = 0  # how many there must be after the rows
    takes_more: bool = True  # and more of them, as far as there is room
    is_numbered: bool = False


@_frame
class LocationsFrame(Frame):
    """Hit locations. Each row has its `wounds`."""

    kind: str = "locations"
    columns: tuple[TableColumn, ...]
    rows: tuple[TableRow, ...]
    limbs: tuple[Limb, ...] = ()  # none, if the parts are not a person's
    goes_below_zero: bool = False


@_frame
class HitBandsFrame(Frame):
    """One suit of armour: for each aim, the rolls that find each part."""

    kind: str = "hit_bands"
    worn: tuple[SheetSlot, ...]  # its name, and then its other columns
    aims: tuple[AimRow, ...]
    limbs: tuple[Limb, ...] = ()


@_frame
class FactsFrame(Frame):
    """Lines that each begin with a label."""

    kind: str = "facts"
    slots: tuple[SheetSlot, ...]


@_frame
class LinesFrame(Frame):
    """A plain list, such as gear."""

    kind: str = "lines"
    slots: tuple[SheetSlot, ...]
    spare: SheetSlot  # a line to add to it on
    empty_lines: int = 0
    takes_more: bool = True
    is_numbered: bool = False


@_frame
class NotesFrame(Frame):
    """Free text: the character's notes, in Markdown, or a track that has no boxes."""

    kind: str = "notes"
    slot: SheetSlot
    is_markdown: bool = False
    empty_lines: int = 0
    takes_more: bool = True


@_frame
class RulesFrame(Frame):
    """Small print by itself: reminders, exceptions, or the rules for making a character."""

    kind: str = "rules"
    rules: tuple[Hint, ...]


@_frame
class SecretsFrame(Frame):
    """The game master's text about a character, which only their own edition has."""

    kind: str = "secrets"
    passages: tuple[Hint, ...]


@_frame
class SheetAccount:
    """All that goes on one sheet."""

    game: str  # its name
    name: SheetSlot
    player: SheetSlot
    description: SheetSlot
    is_blank: bool
    status: str  # "Dead" or "Retired", or else nothing
    header: tuple[SheetSlot, ...]  # what the game puts under the name
    frames: tuple[Frame, ...]  # in the order of the game's layout
    spent: tuple[str, ...]  # for each budget, how much of it was used
