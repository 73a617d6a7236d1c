"""Blocks that are marked in play: pools, each with a track, and rows of boxes."""

from dataclasses import replace
from math import ceil

from sheetgen.describe.sheet.basics import number_text
from sheetgen.describe.sheet.records import BoxesFrame, Mark, PoolFrame, SheetSlot
from sheetgen.documents.sheet.blocks.block import LINE, SIDES, TICK, Block, Growth, Workshop
from sheetgen.documents.sheet.blocks.ratings import RatingsBlock
from sheetgen.documents.sheet.tracks import (
    FEW_PIPS,
    MOST_PIPS,
    NARROWEST_PITCH,
    PipTrack,
    pool_track,
)
from sheetgen.language import _

_NARROWEST, _BEST_WIDTH = 11.5, 15.5
_BEST_FOR_A_NUMBERED_TRACK = 32
_MOST_IN_ROWS_OF_TEN = 60  # in a numbered track: more would make a tower
_ROW_OF_TEN = 13  # the width of a track that has its lists beside it
_NUMBER_WIDTH = 3.4  # of the pool's number, beside a short track
_NUMBER_HEIGHT = 2.5
_SPACING = 0.3  # above a track or a list
# On a narrower page, a blank sheet has only a box for a pool: its longest track would fill it.
_NARROWEST_PAGE_FOR_BLANK_TRACKS = 40


class PoolBlock(Block):
    """A large number with its track, over any ratings that come under it."""

    def __init__(self, frame: PoolFrame, shop: Workshop, page_width: float) -> None:
        super().__init__(frame, shop)
        self.value, self.gauge, self.limit = frame.value, frame.gauge, frame.limit
        self.repeats = frame.repeats
        # What belongs with its number: each mark, and how far it can rise.
        self.bounds = list(frame.marks)
        if frame.limit:
            self.bounds.append(Mark(frame.limit, None))
        self.about = shop.markdown(frame.about)
        self.lists = [RatingsBlock(each, shop) for each in frame.lists]
        self.classes = f"pool-{frame.colour}" if frame.colour else "accent"

        self._values = self._track_values(page_width)
        self.length = max(self._values.stop - 1, 0)  # of its track, above zero
        self.longest_nearby = self.length
        boxes = TICK * sum(repeat.count for repeat in self.repeats)
        self.small_print_width = self.fonts.hint.width(self.about.striptags()) + boxes
        self.widest_print_nearby = self.small_print_width
        self.narrowest_body, self.best_width = self._least_width(), self._best_width()
        self.is_small, self.stands_alone = not self.lists, bool(self.lists)
        self.growth = Growth.SPACES_ITS_ROWS if self.lists else Growth.NONE

    def _track_values(self, page_width: float) -> range:
        """Return the values that its track has a pip for, which are none if it has only a box."""
        is_cramped_blank = self.shop.is_blank and page_width < _NARROWEST_PAGE_FOR_BLANK_TRACKS
        if not (self.gauge and self.gauge.highest) or self.shop.is_form or is_cramped_blank:
            return range(0)
        values = range(self.gauge.lowest or 1, self.gauge.highest + 1)
        return values if len(values) <= MOST_PIPS else range(0)

    def _least_width(self) -> float:
        """Return the width that its lists need, and its track if every pip has a number."""
        widths = [_NARROWEST, *(each.narrowest_body for each in self.lists)]
        if self.limit and self.has_track:
            across = 20 if self.length > _MOST_IN_ROWS_OF_TEN else 10
            widths.append(SIDES + across * NARROWEST_PITCH + 0.01)
        return max(widths)

    def _best_width(self) -> float:
        """Return a width in which its lists don't wrap, and a short track takes only two rows."""
        widths = [_BEST_WIDTH, *(SIDES + each.column_width for each in self.lists)]
        if self.has_short_track:
            widths.append(SIDES + _NUMBER_WIDTH + NARROWEST_PITCH * (ceil(self.length / 2) + 0.4))
        if self.limit and self.length > FEW_PIPS:
            widths.append(_BEST_FOR_A_NUMBERED_TRACK)
        return max(widths)

    @property
    def has_track(self) -> bool:
        return bool(self._values)

    @property
    def has_short_track(self) -> bool:
        """Say whether the track stands beside the number, with no box for the present value."""
        return self.has_track and self.length <= FEW_PIPS and not (self.lists or self.limit)

    @property
    def now(self) -> SheetSlot:
        """Return the box for the present value. On paper it is empty while the pool is full."""
        assert self.gauge
        left = number_text(self.gauge.left)
        is_shown = self.shop.is_form or left != self.value.text
        return replace(self.gauge.now, text=left if is_shown else "")

    @property
    def spoken(self) -> str:
        """Return what a screen reader says in place of the track."""
        if not self.gauge or self.gauge.left is None:
            return self.title
        left, most = self.gauge.left, self.length
        return _("{name}: {left} of {most} left", name=self.title, left=left, most=most)

    def is_cramped(self, width: float) -> bool:
        return width < _ROW_OF_TEN

    def has_bounds_in_a_row(self, inner: float) -> bool:
        """Say whether its marks and its limit have room beside its number, or need a line each."""
        if not self.bounds or self.has_short_track or self.lists:
            return False
        labels = [_("Start"), _("Now"), *(bound.slot.label for bound in self.bounds)]
        return inner > sum(map(self.bound_width, labels))

    def bound_width(self, label: str) -> float:
        """Return the least width of a labelled box in that row."""
        return 2 + max(_NUMBER_WIDTH, self.fonts.label.width(label))

    def lists_beside(self, inner: float) -> float:
        """Return the width of its lists if they have room to stand beside its track, or else 0."""
        room = inner - _ROW_OF_TEN - 1
        return room if self.lists and room > max(self.narrowest_body - 1, _ROW_OF_TEN) else 0

    def track(self, inner: float) -> PipTrack:
        """Return its track, laid out for a frame of this inner width."""
        assert self.gauge
        longest = self.longest_nearby
        if self.lists_beside(inner):
            inner, longest = _ROW_OF_TEN, self.length
        elif self.has_short_track:
            inner -= _NUMBER_WIDTH
        return pool_track(
            self._values,
            self.gauge.left,
            inner,
            longest=longest,
            can_rise=self.limit is not None,
            is_tight=self.shop.is_tight and (self.shop.is_blank or not self.has_short_track),
            marks=[mark.value for mark in self.bounds if mark.value is not None],
        )

    def small_print_height(self, inner: float) -> float:
        """Return the room for what is said under the track. Its neighbours' lists start level."""
        beside = self.lists_beside(inner)
        widest = self.small_print_width if beside else self.widest_print_nearby
        return self.fonts.hint.leading * ceil(widest / (inner - beside))

    def body_height(self, inner: float) -> float:
        """Return the height of its number and its track, with its lists under or beside them."""
        beside = self.lists_beside(inner)
        track = self.track(inner).height if self.has_track else 0
        if self.has_short_track:
            top = max(_NUMBER_HEIGHT, track)
        else:
            top = _NUMBER_HEIGHT + _SPACING + track
        top += 0.2 if self.has_bounds_in_a_row(inner) else LINE * len(self.bounds)
        if small_print := self.small_print_height(inner):
            top += _SPACING + small_print
        lists = sum(_SPACING + each.body_height(beside or inner) for each in self.lists)
        return max(top, lists) if beside else top + lists


def make_alike(pools: list[PoolBlock]) -> None:
    """Give pools that may stand side by side the same widths, and tracks of the same scale."""
    ordinary = [pool for pool in pools if not pool.limit]
    for pool in ordinary:
        peers = [other for other in ordinary if other.has_short_track == pool.has_short_track]
        pool.longest_nearby = max(other.length for other in peers)
        if pool.lists:
            pool.widest_print_nearby = max(other.small_print_width for other in ordinary)
        pool.narrowest_body = max(other.narrowest_body for other in ordinary)
        pool.best_width = max(other.best_width for other in ordinary)


class BoxesBlock(Block):
    """Named rows of boxes. If each name has one box, they make a list in columns."""

    is_small = True
    _LIST_LINE, _SET_HEIGHT, _BOX_WIDTH = 1.8, 2.9, 1.6

    def __init__(self, frame: BoxesFrame, shop: Workshop) -> None:
        super().__init__(frame, shop)
        self.sets = frame.sets
        self.is_list = all(each.count == 1 for each in frame.sets)
        self.item_width = 2.1 + max(self.fonts.label.width(each.name) for each in frame.sets)
        self.narrowest_body = max(self.narrowest_body, SIDES + self.item_width)

    def body_height(self, inner: float) -> float:
        if self.is_list:
            across = max(1, int(inner / self.item_width))
            return self._LIST_LINE * ceil(len(self.sets) / across)
        widths = (
            0.7 + max(self.fonts.label.width(each.name), self._BOX_WIDTH * each.count)
            for each in self.sets
        )
        return self._SET_HEIGHT * ceil(sum(widths) / inner)
