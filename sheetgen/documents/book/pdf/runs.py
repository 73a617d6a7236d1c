"""Divides a book into runs of pages. Each starts on a fresh page, so that it can be set alone."""

from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from sheetgen.documents.book.model import Book, Chapter
from sheetgen.documents.book.pdf.geometry import Geometry
from sheetgen.markdown.elements import Element, html_of, new

_SHORT = 3  # pages: where most chapters are shorter, they follow one another on a page
_RUN = 60_000  # letters, after which the next such chapter starts a run
_LONGEST = 130_000  # and after which a section does, to spare memory
_PICTURE, _ROW, _HEADING = 900, 40, 60  # the letters that would fill the same room


class Piece(NamedTuple):
    """A chapter, or a stretch of a very long one."""

    html: str
    kind: str  # "part", "chapter", "section", or "rest" for what goes on from the last run
    id: str
    number: str
    opens: bool  # a page of its own, with a large heading
    is_top: bool  # under no part
    contents: tuple[tuple[str, str, str], ...]  # a part's chapters: id, number and title


class Run(NamedTuple):
    pieces: tuple[Piece, ...]
    pictures: tuple[tuple[str, str], ...]  # each one's number in the book, and its address
    digits: tuple[tuple[str, int], ...]  # the room to hold for the page of each link's target


def _letters(element: Element) -> int:
    extra = {"img": _PICTURE, "svg": _PICTURE, "tr": _ROW, "h2": _HEADING, "h3": _HEADING}
    return len(element.text_content()) + sum(
        extra[str(inner.tag)] for inner in element.iter(*extra)
    )


def runs_of(book: Book, page: Geometry, urls: list[str]) -> list[Run]:
    sizes = {chapter: _letters(chapter.tree) for chapter in book.chapters}

    def whole(chapter: Chapter) -> int:
        return sizes[chapter] + sum(map(whole, chapter.children))

    lengths = [page.pages_for(whole(c)) for c in book.chapters if c.kind == "chapter"] or [0]
    run_on = median(lengths) < _SHORT and len(lengths) > 1 and not starts_right(book)
    groups: list[list[tuple[Piece, Element]]] = []
    length, guess, digits, apart = 0, 3.0, {"contents": 1}, book.after_parts
    for chapter in book.chapters:
        opens = chapter.kind == "part" or (chapter.kind == "chapter" and not run_on)
        opens |= chapter.id in apart
        listed = [(c.id, c.number, c.title) for c in chapter.children if chapter.kind == "part"]
        for index, tree in enumerate(_stretches(chapter, sizes[chapter])):
            kind, size = "rest" if index else chapter.kind, _letters(tree)
            is_full = length > (_RUN if chapter.kind == "chapter" else _LONGEST)
            if opens or index or is_full or not groups:
                groups.append([])
                length, guess = 0, int(guess + 0.99) + 0.3
            contents = () if run_on or index else tuple(listed)
            is_top = not chapter.depth
            piece = Piece(html_of(tree), kind, chapter.id, chapter.number, opens, is_top, contents)
            groups[-1].append((piece, tree))
            length += size
            for block in tree:
                guess += page.pages_for(_letters(block))
                room = len(str(int(guess * 1.05 + 0.5)))
                digits |= dict.fromkeys(block.xpath("descendant-or-self::*/@id"), room)
    return [_run(group, urls, digits) for group in groups]


def starts_right(book: Book) -> bool:
    return book.about.get("startright", "").lower() in ("true", "yes")


def _stretches(chapter: Chapter, size: int) -> Iterator[Element]:
    tree = chapter.copy(down=chapter.level) if chapter.level or size > _LONGEST else chapter.tree
    if size <= _LONGEST:
        yield tree
        return
    stretch, length, share = new("section"), 0, size / (size // _LONGEST + 1)
    for block in list(tree):
        if length > (share if block.tag in ("h2", "h3") else 2 * _LONGEST):
            yield stretch
            stretch, length = new("section"), 0
        stretch.append(block)
        length += _letters(block)
    yield stretch


def _run(group: list[tuple[Piece, Element]], urls: list[str], digits: dict[str, int]) -> Run:
    """With only what it needs of the book, so that it stays the same when the rest changes."""
    sources = {image.get("src", "") for _, tree in group for image in tree.iter("img")}
    targets = {link.get("href", "")[1:] for _, tree in group for link in tree.iter("a")}
    return Run(
        tuple(piece for piece, _ in group),
        tuple((source, urls[int(source)]) for source in sorted(sources) if source.isdecimal()),
        tuple((str(target), digits[target]) for target in sorted(targets & digits.keys())),
    )
