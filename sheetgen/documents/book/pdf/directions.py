"""Keeps Latin text in order in a book that runs from right to left.

WeasyPrint orders the letters within an element, but sets the elements of a line one after another
from the right. So "Salt **Road** Inn" would read "Inn Road Salt".
"""

import re
import unicodedata

from sheetgen.markdown.elements import Element, extend, new, wrap

_PHRASES = ("a", "b", "code", "dfn", "em", "i", "strong")
_WORD = r"[A-Za-zÀ-ɏ][\w'’-]*"
_LAST_WORDS = re.compile(rf"(?:{_WORD}[,.:;]? +){{1,40}}$", re.ASCII)
_FIRST_WORDS = re.compile(rf"(?:[,.:;]? +{_WORD})+", re.ASCII)


def mark_latin(tree: Element) -> None:
    """Give `dir="ltr"` to each paragraph that is all in such a script, and to each such phrase
    that has an element in it."""
    for paragraph in tree.iter("p"):
        if _is_left_to_right(paragraph) and not paragraph.get("class"):
            paragraph.set("dir", "ltr")
    for phrase in list(tree.iter(*_PHRASES)):
        if _is_left_to_right(phrase) and not phrase.xpath("ancestor::*[@dir='ltr']"):
            _gather_neighbours(phrase)


def _is_left_to_right(element: Element) -> bool:
    kinds = {unicodedata.bidirectional(letter) for letter in element.text_content()}
    return "L" in kinds and not kinds & {"R", "AL"}


def _gather_neighbours(phrase: Element) -> None:
    """Wrap an element together with the Latin words on each side of it, if there are any."""
    parent, previous = next(phrase.iterancestors()), phrase.getprevious()
    before = (parent.text if previous is None else previous.tail) or ""
    after = phrase.tail or ""
    leading, trailing = _LAST_WORDS.search(before), _FIRST_WORDS.match(after)
    if not (leading or trailing):
        return
    span = wrap(phrase, new("span", dir="ltr"))
    if leading:
        span.text = leading[0]
        if previous is None:
            parent.text = before[: leading.start()]
        else:
            previous.tail = before[: leading.start()]
    if trailing:
        extend(span, [trailing[0]])
        span.tail = after[trailing.end() :]
