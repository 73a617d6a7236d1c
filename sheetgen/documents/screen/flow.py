"""Shares blocks among the columns of as few panels as can be, in type as large as can be.
Lengths are in points, and heights are guesses."""

from collections.abc import Sequence
from math import ceil
from typing import Generic, NamedTuple, Protocol, TypeVar

SMALLEST, _LARGEST = 9, 18
_GUTTER = 24  # between columns, with their frames


class Block(Protocol):
    def narrowest(self, size: float) -> float: ...

    def height(self, size: float, width: float) -> float: ...


B = TypeVar("B", bound=Block)


class Column(NamedTuple, Generic[B]):
    blocks: list[B]
    spare: float


class Panel(NamedTuple, Generic[B]):
    size: float
    width: float  # of a column's text
    columns: list[Column[B]]


def in_panels(
    blocks: Sequence[B], width: float, room: float, counts: Sequence[int], enough: float = _LARGEST
) -> list[Panel[B]]:
    """`counts` are the numbers of columns to consider, the least first. No more are taken once
    the type is large `enough`."""
    options = []
    for count in counts:
        column = width / count - _GUTTER
        for size in (half / 2 for half in range(2 * _LARGEST, 2 * SMALLEST - 1, -1)):
            need = max(block.narrowest(size) for block in blocks)
            if need <= column or (count, size) == (counts[0], SMALLEST):
                heights = [block.height(size, column) for block in blocks]
                panels = ceil(len(_packed(heights, room)) / count)
                options.append(
                    (max(*heights, room), panels, -min(size, enough), count, -size, heights)
                )
    _, panels, _, count, size, heights = min(options)
    columns = [
        Column([blocks[index] for index in some], room - sum(heights[index] for index in some))
        for some in _level(heights, room, panels * count)
    ]
    if panels == 1:
        return [Panel(-size, width / count - _GUTTER, columns)]
    shares = (columns[start : start + count] for start in range(0, len(columns), count))
    each = ([block for column in share for block in column.blocks] for share in shares)
    return [panel for some in each for panel in in_panels(some, width, room, counts, enough)]


def _packed(heights: list[float], room: float) -> list[list[int]]:
    columns: list[list[int]] = []
    left = 0.0
    for index, height in enumerate(heights):
        if height > left or not columns:
            columns.append([])
            left = room
        columns[-1].append(index)
        left -= height
    return columns


def _level(heights: list[float], room: float, count: int) -> list[list[int]]:
    """The shortest columns of which there need be no more than `count`."""
    low = 0.0
    while room - low > 1:
        middle = (low + room) / 2
        low, room = (low, middle) if len(_packed(heights, middle)) <= count else (middle, room)
    return _packed(heights, room)
