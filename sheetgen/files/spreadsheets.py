"""A spreadsheet's rows as tables, one for each NPC."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sheetgen import limits
from sheetgen.files.nodes import Node, Table
from sheetgen.files.paths import read_bytes, read_text
from sheetgen.names import match_key, quoted
from sheetgen.problems import Failure, Place, Report, visible

TEXT_SUFFIXES = (".csv", ".tsv")
SUFFIXES = (*TEXT_SUFFIXES, ".xlsx", ".ods")
Rows = list[list[Any]]
_TITLE_ROWS = 100  # how far down the row of headings may be


def read_rows(path: Path, name: str, report: Report) -> list[Node]:
    if path.suffix.lower() in TEXT_SUFFIXES:
        tabs = {"": _delimited(read_text(path, name), name)}
    else:
        tabs = _workbook(read_bytes(path, Place(name), limits.WORKBOOK_BYTES), name)
    tabs = {tab: rows for tab, rows in tabs.items() if any(map(_filled, rows))}
    headed = {tab: at for tab, rows in tabs.items() if (at := _heading_row(rows)) is not None}
    if not headed:
        cause = "No row of headings has a name column" if tabs else "This file is empty"
        raise Failure.at(Place(name), f"{cause}. Start with a row such as: game, name, notes.")
    for tab in tabs.keys() - headed:
        report.warn(Place(name), f"The tab {quoted(tab)} has no name column, so it isn't read.")
    return [
        row
        for tab, at in headed.items()
        for row in _npcs(tabs[tab], at, name if len(headed) == 1 else f"{name}[{tab}]", report)
    ]


def _filled(row: list[Any]) -> list[int]:
    return [index for index, cell in enumerate(row) if str(cell).strip()]


def _heading_row(rows: Rows) -> int | None:
    found = (
        n for n, row in enumerate(rows[:_TITLE_ROWS]) if "name" in map(match_key, map(str, row))
    )
    return next(found, None)


def _npcs(rows: Rows, at: int, name: str, report: Report) -> Iterator[Node]:
    headings = [visible(" ".join(str(cell).split())) for cell in rows[at]]
    heading_place, used = Place(name, at + 1), {i for row in rows[at + 1 :] for i in _filled(row)}
    # An empty column is still shown to the reader, once, so that a wrong heading is heard of.
    unused = [
        Node("", heading_place, headings[i], None, True) for i in _filled(headings) if i not in used
    ]
    for number, row in enumerate(rows[at + 1 :], at + 2):
        place, entries = Place(name, number), Table()
        for index in _filled(row) if row != rows[at] else []:
            cell = (
                int(cell) if isinstance(cell := row[index], float) and cell.is_integer() else cell
            )
            if index < len(headings) and headings[index]:
                entries.append(Node(cell, place, headings[index], heading_place, loose=True))
            else:
                report.error(
                    place,
                    f"{quoted(str(cell))} is in column {index + 1}, which has no heading. Give the "
                    "column one; or if a cell has a comma in it, put that cell in double quotes.",
                )
                break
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
    rows: Rows = []
    # A line that no open quote can end on: if it isn't the last row, a quote swallowed it.
    source = io.StringIO(text + "\n\0")
    rows += csv.reader(source, delimiter=max(",;\t|", key=headings), skipinitialspace=True)
    if rows[-1] != ["\0"]:
        message = 'A cell starts with " and never ends, so it swallows the rows below. Add the ".'
        raise Failure.at(Place(name, len(rows)), message)
    return rows[:-1]


def _workbook(data: bytes, name: str) -> dict[str, Rows]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = [part for part in archive.infolist() if part.filename.endswith(".xml")]
            if sum(part.file_size for part in parts) > limits.WORKBOOK_BYTES or (
                sum(_area(archive.read(part)) for part in parts) > limits.WORKBOOK_CELLS
            ):
                raise Failure.at(
                    Place(name),
                    f"This workbook is past the limit of {limits.WORKBOOK_CELLS:,} cells or "
                    f"{limits.WORKBOOK_BYTES // 10**6} MB unpacked. Delete stray cells far from "
                    "the table, or split it up.",
                )
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return {
            visible(tab): book.get_sheet_by_name(tab).to_python(skip_empty_area=False)
            for tab in book.sheet_names
        }
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        OSError,
        RuntimeError,
        ValueError,
        EOFError,
    ):
        message = "This workbook is damaged, or has a password. Save it again, or export it as CSV."
        raise Failure.at(Place(name), message) from None


def _area(xml: bytes) -> int:
    """The cells from A1 to the farthest one with a value, all of which calamine would allocate."""
    rows = columns = row = column = height = 0
    for found in re.finditer(rb"<(?:\w+:)?(c|table-row|(?:covered-)?table-cell)\b([^<>]*)>", xml):
        tag, attributes = found[1], found[2]
        repeats = re.search(rb"""-repeated=["']([0-9]{1,18})""", attributes)
        count = int(repeats[1]) if repeats else 1
        if tag == b"table-row":  # ODS counts its way along
            row, column, height = row + height, 0, count
        elif tag != b"c":
            column += count
            if b"value-type" in attributes:
                rows, columns = max(rows, row + height), max(columns, column)
        elif not attributes.endswith(b"/") and (
            address := re.search(rb"""\br=["']([A-Za-z]{1,9})([0-9]{1,18})""", attributes)
        ):
            across = sum((ch - 64) * 26**i for i, ch in enumerate(reversed(address[1].upper())))
            rows, columns = max(rows, int(address[2])), max(columns, across)
    return rows * columns
