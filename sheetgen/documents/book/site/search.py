"""The text that site-search.js looks through."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from sheetgen.markdown.elements import HEADINGS, Element, text_of

# Each of these is a passage that a result can lead to. The last four are for text loose in them.
_PASSAGES = {
    *HEADINGS, "p", "li", "tr", "dt", "dd", "pre", "summary", "caption", "figcaption",
    "section", "div", "blockquote", "details",
}  # fmt: skip
_SEPARATORS = {"td": " · ", "th": " · ", "br": " ", "text": " "}  # what stands before their words
_UNSEARCHED = ("noteref", "backlink", "box")

# A title's id and text, and then the id and text of each passage under it. It is flat to be small.
SearchSection = list[str]


class SearchPage(NamedTuple):
    url: str
    title: str
    sections: list[SearchSection]


def sections_of(tree: Element) -> list[SearchSection]:
    """Return a chapter's text, under its headings and its entries. Each passage is given an id."""
    sections: list[SearchSection] = []
    under_heading: SearchSection = []
    in_stat_block: dict[Element | None, SearchSection] = {}
    for number, element in enumerate(tree.iter(*_PASSAGES)):
        if element.tag in HEADINGS:
            under_heading = [element.get("id", ""), text_of(element)]
            sections.append(under_heading)
            continue
        text = _own_text(element)
        if not text or element is tree:
            continue
        name = element.get("id") or f"p.{number}"  # an author's ids have no full stop
        element.set("id", name)
        kind, parent = element.get("class"), element.getparent()
        if kind == "label" and parent is not None and parent.get("class") == "stat-block":
            in_stat_block[parent] = [name, text]
            sections.append(in_stat_block[parent])
        elif kind == "entry" and len(element):  # its name leads it, in bold
            sections.append([name, text_of(element[0]).rstrip(".:"), name, text])
        else:
            in_stat_block.get(parent, under_heading).extend([name, text])
    if loose := _own_text(tree):
        sections[0] += [sections[0][0], loose]
    return sections


def _own_text(element: Element) -> str:
    """Return an element's words, without those of the passages inside it."""
    return " ".join("".join(_own_pieces(element)).split()).strip(" ·")


def _own_pieces(element: Element) -> Iterator[str]:
    """Yield the bits of an element's own text, with a sign between cells."""
    yield element.text or ""
    for child in element:
        tag = str(child.tag)
        if tag in _PASSAGES:
            yield " "
        elif child.get("class") not in _UNSEARCHED:
            yield _SEPARATORS.get(tag, "")
            yield from _own_pieces(child)
        yield child.tail or ""


def as_script(pages: list[SearchPage]) -> bytes:
    """Write the pages as a script, since a page that is opened from a disk may not fetch JSON."""
    text = json.dumps(pages, ensure_ascii=False, separators=(",", ":"))
    return f"const BOOK = {text};\n".encode()
