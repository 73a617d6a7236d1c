"""The measurements of a book's page. Lengths are in millimetres."""

from typing import NamedTuple

from sheetgen.load.settings import Settings
from sheetgen.load.sizes import size_of
from sheetgen.render.pages import Margins, PageSize

COLUMN_GAP = 7
_USUAL_BLEED = 3.175
_TWO_COLUMNS_FROM = 195  # the width of a page
_ROOMY_FROM = 150  # one column on a page so wide has larger type
_LONGEST_LINE = 134
_SIDE_OF_TWO_COLUMNS = 18
_SIDE_SHARE = 0.108  # of the width of a page with one column
_HEAD, _HEAD_OF_A_LOW_PAGE, _LOW_PAGE = 20, 16, 170

# Shops want all text half an inch from the cut, so running heads and page numbers too.
_SAFE_MARGIN = 13
_HEAD_FOR_PRESS, _SIDE_FOR_PRESS = 23, 19
_SHIFT, _LEAST_SHIFT_FOR_PRESS = 2, 1.5
_PAGES_TO_A_MILLIMETRE = 75  # of shift: the thicker a glued book, the more curves into its spine

_AREA_OF_A_LETTER = 9.2  # square millimetres, with its share of the white
_AREA_OF_A_ROOMY_LETTER = 10.3


class Geometry(NamedTuple):
    """Chapters are set before it is known which way their pages face. So the text is centred, and
    each page is moved away from the spine afterwards."""

    width: float
    height: float
    for_press: bool
    bleed: float

    @classmethod
    def of(cls, settings: Settings) -> "Geometry":
        """Return the page that the settings ask for."""
        bleed = _USUAL_BLEED if settings.bleed is None else settings.bleed
        return cls(*size_of(settings.paper), settings.print, bleed if settings.print else 0)

    @property
    def columns(self) -> int:
        return 2 if self.width >= _TWO_COLUMNS_FROM else 1

    @property
    def is_roomy(self) -> bool:
        """Whether it has one column, which is wide enough for larger type."""
        return _ROOMY_FROM <= self.width < _TWO_COLUMNS_FROM

    @property
    def side(self) -> float:
        """The margin at each side, before the page is moved."""
        usual = max(self.width * _SIDE_SHARE, (self.width - _LONGEST_LINE) / 2)
        if self.columns == 2:
            usual = _SIDE_OF_TWO_COLUMNS
        return round(max(usual, _SIDE_FOR_PRESS) if self.for_press else usual, 1)

    @property
    def head(self) -> float:
        """The margin at the top, and at the foot."""
        if self.for_press:
            return _HEAD_FOR_PRESS
        return _HEAD if self.height > _LOW_PAGE else _HEAD_OF_A_LOW_PAGE

    @property
    def size(self) -> PageSize:
        margins = Margins(self.head, self.side, self.head, self.side)
        return PageSize(self.width, self.height, margins)

    @property
    def text_width(self) -> float:
        return self.size.text_width

    @property
    def text_height(self) -> float:
        return self.height - 2 * self.head

    @property
    def column(self) -> float:
        """The width of a column."""
        return (self.text_width - COLUMN_GAP) / 2 if self.columns == 2 else self.text_width

    @property
    def overhang(self) -> float:
        """How far past the text a picture must reach to bleed, wherever its page is moved."""
        return self.side + self.bleed + self._most_shift

    def pages_for(self, letters: int) -> float:
        """Guess how many pages so many letters fill."""
        area = _AREA_OF_A_ROOMY_LETTER if self.is_roomy else _AREA_OF_A_LETTER
        return letters * area / (self.text_width * self.text_height)

    def shift(self, page_count: int) -> float:
        """Return how far each page of a book is moved away from the spine."""
        if not self.for_press:
            return _SHIFT
        return min(_LEAST_SHIFT_FOR_PRESS + page_count // _PAGES_TO_A_MILLIMETRE, self._most_shift)

    @property
    def _most_shift(self) -> float:
        return _SIDE_FOR_PRESS - _SAFE_MARGIN if self.for_press else _SHIFT
