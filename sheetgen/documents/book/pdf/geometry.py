"""A book's page. Lengths are in millimetres."""

from typing import NamedTuple

from sheetgen.load.settings import Settings
from sheetgen.load.sizes import size_of
from sheetgen.render.pages import Margins, PageSize

BLEED = 3.175
GAP = 7  # between columns
_WIDE = 195  # a page as wide as this has two columns
_ROOMY = 150  # and one column on a page as wide as this has larger type
_LETTER = 9.2  # square millimetres of page that a letter takes, with its share of the white
_MOST_SHIFT = 8


class Geometry(NamedTuple):
    """Chapters are set before it is known which way their pages face. So the text is centred, and
    each page is moved away from the spine afterwards."""

    width: float
    height: float
    for_press: bool
    bleed: float

    @classmethod
    def of(cls, settings: Settings) -> "Geometry":
        bleed = BLEED if settings.bleed is None else settings.bleed
        return cls(*size_of(settings.paper), settings.print, bleed if settings.print else 0)

    @property
    def columns(self) -> int:
        return 2 if self.width >= _WIDE else 1

    @property
    def is_roomy(self) -> bool:
        return _ROOMY <= self.width < _WIDE

    @property
    def side(self) -> float:
        usual = 18 if self.columns == 2 else max(self.width * 0.108, (self.width - 134) / 2)
        return round(max(usual, 18.5) if self.for_press else usual, 1)

    @property
    def head(self) -> float:
        return 20 if self.height > 170 else 16

    @property
    def size(self) -> PageSize:
        return PageSize(self.width, self.height, Margins(*(self.head, self.side) * 2))

    @property
    def text_width(self) -> float:
        return self.size.text_width

    @property
    def text_height(self) -> float:
        return self.height - 2 * self.head

    @property
    def column(self) -> float:
        return (self.text_width - GAP) / 2 if self.columns == 2 else self.text_width

    @property
    def overhang(self) -> float:
        """How far past the text a picture must reach to bleed, wherever its page is moved."""
        return self.side + self.bleed + (_MOST_SHIFT if self.for_press else 2)

    def pages_for(self, letters: int) -> float:
        """A guess."""
        area = letters * _LETTER * (1.12 if self.is_roomy else 1)
        return area / (self.text_width * self.text_height)

    def shift(self, page_count: int) -> float:
        """The thicker a glued book, the more of each page curves into its spine."""
        return min(1.5 + page_count // 75, _MOST_SHIFT) if self.for_press else 2
