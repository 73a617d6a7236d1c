"""Shares a page's spare height among the boxes that have a `flex-grow`, as a flex column would.
WeasyPrint's own flex takes four times as long, and can't run on to another page."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from typing import Any

from sheetgen.render.pages import Page
from sheetgen.render.pango import loading_pango


@contextmanager
def stretching() -> Iterator[None]:
    """Applies to the pages that are laid out meanwhile, just before they get their backgrounds."""
    with loading_pango():
        from weasyprint import layout
    backgrounds = layout.layout_backgrounds

    def stretch_first(page: Any, images: Any) -> None:
        root = page.children[0]  # it and the body reach the foot of any page but the last
        foot = max(map(_foot, _stack(root)), default=root.position_y)
        page.filled = (foot - root.position_y) / page.height
        _fill(root, root.position_y + page.height - foot)
        backgrounds(page, images)

    layout.layout_backgrounds = stretch_first
    try:
        yield
    finally:
        layout.layout_backgrounds = backgrounds


def fullness(pages: list[Page]) -> float:
    """How many pages' worth there was before it was stretched: 1.2 if a fifth ran over."""
    return len(pages) - 1 + float(pages[-1].laid._page_box.filled)


def _fill(box: Any, room: float) -> None:
    growers = sorted(_growers(box), key=lambda one: _most(one) / one.style["flex_grow"])
    weight, shares = sum(grower.style["flex_grow"] for grower in growers), {}
    for grower in growers:
        fair = max(room, 0) * grower.style["flex_grow"] / weight
        shares[grower] = min(fair, _most(grower))
        room, weight = room - shares[grower], weight - grower.style["flex_grow"]
    if shares:
        _make_way(box, shares)


def _stack(box: Any) -> list[Any]:
    """The boxes inside that lie one under another."""
    children = getattr(box, "children", ())
    return [] if _is(box, "LineBox") or _is(box, "TableRowBox") else list(children)


def _foot(box: Any) -> float:
    """Where its content ends."""
    flowing = (child for child in _stack(box) if child.is_in_normal_flow())
    ends = (child.position_y + child.margin_height() for child in flowing)
    return float(max(ends, default=box.content_box_y()))


def _is(box: Any, kind: str) -> bool:
    return type(box).__name__ == kind


def _growers(box: Any) -> Iterator[Any]:
    for child in _stack(box):
        if child.is_in_normal_flow():
            yield from [child] if child.style["flex_grow"] else _growers(child)


def _most(box: Any) -> float:
    limit = box.style["max_height"]
    return float(max(limit.value - box.height, 0)) if limit.unit == "px" else inf


def _make_way(box: Any, shares: dict[Any, float]) -> float:
    """Gives how much its content has grown."""
    shift = 0.0
    for child in _stack(box):
        if not child.is_absolutely_positioned():
            child.translate(dy=shift)
        if child in shares:
            if child.element is not None and "spare" in child.element.get("class", "").split():
                _repeat(box, child, shares[child])
            else:
                _grow(child, shares[child])
            shift += shares[child]
        elif child.is_in_normal_flow():
            shift += (grown := _make_way(child, shares))
            child.height += grown
    return shift


def _repeat(parent: Any, line: Any, more: float) -> None:
    """A `.spare` line to write on is not made taller, but copied as often as fits."""
    pitch, index = line.margin_height(), parent.children.index(line) + 1
    copies = [line.deepcopy() for _ in range(int(more / pitch + 0.1) if pitch else 0)]
    for number, copy in enumerate(copies, 1):
        copy.translate(dy=number * pitch)
    parent.children = [*parent.children[:index], *copies, *parent.children[index:]]
    [line, *copies][-1].height += more - len(copies) * pitch


def _grow(box: Any, more: float) -> None:
    """What is inside keeps to the top, or else follows `vertical-align`. A box that is
    positioned or a float, with a height of 100%, grows too."""
    box.height += more
    if _is(box, "TableRowBox"):
        for cell in box.children:  # one that is shorter than its row has been padded
            padding = cell.padding_bottom - cell.style["padding_bottom"].value
            padding *= cell.style["vertical_align"] == "top"
            cell.padding_bottom -= padding
            _grow(cell, more + padding)
        return
    _fill(box, box.content_box_y() + box.height - _foot(box))
    left = box.content_box_y() + box.height - _foot(box)
    drop = left * {"middle": 0.5, "bottom": 1}.get(box.style["vertical_align"], 0)
    for child in _stack(box):
        if not child.is_in_normal_flow() and child.style["height"] == (100, "%"):
            foot = child.border_box_y() + child.border_height()
            child.height += box.padding_box_y() + box.padding_height() - foot
        elif not child.is_absolutely_positioned():
            child.translate(dy=drop)
