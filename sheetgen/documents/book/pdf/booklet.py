"""A book as a PDF: its pieces are set apart, then joined and given their running heads."""

import math
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path

from sheetgen.describe.wording import shortened
from sheetgen.disk import images
from sheetgen.documents.book.model import Book, Mention
from sheetgen.documents.book.pdf import cover
from sheetgen.documents.book.pdf.geometry import Geometry
from sheetgen.documents.book.pdf.runs import runs_of, starts_right
from sheetgen.documents.book.pdf.typesetting import LEAST_DPI, Set, Task, typeset
from sheetgen.language import _
from sheetgen.load.sizes import WHOLES, size_of
from sheetgen.problems import Failure, Place, Problem, Report
from sheetgen.render.assets import PRESS_PIXELS, template_file
from sheetgen.render.context import Context
from sheetgen.render.pages import Made, Printed
from sheetgen.render.printing import join
from sheetgen.render.weasy.pdf import folding, joining, pdfx
from sheetgen.render.weasy.pdf.objects import Finisher
from sheetgen.render.weasy.pdf.parts import Leaf

_POINTS = 72 / 25.4
_HEADS_AT_ONCE = 26  # an even number, so that each lot starts on the right
_LONGEST_HEAD = 45
_NEAR_THE_TOP = 0.8  # of the page's height: a chapter that starts above it needs no running head
_CENTRED = ("cover", "plate", "divider")  # kinds of page that aren't moved away from the spine
_BARE = (*_CENTRED, "credits", "blank")  # and that have no running head or number


def pdf(context: Context, book: Book, output: Path) -> Made:
    settings, page = context.settings, Geometry.of(context.settings)
    if settings.print and settings.impose:
        raise Failure.at(context.place, "A printer imposes the pages. Drop --impose or --print.")
    side = PRESS_PIXELS if settings.print else images.PAGE_PIXELS
    pictures = [*book.pictures, *([(book.cover, context.place)] if book.cover else [])]
    urls = [context.url(path, book.root, side) for path, _ in pictures]
    art = urls[-1] if book.cover else ""
    sets = _sets(context, book, page, urls, art)
    printed = _headed(context, book, page, sets)
    if settings.print:
        printed = printed.padded(math.lcm(settings.signature, 2))
        sets += typeset(context, book.title, [cover.spread(context, book, art, printed.page_count)])
        finisher = _for_press(context, book, page)
        outside = output.with_stem(f"{output.stem}-cover")
        files = {output: printed.finished(finisher), outside: sets[-1].printed.finished(finisher)}
        printed = join([printed, sets[-1].printed]).noting(cover.problems(context, book))
    elif settings.impose:
        whole = WHOLES.get(settings.paper)
        paper = size_of(whole).turned() if whole else (2 * page.width, page.height)
        files = {output: printed.padded(4).finished(partial(folding.two_up, paper=paper))}
    else:
        files = {output: _finished(printed.leaves)}
    named = dict(zip(urls, pictures, strict=True))
    coarse = [_coarse(context, named.get(url), dpi) for each in sets for url, dpi in each.coarse]
    return Made(files, Report([*printed.problems, *coarse]), printed.used)


@lru_cache(maxsize=1)  # a site's copy is the same
def _finished(leaves: tuple[Leaf, ...]) -> bytes:
    return joining.finished(leaves)


def front_cover(context: Context, book: Book) -> bytes:
    """As a PDF of one page, for an e-book."""
    art = context.url(book.cover, book.root) if book.cover else ""
    [front] = typeset(context.set(print=False), book.title, [cover.front(context, book, art)])
    return front.printed.finished()


def _sets(context: Context, book: Book, page: Geometry, urls: list[str], art: str) -> list[Set]:
    runs = runs_of(book, page, urls)
    front = Task.of(
        "book-front.html",
        about=tuple(book.about.items()),
        subtitle=book.subtitle,
        credit=book.credit,
        entries=tuple(entry[:4] for entry in book.contents()),
        apart=frozenset(book.after_parts),
        has_index=bool(book.letters),
    )
    tasks = [Task.of("book.html", sum(len(p.html) for p in run.pieces), run=run) for run in runs]
    spoken = ("language", book.language)  # the text's, which may not be the labels'
    tasks = [cover.front(context, book, art), front, *tasks]
    tasks = [task._replace(values=(*task.values, spoken)) for task in tasks]
    sets = typeset(context, book.title, tasks, each=2 if len(runs) > 1 else len(tasks))
    on_right = [False, False, *(starts_right(book) and run.pieces[0].opens for run in runs)]
    count = 0
    for number, each in enumerate(sets):
        if on_right[number] and count % 2:
            before = sets[number - 1]
            padded = before.printed.padded(before.printed.page_count + 1)
            sets[number - 1] = before._replace(printed=padded, names=(*before.names, "blank"))
            count += 1
        count += each.printed.page_count
    return sets + typeset(context, book.title, [_index(book, sets)] if book.letters else [])


def _index(book: Book, sets: list[Set]) -> Task:
    """It comes last, so its page numbers are known. Each is listed once."""
    leaves = enumerate((leaf for each in sets for leaf in each.printed.leaves), 1)
    page_of = {name: number for number, leaf in leaves for name, _, _ in leaf.anchors}

    def pages(mentions: list[Mention]) -> tuple[tuple[int, str], ...]:
        found = {page_of[each.id]: each.id for each in reversed(mentions) if each.id in page_of}
        return tuple(sorted(found.items()))

    letters = tuple(
        (letter, tuple((term.name, pages(term.mentions)) for term in terms))
        for letter, terms in book.letters
    )
    return Task.of("book-index.html", letters=letters)


def _headed(context: Context, book: Book, page: Geometry, sets: list[Set]) -> Printed:
    """Running heads and numbers are set on pages of their own, and laid over the book's."""
    whole = join(each.printed for each in sets)
    names = [name for each in sets for name in each.names]
    with context.speaking():
        heads = list(_heads(book, whole))
    tasks = [
        Task.of("book-heads.html", first=start + 1, heads=tuple(heads[start:][:_HEADS_AT_ONCE]))
        for start in range(0, len(heads), _HEADS_AT_ONCE)
    ]
    over = join(
        each.printed for each in typeset(context, book.title, tasks, each=1 if len(sets) > 4 else 3)
    )
    shift, leaves = page.shift(whole.page_count) * _POINTS, []
    for number, (leaf, name) in enumerate(zip(whole.leaves, names, strict=True)):
        leaf = leaf._replace(anchors=tuple(a for a in leaf.anchors if a[0][0] != ":"))
        leaf = leaf if name in _CENTRED else leaf._replace(shift=-shift if number % 2 else shift)
        leaves.append(leaf if name in _BARE else leaf._replace(overlay=over.leaves[number]))
    return join([whole, over])._replace(leaves=tuple(leaves))


def _heads(book: Book, whole: Printed) -> Iterator[tuple[str, str, bool]]:
    """For each page: the book's title, the running chapter's, and whether one opens at its top."""
    titles = {chapter.id: chapter.title for chapter in book.chapters if chapter.kind != "section"}
    titles |= {"contents": _("Contents"), "book-index": _("Index")}
    title, current = shortened(book.title, _LONGEST_HEAD), ""
    for leaf in whole.leaves:
        opens = any(name == ":opens" for name, _x, _y in leaf.anchors)
        starting = sorted((y, titles[name]) for name, _x, y in leaf.anchors if name in titles)
        opens |= any(y > leaf.box[3] * _NEAR_THE_TOP for y, _title in starting)
        yield title, shortened(current, _LONGEST_HEAD), opens
        current = starting[0][1] if starting else current  # the lowest on the page


def _for_press(context: Context, book: Book, page: Geometry) -> Finisher:
    path = template_file(context.home, "book-press.icc")
    assert path
    changed = max(file.stat().st_mtime for file in book.used or [path])
    return pdfx.finisher(path, page.bleed, changed)


def _coarse(context: Context, picture: tuple[Path, Place] | None, dpi: int) -> Problem:
    name, place = (picture[0].name, picture[1]) if picture else ("A picture", context.place)
    message = (
        f"{name} has {dpi} dots to the inch at its printed size, and a printer wants at least "
        f"{LEAST_DPI}. Use a larger file, or print it smaller."
    )
    return Problem(place, message, "warning")
