"""Has WeasyPrint set a book's blocks at the width of their columns, with no end of page."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf
from typing import Any

from weasyprint.layout.absolute import absolute_layout
from weasyprint.layout.block import block_container_layout, block_level_layout
from weasyprint.layout.percent import percentage, resolve_percentages

from sheetgen.render.weasy.book.strips import Band


@dataclass(eq=False)
class Galley:
    """Blocks that are all set at one width."""

    box: Any  # as WeasyPrint built it, before layout
    band: Band
    left: float  # of the first column
    width: float  # of a column
    step: float  # from one column to the next, which is negative from right to left


@dataclass(eq=False)
class Take:
    """Blocks that are set together: one, or a floating picture and all that runs round it."""

    galley: Galley
    blocks: list[Any]  # before layout
    laid: list[Any]  # a column that holds them, and another after each forced break


def galley_of(box: Any, pages: Any) -> Galley:
    """Work out the columns of a child of `pages`, from its styles."""
    resolve_percentages(box, pages)
    count, gap = box.style["column_count"], box.style["column_gap"]
    count = 1 if count == "auto" else count
    gap = box.style["font_size"] if gap == "normal" else percentage(gap, box.style, pages.width)
    width = (pages.width - (count - 1) * gap) / count
    band = Band(box.element.get("data-band", ""), count, "data-whole" in box.element.attrib)
    left = pages.content_box_x()
    if box.style["direction"] == "rtl":
        return Galley(box, band, left + pages.width - width, width, -(width + gap))
    return Galley(box, band, left, width, width + gap)


def takes_of(context: Any, galley: Galley) -> Iterator[Take]:
    """Set a galley's blocks, as few at a time as can be, so that one can be set again alone."""
    blocks, start = list(galley.box.children), 0
    while start < len(blocks):
        for end in range(start + 1, len(blocks) + 1):
            take = Take(galley, blocks[start:end], [])
            set_take(context, take)
            if not _has_overhang(take.laid[-1]):
                break
        yield take
        start += len(take.blocks)


def set_take(context: Any, take: Take) -> None:
    """Set a take's blocks, or set them again after their text has changed."""
    take.laid, resume_at = [], None
    with _endless_page(context):
        while resume_at or not take.laid:
            column, positioned = column_box(take.galley, take.blocks), list[Any]()
            laid, resume_at, *_ = block_container_layout(
                context, column, -inf, resume_at, page_is_empty=True,
                absolute_boxes=positioned, fixed_boxes=positioned, adjoining_margins=[],
                first_letter_style=None, first_line_style=None, discard=False, max_lines=None,
            )  # fmt: skip
            for box in positioned:  # such as the marks of a list
                absolute_layout(context, box, laid, positioned, -inf, None)
            take.laid.append(laid)


def set_label(context: Any, label: Any, container: Any) -> Any:
    """Return a copy of a label, set at the width of a box that has been laid out."""
    label = label.deepcopy()
    label.position_x, label.position_y = container.content_box_x(), 0
    with _endless_page(context):
        return block_level_layout(context, label, -inf, None, container)[0]


def column_box(galley: Galley, children: list[Any]) -> Any:
    """Return a box for a galley's first column, at the top of the paper."""
    column = galley.box.anonymous_from(galley.box, children=children)
    resolve_percentages(column, (galley.width, "auto"))
    column.is_column = True
    column.position_x, column.position_y, column.width = galley.left, 0, galley.width
    return column


@contextmanager
def _endless_page(context: Any) -> Iterator[None]:
    """Have WeasyPrint place no footnotes, keep all margins and heed column breaks, for a while."""
    before = context.footnotes, context.current_page, context.in_column
    context.footnotes, context.current_page, context.in_column = [], 1, True
    try:
        yield
    finally:
        context.footnotes, context.current_page, context.in_column = before


def _has_overhang(column: Any) -> bool:
    """Say whether a floating picture reaches below the text, and so beside the next block."""
    floats = [box for box in column.children if box.is_floated()]
    flowing = [box for box in column.children if box.is_in_normal_flow()]
    return bottom_of(floats) > bottom_of(flowing)


def bottom_of(boxes: list[Any]) -> float:
    """Return where the lowest of the boxes ends, with its margin."""
    return float(max((box.position_y + box.margin_height() for box in boxes), default=0))
