"""Small helps for making, reading and changing lxml's HTML trees."""

import re
from collections.abc import Iterable
from functools import cache
from html import escape
from urllib.parse import unquote

import lxml.html
from lxml import etree
from lxml.html import HtmlElement

from sheetgen.problems import Place

Element = HtmlElement
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_ESCAPED_ID = re.compile(r' href="#([\w-]*%[\w%-]*)"')
_UNFIT = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")  # lxml refuses these


def _fit(text: str) -> str:
    return _UNFIT.sub("\ufffd", text)


def new(tag: str, /, *content: Element | str, **attributes: str) -> Element:
    """`class_` is the attribute class, and `data_low` is data-low."""
    named = {key.rstrip("_").replace("_", "-"): _fit(value) for key, value in attributes.items()}
    element: Element = lxml.html.html_parser.makeelement(tag, named)
    extend(element, content)
    return element


def from_html(html: str) -> Element:
    """A <div> around trusted HTML."""
    return lxml.html.fragment_fromstring(f"<div>{_fit(html)}</div>")


def extend(parent: Element, content: Iterable[Element | str]) -> None:
    last = next(reversed(parent), None)
    for node in content:
        if not isinstance(node, str):
            parent.append(last := node)
        elif last is None:
            parent.text = (parent.text or "") + _fit(node)
        else:
            last.tail = (last.tail or "") + _fit(node)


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


def select(element: Element, path: str) -> list[Element]:
    found: list[Element] = _compiled(path)(element)
    return found


@cache
def _compiled(path: str) -> etree.XPath:
    return etree.XPath(path)


def is_empty(element: Element) -> bool:
    return not len(element) and not (element.text or "").strip()


def place_of(element: Element, file: str) -> Place:
    line = element.get("data-line", "")[:9]
    return Place(file, int(line) if line.isdecimal() else 1)


def without_marks(tree: Element) -> None:
    """Drops what the parser left for the steps after it."""
    marks = "line embed ref note attributes of formula include with unnumbered"
    etree.strip_attributes(tree, *(f"data-{name}" for name in marks.split()))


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

    if not len(element):
        return " ".join((element.text or element.get("alt", "")).split())
    words = "".join(pieces(element)).split()
    return " ".join(words or (image.get("alt", "") for image in element.iter("img")))


def html_of(element: Element) -> str:
    """Without the text that follows it."""
    html = lxml.html.tostring(element, encoding="unicode", with_tail=False)
    # lxml escapes every address, but WeasyPrint finds an id only as it is spelled.
    return _ESCAPED_ID.sub(lambda found: f' href="#{escape(unquote(found[1]))}"', html)


def inner_html(element: Element) -> str:
    return html_of(element).partition(">")[2].removesuffix(f"</{element.tag!s}>")
