"""Keeps results on a computed style, for the patches that spare WeasyPrint repeated work."""

from typing import Any


def memo_on(style: Any, name: str) -> dict[Any, Any]:
    """Return a dictionary that belongs to a style, and goes when the style goes.

    Elements that look alike share one style, so they share these results too.
    """
    memo: dict[Any, Any] = vars(style).setdefault(f"memo_of_{name}", {})
    return memo
