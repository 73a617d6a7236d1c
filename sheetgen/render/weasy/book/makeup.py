"""Shares strips out among pages: band under band, with room for footnotes and a good last page."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import product, takewhile
from typing import NamedTuple

from sheetgen.render.weasy.book.columns import break_penalty, fill_band
from sheetgen.render.weasy.book.strips import AVOID, Column, Filled, Frame, Strip
from sheetgen.render.weasy.book.waiting import or_waiting, resuming

_OVERRUN = 0.4  # of a line, by which the last may run into the margin
_HOLE = 0.15  # of a page: a gap so large is worth dividing an entry for
_STRICTNESSES = (1, 0.5, 0.1)  # that are tried in turn, until a page has no hole
_PENALTY_SHARE = 0.5  # a bad break spoils one column, and a gap is measured across the page
# Changes to one page's leading that are too slight to notice, each with its penalty.
_FEATHERINGS = {0.975: 0.035, 1.025: 0.035, 0.955: 0.07, 1.045: 0.07}
_RUNT = 0.2  # of a page: a last page with less on it is got rid of, or given more
_SQUEEZES = (0.985, 0.97, 0.955, 0.94, 0.925)  # of the leading, to draw such a page back
_SQUEEZED_PAGES = 10  # before it
_SHORTENINGS = (0.03, 0.06, 0.09, 0.12, 0.15)  # of the depth, to send more on to it
_SHORTENED_PAGES = 3


class MadeUp(NamedTuple):
    """A page."""

    filled: Filled
    start: list[Strip]  # all that was left when it began, so that it can be made up again


def make_up(strips: list[Strip], frame: Frame) -> list[Filled]:
    """Returns the pages that hold the strips."""
    whole_lines = math.floor(frame.depth / frame.leading + _OVERRUN) * frame.leading
    frame = frame._replace(limit=max(frame.limit, whole_lines))
    pages = []
    while strips:
        until_break = takewhile(lambda strip: strip.forced != "page", strips[1:])
        count = 1 + len(list(until_break))
        pages += _with_good_ending(list(_pages(strips[:count], frame)), frame)
        strips = strips[count:]
    return [page.filled for page in pages]


def _with_good_ending(pages: list[MadeUp], frame: Frame) -> list[MadeUp]:
    """If the last page has only a few lines, closes up the pages before it to take them. Failing
    that, it shortens those pages, so that more lines join them."""
    if len(pages) < 2 or not _is_runt(pages[-1], frame):
        return pages
    first = max(0, len(pages) - 1 - _SQUEEZED_PAGES)
    for strictness, squeeze in product(_STRICTNESSES[:2], _SQUEEZES):
        limit = frame.depth + _OVERRUN * frame.leading
        closer = frame._replace(limit=limit, squeeze=squeeze, strictness=strictness)
        again = list(_pages(pages[first].start, closer))
        if first + len(again) < len(pages):
            return pages[:first] + again
    first = max(0, len(pages) - 1 - _SHORTENED_PAGES)
    for share in _SHORTENINGS:
        again = list(_pages(pages[first].start, frame._replace(limit=frame.depth * (1 - share))))
        if first + len(again) == len(pages) and not _is_runt(again[-1], frame):
            return pages[:first] + again
    return pages


def _is_runt(page: MadeUp, frame: Frame) -> bool:
    return page.filled.bottom < _RUNT * frame.depth


def _pages(strips: list[Strip], frame: Frame) -> Iterator[MadeUp]:
    while strips:
        filled = _best_page(strips, frame)
        yield MadeUp(filled, strips)
        strips = resuming(filled.rest, frame)


def _best_page(strips: list[Strip], frame: Frame) -> Filled:
    """Fills a page. If that leaves a gap or a bad break, it tries the text a little closer and a
    little more open; and if a hole is still left, it minds less about dividing an entry."""
    for strictness in [each for each in _STRICTNESSES if each <= frame.strictness]:
        frame = frame._replace(strictness=strictness)
        best = _page(strips, frame)
        least = _fault(best, frame)
        for squeeze, penalty in _FEATHERINGS.items() if best.rest and frame.squeeze == 1 else ():
            if least > penalty:
                other = _page(strips, frame._replace(squeeze=squeeze))
                if _fault(other, frame) + penalty < least:
                    best, least = other, _fault(other, frame) + penalty
        if not best.rest or _gap(best, frame) < _HOLE:
            break
    return best


def _fault(page: Filled, frame: Frame) -> float:
    """Returns the cost of a page as it has come out. The last has no gap to speak of."""
    return (_gap(page, frame) if page.rest else 0) + _PENALTY_SHARE * page.penalty


def _gap(page: Filled, frame: Frame) -> float:
    """Returns how much of a page is empty at its foot."""
    band = page.columns[-1].strips[0].strip.band
    last = list(takewhile(lambda column: column.strips[0].strip.band == band, page.columns[::-1]))
    top = min(column.strips[0].top for column in last)
    bottoms = [column.bottom for column in last] + [top] * (band.columns - len(last))
    return (frame.limit - sum(bottoms) / len(bottoms)) / frame.depth


def _page(strips: list[Strip], frame: Frame) -> Filled:
    """Fills a page as deep as it can be while the footnotes of its text still fit under it."""
    while True:
        filled = or_waiting(strips, partial(_bands, frame=frame), frame)
        notes = sum(placed.strip.notes for placed in filled.placed)
        fits = not notes or filled.bottom + frame.over_notes + notes <= frame.depth
        if fits or frame.limit <= frame.leading:
            return filled
        frame = frame._replace(limit=min(frame.limit, filled.bottom) - frame.leading / 2)


def _bands(strips: list[Strip], frame: Frame) -> Filled:
    """Fills a page with one band under another."""
    columns: list[Column] = []
    done, bottom = 0, 0.0
    while done < len(strips):
        first = strips[done]
        end = _end_of_band(strips, done)
        band = fill_band(strips[done:end], bottom + first.space if columns else 0, frame)
        if columns and (not band.columns or (band.rest and first.band.is_whole)):
            page = _ending_before(strips, done, Filled(columns, [], 0), frame)
            return page._replace(blocked_by=band.blocked_by)
        columns += band.columns
        if band.rest:
            return band._replace(columns=columns, rest=band.rest + strips[end:])
        done, bottom = end, band.bottom
    return Filled(columns, [], (frame.limit - bottom) / frame.depth)


def _end_of_band(strips: list[Strip], start: int) -> int:
    band = strips[start].band
    return next((n for n in range(start, len(strips)) if strips[n].band != band), len(strips))


def _ending_before(strips: list[Strip], blocked: int, page: Filled, frame: Frame) -> Filled:
    """Ends a page before a band that finds no room, and before any heading that leads to it.
    `page` holds all the strips up to that band."""
    end = next((n for n in range(blocked, 0, -1) if strips[n].penalty < AVOID), blocked)
    if end < blocked:
        page = _bands(strips[:end], frame)
    penalty = break_penalty(strips[end], frame)
    cost = (frame.limit - page.bottom) / frame.depth + penalty
    return Filled(page.columns, page.rest + strips[end:], cost, penalty=penalty)
