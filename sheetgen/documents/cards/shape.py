"""The measures of a card that follow from its size. Lengths are in points, unless they say not."""

from typing import NamedTuple

from sheetgen.documents.measure import POINTS_PER_MM
from sheetgen.load.sizes import CARDS, Size

_POKER = CARDS["poker"]
_POKER_REM = 10
_GROWTH = 0.4  # the power of its area by which a card's type grows: a little slower than its side
_RIM = 0.72  # rems, from the cut to the panel
_WIDE = 1.2  # a card lies on its side if it is this many times as wide as it is high


class CardShape(NamedTuple):
    size: Size  # in millimetres

    @property
    def scale(self) -> float:
        """How large its type and ornaments are, beside a poker card's."""
        area = self.size.width * self.size.height
        return float((area / (_POKER.width * _POKER.height)) ** _GROWTH)

    @property
    def rem(self) -> float:
        """The root font size, in which cards.css gives its paddings."""
        return round(_POKER_REM * self.scale, 2)

    @property
    def rim(self) -> float:
        """The margin where only the ground shows, in millimetres."""
        return round(_RIM * self.rem / POINTS_PER_MM, 2)

    @property
    def width(self) -> float:
        """The width inside the rim."""
        return self.size.width * POINTS_PER_MM - 2 * _RIM * self.rem

    @property
    def room(self) -> float:
        """The height inside the rim."""
        return self.size.height * POINTS_PER_MM - 2 * _RIM * self.rem

    @property
    def is_wide(self) -> bool:
        return self.size.width > _WIDE * self.size.height
