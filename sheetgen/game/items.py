"""What a field can hold."""

from collections.abc import Mapping
from dataclasses import field
from typing import NamedTuple

from sheetgen.formulas.formula import Formula
from sheetgen.game.record import record
from sheetgen.names import match_key, to_id
from sheetgen.problems import Place


class Amount(NamedTuple):
    value: int
    note: str = ""

    def said(self, of: str = "") -> str:
        return f"{self.value} {of}".rstrip() + (f" ({self.note})" if self.note else "")


class Part(NamedTuple):
    """A place that can be hit."""

    value: int
    absorbs: int = 0


class Skill(NamedTuple):
    """A mention of a rating, perhaps with a speciality: Ballistics (Handguns)."""

    id: str
    speciality: str
    place: Place
    name: str


Parts = dict[str, Part]
Cell = str | int | Skill | tuple[str, ...] | dict[str, Amount] | Parts | Formula


@record
class Item:
    """A weapon, an attack, a hit location: a name, and a value for some of the game's columns."""

    name: str
    place: Place
    id: str = ""  # of a fixed row
    cells: dict[str, Cell] = field(default_factory=dict)
    adds: dict[str, int] = field(default_factory=dict)
    granted: bool = False  # by a package, and so free

    @property
    def numbers(self) -> dict[str, int]:
        return {key: cell for key, cell in self.cells.items() if isinstance(cell, int)}

    def total(self, column: str, usual: int = 0) -> int:
        """For all of them, if the list has a `count` column."""
        return self.numbers.get(column, usual) * self.numbers.get("count", 1)


def from_shelf(shelf: Mapping[str, Item], name: str) -> Item | None:
    """Of a catalogue: by the name that is printed, or by its key, which [labels] can't change."""
    key = to_id(name)
    return shelf.get(match_key(name)) or next((i for i in shelf.values() if i.id == key), None)
