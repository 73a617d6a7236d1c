"""The e-book's contents, which are also its reader's menu."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from sheetgen.documents.book.model import Book, Chapter, ContentsEntry


class NavigationLine(NamedTuple):
    url: str
    title: str
    below: list["NavigationLine"]


def navigation_of(book: Book, addresses: Mapping[str, str]) -> list[NavigationLine]:
    """Nest a book's contents. Every chapter is in them, however shallow the author's are."""
    headings = defaultdict[Chapter, list[ContentsEntry]](list)
    for line in book.contents():
        if line.id != line.chapter.id:
            headings[line.chapter].append(line)

    def line_for(chapter: Chapter) -> NavigationLine:
        """Return a chapter's line, with its headings and then its own chapters under it."""
        title = f"{chapter.number}. {chapter.title}" if chapter.number else chapter.title
        top = NavigationLine(addresses[chapter.id], title, [])
        open_lines = {-1: top}  # by level: those that the next heading may be under
        for heading in headings[chapter]:
            open_lines = {
                level: line for level, line in open_lines.items() if level < heading.level
            }
            line = NavigationLine(addresses[heading.id], heading.title, [])
            open_lines[max(open_lines)].below.append(line)
            open_lines[heading.level] = line
        top.below.extend(map(line_for, chapter.children))
        return top

    return list(map(line_for, book.top))
