"""WeasyPrint sets columns on trial, many times over, before it sets them for good. Here a trial is
skipped where its answer is plain, and each line is set only once. Pages come out the same."""

from typing import Any

from weasyprint.layout import block, inline

from sheetgen.render.weasy.patches.patching import Patch

_LEAST_LETTER = 0.55  # the square ems that a letter takes, in the closest text
_lay_out_block, _next_line = block.block_box_layout, inline.get_next_linebox


def _block(context: Any, box: Any, room: float, skip: Any, *more: Any, **options: Any) -> Any:
    # Only a trial passes a list of margins. Footnotes change the room as they are placed.
    if not box.is_column or more[4] != [] or context.footnotes or vars(context).get("on_trial"):
        return _lay_out_block(context, box, room, skip, *more, **options)
    is_first_trial = more[1]
    if is_first_trial and _overflows(box, skip, context.page_bottom - box.position_y):
        return box.copy_with_children([]), skip or {0: None}, None, [], False, None
    context.on_trial = True
    result = _lay_out_block(context, box, room, skip, *more, **options)
    context.on_trial = False
    return result


def _overflows(column: Any, skip: Any, height: float) -> bool:
    count = column.style.parent_style["column_count"]
    if count == "auto":
        return False
    room = count * column.width * height / column.style["font_size"] ** 2
    for child in column.children[next(iter(skip or {0: None})) + 1 :]:
        if child.element is not column.element:  # as it is for loose text
            room -= _LEAST_LETTER * sum(map(len, child.element.itertext()))
        if room < 0:
            return True
    return False


def _line(context: Any, box: Any, y: float, room: float, skip: Any, parent: Any, *more: Any) -> Any:
    """A trial gets an empty line of the right height. The line itself waits for the real thing."""
    absolute, fixed, *styles = more
    on_trial, waiting = vars(context).get("on_trial"), vars(box).setdefault("waiting", {})
    if not (on_trial or waiting) or context.excluded_shapes or any(styles):
        return _next_line(context, box, y, room, skip, parent, *more)
    key, x = (repr(skip), parent.width), parent.content_box_x()
    if key not in waiting:
        placed = len(absolute) + len(fixed)
        line, resume_at = _next_line(context, box, y, room, skip, parent, *more)
        is_plain = line and placed == len(absolute) + len(fixed) and not context.excluded_shapes
        if not (on_trial and is_plain):
            return line, resume_at
        waiting[key] = line, resume_at, x, y
    line, resume_at, old_x, old_y = waiting[key] if on_trial else waiting.pop(key)
    line = line.copy_with_children([]) if on_trial else line
    line.translate(x - old_x, y - old_y)
    return line, resume_at


PATCHES = [
    Patch(block, "block_box_layout", _block, "e0ee8bd1"),
    Patch(inline, "get_next_linebox", _line, "0ab7d0a6"),
]
