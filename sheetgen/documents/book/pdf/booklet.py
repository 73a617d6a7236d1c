"""A book as a PDF."""

import copy
import unicodedata
from functools import partial
from itertools import groupby

from bs4.element import PageElement, Tag
from markupsafe import Markup, escape

from sheetgen.describe.wording import shortened
from sheetgen.documents.book.book import Book, Chapter
from sheetgen.documents.book.pdf import tables
from sheetgen.load.measures import HALVES, WHOLES, size_of
from sheetgen.markdown.tidy import HEADINGS, new
from sheetgen.render.context import Context
from sheetgen.render.pages import Page, PageSize, Printed
from sheetgen.render.printing import lay_out, write
from sheetgen.render.weasy.impose import POINTS, Side, Spot, impose

_GAP = 7  # millimetres between columns


def pages_of(context: Context, book: Book) -> list[Page]:
    size, two_columns = size_of(context.settings.paper), context.settings.paper in HALVES
    inner, outer = (20, 16) if two_columns else (18, 14)
    width = size[0] - inner - outer
    column = (width - _GAP) / 2 if two_columns else width
    run_on = two_columns or book.game is not None  # pages are large, or chapters are short
    chapters = [
        (
            chapter,
            number,
            shortened(chapter.title, 45),
            *_body(context, book, chapter, column, width),
        )
        for chapter, number in zip(book.chapters, book.numbers, strict=True)
    ]
    render = partial(
        lay_out, context, "book.html", ["book.css", "book-fonts.css"], PageSize(*size),
        book=book, chapters=chapters, language=book.language, credit=Markup(book.credit),
        entries=sum(1 + len(chapter.sections) for chapter in book.chapters), only=(),
        running_title=shortened(book.title, 45), two_columns=two_columns, run_on=run_on,
        margins={"inner": inner, "outer": outer, "gap": _GAP},
        cover=context.url(book.cover, book.root) if book.cover else "",
    )  # fmt: skip
    pages = render(index=by_letter(book.index), tight=())
    runts = [] if run_on else _runts(pages)
    if runts:  # as a typesetter would, close up a chapter that only just spills
        trial = render(index=[], tight=runts, only=runts)
        before, after = _chapter_pages(pages), _chapter_pages(trial)
        runts = [number for number in runts if len(after[number]) < len(before[number])]
    render = partial(render, tight=runts)
    pages = render(index=by_letter(book.index)) if runts else pages
    page_of = {name: n for n, page in reversed(list(enumerate(pages))) for name in page.anchors}
    once_a_page = {
        term: list({page_of.get(name): name for name in names}.values())
        for term, names in book.index.items()
    }
    return pages if once_a_page == book.index else render(index=by_letter(once_a_page))


def _chapter_pages(pages: list[Page]) -> dict[int, list[Page]]:
    starts, ends = (
        {
            int(name.removeprefix(mark)): number
            for number, page in enumerate(pages)
            for name in page.anchors
            if name.startswith(mark)
        }
        for mark in ("start:", "end:")
    )
    return {chapter: pages[start : ends[chapter] + 1] for chapter, start in starts.items()}


def _runts(pages: list[Page]) -> list[int]:
    """The chapters whose last page is nearly empty."""
    return [
        chapter
        for chapter, own in _chapter_pages(pages).items()
        if len(own) > 1 and own[-1].anchors[f"end:{chapter}"][1] < own[-1].height * 0.35
    ]


def by_letter(index: dict[str, list[str]]) -> list[tuple[str, list[tuple[str, list[str]]]]]:
    def order(entry: tuple[str, list[str]]) -> str:
        return unicodedata.normalize("NFKD", entry[0]).upper()

    entries = sorted(index.items(), key=order)
    return [
        (letter, list(some)) for letter, some in groupby(entries, lambda entry: order(entry)[0])
    ]


def _body(
    context: Context, book: Book, chapter: Chapter, column: float, width: float
) -> tuple[Markup, Markup]:
    body = copy.copy(chapter.body)
    for image in body.find_all("img"):
        if (source := str(image["src"])).isdecimal():
            image["src"] = context.url(book.pictures[int(source)][0], book.root)
    for folded in body.find_all("details"):
        folded.name, folded["class"] = "blockquote", "note"
    for box in body.find_all("blockquote", class_=True):
        if len(box.get_text()) < 900:  # so it is kept on one page
            box["class"] = " ".join([*box.get_attribute_list("class"), "short"])
    for title in body.find_all("summary"):
        title.name, title["class"] = "p", "label"
    for link in body.find_all("a", class_="xref"):
        link["class"] = "" if link.find_parent(HEADINGS) else "xref"
    for table in body.find_all("table")[::-1]:
        tables.fit(table, column * POINTS, width * POINTS)
    title = body.h1.extract() if body.h1 else new("h1")
    # column-span fails after a long table, so a wide one stands between runs of columns.
    runs = groupby(
        body.contents, lambda node: isinstance(node, Tag) and node.get("class") == "wide"
    )
    texts = ((wide, "".join(_markup(node) for node in nodes)) for wide, nodes in runs)
    blocks = (
        f'<div class="text{"" if wide else " columns"}">{text}</div>'
        for wide, text in texts
        if text.strip()
    )
    return Markup(title.decode()), Markup("".join(blocks))


def _markup(node: PageElement) -> str:
    return node.decode() if isinstance(node, Tag) else escape(node.get_text())


def bind(context: Context, book: Book, pages: list[Page], *, two_up: bool) -> Printed:
    if not two_up:
        return write(context, book.title, pages)
    width, height = size_of(context.settings.paper)
    whole = WHOLES.get(context.settings.paper)
    paper = size_of(whole)[::-1] if whole else (2 * width, height)
    last, sides = -(-len(pages) // 4) * 4 - 1, []
    for number in range((last + 1) // 2):
        pair = (number, last - number) if number % 2 else (last - number, number)
        spots = [Spot(page, paper[0] / 2 + (side - 1) * width) for side, page in enumerate(pair)]
        sides.append(Side([spot for spot in spots if spot.page < len(pages)]))
    return write(context, book.title, pages, partial(impose, paper=paper, sides=sides))
