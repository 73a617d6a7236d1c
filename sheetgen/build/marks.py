"""Knows sheetgen's output by its own marks, where a folder has no record of it.

A PDF that -o named has no record, and a site loses its record if it is copied without hidden files.
"""

import re
from contextlib import suppress
from pathlib import Path

_GENERATOR = b'<meta name="generator" content="sheetgen'
_BYTES_IN_A_HEAD = 2_000
# pydyf starts a file with a black heart, as no other writer of PDFs does.
_START_OF_OUR_PDF = re.compile(rb"%PDF-[0-9.]+\n%\xf0\x9f\x96\xa4\n")


def has_mark(path: Path) -> bool:
    """Say whether a file began as a page or a PDF of ours, whatever has been done to it since."""
    if path.suffix == ".html":
        return _GENERATOR in _bytes_of(path)[:_BYTES_IN_A_HEAD]
    return path.suffix == ".pdf" and _creator_of(_bytes_of(path)).startswith("sheetgen ")


def is_untouched_pdf(path: Path) -> bool:
    """Say whether a file is a PDF of ours that nobody has saved since.

    A viewer that saves a PDF either writes it afresh, in its own way, or adds to its end.
    """
    data = _bytes_of(path) if path.suffix == ".pdf" else b""
    has_one_end = data.count(b"%%EOF") == 1 and data.endswith(b"\n%%EOF\n")
    return bool(_START_OF_OUR_PDF.match(data)) and has_one_end and has_mark(path)


def _bytes_of(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():
            return path.read_bytes()
    return b""


def _creator_of(pdf: bytes) -> str:
    """Return the name of the program that made a PDF, or "" if it is no PDF."""
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(pdf)
    except pypdfium2.PdfiumError:
        return ""
    return str(document.get_metadata_value("Creator"))
