"""Lets a table, a box or a picture wait for the next column or page, while the text flows on."""

from collections.abc import Callable
from dataclasses import replace

from sheetgen.render.weasy.book.strips import AVOID, Filled, Strip, TextFrame

_WAITING = 0.09  # the penalty for making a table, a box or a picture wait
_WAITING_IN_ENTRY = 0.3  # and for parting it from its entry


def or_waiting(
    strips: list[Strip],
    fill: Callable[[list[Strip]], Filled],
    frame: TextFrame,
) -> Filled:
    """Fill a column or a page with `fill`. If a table, a box or a picture finds no room, try again
    with later text in its place, and return whichever costs less."""
    filled = fill(strips)
    if filled.blocked_by is None or not filled.blocked_by.unit:
        return filled
    start, end = _extent(strips, filled.blocked_by.unit)
    barrier = _next_barrier(strips, end)
    penalty = _WAITING
    if strips[start].is_in_entry:
        penalty = max(penalty, _WAITING_IN_ENTRY * frame.strictness)
    is_begun = not strips[start].opens_unit  # in an earlier column
    if is_begun or barrier == end or filled.cost <= penalty:
        return filled

    passing = [_in_place_of(strips, start, end, frame), *strips[end + 1 : barrier]]
    other = fill(strips[:start] + passing)
    cost = other.cost + penalty
    has_passed = len(other.placed) > start
    cuts_a_unit = bool(other.rest and other.rest[0].unit and not other.rest[0].opens_unit)
    if cost >= filled.cost or not has_passed or cuts_a_unit:
        return filled
    rest = [*resuming(strips[start:end], frame), *resuming(other.rest, frame), *strips[barrier:]]
    return other._replace(rest=rest, cost=cost, blocked_by=None, penalty=other.penalty + penalty)


def resuming(strips: list[Strip], frame: TextFrame) -> list[Strip]:
    """Return the strips, with the first marked as parted from what came before it."""
    return [strips[0].resumed(frame.leading), *strips[1:]] if strips else []


def _extent(strips: list[Strip], unit: str) -> tuple[int, int]:
    """Return where a unit starts and ends among the strips."""
    places = [index for index, strip in enumerate(strips) if strip.unit == unit]
    return places[0], places[-1] + 1


def _next_barrier(strips: list[Strip], start: int) -> int:
    """Return the place of the first strip, from `start` on, that nothing may wait past, or of the
    heading that leads to it."""
    for place in range(start, len(strips)):
        if strips[place].is_barrier or strips[place].forced:
            return next((n for n in range(place, start, -1) if strips[n].penalty < AVOID), start)
    return len(strips)


def _in_place_of(strips: list[Strip], start: int, end: int, frame: TextFrame) -> Strip:
    """Return the strip at `end` as it is when those from `start` up to it are taken away."""
    waiting, follower = strips[start], strips[end]
    if waiting.is_resumed:
        return follower.resumed(frame.leading)
    if waiting.penalty >= AVOID and not strips[start - 1].is_line:  # it is under a heading
        space = min(waiting.space, follower.space)
        return replace(follower, penalty=waiting.penalty, space=space, stretches=False)
    return replace(follower, penalty=0)
