"""Spares WeasyPrint work that it would do again for every box, line or page. Pages come out the
same. It is changed as this is imported, which is why its version is pinned."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from tinyhtml5 import inputstream
from weasyprint import layout
from weasyprint.css import StyleFor
from weasyprint.formatting_structure.boxes import Box, PageBox, TextBox
from weasyprint.layout import absolute, background, block, inline, page, percent, table
from weasyprint.layout.float import avoid_collisions
from weasyprint.text import line_break
from weasyprint.text.ffi import ffi, gobject, pango

_SIDES = ("top", "right", "bottom", "left")
_MARGIN_BOXES = [
    *(f"@{edge}-{x}" for edge in _SIDES[::2] for x in ("left", "center", "right")),
    *(f"@{edge}-{x}-corner" for edge in _SIDES[::2] for x in _SIDES[1::2]),
    *(f"@{edge}-{y}" for edge in _SIDES[1::2] for y in ("top", "middle", "bottom")),
]
_LENGTHS = [
    *(
        name.format(side)
        for name in ("margin_{}", "padding_{}", "border_{}_width")
        for side in _SIDES
    ),
    *(f"{limit}{axis}" for limit in ("", "min_", "max_") for axis in ("width", "height")),
]
_MARKS = {"marker", "footnote-call", "footnote-marker", "note-call", "note-marker", "note-callback"}
_compute, _style_of = StyleFor.set_computed_styles, StyleFor.__call__
_set_up = line_break.Layout.setup
_lay_out_backgrounds = background.layout_box_backgrounds
ffi.cdef("PangoLayout *pango_layout_copy(PangoLayout *);")


class _Runs(dict[tuple[Iterable[str], bool], re.Pattern[str]]):
    """The HTML parser's patterns. It files each under the wrong key, and so makes it every time."""

    def __missing__(self, key: tuple[Iterable[str], bool]) -> re.Pattern[str]:
        letters, is_wanted = key
        pattern = f"[{'' if is_wanted else '^'}{re.escape(''.join(letters))}]+"
        return self.setdefault(key, re.compile(pattern))


def _kept(style: Any, name: str) -> dict[Any, Any]:
    """Elements that look alike share a style, which lasts as long as their document."""
    kept: dict[Any, Any] = vars(style).setdefault(f"kept_{name}", {})
    return kept


def _resolve_percentages(box: Any, containing_block: Any) -> None:
    outer, is_restyled = containing_block, box.is_flex_item or box.is_grid_item
    if is_restyled or box.style["border_collapse"] == "collapse" or isinstance(box, PageBox):
        percent.resolve_percentages(box, outer)
        return
    size = (outer.width, outer.height) if isinstance(outer, Box) else tuple(outer)
    if size not in (known := _kept(box.style, "lengths")):
        percent.resolve_percentages(box, size)
        known[size] = {name: getattr(box, name) for name in _LENGTHS}
    vars(box).update(known[size])


def _margin_boxes(context: Any, box: Any, state: Any) -> Any:
    styles = (context.style_for(box.page_type, name) for name in _MARGIN_BOXES)
    contents = (style["content"] for style in styles if style is not None)
    if any(content not in ("normal", "inhibit", "none") for content in contents):
        yield from page.make_margin_boxes(context, box, state)


def _first_line(text: str, style: Any, context: Any, *room: Any, **options: Any) -> Any:
    """A line is set again whenever columns are balanced, or a break is moved."""
    known, key = _kept(style, "lines"), (text, *room, *options.values())
    if key not in known:
        known[key] = line_break.split_first_line(text, style, context, *room, **options)
    return known[key]


def _setup(self: Any, style: Any) -> None:
    """Pango's layout for a line is copied from an empty one, and not made from the style."""
    if not (blank := _kept(style, "layout")):
        _set_up(first := line_break.Layout.__new__(line_break.Layout), style)
        blank.update(vars(first))
    vars(self).update(blank)
    self.layout = ffi.gc(pango.pango_layout_copy(blank["layout"]), gobject.g_object_unref)


def _strut(style: Any) -> Any:
    known = _kept(style, "strut")
    return known.get(None) or known.setdefault(None, line_break.strut(style))


def _room_for_line(context: Any, line: Any, parent: Any, outer: bool = True) -> Any:
    if context.excluded_shapes or outer or parent.style["direction"] != "ltr":
        return avoid_collisions(context, line, parent, outer)
    left = parent.content_box_x()
    return left, line.position_y, parent.width


def _backgrounds(sheet: Any, box: Any, *more: Any, **options: Any) -> None:
    if isinstance(box, TextBox):  # half of all boxes, and it can have none
        box.background = None
    else:
        _lay_out_backgrounds(sheet, box, *more, **options)


def _descendants(self: Any, placeholders: bool = False) -> Iterator[Any]:
    """In a loop: nested generators pass each box up through all of its ancestors."""
    waiting = [self]
    while waiting:
        yield (box := waiting.pop())
        if placeholders or isinstance(box, Box):
            waiting += reversed(box.children)


def _compute_or_defer(self: Any, element: Any, parent: Any, **more: Any) -> None:
    """Every element has a style for each mark of a list or a note that it might have."""
    if (name := (element, more.get("pseudo_type")))[1] in _MARKS:
        vars(self).setdefault("deferred", {})[name] = self.get_cascaded_styles()[name], more
    else:
        _compute(self, element, parent, **more)


def _style(self: Any, element: Any, pseudo_type: str | None = None) -> Any:
    if pseudo_type in _MARKS and (name := (element, pseudo_type)) in vars(self).get("deferred", ()):
        self.get_cascaded_styles()[name], more = self.deferred.pop(name)
        _compute(self, element, element, **more)
        del self.get_cascaded_styles()[name]
    return _style_of(self, element, pseudo_type)


StyleFor.set_computed_styles, StyleFor.__call__ = _compute_or_defer, _style
for _module in (absolute, block, inline, page, table):
    _module.resolve_percentages = _resolve_percentages
Box.descendants = _descendants
layout.make_margin_boxes = _margin_boxes
inline.split_first_line, inline.strut = _first_line, _strut
inline.avoid_collisions = _room_for_line
background.layout_box_backgrounds = _backgrounds
line_break.Layout.setup = _setup
inputstream.characters_until_regex = _Runs()
