"""Cuts galleys into strips, and says how bad it would be to end a column before each."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from weasyprint.formatting_structure import boxes
from weasyprint.layout.block import block_level_page_break, collapse_margin

from sheetgen.render.weasy.book.galleys import Galley, Take, bottom_of
from sheetgen.render.weasy.book.slices import Companion, Restarts, Slice, is_table_head, mark_of
from sheetgen.render.weasy.book.strips import AVOID, Strip, TextFrame

_WHOLE = 0.9  # of a column: the most that is kept in one piece, which leaves room for a heading
_SHORT_TABLE = 0.35  # of a column: such a table is divided no more readily than a box
_FEWEST_ROWS, _FEWEST_LINES = 3, 4  # one or the other should be on each side of a break in a table
_IN_TABLE = 0.05  # the penalty for dividing a table
_IN_PROSE_ENTRY = 0.22  # and an entry that would fit a column
_IN_ENTRY = 0.36  # if it has tables or boxes, which are read together
_IN_BOX = 0.7  # and for dividing a short table, or a box that would fit a column
_SHORT_ENTRY = 0.3  # of a column
_IN_SHORT_ENTRY = 1.4  # nearly as bad as a stranded heading
_IN_SPANNED_ROW = 10 * AVOID  # a cell would be torn
_GIVE = 0.3  # of its height: how much a picture may shrink
_UNEVEN = 0.2  # of a line: letters from another font make it a little taller, which is ignored
_ROOMY = 0.5  # of a line: a space of that much may grow
_TOUCHING = 1  # CSS pixel: boxes that overlap by no more aren't side by side


def strips_of(takes: Sequence[Take], frame: TextFrame, restarts: Restarts) -> list[Strip]:
    """Return the strips of a document's takes."""
    strips: list[Strip] = []
    above, margin, galley = None, 0.0, None  # the last block, its lower margin, and its galley
    for take in takes:
        for column in (column for column in take.laid if column.children):
            some = list(_cut_children(take.galley, (column,), above, frame))
            margins = [margin, some[0].content.top - column.content_box_y()]
            if take.galley is not galley:
                margins.append(take.galley.box.margin_top)
            some[0].space = collapse_margin(margins)
            _measure(some, frame, restarts)
            strips += some
            margin = column.content_box_y() + column.height - some[-1].content.bottom
            above, galley = column.children[-1], take.galley
    _heed_marks(strips, frame)
    _lead_to_the_grid(strips)
    return strips


def _cut_children(
    galley: Galley, path: tuple[Any, ...], above: Any, frame: TextFrame
) -> Iterator[Strip]:
    """Cut up the last box of `path`. `above` is the box before its first child, if any."""
    container = path[-1]
    inside = _with_companions(container)
    spanned = _spanned_rows(container)
    for place, (child, companions) in enumerate(inside):
        strips = _cut_box(galley, path, child, frame)
        first = strips[0]
        for box in reversed(companions):
            first.content.companions.insert(0, Companion(box, container))
            if box.is_floated():
                first.content.top = min(first.content.top, box.border_box_y())
        if isinstance(child, boxes.LineBox):
            first.opens_block = not place
            first.penalty += _line_penalty(container, place, len(inside))
        elif above is not None:
            if isinstance(child, boxes.TableRowBox):
                first.penalty += _IN_SPANNED_ROW if place in spanned else _IN_TABLE
                _keep_end_rows(first, container, place, frame)
            _heed_styles(first, above, child)
        above = child
        yield from strips


def _cut_box(galley: Galley, path: tuple[Any, ...], box: Any, frame: TextFrame) -> list[Strip]:
    """Return the strips of one box, which is a single strip unless it may be divided."""
    top = box.border_box_y()
    bottom = top + box.border_height()
    if not _is_divisible(box, frame):
        return [Strip(Slice(galley, box, path, top, bottom), galley.band, 0)]
    strips = list(_cut_children(galley, (*path, box), None, frame))
    _keep_box_whole(box, strips, frame)
    first, last = strips[0].content, strips[-1].content
    first.top, first.opens = min(first.top, top), first.opens + 1
    last.bottom, last.closes = max(last.bottom, bottom), last.closes + 1
    return strips


def _keep_box_whole(box: Any, strips: list[Strip], frame: TextFrame) -> None:
    """Put a penalty on each break in a short table, or in a framed box that would fit a column."""
    share = box.border_height() / frame.depth
    is_short_table = box.is_table_wrapper and share <= _SHORT_TABLE and not strips[0].band.is_whole
    is_framed = box.padding_top or box.border_top_width
    if is_short_table or (is_framed and share <= 1):
        for strip in strips[1:]:
            strip.entry_penalty += _IN_BOX


def _is_divisible(box: Any, frame: TextFrame) -> bool:
    """Say whether a box is a plain stack of others, and isn't to be kept whole."""
    if not isinstance(box, (boxes.BlockBox, boxes.TableBox, boxes.TableRowGroupBox)):
        return False
    style = box.style
    if style["height"] != "auto" or style["transform"] or box.is_floated() or is_table_head(box):
        return False
    if style["break_inside"].startswith("avoid") and _fits_a_column(box, frame):
        return False
    return any(child.is_in_normal_flow() and not child.is_column for child in box.children)


def _fits_a_column(box: Any, frame: TextFrame) -> bool:
    """Say whether a box can be in one column, and leave ample room for any footnotes in it."""
    notes = sum(inner.footnote is not None for inner in box.descendants())
    return bool(box.border_height() * (1 + notes) <= _WHOLE * frame.depth)


def _with_companions(container: Any) -> list[tuple[Any, list[Any]]]:
    """Return the children that take up room, each with the floating and positioned boxes that are
    to move with it. A float with nothing beside it takes up room itself."""
    inside: list[tuple[Any, list[Any]]] = []
    waiting: list[Any] = []
    for child in container.children:
        if not isinstance(child, boxes.LineBox) and not child.is_in_normal_flow():
            waiting.append(child)
            continue
        for box in [box for box in waiting if box.is_floated()]:
            if bottom_of([box]) <= child.border_box_y() + _TOUCHING:
                waiting.remove(box)
                inside.append((box, []))
        inside.append((child, waiting))
        waiting = []
    for box in waiting:
        if box.is_floated() or not inside:
            inside.append((box, []))
        else:
            inside[0][1].append(box)
    return inside


def _spanned_rows(group: Any) -> set[int]:
    """Return the numbers of a table's rows that a cell reaches down into."""
    rows = group.children if isinstance(group, boxes.TableRowGroupBox) else ()
    spans = ((number, cell.rowspan) for number, row in enumerate(rows) for cell in row.children)
    return {below for number, span in spans for below in range(number + 1, number + span)}


def _keep_end_rows(strip: Strip, body: Any, place: int, frame: TextFrame) -> None:
    """Add to the penalty before a row, if a break there leaves little of the table on one side."""
    above = body.children[place].position_y - body.position_y
    for rows, height in ((place, above), (len(body.children) - place, body.height - above)):
        if rows < _FEWEST_ROWS and height < _FEWEST_LINES * frame.leading:
            if rows == 1:
                strip.penalty += AVOID
            else:
                strip.entry_penalty += _IN_ENTRY


def _line_penalty(paragraph: Any, place: int, count: int) -> float:
    """Return the penalty for a break before a line, where that leaves too few on either side."""
    is_lonely = place < paragraph.style["orphans"] or count - place < paragraph.style["widows"]
    return AVOID if place and is_lonely else 0


def _heed_styles(strip: Strip, above: Any, box: Any) -> None:
    """Apply `break-after` and `break-before` to the first strip of a box."""
    wish = block_level_page_break(above, box)
    if wish.startswith("avoid") or is_table_head(above):
        strip.penalty += AVOID
    elif wish == "column":
        strip.forced = "column" if strip.band.columns > 1 else ""
    elif wish != "auto":
        strip.forced = "page"


def _measure(strips: list[Strip], frame: TextFrame, restarts: Restarts) -> None:
    """Fill in the lengths of strips that were set together."""
    for above, strip in pairwise(strips):
        strip.space = strip.content.top - above.content.bottom
    picture_ends = None  # the lowest floating picture so far
    for strip in strips:
        piece: Slice = strip.content
        strip.height = piece.bottom - piece.top
        piece.restart = restarts.of(piece)
        strip.restart = piece.restart.height
        for box in piece.path[: len(piece.path) - piece.closes]:
            strip.closing += box.padding_bottom + box.border_bottom_width
        is_beside_picture = picture_ends is not None and piece.top < picture_ends - _TOUCHING
        if is_beside_picture:
            strip.penalty += AVOID
        floats = [box for box, _container in piece.companions if box.is_floated()]
        if floats:
            picture_ends = max(picture_ends or 0, bottom_of(floats))
            strip.reach = picture_ends - piece.top
        if _is_text(piece):
            strip.is_line = not (floats or is_beside_picture)
            strip.grid_offset = 0 if strip.band.columns > 1 else None
            if abs(strip.height / frame.leading - 1) < _UNEVEN:
                strip.height = frame.leading
        elif piece.shrinking_picture:
            strip.give = _GIVE * piece.shrinking_picture.height
        starts_block = piece.opens == len(piece.path) - 1
        is_roomy = strip.space >= _ROOMY * frame.leading
        strip.stretches = starts_block and is_roomy and strip.penalty < AVOID


def _is_text(piece: Slice) -> bool:
    """Say whether a slice is a line of ordinary text, in no frame."""
    if not isinstance(piece.box, boxes.LineBox):
        return False
    if piece.box.style["font_size"] != piece.galley.box.style["font_size"]:
        return False
    return not any(box.padding_top or box.border_top_width for box in piece.path)


def _heed_marks(strips: list[Strip], frame: TextFrame) -> None:
    """Apply what the blocks' attributes say of units, barriers and entries."""
    entries: dict[str, list[Strip]] = {}
    block, unit, entry = None, "", ""
    for strip in strips:
        if strip.content.block is not block:
            block, unit_above = strip.content.block, unit
            unit, entry = mark_of(block, "data-waits"), mark_of(block, "data-entry")
            strip.opens_unit = bool(unit) and unit != unit_above
            strip.is_barrier = bool(mark_of(block, "data-barrier"))
            strip.opens_chapter = bool(mark_of(block, "data-chapter"))
        strip.unit, strip.is_in_entry = unit, bool(entry)
        if entry:
            entries.setdefault(entry, []).append(strip)
    for some in entries.values():
        _keep_entry_whole(some, frame)


def _keep_entry_whole(strips: list[Strip], frame: TextFrame) -> None:
    """Put a penalty on each break in an entry, if it would fit a column. That of a short entry is
    never waived."""
    height = sum(strip.height + strip.space for strip in strips) - strips[0].space
    if height > frame.depth:
        return
    penalty = _IN_ENTRY if any(strip.unit for strip in strips) else _IN_PROSE_ENTRY
    for above, strip in pairwise(strips):
        is_in_own_band = strip.band == above.band != strips[0].band  # as a wide table is
        if is_in_own_band:
            continue
        if height <= _SHORT_ENTRY * frame.depth:
            strip.penalty += _IN_SHORT_ENTRY
        else:
            strip.entry_penalty += penalty


def _lead_to_the_grid(strips: list[Strip]) -> None:
    """Have each heading go where the text under it will be on the grid. Any spare space is then
    above the heading, and not between the two."""
    for strip, above in pairwise(reversed(strips)):
        leads = strip.penalty >= AVOID and above.band == strip.band
        if leads and above.grid_offset is None and strip.grid_offset is not None:
            above.grid_offset = above.height + strip.space + strip.grid_offset
