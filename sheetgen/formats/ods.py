"""Reads an ODS file's tabs. It stores each cell's text as it is shown, which calamine drops."""

import datetime
from typing import Any, NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from sheetgen.formats.grids import (
    MOST_COLUMNS,
    NEVER_WORKED_OUT,
    Allowance,
    CellGrid,
    FormattedValue,
    FormulaError,
)

# XML namespaces, as ElementTree puts them before a name.
_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}


class _MergedCells(NamedTuple):
    """A cell that is merged down a column. Rows and columns count from 0."""

    top: int
    bottom: int
    column: int


def read_ods(archive: ZipFile, allowance: Allowance) -> list[CellGrid]:
    """Return each tab that isn't hidden."""
    root = ElementTree.fromstring(archive.read("content.xml"))
    hidden_styles = {
        style.get(f"{_STYLE}name")
        for style in root.iterfind(f"{_OFFICE}automatic-styles/*")
        if any(part.get(f"{_TABLE}display") == "false" for part in style)
    }
    return [
        _grid(table, allowance)
        for table in root.iterfind(f"{_OFFICE}body/*/{_TABLE}table")
        if table.get(f"{_TABLE}style-name") not in hidden_styles
    ]


def _count(element: Element, name: str) -> int:
    """Return how many rows or columns an element is repeated over, or spans."""
    return max(1, int(element.get(f"{_TABLE}number-{name}", 1)))


def _is_hidden(element: Element) -> bool:
    return element.get(f"{_TABLE}visibility", "visible") != "visible"


def _grid(table: Element, allowance: Allowance) -> CellGrid:
    """Return one tab. ODS has no addresses, only runs of like rows and like cells.

    Empty runs go on to the edge of the tab, so room is made only when something follows them.
    """
    grid = CellGrid(table.get(f"{_TABLE}name", ""), [], set(), _hidden_columns(table))
    merges: list[_MergedCells] = []
    top = 0
    for element in table.iter(f"{_TABLE}table-row"):
        height = _count(element, "rows-repeated")
        if row := _row(element, top, allowance, merges):
            allowance.spend(top - len(grid.rows))
            grid.rows.extend([] for _ in range(top - len(grid.rows)))
            grid.rows.extend(row.copy() for _ in range(height))
            if _is_hidden(element):
                grid.hidden_rows.update(range(top, top + height))
        top += height
    for merge in merges:
        allowance.spend(min(merge.bottom, len(grid.rows)) - merge.top)
        grid.merge(*merge)
    return grid


def _hidden_columns(table: Element) -> set[int]:
    """Return the indexes of a tab's hidden columns."""
    hidden: set[int] = set()
    left = 0
    for column in table.iter(f"{_TABLE}table-column"):
        right = min(left + _count(column, "columns-repeated"), MOST_COLUMNS)
        if _is_hidden(column):
            hidden.update(range(left, right))
        left = right
    return hidden


def _row(element: Element, top: int, allowance: Allowance, merges: list[_MergedCells]) -> list[Any]:
    """Return a row's cells, up to the last that is filled, and note those that are merged down."""
    row: list[Any] = []
    left, height = 0, _count(element, "rows-repeated")
    for cell in element:
        width = _count(cell, "columns-repeated")
        value = _value(cell) if cell.tag == f"{_TABLE}table-cell" else ""
        if value != "":
            allowance.spend((left + width - len(row)) * height)
            row += [""] * (left - len(row)) + [value] * width
            rows_spanned = _count(cell, "rows-spanned")
            if rows_spanned > 1:
                merges.append(_MergedCells(top, top + rows_spanned - 1, left))
        left += width
    return row


def _value(cell: Element) -> Any:
    """Return a cell's value, with its text if it is a number, a date or the like."""
    # Only the cell's own paragraphs count, and not those of a comment or a picture in it.
    text = "\n".join([_words(part) for part in cell if part.tag == f"{_TEXT}p"])
    kind = cell.get(f"{_OFFICE}value-type")
    if cell.get(f"{_CALC}value-type") == "error":
        return FormulaError(text)
    if not kind and cell.get(f"{_TABLE}formula") and cell.find(f"{_TEXT}p") is None:
        return NEVER_WORKED_OUT
    if kind in ("float", "currency", "percentage"):
        number = float(cell.get(f"{_OFFICE}value", ""))
        number = round(number * 100, 10) if kind == "percentage" else number
        return FormattedValue(number, text.strip()) if text else number
    if kind == "date":
        day = datetime.date.fromisoformat(cell.get(f"{_OFFICE}date-value", "")[:10])
        return FormattedValue(day, text or str(day))
    if kind == "time":
        return FormattedValue(datetime.time(), text)
    if kind == "boolean":
        return FormattedValue(cell.get(f"{_OFFICE}boolean-value") == "true", text)
    return text or cell.get(f"{_OFFICE}string-value", "")


def _words(element: Element) -> str:
    """Return the text of a paragraph, or of a span in one."""
    text = _SPACES.get(element.tag, element.text or "")
    for child in element:
        text += (_words(child) if child.tag.startswith(_TEXT) else "") + (child.tail or "")
    return text
