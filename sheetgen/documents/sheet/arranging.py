"""Sets rows of blocks down the pages, and foresees where each page will end."""

from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import NamedTuple

from sheetgen.documents.sheet.blocks.block import GAP, Block, Growth
from sheetgen.documents.sheet.rows_of_blocks import (
    BlockRow,
    Stack,
    least_width,
    wanted_rows,
    with_widths,
    wrapped,
)
from sheetgen.game.layout import Arrangement

# Shares of a page's height.
_TALLEST_TO_CARRY_OVER = 0.45  # a row that is no taller moves whole to the next page
_LEAST_ROOM_TO_START = 0.25  # and so does any, rather than start in less room than this
_TALLEST_BESIDE_OTHERS = 0.4  # in a row that comes apart, a taller block takes the whole width
_NEARLY_IN_LINE = 6  # a gap that is this near to one above is moved under it
_WORTH_LINING_UP = 1.3  # the most that its row may grow by that
_SHIFTS = (3, -3, 6, -6, 9, -9, 12, -12)  # how far a gap is moved, in trying for a lower row
_MUCH_LOWER = 0.93  # the share of its height that makes that worth doing
_WRITING_WEIGHT = 10  # a row to write in grows as if it were this tall, whatever its height
_TOKEN_SHARE = 0.001  # stacks need some share of the spare room, or they won't end level


class TextArea(NamedTuple):
    """The part of a page that is inside its margins."""

    width: float
    height: float


class Tier(NamedTuple):
    """One row of the sheet."""

    stacks: list[Stack]
    height: float
    room: float  # what is left of the page where it starts
    starts_page: bool = False

    @property
    def is_whole(self) -> bool:
        """Say whether it lies on one page."""
        return self.height <= self.room

    @property
    def growth(self) -> Growth:
        """Return the most that any of its blocks can do with spare room."""
        growths = (block.growth for stack in self.stacks for block in stack.blocks)
        return max(growths, key=lambda growth: growth.value)

    @property
    def share(self) -> float:
        """Return its share of the page's spare room."""
        weight = _WRITING_WEIGHT if self.growth is Growth.IS_FOR_WRITING else self.height
        return round(self.growth.value * weight) or _TOKEN_SHARE


class Arranged(NamedTuple):
    """A sheet's rows, and how full they make each page."""

    tiers: list[Tier]
    used: list[float]  # the height that is taken on each page
    runs_over: bool  # a page ends where the layout doesn't say so


def arrange(
    layout: Arrangement,
    blocks: list[Block],
    area: TextArea,
    header_height: float = 0,
    *,
    page_breaks: bool = True,
) -> Arranged:
    """Set blocks down pages of this size, under the header."""
    tiers: list[Tier] = []
    pages = _Pages(area.height, header_height)
    break_is_due = False
    for wanted in wanted_rows(layout, blocks, area.width):
        if not wanted:
            # On small paper or in large print, the page that the layout meant to end has run over.
            break_is_due = page_breaks and bool(tiers) and not pages.has_run_over
            continue
        if break_is_due:
            pages.turn()
        for row in wrapped(wanted, area.width):
            for stacks in _stacks_of(row, area, pages.room):
                tier = pages.add(_lined_up(stacks, tiers))
                tiers.append(tier._replace(starts_page=True) if break_is_due else tier)
                break_is_due = False
    return Arranged(tiers, pages.used, pages.has_run_over)


class _Pages:
    """Keeps count of how full each page is, as rows are added."""

    def __init__(self, page_height: float, header_height: float) -> None:
        self._page_height = page_height
        self.used = [header_height]
        self.has_run_over = False

    @property
    def room(self) -> float:
        """Return what is left of the last page."""
        return self._page_height - self.used[-1]

    def turn(self) -> None:
        """Start another page."""
        self.used.append(0)

    def add(self, stacks: list[Stack]) -> Tier:
        """Make a row of these stacks, on the last page or the next. It flows on if it must."""
        height = _height(stacks)
        self.has_run_over |= height > self.room
        is_carried_over = height > self.room and self._moves_whole(stacks)
        if is_carried_over:
            self.turn()
        # One that fits a page moves by itself, if it really must. A taller one has to be told.
        starts_page = is_carried_over and height > self._page_height
        tier = Tier(stacks, height, self.room, starts_page)
        while height > self.room:
            height -= max(self.room, 0)
            self.used[-1] = self._page_height
            self.turn()
        self.used[-1] += height
        return tier

    def _moves_whole(self, stacks: list[Stack]) -> bool:
        """Say whether a row that has no room should start on the next page, and not be divided."""
        if not self.used[-1]:
            return False
        is_short = _height(stacks) <= _TALLEST_TO_CARRY_OVER * self._page_height
        return len(stacks) > 1 or is_short or self.room < _LEAST_ROOM_TO_START * self._page_height


def _stacks_of(row: BlockRow, area: TextArea, room: float) -> Iterator[list[Stack]]:
    """Yield a row with its widths. A tall one that has no room on its page comes apart instead."""
    stacks = with_widths(row, area.width)
    if len(stacks) == 2 and _height(stacks) > min(room, _TALLEST_TO_CARRY_OVER * area.height):
        stacks = _rebalanced(stacks, room)
    height = _height(stacks)
    if height <= max(room, _TALLEST_TO_CARRY_OVER * area.height):
        yield stacks
        return
    heights = {block: block.height(stack.width) for stack in stacks for block in stack.blocks}

    def is_tall(block: Block) -> bool:
        return heights[block] > _TALLEST_BESIDE_OTHERS * area.height

    for are_tall, some in groupby(heights, key=is_tall):
        blocks = list(some)
        if are_tall:
            yield from ([Stack([block], area.width)] for block in blocks)
        else:
            yield from _short_rows(blocks, area)


def _short_rows(blocks: list[Block], area: TextArea) -> Iterator[list[Stack]]:
    """Set short blocks in two stacks of about one height, or failing that, across the page."""
    splits = ([blocks[:cut], blocks[cut:]] for cut in range(1, len(blocks)))
    pairs = filter(_are_wide_enough, (with_widths(split, area.width) for split in splits))
    lowest = min(pairs, key=_height, default=None)
    if lowest and _height(lowest) <= _TALLEST_TO_CARRY_OVER * area.height:
        yield lowest
    else:
        for row in wrapped([[block] for block in blocks], area.width):
            yield with_widths(row, area.width)


def _height(stacks: list[Stack]) -> float:
    return max(stack.height for stack in stacks)


def _rebalanced(stacks: list[Stack], room: float) -> list[Stack]:
    """Move the gap between two stacks, if their row is then much lower, or fits in this room."""
    left, right = stacks
    moved = (
        [left._replace(width=left.width + shift), right._replace(width=right.width - shift)]
        for shift in _SHIFTS
    )
    lowest = min(filter(_are_wide_enough, moved), key=_height, default=stacks)
    is_much_lower = _height(lowest) < _MUCH_LOWER * _height(stacks)
    return lowest if is_much_lower or _height(lowest) <= room < _height(stacks) else stacks


def _are_wide_enough(stacks: list[Stack]) -> bool:
    return all(stack.width >= least_width(stack.blocks) for stack in stacks)


def _lined_up(stacks: list[Stack], above: list[Tier]) -> list[Stack]:
    """Move each gap that nearly lines up with one above it, unless that cramps a stack."""
    gaps_above = [end for tier in reversed(above) for end in reversed(_ends(tier.stacks))]
    moved, start = [], 0.0
    for stack, end in zip(stacks, _ends(stacks), strict=True):
        new_end = next((gap for gap in gaps_above if abs(gap - end) < _NEARLY_IN_LINE), end)
        moved.append(Stack(stack.blocks, new_end - start - GAP))
        start = new_end
    costs_little = _height(moved) <= _height(stacks) + _WORTH_LINING_UP
    return moved if _are_wide_enough(moved) and costs_little else stacks


def _ends(stacks: list[Stack]) -> list[float]:
    """Return how far across the page each stack ends, with the gap after it."""
    return list(accumulate(GAP + stack.width for stack in stacks))
