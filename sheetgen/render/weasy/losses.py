"""Looks for text that WeasyPrint has dropped or pushed off a page, which it does without a word."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any
from xml.etree.ElementTree import Element

# 3 mm, in CSS pixels. Nearer the edge than this, text is as good as lost.
_UNPRINTABLE_EDGE = 3 / 25.4 * 96
_TOLERANCE = 1  # pixel


def text_boxes(page: Any) -> list[Any]:
    """Return the boxes on one of WeasyPrint's pages that hold visible text. They are kept on it."""
    if not hasattr(page, "text_boxes"):
        boxes = page._page_box.descendants(placeholders=True)
        page.text_boxes = [
            box for box in boxes if getattr(box, "text", "").strip() and box.element is not None
        ]
    return list(page.text_boxes)


def off_the_page(page: Any) -> Iterator[str]:
    """Yield each piece of text that reaches past the edge of one of WeasyPrint's pages."""
    right_limit = page.width - min(_UNPRINTABLE_EDGE, page._page_box.margin_right) + _TOLERANCE
    for box in text_boxes(page):
        right, middle = box.position_x + box.width, box.position_y + box.height / 2
        if box.position_x < 0 or right > right_limit or middle > page.height:
            yield box.text


def left_out(root: Element, pages: list[Any], style_for: Callable[[Element], Any]) -> Iterator[str]:
    """Yield the text of each element that has fewer letters on the pages than in the HTML.

    An element that a style hides on purpose is passed over.
    """
    printed: Counter[Element] = Counter()
    for page in pages:
        for box in text_boxes(page):
            printed[box.element] += _letters_in(box.text)

    def search(element: Element) -> Iterator[str]:
        is_html = isinstance(element.tag, str) and element.tag[0] != "{"  # no comment or SVG
        if not is_html or style_for(element)["display"] == ("none",):
            return
        own_text = "".join([element.text or "", *(child.tail or "" for child in element)])
        if _letters_in(own_text) > printed[element]:
            yield own_text.strip()
        for child in element:
            yield from search(child)

    for body in root.iter("body"):
        yield from search(body)


def _letters_in(text: str) -> int:
    return sum(map(str.isalnum, text))
