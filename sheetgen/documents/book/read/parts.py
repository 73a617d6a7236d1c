"""Puts a book's chapters in their parts, in reading order, and numbers them."""

import re
from itertools import zip_longest

from sheetgen.documents.book.model import Book, Chapter
from sheetgen.documents.book.read.book_files import yes_or_no
from sheetgen.documents.book.read.chapters import (
    BREAK_BEFORE,
    PART_TITLE,
    are_slight,
    is_page_break,
)
from sheetgen.documents.book.read.outline_items import OutlineItem
from sheetgen.markdown.elements import new, text_of

_OWN_NUMBER = re.compile(r"(?i)[0-9ivx]+[.:)]|[0-9]+ [-–—]|chapter|part ")
# So many notes in a folder, most of them so short, are the entries of one chapter.
_LEAST_ENTRIES = 6
_ENTRY_LETTERS = 3_000
_ROMAN = {100: "C", 90: "XC", 50: "L", 40: "XL", 10: "X", 9: "IX", 5: "V", 4: "IV", 1: "I"}


def is_part_title(chapter: Chapter) -> bool:
    """Say whether a chapter is only a heading such as Part One, perhaps with a picture."""
    return bool(PART_TITLE.match(chapter.title)) and are_slight(chapter.tree[1:])


def in_parts(chapters: list[Chapter]) -> list[Chapter]:
    """Put one file's chapters under the part's title before them, and return those at the top."""
    top: list[Chapter] = []
    for chapter in chapters:
        if is_part_title(chapter) and chapter is not chapters[-1]:
            chapter.kind = "part"
        if top and top[-1].kind == "part" and chapter.kind != "part":
            top[-1].children.append(chapter)
        else:
            top.append(chapter)
    return top


def is_a_part(item: OutlineItem, children: list[Chapter]) -> bool:
    """Say whether an item is a part with chapters, and not a chapter with sections."""
    if item.is_part is not None:
        return item.is_part
    if len(children) < _LEAST_ENTRIES or any(child.children for child in children):
        return True
    lengths = sorted(len(child.tree.text_content()) for child in children)
    return lengths[len(lengths) // 2] > _ENTRY_LETTERS


def flattened(chapters: list[Chapter], parent: Chapter | None = None) -> list[Chapter]:
    """Return chapters and all those under them, in reading order, with their kinds and depths."""
    found = []
    for chapter in chapters:
        if parent:
            chapter.depth = parent.depth + 1
            chapter.kind = "chapter" if parent.kind == "part" else "section"
            chapter.level = 0 if parent.kind == "part" else parent.level + 1
            chapter.entries_start_pages |= parent.entries_start_pages
        found += [chapter, *flattened(chapter.children, chapter)]
    return found


def settle_page_breaks(chapters: list[Chapter]) -> None:
    """Leave each `\\page` between two chapters as one break, at the end of the earlier."""
    wanted = {chapter for chapter in chapters if chapter.tree.attrib.pop(BREAK_BEFORE, None) == ""}
    for chapter, following in zip_longest(chapters, chapters[1:]):
        has_break = following in wanted
        while is_page_break(chapter.tree[-1]):
            del chapter.tree[-1]
            has_break = True
        if has_break and following and chapter.kind != "part":  # which has a page to itself
            chapter.tree.append(new("div", class_="page-break"))


def number(book: Book, unnumbered: set[Chapter]) -> None:
    """Number the parts and the chapters, unless the author has. A preface has no number."""
    is_wanted = yes_or_no(book.about.get("numbered", ""))
    for kind, numeral in (("part", _roman), ("chapter", str)):
        chapters = [
            chapter
            for chapter in book.chapters
            if chapter.kind == kind
            and chapter not in unnumbered
            and chapter.tree[0].get("data-unnumbered") is None
        ]
        titles = (title for each in chapters for title in (each.title, text_of(each.tree[0])))
        would_help = len(chapters) > 1 and not any(map(_OWN_NUMBER.match, titles))
        if not (would_help if is_wanted is None else is_wanted):
            continue
        if chapters and chapters[0] is book.chapters[0] and chapters[0].title == book.title:
            del chapters[0]
        for count, chapter in enumerate(chapters, 1):
            chapter.number = numeral(count)


def _roman(count: int) -> str:
    numeral = ""
    for value, letters in _ROMAN.items():
        times, count = divmod(count, value)
        numeral += letters * times
    return numeral
