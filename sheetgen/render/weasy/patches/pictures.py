"""A picture that doesn't fit in what is left of its page would leave a hole there. One that is
marked `data-shrinks` is made smaller instead, down to about half."""

from math import inf
from typing import Any

from weasyprint.layout import block

from sheetgen.render.weasy.patches.patching import Patch

_LEAST = 0.45
_lay_out, _float = block.block_replaced_box_layout, block.float_layout


def _shrinking(context: Any, box: Any, containing_block: Any) -> Any:
    laid, *rest = _lay_out(context, box, containing_block)
    if below := box.element.get("data-shrinks"):  # the CSS pixels to leave for its caption
        room = context.page_bottom - laid.position_y - float(below)
        if _LEAST * laid.height <= room < laid.height:
            laid.height = room
    return laid, *rest


def _whole(
    context: Any, box: Any, outer: Any, absolute: Any, fixed: Any, room: float, **rest: Any
) -> Any:
    """WeasyPrint would part a float from its caption, and lose that if no page follows."""
    room = -inf if box.style["break_inside"] == "avoid" and box.element_tag == "figure" else room
    return _float(context, box, outer, absolute, fixed, room, **rest)


PATCHES = [
    Patch(block, "block_replaced_box_layout", _shrinking, "0aef5c05"),
    Patch(block, "float_layout", _whole, "6aa6ef26"),
]
