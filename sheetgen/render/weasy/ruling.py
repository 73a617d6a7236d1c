"""Shares out the room that is left on a sheet's page, so that frames end level and reach the foot.

CSS could do it only with a second layout, so the boxes that are laid out are moved and lengthened.
A page is made of `.tier`s of `.frame`s. In a frame, the room goes to more copies of a `.spare`
line; or else to a `.room`; or else between the rows of a `.spread`.
"""

from collections.abc import Iterator
from typing import Any

from sheetgen.render.pages import Page

_SHARE = 0.45  # of a page's room, for frames other than the `.open` ones
_MOST = 0.45  # that one of those may grow by
_CONTAINERS = ("BlockBox", "TableBox", "TableRowGroupBox")


def _is(box: Any, name: str) -> bool:
    return box.element is not None and name in box.element.get("class", "").split()


def _find(box: Any, name: str) -> Iterator[Any]:
    """The outermost of that class, at or under this box."""
    if _is(box, name):
        yield box
    elif type(box).__name__ != "LineBox":
        for child in getattr(box, "children", ()):
            yield from _find(child, name)


def _bottom(box: Any) -> float:
    return float(box.border_box_y() + box.border_height())


def fill(page: Page) -> None:
    whole = page.laid._page_box
    bodies = [box for box in whole.children[0].children if box.element_tag == "body"]
    tiers = [box for body in bodies for box in body.children if _is(box, "tier")]
    if not tiers:
        return
    room = max(page.body.bottom - _bottom(bodies[0].children[-1]), 0)
    extras, moved = _shares(tiers, room), 0.0
    for box in bodies[0].children:
        box.translate(dy=moved)
        if box in tiers:
            _level(box, extras.get(box, 0))
            moved += extras.get(box, 0)
    for box in (box for tier in tiers for box in tier.descendants() if box.background):
        _repaint(whole, box)
    page.laid.__init__(whole)  # finds the fields, and the transforms, where they now are


def _shares(tiers: list[Any], room: float) -> dict[Any, float]:
    wide = [tier for tier in tiers if any(_find(tier, "open"))]
    kinds = ("spare", "room", "spread")
    others = [t for t in tiers if t not in wide and any(any(_find(t, kind)) for kind in kinds)]
    part = room * (_SHARE if wide else 1) / (sum(tier.height for tier in others + wide) or 1)
    extras = {tier: tier.height * min(part, _MOST) for tier in others}
    for tier in (tier for tier in others if not any(_find(tier, "spread"))):
        if spare := next(_find(tier, "spare"), None):  # whole lines
            extras[tier] -= extras[tier] % spare.margin_height()
    left = room - sum(extras.values())
    return extras | {tier: left / len(wide) for tier in wide}


def _level(tier: Any, extra: float) -> None:
    stacks = [list(_find(stack, "frame")) for stack in _find(tier, "stack")]
    stacks = list(filter(None, stacks)) or [list(_find(tier, "frame"))]
    foot = max((_bottom(frames[-1]) for frames in stacks if frames), default=0) + extra
    for frames in filter(None, stacks):
        takers = (
            [frame for frame in frames if _is(frame, "open")]
            or [frame for frame in frames if any(_find(frame, "spare"))]
            or frames
        )
        each, moved = (foot - _bottom(frames[-1])) / len(takers), 0.0
        for frame in frames:
            frame.translate(dy=moved)
            if frame in takers:
                _lengthen(frame, each)
                moved += each


def _lengthen(frame: Any, extra: float) -> None:
    height, spreads = frame.height, list(_find(frame, "spread"))
    rows = [row for spread in spreads for row in spread.children]
    if spare := next(_find(frame, "spare"), None):
        _grow(frame, {spare: extra}, _repeat)
    elif room := next(_find(frame, "room"), None):
        _grow(frame, {room: extra}, _heighten)
    elif rows:
        each = min(extra / len(rows), 1.3 * min(row.height for row in rows))
        _grow(frame, dict.fromkeys(rows, each), _pad)
    frame.height = height + extra


def _grow(parent: Any, extras: dict[Any, float], way: Any) -> float:
    """Changes each of those boxes in that way, and moves what follows. Gives the height gained."""
    gained, children = 0.0, list[Any]()
    for child in parent.children:
        child.translate(dy=gained)
        before = child.margin_height()
        boxes = way(child, extras[child]) if child in extras else [child]
        if child not in extras and type(child).__name__ in _CONTAINERS:
            _grow(child, extras, way)
        gained += sum(box.margin_height() for box in boxes) - before
        children += boxes
    parent.children = children
    parent.height += gained
    return gained


def _repeat(box: Any, extra: float) -> list[Any]:
    pitch = box.margin_height()
    copies = [box.deepcopy() for _ in range(int(extra / pitch + 0.1) if pitch else 0)]
    for number, copy in enumerate(copies, 1):
        copy.translate(dy=number * pitch)
    [box, *copies][-1].height += max(extra - len(copies) * pitch, 0)
    return [box, *copies]


def _heighten(box: Any, extra: float) -> list[Any]:
    box.height += extra
    return [box]


def _pad(row: Any, extra: float) -> list[Any]:
    for cell in row.children:
        cell.padding_top += extra / 2
        cell.padding_bottom += extra / 2
        for child in cell.children:
            child.translate(dy=extra / 2)
    return _heighten(row, extra)


def _repaint(page: Any, box: Any) -> None:
    from weasyprint.layout.background import layout_box_backgrounds

    sources = zip(box.style["background_image"], box.background.layers, strict=False)
    images = {url: layer.image for (kind, url), layer in sources if kind == "url"}
    border = getattr(box, "border_image", None)
    layout_box_backgrounds(page, box, lambda url, **_: images.get(url, border), False)
