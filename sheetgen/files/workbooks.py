"""The cells of an XLSX or ODS file, as its user sees them."""

import io
import re
import zipfile
import zlib
from fractions import Fraction
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from sheetgen import limits
from sheetgen.problems import Failure, Place, visible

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


def read_tabs(data: bytes, name: str) -> dict[str, list[list[Any]]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            wanted = [
                p for p in archive.infolist() if p.filename.endswith((".xml", ".rels", "mimetype"))
            ]
            small = sum(part.file_size for part in wanted) <= limits.WORKBOOK_BYTES
            parts = {part.filename: archive.read(part) for part in wanted if small}
        if not small or sum(map(_area, parts.values())) > limits.WORKBOOK_CELLS:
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
        is_xlsx = "content.xml" not in parts  # calamine can't tell which cells of an ODS are merged
        book = CalamineWorkbook.from_filelike(io.BytesIO(mended.getvalue()))
        tabs = (book.get_sheet_by_name(tab, load_merged_cells=is_xlsx) for tab in book.sheet_names)
        return {visible(tab.name): _rows(tab, is_xlsx) for tab in tabs}
    except _FAULTS:
        message = "This workbook is damaged, or has a password. Save it again, or export it as CSV."
        raise Failure.at(Place(name), message) from None


def _rows(tab: CalamineSheet, has_merges: bool) -> list[list[Any]]:
    """A cell that is merged down a column belongs to each of its rows."""
    rows: list[list[Any]] = tab.to_python(skip_empty_area=False)
    merged = tab.merged_cell_ranges if has_merges else None
    for (top, column), (bottom, _) in (merged or [])[: len(rows) * 20]:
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
