"""To fit a paragraph's first lines on a page, WeasyPrint sends the page's footnotes on to the next,
and drops any that those lines have. It doesn't do so in a column, so here it is told that it is in
one, and the paragraph goes instead."""

from typing import Any

from weasyprint.layout import LayoutContext, block

from sheetgen.render.weasy.patches.patching import Patch

_PRETENDED = "in a column"
_lay_out, _make_room = block._linebox_layout, LayoutContext._update_footnote_area


def _lines(context: Any, *more: Any) -> Any:
    was, context.in_column = context.in_column, context.in_column or _PRETENDED
    laid = _lay_out(context, *more)
    context.in_column = was
    return laid


def _room(context: Any) -> Any:
    """This must know the truth."""
    was, context.in_column = context.in_column, context.in_column is True
    overflows = _make_room(context)
    context.in_column = was
    return overflows


PATCHES = [
    Patch(block, "_linebox_layout", _lines, "c435377d"),
    Patch(LayoutContext, "_update_footnote_area", _room, "89ab9a8c"),
]
