"""Shares items out evenly, for setting side by side."""

from collections.abc import Sequence
from math import ceil
from typing import TypeVar

T = TypeVar("T")


def in_rows(items: Sequence[T], most: int) -> list[list[T | None]]:
    """Split items into as few rows as can hold them, all of one length. None pads the last."""
    rows = ceil(len(items) / most) or 1
    width = ceil(len(items) / rows) or 1
    padded = [*items, *[None] * (rows * width - len(items))]
    return [padded[start : start + width] for start in range(0, len(items), width)]


def in_columns(items: Sequence[T], count: int) -> list[Sequence[T]]:
    """Split items into so many columns, filling each from the top before the next."""
    height = ceil(len(items) / count)
    return [items[index * height : (index + 1) * height] for index in range(count)]
