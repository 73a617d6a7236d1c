"""Page numbers that are filled in after layout, so that a book is laid out only once.

`<x-page data-of="id">(p. 00)</x-page>` holds room for the number of the page that has that id. All
ten digits are drawn in place of the noughts, which gives their glyphs in that font; the right ones
are picked when the parts have been joined.
"""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

_DIGITS = "0123456789"
_NOUGHTS = re.compile("0+")
# PDF draws text as `[<glyphs> move <glyphs>] TJ`, where each glyph is four hexadecimal digits.
_GLYPHS_OR_MOVE = re.compile("<(.*?)>|([^<]+)")
_GLYPH = re.compile("....")


class Digit(NamedTuple):
    """One of the ten, in the font of a slot."""

    glyph: str  # as the PDF has it
    width: int


class NumberSlot(NamedTuple):
    """A step in drawing a page, which waits for a number. Widths are in thousandths of an em."""

    target: str
    before: str  # the glyphs around the number, as the PDF has them
    after: str
    digits: tuple[Digit, ...]  # from 0 to 9
    room: float  # for the number
    width: float  # of the whole

    def filled(self, number: int | None) -> bytes:
        """Return the step that draws a number. Spare room goes first, where it looks like space.
        A number that is too long is condensed."""
        digits = [self.digits[int(digit)] for digit in str(number or "")]
        spare = self.room - sum(digit.width for digit in digits)
        shown = self.before + "".join(digit.glyph for digit in digits) + self.after
        if spare < -1:
            percent = 100 * self.width / (self.width - spare)
            return f"{percent:.1f} Tz [{shown}] TJ 100 Tz".encode()
        return f"[{-spare:.0f} {shown}] TJ".encode()


def show_digits(text_boxes: Iterable[Any]) -> list[Any]:
    """Put the ten digits in each slot of a page that is about to be drawn. Return their boxes."""
    slots = [box for box in text_boxes if box.element.tag == "x-page" and "0" in box.text]
    for box in slots:
        box.pango_layout.text = _NOUGHTS.sub(_DIGITS, box.text, count=1)
    return slots


def cut_out(stream: Any, boxes: dict[int, Any], fonts: Iterable[Any]) -> None:
    """Replace the steps that drew the ten digits with `NumberSlot`s.

    `boxes` are those of the slots, by the number of their marked content.
    """
    fonts_by_name = {font.hash: font for font in fonts}
    box = font = None
    for index, step in enumerate(stream.stream):
        if isinstance(step, dict):  # some marked content starts
            box = boxes.get(step.get("MCID", -1))
        elif box and isinstance(step, bytes) and step.endswith(b" Tf"):  # as in `/name 9 Tf`
            font = fonts_by_name[step.split()[0].decode().removeprefix("/")]
        elif box and isinstance(step, bytes) and step.endswith(b" TJ"):
            drawn = step.decode().removeprefix("[").removesuffix("] TJ")
            stream.stream[index] = _slot(drawn, box, font) or step


def _slot(drawn: str, box: Any, font: Any) -> NumberSlot | None:
    """Return the slot in some text that was drawn, or nothing if the text is only the words around
    the number, which are in another font."""
    items = []  # glyphs, and the moves between them
    digits = {}  # by their places among the items
    for glyphs, move in _GLYPHS_OR_MOVE.findall(drawn):
        if move:
            items.append(move)
        for glyph in _GLYPH.findall(glyphs):
            if font.to_unicode[int(glyph, 16)].isdecimal():
                digits[len(items)] = Digit(f"<{glyph}>", font.widths[int(glyph, 16)])
            items.append(f"<{glyph}>")
    if len(digits) < len(_DIGITS):
        return None
    places = list(digits)[: len(_DIGITS)]
    return NumberSlot(
        target=box.element.get("data-of"),
        before="".join(items[: places[0]]),
        after="".join(items[places[-1] + 1 :]),
        digits=tuple(digits[place] for place in places),
        room=digits[places[0]].width * box.text.count("0"),
        width=1000 * box.width / box.style["font_size"],
    )
