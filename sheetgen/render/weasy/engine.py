"""The one module that imports WeasyPrint. It only logs its troubles; here they become problems."""

import atexit
import logging
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import unquote
from weakref import WeakSet

from weasyprint import CSS, HTML, Document
from weasyprint.document import DocumentMetadata
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher, URLFetcherResponse

from sheetgen import __version__
from sheetgen.names import quoted
from sheetgen.problems import Failure, Place, Problem, Report
from sheetgen.render.assets import BASE_URL, fetch
from sheetgen.render.context import Context
from sheetgen.render.pages import Area, Page, Printed
from sheetgen.render.styles import Style
from sheetgen.render.weasy.joining import Joiner
from sheetgen.render.weasy.losses import left_out, off_the_page
from sheetgen.render.weasy.objects import Finisher, mend_tags
from sheetgen.render.weasy.shortcuts import trimmed, with_values

_FONT_SETS: WeakSet[Any] = WeakSet()
_LOGGER = logging.getLogger("weasyprint")
# A refusal is reported by the fetcher. The other is about speed alone.
_ALREADY_SAID = re.compile("Failed to load|Font-face .* cannot be loaded|Using fontTools")


class _Fetcher(URLFetcher):  # type: ignore[misc]
    _fail_on_errors = False

    def __init__(self, context: Context, place: Place) -> None:  # with no network handlers
        self.context, self.place = context, place
        self.report, self.used = Report(), set[Path]()

    def fetch(self, url: str, headers: object = None) -> Any:
        try:
            data, kind, path = fetch(self.context, url, self.place)
        except Failure as failure:
            self.report += failure.problems  # WeasyPrint swallows those inside an SVG
            raise
        self.used |= {path} if path else set()
        return URLFetcherResponse(url, data, {"Content-Type": kind})


class _Listener(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.said: list[str] = []
        self.undrawn: dict[str, None] = {}

    def emit(self, record: logging.LogRecord) -> None:
        if str(record.msg).startswith(".notdef") and isinstance(record.args, tuple):
            self.undrawn[str(record.args[0])] = None
        else:
            self.said.append(" ".join(record.getMessage().split()))


@contextmanager
def _listening(context: Context, place: Place, own_style: str = "") -> Iterator[_Fetcher]:
    """Gives a fetcher, which gathers the problems and the files that were used."""
    listener, fetcher = _Listener(), _Fetcher(context, place)
    _LOGGER.addHandler(listener)
    try:
        yield fetcher
    except Failure:
        raise
    except OSError as error:
        if not error.errno:  # Pillow's, about an image
            raise Failure.at(place, f"An image can't be printed: {error}.") from error
        message = f"Temporary files can't be written: {error.strerror}. Is the disk full?"
        raise Failure.at(context.place, message) from error
    except Exception as error:  # odd CSS or a bad SVG can break WeasyPrint in any way
        message = f"This can't be laid out ({type(error).__name__}: {error}). Check its images "
        raise Failure.at(place, message + "and any styles of your own.") from error
    finally:
        _LOGGER.removeHandler(listener)
    refused = bool(fetcher.report)
    for text in listener.said:
        line = re.search(r" at ([0-9]+):([0-9]+)", text)
        where = Place(place.file, int(line[1])) if line and place.file.endswith(".css") else place
        if text.startswith("Ignored") and where == place:  # found late, through a variable
            where = Place(own_style or place.file)
        if image := re.match(r"Failed to (?:load|render) .*?([^/?']+)(?:\?[0-9]+)?(?:'|$)", text):
            text = f"Failed to load {unquote(image[1])}. Save it again as JPEG, PNG or plain SVG."
        if not (_ALREADY_SAID.match(text) and (refused or text.startswith("Using"))):
            severity = "warning" if text.startswith(("Ignored", "Unknown", "Anchor")) else "error"
            fetcher.report.append(Problem(where, text, severity, draftable=severity == "error"))  # type: ignore[arg-type]
    fetcher.report += _undrawn(context, list(listener.undrawn))


def _undrawn(context: Context, letters: list[str]) -> Iterator[Problem]:
    def problem(place: Place, field: str, some: list[str]) -> Problem:
        named = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in some[:12])
        named += " and more" if len(some) > 12 else ""
        script = unicodedata.name(some[0], "these").split()[0] if some[0].isalpha() else "these"
        return Problem(
            place,
            f"No installed font can draw {named} in {field}. Install "
            f"one that has {script} characters, such as a Noto font, or type something else.",
        )

    left = dict.fromkeys(letters)
    for phrase in context.phrases if letters else ():
        if some := [letter for letter in letters if letter in phrase.text]:
            yield problem(phrase.place, phrase.field, some)
            left = {letter: None for letter in left if letter not in some}
    if left:
        yield problem(context.place, "this document", list(left))


@lru_cache(maxsize=1)
def _typesetter(_owner: Context | None) -> tuple[Any, dict[Style, Any]]:
    """Fonts and parsed styles, which are slow to make, for as long as their owner stays."""
    _FONT_SETS.add(fonts := FontConfiguration())
    return fonts, {}


@atexit.register
def _remove_copies_of_fonts() -> None:
    """WeasyPrint leaves that to the garbage collector, which doesn't run as sheetgen ends."""
    for fonts in _FONT_SETS:
        fonts.__del__()


def _fonts_and_stylesheets(
    context: Context, styles: list[Style], report: Report, used: set[Path]
) -> tuple[Any, list[Any]]:
    # A user's style that draws on other files is parsed for each document: they may have changed.
    linking = [s for s in styles if re.search(r"url\(|@import", s.text) and not s.bundled]
    fonts, parsed = _typesetter(context if linking else None)
    texts = with_values([style.text for style in styles])
    styles = [style._replace(text=text) for style, text in zip(styles, texts, strict=True)]
    for style in styles:
        if style not in parsed:
            with _listening(context, Place(style.file)) as fetcher:
                css = CSS(
                    string=style.text, base_url=style.url, url_fetcher=fetcher, font_config=fonts
                )
            parsed[style] = css, fetcher
        report += parsed[style][1].report
        used |= parsed[style][1].used
    # Each style is matched against every element, even one that has only fonts or a comment.
    ruling = [s for s in styles if re.sub(r"(?s)/\*.*?\*/|@font-face[^}]*}", "", s.text).strip()]
    return fonts, [parsed[style][0] for style in ruling]


def lay_out(context: Context, html: str, styles: list[Style]) -> list[Page]:
    report, used = Report(), set[Path]()
    fonts, stylesheets = _fonts_and_stylesheets(context, styles, report, used)
    own_style = next((style.file for style in reversed(styles) if not style.bundled), "")
    with _listening(context, context.place, own_style) as fetcher:
        source = HTML(string=trimmed(html), base_url=BASE_URL, url_fetcher=fetcher)
        document = source.render(fonts, stylesheets=stylesheets)
    if not any(re.search(r"display *: *none", s.text) for s in styles if not s.bundled):
        for text in islice(left_out(source.etree_element, document.pages), 3):
            fix = "Try another paper size, or split it up."
            message = f"{quoted(text)} found no place on a page. {fix}"
            report.append(Problem(context.place, message, draftable=True))
    problems, all_used = (*report, *fetcher.report), frozenset(used | fetcher.used)
    pages = []
    for laid in document.pages:
        laid.fonts, laid.fetcher, box = fonts, fetcher, laid._page_box
        left, top = box.content_box_x(), box.content_box_y()
        body = Area(left, top, left + box.width, top + box.height)
        anchors = {name: Area(*area) for name, area in laid.anchors.items()}
        language = document.metadata.lang
        pages.append(
            Page(laid.width, laid.height, body, anchors, language, problems, all_used, laid)
        )
    return pages


def write(context: Context, title: str, pages: list[Page], finisher: Finisher | None) -> Printed:
    report = Report(dict.fromkeys(problem for page in pages for problem in page.problems))
    laid, joiner = [page.laid for page in pages], Joiner()
    for text in (text for page in laid for text in off_the_page(page)):
        message = f"{quoted(text)} runs off the page. Shorten it, or check your own styles."
        report.append(Problem(context.place, message, draftable=True))

    def finish(_: object, pdf: Any) -> None:
        mend_tags(pdf)
        if finisher:
            finisher(pdf)
        joiner.take(pdf)

    about = DocumentMetadata(
        title=title, generator=f"sheetgen {__version__}", lang=pages[0].language
    )
    with _listening(context, context.place) as fetcher:
        document = Document(laid, about, fetcher, laid[0].fonts, {}, None)
        document.write_pdf(pdf_variant="pdf/ua-1", finisher=finish)
    for each in {fetcher, *(page.fetcher for page in laid)}:  # an SVG fetches as it is drawn
        report += each.report
    used = frozenset(path for page in pages for path in (*page.used, *page.laid.fetcher.used))
    return Printed(joiner, report.in_order(), used)
