"""What a field can hold: cells, and things that are rows of cells."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal, NamedTuple

from sheetgen.formulas.formula import Formula
from sheetgen.formulas.sums import Money, Number
from sheetgen.game.record import record
from sheetgen.names import match_key, to_id
from sheetgen.problems import Place, Secret


class Amount(NamedTuple):
    """A number with a note, as in `5 Body (hide)`."""

    value: int
    note: str = ""

    def said(self, of: str = "") -> str:
        """Return it in words, perhaps with the name of what it is an amount of."""
        return f"{self.value} {of}".rstrip() + (f" ({self.note})" if self.note else "")


class BodyPart(NamedTuple):
    """A place that can be hit."""

    value: int
    absorbs: int = 0


class Skill(NamedTuple):
    """A mention of a rating, perhaps with a speciality: Ballistics (Handguns)."""

    id: str
    speciality: str
    place: Place
    name: str


Parts = dict[str, BodyPart]
Cell = str | int | Skill | tuple[str, ...] | dict[str, Amount] | Parts | Formula


@record
class Item:
    """A weapon, an attack, a hit location: a name, and a value for some of the game's columns."""

    name: str
    place: Place
    id: str = ""  # from its key in the game, if it is a fixed row or in the catalogue
    cells: dict[str, Cell] = field(default_factory=dict)
    adds: dict[str, int] = field(default_factory=dict)
    family: str = ""  # "Tough", if it is one of that entry's levels
    # Whether it is as the game has it, is the game's with other figures, or is a file's own.
    origin: Literal["catalogue", "changed", "own"] = "catalogue"
    secrets: tuple[Secret, ...] = ()  # the game master's text in its entry in the catalogue
    granted: bool = False  # by a package, and so free
    stowed: bool = False  # carried, but without its effects

    @property
    def numbers(self) -> dict[str, int]:
        """Return its cells that are whole numbers."""
        return {key: cell for key, cell in self.cells.items() if isinstance(cell, int)}

    @property
    def amounts(self) -> dict[str, Number]:
        """Return its cells that are whole numbers or money."""
        money = {key: cell.amount for key, cell in self.cells.items() if isinstance(cell, Money)}
        return {**self.numbers, **money}

    def total(self, column: str, usual: int = 0) -> int:
        """Return a whole number for all of them, if the list has a `count` column."""
        return self.numbers.get(column, usual) * self.numbers.get("count", 1)

    @property
    def price(self) -> Number:
        """Return what all of them cost."""
        return self.amounts.get("cost", 0) * self.numbers.get("count", 1)


def from_shelf(shelf: Mapping[str, Item], name: str) -> Item | None:
    """Find a catalogue's item by its printed name, or by its key, which [labels] can't change."""
    if item := shelf.get(match_key(name)):
        return item
    key = to_id(name)
    return next((item for item in shelf.values() if item.id == key), None)
