"""As savings.py, for the work that follows layout: drawing, and cutting fonts down."""

import re
from typing import Any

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


Matrix.__matmul__ = _product
fonts.ffi = _Arrays()
