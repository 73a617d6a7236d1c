"""Writes a tree as an e-reader wants it. A browser forgives an author's HTML, but a shop won't."""

import re
from urllib.parse import quote

from lxml import etree

from sheetgen.markdown.cleaning import BLOCK_TAGS
from sheetgen.markdown.elements import HEADINGS, Element, select

_HOLD_ONLY_WORDS = {"p", "pre", "summary", *HEADINGS}
_MANY_COLUMNS = 7  # from which a table is set smaller, since a page can't scroll sideways
_POP_UP_CLASSES = ("noteref", "footnote")  # each is also the role that makes a reader pop it up
_VALID_ADDRESS = re.compile(r"(?i)https?://[\w-]+(\.[\w-]+)*(:[0-9]+)?([/?#].*)?|(mailto|tel):.+")
_NUMBERING = {"start": "-?[0-9]+", "type": "[1aAiI]", "value": "-?[0-9]+"}  # and their valid forms


def xhtml(tree: Element) -> str:
    """Change a tree until it is valid in EPUB, and write it as XML."""
    for element in list(tree.iterdescendants()):
        if element.tag in BLOCK_TAGS:
            _make_valid_block(element)
        elif element.tag in ("a", "dfn"):
            _make_valid_link(element)
        elif element.tag == "img":  # a reader would take these for the size to show it at
            etree.strip_attributes(element, "width", "height")
        if (role := element.get("class")) in _POP_UP_CLASSES:
            element.attrib.update({"epub:type": role, "role": f"doc-{role}"})
            if role == "footnote":
                element.tag = "aside"
    for table in select(tree, f".//table[*/tr/*[{_MANY_COLUMNS}]]"):
        table.set("class", f"{table.get('class', '')} many".strip())
    etree.strip_attributes(tree, "data-rolls", "data-low", "data-high")
    return etree.tostring(tree, encoding="unicode", method="xml", with_tail=False)


def _make_valid_block(block: Element) -> None:
    """Turn a block that may not stand where it does into a plain one."""
    parent = next(block.iterancestors())
    if parent.tag in _HOLD_ONLY_WORDS or parent.tag not in BLOCK_TAGS:
        _retag(block, "span", "block")
    elif block.tag == "details":  # few readers can open one
        _retag(block, "div", "details")
    elif block.tag == "summary":
        _retag(block, "div", "label")
    elif _is_misplaced(block, parent):
        _retag(block, "div", str(block.tag))
    for name, form in _NUMBERING.items():
        if not re.fullmatch(form, block.get(name, "")) or "ol" not in (block.tag, parent.tag):
            block.attrib.pop(name, "")


def _is_misplaced(block: Element, parent: Element) -> bool:
    """Say whether a block breaks a rule of HTML on what holds it, or on what it holds."""
    if block.tag == "dl":
        return not re.fullmatch("((dt)+(dd)+)*", "".join(str(child.tag) for child in block))
    if block.tag in ("dt", "dd"):
        return parent.tag != "dl"
    if block.tag == "figcaption":
        return parent.tag != "figure" or block is not parent[-1] or bool((block.tail or "").strip())
    return block.tag in HEADINGS and next(block.iterancestors("th", "dt"), None) is not None


def _make_valid_link(link: Element) -> None:
    """Make a link or a <dfn> plain if it is inside another, or its address is ill formed."""
    address = link.get("href", "")
    is_outside = ":" in address.partition("#")[0]
    is_nested = next(link.iterancestors(str(link.tag)), None) is not None
    if is_nested or (is_outside and not _VALID_ADDRESS.fullmatch(address)):
        _retag(link, "span", "")
    elif is_outside:
        parts = re.sub("%(?![0-9A-Fa-f]{2})", "%25", address).split("#", 1)
        link.set("href", "#".join(quote(part, safe="%/:?=&@+,;!$'()*") for part in parts))


def _retag(element: Element, tag: str, class_name: str) -> None:
    """Give an element another tag and class. Of its other attributes, only its id stays."""
    kept = {"id": element.get("id", ""), "class": class_name}
    element.attrib.clear()
    element.attrib.update({name: value for name, value in kept.items() if value})
    element.tag = tag
