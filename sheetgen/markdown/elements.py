"""Small helps for making, reading and changing lxml's HTML trees."""

from collections.abc import Iterable
from html import escape

import lxml.html
from lxml.html import HtmlElement

Element = HtmlElement
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


def new(tag: str, /, *content: Element | str, **attributes: str) -> Element:
    """`class_` is the attribute class, and `data_low` is data-low."""
    named = {key.rstrip("_").replace("_", "-"): value for key, value in attributes.items()}
    element: Element = lxml.html.Element(tag, named)
    extend(element, content)
    return element


def from_html(html: str) -> Element:
    """A <div> around trusted HTML."""
    return lxml.html.fragment_fromstring(f"<div>{html}</div>")


def extend(parent: Element, content: Iterable[Element | str]) -> None:
    last = next(reversed(parent), None)
    for node in content:
        if not isinstance(node, str):
            parent.append(last := node)
        elif last is None:
            parent.text = (parent.text or "") + node
        else:
            last.tail = (last.tail or "") + node


def take_content(element: Element) -> list[Element | str]:
    """Empties it, and returns what it held."""
    content: list[Element | str] = [element.text or "", *element]
    element.text = None
    del element[:]
    return content


def replace(old: Element, *content: Element | str) -> None:
    """The text that follows `old` stays where it is."""
    take_content(old)
    extend(old, content)
    old.drop_tag()


def wrap(element: Element, wrapper: Element) -> Element:
    wrapper.tail, element.tail = element.tail, None
    element.addprevious(wrapper)
    wrapper.append(element)
    return wrapper


def has_class(element: Element, name: str) -> bool:
    return name in element.get("class", "").split()


def text_of(element: Element) -> str:
    """On one line and without footnotes; or else what its pictures show."""

    def pieces(node: Element) -> Iterable[str]:
        yield " " if node.tag == "br" else node.text or ""
        for child in node:
            if child.get("class") not in ("noteref", "footnote"):
                yield from pieces(child)
            yield child.tail or ""

    words = "".join(pieces(element)).split()
    return " ".join(words or (image.get("alt", "") for image in element.iter("img")))


def html_of(element: Element) -> str:
    """Without the text that follows it."""
    return lxml.html.tostring(element, encoding="unicode", with_tail=False)


def inner_html(element: Element) -> str:
    children = (lxml.html.tostring(child, encoding="unicode") for child in element)
    return escape(element.text or "", quote=False) + "".join(children)
