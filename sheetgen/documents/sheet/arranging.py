"""Sets frames side by side: as the game's `sheet` says, and by default where it says nothing."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from math import ceil
from typing import NamedTuple

from sheetgen.documents.rows import in_rows
from sheetgen.documents.sheet.frames import GAP, TO_WRITE_IN, Frame
from sheetgen.game.layout import Arrangement

Row = list[list[Frame]]  # stacks, side by side. An empty row starts a page.


class Stack(NamedTuple):
    frames: list[Frame]
    width: float

    @property
    def height(self) -> float:
        return sum(GAP + frame.height(self.width) for frame in self.frames)


class Tier(NamedTuple):
    """One row of the page."""

    stacks: list[Stack]
    height: float
    starts_page: bool

    @property
    def appetite(self) -> float:
        """Its share of the page's spare room. Stacks need some share, or they won't end level."""
        most = max(frame.appetite for stack in self.stacks for frame in stack.frames)
        return round(most * (10 if most >= TO_WRITE_IN else self.height)) or 0.001

    @property
    def adds_lines(self) -> bool:
        """If not, it can use only so much room."""
        return any(frame.appetite > 1 for stack in self.stacks for frame in stack.frames)


def arrange(layout: Arrangement, frames: list[Frame], width: float, height: float) -> list[Tier]:
    """For pages of this size."""
    tiers, starts_page, used = list[Tier](), False, 0.0
    for wanted in _rows(layout, frames, width):
        # On small paper or in large print, the page that the layout meant to end has run over.
        starts_page |= not wanted and bool(tiers) and used < height
        for stacks in _placed(wanted, width, height):
            stacks = _lined_up(stacks, tiers)
            tall = max(stack.height for stack in stacks)
            tiers.append(Tier(stacks, tall, starts_page))
            starts_page, used = False, tall + used * (not starts_page)
    return tiers


def _placed(wanted: Row, width: float, height: float) -> Iterator[list[Stack]]:
    """In a row that is too tall for a page, what is tall takes the whole width, and flows on."""
    for row in _wrapped(wanted, width):
        stacks = _shared_out(row, width)
        if len(row) == 1 or max(stack.height for stack in stacks) <= 0.8 * height:
            yield stacks
            continue
        sized = [(frame, frame.height(s.width)) for s in stacks for frame in s.frames]
        for is_tall, some in groupby(sized, lambda pair: pair[1] > 0.4 * height):
            singles = [[frame] for frame, _ in some]
            rows = [[single] for single in singles] if is_tall else _wrapped(singles, width)
            yield from (_shared_out(each, width) for each in rows)


def _lined_up(stacks: list[Stack], above: list[Tier]) -> list[Stack]:
    """Gaps that nearly line up with those above are made to."""
    gaps = [x for tier in above for x in accumulate(GAP + s.width for s in tier.stacks)][::-1]
    own = accumulate(GAP + stack.width for stack in stacks)
    ends = pairwise([0, *(next((x for x in gaps if abs(x - end) < 6), end) for end in own)])
    moved = [Stack(s.frames, b - a - GAP) for s, (a, b) in zip(stacks, ends, strict=True)]
    return moved if all(s.width >= _leasts([s.frames])[0] for s in moved) else stacks


def _rows(layout: Arrangement, frames: list[Frame], width: float) -> list[Row]:
    named: dict[str, list[Frame]] = {name: [] for name in layout.names()}
    rest: list[Frame] = []
    for frame in frames:
        next((named[key] for key in frame.keys if key in named), rest).append(frame)
    if not any(isinstance(item, Arrangement) or item == "page" for item in layout):  # a bare order
        return _by_default([*(frame for some in named.values() for frame in some), *rest], width)

    def stack(item: str | Arrangement) -> list[Frame]:
        names = item.names() if isinstance(item, Arrangement) else [item]
        return [frame for name in names for frame in named.pop(name, ())]

    rows: list[Row] = []
    for item in layout:
        row = (
            list(map(stack, item)) if isinstance(item, Arrangement) else [[f] for f in stack(item)]
        )
        if any(row) or item == "page":
            rows.append(list(filter(None, row)))
    return rows + _by_default(rest, width)


def _by_default(frames: list[Frame], width: float) -> list[Row]:
    """The first long list has small frames stacked beside it. The rest go across while they fit."""
    long = next((frame for frame in frames if frame.is_long), None)
    beside = _beside(long, frames, width) if long else []
    rows: list[Row] = []
    is_full = True
    for _, alike in groupby((f for f in frames if f not in beside), lambda f: f.keys[-1]):
        row = [[frame] for frame in alike]
        if has_side := bool(beside) and [long] in row:
            row.append(beside)
        is_apart = has_side or len(row) > 1 or row[0][0].stands_alone
        if is_full or is_apart or sum(_wants(rows[-1] + row)) + GAP * len(rows[-1]) > width:
            rows.append([])
        rows[-1] += row
        is_full = is_apart
    return rows


def _beside(long: Frame, frames: list[Frame], width: float) -> list[Frame]:
    """Small frames, up to about its height. If they fall well short, one to write in follows."""
    side, tall = list[Frame](), 0.0
    to_write_in = [frame for frame in frames if frame.appetite >= TO_WRITE_IN][:1]
    for frame in [*(frame for frame in frames if frame.is_small), *to_write_in]:
        row = [[long], [*side, frame]]
        main, stack = _shared_out(row, width)
        is_wanted = frame.is_small or 0 < tall < 0.7 * main.height
        if is_wanted and _fits(row, width) and stack.height <= 1.3 * main.height + 2:
            side, tall = stack.frames, stack.height
    return side


def _leasts(row: Row) -> list[float]:
    return [max(frame.narrowest for frame in stack) for stack in row]


def _wants(row: Row) -> list[float]:
    return [max(max(frame.narrowest, frame.want) for frame in stack) for stack in row]


def _fits(row: Row, width: float) -> bool:
    return len(row) == 1 or sum(_leasts(row)) + GAP * (len(row) - 1) <= width


def _wrapped(row: Row, width: float) -> Iterator[Row]:
    """A row that is too wide for the page comes apart, into as few rows as can be, and even."""
    if _fits(row, width):
        yield from [row] if row else []
        return
    singles, rows = [[frame] for stack in row for frame in stack], list[Row]()
    for single in singles:
        if not rows or single[0].stands_alone or not _fits([*rows[-1], single], width):
            rows.append([])
        rows[-1].append(single)
    even = [list(filter(None, some)) for some in in_rows(singles, ceil(len(singles) / len(rows)))]
    yield from even if all(_fits(some, width) for some in even) else rows


def _shared_out(row: Row, width: float) -> list[Stack]:
    room, leasts, wants = width - GAP * (len(row) - 1), _leasts(row), _wants(row)
    widths: Sequence[float] = [want * room / sum(wants) for want in wants]
    if sum(leasts) <= room < sum(wants):
        part = (room - sum(leasts)) / (sum(wants) - sum(leasts))
        widths = [least + part * (want - least) for least, want in zip(leasts, wants, strict=True)]
    return [Stack(*pair) for pair in zip(row, widths, strict=True)]
