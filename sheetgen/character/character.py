"""A character or an NPC, as its file gives it."""

from dataclasses import field
from pathlib import Path
from typing import NamedTuple

from sheetgen.formulas.dice import Dice
from sheetgen.game.items import Cell, Item
from sheetgen.game.packages import Option, Package
from sheetgen.game.record import record
from sheetgen.problems import Phrase, Place, Secret


@record
class RatingValue:
    id: str
    name: str
    group: str
    value: int
    place: Place
    note: str = ""
    kind: str = ""  # the game's rating that this is, or is a specialisation of


@record
class Choice:
    """One of a pick's list: a talent, or an unrated skill."""

    name: str
    pick: str
    place: Place
    rating: str = ""
    bonus: int = 0
    requires: tuple[str, ...] = ()
    benefit: str = ""
    cost: int = 0
    adds: dict[str, int] = field(default_factory=dict)
    granted: bool = False  # by a package, and so free and not counted


class Taken(NamedTuple):
    """The option that a character takes from a package."""

    package: Package
    option: Option
    place: Place


@record
class Advance:
    place: Place
    rating: str = ""
    gain: int = 0
    picked: Choice | None = None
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
    picked: tuple[Choice, ...] = ()
    advances: tuple[Advance, ...] = ()
    exceptions: tuple[Waiver, ...] = ()
    current: dict[str, int | str] = field(default_factory=dict)  # by "body" or "wounds.minor"
    cells: dict[str, Cell] = field(default_factory=dict)
    things: dict[str, tuple[Item, ...]] = field(default_factory=dict)
    extras: tuple[tuple[str, str], ...] = ()  # a spreadsheet's columns that the game doesn't know
    places: dict[str, Place] = field(default_factory=dict)  # of its keys
    unread: frozenset[str] = frozenset()  # keys already reported, about which no more is said
    phrases: tuple[Phrase, ...] = ()
    secrets: tuple[Secret, ...] = ()  # the game master's text, none of which is in another field

    @property
    def all_picked(self) -> tuple[Choice, ...]:
        return (*self.picked, *(advance.picked for advance in self.advances if advance.picked))

    def place_of(self, key: str) -> Place:
        return self.places.get(key, self.place)

    def waives(self, *, rating: str = "", rule: str = "") -> bool:
        return any((one.rating, one.rule) == (rating, rule) for one in self.exceptions)
