"""Finds a chapter's entries: its spells, monsters or backgrounds, each under a heading.

Nothing marks them in Markdown. They are known by coming in a row, and being alike.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from sheetgen.markdown.elements import HEADINGS, Element, has_class, text_of

ENTRIES_START_PAGES = "data-entries-start-pages"  # marks the blocks of a chapter that asks for it

_MOST = 0.75  # of a row of sections, for the row to count as alike
_LONGEST = 8_000  # letters, of the usual entry in a row
# The fewest sections that make a row of entries, by what shows them to be alike.
_FEWEST_WITH_FACTS, _FEWEST_IN_ORDER, _FEWEST_PLAIN = 3, 4, 6
_LONGEST_PLAIN = 700  # letters, for sections that have nothing else to show that they are entries
_FACTS_WITHIN = 3  # blocks of the heading
_LONGEST_BEFORE_FACTS = 100  # letters of a block; a longer one is prose
_EMPHASIS = ("strong", "b", "em", "i")


@dataclass(eq=False)
class HeadedSection:
    """A heading, and all that is under it."""

    blocks: list[Element]  # the heading first
    sections: list["HeadedSection"] = field(default_factory=list)

    @property
    def heading(self) -> Element:
        return self.blocks[0]

    @property
    def name(self) -> str:
        return text_of(self.heading)

    @property
    def letters(self) -> int:
        return sum(len(block.text_content()) for block in self.blocks)


def entries_of(tree: Element, is_expected: bool) -> list[HeadedSection]:
    """Return the entries among a chapter's blocks. If its author has said that there are some,
    and no row of sections looks like them, they are its longest row."""
    top = _outline(tree)
    found = list(_entries_among(top))
    if found or not is_expected:
        return found
    return max(_rows(top), key=len)


def _outline(tree: Element) -> list[HeadedSection]:
    """Return the sections that are under no other."""
    top: list[HeadedSection] = []
    unfinished: list[HeadedSection] = []
    for block in tree:
        if block.tag in HEADINGS:
            unfinished = [each for each in unfinished if str(each.heading.tag) < str(block.tag)]
            section = HeadedSection([])
            (unfinished[-1].sections if unfinished else top).append(section)
            unfinished.append(section)
        for section in unfinished:
            section.blocks.append(block)
    return top


def _rows(row: list[HeadedSection]) -> Iterator[list[HeadedSection]]:
    """Yield a row of sections, and each row under them at any depth."""
    yield row
    for section in row:
        yield from _rows(section.sections)


def _entries_among(row: list[HeadedSection]) -> Iterator[HeadedSection]:
    """Yield the sections of a row if they are entries, or else the entries further down."""
    deeper = [entry for section in row for entry in _entries_among(section.sections)]
    if not deeper and _are_entries(row):
        yield from row
    else:
        yield from deeper


def _are_entries(row: list[HeadedSection]) -> bool:
    """Say whether sections mostly start with facts, are in order of name, or are many and brief."""
    if len(row) < _FEWEST_WITH_FACTS or median(section.letters for section in row) > _LONGEST:
        return False
    if sum(map(_starts_with_facts, row)) >= _MOST * len(row):
        return True
    names = [section.name.casefold() for section in row if not section.name[:1].isdecimal()]
    in_order = sum(above < below for above, below in pairwise(names))
    if len(row) >= _FEWEST_IN_ORDER and in_order > _MOST * (len(row) - 1):
        return not any(character.isdecimal() for character in names[0])  # as in Step 1, Step 2
    brief = sum(not each.sections and each.letters <= _LONGEST_PLAIN for each in row)
    return len(row) >= _FEWEST_PLAIN and brief >= _MOST * len(row)


def _starts_with_facts(section: HeadedSection) -> bool:
    """Say whether a section has just one stat block, or has a table or a line such as
    **Range:** 3 before any prose."""
    stat_blocks = sum(has_class(block, "stat-block") for block in section.blocks)
    if stat_blocks:
        return stat_blocks == 1
    for block in section.blocks[1 : 1 + _FACTS_WITHIN]:
        if _has_table(block) or _starts_with_a_label(block):
            return True
        if len(block.text_content()) > _LONGEST_BEFORE_FACTS:
            break
    return False


def _has_table(block: Element) -> bool:
    return next(block.iter("table", "dl"), None) is not None


def _starts_with_a_label(block: Element) -> bool:
    """Say whether a block's first words are in bold or italics."""
    line = next(block.iter("p", "li"), None)
    if line is None or (line.text or "").strip() or not len(line):
        return False
    return line[0].tag in _EMPHASIS
