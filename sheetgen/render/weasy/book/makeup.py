"""Shares strips out among pages, so that none has a hole or a bad break, and the last is no runt.

Each page is tried with several liberties, and takes the one that leaves least fault. If even that
is poor, they are tried on the page before it too.
"""

import math
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from sheetgen.render.weasy.book.pages import empty_share, fill_page
from sheetgen.render.weasy.book.strips import Filled, Strip, TextFrame
from sheetgen.render.weasy.book.waiting import resuming


class Liberty(NamedTuple):
    """What may be changed on one page, to make it end better."""

    fault: float  # for taking it
    squeeze: float = 1  # of the leading, by too little to notice
    strictness: float = 1  # about dividing entries


_LIBERTIES = (  # in the order of their faults
    Liberty(0),
    Liberty(0.035, squeeze=0.975),
    Liberty(0.035, squeeze=1.025),
    Liberty(0.07, squeeze=0.955),
    Liberty(0.07, squeeze=1.045),
    Liberty(0.1, strictness=0.5),
    Liberty(0.14, squeeze=0.93),
    Liberty(0.16, strictness=0.1),
    Liberty(0.2, squeeze=0.955, strictness=0.1),
)
_POOR = 0.12  # a page with more fault is worth changing the one before it for
_LARGE_GAP = (
    0.07  # of a page: the fault of a gap grows with its square, and is doubled at this size
)
_PENALTY_SHARE = 0.5  # a bad break spoils one column, and a gap is measured across the page
_OVERRUN = 0.4  # of a line, by which the last may run into the margin

# Shares of a page. With less on it, the last is got rid of or given more.
_RUNT, _RUNT_IN_MID_CHAPTER = 0.2, 0.85
_PAGES_TO_MEND_AN_END = 10  # the most that are made up again for that
_SQUEEZES = (0.985, 0.97, 0.955, 0.94, 0.925)  # of their leading, to draw the last page back
_DEPTHS = (0.98, 0.96, 0.94, 0.91, 0.88, 0.85)  # of their text, to send more on to it


class MadeUp(NamedTuple):
    """A page."""

    filled: Filled
    fault: float
    start: list[Strip]  # all that was left when it began, so that it can be made up again


def make_up(strips: list[Strip], frame: TextFrame, goes_on: bool = False) -> list[Filled]:
    """Return the pages that hold the strips. If the text `goes_on` after them, the last is full."""
    whole_lines = math.floor(frame.depth / frame.leading + _OVERRUN) * frame.leading
    frame = frame._replace(limit=max(frame.limit, whole_lines))
    pages = []
    while strips:
        until_break = takewhile(lambda strip: strip.forced != "page", strips[1:])
        count = 1 + len(list(until_break))
        runt = _RUNT_IN_MID_CHAPTER if goes_on and count == len(strips) else _RUNT
        pages += _with_good_ending(_pages(strips[:count], frame), frame, runt)
        strips = strips[count:]
    return [page.filled for page in pages]


def _pages(strips: list[Strip], frame: TextFrame) -> list[MadeUp]:
    """Make up pages until all the strips are placed."""
    pages: list[MadeUp] = []
    while strips:
        pages.append(_best_page(strips, frame))
        if len(pages) > 1 and pages[-1].fault > _POOR:
            pages[-2:] = _best_pair(pages[-2], pages[-1], frame)
        strips = resuming(pages[-1].filled.rest, frame)
    return pages


def _best_page(strips: list[Strip], frame: TextFrame) -> MadeUp:
    """Return the next page, with whichever liberty leaves it least fault."""
    best = _page(strips, frame, _LIBERTIES[0])
    for liberty in _LIBERTIES[1:]:
        if liberty.fault >= best.fault:
            break
        best = min(best, _page(strips, frame, liberty), key=lambda page: page.fault)
    return best


def _best_pair(first: MadeUp, second: MadeUp, frame: TextFrame) -> list[MadeUp]:
    """Return two neighbouring pages, changed if it helps that the first ends elsewhere."""
    best, least = [first, second], first.fault + second.fault
    ends_tried = {len(first.filled.rest), 0}  # by how many strips are left for the second page
    for liberty in _LIBERTIES:
        if liberty.fault >= least:
            break
        page = _page(first.start, frame, liberty)
        if page.fault >= least or len(page.filled.rest) in ends_tried:
            continue
        ends_tried.add(len(page.filled.rest))
        following = _best_page(resuming(page.filled.rest, frame), frame)
        if page.fault + following.fault < least:
            best, least = [page, following], page.fault + following.fault
    return best


def _page(strips: list[Strip], frame: TextFrame, liberty: Liberty) -> MadeUp:
    """Make up the next page with one liberty, and weigh its fault."""
    is_closed_up = frame.squeeze < 1  # to mend an end, so no page may be more open than that
    squeeze = min(frame.squeeze, liberty.squeeze) if is_closed_up else liberty.squeeze
    page = fill_page(strips, frame._replace(squeeze=squeeze, strictness=liberty.strictness))
    fault = liberty.fault + _fault_of_gap(page, frame) + _PENALTY_SHARE * page.penalty
    return MadeUp(page, fault, strips)


def _fault_of_gap(page: Filled, frame: TextFrame) -> float:
    """Weigh the gap at a page's foot. It matters less at the end of a chapter, and on the last page
    not at all."""
    if not page.rest:
        return 0
    gap = empty_share(page, frame)
    return gap if page.rest[0].opens_chapter else gap * (1 + gap / _LARGE_GAP)


def _with_good_ending(pages: list[MadeUp], frame: TextFrame, runt: float) -> list[MadeUp]:
    """Return the pages, changed so that more than the share `runt` of the last is full, if that
    can be done."""
    least = runt * frame.depth
    if len(pages) < 2 or pages[-1].filled.bottom >= least:
        return pages
    first = max(0, len(pages) - 1 - _PAGES_TO_MEND_AN_END)
    for changed in _frames_to_mend_an_end(frame):
        again = _pages(pages[first].start, changed)
        if first + len(again) <= len(pages) and again[-1].filled.bottom >= least:
            return pages[:first] + again
    return pages


def _frames_to_mend_an_end(frame: TextFrame) -> Iterator[TextFrame]:
    """Yield frames with closer lines, and then shorter frames, the slightest changes first."""
    for squeeze in _SQUEEZES:
        yield frame._replace(limit=frame.depth + _OVERRUN * frame.leading, squeeze=squeeze)
    for depth in _DEPTHS:
        yield frame._replace(limit=frame.depth * depth)
