"""Small helpers for making, reading and changing lxml's HTML trees."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from itertools import takewhile
from urllib.parse import unquote

import lxml.html
from lxml import etree
from lxml.html import HtmlElement

from sheetgen.problems import Place

Element = HtmlElement
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = (*HEADINGS, "p", "table", "ul", "ol", "dl", "div", "blockquote", "pre", "figure", "hr")

# The attributes that the parser leaves for the steps after it.
_MARKS = (
    "data-attributes", "data-book-title", "data-embed", "data-formula", "data-include", "data-line",
    "data-note", "data-of", "data-ref", "data-unnumbered", "data-with",
)  # fmt: skip
_ESCAPED_ID = re.compile(r' href="#([\w-]*%[\w%-]*)"')
_REFUSED_BY_LXML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

# lxml.html's own parser asks Python for a class each time that an element is touched: it is slow.
_PARSER = lxml.html.HTMLParser()
_PARSER.set_element_class_lookup(etree.ElementDefaultClassLookup(element=HtmlElement))


def _storable(text: str) -> str:
    """Replace the characters that a tree can't hold."""
    return _REFUSED_BY_LXML.sub("\ufffd", text)


def new(tag: str, /, *content: Element | str, **attributes: str) -> Element:
    """Make an element. `class_` is the attribute class, and `data_low` is data-low."""
    named = {key.rstrip("_").replace("_", "-"): _storable(text) for key, text in attributes.items()}
    element: Element = _PARSER.makeelement(tag, named)
    extend(element, content)
    return element


def from_html(html: str) -> Element:
    """Parse HTML that is trusted, and return a <div> around it."""
    return lxml.html.fragment_fromstring(f"<div>{_storable(html)}</div>", parser=_PARSER)


def extend(parent: Element, content: Iterable[Element | str]) -> None:
    """Add elements and text at the end of an element."""
    last = next(reversed(parent), None)
    for node in content:
        if not isinstance(node, str):
            parent.append(node)
            last = node
        elif last is None:
            parent.text = (parent.text or "") + _storable(node)
        else:
            last.tail = (last.tail or "") + _storable(node)


def take_content(element: Element) -> list[Element | str]:
    """Empty an element, and return what it held."""
    content: list[Element | str] = [element.text or "", *element]
    element.text = None
    del element[:]
    return content


def replace(old: Element, *content: Element | str) -> None:
    """Put elements and text in an element's place. The text that follows it stays where it is."""
    take_content(old)
    extend(old, content)
    unwrap(old)


def unwrap(element: Element) -> None:
    """Remove an element's tags, and keep what it holds.

    lxml's drop_tag counts the element's siblings, which is slow when there are thousands.
    """
    parent, before = next(element.iterancestors()), element.getprevious()
    if element.text and before is None:
        parent.text = (parent.text or "") + element.text
    elif element.text and before is not None:
        before.tail = (before.tail or "") + element.text
    for child in list(element):
        element.addprevious(child)
    element.drop_tree()


def wrap(element: Element, wrapper: Element) -> Element:
    """Put an element inside a wrapper that takes its place, and return the wrapper."""
    wrapper.tail, element.tail = element.tail, None
    element.addprevious(wrapper)
    wrapper.append(element)
    return wrapper


def select(element: Element, path: str) -> list[Element]:
    """Return the elements that an XPath finds from here."""
    found: list[Element] = _compiled(path)(element)
    return found


def having(tree: Element, *attributes: str) -> list[Element]:
    """Return the elements in a tree that have any of these attributes.

    Asking for the attributes is several times as quick as testing each element for them.
    """
    values = _compiled(" | ".join(f"descendant::*/@{name}" for name in attributes))(tree)
    return list(dict.fromkeys(value.getparent() for value in values))


@cache
def _compiled(path: str) -> etree.XPath:
    return etree.XPath(path)


def blocks_under(heading: Element) -> list[Element]:
    """Return the blocks after a heading, up to the next heading that is as high."""
    ends = HEADINGS[: HEADINGS.index(heading.tag) + 1]
    return list(takewhile(lambda block: block.tag not in ends, heading.itersiblings()))


def secrets_in(tree: Element) -> list[Element]:
    """Return the outermost elements that the parser has marked as the game master's."""
    marked = (each for each in having(tree, "class") if each.get("class") == "gm")
    return [each for each in marked if not select(each, 'ancestor::*[@class="gm"]')]


def is_empty(element: Element) -> bool:
    return not len(element) and not (element.text or "").strip()


def has_class(element: Element, name: str) -> bool:
    return name in element.get("class", "").split()


def place_of(element: Element, file: str) -> Place:
    """Return where an element was typed, as far as the parser marked it."""
    line = element.get("data-line", "")[:9]
    return Place(file, int(line) if line.isdecimal() else 1)


def without_marks(tree: Element) -> None:
    """Remove the attributes that the parser left for the steps after it."""
    etree.strip_attributes(tree, *_MARKS)


def text_of(element: Element) -> str:
    """Return an element's words on one line, without footnotes; or else what its pictures show."""
    if not len(element):
        return " ".join((element.text or element.get("alt", "")).split())
    words = "".join(_texts_in(element)).split()
    return " ".join(words or (image.get("alt", "") for image in element.iter("img")))


def _texts_in(element: Element) -> Iterator[str]:
    yield " " if element.tag == "br" else element.text or ""
    for child in element:
        if child.get("class") not in ("noteref", "footnote"):
            yield from _texts_in(child)
        yield child.tail or ""


def html_of(element: Element) -> str:
    """Write an element as HTML, without the text that follows it."""
    html = lxml.html.tostring(element, encoding="unicode", with_tail=False)
    # lxml percent-encodes every address, but WeasyPrint finds an id only as it is spelled.
    return _ESCAPED_ID.sub(lambda found: f' href="#{escape(unquote(found[1]))}"', html)


def inner_html(element: Element) -> str:
    """Write what an element holds as HTML."""
    return html_of(element).partition(">")[2].removesuffix(f"</{element.tag!s}>")
