"""Cuts galleys into strips, and says how bad it would be to end a column before each."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from weasyprint.formatting_structure import boxes
from weasyprint.layout.block import block_level_page_break, collapse_margin

from sheetgen.render.weasy.book.galleys import Galley, Take, bottom_of
from sheetgen.render.weasy.book.strips import AVOID, Forced, Frame, Strip

_WHOLE = 0.9  # of a column: the most that is kept in one piece, which leaves room for a heading
_IN_TABLE = 0.05  # the penalty for dividing a table
_IN_PROSE_ENTRY = 0.22  # and an entry that would fit a column
_IN_ENTRY = 0.36  # if it has tables or boxes, which are read together
_IN_SPANNED_ROW = 10 * AVOID  # a cell would be torn
_GIVE = 0.3  # of its height: how much a picture may shrink
_UNEVEN = 0.2  # of a line: letters from another font make it a little taller, which is ignored
_ROOMY = 0.5  # of a line: a space of that much may grow


@dataclass(eq=False)
class Slice:
    """The boxes of one strip, where they lie in their galley."""

    galley: Galley
    box: Any
    path: tuple[Any, ...]  # the boxes that it is in, from its take's column inwards
    top: float  # with the frames that open over it
    bottom: float  # and those that close under it
    opens: int = 0  # how many of the innermost boxes of its path start with it
    closes: int = 0  # and how many end with it
    # Marks of lists and floating pictures that go with it, each with the box that it is in.
    companions: list[tuple[Any, Any]] = field(default_factory=list)
    heads: list["Head"] = field(default_factory=list)


class Head(NamedTuple):
    """A label or a table's head, of which a copy stands over a strip that resumes the text."""

    box: Any
    container: Any
    rise: float  # how far its top is above that strip


class Cutter:
    """Cuts the takes of one document, in order."""

    def __init__(self, frame: Frame, label: Callable[[str, Any], Any]) -> None:
        """`label` sets the label that has some key, at the width of some box."""
        self.frame, self.label = frame, label
        self.strips: list[Strip] = []
        self.table_heads: dict[Any, Any] = {}  # copies, since the originals are moved to their page

    def cut(self, takes: Sequence[Take]) -> list[Strip]:
        """Returns the strips of all the takes."""
        above, margin, galley = None, 0.0, None
        for take in takes:
            for column in (column for column in take.laid if column.children):
                start = len(self.strips)
                self._cut_children(take.galley, (column,), above)
                first, last = self.strips[start], self.strips[-1]
                margins = [margin, first.content.top - column.content_box_y()]
                if take.galley is not galley:
                    margins.append(take.galley.box.margin_top)
                first.space = collapse_margin(margins)
                self._measure(self.strips[start:])
                margin = column.content_box_y() + column.height - last.content.bottom
                above, galley = column.children[-1], take.galley
        for strip in self.strips:
            strip.stretches = self._may_stretch(strip)
        self._gather_units()
        self._keep_entries_whole()
        self._lead_to_the_grid()
        return self.strips

    def _cut_children(self, galley: Galley, path: tuple[Any, ...], above: Any) -> None:
        """Cuts up the last box of `path`. `above` is the box before it, if that is to be heeded."""
        container = path[-1]
        inside = _with_companions(container)
        flowing = [child for child, _companions in inside]
        for place, (child, companions) in enumerate(inside):
            start = len(self.strips)
            self._cut_box(galley, path, child)
            first = self.strips[start]
            first.content.companions[:0] = [(box, container) for box in companions]
            for picture in (box for box in companions if box.is_floated()):
                first.content.top = min(first.content.top, picture.border_box_y())
            if isinstance(child, boxes.LineBox):
                first.opens_block = not place
                first.penalty += _line_penalty(container, place, len(flowing))
            elif above is not None:
                first.penalty += _row_penalty(flowing, place) if _is_row(child) else 0
                _heed_styles(first, above, child)
            above = child

    def _cut_box(self, galley: Galley, path: tuple[Any, ...], box: Any) -> None:
        """Adds the strips of one box, which is a single strip unless it may be divided."""
        top = box.border_box_y()
        bottom = top + box.border_height()
        if not self._is_divisible(box):
            self.strips.append(Strip(Slice(galley, box, path, top, bottom), galley.band, 0))
            return
        start = len(self.strips)
        self._cut_children(galley, (*path, box), None)
        first, last = self.strips[start].content, self.strips[-1].content
        first.top, first.opens = min(first.top, top), first.opens + 1
        last.bottom, last.closes = max(last.bottom, bottom), last.closes + 1

    def _is_divisible(self, box: Any) -> bool:
        if not isinstance(box, (boxes.BlockBox, boxes.TableBox, boxes.TableRowGroupBox)):
            return False
        if box.style["height"] != "auto" or box.style["transform"] or _is_table_head(box):
            return False
        if not any(child.is_in_normal_flow() and not child.is_column for child in box.children):
            return False
        fits = box.border_height() <= _WHOLE * self.frame.depth
        return not (fits and box.style["break_inside"].startswith("avoid")) and not box.is_floated()

    def _measure(self, strips: list[Strip]) -> None:
        """Fills in the lengths of strips that were set together."""
        above, picture_ends = None, 0.0
        for strip in strips:
            piece = strip.content
            strip.height = piece.bottom - piece.top
            if above is not None:
                strip.space = piece.top - above.bottom
            is_beside_picture = piece.top < picture_ends - 1 and above is not None
            floats = [box for box, _container in piece.companions if box.is_floated()]
            if floats:
                picture_ends = max(picture_ends, bottom_of(floats))
                strip.reach = picture_ends - piece.top
            if is_beside_picture:
                strip.penalty += AVOID
            if self._is_text(piece):
                strip.is_line = not (floats or is_beside_picture)
                if abs(strip.height / self.frame.leading - 1) < _UNEVEN:
                    strip.height = self.frame.leading
                strip.grid_offset = 0 if strip.band.columns > 1 else None
            unclosed = piece.path[: len(piece.path) - piece.closes]
            strip.closing = sum(box.padding_bottom + box.border_bottom_width for box in unclosed)
            strip.restart = self._add_heads(piece)
            strip.give = _GIVE * picture.height if (picture := shrinking_picture(piece)) else 0
            above = piece

    def _may_stretch(self, strip: Strip) -> bool:
        """Whether it starts a block, under a space that is wide already, such as a heading's."""
        starts_block = strip.content.opens == len(strip.content.path) - 1
        return starts_block and strip.penalty < AVOID and strip.space >= _ROOMY * self.frame.leading

    def _is_text(self, piece: Slice) -> bool:
        """Whether it is a line of ordinary text, in no frame."""
        if not isinstance(piece.box, boxes.LineBox):
            return False
        if piece.box.style["font_size"] != piece.galley.box.style["font_size"]:
            return False
        return not any(box.padding_top or box.border_top_width for box in piece.path)

    def _add_heads(self, piece: Slice) -> float:
        """Notes what must stand over a strip that resumes the text, and returns its height."""
        still_open = piece.path[: len(piece.path) - piece.opens]
        named = next((box for box in still_open[1:] if _mark(box, "data-named")), None)
        key = _mark(named, "data-named") if named else _mark(block_of(piece), "data-under")
        heads, depth = [], 0.0
        for box in still_open:
            depth += box.padding_top + box.border_top_width
            if key and box is (named or still_open[0]):
                label = self.label(key, box)
                heads.append((label, box, depth))
                depth += label.margin_height()
            if isinstance(box, boxes.TableBox) and _is_table_head(box.children[0]):
                if box not in self.table_heads:
                    self.table_heads[box] = box.children[0].deepcopy()
                heads.append((self.table_heads[box], box, depth))
                depth += box.children[0].height
        piece.heads = [Head(head, container, depth - top) for head, container, top in heads]
        return depth

    def _marked(self, name: str) -> Iterator[tuple[str, list[Strip]]]:
        """Yields each value of a mark, with the strips of the neighbouring blocks that have it."""
        for value, some in groupby(self.strips, lambda strip: _mark(block_of(strip.content), name)):
            if value:
                yield value, list(some)

    def _keep_entries_whole(self) -> None:
        for _entry, strips in self._marked("data-entry"):
            height = sum(strip.height + strip.space for strip in strips) - strips[0].space
            is_prose = not any(strip.unit for strip in strips)
            strips[0].is_in_entry = True
            for above, strip in pairwise(strips):
                strip.is_in_entry = True
                is_in_own_band = strip.band == above.band != strips[0].band  # as a wide table is
                if height <= self.frame.depth and not is_in_own_band:
                    strip.entry_penalty = _IN_PROSE_ENTRY if is_prose else _IN_ENTRY

    def _gather_units(self) -> None:
        for unit, strips in self._marked("data-waits"):
            strips[0].opens_unit = True
            for strip in strips:
                strip.unit = unit
        for _barrier, strips in self._marked("data-barrier"):
            strips[0].is_barrier = True

    def _lead_to_the_grid(self) -> None:
        """Has each heading go where the text under it will be on the grid. Any spare space is then
        above the heading, and not between the two."""
        for number in range(len(self.strips) - 1, 0, -1):
            above, strip = self.strips[number - 1], self.strips[number]
            leads = strip.penalty >= AVOID and above.band == strip.band
            if leads and above.grid_offset is None and strip.grid_offset is not None:
                above.grid_offset = above.height + strip.space + strip.grid_offset


def block_of(piece: Slice) -> Any:
    """Returns the child of the galley that a slice is, or is part of."""
    return piece.path[1] if len(piece.path) > 1 else piece.box


def shrinking_picture(piece: Slice) -> Any:
    """Returns the box of the picture, if the slice is a figure that may shrink."""
    if not _mark(piece.box, "data-shrinks") or isinstance(piece.box, boxes.ReplacedBox):
        return None
    return next((box for box in piece.box.children if isinstance(box, boxes.ReplacedBox)), None)


def _with_companions(container: Any) -> list[tuple[Any, list[Any]]]:
    """Returns the children that take up room, each with the floating and positioned boxes that are
    to move with it. A float with nothing beside it takes up room itself."""
    inside: list[tuple[Any, list[Any]]] = []
    waiting: list[Any] = []
    for child in container.children:
        if child.is_in_normal_flow():
            top = child.border_box_y() + 1
            cleared = [box for box in waiting if box.is_floated() and bottom_of([box]) <= top]
            inside += [(box, []) for box in cleared]
            inside.append((child, [box for box in waiting if box not in cleared]))
            waiting = []
        else:
            waiting.append(child)
    for child in waiting:
        if child.is_floated() or not inside:
            inside.append((child, []))
        else:
            inside[0][1].append(child)
    return inside


def _mark(box: Any, name: str) -> str:
    return str(box.element.get(name, ""))


def _is_table_head(box: Any) -> bool:
    return bool(getattr(box, "is_header", False))


def _is_row(box: Any) -> bool:
    return isinstance(box, boxes.TableRowBox)


def _line_penalty(paragraph: Any, place: int, count: int) -> float:
    """Returns the penalty for a break before a line, where that leaves too few on either side."""
    is_lonely = place < paragraph.style["orphans"] or count - place < paragraph.style["widows"]
    return AVOID if place and is_lonely else 0


def _row_penalty(rows: list[Any], place: int) -> float:
    """Returns the penalty for a break before a row of a table."""
    row = rows[place]
    is_spanned = sum(cell.colspan for cell in row.children) < max(
        cell.grid_x + cell.colspan for cell in (*rows[0].children, *row.children)
    ) and any(
        number + cell.rowspan > place
        for number, earlier in enumerate(rows[:place])
        for cell in earlier.children
    )
    return _IN_SPANNED_ROW if is_spanned else _IN_TABLE


def _heed_styles(strip: Strip, above: Any, box: Any) -> None:
    """Applies `break-after` and `break-before` to the first strip of a box."""
    wish = block_level_page_break(above, box)
    if wish.startswith("avoid") or _is_table_head(above):
        strip.penalty += AVOID
    elif wish != "auto":
        forced: Forced = "column" if wish == "column" else "page"
        strip.forced = forced
