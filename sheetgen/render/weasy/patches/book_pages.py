"""Hands each element that has `data-pages` to render/weasy/book/, which makes up its pages.

Left to itself, WeasyPrint leaves a hole before a table that doesn't fit, lets the lines of two
columns drift apart, and sends footnotes to the page after their marks.
"""

from typing import Any

from weasyprint.layout import block

from sheetgen.render.weasy.patches.patching import Patch

_stock = block.block_box_layout


def _block_box_layout(
    context: Any,
    box: Any,
    bottom_space: float,
    skip_stack: dict[int, Any] | None,
    containing_block: Any,
    *others: Any,
    **options: Any,
) -> Any:
    """Lay out as much of a block as fits on the page. `skip_stack` says where the last page ended;
    for an element with `data-pages`, it holds the number of the next."""
    if box.element is None or "data-pages" not in box.element.attrib:
        return _stock(context, box, bottom_space, skip_stack, containing_block, *others, **options)
    if skip_stack is None:
        from sheetgen.render.weasy.book.composing import Composition  # only books need it

        box.composition = Composition(context, box, containing_block)
    [number] = skip_stack or [0]
    resume_at = {number + 1: None} if number + 1 < box.composition.page_count else None
    next_page = {"break": "any", "page": box.style["page"]}
    # Then come the margins that adjoin it, whether they collapse through it, and a limit on lines.
    return box.composition.page(number), resume_at, next_page, [], False, None


PATCHES = [Patch(block, "block_box_layout", _block_box_layout, "e0ee8bd1")]
