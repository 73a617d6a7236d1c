"""What print-on-demand shops ask of a book's files. docs/publishing.md says what is confirmed."""

import math
from typing import Literal, NamedTuple

from sheetgen.load.settings import Settings

_INCH = 25.4
_USUAL_LEAF = 0.1  # millimetres
_WIDEST_SMALL_BOOK = 6.14 * _INCH


class Shop(NamedTuple):
    """Lengths are in millimetres. Every shop gets the same margins, which suit them all."""

    name: str = ""
    standard: Literal["PDF/X-4", "PDF/X-1a", "sRGB"] = "PDF/X-4"
    bleeds_at_gutter: bool = True
    leaf: float = _USUAL_LEAF  # the thickness of one
    spine_allowance: float = 0  # for the cover itself
    fewest_pages: int = 0  # that it will glue
    fewest_for_spine_text: int = 0
    signatures: tuple[int, int] = (2, 2)  # pages come in multiples: in a small book, and a large
    ends_blank: bool = False  # it prints its own marks on the last page

    def spine(self, page_count: int, settings: Settings) -> float:
        """Return the width of the spine."""
        return page_count / 2 * (settings.sheet_thickness or self.leaf) + self.spine_allowance

    def page_count(self, printed_pages: int, width: float, settings: Settings) -> int:
        """Return how many pages a book has once blank ones are added. `width` is a page's."""
        small, large = self.signatures
        multiple = math.lcm(settings.signature, small if width <= _WIDEST_SMALL_BOOK else large)
        least = printed_pages + 1 if self.ends_blank else printed_pages
        return math.ceil(least / multiple) * multiple


_SHOPS = {
    "": Shop(),
    "lulu": Shop(
        "Lulu",
        standard="sRGB",
        leaf=2 * _INCH / 444,
        spine_allowance=0.06 * _INCH,
        fewest_pages=32,
        fewest_for_spine_text=81,
    ),
    "kdp": Shop(
        "KDP",
        standard="PDF/X-1a",
        bleeds_at_gutter=False,
        leaf=2 * 0.002252 * _INCH,  # its white paper
        fewest_pages=24,
        fewest_for_spine_text=80,
    ),
    "drivethru": Shop(
        "DriveThruRPG",
        standard="PDF/X-1a",
        bleeds_at_gutter=False,
        fewest_for_spine_text=48,
        signatures=(6, 4),
        ends_blank=True,
    ),
}


def shop_of(settings: Settings) -> Shop:
    """Return the shop that the settings name, or rules that most shops accept."""
    return _SHOPS[settings.shop]
