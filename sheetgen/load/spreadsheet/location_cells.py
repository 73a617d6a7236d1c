"""Reads a cell that speaks for every hit location, as `2 (thick hide)` does under Armour.

Such a cell's heading is both a list in the catalogue and a column of the rows that everyone has.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from sheetgen.formats.nodes import Node, Table, split
from sheetgen.formulas.formula import Formula
from sheetgen.game.game import Game
from sheetgen.names import match_key, to_id

_FOR_ALL = re.compile(r"(?P<number>[0-9]{1,4})(?: *\((?P<note>[^()0-9]*)\))?")  # 2 (hide)
_FOR_SOME = re.compile(r"(?P<names>[^0-9()]+?)[ :]+(?P<number>[0-9]{1,4})")  # Arms 1


class LocationColumn(NamedTuple):
    field: str  # such as "locations"
    column: str  # such as "armor"


@lru_cache(maxsize=200)  # every row asks
def location_column(heading: str, game: Game) -> LocationColumn | None:
    """Return the column of numbers in the game's fixed rows that has this heading, if any has."""
    for field in game.fixed_rows:
        for column in game.fields[field].columns.values():
            if column.kind.numeric and match_key(heading) in map(match_key, column.names):
                return LocationColumn(field, column.id)
    return None


class Locations:
    """An NPC's locations: the game's, the game's with changes, or a list of its own."""

    def __init__(self, target: LocationColumn, own: Node | None, game: Game) -> None:
        """`own` is the key that it has for them, which a row can only have from its model."""
        self.target, self.own = target, own
        self.usual = game.fixed_rows[target.field]
        self.is_own_body = bool(own and own.is_list)
        self.tables: dict[str, Node | None] = {}  # what it says of each, by the location's name
        if own and self.is_own_body:
            self.tables = {name.as_line(): row for row in own.value if (name := row.get("name"))}
        else:
            for key, row in self.usual.items():
                self.tables[row.name] = own and (own.get(key) or own.get(row.name))

    def numbers(self, text: str) -> dict[str, str]:
        """Return the number that a cell gives to each location; or none, if it is in no form."""
        if found := _FOR_ALL.fullmatch(text):
            # A note that names a location, as in 2 (bare chest), may be an exception.
            is_doubtful = any(_words(found["note"] or "") & _words(name) for name in self.tables)
            return {} if is_doubtful else dict.fromkeys(self.tables, found["number"])
        numbers: dict[str, str] = {}
        for part in split(text, ",;"):
            found = _FOR_SOME.fullmatch(part)
            words = _words(found["names"]) if found else set()
            meant = [name for name in self.tables if words and words <= _words(name)]
            if not found or not meant or numbers.keys() & meant:
                return {}
            numbers |= dict.fromkeys(meant, found["number"])
        return numbers

    @property
    def are_usual(self) -> bool:
        """Whether the game knows each of them, and so what the catalogue's things cover."""
        return {match_key(row.name) for row in self.usual.values()} >= set(
            map(match_key, self.tables)
        )

    def formulas(self) -> dict[str, str]:
        """Return the game's formula for each location, to put in place of a model's numbers.

        One that the game lacks gets another's, which serves for what is blank or nothing.
        """
        cells = {match_key(r.name): r.cells.get(self.target.column) for r in self.usual.values()}
        texts = {name: cell.text for name, cell in cells.items() if isinstance(cell, Formula)}
        other = next(iter(texts.values()), "")
        return {name: texts.get(match_key(name), other) for name in self.tables} if self.own else {}

    def with_cells(self, cells: Mapping[str, str], source: Node) -> Node:
        """Return the NPC's key for its locations, with these cells in the column.

        `source` is the cell that they come from.
        """
        column, tables = self.target.column, Table()
        for name, table in self.tables.items():
            table = table or Node(Table(), source.place, name)
            if name in cells and table.is_table:
                others = table.without(match_key(column), match_key(source.key)).value
                table = table.with_entries([*others, Node(cells[name], source.place, column)])
            tables.append(table)
        return Node(list(tables) if self.is_own_body else tables, source.place, self.target.field)


def _words(text: str) -> set[str]:
    """Return the words of a text in the singular, so that Arms meets Left Arm."""
    return {word.removesuffix("s") for word in to_id(text).split("_")} - {""}
