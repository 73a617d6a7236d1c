"""For speed: skips the work that WeasyPrint does for every box or page, whatever is in it."""

from collections.abc import Iterator
from typing import Any

from weasyprint import layout
from weasyprint.formatting_structure.boxes import Box, PageBox, TextBox
from weasyprint.layout import absolute, background, block, inline, page, percent, table

from sheetgen.render.weasy.patches.memo import memo_on
from sheetgen.render.weasy.patches.patching import Patch

_SIDES = ("top", "right", "bottom", "left")
# What `resolve_percentages` sets on a box.
_LENGTHS = [
    *(f"margin_{side}" for side in _SIDES),
    *(f"padding_{side}" for side in _SIDES),
    *(f"border_{side}_width" for side in _SIDES),
    *("width", "min_width", "max_width", "height", "min_height", "max_height"),
]
# The sixteen places in a page's margins that can hold running heads and the like.
_MARGIN_BOXES = [
    *(f"@{edge}-{place}" for edge in ("top", "bottom") for place in ("left", "center", "right")),
    *(f"@{edge}-{place}" for edge in ("left", "right") for place in ("top", "middle", "bottom")),
    *(f"@{edge}-{side}-corner" for edge in ("top", "bottom") for side in ("left", "right")),
]
_NO_CONTENT = ("normal", "inhibit", "none")

_stock_backgrounds = background.layout_box_backgrounds


def _resolve_percentages(box: Any, containing_block: Any) -> None:
    """Give a box its lengths, which are the same for every box of one style in the same room."""
    has_own_lengths = (
        box.is_flex_item
        or box.is_grid_item
        or box.style["border_collapse"] == "collapse"
        or isinstance(box, PageBox)
    )
    if has_own_lengths:
        percent.resolve_percentages(box, containing_block)
        return
    if isinstance(containing_block, Box):
        room = (containing_block.width, containing_block.height)
    else:
        room = tuple(containing_block)
    known = memo_on(box.style, "lengths")
    if room not in known:
        percent.resolve_percentages(box, room)
        known[room] = {name: getattr(box, name) for name in _LENGTHS}
    vars(box).update(known[room])


def _make_margin_boxes(context: Any, page_box: Any, state: Any) -> Iterator[Any]:
    """Lay out a page's margin boxes, unless all of them are empty, as they are on a card."""
    styles = (context.style_for(page_box.page_type, name) for name in _MARGIN_BOXES)
    if any(style is not None and style["content"] not in _NO_CONTENT for style in styles):
        yield from page.make_margin_boxes(context, page_box, state)


def _lay_out_backgrounds(page_box: Any, box: Any, *arguments: Any, **options: Any) -> None:
    """Lay out a box's background, unless it is text: half of all boxes are, and it has none."""
    if isinstance(box, TextBox):
        box.background = None
    else:
        _stock_backgrounds(page_box, box, *arguments, **options)


def _descendants(box: Any, placeholders: bool = False) -> Iterator[Any]:
    """Yield a box and all within it. WeasyPrint's way passes each up through all its ancestors."""
    waiting = [box]
    while waiting:
        current = waiting.pop()
        yield current
        if placeholders or isinstance(current, Box):
            waiting += reversed(current.children)


# Each ends with the checksum of the source that it replaces.
PATCHES = [
    *(
        Patch(module, "resolve_percentages", _resolve_percentages, "531b0113")
        for module in (absolute, block, inline, page, table)  # each imports it by name
    ),
    Patch(layout, "make_margin_boxes", _make_margin_boxes, "edc9162a"),
    Patch(background, "layout_box_backgrounds", _lay_out_backgrounds, "def0eb94"),
    Patch(Box, "descendants", _descendants, "621ebe18"),
]
