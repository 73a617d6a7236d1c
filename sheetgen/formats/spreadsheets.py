"""A spreadsheet's rows as tables, one for each NPC, card or character."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen import limits
from sheetgen.disk.reading import read_bytes, read_text
from sheetgen.formats.grids import FormulaError, Grid, Shown
from sheetgen.formats.nodes import Node, Table
from sheetgen.names import match_key, quoted
from sheetgen.problems import Failure, Place, Report, visible

TEXT_SUFFIXES = (".csv", ".tsv")
SUFFIXES = (*TEXT_SUFFIXES, ".xlsx", ".xlsm", ".ods")
NPC_NOUNS = ("npc", "monster", "creature", "enemy")
CARD_NOUNS = ("card", "item", "spell", "clue", "condition")
_NOUNS = ("character", "pc", *NPC_NOUNS, "title", *CARD_NOUNS)
# What may stand over the names, with what each says of them. The earlier is preferred.
_OVER_NAMES = {"name": "", "names": ""} | {
    f"{n}{end}": n for end in ("name", "", "s") for n in _NOUNS
}
_OVER_PLAYERS = ("player", "playername", "playersname", "playedby")
Rows = list[list[Any]]
_TITLE_ROWS = 100  # how far down the row of headings may be
_EMPTY = frozenset(("", "-", "–", "—", "−"))
# A CSV file has only an error's text: as Excel, Sheets and LibreOffice write it, in some languages.
_ERROR_TEXT = re.compile(
    r"#[¡¿]?(REF|NAME|DIV/0|VALUE|N/A|NUM|NULL|SPILL|CALC|ERROR|FIELD|BLOCKED|CONNECT|BUSY|UNKNOWN"
    r"|PYTHON|EXTERNAL|TIMEOUT|GETTING_DATA|WERT|BEZUG|ZAHL|NV|ÜBERLAUF|VALEUR|NOM|NOMBRE|VALOR"
    r"|VALORE|NOME|RIF|N/D|ЗНАЧ|ССЫЛКА|ИМЯ|ДЕЛ/0|Н/Д|ЧИСЛО)[!?]?|(Err|Fehler):[0-9]{3}"
)


class Row(NamedTuple):
    node: Node
    is_hidden: bool  # or faulty. It only lends its game to the rows below, and itself to `like`


class Tab(NamedTuple):
    name: str
    place: Place
    noun: str  # what the heading over the names calls them, such as "monster"
    headings: frozenset[str]  # as match keys
    hidden_headings: frozenset[str]
    rows: Iterator[Row]  # problems are reported as these are taken


def read_tabs(path: Path, name: str, report: Report) -> list[Tab]:
    """Each that has a row of headings. Whatever stands over the names, their key is `name`."""
    if path.suffix.lower() in TEXT_SUFFIXES:
        grids = [Grid(path.stem, _delimited(read_text(path, name, report), name), set(), set())]
    else:
        from sheetgen.formats.workbooks import read_workbook

        grids = read_workbook(read_bytes(path, Place(name), limits.WORKBOOK_BYTES), name)
    grids = [grid for grid in grids if any(map(_filled, grid.rows))]
    headed = [(grid, at) for grid in grids if (at := _heading_row(grid.rows)) is not None]
    if not headed:
        cause = "No row of headings has a name column" if grids else "This file is empty"
        raise Failure.at(Place(name), f"{cause}. Start with a row such as: game, name, notes.")
    for tab in {grid.name for grid in grids} - {grid.name for grid, _ in headed}:
        message = f"The tab {quoted(visible(tab))} has no name column, so it isn't read."
        report.warn(Place(name), message)
    return [
        _tab(grid, Place(f"{name}[{visible(grid.name)}]" if headed[1:] else name, at + 1), report)
        for grid, at in headed
    ]


def _filled(row: list[Any]) -> list[int]:
    return [n for n, cell in enumerate(row) if type(cell) is not str or cell.strip() not in _EMPTY]


def _keys(row: list[Any]) -> list[str]:
    return [match_key(cell) if isinstance(cell, str) else "" for cell in row]


def _is_number(cell: Any) -> bool:
    return not isinstance(cell, str) or cell.strip().isdecimal()


def _heading_row(rows: Rows) -> int | None:
    """A title or a monster may have such a word in a cell too, but it has fewer cells of words."""

    def words(index: int) -> int:
        return sum(not _is_number(rows[index][n]) for n in _filled(rows[index]))

    named = (n for n, row in enumerate(rows[:_TITLE_ROWS]) if _OVER_NAMES.keys() & _keys(row))
    first = max(named, key=words, default=None)
    plain = (n for n, row in enumerate(rows[: first or 0]) if "name" in _keys(row) and words(n) > 2)
    return first if first is None or "name" in _keys(rows[first]) else next(plain, first)


def _tab(grid: Grid, place: Place, report: Report) -> Tab:
    headings = [visible(" ".join(str(cell).split())) for cell in grid.rows[place.line - 1]]
    keys = _keys(headings)
    over_names = next(key for key in _OVER_NAMES if key in keys)
    headings[keys.index(over_names)] = "name"
    if over_players := next((key for key in _OVER_PLAYERS if key in keys), None):
        headings[keys.index(over_players)] = "player"
    keys, rows = _keys(headings), _rows(grid, headings, place, report)
    hidden = frozenset(key for n, key in enumerate(keys) if n in grid.hidden_columns)
    noun = _OVER_NAMES[over_names]
    return Tab(visible(grid.name), place, noun, frozenset(keys) - {""}, hidden, rows)


def _rows(grid: Grid, headings: list[str], place: Place, report: Report) -> Iterator[Row]:
    at, rows = place.line - 1, grid.rows
    for index, row in enumerate(rows[:at]):
        if sum(_is_number(row[n]) for n in _filled(row)) > 1 and index not in grid.hidden_rows:
            message = "This row is above the headings. Move it below them."
            report.error(Place(place.file, index + 1), message)
    again, names = _keys(rows[at]), headings.index("name")
    filled = {
        index: cells
        for index, row in enumerate(rows[at + 1 :], at + 1)
        if (cells := _filled(row))
        and not (_keys(row[names : names + 1]) == [again[names]] and _keys(row) == again)
    }
    # An empty column is still shown to the reader, once, so that a wrong heading is heard of.
    used = {n for cells in filled.values() for n in cells}
    unused = [Node("", place, headings[n], None, True) for n in _filled(headings) if n not in used]
    for index, cells in filled.items():
        here, entries, faults = Place(place.file, index + 1), Table(), Report()
        with faults.catching():
            entries.extend(_entry(rows[index][n], n, headings, here, place) for n in cells)
        if index not in grid.hidden_rows or "like" in again:
            report += faults
        if not (is_hidden := index in grid.hidden_rows or bool(faults)):
            entries += unused
            unused = []
        yield Row(Node(entries, here, loose=True), is_hidden)


def _entry(cell: Any, column: int, headings: list[str], place: Place, above: Place) -> Node:
    if column >= len(headings) or not headings[column]:
        raise Failure.at(
            place,
            f"{quoted(visible(str(cell)))} is in column {column + 1}, which has no heading. Give "
            "the column one; or if a cell has a comma in it, put that cell in double quotes.",
        )
    if isinstance(cell, FormulaError) or (
        type(cell) is str and _ERROR_TEXT.fullmatch(cell.strip())
    ):
        raise Failure.at(
            place,
            f"{headings[column]}, in cell {_letters(column)}{place.line}, has a formula with no "
            f"result ({visible(cell)}). Mend it, or type its value.",
        )
    value, shown = cell if isinstance(cell, Shown) else (cell, "")
    if isinstance(value, float):
        value = float(f"{value:.15g}")  # as many digits as a spreadsheet goes by
        value = int(value) if value.is_integer() else value
        shown = shown or (f"{value:.10g}" if isinstance(value, float) else "")
    return Node(value, place, headings[column], above, loose=True, shown=shown)


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def _delimited(text: str, name: str) -> Rows:
    """The separator is the one that splits the row of headings into the most cells."""

    def headings(separator: str) -> int:
        lines = text.split("\n", _TITLE_ROWS)[:_TITLE_ROWS]
        rows = [[cell.strip('" ') for cell in line.split(separator)] for line in lines]
        return 0 if (at := _heading_row(rows)) is None else len(rows[at])

    csv.field_size_limit(limits.TEXT_BYTES)
    separator, rows = max(",;\t|", key=headings), Rows()
    source = io.StringIO(re.sub(rf'(?m)(?<=[^"]") +(?=[{separator}]|$)', "", text))
    try:
        for row in csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True):
            rows.append(row)
    except csv.Error:
        raise Failure.at(
            Place(name, len(rows) + 1),
            'A cell here starts with " and never ends with one. Put the whole cell in quotes, and '
            'double those inside it: """Big"" Al".',
        ) from None
    return rows
