"""Draws a border's picture once. WeasyPrint would draw it afresh for each of its eight pieces."""

from typing import Any

from sheetgen.render.pages import Page


class _DrawnOnce:
    """Stands in for one of WeasyPrint's images, and refers to its first drawing thereafter."""

    def __init__(self, image: Any) -> None:
        self.image = image
        self.get_intrinsic_size = image.get_intrinsic_size
        self.stream = None  # the page's drawing that `names` belong to
        self.names: dict[tuple[float, float], str] = {}  # of each drawing, by its size

    def draw(self, stream: Any, width: float, height: float, style: Any) -> None:
        """Draw the image on a page's stream, at this size."""
        if stream is not self.stream:
            self.stream, self.names = stream, {}
        if (width, height) not in self.names:
            group = stream.add_group(0, 0, width, height)
            del group.extra["Group"]  # or viewers would make a bitmap of each piece
            self.image.draw(group, width, height, style)
            self.names[width, height] = group.id
        stream.draw_x_object(self.names[width, height])


def share_border_images(pages: list[Page]) -> None:
    """Make the boxes on these pages that have the same `border-image` share its drawing."""
    shared: dict[Any, _DrawnOnce] = {}
    for page in pages:
        for box in page.laid._page_box.descendants():
            if image := getattr(box, "border_image", None):
                box.border_image = shared.setdefault(image, _DrawnOnce(image))
