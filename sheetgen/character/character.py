"""A character or an NPC, as its file gives it."""

from dataclasses import field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from sheetgen.formulas.dice import Dice
from sheetgen.game.items import Cell, Item
from sheetgen.game.packages import Option, Package
from sheetgen.game.record import record
from sheetgen.names import match_key
from sheetgen.problems import Phrase, Place, Secret


@record
class RatingValue:
    """A rating that a file gives."""

    id: str
    name: str
    group: str
    value: int
    place: Place
    note: str = ""
    kind: str = ""  # the game's rating that this is, or is a speciality of
    above_base: int | None = None  # if it is written { points = 20 }; `value` follows from this


@record
class Choice:
    """One of a pick's list: a talent, a spell, or an unrated skill."""

    name: str
    pick: str
    place: Place
    rating: str = ""
    bonus: int = 0
    requires: tuple[str, ...] = ()
    benefit: str = ""
    cost: int = 0
    adds: dict[str, int] = field(default_factory=dict)
    item: Item | None = None  # as it was read, unless it is written Skill (Speciality)
    granted: bool = False  # by a package, and so free and not counted

    @property
    def cells(self) -> dict[str, Cell]:
        """Return its cells, among which are those of the pick's own `columns`."""
        return self.item.cells if self.item else {}

    @property
    def family(self) -> str:
        """Return its name without its level: "Tough" for Tough 2."""
        return (self.item and self.item.family) or self.name


class Taken(NamedTuple):
    """The option that a character takes from a package."""

    package: Package
    option: Option
    place: Place


@record
class Advance:
    """One entry of a character's log: a gain or a loss, a pick, a thing, or experience."""

    place: Place
    rating: str = ""
    gain: int = 0
    picked: Choice | None = None
    found: str = ""  # the name of a thing
    thing: Item | None = None  # the thing itself, unless it is plain gear
    lost: str = ""  # the name of a thing or a pick
    holder: str = ""  # the id of the list that is found into or lost from
    experience: int = 0  # earned
    event: str = ""  # a line for the history, which changes no number
    cost: int | None = None  # in experience; None leaves it to the game
    date: str = ""
    note: str = ""


@record
class Waiver:
    """One of `[[exceptions]]`."""

    place: Place
    reason: str
    name: str  # of what is waived, to print
    rating: str = ""
    rule: str = ""


@record
class Character:
    name: str
    place: Place
    is_npc: bool = False
    is_row: bool = False  # of a spreadsheet, which can hold no exceptions
    status: str = ""  # "dead" or "retired"
    player: str = ""
    description: str = ""
    notes: Phrase | None = None
    portrait: Path | None = None
    root: Path = Path()  # the folder that its pictures must be under
    gear: tuple[str, ...] = ()
    count: int = 1
    rolled: bool = False  # each of a mob has its own numbers
    base: int | None = None  # an NPC's rating for everything that isn't given
    taken: tuple[Taken, ...] = ()
    ratings: dict[str, RatingValue] = field(default_factory=dict)
    granted: dict[str, RatingValue] = field(default_factory=dict)  # by a package's `has`
    learned: dict[str, RatingValue] = field(default_factory=dict)  # first named by an advance
    stated: dict[str, int | str] = field(default_factory=dict)  # an NPC's derived values
    dice: dict[str, Dice] = field(default_factory=dict)  # for an NPC's values that are averages
    to_roll: dict[str, Dice] = field(default_factory=dict)  # fields whose result the file holds
    picked: tuple[Choice, ...] = ()
    advances: tuple[Advance, ...] = ()
    exceptions: tuple[Waiver, ...] = ()
    current: dict[str, int | str] = field(default_factory=dict)  # by "body" or "wounds.minor"
    cells: dict[str, Cell] = field(default_factory=dict)  # of fields that hold one value
    things: dict[str, tuple[Item, ...]] = field(default_factory=dict)  # of fields with columns
    extras: tuple[tuple[str, str], ...] = ()  # more lines to print: a label and its text
    places: dict[str, Place] = field(default_factory=dict)  # of its keys
    unread: frozenset[str] = frozenset()  # keys that couldn't be read; nothing is built on them
    phrases: tuple[Phrase, ...] = ()
    secrets: tuple[Secret, ...] = ()  # the game master's text, none of which is in another field

    @cached_property
    def all_picked(self) -> tuple[Choice, ...]:
        """Return the picks that it has now. A later level of one replaces the earlier."""
        picked = list(self.picked)
        for advance in self.advances:
            if new := advance.picked:
                picked = [old for old in picked if not _is_other_level(old, new)]
                picked.append(new)
            elif advance.lost:
                lost = (advance.holder, match_key(advance.lost))
                picked = [old for old in picked if (old.pick, match_key(old.name)) != lost]
        return tuple(picked)

    def place_of(self, key: str) -> Place:
        """Return where a key is in its file, or where the character starts if it lacks the key."""
        return self.places.get(key, self.place)

    def waives(self, *, rating: str = "", rule: str = "") -> bool:
        """Tell whether it has an exception for this rating, or for this rule."""
        return any((one.rating, one.rule) == (rating, rule) for one in self.exceptions)


def _is_other_level(old: Choice, new: Choice) -> bool:
    return (old.pick, old.family) == (new.pick, new.family) and old.name != new.name
