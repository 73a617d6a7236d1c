"""Page numbers that are filled in after layout, so that a book is laid out only once.

`<x-page data-of="id">00</x-page>` holds room for the number of the page that has that id. All ten
digits are drawn there, which gives their glyphs in that font; the right ones are picked when the
parts have been joined.
"""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

_DIGITS = "0123456789"


class Slot(NamedTuple):
    target: str
    glyphs: tuple[tuple[str, int], ...]  # each digit's id, and its width in thousandths of an em
    room: float  # likewise
    lead: float  # the share of any spare room that goes before the number

    def filled(self, number: int | None) -> bytes:
        glyphs = [self.glyphs[int(digit)] for digit in str(number or "")]
        width, ids = sum(width for _, width in glyphs), "".join(id_ for id_, _ in glyphs)
        if width > self.room + 1:
            return f"{100 * self.room / width:.1f} Tz [<{ids}>] TJ 100 Tz".encode()
        return f"[{(width - self.room) * self.lead:.0f}<{ids}>] TJ".encode()


def show_digits(text_boxes: Iterable[Any]) -> list[Any]:
    """Before a page is drawn. Gives the boxes that are slots."""
    slots = [box for box in text_boxes if box.element_tag == "x-page"]
    for box in slots:
        box.pango_layout.text = _DIGITS
    return slots


def cut_out(stream: Any, boxes: dict[int, Any], fonts: Iterable[Any]) -> None:
    """After it is drawn. `boxes` are the slots', by the number of their marked content."""
    widths = {font.hash: font.widths for font in fonts}
    box, font = None, ""
    for index, step in enumerate(stream.stream):
        if isinstance(step, dict):
            box = boxes.get(step.get("MCID", -1))
        elif box and isinstance(step, bytes) and step.endswith(b" Tf"):
            font = step.split()[0][1:].decode()
        elif box and isinstance(step, bytes) and step.endswith(b" TJ"):
            ids = re.findall("....", "".join(re.findall("<(.*?)>", step.decode())))
            glyphs = tuple((id_, widths[font][int(id_, 16)]) for id_ in ids)
            lead = 1 if box.style["text_align_all"] == "right" else 0.5
            room = 1000 * box.width / box.style["font_size"]
            stream.stream[index], box = Slot(box.element.get("data-of"), glyphs, room, lead), None
