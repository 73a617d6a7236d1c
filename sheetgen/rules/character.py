"""A character or an NPC, as its file gives it."""

from dataclasses import field
from pathlib import Path
from typing import NamedTuple

from sheetgen.problems import Phrase, Place
from sheetgen.rules.record import record


@record
class Rated:
    id: str
    name: str
    group: str
    value: int
    place: Place
    note: str = ""
    kind: str = ""  # the game's rating that this is, or is a specialisation of


class Amount(NamedTuple):
    value: int
    note: str = ""


class Part(NamedTuple):
    """A place that can be hit."""

    value: int
    absorbs: int = 0


class Skill(NamedTuple):
    """A mention of a rating, perhaps with a speciality: Ballistics (Handguns)."""

    id: str
    speciality: str
    place: Place


Parts = dict[str, Part]
Cell = str | int | Skill | tuple[str, ...] | dict[str, Amount] | Parts


@record
class Thing:
    """A weapon, an attack, a suit of armour: a name, and a value for some of the game's columns."""

    name: str
    place: Place
    cells: dict[str, Cell] = field(default_factory=dict)

    @property
    def numbers(self) -> dict[str, int]:
        return {key: cell for key, cell in self.cells.items() if isinstance(cell, int)}


@record
class Picked:
    """A talent or an unrated skill."""

    name: str
    pick: str
    place: Place
    rating: str = ""
    bonus: int = 0
    requires: tuple[str, ...] = ()
    benefit: str = ""


@record
class Advance:
    place: Place
    rating: str = ""
    gain: int = 0
    picked: Picked | None = None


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
    base: int | None = None  # an NPC's rating for everything that isn't given
    ratings: dict[str, Rated] = field(default_factory=dict)
    stated: dict[str, int | str] = field(default_factory=dict)  # an NPC's derived values
    picked: tuple[Picked, ...] = ()
    advances: tuple[Advance, ...] = ()
    cells: dict[str, Cell] = field(default_factory=dict)
    things: dict[str, tuple[Thing, ...]] = field(default_factory=dict)
    places: dict[str, Place] = field(default_factory=dict)  # of groups and picks
    unread: frozenset[str] = frozenset()  # keys already reported, about which no more is said
    phrases: tuple[Phrase, ...] = ()

    @property
    def all_picked(self) -> tuple[Picked, ...]:
        return (*self.picked, *(advance.picked for advance in self.advances if advance.picked))
