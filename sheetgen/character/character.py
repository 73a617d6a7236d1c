"""A character or an NPC, as its file gives it."""

from dataclasses import field
from pathlib import Path

from sheetgen.game.items import Cell, Item
from sheetgen.game.record import record
from sheetgen.problems import Phrase, Place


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
    picked: Choice | None = None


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
    ratings: dict[str, RatingValue] = field(default_factory=dict)
    stated: dict[str, int | str] = field(default_factory=dict)  # an NPC's derived values
    picked: tuple[Choice, ...] = ()
    advances: tuple[Advance, ...] = ()
    cells: dict[str, Cell] = field(default_factory=dict)
    things: dict[str, tuple[Item, ...]] = field(default_factory=dict)
    places: dict[str, Place] = field(default_factory=dict)  # of groups and picks
    unread: frozenset[str] = frozenset()  # keys already reported, about which no more is said
    phrases: tuple[Phrase, ...] = ()

    @property
    def all_picked(self) -> tuple[Choice, ...]:
        return (*self.picked, *(advance.picked for advance in self.advances if advance.picked))
