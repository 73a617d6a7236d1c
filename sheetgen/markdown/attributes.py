"""Gives `{#id .class width=30%}` to the picture or the block that it stands beside."""

import re

from sheetgen.formats.secret_passages import is_secret_word
from sheetgen.markdown import pictures
from sheetgen.markdown.elements import (
    BLOCKS,
    HEADINGS,
    Element,
    blocks_under,
    extend,
    having,
    new,
    replace,
    take_content,
    text_of,
    wrap,
)
from sheetgen.markdown.syntax.boxes import CONTAINERS, NOTE_LABELS, note_class

_VALUES = re.compile(r"""=(?:"[^"]*"|'[^']*'|\S+)""")
_CONTENTS_LETTERS = 100  # the most in the stand-in that Jekyll's {:toc} replaces
_HOLD_LINES = ("td", "th", "li", "dt", "dd", "caption", "figcaption", "summary")
_HOLD_CELLS = ("tr", "thead", "tbody", "tfoot")


def apply_all(tree: Element) -> None:
    """Act on each mark of attributes in a tree, and on each element that was marked as secret."""
    for mark in having(tree, "data-attributes"):
        if tree in mark.iterancestors():  # an earlier one may have taken it away
            _apply(mark, tree)
    for element in having(tree, "data-secret"):
        del element.attrib["data-secret"]
        _set_apart(element)


def _apply(mark: Element, tree: Element) -> None:
    """Replace a mark with its ids, and give its classes to its target."""
    words, target = mark.get("data-attributes", ""), _target_of(mark)
    names = _VALUES.sub("", words)
    anchors = [new("a", id=name) for name in re.findall(r"#([\^\w-]+)", names)]
    if target is None or not mark.get("data-of"):
        replace(mark, *anchors)
    else:
        mark.drop_tree()
        for anchor in anchors:
            if target.tag in ("p", *HEADINGS):
                target.append(anchor)
            else:
                target.addprevious(anchor)
    if target is None or target is tree:
        return
    classes = [name.removesuffix("-title") for name in re.findall(r"\.([\w-]+)", names)]
    image = pictures.alone_in(target)
    if any(map(is_secret_word, classes)):
        _set_apart(target, *(blocks_under(target) if target.tag in HEADINGS else ()))
    if image is not None:
        image.set("class", f"{image.get('class', '')} {words}")
    elif "toc" in names.split() and len(text_of(target)) < _CONTENTS_LETTERS:
        replace(target, new("div", data_contents=""))
    elif target.tag in HEADINGS:
        if "unnumbered" in classes or words == "-":
            target.set("data-unnumbered", "")
    elif target.tag in BLOCKS:
        _put_in_boxes(target, classes)


def _target_of(mark: Element) -> Element | None:
    """Return the element that a mark is about: the one that it touches, or else its parent."""
    before = mark.getprevious()
    if side := mark.get("data-of"):
        return mark.getnext() if side == "next" else before
    if before is None or (before.tail or "").strip():
        return mark.getparent()
    return before.getprevious() if before.get("data-caption") is not None else before


def _put_in_boxes(block: Element, classes: list[str]) -> None:
    """Wrap a block in the container or the side note that each of its classes names."""
    for name in classes:
        if name in CONTAINERS:
            wrap(block, new("div", class_=name))
        elif name in NOTE_LABELS:
            box = block if block.tag == "blockquote" else wrap(block, new("blockquote"))
            box.set("class", note_class(name))


def _set_apart(element: Element, *following: Element) -> None:
    """Put an element, and those that follow it, in one of the class `gm`.

    Where a table or a list allows no such wrapper, it goes around what they hold instead.
    """
    if element.tag in _HOLD_CELLS:
        for child in element:
            _set_apart(child)
    elif element.tag in _HOLD_LINES:
        holds_blocks = next(element.iterdescendants(*BLOCKS), None) is not None
        tag = "div" if holds_blocks else "span"
        extend(element, [new(tag, *take_content(element), class_="gm")])
    elif element.get("class") != "gm":
        is_block = element.tag in (*BLOCKS, "section", "aside", "center", "details")
        wrap(element, new("div" if is_block else "span", class_="gm")).extend(following)
