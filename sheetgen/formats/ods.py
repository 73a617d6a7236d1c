"""An ODS file's tabs. It stores each cell's text as it is shown, which calamine would drop."""

import datetime
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from sheetgen.formats.grids import Allowance, FormulaError, Grid, Shown

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}
_COLUMNS = 16_384  # the most that a spreadsheet has


def read_ods(archive: ZipFile, cells: Allowance) -> list[Grid]:
    root = ElementTree.fromstring(archive.read("content.xml"))
    hidden = {
        style.get(f"{_STYLE}name")
        for style in root.iterfind(f"{_OFFICE}automatic-styles/*")
        if any(part.get(f"{_TABLE}display") == "false" for part in style)
    }
    tables = root.iterfind(f"{_OFFICE}body/*/{_TABLE}table")
    return [
        _grid(table, cells) for table in tables if table.get(f"{_TABLE}style-name") not in hidden
    ]


def _count(element: Element, name: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{name}", 1)))


def _is_hidden(element: Element) -> bool:
    return element.get(f"{_TABLE}visibility", "visible") != "visible"


def _grid(table: Element, cells: Allowance) -> Grid:
    """ODS has no addresses, only runs of like cells. Empty runs go on to the edge of the tab."""
    grid, left, top = Grid(table.get(f"{_TABLE}name", ""), [], set(), set()), 0, 0
    for column in table.iter(f"{_TABLE}table-column"):
        right = min(left + _count(column, "columns-repeated"), _COLUMNS)
        grid.hidden_columns.update(range(left, right) if _is_hidden(column) else ())
        left = right
    merges = []
    for element in table.iter(f"{_TABLE}table-row"):
        row, left, height = list[Any](), 0, _count(element, "rows-repeated")
        for cell in element:
            width = _count(cell, "columns-repeated")
            if cell.tag == f"{_TABLE}table-cell" and (value := _value(cell)) != "":
                cells.spend((left + width - len(row)) * height)
                row += [""] * (left - len(row)) + [value] * width
                if (span := _count(cell, "rows-spanned")) > 1:
                    merges.append((top, top + span - 1, left))
            left += width
        if row:
            cells.spend(top - len(grid.rows))
            grid.rows.extend([] for _ in range(top - len(grid.rows)))
            grid.rows.extend(row.copy() for _ in range(height))
            grid.hidden_rows.update(range(top, top + height) if _is_hidden(element) else ())
        top += height
    for first, last, index in merges:
        cells.spend(min(last, len(grid.rows)) - first)
        grid.merge(first, last, index)
    return grid


def _value(cell: Element) -> Any:
    """Only the cell's own paragraphs count, and not those of a comment or a picture in it."""
    text = "\n".join([_words(part) for part in cell if part.tag == f"{_TEXT}p"])
    kind = cell.get(f"{_OFFICE}value-type")
    if cell.get(f"{_CALC}value-type") == "error":
        return FormulaError(text)
    if not kind and cell.get(f"{_TABLE}formula") and cell.find(f"{_TEXT}p") is None:
        return FormulaError("never worked out")
    if kind in ("float", "currency", "percentage"):
        number = float(cell.get(f"{_OFFICE}value", ""))
        number = round(number * 100, 10) if kind == "percentage" else number
        return Shown(number, text.strip()) if text else number
    if kind == "date":
        day = datetime.date.fromisoformat(cell.get(f"{_OFFICE}date-value", "")[:10])
        return Shown(day, text or str(day))
    if kind == "time":
        return Shown(datetime.time(), text)
    if kind == "boolean":
        return Shown(cell.get(f"{_OFFICE}boolean-value") == "true", text)
    return text or cell.get(f"{_OFFICE}string-value", "")


def _words(element: Element) -> str:
    text = _SPACES.get(element.tag, element.text or "")
    for child in element:
        text += (_words(child) if child.tag.startswith(_TEXT) else "") + (child.tail or "")
    return text
