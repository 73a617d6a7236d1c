"""Chooses how a sheet is set: on the fewest pages, in the largest type that costs it nothing."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from sheetgen.describe.sheet.records import Frame, SheetAccount
from sheetgen.documents.measure import POINTS_PER_MM
from sheetgen.documents.sheet.arranging import TextArea, Tier, arrange
from sheetgen.documents.sheet.blocks.block import Block, Workshop
from sheetgen.documents.sheet.blocks.making import blocks_of
from sheetgen.documents.sheet.header import Header
from sheetgen.game.layout import PAGE_BREAK, SheetLayout
from sheetgen.load.settings import Settings
from sheetgen.load.sizes import size_of
from sheetgen.render.pages import Margins, PageSize

_USUAL_SIZE, _LARGER_SIZES, _LARGE_PRINT_SIZE = 10, (13, 12, 11), 17.5  # in points
_NARROWEST_FULL_PAGE = 180  # millimetres: A4 and Letter are wider, and their halves are not
# What must be left over on the fullest page: for larger type, for a large portrait, and for larger
# type even though it makes rows come apart.
_ROOM_TO_WRITE, _ROOMY, _SPARSE = 4, 14, 16


class Savings(NamedTuple):
    """What a sheet does to save room. Nothing of the character's own is ever left out."""

    is_tight: bool = False
    ignores_page_breaks: bool = False
    drops_reminders: frozenset[str] = frozenset()  # from the "front", the "back", or both
    drops_creation: bool = False  # a blank sheet's rules for making a character


_NO_SAVINGS, _TIGHT = Savings(), Savings(is_tight=True)
# These are made only to keep to a game's `pages`.
_FRONT, _BACK = frozenset({"front"}), frozenset({"back"})
_FURTHER_SAVINGS = (
    _TIGHT._replace(ignores_page_breaks=True),
    _TIGHT._replace(drops_reminders=_FRONT),
    _TIGHT._replace(drops_reminders=_BACK),
    _TIGHT._replace(drops_reminders=_FRONT | _BACK),
    _TIGHT._replace(drops_reminders=_FRONT | _BACK, ignores_page_breaks=True),
    _TIGHT._replace(drops_creation=True),
    _TIGHT._replace(drops_creation=True, drops_reminders=_FRONT | _BACK, ignores_page_breaks=True),
)


class SheetFit(NamedTuple):
    """One way to set a sheet."""

    size: float  # of a rem, in points
    area: TextArea
    header: Header
    tiers: list[Tier]
    pages: int  # that it is expected to take
    left: float  # on the fullest of them
    runs_over: bool  # a page ends where the game's layout doesn't say so
    savings: Savings
    is_roomy: bool = False  # it has a large portrait

    @property
    def cramped_blocks(self) -> int:
        stacks = (stack for tier in self.tiers for stack in tier.stacks)
        return sum(block.is_cramped(stack.width) for stack in stacks for block in stack.blocks)


def page_size(settings: Settings) -> PageSize:
    """Return the paper and its margins. Large print has room for a larger footer."""
    width, height = size_of(settings.paper)
    top, bottom = (15, 17) if settings.large_print else (10.5, 12)
    side = 11 if width > _NARROWEST_FULL_PAGE else 8
    return PageSize(width, height, Margins(top, side, bottom, side))


def text_area(settings: Settings, size: float) -> TextArea:
    """Return the room inside the margins, in rems of this many points."""
    page, rem = page_size(settings), size / POINTS_PER_MM
    assert page.margins
    height = page.height - page.margins.top - page.margins.bottom
    return TextArea(page.text_width / rem, height / rem)


def most_pages(shop: Workshop) -> int | None:
    """Return the game's limit on pages, which holds for ordinary print on full-size paper."""
    settings = shop.context.settings
    is_ordinary = page_size(settings).width > _NARROWEST_FULL_PAGE and not settings.large_print
    return shop.stats.game.sheet.pages if is_ordinary else None


class Fitter:
    """Works out ways to set one sheet, without laying out a page."""

    def __init__(self, account: SheetAccount, shop: Workshop) -> None:
        self._account, self._shop, self._settings = account, shop, shop.context.settings
        self._least_size = _LARGE_PRINT_SIZE if self._settings.large_print else _USUAL_SIZE
        self._most_pages = most_pages(shop)
        self._blocks: dict[Savings, list[Block]] = {}

    def fits(self) -> Iterator[SheetFit]:
        """Yield ways to set the sheet, the best first. That one nearly always comes out right."""
        usual = self._fit(self._least_size)
        is_as_designed = not usual.runs_over and not self._is_too_long(usual)
        if is_as_designed:
            yield from self._with_room_to_spare(usual)
            yield usual
        further = _FURTHER_SAVINGS if self._most_pages else ()
        others = [self._fit(self._least_size, savings) for savings in (_TIGHT, *further)]
        for fit in sorted([usual, *others], key=self._drawbacks):
            if fit is not usual or not is_as_designed:
                yield fit

    def comes_out_right(self, fit: SheetFit, pages: int) -> bool:
        """Say whether a way that took so many pages, once laid out, need not be bettered."""
        if self._most_pages and not self._is_too_long(fit):
            return pages <= (self._most_pages if fit.runs_over else fit.pages)
        return pages <= fit.pages or fit.runs_over

    def _is_too_long(self, fit: SheetFit) -> bool:
        return self._most_pages is not None and fit.pages > self._most_pages

    def _drawbacks(self, fit: SheetFit) -> tuple[bool | int, ...]:
        """Return a key that sorts ways of setting a sheet. The worst faults count first."""
        savings = fit.savings
        return (
            self._is_too_long(fit),
            savings.drops_creation,
            len(savings.drops_reminders),
            fit.pages,
            fit.runs_over,
            savings.is_tight,
        )

    def _with_room_to_spare(self, usual: SheetFit) -> Iterator[SheetFit]:
        """Yield ways to use a sheet's spare room: larger type, or else only a larger portrait."""
        if usual.left <= _ROOM_TO_WRITE:
            return
        for size in () if self._settings.large_print else _LARGER_SIZES:
            used = usual.area.height - usual.left  # in larger type it takes no fewer rems
            if used + _ROOM_TO_WRITE > text_area(self._settings, size).height:
                continue
            fit = self._fit(size)
            keeps_its_shape = (
                len(fit.tiers) <= len(usual.tiers)
                and fit.cramped_blocks <= usual.cramped_blocks + 1
            )
            if not fit.runs_over and fit.left > (_ROOM_TO_WRITE if keeps_its_shape else _SPARSE):
                yield fit._replace(is_roomy=fit.left > _ROOMY)
        if usual.left > _ROOMY:
            yield usual._replace(is_roomy=True)

    def _fit(self, size: float, savings: Savings = _NO_SAVINGS) -> SheetFit:
        """Arrange the sheet in type of one size."""
        area = text_area(self._settings, size)
        header = Header(self._account, self._shop._replace(is_tight=savings.is_tight), area.width)
        arranged = arrange(
            self._shop.stats.game.sheet.layout,
            self._blocks_with(savings._replace(ignores_page_breaks=False)),
            area,
            header.height,
            page_breaks=not savings.ignores_page_breaks,
        )
        pages, left = len(arranged.used), area.height - max(arranged.used)
        return SheetFit(
            size, area, header, arranged.tiers, pages, left, arranged.runs_over, savings
        )

    def _blocks_with(self, savings: Savings) -> list[Block]:
        """Return the sheet's blocks, which are the same at every size of type."""
        if savings not in self._blocks:
            width = text_area(self._settings, self._least_size).width
            shop = self._shop._replace(is_tight=savings.is_tight)
            frames = _kept(self._account.frames, savings, shop.stats.game.sheet)
            self._blocks[savings] = blocks_of(frames, shop, width)
        return self._blocks[savings]


def _kept(frames: Iterable[Frame], savings: Savings, sheet: SheetLayout) -> Iterator[Frame]:
    """Yield the frames, without the small print that these savings drop."""
    on_the_front = set(takewhile(lambda name: name != PAGE_BREAK, sheet.names()))
    for frame in frames:
        if savings.drops_creation and frame.names == ("creation",):
            continue
        side = "front" if on_the_front.intersection(frame.names) else "back"
        if side not in savings.drops_reminders:
            yield frame
        elif frame.names != ("reminders",):
            yield replace(frame, hints=tuple(h for h in frame.hints if h.reminder is None))
