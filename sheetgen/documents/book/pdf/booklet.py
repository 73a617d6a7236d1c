"""A book as a PDF: its pieces are set apart, then joined and given their running heads."""

from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from sheetgen.disk import images
from sheetgen.documents.book.model import Book, Mention
from sheetgen.documents.book.pdf import cover, press
from sheetgen.documents.book.pdf.geometry import Geometry
from sheetgen.documents.book.pdf.heads import with_margins
from sheetgen.documents.book.pdf.pictures import illustration
from sheetgen.documents.book.pdf.runs import is_set, runs_of
from sheetgen.documents.book.pdf.typesetting import TemplateJob, Typeset, typeset
from sheetgen.load.sizes import WHOLES, size_of
from sheetgen.problems import Failure
from sheetgen.render.assets import PRESS_PIXELS
from sheetgen.render.context import Context
from sheetgen.render.pages import Made, Printed
from sheetgen.render.weasy.pdf import folding, joining
from sheetgen.render.weasy.pdf.parts import Leaf

_PAGES_ON_A_SHEET = 4  # when it is folded
_WORK_OF_A_CONTENTS_LINE = 150  # it takes as long to set as so many letters of a chapter


class ContentsLine(NamedTuple):
    """A line of the contents, for book-front.html."""

    id: str
    title: str
    number: str
    level: int


def pdf(context: Context, book: Book, output: Path) -> Made:
    """Return a book's PDF; or for a printer, its inside and its cover."""
    settings = context.settings
    if settings.print and settings.impose:
        raise Failure.at(context.place, "A printer imposes the pages. Drop --impose or --print.")
    pixels = PRESS_PIXELS if settings.print else images.PAGE_PIXELS
    urls = [context.url(path, book.root, pixels) for path, _place in book.pictures]
    art = context.url(book.cover, book.root, pixels) if book.cover else ""
    parts = _parts(context, book, urls, art)
    printed = with_margins(context, book, parts)
    if settings.print:
        return press.files(context, book, press.Inside(printed, parts, urls), art, output)
    if settings.impose:
        data = _imposed(context, book, printed)
    else:
        data = _finished(printed.leaves, book.direction)
    return Made({output: data}, printed.problems, printed.used)


def front_cover(context: Context, book: Book) -> bytes:
    """Return the front cover as a PDF of one page, for an e-book."""
    context = context.set(print=False)
    art = context.url(book.cover, book.root) if book.cover else ""
    [front] = typeset(context, book, [cover.front(context, book, art)])
    return front.printed.finished()


@lru_cache(maxsize=1)  # a site's copy is the same
def _finished(leaves: tuple[Leaf, ...], direction: str) -> bytes:
    return joining.finished(leaves, partial(folding.open_as_a_book, direction=direction))


def _imposed(context: Context, book: Book, printed: Printed) -> bytes:
    """Return the pages two-up, on the paper that they are half of."""
    page, whole = Geometry.of(context.settings), WHOLES.get(context.settings.paper)
    paper = size_of(whole).turned() if whole else (2 * page.width, page.height)
    two_up = partial(folding.two_up, paper=paper, direction=book.direction)
    return printed.padded(_PAGES_ON_A_SHEET).finished(two_up)


def _parts(context: Context, book: Book, urls: list[str], art: str) -> list[Typeset]:
    """Set the cover, the credits and contents, each run of chapters, and the index."""
    pictures = [illustration(path, url) for (path, _), url in zip(book.pictures, urls, strict=True)]
    runs = runs_of(book, Geometry.of(context.settings), pictures)
    jobs = [cover.front(context, book, art), _front_matter(book)]
    jobs += [TemplateJob.of("book.html", run.length, run=run) for run in runs]
    jobs_to_a_worker = 2 if len(runs) > 1 else len(jobs)  # one run alone isn't worth starting any
    front, contents, *chapters = typeset(context, book, jobs, jobs_to_a_worker)
    parts = [front, contents]
    page_count = len(front.pages) + len(contents.pages)
    for run, chapter in zip(runs, chapters, strict=True):
        if is_set(book, "startright") and run.pieces[0].opens and page_count % 2:
            parts[-1] = parts[-1].with_blank_page()
            page_count += 1
        parts.append(chapter)
        page_count += len(chapter.pages)
    if book.letters:
        parts += typeset(context, book, [_index(book, parts)])
    return parts


def _front_matter(book: Book) -> TemplateJob:
    """Return the job for the credits and the contents."""
    lines = [ContentsLine(each.id, each.title, each.number, each.level) for each in book.contents()]
    return TemplateJob.of(
        "book-front.html",
        _WORK_OF_A_CONTENTS_LINE * len(lines),
        about=tuple(book.about.items()),
        subtitle=book.subtitle,
        credit=book.credit,
        entries=tuple(lines),
        apart=frozenset(book.after_parts),
        has_index=bool(book.letters),
    )


def _index(book: Book, parts: list[Typeset]) -> TemplateJob:
    """Return the job for the index. It comes last, so its page numbers are known."""
    pages = [page for part in parts for page in part.pages]
    page_of: dict[str, int] = {}
    for number, page in enumerate(pages, 1):
        for name in page.anchors:
            page_of.setdefault(name, number)

    def numbers(mentions: list[Mention]) -> tuple[tuple[int, str], ...]:
        """Return each page once, with the id of the first mention there."""
        found = {page_of[each.id]: each.id for each in reversed(mentions) if each.id in page_of}
        return tuple(sorted(found.items()))

    letters = tuple(
        (letter, tuple((term.name, numbers(term.mentions)) for term in terms))
        for letter, terms in book.letters
    )
    return TemplateJob.of("book-index.html", letters=letters)
