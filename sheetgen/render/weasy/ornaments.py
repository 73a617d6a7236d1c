"""WeasyPrint draws a frame's picture afresh for each of its eight pieces. Here it is drawn once."""

from typing import Any

from sheetgen.render.pages import Page


class _DrawnOnce:
    def __init__(self, image: Any) -> None:
        self.image, self.stream, self.drawings = image, None, dict[tuple[float, float], str]()
        self.get_intrinsic_size = image.get_intrinsic_size

    def draw(self, stream: Any, width: float, height: float, style: Any) -> None:
        if stream is not self.stream:  # each has its own names for drawings
            self.stream, self.drawings = stream, {}
        if (width, height) not in self.drawings:
            group = stream.add_group(0, 0, width, height)
            del group.extra["Group"]  # or viewers would make a bitmap of each piece
            self.image.draw(group, width, height, style)
            self.drawings[width, height] = group.id
        stream.draw_x_object(self.drawings[width, height])


def share_frames(pages: list[Page]) -> None:
    shared: dict[int, _DrawnOnce] = {}
    for box in (box for page in pages for box in page.laid._page_box.descendants()):
        if image := getattr(box, "border_image", None):
            box.border_image = shared.setdefault(id(image), _DrawnOnce(image))
