"""As savings.py, for the work that follows layout: drawing, and cutting fonts down."""

import re
from functools import lru_cache
from typing import Any

import pydyf
from weasyprint.matrix import Matrix
from weasyprint.pdf import fonts
from weasyprint.text.ffi import ffi


def _product(self: Any, other: Any) -> Any:
    (a, b, c), (d, e, f), (g, h, i) = other
    rows = [
        [x * a + y * d + z * g, x * b + y * e + z * h, x * c + y * f + z * i] for x, y, z in self
    ]
    return Matrix(matrix=rows)


class _Arrays:
    """cffi runs a C parser for each new type, and an array of each length is another type."""

    def __getattr__(self, name: str) -> Any:
        return getattr(ffi, name)

    def new(self, kind: str, *items: Any) -> Any:
        return ffi.new(re.sub(r"\[[0-9]+\]$", "[]", kind) if items else kind, *items)


@lru_cache(maxsize=1)
def _references(numbers: tuple[int, ...]) -> tuple[bytes, ...]:
    """Of all the pages, which pydyf would write out again for each tag."""
    return tuple(b"%d 0 R" % number for number in numbers)


pydyf.PDF.page_references = property(lambda pdf: _references(tuple(pdf.pages["Kids"][::3])))
Matrix.__matmul__ = _product
fonts.ffi = _Arrays()
