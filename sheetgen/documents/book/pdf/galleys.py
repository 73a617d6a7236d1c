"""Sorts a chapter's blocks into galleys: stretches that each have one number of columns."""

from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from sheetgen.documents.book.pdf.geometry import Geometry
from sheetgen.markdown.elements import HEADINGS, Element, has_class, inner_html, new

TEXT = "text"  # the band of the ordinary text
_HANDED_DOWN = ("data-waits", "data-entry", "data-barrier")
_SPANNING = ("wide", "bleed", "flow")
_BREAKS = ("next-page", "next-column")


class GalleyMarkup(NamedTuple):
    """Blocks for render/weasy/book/. Neighbours with the same band share their columns."""

    html: Markup
    columns: int
    band: str
    is_flow: bool = False  # a long table that flows into columns of its own
    is_whole: bool = False  # and isn't divided between pages


def galleys_of(tree: Element, page: Geometry, name: str) -> list[GalleyMarkup]:
    """Take a chapter apart. `name` sets its bands apart from those of other chapters."""
    galleys = []
    columns_of = _columns_of_blocks(tree, page)
    groups = groupby(list(tree), lambda block: _kind(block, columns_of[block]))
    for number, (_kind_of_blocks, group) in enumerate(groups):
        blocks, band = list(group), f"{name}:{number}"
        first, columns = blocks[0], columns_of[blocks[0]]
        if has_class(first, "flow"):
            columns, is_whole = int(first.get("data-columns", 1)), has_class(first, "short")
            galleys.append(
                GalleyMarkup(_opened(first), columns, band, is_flow=True, is_whole=is_whole)
            )
        elif has_class(first, "columns"):
            galleys.append(GalleyMarkup(_opened(first), 2, TEXT if page.columns == 2 else band))
        else:
            band = TEXT if columns == page.columns else band
            galleys.append(GalleyMarkup(Markup(inner_html(new("div", *blocks))), columns, band))
    return galleys


def _kind(block: Element, columns: int) -> tuple[int, Element | None]:
    """Return what neighbouring blocks must share to be in one galley."""
    stands_alone = has_class(block, "flow") or has_class(block, "columns")
    return columns, block if stands_alone else None


def _columns_of_blocks(tree: Element, page: Geometry) -> dict[Element, int]:
    """Return how many columns each block is set in. What spans the page takes along the headings
    and the line that lead to it, unless they stay with the text when it waits."""
    columns: dict[Element, int] = {}
    spans = False  # the block below, and then this one
    for block in reversed(tree):
        leads = block.tag in HEADINGS or has_class(block, "keep")
        spans = (leads and spans) or any(has_class(block, name) for name in _SPANNING)
        columns[block] = 1 if spans else page.columns
    return columns


def _opened(container: Element) -> Markup:
    """Return the blocks of a container, which take over its marks."""
    marks = {key: mark for key, mark in container.items() if key in _HANDED_DOWN}
    for block in container:
        block.attrib.update(marks)
    for block in container[:1]:
        block.classes.update(name for name in _BREAKS if has_class(container, name))
    return Markup(inner_html(container))
