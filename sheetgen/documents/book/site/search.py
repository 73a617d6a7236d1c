"""The text that site-search.js looks through."""

import json
from collections.abc import Iterator
from typing import Any

from sheetgen.markdown.elements import HEADINGS, Element, text_of

_PASSAGES = {*HEADINGS, "p", "li", "tr", "dt", "dd", "pre", "summary", "caption", "figcaption"}
_PASSAGES |= {"section", "div", "blockquote", "details"}  # for text that stands loose in one
_APART = {"td": " · ", "th": " · ", "br": " ", "text": " "}

Section = list[Any]  # its heading's id and text, and then the id and text of each passage


def sections(tree: Element) -> list[Section]:
    """Gives each passage an id, so that a result can lead straight to it."""
    found: list[Section] = []
    for number, element in enumerate(tree.iter(*_PASSAGES)):
        if element.tag in HEADINGS:
            found.append([element.get("id"), text_of(element)])
        elif found and (text := " ".join("".join(_own_text(element)).split()).strip(" ·")):
            if not element.get("id"):
                element.set("id", f"p.{number}")  # an author's ids have no full stop
            found[-1] += [element.get("id"), text]
    if loose := " ".join("".join(_own_text(tree)).split()):
        found[0] += [found[0][0], loose]
    return found


def _own_text(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag in _PASSAGES:
            yield " "
        elif child.get("class") not in ("noteref", "backlink", "box"):
            yield _APART.get(str(child.tag), "")
            yield from _own_text(child)
        yield child.tail or ""


def script(pages: list[tuple[str, str, list[Section]]]) -> bytes:
    """From each page's address, title and sections. A page on a disk may not fetch plain JSON."""
    text = json.dumps(pages, ensure_ascii=False, separators=(",", ":"))
    return f"const BOOK = {text};\n".encode()
