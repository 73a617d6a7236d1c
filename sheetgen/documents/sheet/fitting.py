"""Chooses how a sheet is set: on the fewest pages, in the largest type that costs it nothing."""

from collections.abc import Iterator
from typing import NamedTuple

from sheetgen.describe.sheet.records import SheetAccount
from sheetgen.documents.measure import POINTS_PER_MM
from sheetgen.documents.sheet.arranging import TextArea, Tier, arrange
from sheetgen.documents.sheet.blocks.block import Block, Workshop
from sheetgen.documents.sheet.blocks.making import blocks_of
from sheetgen.documents.sheet.header import Header
from sheetgen.load.settings import Settings
from sheetgen.load.sizes import size_of
from sheetgen.render.pages import Margins, PageSize

_USUAL_SIZE, _LARGER_SIZES, _LARGE_PRINT_SIZE = 10, (13, 12, 11), 17.5  # in points
_NARROWEST_FULL_PAGE = 180  # millimetres: A4 and Letter are wider, and their halves are not
# What must be left over on the fullest page: for larger type, for a large portrait, and for larger
# type even though it makes rows come apart.
_ROOM_TO_WRITE, _ROOMY, _SPARSE = 4, 14, 16
# What a sheet goes without, in turn, to keep to the game's most pages. A character loses nothing.
_DISPENSABLE = ("reminders", "creation")


class Fit(NamedTuple):
    """One way to set a sheet."""

    size: float  # of a rem, in points
    area: TextArea
    header: Header
    tiers: list[Tier]
    pages: int  # that it is expected to take
    left: float  # on the fullest of them
    is_tight: bool = False
    left_out: tuple[str, ...] = ()  # the names of frames

    @property
    def is_roomy(self) -> bool:
        return self.left > _ROOMY and not self.is_tight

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
        self._blocks: dict[bool, list[Block]] = {}  # by whether they are tight

    def fits(self) -> Iterator[Fit]:
        """Yield the ways that are worth a try, the best first. That one nearly always does."""
        usual = self._fit(self._least_size)
        if usual.left > _ROOM_TO_WRITE and not self._settings.large_print:
            yield from self._larger_than(usual)
        if usual.is_roomy:
            yield usual
        plain = usual._replace(left=0)
        most = most_pages(self._shop)
        if plain.pages == 1:
            yield plain
        tighter = self._fit(self._least_size, is_tight=True)
        if plain.pages > 1 and plain.pages <= min(tighter.pages, most or plain.pages):
            yield plain
        if most is None or tighter.pages <= most:
            yield tighter
        if most is not None:
            yield from self._cut_down_to(most)

    def last_resort(self) -> Fit:
        """Return the way to set a sheet that runs on, whatever is tried."""
        return self._fit(self._least_size)._replace(left=0)

    def _larger_than(self, usual: Fit) -> Iterator[Fit]:
        """Yield each larger size that leaves room to write, on no more pages."""
        for size in _LARGER_SIZES:
            fit = self._fit(size)
            keeps_its_shape = (
                len(fit.tiers) <= len(usual.tiers)
                and fit.cramped_blocks <= usual.cramped_blocks + 1
            )
            needed = _ROOM_TO_WRITE if keeps_its_shape else _SPARSE
            if fit.pages <= min(usual.pages, most_pages(self._shop) or usual.pages) and (
                fit.left > needed
            ):
                yield fit

    def _cut_down_to(self, most: int) -> Iterator[Fit]:
        """Yield ways to keep to so many pages: with no page breaks, then with less small print."""
        for count in range(len(_DISPENSABLE) + 1):
            left_out = _DISPENSABLE[:count]
            fit = self._fit(self._least_size, is_tight=True, page_breaks=False, left_out=left_out)
            if fit.pages <= most:
                yield fit._replace(pages=most)

    def _fit(
        self,
        size: float,
        *,
        is_tight: bool = False,
        page_breaks: bool = True,
        left_out: tuple[str, ...] = (),
    ) -> Fit:
        shop, area = self._shop, text_area(self._settings, size)
        header = Header(
            self._account, shop.fonts, area.width, has_picture=bool(shop.character.portrait)
        )
        everything = self._blocks_of(is_tight=is_tight)
        blocks = [block for block in everything if block.names[0] not in left_out]
        layout = shop.stats.game.sheet.layout
        tiers, used = arrange(layout, blocks, area, header.height, page_breaks=page_breaks)
        gone = tuple(block.names[0] for block in everything if block not in blocks)
        return Fit(size, area, header, tiers, len(used), area.height - max(used), is_tight, gone)

    def _blocks_of(self, *, is_tight: bool) -> list[Block]:
        if is_tight not in self._blocks:
            width = text_area(self._settings, self._least_size).width
            shop = self._shop._replace(is_tight=is_tight)
            self._blocks[is_tight] = blocks_of(self._account.frames, shop, width)
        return self._blocks[is_tight]
