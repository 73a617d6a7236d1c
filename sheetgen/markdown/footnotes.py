"""Puts each footnote's text at its mark, from where an output takes it to the foot or the end."""

from collections.abc import Callable
from typing import NamedTuple

from sheetgen.markdown.elements import (
    HEADINGS,
    Element,
    extend,
    new,
    replace,
    select,
    take_content,
    unwrap,
)

# In a footnote, each of these becomes a line, and the tags around them go.
_LINES = ("p", "li", "tr", "dt", "dd", "pre", "caption", *HEADINGS)
_AROUND_LINES = ("ul", "ol", "dl", "div", "blockquote", "table", "thead", "tbody", "td", "th", "hr")


class _NumberedNote(NamedTuple):
    id: str
    number: str


def gather(tree: Element) -> None:
    """Move each footnote's text into a span.footnote at its first mark."""
    for inner in select(tree, ".//div[@data-note][ancestor::div[@data-note]]"):
        inner.drop_tree()
        inner.tail = None
        tree.append(inner)
    unplaced = {note.get("data-note"): note for note in select(tree, ".//div[@data-note]")}
    for mark in select(tree, ".//a[@data-ref]"):
        label = mark.get("data-ref", "")
        if label in unplaced and unplaced[label] not in mark.iterancestors():
            note = unplaced.pop(label)
            placed = new("span", *_as_lines(note), data_note=label)
            is_secret = _is_in_secret(note) and not _is_in_secret(mark)
            replace(mark, new("span", placed, class_="gm") if is_secret else placed)
            note.drop_tree()
    for note in select(tree, ".//span[@data-note]"):
        if select(note, "ancestor::span[@data-note]"):  # a page has but one foot
            replace(note, " (", *take_content(note), ")")
        else:
            note.set("class", "footnote")
    for note in select(tree, ".//div[@data-note]"):  # nothing points at it, so it stays in place
        extend(note, [new("b", note.get("data-note", "")), " ", *_as_lines(note)])
        note.tag = "p"
        note.attrib.clear()


def _is_in_secret(element: Element) -> bool:
    return bool(select(element, 'ancestor::*[@class="gm"]'))


def _as_lines(note: Element) -> list[Element | str]:
    """Empty a footnote, and return its text with line breaks in place of its blocks."""
    for index, block in enumerate(list(note.iterdescendants(*_LINES))):
        if index:
            block.addprevious(new("br"))
        bullet = "• " if block.tag == "li" else ""
        block.text = bullet + (block.text or "").lstrip()
        block.tail = (block.tail or "").strip()
        unwrap(block)
    for block in list(note.iterdescendants(*_AROUND_LINES)):
        extend(block, " ")
        if block.get("class") == "gm":
            block.tag = "span"
        else:
            unwrap(block)
    note.text = (note.text or "").lstrip()
    return take_content(note)


def number(chapters: list[Element], unique: Callable[[str], str]) -> None:
    """Number the footnotes of one file's chapters, each from 1, and put an a.noteref at each mark.

    `unique` turns a name into an id that nothing else in the book has.
    """
    by_label: dict[str, _NumberedNote] = {}
    for chapter in chapters:
        for count, note in enumerate(select(chapter, './/span[@class="footnote"]'), 1):
            numbered = _NumberedNote(unique(f"fn-{count}"), str(count))
            by_label[note.attrib.pop("data-note", "")] = numbered
            note.attrib.update({"id": numbered.id, "data-number": numbered.number})
            first_mark = _mark_of(numbered)
            first_mark.set("id", unique(f"ref-{numbered.id}"))
            note.addprevious(first_mark)
    for chapter in chapters:
        for later_mark in select(chapter, ".//a[@data-ref]"):
            known = by_label.get(later_mark.get("data-ref", ""))
            replace(later_mark, _mark_of(known) if known else "")


def _mark_of(note: _NumberedNote) -> Element:
    return new("a", note.number, class_="noteref", href=f"#{note.id}")
