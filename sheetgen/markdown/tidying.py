"""Puts a tree in the plain shape that pages, tags and screen readers all cope with."""

import re

from sheetgen.markdown import footnotes, pictures, tables
from sheetgen.markdown.elements import (
    HEADINGS,
    Element,
    extend,
    is_empty,
    new,
    replace,
    select,
    take_content,
    text_of,
    wrap,
)
from sheetgen.markdown.syntax.boxes import CONTAINERS, NOTES
from sheetgen.problems import Place

_NUMERALS = {"a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
_BLOCKS = (*HEADINGS, "p", "table", "ul", "ol", "dl", "div", "blockquote", "pre", "figure", "hr")


def tidy(tree: Element, place: Place) -> None:
    for unshown in select(tree, ".//*[@hidden]"):
        unshown.drop_tree()
    for mark in select(tree, ".//*[@data-attributes]"):
        if tree in mark.iterancestors():  # an earlier one may have taken it away
            _apply_attributes(mark, tree)
    _without_contents(tree)
    for table in list(tree.iter("table"))[::-1]:
        tables.regularise(table, place)
    footnotes.gather(tree)
    _wrappers(tree)
    pictures.make_figures(tree)
    drop_empty(tree)
    _lists(tree)
    _stat_blocks(tree)
    for heading in tree.iter(*HEADINGS):  # an id typed after it leaves a space
        if len(heading) == 1 and is_empty(heading[0]) and not heading[0].tail:
            heading.text = (heading.text or "").rstrip()


def drop_empty(tree: Element) -> None:
    for element in list(tree.iter("p", "li", "ul", "ol", "blockquote"))[::-1]:
        keeps_count = element.tag == "li" and next(element.iterancestors()).tag == "ol"
        if is_empty(element) and not (keeps_count or element.get("class", "").startswith("task")):
            element.drop_tree()


def _apply_attributes(mark: Element, tree: Element) -> None:
    """`{#id .class width=30%}` is for the picture or the block that it stands beside."""
    words, side, before = mark.get("data-attributes", ""), mark.get("data-of"), mark.getprevious()
    if side:
        target = mark.getnext() if side == "next" else before
    elif before is not None and not (before.tail or "").strip():
        target = before
    else:
        target = mark.getparent()
    plain = re.sub(r"""=(?:"[^"]*"|'[^']*'|\S+)""", "", words)
    anchors = [new("a", id=name) for name in re.findall(r"#([\^\w-]+)", plain)]
    if not side or target is None:
        replace(mark, *anchors)
    else:
        mark.drop_tree()
        for anchor in anchors:
            target.append(anchor) if target.tag in ("p", *HEADINGS) else target.addprevious(anchor)
    if target is None or target is tree:
        return
    classes = [name.removesuffix("-title") for name in re.findall(r"\.([\w-]+)", plain)]
    if (image := pictures.alone_in(target)) is not None:
        image.set("class", f"{image.get('class', '')} {words}")
    elif "toc" in plain.split() and len(text_of(target)) < 100:  # every book gets its contents
        replace(target, new("div", data_contents=""))
    elif target.tag in HEADINGS and ("unnumbered" in classes or words == "-"):
        target.set("data-unnumbered", "")
    elif target.tag in _BLOCKS and target.tag not in HEADINGS:
        for name in classes:
            if name in CONTAINERS:
                wrap(target, new("div", class_=name))
            elif name in NOTES:
                box = target if target.tag == "blockquote" else wrap(target, new("blockquote"))
                box.set("class", "example" if name == "example" else "note")


def _without_contents(tree: Element) -> None:
    """A heading that had only the page's contents under it goes with them, but keeps its links."""
    for mark in select(tree, ".//div[@data-contents]"):
        before, after = mark.getprevious(), mark.getnext()
        is_alone = after is None or after.tag in HEADINGS or after.tag == "hr"
        if is_alone and before is not None and before.tag in HEADINGS[1:]:
            replace(before, *select(before, ".//a[@id]"))
        mark.drop_tree()


def _wrappers(tree: Element) -> None:
    for folded in list(tree.iter("details")):  # one that held the contents has only a title left
        title = " ".join(map(text_of, folded.iter("summary")))
        if "contents" in title.lower() and text_of(folded) == title:
            names = (marked.get("id", "") for marked in select(folded, ".//*[@id]"))
            replace(folded, *(new("a", id=name, class_="contents") for name in names))
    for wrapper in list(tree.iterdescendants("div", "section", "center", "font", "span", "aside")):
        if wrapper.get("class") or set(wrapper.keys()) - {"class", "id", "data-line"}:
            continue
        if name := wrapper.get("id"):
            wrapper.addprevious(new("a", id=name))
        if wrapper.tag in ("font", "span") or next(wrapper.iterdescendants(*_BLOCKS), 0) != 0:
            wrapper.drop_tag()
        else:
            wrapper.tag = "p"
            wrapper.attrib.clear()
    for paragraph in select(tree, ".//summary//p | .//figure/p[img]"):
        paragraph.drop_tag()


def _lists(tree: Element) -> None:
    """Every item is in a list and nothing else is; and numbers are set in CSS, as print needs."""
    for item in list(tree.iter("li", "dt", "dd")):
        if next(item.iterancestors()).tag not in (("ul", "ol") if item.tag == "li" else ("dl",)):
            item.tag = "div"
        elif (value := item.get("value", "")[:9]).isdecimal():
            item.set("style", f"counter-set: list-item {int(value)}")
        if item.get("class", "").startswith("task"):
            is_loose = len(item) and item[0].tag == "p" and not (item.text or "").strip()
            line = item[0] if is_loose else item
            extend(line, [new("span", class_="box"), *take_content(line)])
    for items in list(tree.iter("ul", "ol", "dl")):
        kind = "dd" if items.tag == "dl" else "li"
        if (items.text or "").strip():
            items.insert(0, new(kind, items.text or ""))
            items.text = None
        for node in list(items):
            if (node.tail or "").strip():
                text, node.tail = node.tail or "", None
                node.addnext(new(kind, text))
            if node.tag not in ("li", "dt", "dd"):
                wrap(node, new(kind))
        start, numerals = items.get("start", "")[:9], _NUMERALS.get(items.get("type", ""))
        styles = [f"counter-reset: list-item {int(start) - 1}"] if start.isdecimal() else []
        styles += [f"list-style-type: {numerals}"] if numerals else []
        if styles:
            items.set("style", "; ".join(styles))


def _stat_blocks(tree: Element) -> None:
    """Their headings are no sections of the book, though a link may name one."""
    for block in select(tree, './/div[@class="stat-block"]'):
        for heading in list(block.iter(*HEADINGS)):
            heading.tag = "p"
            heading.set("class", "label" if heading is block[0] else "group")
            heading.set("id", heading.get("id") or text_of(heading))
        for label in select(block, "p/strong"):  # one that starts a typed line starts a line
            if label.xpath("string(preceding-sibling::node()[1])").endswith("\n"):
                label.addprevious(new("br"))
