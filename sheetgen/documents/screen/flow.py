"""Shares blocks among the columns of as few panels as can be, in type as large as can be.

Lengths are in points, and heights are estimates.
"""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Generic, NamedTuple, Protocol, TypeVar

from sheetgen.documents.screen.panels import SMALLEST_TYPE

_LARGEST_TYPE = 18
_SIZES = [halves / 2 for halves in range(2 * _LARGEST_TYPE, 2 * SMALLEST_TYPE - 1, -1)]
_GUTTER = 24  # what each column loses to its frame, and to the gap beside it


class FlowBlock(Protocol):
    """Something that stays whole in one column."""

    def narrowest(self, size: float) -> float:
        """Return the least width that it can have, in type of this size."""

    def height(self, size: float, width: float) -> float:
        """Return its height, in type of this size."""

    def repeated_head(self, size: float, width: float) -> float:
        """Return the height of what is printed above it again, if it starts a column."""


Block = TypeVar("Block", bound=FlowBlock)


class FlowColumn(NamedTuple, Generic[Block]):
    blocks: list[Block]
    spare: float  # the height that they leave


class FlowPanel(NamedTuple, Generic[Block]):
    size: float  # of its type
    width: float  # of a column's text
    columns: list[FlowColumn[Block]]


class _Height(NamedTuple):
    """A block's height under another block, and at the top of a column."""

    following: float
    leading: float


class _TrialLayout(NamedTuple):
    """One number of columns with one size of type, and what comes of it."""

    columns: int  # to a panel
    size: float
    width: float
    heights: list[_Height]
    panels: int
    overflow: float  # by which the tallest block passes the foot of a column


def in_panels(
    blocks: Sequence[Block],
    width: float,
    room: float,
    column_counts: Sequence[int],
    large_enough: float = _LARGEST_TYPE,
) -> list[FlowPanel[Block]]:
    """Share blocks, in order, among panels of this width and room.

    `column_counts` are those to consider, the least first. No more columns are taken once the type
    is `large_enough`.
    """

    def preference(trial: _TrialLayout) -> tuple[float, ...]:
        """Prefer no overflow, then few panels, type that is large enough, and few columns."""
        size = trial.size
        return trial.overflow, trial.panels, -min(size, large_enough), trial.columns, -size

    best = min(_trials(blocks, width, room, column_counts), key=preference)
    columns = [
        FlowColumn([blocks[index] for index in indexes], room - _height_of(indexes, best.heights))
        for indexes in _levelled(best.heights, room, best.panels * best.columns)
    ]
    if best.panels == 1:
        return [FlowPanel(best.size, best.width, columns)]
    panels = []  # each takes its own best type, for the blocks that fell to it
    for start in range(0, len(columns), best.columns):
        own = [block for column in columns[start : start + best.columns] for block in column.blocks]
        panels += in_panels(own, width, room, column_counts, large_enough)
    return panels


def _trials(
    blocks: Sequence[FlowBlock], width: float, room: float, column_counts: Sequence[int]
) -> Iterator[_TrialLayout]:
    """Yield each way in which the blocks are narrow enough, and the roomiest in any case."""
    for count in column_counts:
        column = width / count - _GUTTER
        for size in _SIZES:
            is_roomiest = count == column_counts[0] and size == SMALLEST_TYPE
            if not is_roomiest and any(block.narrowest(size) > column for block in blocks):
                continue
            heights = []
            for block in blocks:
                height = block.height(size, column)
                heights.append(_Height(height, height + block.repeated_head(size, column)))
            panels = ceil(len(_packed(heights, room)) / count)
            overflow = max(0, max(height.leading for height in heights) - room)
            yield _TrialLayout(count, size, column, heights, panels, overflow)
            if panels == 1 and not overflow:
                break  # smaller type can do no better


def _height_of(indexes: list[int], heights: list[_Height]) -> float:
    """Return the height of a column that holds these blocks."""
    first, *rest = indexes
    return heights[first].leading + sum(heights[index].following for index in rest)


def _packed(heights: list[_Height], room: float) -> list[list[int]]:
    """Fill columns of this room one after another, and return the indexes of each one's blocks."""
    columns: list[list[int]] = []
    left = 0.0
    for index, height in enumerate(heights):
        if columns and height.following <= left:
            columns[-1].append(index)
            left -= height.following
        else:
            columns.append([index])
            left = room - height.leading
    return columns


def _levelled(heights: list[_Height], room: float, most_columns: int) -> list[list[int]]:
    """Fill columns that are as short as they can be, while there are no more than so many."""
    too_short, enough = 0.0, room
    while enough - too_short > 1:
        middle = (too_short + enough) / 2
        if len(_packed(heights, middle)) <= most_columns:
            enough = middle
        else:
            too_short = middle
    return _packed(heights, enough)
