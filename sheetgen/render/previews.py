"""Pictures of a PDF's pages: as outputs, and small ones for the index of a build."""

import io
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import Any

import pypdfium2

from sheetgen.render.workers import in_parallel

_PREVIEW_SIDE = 560  # pixels: twice what the index shows, for sharp screens
_PAGES_AT_ONCE = 12  # for each worker, which must open the PDF first
_POINTS_IN_AN_INCH = 72


def _opened(pdf: bytes) -> "closing[Any]":
    """Open a PDF so that its form's fields are drawn too."""
    document = pypdfium2.PdfDocument(pdf)
    document.init_forms()
    return closing(document)


def first_page(pdf: bytes) -> bytes:
    """Draw a PDF's first page as a small JPEG."""
    with _opened(pdf) as document:
        page = document[0]
        picture = page.render(scale=_PREVIEW_SIDE / max(page.get_size())).to_pil()
        picture.save(out := io.BytesIO(), "JPEG", quality=82)
    return out.getvalue()


def as_png(pdf: bytes, dpi: int) -> Iterator[bytes]:
    """Draw each of a PDF's pages as a PNG, on all cores."""
    with _opened(pdf) as document:
        pages = range(len(document))
    runs = [pages[start : start + _PAGES_AT_ONCE] for start in pages[::_PAGES_AT_ONCE]]
    for pictures in in_parallel(partial(_drawn, pdf, dpi), runs, each=2):
        yield from pictures


def _drawn(pdf: bytes, dpi: int, pages: range) -> list[bytes]:
    """Draw some of a PDF's pages as PNGs."""
    pictures = []
    with _opened(pdf) as document:
        for page in (document[number] for number in pages):
            # pdfium rounds a size up, so that 2.5 inches would be 751 pixels.
            size = [round(points * dpi / _POINTS_IN_AN_INCH) for points in page.get_size()]
            scale = min(px / points for px, points in zip(size, page.get_size(), strict=True))
            picture = page.render(scale=scale - 1e-6, rev_byteorder=True).to_pil()
            picture.save(out := io.BytesIO(), "PNG", dpi=(dpi, dpi), compress_level=3)
            pictures.append(out.getvalue())
    return pictures
