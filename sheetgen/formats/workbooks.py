"""The cells of an XLSX or ODS file, as its user sees them."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from sheetgen import limits
from sheetgen.problems import Failure, Place, visible

Cell = tuple[int, int]  # row and column, from 0
_FAULTS = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    OSError,
    RuntimeError,
    ValueError,
    EOFError,
)
_CELL = re.compile(rb"<c ([^<>]*?)(?<!/)>(.{0,9000}?)</c>", re.DOTALL)
_ODS_TAG = re.compile(rb"<(?:\w+:)?(table-row|(?:covered-)?table-cell)(?![\w-])([^<>]*)>")


def read_cells(data: bytes, name: str) -> dict[str, list[list[Any]]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            wanted = [
                p for p in archive.infolist() if p.filename.endswith((".xml", ".rels", "mimetype"))
            ]
            small = sum(part.file_size for part in wanted) <= limits.WORKBOOK_BYTES
            parts = {part.filename: archive.read(part) for part in wanted if small}
        ods_tabs = re.split(rb"<table:table\s", parts.get("content.xml", b""))[1:]
        cells = sum(map(_xlsx_area, parts.values())) + sum(map(_ods_area, ods_tabs))
        if not small or cells > limits.WORKBOOK_CELLS:
            raise Failure.at(
                Place(name),
                f"This workbook is past the limit of {limits.WORKBOOK_CELLS:,} cells or "
                f"{limits.WORKBOOK_BYTES // 10**6} MB unpacked. Delete stray cells far from the "
                "table, or split it up.",
            )
        percentages = _percentage_styles(parts.get("xl/styles.xml", b""))
        with zipfile.ZipFile(mended := io.BytesIO(), "w") as archive:
            for part, xml in parts.items():
                archive.writestr(part, _as_shown(xml, percentages))
        book = CalamineWorkbook.from_filelike(io.BytesIO(mended.getvalue()))
        tabs = [book.get_sheet_by_name(t, load_merged_cells=not ods_tabs) for t in book.sheet_names]
        merges = list(map(_ods_merges, ods_tabs)) or [tab.merged_cell_ranges or [] for tab in tabs]
        return {visible(tab.name): _rows(tab, own) for tab, own in zip(tabs, merges, strict=True)}
    except _FAULTS:
        message = "This workbook is damaged, or has a password. Save it again, or export it as CSV."
        raise Failure.at(Place(name), message) from None


def _rows(tab: CalamineSheet, merges: list[tuple[Cell, Cell]]) -> list[list[Any]]:
    """A cell that is merged down a column belongs to each of its rows."""
    rows: list[list[Any]] = tab.to_python(skip_empty_area=False)
    for (top, column), (bottom, _) in merges[: len(rows) * 20]:
        for row in rows[top + 1 : bottom + 1]:
            if column < len(row) and any(cell != "" for cell in row):
                row[column] = rows[top][column]
    return rows


def _percentage_styles(styles: bytes) -> set[bytes]:
    custom = re.findall(rb'<numFmt numFmtId="([0-9]+)" formatCode="[0#.,]*%', styles)
    cell_styles = styles.partition(b"<cellXfs")[2].partition(b"</cellXfs>")[0]
    formats = re.findall(rb'<xf [^<>]*?numFmtId="([0-9]+)"', cell_styles)
    return {b"%d" % n for n, number in enumerate(formats) if number in (b"9", b"10", *custom)}


def _as_shown(xml: bytes, percentages: set[bytes]) -> bytes:
    """calamine gives 100% as 1, and an error or an unworked formula as nothing. Make those text."""

    def shown(cell: re.Match[bytes]) -> bytes:
        keys = dict(re.findall(rb'(\w+)="([^"]*)"', cell[1]))
        value = b"".join(re.findall(rb"<v>([^<]*)</v>", cell[2]))
        if (
            keys.get(b"s") in percentages
            and keys.get(b"t", b"n") == b"n"
            and re.fullmatch(rb"-?[0-9.]{1,25}", value)
        ):
            value = b"%g%%" % (Fraction(value.decode()) * 100)
        elif b"<f" in cell[2] and not value and keys.get(b"t") != b"str":
            value = b"#FORMULA!"
        elif keys.get(b"t") != b"e":
            return cell[0]
        address = b'r="%s" ' % keys[b"r"] if b"r" in keys else b""
        return b'<c %st="str"><v>%s</v></c>' % (address, value)

    xml = _CELL.sub(shown, xml)
    xml = re.sub(
        rb'office:value-type="percentage" office:value="[^"]*"', b'office:value-type="string"', xml
    )
    return re.sub(rb'office:string-value="" calcext:value-type="error"', b"", xml)


def _xlsx_area(xml: bytes) -> int:
    """The cells from A1 to the farthest one with a value, all of which calamine would allocate."""
    rows = columns = 0
    for cell in re.finditer(rb"<(?:\w+:)?c\b([^<>]*)(?<!/)>", xml):
        if address := re.search(rb"""\br=["']([A-Za-z]{1,9})([0-9]{1,18})""", cell[1]):
            across = sum((ch - 64) * 26**i for i, ch in enumerate(reversed(address[1].upper())))
            rows, columns = max(rows, int(address[2])), max(columns, across)
    return rows * columns


def _ods_cells(xml: bytes) -> Iterator[tuple[Cell, Cell, bytes]]:
    """The corners and attributes of each run of like cells. ODS has no addresses, only counts."""
    row = column = height = 0
    for found in _ODS_TAG.finditer(xml):
        repeats = re.search(rb"""-repeated=["']([0-9]{1,18})""", found[2])
        count = int(repeats[1]) if repeats else 1
        if found[1] == b"table-row":
            row, column, height = row + height, 0, count
        else:
            yield (row, column), (row + height - 1, column + count - 1), found[2]
            column += count


def _ods_area(tab: bytes) -> int:
    rows = columns = 0
    for _, (bottom, right), attributes in _ods_cells(tab):
        if b"value-type" in attributes:
            rows, columns = max(rows, bottom + 1), max(columns, right + 1)
    return rows * columns


def _ods_merges(tab: bytes) -> list[tuple[Cell, Cell]]:
    """calamine tells which cells are merged only for XLSX."""
    return [
        ((row, column), (row + int(span[1]) - 1, column))
        for (row, column), _, attributes in _ods_cells(tab)
        if (span := re.search(rb"""rows-spanned=["']([0-9]{1,18})""", attributes))
    ]
