"""Puts blocks in rows: as the game's layout says, and by default where it says nothing."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from math import ceil
from typing import NamedTuple

from sheetgen.documents.rows import in_rows
from sheetgen.documents.sheet.blocks.block import GAP, Block, Growth
from sheetgen.game.layout import PAGE_BREAK, Arrangement

# Stacks that stand side by side, each a list of blocks. An empty row is a page break.
BlockRow = list[list[Block]]

# Beside the long list, a stack may be this much taller. If it is this much shorter, it gets more.
_TALLEST_SIDE, _SHORT_SIDE = 1.3, 0.7


class Stack(NamedTuple):
    """Blocks of one width, one under another."""

    blocks: list[Block]
    width: float

    @property
    def height(self) -> float:
        return sum(GAP + _height_of(block, self.width) for block in self.blocks)


@lru_cache(maxsize=256)  # arranging asks for the same heights again and again
def _height_of(block: Block, width: float) -> float:
    return block.height(width)


def wanted_rows(layout: Arrangement, blocks: list[Block], width: float) -> list[BlockRow]:
    """Return the rows that the layout asks for, and then rows for the blocks that it leaves out."""
    named: dict[str, list[Block]] = {name: [] for name in layout.names()}
    unnamed: list[Block] = []
    for block in blocks:
        name = next((name for name in block.names if name in named), None)
        (unnamed if name is None else named[name]).append(block)
    is_only_an_order = all(isinstance(item, str) and item != PAGE_BREAK for item in layout)
    if is_only_an_order:
        in_order = [block for some in named.values() for block in some]
        return _default_rows(in_order + unnamed, width)

    def take(item: str | Arrangement) -> list[Block]:
        names = item.names() if isinstance(item, Arrangement) else [item]
        return [block for name in names for block in named.pop(name, ())]

    rows: list[BlockRow] = []
    for item in layout:
        if isinstance(item, Arrangement):
            row = [stack for stack in map(take, item) if stack]
        else:
            row = [[block] for block in take(item)]
        if row or item == PAGE_BREAK:
            rows.append(row)
    return rows + _default_rows(unnamed, width)


def _default_rows(blocks: list[Block], width: float) -> list[BlockRow]:
    """Stack small blocks beside the first long list, and set the rest across while they fit.

    Blocks that share their most general name, as one group's pools do, have a row to themselves.
    """
    long_list = next((block for block in blocks if block.is_long), None)
    side = _stack_beside(long_list, blocks, width) if long_list else []
    others = [block for block in blocks if block not in side]
    rows: list[BlockRow] = []
    last_row_is_open = False
    for _name, alike in groupby(others, key=lambda block: block.names[-1]):
        row = [[block] for block in alike]
        if side and [long_list] in row:
            row.append(side)
        needs_own_row = len(row) > 1 or row[0][0].stands_alone
        if last_row_is_open and not needs_own_row and _can_share(rows[-1] + row, width):
            rows[-1] += row
        else:
            rows.append(row)
        last_row_is_open = not needs_own_row
    return rows


def _stack_beside(long_list: Block, blocks: list[Block], width: float) -> list[Block]:
    """Choose small blocks up to a list's height, and one to write in if they fall short."""
    small = [block for block in blocks if block.is_small]
    to_write_in = [block for block in blocks if block.growth is Growth.IS_FOR_WRITING]
    side: list[Block] = []
    side_height = 0.0
    for block in small + to_write_in[:1]:
        row = [[long_list], [*side, block]]
        main, stack = with_widths(row, width)
        is_wanted = block.is_small or 0 < side_height < _SHORT_SIDE * main.height
        if is_wanted and _fits(row, width) and stack.height <= _TALLEST_SIDE * main.height + 2:
            side, side_height = stack.blocks, stack.height
    return side


def least_width(stack: list[Block]) -> float:
    """Return how narrow a stack can be."""
    return max(block.narrowest for block in stack)


def _best_width(stack: list[Block]) -> float:
    return max(max(block.narrowest, block.best_width) for block in stack)


def _room_in(row: BlockRow, width: float) -> float:
    return width - GAP * (len(row) - 1)


def _fits(row: BlockRow, width: float) -> bool:
    return len(row) == 1 or sum(map(least_width, row)) <= _room_in(row, width)


def _can_share(row: BlockRow, width: float) -> bool:
    """Say whether blocks suit one row: each has its best width, and none is stretched in vain."""
    growths = {block.growth for stack in row for block in stack}
    if Growth.IS_FOR_WRITING in growths and not all(growth.adds_lines for growth in growths):
        return False
    return sum(map(_best_width, row)) <= _room_in(row, width)


def wrapped(row: BlockRow, width: float) -> Iterator[BlockRow]:
    """Yield a row whole, or if it is too wide for the page, as the fewest even rows that fit."""
    if _fits(row, width):
        yield row
        return
    singles = [[block] for stack in row for block in stack]
    rows: list[BlockRow] = []
    for single in singles:
        if rows and not single[0].stands_alone and _fits([*rows[-1], single], width):
            rows[-1].append(single)
        else:
            rows.append([single])
    padded = in_rows(singles, ceil(len(singles) / len(rows)))
    even = [[single for single in some if single] for some in padded]
    yield from even if all(_fits(some, width) for some in even) else rows


def with_widths(row: BlockRow, width: float) -> list[Stack]:
    """Share the page's width among a row's stacks, from the least that each needs to its best."""
    room = _room_in(row, width)
    least, best = [least_width(stack) for stack in row], [_best_width(stack) for stack in row]
    if sum(least) <= room < sum(best):
        part = (room - sum(least)) / (sum(best) - sum(least))
        widths = [low + part * (high - low) for low, high in zip(least, best, strict=True)]
    else:
        widths = [each * room / sum(best) for each in best]
    return [Stack(stack, each) for stack, each in zip(row, widths, strict=True)]
