"""Opens an XLSX or ODS file, within the limits on its size."""

import io
import zipfile
import zlib

from sheetgen import limits
from sheetgen.formats.grids import Allowance, CellGrid
from sheetgen.problems import Failure, Place

# What damage raises. Each layer has its own: the archive, its XML, and the numbers in that.
_FAULTS = (
    zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, SyntaxError, ValueError,
    LookupError, ArithmeticError,
)  # fmt: skip


def read_workbook(data: bytes, name: str) -> list[CellGrid]:
    """Return the tabs that the workbook's user can see. `name` is the file's, for messages."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = (p for p in archive.infolist() if p.filename.endswith((".xml", ".rels")))
            Allowance(limits.WORKBOOK_BYTES).spend(sum(part.file_size for part in parts))
            if "content.xml" in archive.namelist():
                from sheetgen.formats.ods import read_ods

                return read_ods(archive, Allowance(limits.WORKBOOK_CELLS))
            from sheetgen.formats.xlsx import read_xlsx

            return read_xlsx(archive, data, Allowance(limits.WORKBOOK_CELLS))
    except OverflowError:
        message = (
            f"This workbook is past the limit of {limits.WORKBOOK_CELLS:,} cells or "
            f"{limits.WORKBOOK_BYTES // 10**6} MB unpacked. Delete stray cells far from the "
            "table, or split it up."
        )
    except _FAULTS:
        message = "This workbook is damaged, or has a password. Save it again, or export it as CSV."
    raise Failure.at(Place(name), message)
