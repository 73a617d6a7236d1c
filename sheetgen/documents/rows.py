"""Shares items out evenly, for setting side by side."""

from collections.abc import Sequence
from math import ceil
from typing import TypeVar

T = TypeVar("T")


def in_rows(items: Sequence[T], most: int) -> list[list[T | None]]:
    """Rows of equal length, as few and as full as can be."""
    rows = ceil(len(items) / most) or 1
    width = ceil(len(items) / rows) or 1
    padded = [*items, *[None] * (rows * width - len(items))]
    return [padded[start : start + width] for start in range(0, len(items), width)]


def in_columns(items: Sequence[T], count: int) -> list[Sequence[T]]:
    height = ceil(len(items) / count)
    return [items[index * height : (index + 1) * height] for index in range(count)]
