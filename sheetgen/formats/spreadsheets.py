"""A spreadsheet's rows as tables, one for each NPC."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen import limits
from sheetgen.disk.reading import read_bytes, read_text
from sheetgen.formats.nodes import Node, Table
from sheetgen.names import match_key, quoted
from sheetgen.problems import Failure, Place, Report, visible

TEXT_SUFFIXES = (".csv", ".tsv")
SUFFIXES = (*TEXT_SUFFIXES, ".xlsx", ".ods")
Rows = list[list[Any]]
_TITLE_ROWS = 100  # how far down the row of headings may be
_FORMULA_ERROR = re.compile(r"#(REF!|NAME\?|DIV/0!|VALUE!|N/A|NUM!|NULL!|FORMULA!)|Err:[0-9]+")


class Tab(NamedTuple):
    headings: frozenset[str]  # as match keys
    rows: list[Node]


def read_tabs(path: Path, name: str, report: Report) -> list[Tab]:
    if path.suffix.lower() in TEXT_SUFFIXES:
        tabs = {"": _delimited(read_text(path, name), name)}
    else:
        from sheetgen.formats.workbooks import read_cells

        tabs = read_cells(read_bytes(path, Place(name), limits.WORKBOOK_BYTES), name)
    tabs = {tab: rows for tab, rows in tabs.items() if any(map(_filled, rows))}
    headed = {tab: at for tab, rows in tabs.items() if (at := _heading_row(rows)) is not None}
    if not headed:
        cause = "No row of headings has a name column" if tabs else "This file is empty"
        raise Failure.at(Place(name), f"{cause}. Start with a row such as: game, name, notes.")
    keys = {
        tab: set(_keys(tabs[tab][at])) - {"", "name", "description", "notes"}
        for tab, at in headed.items()
    }
    main = max(keys.values(), key=lambda own: ("game" in own, len(own)))
    headed = {tab: at for tab, at in headed.items() if keys[tab] & main or keys[tab] is main}
    for tab in (tab for tab in tabs if tab not in headed):
        report.warn(
            Place(name), f"The tab {quoted(tab)} has no headings for NPCs, so it isn't read."
        )
    return [
        Tab(
            frozenset(_keys(tabs[tab][at])),
            [*_npcs(tabs[tab], at, name if len(headed) == 1 else f"{name}[{tab}]", report)],
        )
        for tab, at in headed.items()
    ]


def _filled(row: list[Any]) -> list[int]:
    return [index for index, cell in enumerate(row) if str(cell).strip() not in ("", "-", "–", "—")]


def _keys(row: list[Any]) -> list[str]:
    return [match_key(str(cell)) for cell in row]


def _heading_row(rows: Rows) -> int | None:
    """A title may have the word "name" in a cell too, but it has fewer cells."""
    named = (n for n, row in enumerate(rows[:_TITLE_ROWS]) if "name" in _keys(row))
    return max(named, key=lambda n: len(_filled(rows[n])), default=None)


def _npcs(rows: Rows, at: int, name: str, report: Report) -> Iterator[Node]:
    headings = [visible(" ".join(str(cell).split())) for cell in rows[at]]
    heading_place, used = Place(name, at + 1), {i for row in rows[at + 1 :] for i in _filled(row)}
    for number, row in enumerate(rows[:at], 1):
        if sum(str(row[i]).removesuffix(".0").isdecimal() for i in _filled(row)) > 1:
            report.error(Place(name, number), "This row is above the headings. Move it below them.")
    # An empty column is still shown to the reader, once, so that a wrong heading is heard of.
    unused = [
        Node("", heading_place, headings[i], None, True) for i in _filled(headings) if i not in used
    ]
    again = _keys(headings)
    for number, row in enumerate(rows[at + 1 :], at + 2):
        place, entries = Place(name, number), Table()
        for index in _filled(row) if _keys(row) != again else []:
            cell = (
                int(cell) if isinstance(cell := row[index], float) and cell.is_integer() else cell
            )
            if index >= len(headings) or not headings[index]:
                report.error(
                    place,
                    f"{quoted(str(cell))} is in column {index + 1}, which has no heading. Give the "
                    "column one; or if a cell has a comma in it, put that cell in double quotes.",
                )
                break
            if _FORMULA_ERROR.fullmatch(str(cell)):
                message = (
                    f"{headings[index]} has a formula with no result ({cell}). Type its value."
                )
                report.error(place, message)
                break
            entries.append(Node(cell, place, headings[index], heading_place, loose=True))
        else:
            if entries:
                yield Node(Table(entries + unused), place, loose=True)
                unused = []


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
