"""Makes a chapter's links, footnotes and words fit for paper."""

import re
from collections.abc import Mapping

from sheetgen.documents.book.pdf.geometry import Geometry
from sheetgen.language import _
from sheetgen.markdown.elements import HEADINGS, Element, has_class, new, select, take_content

_LONGEST_NOTES = 0.4  # of a page, for the footnotes of one paragraph
_SHORTEST_OPENING = 100  # letters of a first paragraph, for it to have a lead-in
_LEAD_IN = re.compile(r"\s*(?:\S+ ){1,4}?(?<=.{13})", re.DOTALL)  # up to four words, or 13 letters
_WHITE_SPACE = re.compile(r"[ \t\n]+")
_LONG_WORD = re.compile(r"[^\s\u2e80-\uffff]{20}")  # Chinese and Japanese need no spaces to break
_LAST_LATIN_LETTER = "\u024f"
_INLINE = ("a", "b", "code", "dfn", "em", "i", "mark", "s", "span", "strong")


def spell_out_links(tree: Element, digits: Mapping[str, int]) -> None:
    """Follow each link with its page or its address, since paper can't be clicked. `digits` says
    how much room to hold for the page of each id."""
    for link in list(tree.iter("a")):
        if next(link.iterancestors(*HEADINGS), None) is not None:
            continue
        target, address = link.get("href", "")[1:], link.get("data-address")
        if has_class(link, "xref") and target in digits:
            after = _page_reference(target, "0" * digits[target])
        elif address:
            after = new("span", f" ({address})", class_="address")
        else:
            continue
        after.tail, link.tail = link.tail, None
        link.addnext(after)


def _page_reference(target: str, noughts: str) -> Element:
    """Return "(p. 00)", in which render/weasy/slots.py will put the page of an id.

    It replaces the noughts in an `x-page` element, which must be all in one font. In the Latin
    script that element is the whole label, which hides any spare room better. In other scripts it
    is just the noughts, in an `x-reference` with the words.
    """
    label = " " + _("(p. {page})", page=noughts).replace(" ", "\N{NO-BREAK SPACE}")
    if max(label) <= _LAST_LATIN_LETTER:
        return new("x-page", label, class_="reference", data_of=target)
    before, _noughts, after = label.partition(noughts)
    slot = new("x-page", noughts, data_of=target)
    return new("x-reference", before, slot, after, class_="reference", data_of=target)


def number_footnotes(tree: Element, page: Geometry) -> None:
    """Start each footnote with its number. One can't be divided between pages, so any that would
    make its paragraph's footnotes very long follows the paragraph instead."""
    letters: dict[Element, int] = {}
    for note in tree.find_class("footnote"):
        _fold_spaces(note)
        mark = new("span", f"{note.get('data-number', '')}\N{EN SPACE}", class_="mark")
        mark.tail, note.text = note.text, None
        note.insert(0, mark)
        paragraph = next(note.iterancestors("p", "li", "tr"), tree)
        total = letters.get(paragraph, 0) + len(note.text_content())
        if page.pages_for(total) > _LONGEST_NOTES:
            _set_after_its_block(note)
        else:
            letters[paragraph] = total


def _set_after_its_block(note: Element) -> None:
    """Make a footnote a paragraph, after the block that it is in and any such notes there."""
    *_inner, block, _chapter = note.iterancestors()
    for below in block.itersiblings():
        if not has_class(below, "long-note"):
            break
        block = below
    name = note.attrib.pop("id", "")
    block.addnext(new("p", *take_content(note), id=name, class_="long-note"))
    note.drop_tree()


def _fold_spaces(note: Element) -> None:
    """Turn each run of white space in a footnote into one space. WeasyPrint would end its lines
    where its source does, or fail at a space there."""
    for element in note.iter():
        if element.text:
            element.text = _WHITE_SPACE.sub(" ", element.text)
        if element is not note and element.tail:
            folded = _WHITE_SPACE.sub(" ", element.tail)
            element.tail = folded.lstrip(" ") if element.tag == "br" else folded


def mark_lead_in(tree: Element) -> None:
    """Mark a chapter's first words, for a theme to set in small capitals."""
    first = next(iter(tree), None)
    if first is None or first.tag != "p" or len(first.text_content()) <= _SHORTEST_OPENING:
        return
    text = first.text or ""
    words = _LEAD_IN.match(text)
    if words:
        lead = new("span", words[0].rstrip(), class_="lead")
        lead.tail, first.text = " " + text[words.end() :], None
        first.insert(0, lead)


def mark_long_words(tree: Element) -> None:
    """Mark the inline elements whose words may be too long for a line. Only those may be broken,
    since WeasyPrint would break any word that starts an element near the end of a line."""
    for element in tree.iter(*_INLINE):
        if any(_LONG_WORD.search(str(text)) for text in select(element, "text()")):
            element.classes.add("long-word")
