"""Reads a spreadsheet's rows as tables, one for each NPC, card or character."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen import limits
from sheetgen.disk.reading import read_bytes, read_text
from sheetgen.formats.delimited import is_formula_error, read_delimited
from sheetgen.formats.grids import TEXT_SUFFIXES, CellGrid, FormattedValue
from sheetgen.formats.heading_rows import (
    DASHES,
    OVER_NAMES,
    OVER_PLAYERS,
    count_numbers,
    filled_columns,
    find_heading_row,
    heading_keys,
)
from sheetgen.formats.nodes import Node, Table
from sheetgen.names import quoted
from sheetgen.problems import Failure, Place, Report, visible


class TabRow(NamedTuple):
    node: Node  # a table of its cells by their headings. Each cell's place has its column
    is_hidden: bool  # or faulty. It only lends its game to the rows below, and itself to `like`


class HeadedTab(NamedTuple):
    """A tab that has a row of headings, with the rows below it."""

    name: str
    place: Place  # of its headings
    noun: str  # what the heading over the names calls them, such as "monster"
    headings: frozenset[str]  # as match keys
    hidden_headings: frozenset[str]
    rows: list[TabRow]
    problems: Report  # of its rows, to be reported only if the tab is used


def read_tabs(path: Path, name: str, report: Report) -> list[HeadedTab]:
    """Return each tab that has a row of headings. The column of names gets the key `name`."""
    grids = [grid for grid in _grids(path, name, report) if any(map(filled_columns, grid.rows))]
    heading_rows = [find_heading_row(grid.rows) for grid in grids]
    headed = len(grids) - heading_rows.count(None)
    if not headed:
        cause = "No row of headings has a name column" if grids else "This file is empty"
        raise Failure.at(Place(name), f"{cause}. Start with a row such as: game, name, notes.")
    tabs = []
    for grid, index in zip(grids, heading_rows, strict=True):
        if index is None:
            message = f"The tab {quoted(visible(grid.name))} has no name column, so it isn't read."
            report.warn(Place(name), message)
        else:
            file = f"{name}[{visible(grid.name)}]" if headed > 1 else name
            tabs.append(_TabReader(grid, index, file).tab())
    return tabs


def _grids(path: Path, name: str, report: Report) -> list[CellGrid]:
    """Return the cells of each visible tab. A CSV file is one tab, named as the file is."""
    if path.suffix.lower() in TEXT_SUFFIXES:
        return [
            CellGrid(path.stem, read_delimited(read_text(path, name, report), name), set(), set())
        ]
    from sheetgen.formats.workbooks import read_workbook  # slow to start, and compiled

    return read_workbook(read_bytes(path, Place(name), limits.WORKBOOK_BYTES), name)


class _TabReader:
    """Turns one grid of cells into rows under their headings."""

    def __init__(self, grid: CellGrid, heading_row: int, file: str) -> None:
        self.grid, self.heading_row = grid, heading_row
        self.place = Place(file, heading_row + 1)
        self.problems = Report()
        self.headings = [visible(" ".join(str(cell).split())) for cell in grid.rows[heading_row]]
        self.typed_keys = heading_keys(self.headings)
        over_names = next(key for key in OVER_NAMES if key in self.typed_keys)
        self.noun = OVER_NAMES[over_names]
        self.name_column = self.typed_keys.index(over_names)
        self.headings[self.name_column] = "name"
        over_players = next((key for key in OVER_PLAYERS if key in self.typed_keys), None)
        if over_players:
            self.headings[self.typed_keys.index(over_players)] = "player"

    def tab(self) -> HeadedTab:
        """Read all of the tab."""
        self._report_rows_above()
        keys = heading_keys(self.headings)
        return HeadedTab(
            name=visible(self.grid.name),
            place=self.place,
            noun=self.noun,
            headings=frozenset(keys) - {""},
            hidden_headings=frozenset(
                key for column, key in enumerate(keys) if column in self.grid.hidden_columns
            ),
            rows=list(self._rows()),
            problems=self.problems,
        )

    def _report_rows_above(self) -> None:
        """Report a row of numbers above the headings, which is no title but a row out of place."""
        for index, row in enumerate(self.grid.rows[: self.heading_row]):
            if count_numbers(row) > 1 and index not in self.grid.hidden_rows:
                message = "This row is above the headings. Move it below them."
                self.problems.error(Place(self.place.file, index + 1), message)

    def _rows(self) -> Iterator[TabRow]:
        """Yield each row below the headings that isn't empty, and doesn't repeat them."""
        below = enumerate(self.grid.rows[self.heading_row + 1 :], self.heading_row + 1)
        filled = {
            index: columns
            for index, row in below
            if (columns := filled_columns(row)) and not self._repeats_headings(row)
        }
        # The first row also gets an empty cell for each unused column, so that a wrong heading
        # is heard of before anything is typed under it.
        used = {column for columns in filled.values() for column in columns}
        unused = [column for column in filled_columns(self.headings) if column not in used]
        for index, columns in filled.items():
            cells, faults = Table(), Report()
            dashes = self._dash_columns(self.grid.rows[index])
            for column in sorted([*columns, *dashes]):
                with faults.catching():
                    cells.append(self._cell(index, column))
            is_hidden = index in self.grid.hidden_rows
            if not is_hidden or "like" in self.typed_keys:
                self.problems += faults[:1]
            if not (is_hidden or faults):
                empty = (self.headings[column] for column in unused if column not in dashes)
                cells += (Node("", self.place, heading, loose=True) for heading in empty)
                unused = []
            node = Node(cells, Place(self.place.file, index + 1), loose=True)
            yield TabRow(node, is_hidden or bool(faults))

    def _repeats_headings(self, row: list[Any]) -> bool:
        name = heading_keys(row[self.name_column : self.name_column + 1])  # quick to compare
        return name == [self.typed_keys[self.name_column]] and heading_keys(row) == self.typed_keys

    def _dash_columns(self, row: list[Any]) -> list[int]:
        pairs = enumerate(zip(self.headings, row, strict=False))
        return [column for column, (heading, cell) in pairs if heading and _is_dash(cell)]

    def _cell(self, index: int, column: int) -> Node:
        """Return one cell as a node, or fail if it has no heading or holds a formula's error."""
        cell = self.grid.rows[index][column]
        place = Place(self.place.file, index + 1, column + 1)
        heading = self.headings[column] if column < len(self.headings) else ""
        if not heading:
            raise Failure.at(
                place,
                f"{quoted(visible(str(cell)))} is in column {column + 1}, which has no heading. "
                "Give the column one; or if a cell has a comma in it, put it in double quotes.",
            )
        if is_formula_error(cell):
            raise Failure.at(
                place,
                f"{heading}, in cell {_column_letters(column)}{place.line}, has a formula with no "
                f"result ({visible(cell)}). Mend it, or type its value.",
            )
        value, shown = _value_and_look(cell)
        return Node(value, place, heading, self.place, loose=True, shown=shown)


def _is_dash(cell: Any) -> bool:
    return type(cell) is str and cell.strip() in DASHES


def _value_and_look(cell: Any) -> tuple[Any, str]:
    """Return a cell's value, and how it is shown if that isn't plain."""
    if _is_dash(cell):
        return "", cell.strip()
    value, shown = cell if isinstance(cell, FormattedValue) else (cell, "")
    if not isinstance(value, float):
        return value, shown
    value = float(f"{value:.15g}")  # as many digits as a spreadsheet goes by
    return (int(value), shown) if value.is_integer() else (value, shown or f"{value:.10g}")


def _column_letters(column: int) -> str:
    """Return a column's name, from A to Z and on from AA."""
    first, last = divmod(column, 26)
    return (_column_letters(first - 1) if first else "") + chr(ord("A") + last)
