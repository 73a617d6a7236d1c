"""A tree as an e-reader wants it. A browser forgives an author's HTML, but a shop won't."""

import re
from urllib.parse import quote

from lxml import etree

from sheetgen.markdown.elements import HEADINGS, Element

_BLOCKS = """blockquote caption dd details div dl dt figcaption figure hr li ol p pre summary table
tbody td tfoot th thead tr ul section aside"""
_BLOCK_TAGS = {*_BLOCKS.split(), *HEADINGS}
_ONLY_WORDS = {"p", "pre", "summary", *HEADINGS}
_MANY_COLUMNS = 7
_ROLES = {"noteref": "noteref", "footnote": "footnote"}  # by class; a reader pops these up
_ADDRESS = re.compile(r"(?i)https?://[\w-]+(\.[\w-]+)*(:[0-9]+)?([/?#].*)?|(mailto|tel):.+")


def xhtml(tree: Element) -> str:
    """Changes the tree."""
    for element in list(tree.iterdescendants()):
        if element.tag in _BLOCK_TAGS:
            _place(element)
        elif element.tag in ("a", "dfn"):
            _link(element)
        elif element.tag == "img":  # a reader would take them for the size to show it at
            etree.strip_attributes(element, "width", "height")
        if role := _ROLES.get(element.get("class", "")):
            element.attrib.update({"epub:type": role, "role": f"doc-{role}"})
            element.tag = "aside" if role == "footnote" else element.tag
    for table in tree.xpath(f".//table[*/tr/*[{_MANY_COLUMNS}]]"):  # a page can't scroll sideways
        table.set("class", f"{table.get('class', '')} many".strip())
    etree.strip_attributes(tree, "data-rolls", "data-low", "data-high")
    return etree.tostring(tree, encoding="unicode", method="xml", with_tail=False)


def _place(block: Element) -> None:
    """Makes a block that may not stand where it does into a plain one."""
    parent = block.getparent()
    assert parent is not None
    if parent.tag in _ONLY_WORDS or parent.tag not in _BLOCK_TAGS:
        _retag(block, "span", "block")
    elif block.tag == "details":  # few readers can open one
        _retag(block, "div", "details")
    elif block.tag == "summary":
        _retag(block, "div", "label")
    elif _is_astray(block, parent):
        _retag(block, "div", str(block.tag))
    for key, form in (("start", "-?[0-9]+"), ("type", "[1aAiI]"), ("value", "-?[0-9]+")):
        if not re.fullmatch(form, block.get(key, "")) or "ol" not in (block.tag, parent.tag):
            block.attrib.pop(key, "")


def _is_astray(block: Element, parent: Element) -> bool:
    if block.tag == "dl":
        return not re.fullmatch("((dt)+(dd)+)*", "".join(str(child.tag) for child in block))
    if block.tag in ("dt", "dd"):
        return parent.tag != "dl"
    if block.tag == "figcaption":
        return parent.tag != "figure" or block is not parent[-1] or bool((block.tail or "").strip())
    return block.tag in HEADINGS and next(block.iterancestors("th", "dt"), None) is not None


def _retag(element: Element, tag: str, name: str) -> None:
    kept = {"id": element.get("id", ""), "class": name}
    element.attrib.clear()
    element.attrib.update({key: value for key, value in kept.items() if value})
    element.tag = tag


def _link(link: Element) -> None:
    address = link.get("href", "")
    is_outside = ":" in address.partition("#")[0]
    if next(link.iterancestors(str(link.tag)), None) is not None or (
        is_outside and not _ADDRESS.fullmatch(address)
    ):
        _retag(link, "span", "")
    elif is_outside:
        escaped = re.sub("%(?![0-9A-Fa-f]{2})", "%25", address).split("#", 1)
        link.set("href", "#".join(quote(part, safe="%/:?=&@+,;!$'()*") for part in escaped))
