"""Reads a book's words with PDFium, which is many times quicker at it than pdfplumber."""

from pathlib import Path

import pypdfium2

_LINE_END_HYPHEN = "\ufffe"  # as PDFium marks it


def texts(path):
    """Return the words of each page, with plain spaces between them."""
    with pypdfium2.PdfDocument(Path(path).read_bytes()) as pdf:
        pages = [page.get_textpage().get_text_range() for page in pdf]
    return [" ".join(page.replace(_LINE_END_HYPHEN, "‐ ").split()) for page in pages]
