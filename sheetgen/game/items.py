"""What a field can hold."""

from dataclasses import field
from typing import NamedTuple

from sheetgen.game.record import record
from sheetgen.problems import Place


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
class Item:
    """A weapon, an attack, a suit of armour: a name, and a value for some of the game's columns."""

    name: str
    place: Place
    cells: dict[str, Cell] = field(default_factory=dict)

    @property
    def numbers(self) -> dict[str, int]:
        return {key: cell for key, cell in self.cells.items() if isinstance(cell, int)}
