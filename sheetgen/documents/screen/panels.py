"""A panel of the screen is a page on its side, under a title. Lengths are in points."""

from functools import lru_cache
from typing import Any, NamedTuple

from sheetgen.documents.cards.typefaces import StyleVariables
from sheetgen.documents.measure import POINTS_PER_MM, Typeface, typeface
from sheetgen.game.game import Game
from sheetgen.language import _
from sheetgen.load.sizes import size_of
from sheetgen.problems import Report
from sheetgen.render.context import Context
from sheetgen.render.pages import Margins, Page, PageSize, Printed
from sheetgen.render.printing import lay_out, write
from sheetgen.render.styles import palette
from sheetgen.render.weasy.stretch import fullness, stretching

SMALLEST_TYPE = 9  # that can be read on a screen at arm's length
_STYLES = ["screen.css"]
_MARGIN = 10  # millimetres
_TITLE_HEIGHT = 44
_SMALL = 0.82  # the size of headings and small print, in ems
_HEADING_TRACKING = 0.08  # ems: about the most that a theme spaces them
_NARROWEST_COLUMN, _WIDEST_COLUMN = 4.6, 11  # ems, of one that holds a number
_TITLE_TYPE, _TITLE_SHARE = 22, 0.6  # its size, and the most of the width that it takes
_LEAST_STEP = 1.03  # by which the type shrinks, when a panel runs over


class PrintedPanel(NamedTuple):
    title: str
    printed: Printed


class ScreenType(NamedTuple):
    """The fonts of the screen, for measuring."""

    text: Typeface
    bold: Typeface
    heading: Typeface
    figure: Typeface
    text_size: float  # in ems of the panel's type
    leading: float

    def height(self, lines: float, size: float) -> float:
        """Return the height of so many lines of running text, on a panel in type of this size."""
        return lines * size * self.text_size * self.leading


@lru_cache(maxsize=1)  # the panels of one screen share a context
def _fonts_of(context: Context) -> ScreenType:
    """Read the screen's fonts from its theme and the user's styles."""
    variables = StyleVariables.of(context, _STYLES)
    heading = typeface(context, "heading", bold=True)
    return ScreenType(
        text=typeface(context, "text"),
        bold=typeface(context, "text", bold=True),
        heading=heading.styled(tracking=_HEADING_TRACKING, capitals="all"),
        figure=typeface(context, "figure", bold=True),
        text_size=variables.number("text-size", 1) or 1,
        leading=variables.number("text-leading", 1.2),
    )


def small_size(size: float) -> float:
    """Return the size of small print on a panel whose text has this size."""
    return max(SMALLEST_TYPE, size * _SMALL)


class PanelSetter:
    """Lays out and prints the panels that have one title."""

    def __init__(self, context: Context, game: Game, title: str) -> None:
        self.context, self.game, self.title = context, game, title
        self.fonts, self.report = _fonts_of(context), Report()
        paper = size_of(context.settings.paper).turned()
        self.size = PageSize(*paper, Margins(_MARGIN, _MARGIN, _MARGIN, _MARGIN))
        self.width = self.size.text_width * POINTS_PER_MM
        self.room = (paper.height - 2 * _MARGIN) * POINTS_PER_MM - _TITLE_HEIGHT

    def lay_out(
        self, panel: str, size: float, smallest: float = SMALLEST_TYPE, **values: Any
    ) -> list[Page]:
        """Lay out a panel in type of this size, or smaller if it runs over.

        Only the first try has lines to write on, and the last has its lines crowded together. If
        even that takes several pages, they have the largest type that needs no more of them.
        """
        title = self.fonts.heading.shortened(self.title, _TITLE_TYPE, self.width * _TITLE_SHARE)
        values |= {"panel": panel, "title": title, "palette": palette(self.context)}
        pages = self._pages(size, ruled=True, **values)
        is_ruled = True
        largest_by_length = {len(pages): pages}
        while len(pages) > 1 and (is_ruled or size > smallest):
            step = max(fullness(pages) ** 0.5, _LEAST_STEP)  # text's area goes by its size squared
            size, is_ruled = max(smallest, round(size / step, 1)), False
            pages = self._pages(size, ruled=False, **values)
            largest_by_length.setdefault(len(pages), pages)
        if len(pages) > 1:
            pages = self._pages(size, ruled=False, crowded=True, **values)
            largest_by_length.setdefault(len(pages), pages)
        return largest_by_length[min(largest_by_length)]

    def width_under(self, heading: str) -> float:
        """Return a column's width in ems: enough for its heading's words, and to write in."""
        longest = self.fonts.heading.longest_word(heading)
        return round(min(max(longest, _NARROWEST_COLUMN), _WIDEST_COLUMN), 1)

    def printed(self, pages: list[Page]) -> PrintedPanel:
        """Write a panel's pages as a PDF, with the problems that its text has had."""
        title = _("{game}: game master's screen", game=self.game.name)
        return PrintedPanel(self.title, write(self.context, title, pages).noting(self.report))

    def _pages(self, size: float, *, crowded: bool = False, **values: Any) -> list[Page]:
        values |= {"crowded": crowded, "type": size, "small": small_size(size)}
        with stretching():
            return lay_out(self.context, "screen.html", _STYLES, self.size, **values)
