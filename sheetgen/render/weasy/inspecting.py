"""What a printer needs to know of pages that are laid out, and to have taken from them."""

from collections.abc import Iterator
from typing import NamedTuple

from sheetgen.render.pages import Page

_PIXELS_TO_AN_INCH = 96  # in CSS


class Resolution(NamedTuple):
    """How fine a picture is, at the size that it is printed."""

    url: str
    dpi: int


def remove_links(pages: list[Page]) -> None:
    """Leave the pages with nothing to click, which PDF/X forbids."""
    for page in pages:
        page.laid.links = []


def resolutions(pages: list[Page]) -> Iterator[Resolution]:
    """Yield the resolution of each picture that is made of pixels."""
    from weasyprint.images import RasterImage
    from weasyprint.layout.replaced import replacedbox_layout

    for page in pages:
        for box in page.laid._page_box.descendants(placeholders=True):
            image = getattr(box, "replacement", None)
            width = replacedbox_layout(box)[0] if isinstance(image, RasterImage) else 0
            if image and width:
                dpi = round(image.width / width * _PIXELS_TO_AN_INCH)
                yield Resolution(box.element.get("src", ""), dpi)
