"""Looks for text that WeasyPrint has dropped or pushed off a page, which it does without a word."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.css import get_all_computed_styles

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


def hidden_by(source: Any, sheets: list[Any], fonts: Any) -> Callable[[Element], bool]:
    """Whether a style hides an element on purpose. It is slow, and seldom asked."""
    styles = cache(lambda: get_all_computed_styles(source, sheets, font_config=fonts))
    return lambda element: styles()(element)["display"] == ("none",)


def left_out(
    root: Element, pages: list[Any], is_hidden: Callable[[Element], bool]
) -> Iterator[str]:
    """The text of each element that has fewer letters on the pages than in the HTML."""
    laid: Counter[Element] = Counter()
    for box in (box for page in pages for box in text_boxes(page)):
        laid[box.element] += sum(map(str.isalnum, box.text))

    def search(element: Element, above: tuple[Element, ...]) -> Iterator[str]:
        if isinstance(element.tag, str) and element.tag[0] != "{" and element.tag != "style":  # SVG
            above = (*above, element)
            text = "".join([element.text or "", *(child.tail or "" for child in element)])
            if sum(map(str.isalnum, text)) > laid[element] and not any(map(is_hidden, above)):
                yield text.strip()
            for child in element:
                yield from search(child, above)

    return (text for body in root.iter("body") for text in search(body, ()))
