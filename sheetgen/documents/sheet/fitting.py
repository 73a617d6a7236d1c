"""Chooses the size of a sheet's type: the largest that costs it nothing."""

from collections.abc import Iterator
from typing import NamedTuple

from sheetgen.character.stats import Stats
from sheetgen.documents.sheet.arranging import Tier, arrange
from sheetgen.documents.sheet.frames import Frame, lines_of
from sheetgen.load.settings import Settings
from sheetgen.load.sizes import size_of
from sheetgen.render.pages import Margins, PageSize

_SIZES, _LARGE = (10, 11, 12, 13), (17.5,)  # in points, as sheet.css and large-print.css have them
_LIKELY = 0.93  # of a frame's estimate, which allows for the widest type
_MM = 25.4 / 72  # in a point
# In rem, what must be left over: for larger type, a large portrait, and larger type at any cost.
_TO_WRITE, _ROOMY, _SPARSE = 4, 15, 16


class Fit(NamedTuple):
    size: float
    width: float  # inside the margins, in rem
    height: float
    tiers: list[Tier]
    pages: int  # that the layout asks for
    left: float  # on the fullest of them

    @property
    def is_roomy(self) -> bool:
        return self.left > _ROOMY

    @property
    def cramped(self) -> int:
        stacks = (stack for tier in self.tiers for stack in tier.stacks)
        return sum(frame.is_cramped(stack.width) for stack in stacks for frame in stack.frames)


def page_size(settings: Settings) -> PageSize:
    width, height = size_of(settings.paper)
    top, bottom = (15, 17) if settings.large_print else (10.5, 12)
    side = 11 if width > 180 else 8
    return PageSize(width, height, Margins(top, side, bottom, side))


def room(settings: Settings, size: float = 0) -> tuple[float, float]:
    """Inside the margins, in rem; by default, of the smallest type."""
    page, rem = page_size(settings), _MM * (size or _sizes(settings)[0])
    assert page.margins
    return page.text_width / rem, (page.height - page.margins.top - page.margins.bottom) / rem


def fits(settings: Settings, sheet: Stats, frames: list[Frame]) -> Iterator[Fit]:
    """Those worth a try, the largest first. The first nearly always does."""
    least, *larger = (_fit(settings, sheet, frames, size) for size in _sizes(settings))
    for fit in reversed(larger):
        keeps_shape = len(fit.tiers) <= len(least.tiers) + 1 and fit.cramped <= least.cramped + 1
        if fit.left > (_TO_WRITE if keeps_shape else _SPARSE):
            yield fit
    if least.is_roomy:
        yield least
    yield least._replace(left=0)


def _sizes(settings: Settings) -> tuple[float, ...]:
    return _LARGE if settings.large_print else _SIZES


def _fit(settings: Settings, sheet: Stats, frames: list[Frame], size: float) -> Fit:
    character, (width, height) = sheet.character, room(settings, size)
    tiers = arrange(sheet.game.sheet.layout, frames, width, height)
    name, description = character.name, character.description
    head = 2.2 + 3 * lines_of(name, width - 12, 2.4) + 1.3 * lines_of(description, width - 10, 1)
    used = [head + (1.3 * bool(character.player) if name else 1.5)]
    for tier in tiers:
        used += [0] * tier.starts_page
        used[-1] += _LIKELY * tier.height
    return Fit(size, width, height, tiers, len(used), height - max(used))
