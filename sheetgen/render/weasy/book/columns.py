"""Shares strips out among the columns of one band of a page."""

import math
from collections.abc import Callable
from functools import partial
from itertools import accumulate

from sheetgen.render.weasy.book.strips import Filled, Placed, Strip, StripColumn, TextFrame
from sheetgen.render.weasy.book.waiting import or_waiting, resuming

_SLACK = 0.01  # for sums of floats
_RISE = 0.2  # of the leading: a line may rise so far to reach the grid,
_RISE_INTO_SPACE = 0.3  # or by this share of the space above it
_SPACE_AT_THE_TOP = 1.5  # lines of the margin, which count as the space above a column's heading
_SPACE_GIVES = 4  # times as readily as lines do, when the text is closed up or opened
_EMPTY_BAND = 2.5  # a gap counts so many times over if nothing is above it, as all columns have it
_HEADING_FOLLOWS = 0.3  # the most penalty for that, since a heading over the band goes on with it
_UNEVEN = 3  # lines, by which the last column of a page may be shorter than the first
# Uneven columns are worse than a gap of that size at the foot of a page, so breaks count for less.
_BALANCED_PENALTY = 0.4
_UNEVEN_SHARE = 0.3  # of the difference between balanced columns, which is added to their depth


def fill_band(strips: list[Strip], top: float, frame: TextFrame) -> Filled:
    """Fill a band's columns from `top` down. They are balanced if all the strips fit."""
    fill = partial(_fill_column, top=top, frame=frame, may_be_empty=top > 0, may_shrink=True)
    filled = _fill_columns(strips, lambda rest: or_waiting(rest, fill, frame), frame)
    if not filled.rest:
        return _balanced(strips, top, frame, filled) if strips[0].band.columns > 1 else filled
    justified = _with_justified_columns(filled, frame)
    if justified.columns and _unevenness(justified, top) > _UNEVEN * frame.pitch:
        return _with_justified_columns(_evened(strips, top, frame, filled), frame)
    return justified


def _with_justified_columns(band: Filled, frame: TextFrame) -> Filled:
    return band._replace(columns=[_justified(column, frame) for column in band.columns])


def _unevenness(band: Filled, top: float) -> float:
    """Return how much shorter than the longest of a band's columns is its last, or an empty one."""
    is_last_used = len(band.columns) == band.columns[0].band.columns
    return band.bottom - (band.columns[-1].bottom if is_last_used else top)


def _evened(strips: list[Strip], top: float, frame: TextFrame, full: Filled) -> Filled:
    """Balance the columns of a band that goes on overleaf, so that they share its gap. It is left
    alone if something in it has waited."""
    held = strips[: len(full.placed)]
    pairs = zip(full.placed, held, strict=True)
    if any(placed.strip.content is not strip.content for placed, strip in pairs):
        return full
    last_break = break_penalty(full.rest[0], frame)
    even = _balanced(held, top, frame, full._replace(rest=[], penalty=full.penalty - last_break))
    return full._replace(columns=even.columns, penalty=even.penalty + last_break)


def _fill_columns(
    strips: list[Strip], fill: Callable[[list[Strip]], Filled], frame: TextFrame
) -> Filled:
    """Fill each column of a band in turn with `fill`."""
    count = strips[0].band.columns
    columns: list[StripColumn] = []
    results: list[Filled] = []
    for number in range(count):
        result = fill(resuming(strips, frame) if number else strips)
        results.append(result)
        columns += [column._replace(number=number) for column in result.columns]
        strips = result.rest
        if not strips or not result.columns:
            break
    cost = sum(result.cost for result in results) / len(results)
    penalty = sum(result.penalty for result in results)
    return Filled(columns, strips, cost, results[-1].blocked_by, penalty)


def _fill_column(
    strips: list[Strip], top: float, frame: TextFrame, may_be_empty: bool, may_shrink: bool
) -> Filled:
    """Fill one column, and end it at the break that costs least. Unless it `may_be_empty`, it
    takes the first strip even if that doesn't fit. `may_shrink` lets a picture be made smaller."""
    placed = _stacked(strips, top, frame, may_be_empty, may_shrink)
    count = len(placed)
    if count == len(strips) or (count and strips[count].forced):
        column = StripColumn(0, placed)
        gap = 0 if count < len(strips) else (frame.limit - column.bottom) / frame.depth
        return Filled([column], strips[count:], gap)

    end, cost = _best_end(placed, strips, frame)
    if may_be_empty:
        gap = (frame.limit - top) / frame.depth
        cost_if_empty = _EMPTY_BAND * gap + min(break_penalty(strips[0], frame), _HEADING_FOLLOWS)
        if cost_if_empty < cost:
            return Filled([], strips, cost_if_empty, strips[count], break_penalty(strips[0], frame))
    penalty = break_penalty(strips[end], frame)
    return Filled([StripColumn(0, placed[:end])], strips[end:], cost, strips[count], penalty)


def _best_end(placed: list[Placed], strips: list[Strip], frame: TextFrame) -> tuple[int, float]:
    """Return how many of the strips that fit a column should stay in it, and the cost of that."""
    best, least = len(placed), math.inf
    for end in range(len(placed), 0, -1):
        gap = (frame.limit - placed[end - 1].bottom) / frame.depth
        if gap >= least:  # and it only grows from here
            break
        cost = gap + break_penalty(strips[end], frame)
        if cost < least:
            best, least = end, cost
    return best, least


def break_penalty(strip: Strip, frame: TextFrame) -> float:
    """Return the penalty for ending a column before a strip."""
    return strip.penalty + strip.entry_penalty * frame.strictness


def _stacked(
    strips: list[Strip], top: float, frame: TextFrame, may_be_empty: bool, may_shrink: bool
) -> list[Placed]:
    """Place as many strips as fit, one under another."""
    placed: list[Placed] = []
    y, squeeze = top, frame.squeeze
    for strip in strips:
        if placed and strip.forced:
            break
        space = strip.space if placed else 0
        if space > 0:
            space *= squeeze**_SPACE_GIVES
        y += space + (strip.restart if strip.is_resumed else 0)
        if strip.grid_offset is not None and (strip.opens_block or strip.is_resumed):
            is_top_heading = not y and strip.grid_offset
            room_above = _SPACE_AT_THE_TOP * frame.leading if is_top_heading else space
            y = _on_the_grid(y + strip.grid_offset, room_above, frame.pitch) - strip.grid_offset
        height = strip.height * squeeze if strip.is_line else strip.height
        excess = y + max(height + strip.closing, strip.reach) - frame.limit
        if excess > _SLACK:
            if may_shrink and excess <= strip.give:
                height -= excess
            elif placed or may_be_empty:
                break
        placed.append(Placed(strip, y, height))
        y += height
    return placed


def _on_the_grid(y: float, space: float, pitch: float) -> float:
    """Return where a line goes, near `y`, to align with those in other columns. `space` is what
    there is above its block."""
    highest = y - max(_RISE * pitch, _RISE_INTO_SPACE * space)
    return math.ceil(highest / pitch) * pitch


def _justified(column: StripColumn, frame: TextFrame) -> StripColumn:
    """Spread the gap at a column's foot among the spaces over its headings and boxes, the widest
    first, and up to a line for each. Text on a grid moves by whole lines."""
    places = [n for n, placed in enumerate(column.strips) if n and placed.strip.stretches]
    if not places:
        return column
    gap = max(0, frame.limit - column.bottom)
    step = min(frame.pitch, gap / len(places))
    if column.strips[0].strip.band.columns > 1:
        places.sort(key=lambda n: -column.strips[n].strip.space)
        places, step = places[: int(gap / frame.pitch + _SLACK)], frame.pitch
    moved, shift = [], 0.0
    for n, placed in enumerate(column.strips):
        if n in places:
            shift += step
        moved.append(placed._replace(top=placed.top + shift))
    return column._replace(strips=moved)


def _balanced(strips: list[Strip], top: float, frame: TextFrame, full: Filled) -> Filled:
    """Return the shallowest columns that hold all the strips, and break them well. `full` is how
    they fall when each column is filled to the foot of the page."""

    def cost(filled: Filled) -> float:
        length = filled.bottom + _UNEVEN_SHARE * _unevenness(filled, top)
        return length / frame.depth + _BALANCED_PENALTY * filled.penalty

    best = full
    length = sum(strip.height + strip.space / 2 for strip in strips[1:])  # or a little less
    limit = top + length * frame.squeeze / strips[0].band.columns
    while limit < frame.limit and limit / frame.depth < cost(best):
        shallow = frame._replace(limit=limit, strictness=_BALANCED_PENALTY)
        fill = partial(_fill_column, top=top, frame=shallow, may_be_empty=False, may_shrink=False)
        filled = _fill_columns(strips, fill, frame)
        if not filled.rest and filled.bottom <= frame.limit:
            filled = filled._replace(penalty=_penalty_between(filled.columns, strips))
            best = min(best, filled, key=cost)
        limit += frame.pitch
    return best


def _penalty_between(columns: list[StripColumn], strips: list[Strip]) -> float:
    """Return the whole penalty for the breaks between columns that hold the strips in order."""
    starts = accumulate(len(column.strips) for column in columns[:-1])
    return sum(strips[start].penalty + strips[start].entry_penalty for start in starts)
