"""The tree that says which of a book's files is under which."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from sheetgen.documents.book.read.book_files import BookFile


@dataclass(eq=False)
class OutlineItem:
    """A file, or only a title, with what is under it."""

    file: BookFile | None
    title: str = ""
    children: list["OutlineItem"] = field(default_factory=list)
    is_part: bool | None = False  # None where the size of its chapters decides
    is_numbered: bool = True
    may_split: bool = False  # into a chapter for each # heading


def all_items(items: list[OutlineItem]) -> Iterator[OutlineItem]:
    """Yield each item, and then those under it."""
    for item in items:
        yield item
        yield from all_items(item.children)


def paths_in(items: list[OutlineItem]) -> set[Path]:
    """Return the files of these items, and of all those under them."""
    return {item.file.path for item in all_items(items) if item.file}
