"""Pastes a page's strips into columns, inside copies of the boxes that they were cut from."""

from itertools import groupby
from typing import Any, NamedTuple

from weasyprint.formatting_structure import boxes

from sheetgen.render.weasy.book.galleys import column_box
from sheetgen.render.weasy.book.slices import Slice
from sheetgen.render.weasy.book.strips import Placed, StripColumn


class Pasted(NamedTuple):
    """A box at its place on the page."""

    box: Any
    path: tuple[Any, ...]  # the boxes that it was in, in its galley
    shift: float  # how far down it was moved
    opens: int = 0  # how many of the innermost boxes of its path start with it
    closes: int = 0  # and how many end with it


def pasted_column(column: StripColumn, top: float) -> Any:
    """Return the box of a column, on a page whose text starts at `top`."""
    galley = column.strips[0].strip.content.galley
    across = column.number * galley.step
    pieces = [piece for placed in column.strips for piece in _moved(placed, across, top)]
    box = column_box(galley, _nested(pieces, 1, across))
    box.position_x += across
    box.position_y, box.height = top, column.bottom
    return box


def _moved(placed: Placed, across: float, top: float) -> list[Pasted]:
    """Move the boxes of a strip to their place, under copies of its heads if it is resumed."""
    piece: Slice = placed.strip.content
    shift = top + placed.top - piece.top
    pasted = []
    heads = piece.restart.heads if placed.strip.is_resumed else ()
    for head in heads:
        copy = head.copy()
        y = top + placed.top - piece.restart.height + head.top
        copy.translate(across, y - copy.position_y)
        pasted.append(Pasted(copy, _path_to(head.container, piece), 0))
    for box, container in piece.companions:
        box.translate(across, shift)
        path = _path_to(container, piece)
        opens = max(0, piece.opens - (len(piece.path) - len(path)))
        pasted.append(Pasted(box, path, shift, opens))
    piece.box.translate(across, shift)
    if placed.strip.give:
        _shrink(piece, placed.strip.height - placed.height)
    pasted.append(Pasted(piece.box, piece.path, shift, piece.opens, piece.closes))
    return pasted


def _path_to(container: Any, piece: Slice) -> tuple[Any, ...]:
    """Return a slice's path, as far as one of the boxes in it."""
    return piece.path[: piece.path.index(container) + 1]


def _shrink(piece: Slice, by: float) -> None:
    """Make a figure's picture lower, and move its caption up."""
    picture, figure = piece.shrinking_picture, piece.box
    picture.height -= by
    figure.height -= by
    for box in figure.children[figure.children.index(picture) + 1 :]:
        box.translate(0, -by)


def _nested(pieces: list[Pasted], depth: int, across: float) -> list[Any]:
    """Return the boxes that hold the pieces, from so deep in their paths."""
    nested = []
    for container, group in groupby(pieces, lambda piece: _container(piece, depth)):
        inside = list(group)
        if container is None:
            nested += [piece.box for piece in inside]
        else:
            nested.append(_around(container, inside, depth, across))
    return nested


def _container(piece: Pasted, depth: int) -> Any:
    return piece.path[depth] if depth < len(piece.path) else None


def _around(original: Any, pieces: list[Pasted], depth: int, across: float) -> Any:
    """Return a copy of a box that holds just these pieces of it, and fit them."""
    children = _nested(pieces, depth + 1, across)
    flowing = [child for child in children if child.is_in_normal_flow()] or children
    first, last = pieces[0], pieces[-1]
    top = flowing[0].border_box_y()
    bottom = flowing[-1].border_box_y() + flowing[-1].border_height()
    if len(first.path) - first.opens <= depth:  # the original starts here, so its own top holds
        top = original.content_box_y() + first.shift
    if len(last.path) - last.closes <= depth:  # and likewise where it ends
        bottom = original.content_box_y() + original.height + last.shift
    box = original.copy_with_children(children)
    box.position_x += across
    box.position_y += top - original.content_box_y()
    box.height = bottom - top
    if isinstance(box, boxes.TableBox):
        _mend_table(box, original, across)
    return box


def _mend_table(table: Any, original: Any, across: float) -> None:
    """Tell a piece of a table what WeasyPrint needs to draw borders that its cells share."""
    table.column_groups = ()
    table.column_positions = [x + across for x in original.column_positions]
    if table.style["border_collapse"] == "collapse":
        rows = [row.element for group in original.children for row in group.children]
        body = [group for group in table.children if not group.is_header] or table.children
        table.skipped_rows = rows.index(body[0].children[0].element)
