"""Mends a lack: WeasyPrint has no step between laying out a page and fixing its backgrounds."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from weasyprint import layout
from weasyprint.layout.background import layout_backgrounds

from sheetgen.render.weasy.patches.patching import Patch, applied


def adjusting_pages(adjust: Callable[[Any], None]) -> AbstractContextManager[None]:
    """Call `adjust` with each page box that is laid out in the block, while its boxes may move."""

    def adjust_first(page: Any, get_image: Any) -> None:
        adjust(page)
        layout_backgrounds(page, get_image)

    return applied([Patch(layout, "layout_backgrounds", adjust_first, "bf825356")])
