"""Looks for text that WeasyPrint has dropped or pushed off a page, which it does without a word."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any
from xml.etree.ElementTree import Element

_EDGE = 3 / 25.4 * 96  # 3 mm in CSS pixels: nearer the edge than this, text is as good as lost


def text_boxes(page: Any) -> list[Any]:
    if not hasattr(page, "text_boxes"):
        boxes = page._page_box.descendants(placeholders=True)
        page.text_boxes = [
            box for box in boxes if getattr(box, "text", "").strip() and box.element is not None
        ]
    return list(page.text_boxes)


def off_the_page(page: Any) -> Iterator[str]:
    edge = min(_EDGE, page._page_box.margin_right) - 1
    for box in text_boxes(page):
        right, middle = box.position_x + box.width, box.position_y + box.height / 2
        if box.position_x < 0 or right > page.width - edge or middle > page.height:
            yield box.text


def left_out(root: Element, pages: list[Any], style_for: Callable[[Element], Any]) -> Iterator[str]:
    """The text of each element that has fewer letters on the pages than in the HTML, unless
    a style hides it on purpose."""
    laid: Counter[Element] = Counter()
    for box in (box for page in pages for box in text_boxes(page)):
        laid[box.element] += sum(map(str.isalnum, box.text))

    def search(element: Element) -> Iterator[str]:
        is_html = isinstance(element.tag, str) and element.tag[0] != "{"  # no comment or SVG
        if is_html and style_for(element)["display"] != ("none",):
            text = "".join([element.text or "", *(child.tail or "" for child in element)])
            if sum(map(str.isalnum, text)) > laid[element]:
                yield text.strip()
            for child in element:
                yield from search(child)

    return (text for body in root.iter("body") for text in search(body))
