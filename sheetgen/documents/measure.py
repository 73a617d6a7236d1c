"""Measures text from its font, without laying out a page. Sizes and widths are in points.

HarfBuzz does the shaping, as it does for the pages themselves, so kerning and small capitals count.
"""

import html
import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal
from unicodedata import combining, east_asian_width
from urllib.parse import urljoin

import uharfbuzz

from sheetgen.problems import Place, Report
from sheetgen.render import css
from sheetgen.render.assets import bundled_font, fetch
from sheetgen.render.context import Context
from sheetgen.render.styles import Style, for_print

POINTS_PER_MM = 72 / 25.4

# It stands in for a font that is installed on the system, and for letters that a font lacks.
_FALLBACK_FONT = "FiraSans-Regular.ttf"
# The ems allowed for a letter that no bundled font has: Chinese is square, and others are narrower.
_WIDE_LETTER = 1.0
_OTHER_LETTER = 0.6
_MISSING_GLYPH = 0

_SQUARE_LETTERS = "\u2e80-\ud7ff\uff00-\uffef"
# A line may end after a space, after a hyphen, dash or slash before a letter, or beside Chinese.
_PLACE_TO_BREAK = re.compile(
    rf"(?<= )(?! )|(?<=\w[-–—/])(?=[^\W\d])|(?<=[{_SQUARE_LETTERS}])(?! )|(?=[{_SQUARE_LETTERS}])"
)
_END_OF_A_BLOCK = re.compile(r"</(?:p|li|tr|h\d)>|<br\b[^>]*>")


@dataclass(frozen=True)
class Typeface:
    """A font, and the styles that change how wide it sets."""

    font: uharfbuzz.Font
    tracking: float = 0  # CSS's letter-spacing, in ems
    capitals: Literal["", "all", "small"] = ""

    def styled(
        self, *, tracking: float = 0, capitals: Literal["", "all", "small"] = ""
    ) -> "Typeface":
        """Return the same font with letter-spacing in ems, or in capitals or small capitals."""
        return replace(self, tracking=tracking, capitals=capitals)

    def width(self, text: str, size: float = 1) -> float:
        """Return the width of text on one line. With no size, that is in ems."""
        if self.capitals == "all":
            text = text.upper()
        return size * (_ems(self.font, text, self.capitals == "small") + self.tracking * len(text))

    def longest_word(self, text: str, size: float = 1) -> float:
        """Return the least width in which no word of the text is broken."""
        words = _PLACE_TO_BREAK.split(text.replace("\n", " "))
        return max(self.width(word.rstrip(), size) for word in words)

    def lines(self, text: str, size: float, width: float) -> int:
        """Count the lines that text takes in a column. A typed line break is kept."""
        room = max(width / size, 1)
        return sum(self._lines_of_paragraph(each, room) for each in text.splitlines())

    def _lines_of_paragraph(self, paragraph: str, room: float) -> int:
        """Fill lines of `room` ems with words, and count them."""
        lines, used = 1, 0.0
        for word in _PLACE_TO_BREAK.split(paragraph):
            if used and used + self.width(word.rstrip()) > room:
                lines, used = lines + 1, 0.0
            if (overflow := self.width(word.rstrip()) - room) > 0:  # so the word itself is broken
                more_lines = int(overflow // room) + 1
                lines, used = lines + more_lines, -more_lines * room
            used += self.width(word)
        return lines

    def shortened(self, text: str, size: float, width: float) -> str:
        """Return text that fits on one line: all of it, or else its start and an ellipsis."""
        if self.width(text, size) <= width:
            return text

        def cut_at(length: int) -> str:
            return text[:length].rstrip() + "…"

        fitting = bisect_right(range(len(text)), width, key=lambda n: self.width(cut_at(n), size))
        return cut_at(max(fitting - 1, 0))

    def fitting_size(self, text: str, width: float, most: float) -> float:
        """Return the largest size, up to `most`, at which text fits on one line."""
        ems = self.width(text)
        return min(most, width / ems) if ems else most


def typeface(
    context: Context,
    role: str = "text",
    *,
    bold: bool = False,
    italic: bool = False,
    styles: Sequence[str] = (),
) -> Typeface:
    """Find the font that a document's theme and the user's styles give to a kind of text.

    `role` is a CSS variable's name without "-font": "text", "heading", "figure" and so on.
    `styles` names the document's own stylesheets, if they declare fonts or change the variables.
    It reads every stylesheet, so call it once for a document, and not for each text.
    """
    sheets = for_print(context, styles)
    families = css.variables(sheet.text for sheet in sheets).get(f"{role}-font", "")
    candidates = [pair for pair in _faces(sheets) if pair[0].family == css.first_family(families)]
    if candidates:
        face, sheet = max(
            candidates, key=lambda pair: (pair[0].is_italic == italic, pair[0].is_bold == bold)
        )
        with Report().catching():  # laying out the page reports a font that is missing
            data = fetch(context, urljoin(sheet.url, face.address), Place(sheet.file)).data
            if (font := _font(data)).face.glyph_count:  # HarfBuzz can't open a WOFF
                return Typeface(font)
    return Typeface(_fallback_font())


def paragraphs(markup: str) -> list[str]:
    """Return the plain text of each paragraph, item or row in some HTML, to be measured."""
    blocks = (re.sub("<[^>]*>", "", block) for block in _END_OF_A_BLOCK.split(str(markup)))
    texts = (" ".join(html.unescape(block).split()) for block in blocks)
    return [text for text in texts if text]


def _faces(sheets: list[Style]) -> list[tuple[css.FontFace, Style]]:
    """Return each font that is declared, with the stylesheet that its address is relative to."""
    return [
        (css.font_face(rule), sheet)
        for sheet in sheets
        for rule in css.rules_of(sheet.text)
        if css.is_at_rule(rule, "font-face")
    ]


@lru_cache(maxsize=32)
def _font(data: bytes) -> uharfbuzz.Font:
    return uharfbuzz.Font(uharfbuzz.Face(data))


@lru_cache(maxsize=1)
def _fallback_font() -> uharfbuzz.Font:
    path = bundled_font(_FALLBACK_FONT)
    assert path
    return _font(path.read_bytes())


@lru_cache(maxsize=50_000)
def _ems(font: uharfbuzz.Font, text: str, small_capitals: bool) -> float:
    """Shape text, and return its width in ems."""
    if not text:
        return 0.0
    buffer = uharfbuzz.Buffer()
    buffer.add_codepoints([ord(letter) for letter in text])
    buffer.guess_segment_properties()
    uharfbuzz.shape(font, buffer, {"smcp": small_capitals})
    ems = 0.0
    for glyph, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        if glyph.codepoint == _MISSING_GLYPH:
            ems += _ems_in_another_font(font, text[glyph.cluster])
        else:
            ems += position.x_advance / font.face.upem
    return ems


def _ems_in_another_font(lacking: uharfbuzz.Font, letter: str) -> float:
    """Return the width of a letter that a font lacks, which the page will take from another."""
    if lacking is not _fallback_font():
        return _ems(_fallback_font(), letter, False)
    if combining(letter):
        return 0.0
    return _WIDE_LETTER if east_asian_width(letter) in "WF" else _OTHER_LETTER
