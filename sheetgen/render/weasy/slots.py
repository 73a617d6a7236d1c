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


class Slot(NamedTuple):
    """Widths are in thousandths of an em."""

    target: str
    before: str  # the glyphs around the number, as the PDF has them
    after: str
    digits: tuple[tuple[str, int], ...]  # each one's glyph and width
    room: float  # for the number
    width: float  # of the whole

    def filled(self, number: int | None) -> bytes:
        """Spare room goes first, where it looks like space. A number too long is condensed."""
        digits = [self.digits[int(digit)] for digit in str(number or "")]
        spare = self.room - sum(width for _, width in digits)
        shown = self.before + "".join(glyph for glyph, _ in digits) + self.after
        if spare < -1:
            return f"{100 * self.width / (self.width - spare):.1f} Tz [{shown}] TJ 100 Tz".encode()
        return f"[{-spare:.0f} {shown}] TJ".encode()


def show_digits(text_boxes: Iterable[Any]) -> list[Any]:
    """Before a page is drawn. Gives the boxes that are slots."""
    slots = [box for box in text_boxes if box.element.tag == "x-page" and "0" in box.text]
    for box in slots:
        box.pango_layout.text = _NOUGHTS.sub(_DIGITS, box.text, count=1)
    return slots


def cut_out(stream: Any, boxes: dict[int, Any], fonts: Iterable[Any]) -> None:
    """After it is drawn. `boxes` are the slots', by the number of their marked content."""
    by_name = {font.hash: font for font in fonts}
    box = font = None
    for index, step in enumerate(stream.stream):
        if isinstance(step, dict):
            box = boxes.get(step.get("MCID", -1))
        elif box and isinstance(step, bytes) and step.endswith(b" Tf"):
            font = by_name[step.split()[0][1:].decode()]
        elif box and isinstance(step, bytes) and step.endswith(b" TJ"):
            stream.stream[index] = _slot(step[1:-4].decode(), box, font) or step


def _slot(drawn: str, box: Any, font: Any) -> Slot | None:
    items = []  # glyphs, and the moves between them
    for glyphs, move in re.findall("<(.*?)>|([^<]+)", drawn):
        items += [f"<{glyph}>" for glyph in re.findall("....", glyphs)] or [move]
    glyph_at = {n: int(item[1:-1], 16) for n, item in enumerate(items) if item.startswith("<")}
    places = [n for n, glyph in glyph_at.items() if font.to_unicode[glyph].isdecimal()]
    if len(places) < len(_DIGITS):  # the words around them, in another font
        return None
    digits = tuple((items[n], font.widths[glyph_at[n]]) for n in places)
    before, after = "".join(items[: places[0]]), "".join(items[places[len(_DIGITS) - 1] + 1 :])
    room, width = digits[0][1] * box.text.count("0"), 1000 * box.width / box.style["font_size"]
    return Slot(box.element.get("data-of"), before, after, digits, room, width)
