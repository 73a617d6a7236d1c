"""Shares a page's spare height among the boxes that have a `flex-grow`, as a flex column would.

WeasyPrint's own flex takes four times as long, and can't run on to another page. Lengths are in CSS
pixels, and each `box` is one of WeasyPrint's, already laid out.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from math import inf
from typing import Any

from sheetgen.render.pages import Page
from sheetgen.render.pango import loading_pango

# A line to write on is added if all but this much of it fits.
_SQUEEZE = 0.1
# How much of a box's free height goes above its content, by its `vertical-align`.
_SHARE_ABOVE = {"middle": 0.5, "bottom": 1.0}


def stretching() -> AbstractContextManager[None]:
    """Stretch each page that is laid out in the block."""
    with loading_pango():
        from sheetgen.render.weasy.patches.page_hook import adjusting_pages
    return adjusting_pages(_stretch_page)


def fullness(pages: list[Page]) -> float:
    """Return how many pages' worth there was before stretching: 1.2 if a fifth ran over."""
    return len(pages) - 1 + float(pages[-1].laid._page_box.filled)


def _stretch_page(page: Any) -> None:
    """Note how full a page box is, and fill the rest of it."""
    # The root and the body reach the foot of any page but the last, so look inside them.
    root = page.children[0]
    foot = max(map(_foot_of_content, _stacked_children(root)), default=root.position_y)
    page.filled = (foot - root.position_y) / page.height
    _share_out(root, root.position_y + page.height - foot)


def _share_out(box: Any, room: float) -> None:
    """Share room among the growing boxes inside a box. What one can't take goes to the others."""
    growers = sorted(_growers(box), key=lambda one: _most_growth(one) / one.style["flex_grow"])
    weight = sum(grower.style["flex_grow"] for grower in growers)
    shares = {}
    for grower in growers:  # those that reach their limit first come first
        fair_share = max(room, 0) * grower.style["flex_grow"] / weight
        shares[grower] = min(fair_share, _most_growth(grower))
        room -= shares[grower]
        weight -= grower.style["flex_grow"]
    if shares:
        _apply_shares(box, shares)


def _stacked_children(box: Any) -> list[Any]:
    """Return the boxes inside a box that lie one under another, and not side by side."""
    if type(box).__name__ in ("LineBox", "TableRowBox"):
        return []
    return list(getattr(box, "children", ()))


def _foot_of_content(box: Any) -> float:
    """Return how far down the page a box's content ends."""
    flowing = (child for child in _stacked_children(box) if child.is_in_normal_flow())
    ends = (child.position_y + child.margin_height() for child in flowing)
    return float(max(ends, default=box.content_box_y()))


def _free_height(box: Any) -> float:
    """Return the height that is left in a box, below its content."""
    return float(box.content_box_y() + box.height - _foot_of_content(box))


def _growers(box: Any) -> Iterator[Any]:
    """Yield the outermost boxes inside a box that have a `flex-grow`."""
    for child in _stacked_children(box):
        if not child.is_in_normal_flow():
            continue
        if child.style["flex_grow"]:
            yield child
        else:
            yield from _growers(child)


def _most_growth(box: Any) -> float:
    """Return how much a box may grow before it reaches its `max-height`."""
    limit = box.style["max_height"]
    return float(max(limit.value - box.height, 0)) if limit.unit == "px" else inf


def _apply_shares(box: Any, shares: dict[Any, float]) -> float:
    """Grow each box that has a share, move down what follows, and return the total growth."""
    growth = 0.0
    for child in _stacked_children(box):
        if not child.is_absolutely_positioned():
            child.translate(dy=growth)
        if child in shares:
            if _is_line_to_write_on(child):
                _repeat_line(box, child, shares[child])
            else:
                _grow(child, shares[child])
            growth += shares[child]
        elif child.is_in_normal_flow():
            inner_growth = _apply_shares(child, shares)
            child.height += inner_growth
            growth += inner_growth
    return growth


def _is_line_to_write_on(box: Any) -> bool:
    return box.element is not None and "spare" in box.element.get("class", "").split()


def _repeat_line(parent: Any, line: Any, room: float) -> None:
    """Copy a line to write on as often as fits in the room. The last takes what is left over."""
    pitch = line.margin_height()
    copies = [line.deepcopy() for _ in range(int(room / pitch + _SQUEEZE) if pitch else 0)]
    for number, copy in enumerate(copies, 1):
        copy.translate(dy=number * pitch)
    after = parent.children.index(line) + 1
    parent.children = [*parent.children[:after], *copies, *parent.children[after:]]
    last = copies[-1] if copies else line
    last.height += room - len(copies) * pitch


def _grow(box: Any, growth: float) -> None:
    """Make a box taller. Its content grows too if it can, and then follows `vertical-align`."""
    box.height += growth
    if type(box).__name__ == "TableRowBox":
        for cell in box.children:
            _grow_cell(cell, growth)
        return
    _share_out(box, _free_height(box))
    drop = _free_height(box) * _SHARE_ABOVE.get(box.style["vertical_align"], 0)
    for child in _stacked_children(box):
        if not child.is_in_normal_flow() and child.style["height"] == (100, "%"):
            foot = child.border_box_y() + child.border_height()
            child.height += box.padding_box_y() + box.padding_height() - foot
        elif not child.is_absolutely_positioned():
            child.translate(dy=drop)


def _grow_cell(cell: Any, growth: float) -> None:
    """Grow a table's cell. It also gets back the padding that levelled it with its row."""
    if cell.style["vertical_align"] == "top":
        levelling = cell.padding_bottom - cell.style["padding_bottom"].value
        cell.padding_bottom -= levelling
        growth += levelling
    _grow(cell, growth)
