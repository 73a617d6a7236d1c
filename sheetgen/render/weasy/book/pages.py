"""Fills one page with strips: band under band, with room for its footnotes."""

from functools import partial
from itertools import groupby

from sheetgen.render.weasy.book.columns import break_penalty, fill_band
from sheetgen.render.weasy.book.strips import AVOID, Filled, Strip, StripColumn, TextFrame
from sheetgen.render.weasy.book.waiting import or_waiting

_STRETCH_OVER_A_BAND = 1.5  # lines, by which the space between two bands may grow


def fill_page(strips: list[Strip], frame: TextFrame) -> Filled:
    """Fill a page as deep as it can be while the footnotes of its text still fit under it."""
    while True:
        page = or_waiting(strips, partial(_fill_bands, frame=frame), frame)
        if page.bottom <= _foot(page, frame) or not page.notes or frame.limit <= frame.leading:
            return _with_bands_spread(page, frame) if page.rest else page
        frame = frame._replace(limit=min(frame.limit, page.bottom) - frame.leading / 2)


def empty_share(page: Filled, frame: TextFrame) -> float:
    """Return how much of a page is empty under the columns of its last band."""
    columns = _by_band(page)[-1]
    unused = columns[0].band.columns - len(columns)
    bottoms = [column.bottom for column in columns] + [columns[0].strips[0].top] * unused
    return max(0, _foot(page, frame) - sum(bottoms) / len(bottoms)) / frame.depth


def _foot(page: Filled, frame: TextFrame) -> float:
    """Return how far down a page's text may reach: to its footnotes, if it has any."""
    notes = page.notes
    return frame.depth - frame.over_notes - notes if notes else frame.limit


def _by_band(page: Filled) -> list[list[StripColumn]]:
    """Return the columns of each of a page's bands."""
    return [list(columns) for _band, columns in groupby(page.columns, lambda column: column.band)]


def _with_bands_spread(page: Filled, frame: TextFrame) -> Filled:
    """Share the gap at a page's foot among the spaces between its bands. What is under a heading
    stays close to it."""
    bands = _by_band(page)
    may_drop = [n for n, band in enumerate(bands) if n and band[0].strips[0].strip.penalty < AVOID]
    if not may_drop:
        return page
    gap = max(0, _foot(page, frame) - page.bottom)
    step = min(gap / len(may_drop), _STRETCH_OVER_A_BAND * frame.pitch)
    columns, drop = [], 0.0
    for number, band in enumerate(bands):
        if number in may_drop:
            drop += step
        columns += [column.lowered(drop) for column in band]
    return page._replace(columns=columns)


def _fill_bands(strips: list[Strip], frame: TextFrame) -> Filled:
    """Fill a page with one band under another."""
    columns: list[StripColumn] = []
    done, bottom = 0, 0.0
    while done < len(strips):
        first = strips[done]
        end = _end_of_band(strips, done)
        band = fill_band(strips[done:end], bottom + first.space if columns else 0, frame)
        finds_no_room = not band.columns or (band.rest and first.band.is_whole)
        if columns and finds_no_room:
            page = _ending_before(strips, done, Filled(columns, [], 0), frame)
            return page._replace(blocked_by=band.blocked_by)
        columns += band.columns
        if band.rest:
            return band._replace(columns=columns, rest=band.rest + strips[end:])
        done, bottom = end, band.bottom
    return Filled(columns, [], (frame.limit - bottom) / frame.depth)


def _end_of_band(strips: list[Strip], start: int) -> int:
    """Return the place of the first strip after `start` that is in another band."""
    band = strips[start].band
    return next((n for n in range(start, len(strips)) if strips[n].band != band), len(strips))


def _ending_before(strips: list[Strip], blocked: int, page: Filled, frame: TextFrame) -> Filled:
    """End a page before a band that finds no room, and before any heading that leads to it.

    `page` holds all the strips up to that band, which starts at `blocked`.
    """
    end = next((n for n in range(blocked, 0, -1) if strips[n].penalty < AVOID), blocked)
    if end < blocked:
        page = _fill_bands(strips[:end], frame)
    penalty = break_penalty(strips[end], frame)
    cost = (frame.limit - page.bottom) / frame.depth + penalty
    return Filled(page.columns, page.rest + strips[end:], cost, penalty=penalty)
