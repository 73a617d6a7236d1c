"""Divides a book into runs of pages. Each starts on a fresh page, so that it can be set alone."""

import math
from collections.abc import Iterator
from itertools import zip_longest
from statistics import median
from typing import NamedTuple

from sheetgen.documents.book.model import Book, Chapter
from sheetgen.documents.book.pdf.geometry import Geometry
from sheetgen.documents.book.pdf.pictures import Illustration
from sheetgen.markdown.elements import Element, html_of, new

_SHORT_CHAPTER = 3  # pages: where most chapters are shorter, they follow one another on a page
_FULL_RUN = 60_000  # letters, after which the next such chapter starts a run
_LONGEST_RUN = 130_000  # and after which a section does, to spare memory
_SHORTEST_RUN = 30_000  # fewer letters than this join the run before them
# The letters that would fill the room that an element takes, over and above its text.
_EXTRA_LETTERS = {"img": 900, "svg": 900, "tr": 40, "h2": 60, "h3": 60}
_FRONT_PAGES = 3  # the cover, the credits and the contents
_OPENER = 0.3  # of a page
_MARGIN_OF_ERROR = 1.05  # it is better to hold room for a digit too many than one too few


class Listed(NamedTuple):
    """A chapter, as its part's page lists it."""

    id: str
    number: str
    title: str


class ChapterPiece(NamedTuple):
    """A chapter, or a stretch of a very long one."""

    html: str
    kind: str  # "part", "chapter", "section", or "rest" for what goes on from the last run
    id: str
    number: str
    opens: bool  # a page of its own, with a large heading
    is_top: bool  # under no part
    contents: tuple[Listed, ...]
    entries_start_pages: bool


class Run(NamedTuple):
    """Pieces that are set together. It holds only what it needs of the book, so that it stays the
    same when the rest changes."""

    pieces: tuple[ChapterPiece, ...]
    pictures: tuple[tuple[str, Illustration], ...]  # by their numbers in the book
    digits: tuple[tuple[str, int], ...]  # the room to hold for the page of each link's target
    goes_on: bool  # the next run takes up its last chapter

    @property
    def length(self) -> int:
        return sum(len(piece.html) for piece in self.pieces)


class _Stretch(NamedTuple):
    """A piece, with what is needed to share the pieces among runs."""

    piece: ChapterPiece
    tree: Element
    letters: int


def runs_of(book: Book, page: Geometry, pictures: list[Illustration]) -> list[Run]:
    """Return the book's runs. `pictures` are in the order of the book's own list."""
    groups = _grouped(list(_stretches(book, page)))
    digits = _digits_of_pages(groups, page)
    runs = []
    for group, following in zip_longest(groups, groups[1:]):
        goes_on = following is not None and following[0].piece.kind in ("section", "rest")
        runs.append(_run(group, pictures, digits, goes_on))
    return runs


def _grouped(stretches: list[_Stretch]) -> list[list[_Stretch]]:
    """Return the stretches of each run."""
    groups: list[list[_Stretch]] = []
    for stretch in stretches:
        if not groups or _must_start_run(stretch.piece) or _is_full(groups[-1], stretch.piece):
            groups.append([])
        groups[-1].append(stretch)
    joined = groups[:1]
    for group in groups[1:]:
        if _must_start_run(group[0].piece) or _letters_of(group) >= _SHORTEST_RUN:
            joined.append(group)
        else:
            joined[-1] += group
    return joined


def _must_start_run(piece: ChapterPiece) -> bool:
    return piece.opens or piece.kind == "rest"


def _is_full(group: list[_Stretch], following: ChapterPiece) -> bool:
    """Say whether a run is long enough to end before a piece."""
    return _letters_of(group) > (_FULL_RUN if following.kind == "chapter" else _LONGEST_RUN)


def _letters_of(group: list[_Stretch]) -> int:
    return sum(stretch.letters for stretch in group)


def is_set(book: Book, key: str) -> bool:
    """Say whether the book's front matter says yes to something."""
    return book.about.get(key, "").lower() in ("true", "yes")


def _letters(element: Element) -> int:
    """Return how many letters would fill the room that an element takes."""
    extra = sum(_EXTRA_LETTERS[str(inner.tag)] for inner in element.iter(*_EXTRA_LETTERS))
    return len(element.text_content()) + extra


def _stretches(book: Book, page: Geometry) -> Iterator[_Stretch]:
    """Yield each chapter, or each stretch of one that is too long for a run."""
    letters = {chapter: _letters(chapter.tree) for chapter in book.chapters}
    run_on, after_parts = _chapters_run_on(book, page, letters), book.after_parts
    for chapter in book.chapters:
        is_apart = not run_on or chapter.entries_start_pages or chapter.id in after_parts
        opens = chapter.kind == "part" or (chapter.kind == "chapter" and is_apart)
        listed = chapter.children if chapter.kind == "part" and not run_on else []
        for index, tree in enumerate(_divided(chapter, letters[chapter])):
            piece = ChapterPiece(
                html=html_of(tree),
                kind="rest" if index else chapter.kind,
                id=chapter.id,
                number=chapter.number,
                opens=opens,
                is_top=not chapter.depth,
                contents=() if index else tuple(Listed(c.id, c.number, c.title) for c in listed),
                entries_start_pages=chapter.entries_start_pages,
            )
            yield _Stretch(piece, tree, _letters(tree))


def _chapters_run_on(book: Book, page: Geometry, letters: dict[Chapter, int]) -> bool:
    """Say whether most chapters are so short that each should follow the last on its page."""

    def with_sections(chapter: Chapter) -> int:
        return letters[chapter] + sum(map(with_sections, chapter.children))

    chapters = [chapter for chapter in book.chapters if chapter.kind == "chapter"]
    if len(chapters) < 2 or is_set(book, "startright"):
        return False
    return median(page.pages_for(with_sections(each)) for each in chapters) < _SHORT_CHAPTER


def _divided(chapter: Chapter, letters: int) -> Iterator[Element]:
    """Yield a chapter's tree; in even stretches, each from a heading, if it is very long."""
    if letters <= _LONGEST_RUN:
        yield chapter.copy(down=chapter.level) if chapter.level else chapter.tree
        return
    even_share = letters / (letters // _LONGEST_RUN + 1)
    stretch, length, left = new("section"), 0, letters
    for block in list(chapter.copy(down=chapter.level)):
        # Text with no headings is divided too, but only when it is much too long.
        enough = even_share if block.tag in ("h2", "h3") else 2 * _LONGEST_RUN
        if length > enough and left > _SHORTEST_RUN:
            yield stretch
            stretch, length = new("section"), 0
        stretch.append(block)
        length += _letters(block)
        left -= _letters(block)
    yield stretch


def _digits_of_pages(groups: list[list[_Stretch]], page: Geometry) -> dict[str, int]:
    """Guess how many digits are in the number of the page that each id will be on."""
    digits, guess = {"contents": 1}, float(_FRONT_PAGES)
    for group in groups:
        guess = math.ceil(guess) + _OPENER
        for block in (block for stretch in group for block in stretch.tree):
            guess += page.pages_for(_letters(block))
            room = len(str(round(guess * _MARGIN_OF_ERROR)))
            digits |= dict.fromkeys(block.xpath("descendant-or-self::*/@id"), room)
    return digits


def _run(
    group: list[_Stretch], pictures: list[Illustration], digits: dict[str, int], goes_on: bool
) -> Run:
    """Return the run of some stretches, with just those pictures and digits that they use."""
    trees = [stretch.tree for stretch in group]
    sources = {image.get("src", "") for tree in trees for image in tree.iter("img")}
    targets = {link.get("href", "")[1:] for tree in trees for link in tree.iter("a")}
    return Run(
        tuple(stretch.piece for stretch in group),
        tuple((source, pictures[int(source)]) for source in sorted(sources) if source.isdecimal()),
        tuple((str(target), digits[target]) for target in sorted(targets & digits.keys())),
        goes_on,
    )
