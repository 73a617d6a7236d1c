"""Cuts a file's tree into chapters, each with one title; and nests and numbers them."""

import re

from sheetgen.documents.book.model import Book, Chapter
from sheetgen.documents.book.read.lists import Node
from sheetgen.documents.book.read.sources import Source, title_from, yes_or_no
from sheetgen.markdown.elements import HEADINGS, Element, is_empty, new, select, text_of
from sheetgen.names import match_key

_OWN_NUMBER = re.compile(r"(?i)[0-9ivx]+[.:)]|[0-9]+ [-–—]|chapter|part ")
_PART = re.compile(r"(?i)(part|book|teil|partie|parte|część|часть) ")
_ENTRIES = 6  # so many short notes in a folder are the entries of a list, not chapters
_ENTRY_LETTERS = 3_000
_ROMAN = ((100, "C"), (90, "XC"), (50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"))


def _is_alike(one: str, other: str) -> bool:
    a, b = match_key(one), match_key(other)
    return bool(a and b) and (a in b or b in a)


def _is_content(block: Element) -> bool:
    return not (block.tag in ("a", "hr") or block.get("class") == "page-break") or bool(
        text_of(block)
    )


def openers(tree: Element, node: Node, *, is_whole: bool) -> tuple[list[Element], Element | None]:
    """The headings that open chapters; and the first, if it is the title of all of the file."""
    for heading in list(tree.iter(*HEADINGS)):
        if not text_of(heading):
            heading.drop_tag()
    tops = list(tree.iterchildren(*HEADINGS))
    if not tops or not node.source:
        return [], None
    levels = sorted({str(heading.tag) for heading in tops})
    highest = [heading for heading in tops if heading.tag == levels[0]]
    above = (block for block in tops[0].itersiblings(preceding=True) if _is_content(block))
    is_titled = all(block.tag == "figure" for block in above) and not (tree.text or "").strip()
    first = tops[0] if is_titled and tops[0] is highest[0] else None
    if is_whole:
        below = [heading for heading in tops if heading.tag in levels[1:2]]
        is_under_one = len(highest) == 1 or (
            below and tops.index(below[-1]) < tops.index(highest[1])
        )
        if first is not None and len(below) > 2 and is_under_one:
            return highest + below, first
        return highest, first if len(highest) == 1 else None
    if node.may_split and levels[0] == "h1":
        return highest, first
    names = (node.title, node.source.name, node.source.path.stem)
    is_named = any(_is_alike(text_of(tops[0]), name) for name in names)
    has_no_name = node.source.is_first or not re.search(r"[^\W\d_]", node.source.name)
    is_title = is_titled and has_no_name
    is_title |= levels[0] == "h1" and (is_titled or is_named or has_no_name)
    if highest == tops[:1] and is_title:
        return highest, highest[0]
    return ([tops[0]], tops[0]) if is_named and is_titled else ([], None)


def cut(tree: Element, starts: list[Element], node: Node, source: Source) -> list[Chapter]:
    """What stands above the first heading goes under it, unless it is a chapter's worth."""
    sections, opening = [new("section", new("h1", node.title or source.name))], set(starts)
    if (tree.text or "").strip():
        sections[0].append(new("p", tree.text or ""))
    for block in list(tree):
        loose, block.tail = block.tail or "", None
        if block in opening:
            sections.append(new("section"))
        sections[-1].extend([block, *([new("p", loose)] if loose.strip() else [])])
    lead = sections[0][1:]
    is_slight = all(block.tag == "figure" or not _is_content(block) for block in lead)
    if starts and (is_slight or not node.may_split or _is_alike(source.name, text_of(starts[0]))):
        sections[1][1:1] = lead
        del sections[0]
    chapters = [Chapter(_in_order(section), source.place) for section in sections]
    label = node.title or source.get("title")
    is_vague = match_key(label) in (
        "home",
        "index",
        "readme",
        match_key(title_from(source.path.stem)),
    )
    if label and not is_vague:
        chapters[0].label = label
    return chapters


def _in_order(section: Element) -> Element:
    """Screen readers and PDF/UA want headings that skip no level."""
    first, *rest = section.iter(*HEADINGS)
    first.tag, above = "h1", list[str]()
    for heading in rest:
        above = [*(name for name in above if name < str(heading.tag)), str(heading.tag)]
        heading.tag = HEADINGS[min(len(above), 5)]
    for rule in list(section.iter("hr"))[::-1]:  # one beside a title or at the end parts nothing
        after = rule.getnext()
        if after is None or after.tag in HEADINGS or rule.getprevious() is first:
            rule.drop_tree()
    while section[-1].get("class") == "page-break":
        del section[-1]
    for name in select(section, './/div[@class="stat-block"]/p[1][@class="label"]'):
        above_it = next(name.iterancestors()).getprevious()
        if above_it is None or above_it.tag not in HEADINGS:
            continue
        if match_key(text_of(above_it)) == match_key(text_of(name)):
            name.drop_tree()
    return section


def is_blank(chapter: Chapter) -> bool:
    blocks = chapter.tree[1:]
    return all(is_empty(block) and not _is_content(block) for block in blocks)


def is_part_title(chapter: Chapter) -> bool:
    return bool(_PART.match(chapter.title)) and is_blank(chapter)


def in_parts(chapters: list[Chapter]) -> list[Chapter]:
    """Within one file, a heading such as Part One with nothing under it holds those after it."""
    top: list[Chapter] = []
    for chapter in chapters:
        if is_part_title(chapter) and chapter is not chapters[-1]:
            chapter.kind = "part"
        has_part = top and top[-1].kind == "part" and chapter.kind != "part"
        (top[-1].children if has_part else top).append(chapter)
    return top


def is_a_part(node: Node, children: list[Chapter]) -> bool:
    if node.is_part is not None or not children:
        return bool(node.is_part and children)
    if len(children) < _ENTRIES or any(child.children for child in children):
        return True
    sizes = sorted(len(child.tree.text_content()) for child in children)
    return sizes[len(sizes) // 2] > _ENTRY_LETTERS


def flattened(chapters: list[Chapter], above: Chapter | None = None) -> list[Chapter]:
    found = []
    for chapter in chapters:
        if above:
            chapter.depth = above.depth + 1
            chapter.kind = "chapter" if above.kind == "part" else "section"
            chapter.level = 0 if above.kind == "part" else above.level + 1
        found += [chapter, *flattened(chapter.children, chapter)]
    return found


def number(book: Book, unnumbered: set[Chapter]) -> None:
    """A preface has no number, nor has any chapter where the author numbers them."""
    wanted = yes_or_no(book.about.get("numbered", ""))
    for kind, shown in (("part", _roman), ("chapter", str)):
        some = [
            chapter
            for chapter in book.chapters
            if chapter.kind == kind
            and chapter not in unnumbered
            and chapter.tree[0].get("data-unnumbered") is None
        ]
        titles = (title for chapter in some for title in (chapter.title, text_of(chapter.tree[0])))
        if wanted is False or (
            not wanted and (len(some) < 2 or any(map(_OWN_NUMBER.match, titles)))
        ):
            continue
        has_preface = some and some[0] is book.chapters[0] and some[0].title == book.title
        for count, chapter in enumerate(some[1:] if has_preface else some, 1):
            chapter.number = shown(count)


def _roman(count: int) -> str:
    return next(
        (sign + _roman(count - size) for size, sign in _ROMAN if count >= size), "I" * count
    )
