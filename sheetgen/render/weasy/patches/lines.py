"""For speed: each line of text is set by Pango once, and not at each trial of its paragraph."""

from typing import Any

from weasyprint.layout import inline
from weasyprint.layout.float import avoid_collisions
from weasyprint.text import line_break
from weasyprint.text.ffi import ffi, gobject, pango

from sheetgen.render.weasy.patches.memo import memo_on
from sheetgen.render.weasy.patches.patching import Patch

_stock_setup = line_break.Layout.setup

ffi.cdef("PangoLayout *pango_layout_copy(PangoLayout *);")


def _split_first_line(text: str, style: Any, context: Any, *room: Any, **options: Any) -> Any:
    """Break off a text's first line, or recall how that went.

    A line is set again whenever columns are balanced, a table is sized or a break is moved.
    """
    known, key = memo_on(style, "lines"), (text, *room, *options.values())
    if key not in known:
        known[key] = line_break.split_first_line(text, style, context, *room, **options)
    return known[key]


def _set_up_layout(layout: Any, style: Any) -> None:
    """Copy Pango's layout for a line from an empty one, rather than build it from the style."""
    empty = memo_on(style, "layout")
    if not empty:
        first = line_break.Layout.__new__(line_break.Layout)
        _stock_setup(first, style)
        empty.update(vars(first))
    vars(layout).update(empty)
    layout.layout = ffi.gc(pango.pango_layout_copy(empty["layout"]), gobject.g_object_unref)


def _strut(style: Any) -> Any:
    """Return the height and the baseline of an empty line, worked out once for each style."""
    known = memo_on(style, "strut")
    if not known:
        known["strut"] = line_break.strut(style)
    return known["strut"]


def _room_for_line(context: Any, line: Any, parent: Any, outer: bool = True) -> Any:
    """Return a line's left, top and width, with no search for floats where there are none."""
    if context.excluded_shapes or outer or parent.style["direction"] != "ltr":
        return avoid_collisions(context, line, parent, outer)
    return parent.content_box_x(), line.position_y, parent.width


# Each ends with the checksum of the source that it replaces.
PATCHES = [
    Patch(inline, "split_first_line", _split_first_line, "b3001329"),
    Patch(line_break.Layout, "setup", _set_up_layout, "f1aefc0f"),
    Patch(inline, "strut", _strut, "4116cbd8"),
    Patch(inline, "avoid_collisions", _room_for_line, "c5950b8c"),
]
