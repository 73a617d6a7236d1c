"""HTML into pages, and pages into a part of a PDF."""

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
from sheetgen.render.weasy.listening import listening
from sheetgen.render.weasy.losses import left_out, off_the_page, text_boxes
from sheetgen.render.weasy.ornaments import share_frames
from sheetgen.render.weasy.patches import (
    columns,  # noqa: F401
    drawing,  # noqa: F401
    footnotes,  # noqa: F401
    pictures,  # noqa: F401
    savings,  # noqa: F401
)
from sheetgen.render.weasy.pdf.fonts import Unembedded
from sheetgen.render.weasy.pdf.objects import Finisher, follow, mend_tags, named_places, pages_of
from sheetgen.render.weasy.pdf.parts import Leaf, leaves_of
from sheetgen.render.weasy.shortcuts import trimmed
from sheetgen.render.weasy.stylesheets import parse_styles


class _Document(Document):  # type: ignore[misc]
    @classmethod
    def _build_layout_context(cls, html: Any, *others: Any) -> Any:
        """The styles are kept, to tell text that is hidden from text that is lost."""
        context = super()._build_layout_context(html, *others)
        html.style_for = context.style_for
        return context


def lay_out(context: Context, html: str, styles: list[Style]) -> list[Page]:
    fonts, sheets, fetchers = parse_styles(context, styles, html)
    own_style = next((style.file for style in reversed(styles) if not style.bundled), "")
    with listening(context, context.place, own_style) as fetcher:
        source = HTML(string=trimmed(html), base_url=BASE_URL, url_fetcher=fetcher)
        document = _Document._render(
            source, fonts, None, None, DEFAULT_OPTIONS | {"stylesheets": sheets}
        )
        lost = left_out(source.etree_element, document.pages, source.style_for)
        for text in islice(lost, 3):
            message = f"{quoted(text)} found no place on a page. Try another paper size, or split "
            fetcher.report.append(Problem(context.place, message + "it up.", draftable=True))
    problems = tuple(problem for each in (*fetchers, fetcher) for problem in each.report)
    used = frozenset(path for each in (*fetchers, fetcher) for path in each.used)
    pages = []
    for laid in document.pages:
        laid.fonts, laid.fetcher, box = fonts, fetcher, laid._page_box
        left, top = box.content_box_x(), box.content_box_y()
        body = Area(left, top, left + box.width, top + box.height)
        anchors = {name: Area(*area) for name, area in laid.anchors.items()}
        size, language, name = (laid.width, laid.height), document.metadata.lang, box.page_type.name
        pages.append(Page(*size, body, anchors, language, problems, used, laid, name))
    share_frames(pages)
    return pages


def write(context: Context, title: str, pages: list[Page], finisher: Finisher | None) -> Printed:
    report = Report(dict.fromkeys(problem for page in pages for problem in page.problems))
    laid, leaves = [_Drawn(page.laid) for page in pages], list[Leaf]()
    for text in (text for page in laid for text in off_the_page(page)):
        message = f"{quoted(text)} runs off the page. Shorten it, or check your own styles."
        report.append(Problem(context.place, message, draftable=True))
    # WeasyPrint drops a link whose target it lacks, and that may be in another part.
    targets = {target for page in laid for kind, target, *_ in page.links if kind == "internal"}
    elsewhere = targets - {name for page in laid for name in page.anchors}
    laid[0].anchors = laid[0].anchors | dict.fromkeys(elsewhere, (0, 0, 0, 0))

    def finish(document: Any, pdf: pydyf.PDF) -> None:
        names = named_places(pdf)
        pairs = zip(names[::2], names[1::2], strict=True)
        names[:] = [item for pair in pairs if pair[0].string not in elsewhere for item in pair]
        for page, written in zip(laid, pages_of(pdf), strict=True):
            if page.slots:
                slots.cut_out(follow(pdf, written["Contents"]), page.slots, document.fonts.drawn())
        mend_tags(pdf)
        if finisher:
            finisher(pdf)
        levels = [bookmark[0] for page in laid for bookmark in page.bookmarks]
        leaves.extend(leaves_of(pdf, document.fonts.faces(), levels))
        pdf.objects, pdf.info = pdf.objects[:3], {}  # which leaves WeasyPrint nothing to write

    about = DocumentMetadata(title, generator=f"sheetgen {__version__}", lang=pages[0].language)
    with listening(context, context.place) as fetcher:
        document = Document(laid, about, fetcher, laid[0].fonts, {}, None)
        document.fonts = Unembedded()
        document.write_pdf(pdf_variant="pdf/ua-1", finisher=finish)
    fetchers = {fetcher, *(page.fetcher for page in laid)}  # an SVG fetches as it is drawn
    report += [problem for each in fetchers for problem in each.report]
    used = frozenset(path for page in pages for path in (*page.used, *page.laid.fetcher.used))
    return Printed(tuple(leaves), report.in_order(), used)


class _Drawn:
    """WeasyPrint's page, for one writing. It notes where its slots were drawn."""

    def __init__(self, page: Any) -> None:
        self.page, self.anchors, self.slots = page, page.anchors, dict[int, Any]()

    def __getattr__(self, name: str) -> Any:
        return getattr(self.page, name)

    def paint(self, stream: Any, scale: float) -> None:
        boxes = slots.show_digits(text_boxes(self.page))
        self.page.paint(stream, scale)
        self.slots = {stream._tags[box]["mcid"]: box for box in boxes}
