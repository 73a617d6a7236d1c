"""What a printer needs to know of pages that are laid out, and to have taken from them."""

from collections.abc import Iterator

from sheetgen.render.pages import Page

_PIXELS = 96  # of CSS, in an inch


def unlink(pages: list[Page]) -> None:
    for page in pages:
        page.laid.links = []


def resolutions(pages: list[Page]) -> Iterator[tuple[str, int]]:
    """Each photograph's address, and its dots to the inch as printed."""
    from weasyprint.images import RasterImage
    from weasyprint.layout.replaced import replacedbox_layout

    for box in (box for page in pages for box in page.laid._page_box.descendants(True)):
        image = getattr(box, "replacement", None)
        if isinstance(image, RasterImage) and (width := replacedbox_layout(box)[0]):
            yield box.element.get("src", ""), round(image.width / width * _PIXELS)
