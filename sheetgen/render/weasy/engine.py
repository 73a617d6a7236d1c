"""Calls WeasyPrint: HTML into pages, and pages into a part of a PDF."""

from itertools import islice
from typing import Any

import pydyf
from weasyprint import DEFAULT_OPTIONS, HTML, Document
from weasyprint.document import DocumentMetadata

from sheetgen import __version__
from sheetgen.names import quoted
from sheetgen.problems import Problem, Report
from sheetgen.render.assets import BASE_URL
from sheetgen.render.context import Context
from sheetgen.render.pages import Area, Page, Printed
from sheetgen.render.styles import Style
from sheetgen.render.weasy import slots
from sheetgen.render.weasy.border_images import share_border_images
from sheetgen.render.weasy.listening import Fetcher, listening
from sheetgen.render.weasy.losses import left_out, off_the_page, text_boxes
from sheetgen.render.weasy.patches.standard import patched
from sheetgen.render.weasy.pdf.fonts import Unembedded
from sheetgen.render.weasy.pdf.objects import Finisher, follow, named_places, pages_of
from sheetgen.render.weasy.pdf.parts import Leaf, leaves_of
from sheetgen.render.weasy.pdf.tags import mend_tags
from sheetgen.render.weasy.preparing import prepared
from sheetgen.render.weasy.stylesheets import parse_styles

_MOST_LOSSES_NAMED = 3
# What every PDF has: the free list's head, the tree of pages, and the catalogue.
_ESSENTIAL_OBJECTS = 3


class _DocumentWithStyles(Document):  # type: ignore[misc]
    """Leaves the computed styles on the HTML, to tell hidden text from lost text."""

    @classmethod
    def _build_layout_context(cls, html: Any, *others: Any) -> Any:
        context = super()._build_layout_context(html, *others)
        html.style_for = context.style_for
        return context


def lay_out(context: Context, html: str, styles: list[Style]) -> list[Page]:
    """Lay out HTML as pages, each of which carries the whole document's problems."""
    fonts, sheets, style_fetchers = parse_styles(context, styles, html)
    own_style = next((style.file for style in reversed(styles) if not style.bundled), "")
    with patched(), listening(context, context.place, own_style) as fetcher:
        source = HTML(string=prepared(html), base_url=BASE_URL, url_fetcher=fetcher)
        options = DEFAULT_OPTIONS | {"stylesheets": sheets}
        document = _DocumentWithStyles._render(source, fonts, None, None, options)
        lost = left_out(source.etree_element, document.pages, source.style_for)
        for text in islice(lost, _MOST_LOSSES_NAMED):
            message = (
                f"{quoted(text)} found no place on a page. Try another paper size, or split it up."
            )
            fetcher.report.append(Problem(context.place, message, draftable=True))
    for laid in document.pages:
        laid.fonts, laid.fetcher = fonts, fetcher  # for `write`, which may mix documents' pages
    pages = _pages_of(document, [*style_fetchers, fetcher])
    share_border_images(pages)
    return pages


def _pages_of(document: Any, fetchers: list[Fetcher]) -> list[Page]:
    """Wrap each of WeasyPrint's pages in what the rest of sheetgen may know of it."""
    problems = tuple(problem for fetcher in fetchers for problem in fetcher.report)
    used = frozenset(path for fetcher in fetchers for path in fetcher.used)
    pages = []
    for laid in document.pages:
        box = laid._page_box
        left, top = box.content_box_x(), box.content_box_y()
        page = Page(
            width=laid.width,
            height=laid.height,
            body=Area(left, top, left + box.width, top + box.height),
            anchors={name: Area(*area) for name, area in laid.anchors.items()},
            language=document.metadata.lang,
            problems=problems,
            used=used,
            laid=laid,
            name=box.page_type.name,
        )
        pages.append(page)
    return pages


def write(context: Context, title: str, pages: list[Page], finisher: Finisher | None) -> Printed:
    """Draw pages as a part of a PDF, which can be joined to others before it is finished."""
    report = Report(dict.fromkeys(problem for page in pages for problem in page.problems))
    drawn = [_PageToDraw(page.laid) for page in pages]
    for text in (text for page in drawn for text in off_the_page(page)):
        message = f"{quoted(text)} runs off the page. Shorten it, or check your own styles."
        report.append(Problem(context.place, message, draftable=True))
    stand_ins = _add_stand_in_anchors(drawn)
    leaves: list[Leaf] = []

    def take_leaves(document: Any, pdf: pydyf.PDF) -> None:
        """Tidy the PDF that WeasyPrint has drawn, and take its pages before it is written."""
        _remove_anchors(pdf, stand_ins)
        for page, written in zip(drawn, pages_of(pdf), strict=True):
            if page.slots:
                slots.cut_out(follow(pdf, written["Contents"]), page.slots, document.fonts.drawn())
        mend_tags(pdf)
        if finisher:
            finisher(pdf)
        bookmark_levels = [bookmark[0] for page in drawn for bookmark in page.bookmarks]
        leaves.extend(leaves_of(pdf, document.fonts.faces(), bookmark_levels))
        # WeasyPrint goes on to write the file, so leave it next to nothing to write.
        pdf.objects, pdf.info = pdf.objects[:_ESSENTIAL_OBJECTS], {}

    about = DocumentMetadata(title, generator=f"sheetgen {__version__}", lang=pages[0].language)
    with patched(), listening(context, context.place) as fetcher:
        document = Document(drawn, about, fetcher, drawn[0].fonts, {}, None)
        document.fonts = Unembedded()
        document.write_pdf(pdf_variant="pdf/ua-1", finisher=take_leaves)
    fetchers = {fetcher, *(page.fetcher for page in drawn)}  # an SVG fetches as it is drawn
    report += [problem for each in fetchers for problem in each.report]
    used = frozenset(path for page in pages for path in (*page.used, *page.laid.fetcher.used))
    return Printed(tuple(leaves), report.in_order(), used)


class _PageToDraw:
    """One of WeasyPrint's pages, for one writing. It notes where its page numbers' slots are."""

    def __init__(self, page: Any) -> None:
        self.page, self.anchors = page, page.anchors
        self.slots: dict[int, Any] = {}  # each slot's box, by the number of its marked content

    def __getattr__(self, name: str) -> Any:
        return getattr(self.page, name)

    def paint(self, stream: Any, scale: float) -> None:
        """Draw the page, with all ten digits in each slot."""
        boxes = slots.show_digits(text_boxes(self.page))
        self.page.paint(stream, scale)
        self.slots = {stream._tags[box]["mcid"]: box for box in boxes}


def _add_stand_in_anchors(pages: list[_PageToDraw]) -> set[str]:
    """Add an anchor for each link to another part, and return their names.

    WeasyPrint would drop a link whose target it lacks.
    """
    targets = {target for page in pages for kind, target, *_ in page.links if kind == "internal"}
    elsewhere = targets - {name for page in pages for name in page.anchors}
    pages[0].anchors = pages[0].anchors | dict.fromkeys(elsewhere, (0, 0, 0, 0))
    return elsewhere


def _remove_anchors(pdf: pydyf.PDF, unwanted: set[str]) -> None:
    """Take named places out of a PDF, which keeps them as one list: name, place, name, place."""
    names = named_places(pdf)
    pairs = zip(names[::2], names[1::2], strict=True)
    names[:] = [item for pair in pairs if pair[0].string not in unwanted for item in pair]
