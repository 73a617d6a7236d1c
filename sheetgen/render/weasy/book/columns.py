"""Shares strips out among the columns of one band of a page."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sheetgen.render.weasy.book.strips import AVOID, Column, Filled, Frame, Placed, Strip

_SLACK = 0.01  # for sums of floats
_RISE = 0.2  # of the leading: a line may rise so far to reach the grid,
_RISE_INTO_SPACE = 0.3  # or by this share of the space above it
_SPACE_AT_THE_TOP = 1.5  # lines of the margin, which count as the space above a column's heading
_WAITING = 0.09  # the penalty for making a table, a box or a picture wait
_WAITING_IN_ENTRY = 0.3  # and for parting it from its entry
_EMPTY_BAND = 2.5  # a gap counts so many times over if nothing is above it, as all columns have it
_UNEVEN = 3  # lines, by which the last column of a page may be shorter than the first
_MOST_WAITING = 2  # units at a time; more would leave the text far ahead of them
# Uneven columns are worse than a gap of that size at the foot of a page, so breaks count for less.
_BALANCED_PENALTY = 0.3


def fill_band(strips: list[Strip], top: float, frame: Frame) -> Filled:
    """Fills a band's columns from `top` down. They are balanced if all the strips fit."""
    fill = partial(_fill_column, top=top, frame=frame, may_be_empty=top > 0, may_shrink=True)
    filled = _fill_columns(strips, lambda rest: or_waiting(rest, fill, frame), frame)
    if not filled.rest:
        return _balanced(strips, top, frame, filled) if strips[0].band.columns > 1 else filled
    justified = [_justified(column, frame) for column in filled.columns]
    if len(justified) > 1 and justified[0].bottom - justified[-1].bottom > _UNEVEN * frame.pitch:
        filled = _evened(strips, top, frame, filled)
        justified = [_justified(column, frame) for column in filled.columns]
    return filled._replace(columns=justified)


def _evened(strips: list[Strip], top: float, frame: Frame, full: Filled) -> Filled:
    """Balances the columns of a band that goes on overleaf, so that they share its gap. It is left
    alone if something in it has waited."""
    held = strips[: len(full.placed)]
    pairs = zip(full.placed, held, strict=True)
    if any(placed.strip.content is not strip.content for placed, strip in pairs):
        return full
    last_break = break_penalty(full.rest[0], frame)
    even = _balanced(held, top, frame, full._replace(rest=[], penalty=full.penalty - last_break))
    return full._replace(columns=even.columns, penalty=even.penalty + last_break)


def or_waiting(
    strips: list[Strip],
    fill: Callable[[list[Strip]], Filled],
    frame: Frame,
    most: int = _MOST_WAITING,
) -> Filled:
    """Fills a column or a page with `fill`. If a table, a box or a picture finds no room, it tries
    again with later text in its place, and returns whichever costs less."""
    filled = fill(strips)
    if not most or filled.blocked_by is None or not filled.blocked_by.unit:
        return filled
    start, end = _extent(strips, filled.blocked_by.unit)
    first = strips[start]
    barrier = _next_barrier(strips, end)
    penalty = max(_WAITING, _WAITING_IN_ENTRY * frame.strictness if first.is_in_entry else 0)
    if not first.opens_unit or barrier == end or filled.cost <= penalty:
        return filled
    flowing = [*strips[:start], _in_place_of(strips, start, end, frame), *strips[end + 1 : barrier]]
    other = or_waiting(flowing, fill, frame, most - 1)
    cost = other.cost + penalty
    has_passed = len(other.placed) > start
    cuts_a_unit = bool(other.rest and other.rest[0].unit and not other.rest[0].opens_unit)
    if cost >= filled.cost or not has_passed or cuts_a_unit:
        return filled
    rest = [*resuming(strips[start:end], frame), *resuming(other.rest, frame), *strips[barrier:]]
    return other._replace(rest=rest, cost=cost, blocked_by=None, penalty=other.penalty + penalty)


def resuming(strips: list[Strip], frame: Frame) -> list[Strip]:
    """Returns the strips, with the first marked as parted from what came before it."""
    return [strips[0].resumed(frame.leading), *strips[1:]] if strips else []


def _extent(strips: list[Strip], unit: str) -> tuple[int, int]:
    """Returns where a unit starts and ends among the strips."""
    places = [index for index, strip in enumerate(strips) if strip.unit == unit]
    return places[0], places[-1] + 1


def _next_barrier(strips: list[Strip], start: int) -> int:
    """Returns the place of the first strip, from `start` on, that nothing may wait past."""
    places = range(start, len(strips))
    return next((n for n in places if strips[n].is_barrier or strips[n].forced), len(strips))


def _in_place_of(strips: list[Strip], start: int, end: int, frame: Frame) -> Strip:
    """Returns the strip at `end` as it is when those from `start` up to it are taken away."""
    waiting, follower = strips[start], strips[end]
    if waiting.is_resumed:
        return follower.resumed(frame.leading)
    if waiting.penalty >= AVOID and not strips[start - 1].is_line:  # it is under a heading
        space = min(waiting.space, follower.space)
        return replace(follower, penalty=waiting.penalty, space=space, stretches=False)
    return replace(follower, penalty=0)


def _fill_columns(
    strips: list[Strip], fill: Callable[[list[Strip]], Filled], frame: Frame
) -> Filled:
    """Fills each column of a band in turn with `fill`."""
    count = strips[0].band.columns
    columns: list[Column] = []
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
    strips: list[Strip], top: float, frame: Frame, may_be_empty: bool, may_shrink: bool
) -> Filled:
    """Fills one column, and ends it at the break that costs least."""
    placed = _stacked(strips, top, frame, may_be_empty, may_shrink)
    count = len(placed)
    if count == len(strips) or (count and strips[count].forced):
        column = Column(0, placed)
        gap = 0 if count < len(strips) else (frame.limit - column.bottom) / frame.depth
        return Filled([column], strips[count:], gap)

    best, least = count, math.inf
    for end in range(count, -1 if may_be_empty else 0, -1):
        room = frame.limit - placed[end - 1].bottom if end else _EMPTY_BAND * (frame.limit - top)
        gap = room / frame.depth
        if gap >= least:  # and it only grows from here
            break
        if (cost := gap + break_penalty(strips[end], frame)) < least:
            best, least = end, cost
    columns = [Column(0, placed[:best])] if best else []
    return Filled(columns, strips[best:], least, strips[count], break_penalty(strips[best], frame))


def break_penalty(strip: Strip, frame: Frame) -> float:
    """Returns the penalty for ending a column before a strip."""
    return strip.penalty + strip.entry_penalty * frame.strictness


def _stacked(
    strips: list[Strip], top: float, frame: Frame, may_be_empty: bool, may_shrink: bool
) -> list[Placed]:
    """Places as many strips as fit, one under another."""
    placed: list[Placed] = []
    y, squeeze = top, frame.squeeze
    for strip in strips:
        if placed and strip.forced:
            break
        space = strip.space if placed else 0
        if space > 0:
            space *= squeeze**4  # white space closes up more readily than lines do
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
    """Returns where a line goes, near `y`, to align with those in other columns. `space` is what
    there is above its block."""
    highest = y - max(_RISE * pitch, _RISE_INTO_SPACE * space)
    return math.ceil(highest / pitch) * pitch


def _justified(column: Column, frame: Frame) -> Column:
    """Spreads the gap at a column's foot among the spaces over its headings and boxes, the widest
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


def _balanced(strips: list[Strip], top: float, frame: Frame, full: Filled) -> Filled:
    """Returns the shallowest columns that hold all the strips, and break them well. `full` is how
    they fall when each column is filled to the foot of the page."""

    def cost(filled: Filled) -> float:
        return filled.bottom / frame.depth + _BALANCED_PENALTY * filled.penalty

    best = full
    length = sum(strip.height + strip.space / 2 for strip in strips[1:])  # or a little less
    limit = top + length * frame.squeeze / strips[0].band.columns
    while limit < frame.limit and limit / frame.depth < cost(best):
        shallow = frame._replace(limit=limit)
        fill = partial(_fill_column, top=top, frame=shallow, may_be_empty=False, may_shrink=False)
        filled = _fill_columns(strips, fill, frame)
        if not filled.rest and filled.bottom <= frame.limit and cost(filled) < cost(best):
            best = filled
        limit += frame.pitch
    return best
