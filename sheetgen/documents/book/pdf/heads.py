"""Running heads, page numbers and thumb tabs, which are set apart and laid over a book's pages."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from sheetgen.documents.book.model import Book
from sheetgen.documents.book.pdf.geometry import Geometry
from sheetgen.documents.book.pdf.markup import Topic
from sheetgen.documents.book.pdf.runs import is_set
from sheetgen.documents.book.pdf.typesetting import SetPage, TemplateJob, Typeset, typeset
from sheetgen.documents.measure import POINTS_PER_MM, typeface
from sheetgen.language import _
from sheetgen.render.context import Context
from sheetgen.render.pages import Printed
from sheetgen.render.printing import join
from sheetgen.render.weasy.pdf.parts import Leaf

_PAGES_TO_A_JOB = 26  # an even number, so that each job starts on the same side
_JOBS_TO_A_WORKER = 3  # they are quick, so fewer aren't worth starting one for
_HEAD_SIZE, _HEAD_TRACKING = 7.5, 0.14  # points and ems: in capitals, as wide as any theme sets it
_HEAD_SHARE = 0.85  # of the width of the text
_NEAR_THE_TOP = 0.8  # of the page's height: a chapter that starts above it needs no running head
_OPENS = ":opens"  # the id of a heading that starts a page. No id with a colon is a link's target
_CENTRED = ("cover", "plate", "divider")  # kinds of page that aren't moved away from the spine
_BARE = (*_CENTRED, "credits", "blank")  # and that have no running head or number


class Tab(NamedTuple):
    """A chapter's mark on the edge of its pages."""

    place: int  # among the book's chapters, from 0
    total: int
    label: str


class Margin(NamedTuple):
    """What stands in the margins of a page."""

    book: str
    chapter: str
    head: str  # what the running head says
    kind: str  # "opening" for a chapter's first page, "bare" for one that has no number, or none
    is_right: bool
    tab: Tab | None


def with_margins(context: Context, book: Book, parts: list[Typeset]) -> Printed:
    """Join the parts, move their pages away from the spine, and fill their margins."""
    whole = join(part.printed for part in parts)
    pages = [page for part in parts for page in part.pages]
    topics = {name: topic for part in parts for name, topic in part.topics.items()}
    with context.speaking():
        margins = list(_margins(book, pages, whole.leaves, topics, _shortener(context)))
    shift = Geometry.of(context.settings).shift(whole.page_count)
    overlays = _overlays(context, book, margins, shift)
    leaves = []
    for leaf, page, margin, overlay in zip(
        whole.leaves, pages, margins, overlays.leaves, strict=True
    ):
        targets = tuple(anchor for anchor in leaf.anchors if not anchor.name.startswith(":"))
        leaf = leaf._replace(anchors=targets)
        if page.kind not in _CENTRED:
            leaf = leaf._replace(shift=(shift if margin.is_right else -shift) * POINTS_PER_MM)
        if page.kind not in _BARE or (context.settings.gm and page.kind != "blank"):
            leaf = leaf._replace(overlay=overlay)
        leaves.append(leaf)
    return join([whole, overlays])._replace(leaves=tuple(leaves))


def _overlays(context: Context, book: Book, margins: list[Margin], shift: float) -> Printed:
    """Set a page for each of the book's, with nothing on it but what is in its margins."""
    jobs = []
    for start in range(0, len(margins), _PAGES_TO_A_JOB):
        some = tuple(margins[start : start + _PAGES_TO_A_JOB])
        jobs.append(TemplateJob.of("book-heads.html", first=start + 1, margins=some, shift=shift))
    return join(part.printed for part in typeset(context, book, jobs, _JOBS_TO_A_WORKER))


def _shortener(context: Context) -> Callable[[Sequence[str]], str]:
    """Return a function that makes a running head of one name or two, cut to fit the page."""
    face = typeface(context).styled(tracking=_HEAD_TRACKING, capitals="all")
    room = _HEAD_SHARE * Geometry.of(context.settings).text_width * POINTS_PER_MM

    def shortened(names: Sequence[str]) -> str:
        fitted = (face.shortened(name, _HEAD_SIZE, room / len(names)) for name in names)
        return " \N{EN DASH} ".join(fitted)

    return shortened


def _margins(
    book: Book,
    pages: list[SetPage],
    leaves: tuple[Leaf, ...],
    topics: dict[str, Topic],
    shortened: Callable[[Sequence[str]], str],
) -> Iterator[Margin]:
    """Yield what goes in the margins of each page."""
    titles = {chapter.id: chapter.title for chapter in book.chapters if chapter.kind != "section"}
    titles |= {"contents": _("Contents"), "book-index": _("Index")}
    tabs = _tabs(book)
    chapter, going_on = "", None  # the chapter and the topic that the last page ended in
    for number, (page, leaf) in enumerate(zip(pages, leaves, strict=True)):
        starting = [name for name in page.anchors if name in titles or name in topics]
        new_chapters = [name for name in starting if name in titles]
        own = starting[: starting.index(new_chapters[0])] if new_chapters else starting
        is_recto, opens = number % 2 == 0, _opens_chapter(page, leaf, new_chapters)
        title = titles.get(chapter, "")
        names = _named_by_head(
            book.title, title, [topics[name] for name in own], going_on, is_recto
        )
        yield Margin(
            book=shortened([book.title]),
            chapter=shortened([title]),
            head=shortened(names),
            kind="bare" if page.kind in _BARE else "opening" if opens else "",
            is_right=is_recto == (book.direction == "ltr"),
            tab=None if page.kind in _BARE or opens else tabs.get(chapter),
        )
        chapter = new_chapters[-1] if new_chapters else chapter
        going_on = topics.get(starting[-1]) if starting else going_on


def _opens_chapter(page: SetPage, leaf: Leaf, chapters: list[str]) -> bool:
    """Say whether a page starts with a chapter's title. `chapters` are those that start on it."""
    _left, _foot, _right, top = leaf.box
    heights = (y for name, _x, y in leaf.anchors if name in chapters)
    return _OPENS in page.anchors or any(y > top * _NEAR_THE_TOP for y in heights)


def _named_by_head(
    book: str, chapter: str, starting: list[Topic], going_on: Topic | None, is_recto: bool
) -> list[str]:
    """Return what a running head names. A page of entries has its first and its last, as a
    dictionary does. Other spreads name the chapter and the section, or the book and the chapter."""
    topic = starting[0] if starting else going_on
    if topic is None:
        return [chapter if is_recto else book]
    if not topic.is_entry:
        return [topic.name if is_recto else chapter]
    entries = [each.name for each in starting if each.is_entry] or [topic.name]
    return list(dict.fromkeys([entries[0], entries[-1]]))


def _tabs(book: Book) -> dict[str, Tab]:
    """Return the tab of each chapter by its id, if the book asks for tabs."""
    if not is_set(book, "tabs"):
        return {}
    chapters = [each for each in book.chapters if each.kind == "chapter"]
    return {
        chapter.id: Tab(place, len(chapters), chapter.number)
        for place, chapter in enumerate(chapters)
    }
