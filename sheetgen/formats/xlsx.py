"""Reads an XLSX file's tabs. calamine gives the values, and the XML says how each is shown."""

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
from sheetgen.formats.grids import MOST_COLUMNS, NEVER_WORKED_OUT, Allowance, CellGrid, FormulaError

_Address = tuple[int, int]  # a row and a column, from 0


class _Looks(NamedTuple):
    """What calamine doesn't tell of a tab."""

    formats: dict[_Address, str]
    errors: dict[_Address, FormulaError]
    hidden_rows: set[int]
    hidden_columns: set[int]


def read_xlsx(archive: ZipFile, data: bytes, allowance: Allowance) -> list[CellGrid]:
    """Return each tab that isn't hidden. `data` is the archive's own bytes."""
    formats = _formats(archive)
    tabs = {name: _looks(archive.read(part), formats, allowance) for name, part in _tabs(archive)}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [_grid(book, name, looks, allowance) for name, looks in tabs.items()]
    except CalamineError as error:
        raise ValueError from error


def _grid(book: CalamineWorkbook, name: str, looks: _Looks, allowance: Allowance) -> CellGrid:
    """Return a tab's values from calamine, with their looks added."""
    tab = book.get_sheet_by_name(name, load_merged_cells=True)
    grid = CellGrid(
        name, tab.to_python(skip_empty_area=False), looks.hidden_rows, looks.hidden_columns
    )
    for (row, column), code in looks.formats.items():
        number = grid.rows[row][column]
        if isinstance(number, float):
            grid.rows[row][column] = number_formats.shown(number, code)
    for (row, column), error in looks.errors.items():
        grid.rows.extend([] for _ in range(row + 1 - len(grid.rows)))
        grid.rows[row] += [""] * (column + 1 - len(grid.rows[row]))
        grid.rows[row][column] = error
    for (top, column), (bottom, _) in tab.merged_cell_ranges or []:
        allowance.spend(max(0, min(bottom, len(grid.rows)) - top))
        grid.merge(top, bottom, column)
    return grid


def _part(archive: ZipFile, name: str) -> Element:
    return ElementTree.fromstring(archive.read(name))


def _tabs(archive: ZipFile) -> Iterator[tuple[str, str]]:
    """Yield the name of each tab that isn't hidden or a chart, and its path in the archive."""
    links = {link.get("Id"): link for link in _part(archive, "xl/_rels/workbook.xml.rels")}
    for tab in _part(archive, "xl/workbook.xml").iterfind("{*}sheets/*"):
        [link] = (links[value] for key, value in tab.items() if key.endswith("}id"))
        if tab.get("state", "visible") == "visible" and link.attrib["Type"].endswith("/worksheet"):
            yield tab.attrib["name"], posixpath.join("/xl", link.attrib["Target"])[1:]


def _formats(archive: ZipFile) -> dict[str, str]:
    """Return the number format of each cell style that has one, by the style's number."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles, codes = _part(archive, "xl/styles.xml"), dict(number_formats.BUILT_IN)
    for own in styles.iterfind("{*}numFmts/*"):
        codes[own.attrib["numFmtId"]] = own.attrib["formatCode"]
    used = (codes.get(style.get("numFmtId", "")) for style in styles.iterfind("{*}cellXfs/*"))
    return {str(number): code for number, code in enumerate(used) if code and code != "General"}


def _looks(xml: bytes, formats: dict[str, str], allowance: Allowance) -> _Looks:
    """Read from a tab's XML what is hidden, and which cells have a format or an error."""
    root = ElementTree.fromstring(xml)
    namespace = root.tag.removesuffix("worksheet")
    looks = _Looks({}, {}, set(), _hidden_columns(root.findall(f"{namespace}cols/*")))
    row, height, width = -1, 0, 0
    for element in root.iterfind(f"{namespace}sheetData/*"):
        row = int(element.attrib["r"]) - 1 if "r" in element.attrib else row + 1
        if _is_hidden(element):
            looks.hidden_rows.add(row)
        for address, cell in _filled_cells(element, row):
            height, width = max(height, address[0] + 1), max(width, address[1] + 1)
            kind, value = cell.get("t", "n"), cell.findtext(f"{namespace}v")
            lacks_result = not value and kind != "str" and cell[0].tag == f"{namespace}f"
            if kind == "e" or lacks_result:
                looks.errors[address] = FormulaError(value) if value else NEVER_WORKED_OUT
            elif kind == "n" and value and cell.get("s") in formats:
                looks.formats[address] = formats[cell.attrib["s"]]
    allowance.spend(height * width)  # calamine makes room for all, from A1 to the farthest
    return looks


def _filled_cells(element: Element, row: int) -> Iterator[tuple[_Address, Element]]:
    """Yield a row's cells that aren't empty. One with no address follows the one before it."""
    column = -1
    for cell in element:
        name = cell.get("r", "")
        letters = name.rstrip("0123456789")
        column = _column_index(letters) if letters else column + 1
        if len(cell):
            yield (int(name.removeprefix(letters)) - 1 if letters else row, column), cell


def _hidden_columns(ranges: list[Element]) -> set[int]:
    """Return the indexes of the hidden columns, from a tab's ranges of columns."""
    hidden: set[int] = set()
    for columns in filter(_is_hidden, ranges[:MOST_COLUMNS]):
        first, last = int(columns.attrib["min"]), min(int(columns.attrib["max"]), MOST_COLUMNS)
        hidden.update(range(max(0, first - 1), last))
    return hidden


def _is_hidden(element: Element) -> bool:
    return element.get("hidden") in ("1", "true")


@cache
def _column_index(letters: str) -> int:
    """Return 0 for column A, 25 for Z, 26 for AA, and so on."""
    if not re.fullmatch("[A-Za-z]{1,9}", letters):
        raise ValueError(letters)
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1
