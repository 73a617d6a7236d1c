"""The patches that are in force for every document."""

from contextlib import AbstractContextManager

from sheetgen.render.weasy.patches import book_pages, boxes, lines
from sheetgen.render.weasy.patches.patching import applied

PATCHES = [*boxes.PATCHES, *lines.PATCHES, *book_pages.PATCHES]


def patched() -> AbstractContextManager[None]:
    """Put them all in force for the length of a block."""
    return applied(PATCHES)
