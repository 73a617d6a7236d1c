"""Cuts one file's tree into chapters, each with one title."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from sheetgen.documents.book.model import Chapter
from sheetgen.documents.book.read.book_files import BookFile, title_from
from sheetgen.documents.book.read.outline_items import OutlineItem
from sheetgen.markdown.elements import (
    HEADINGS,
    Element,
    is_empty,
    new,
    select,
    text_of,
    unwrap,
)
from sheetgen.names import match_key

BREAK_BEFORE = "data-break-before"  # marks a chapter that `\page` stood before, in its file
PART_TITLE = re.compile(r"(?i)(part|book|teil|partie|parte|część|часть) ")
_VAGUE_LABELS = ("home", "index", "readme")
_LEAST_SECTIONS = 3  # under the one title of a book in one file, for them to be its chapters


class ChapterStarts(NamedTuple):
    headings: list[Element]  # those that open chapters
    title: Element | None = None  # the first, if it is the title of all of the file


def find_starts(
    tree: Element, item: OutlineItem, file: BookFile, *, is_whole: bool
) -> ChapterStarts:
    """Choose the headings that open a file's chapters. `is_whole` says that it is all the book."""
    for heading in list(tree.iter(*HEADINGS)):
        if not text_of(heading):
            unwrap(heading)
    headings = list(tree.iterchildren(*HEADINGS))
    if not headings:
        return ChapterStarts([])
    first, top_level = headings[0], min(str(heading.tag) for heading in headings)
    highest = [heading for heading in headings if heading.tag == top_level]
    starts_file = not (tree.text or "").strip() and are_slight(first.itersiblings(preceding=True))
    title = first if starts_file and first is highest[0] else None
    if is_whole:
        return _starts_of_whole_book(headings, highest, title)
    if item.may_split and top_level == "h1":
        return ChapterStarts(highest, title)

    # The file is one chapter. Its first heading may be that chapter's title, or only a section's.
    names = (item.title, file.name, file.path.stem)
    is_named_alike = any(_are_alike(text_of(first), name) for name in names)
    is_unnamed = file.is_index or not re.search(r"[^\W\d_]", file.name)
    if top_level == "h1":
        could_be_title = starts_file or is_named_alike or is_unnamed
    else:
        could_be_title = starts_file and is_unnamed
    if (highest == [first] and could_be_title) or (is_named_alike and starts_file):
        return ChapterStarts([first], first)
    return ChapterStarts([])


def _starts_of_whole_book(
    headings: list[Element], highest: list[Element], title: Element | None
) -> ChapterStarts:
    """Choose the chapters of a book that is one file: its highest headings, or the next lower."""
    if title is None:
        return ChapterStarts(highest)
    lower_levels = {str(heading.tag) for heading in headings if heading.tag != title.tag}
    sections = [heading for heading in headings if heading.tag == min(lower_levels, default="")]
    if len(sections) >= _LEAST_SECTIONS and (
        len(highest) == 1 or headings.index(sections[-1]) < headings.index(highest[1])
    ):
        return ChapterStarts(highest + sections, title)
    if len(highest) == 1:
        return ChapterStarts(highest, title)
    stands_alone = next(filter(_is_content, title.itersiblings())) is highest[1]
    is_over_contents = title.get("data-book-title") is not None
    is_title = (stands_alone or is_over_contents) and not PART_TITLE.match(text_of(title))
    return ChapterStarts(highest, title if is_title else None)


def cut(tree: Element, starts: list[Element], item: OutlineItem, file: BookFile) -> list[Chapter]:
    """Cut a tree at these headings.

    What stands above the first is a chapter named after the file, or else goes under that heading.
    """
    untitled, *sections = _sections(tree, set(starts), item.title or file.name)
    lead = untitled[1:]
    if not sections:
        sections = [untitled]
    elif are_slight(lead) or not item.may_split or _are_alike(file.name, text_of(starts[0])):
        if any(map(is_page_break, lead)):
            sections[0].set(BREAK_BEFORE, "")
        sections[0][1:1] = [block for block in lead if not is_page_break(block)]
    else:
        sections.insert(0, untitled)
    chapters = [Chapter(_tidied(section), file.place) for section in sections]
    label = item.title or file.get("title")
    if label and match_key(label) not in (*_VAGUE_LABELS, match_key(title_from(file.path.stem))):
        chapters[0].label = label
    return chapters


def _sections(tree: Element, starts: set[Element], name: str) -> list[Element]:
    """Move a tree's blocks into a <section> for each start, after one that has `name` as title."""
    sections = [new("section", new("h1", name))]
    if tree.text and tree.text.strip():
        sections[0].append(new("p", tree.text))
    for block in list(tree):
        loose_text, block.tail = block.tail or "", None
        if block in starts:
            sections.append(new("section"))
        sections[-1].append(block)
        if loose_text.strip():
            sections[-1].append(new("p", loose_text))
    return sections


def _tidied(section: Element) -> Element:
    """Renumber a chapter's headings so that none skips a level, and drop what only repeats them."""
    title, *others = section.iter(*HEADINGS)
    title.tag = "h1"
    open_levels: list[str] = []  # as they were typed, of the headings that the next may be under
    for heading in others:
        open_levels = [level for level in open_levels if level < str(heading.tag)]
        open_levels.append(str(heading.tag))
        heading.tag = HEADINGS[min(len(open_levels), len(HEADINGS) - 1)]
    for rule in reversed(list(section.iter("hr"))):  # beside a heading or an end, it parts nothing
        after = rule.getnext()
        if (
            after is None
            or after.tag in HEADINGS
            or is_page_break(after)
            or rule.getprevious() is title
        ):
            rule.drop_tree()
    for name in select(section, './/div[@class="stat-block"]/p[1][@class="label"]'):
        for above in select(name, "../preceding-sibling::*[1]"):
            if above.tag in HEADINGS and match_key(text_of(above)) == match_key(text_of(name)):
                name.drop_tree()
    return section


def is_page_break(block: Element) -> bool:
    return block.get("class") == "page-break"


def is_blank(chapter: Chapter) -> bool:
    """Say whether a chapter has nothing to show but its title."""
    return all(is_empty(block) and not _is_content(block) for block in chapter.tree[1:])


def _is_content(block: Element) -> bool:
    """Say whether a block is more than an anchor, a rule or a page break."""
    return not (block.tag in ("a", "hr") or is_page_break(block)) or bool(text_of(block))


def are_slight(blocks: Iterable[Element]) -> bool:
    """Say whether some blocks hold no more than pictures."""
    return all(block.tag == "figure" or not _is_content(block) for block in blocks)


def _are_alike(one: str, other: str) -> bool:
    """Say whether one name is part of the other, as Knight is of The knight."""
    one, other = match_key(one), match_key(other)
    return bool(one and other) and (one in other or other in one)
