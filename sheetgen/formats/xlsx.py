"""An XLSX file's tabs. calamine gives the values, and their XML says how each is shown."""

import io
import posixpath
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineWorkbook

from sheetgen.formats import number_formats
from sheetgen.formats.grids import Allowance, FormulaError, Grid

_COLUMNS = 16_384  # the most that a spreadsheet has


class _Looks(NamedTuple):
    """What calamine doesn't tell. Cells go by row and column, from 0."""

    formats: dict[tuple[int, int], str]
    errors: dict[tuple[int, int], FormulaError]
    hidden_rows: set[int]
    hidden_columns: set[int]


def read_xlsx(archive: ZipFile, data: bytes, cells: Allowance) -> list[Grid]:
    formats = _formats(archive)
    tabs = {name: _looks(archive.read(part), formats, cells) for name, part in _tabs(archive)}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [_grid(book, name, looks, cells) for name, looks in tabs.items()]
    except CalamineError as error:
        raise ValueError from error


def _grid(book: CalamineWorkbook, name: str, looks: _Looks, cells: Allowance) -> Grid:
    tab = book.get_sheet_by_name(name, load_merged_cells=True)
    grid = Grid(name, tab.to_python(skip_empty_area=False), looks.hidden_rows, looks.hidden_columns)
    for (row, column), code in looks.formats.items():
        if isinstance(number := grid.rows[row][column], float):
            grid.rows[row][column] = number_formats.shown(number, code)
    for (row, column), error in looks.errors.items():
        grid.rows.extend([] for _ in range(row + 1 - len(grid.rows)))
        grid.rows[row] += [""] * (column + 1 - len(grid.rows[row]))
        grid.rows[row][column] = error
    for (top, column), (bottom, _) in tab.merged_cell_ranges or []:
        cells.spend(max(0, min(bottom, len(grid.rows)) - top))
        grid.merge(top, bottom, column)
    return grid


def _part(archive: ZipFile, name: str) -> Element:
    return ElementTree.fromstring(archive.read(name))


def _tabs(archive: ZipFile) -> Iterator[tuple[str, str]]:
    """The name of each that isn't hidden or a chart, and its place in the archive."""
    links = {link.get("Id"): link for link in _part(archive, "xl/_rels/workbook.xml.rels")}
    for tab in _part(archive, "xl/workbook.xml").iterfind("{*}sheets/*"):
        [link] = (links[value] for key, value in tab.items() if key.endswith("}id"))
        if tab.get("state", "visible") == "visible" and link.attrib["Type"].endswith("/worksheet"):
            yield tab.attrib["name"], posixpath.join("/xl", link.attrib["Target"])[1:]


def _formats(archive: ZipFile) -> dict[str, str]:
    """The number format of each cell style that has one, by the style's number."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles, codes = _part(archive, "xl/styles.xml"), dict(number_formats.BUILT_IN)
    codes |= {f.attrib["numFmtId"]: f.attrib["formatCode"] for f in styles.iterfind("{*}numFmts/*")}
    used = (style.get("numFmtId", "") for style in styles.iterfind("{*}cellXfs/*"))
    return {
        str(n): codes[key] for n, key in enumerate(used) if codes.get(key, "General") != "General"
    }


def _looks(xml: bytes, formats: dict[str, str], cells: Allowance) -> _Looks:
    root, looks = ElementTree.fromstring(xml), _Looks({}, {}, set(), set())
    space = root.tag.removesuffix("worksheet")
    for columns in filter(_is_hidden, root.findall(f"{space}cols/*")[:_COLUMNS]):
        first, last = int(columns.attrib["min"]), min(int(columns.attrib["max"]), _COLUMNS)
        looks.hidden_columns.update(range(max(0, first - 1), last))
    row, height, width = -1, 0, 0
    for element in root.iterfind(f"{space}sheetData/*"):
        row, column = int(element.get("r", row + 2)) - 1, -1
        if _is_hidden(element):
            looks.hidden_rows.add(row)
        for cell in element:
            address = cell.get("r", "")
            letters = address.rstrip("0123456789")
            column = _column(letters) if letters else column + 1
            if not len(cell):
                continue
            at = (int(address[len(letters) :]) - 1 if letters else row, column)
            height, width = max(height, at[0] + 1), max(width, column + 1)
            kind, value = cell.get("t", "n"), cell.findtext(f"{space}v")
            if kind == "e" or (not value and kind != "str" and cell[0].tag == f"{space}f"):
                looks.errors[at] = FormulaError(value or "never worked out")
            elif kind == "n" and value and (code := formats.get(cell.get("s", ""))):
                looks.formats[at] = code
    cells.spend(height * width)  # calamine makes room for all, from A1 to the farthest
    return looks


def _is_hidden(element: Element) -> bool:
    return element.get("hidden") in ("1", "true")


@cache
def _column(letters: str) -> int:
    if not re.fullmatch("[A-Za-z]{1,9}", letters):
        raise ValueError(letters)
    return sum((ord(c) - 64) * 26 ** int(n) for n, c in enumerate(reversed(letters.upper()))) - 1
