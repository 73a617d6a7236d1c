"""The one module that imports WeasyPrint. It only logs its troubles; here they become problems."""

import atexit
import logging
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote
from weakref import WeakSet

from weasyprint import CSS, HTML, Document
from weasyprint.document import DocumentMetadata
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher, URLFetcherResponse

from sheetgen import __version__
from sheetgen.names import quoted
from sheetgen.problems import Failure, Place, Problem
from sheetgen.render.assets import BASE_URL
from sheetgen.render.weasy.joining import Joiner
from sheetgen.render.weasy.losses import left_out, off_the_page
from sheetgen.render.weasy.objects import mend_tags
from sheetgen.render.weasy.shortcuts import trimmed, with_values

if TYPE_CHECKING:
    from sheetgen.render.press import Finisher, Page, Press, Style

_FONT_SETS: WeakSet[Any] = WeakSet()
_LOGGER = logging.getLogger("weasyprint")
# A refusal is reported by the fetcher. The other is about speed alone.
_ALREADY_SAID = re.compile("Failed to load|Font-face .* cannot be loaded|Using fontTools")


class _Fetcher(URLFetcher):  # type: ignore[misc]
    _fail_on_errors = False

    def __init__(self, press: "Press", place: Place) -> None:  # with none of the network handlers
        self.press, self.place = press, place

    def fetch(self, url: str, headers: object = None) -> Any:
        try:
            data, kind = self.press.assets.fetch(url, self.place)
        except Failure as failure:
            self.press.report += failure.problems  # WeasyPrint swallows those inside an SVG
            raise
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
def _listening(press: "Press", place: Place) -> Iterator[None]:
    listener, before = _Listener(), len(press.report)
    _LOGGER.addHandler(listener)
    try:
        yield
    except Failure:
        raise
    except OSError as error:
        if not error.errno:  # Pillow's, about an image
            raise Failure.at(place, f"An image can't be printed: {error}.") from error
        message = f"Temporary files can't be written: {error.strerror}. Is the disk full?"
        raise Failure.at(press.place, message) from error
    except Exception as error:  # odd CSS or a bad SVG can break WeasyPrint in any way
        message = f"This can't be laid out ({type(error).__name__}: {error}). Check its images "
        raise Failure.at(place, message + "and any styles of your own.") from error
    finally:
        _LOGGER.removeHandler(listener)
    refused = len(press.report) > before
    for text in listener.said:
        line = re.search(r" at ([0-9]+):([0-9]+)", text)
        where = Place(place.file, int(line[1])) if line and place.file.endswith(".css") else place
        if text.startswith("Ignored") and where == place:  # found late, through a variable
            where = Place(press.own_style or place.file)
        if image := re.match(r"Failed to (?:load|render) .*?([^/?']+)(?:\?[0-9]+)?(?:'|$)", text):
            text = f"Failed to load {unquote(image[1])}. Save it again as JPEG, PNG or plain SVG."
        if not (_ALREADY_SAID.match(text) and (refused or text.startswith("Using"))):
            severity = "warning" if text.startswith(("Ignored", "Unknown", "Anchor")) else "error"
            press.report.append(Problem(where, text, severity, draftable=severity == "error"))  # type: ignore[arg-type]
    press.report += _undrawn(press, list(listener.undrawn))


def _undrawn(press: "Press", letters: list[str]) -> Iterator[Problem]:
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
    for phrase in press.phrases if letters else ():
        if some := [letter for letter in letters if letter in phrase.text]:
            yield problem(phrase.place, phrase.field, some)
            left = {letter: None for letter in left if letter not in some}
    if left:
        yield problem(press.place, "this document", list(left))


@lru_cache(maxsize=1)
def _typesetter(_owner: "Press | None") -> tuple[Any, dict["Style", Any]]:
    """Fonts and parsed styles, which are slow to make, for as long as their owner stays."""
    _FONT_SETS.add(fonts := FontConfiguration())
    return fonts, {}


@atexit.register
def _remove_copies_of_fonts() -> None:
    """WeasyPrint leaves that to the garbage collector, which doesn't run as sheetgen ends."""
    for fonts in _FONT_SETS:
        fonts.__del__()


def _fonts_and_stylesheets(press: "Press", styles: list["Style"]) -> tuple[Any, list[Any]]:
    # A user's style that draws on other files is parsed for each document: they may have changed.
    linking = [s for s in styles if re.search(r"url\(|@import", s.text) and not s.bundled]
    fonts, parsed = _typesetter(press if linking else None)
    texts = with_values([style.text for style in styles])
    styles = [style._replace(text=text) for style, text in zip(styles, texts, strict=True)]
    for style in styles:
        if style not in parsed:
            before, place = len(press.report), Place(style.file)
            with _listening(press, place):
                fetcher = _Fetcher(press, place)
                css = CSS(
                    string=style.text, base_url=style.url, url_fetcher=fetcher, font_config=fonts
                )
            parsed[style] = css, press.report[before:]
        press.report += parsed[style][1]
    # Each style is matched against every element, even one that has only fonts or a comment.
    ruling = [s for s in styles if re.sub(r"(?s)/\*.*?\*/|@font-face[^}]*}", "", s.text).strip()]
    return fonts, [parsed[style][0] for style in ruling]


def lay_out(press: "Press", html: str, styles: list["Style"]) -> list["Page"]:
    fonts, stylesheets = _fonts_and_stylesheets(press, styles)
    with _listening(press, press.place):
        fetcher = _Fetcher(press, press.place)
        page = HTML(string=trimmed(html), base_url=BASE_URL, url_fetcher=fetcher)
        document = page.render(fonts, stylesheets=stylesheets)
    if not any(re.search(r"display *: *none", s.text) for s in styles if not s.bundled):
        for text in islice(left_out(page.etree_element, document.pages), 3):
            fix = "Try another paper size, or split it up."
            message = f"{quoted(text)} found no place on a page. {fix}"
            press.report.append(Problem(press.place, message, draftable=True))
    for laid in document.pages:
        laid.fonts, laid.language = fonts, document.metadata.lang
    return list(document.pages)


def write(press: "Press", title: str, pages: list["Page"], finisher: "Finisher | None") -> Joiner:
    for text in (text for page in pages for text in off_the_page(page)):
        message = f"{quoted(text)} runs off the page. Shorten it, or check your own styles."
        press.report.append(Problem(press.place, message, draftable=True))
    joiner = Joiner()

    def finish(_: object, pdf: Any) -> None:
        mend_tags(pdf)
        if finisher:
            finisher(pdf)
        joiner.take(pdf)

    about = DocumentMetadata(
        title=title, generator=f"sheetgen {__version__}", lang=pages[0].language
    )
    document = Document(pages, about, _Fetcher(press, press.place), pages[0].fonts, {}, None)
    with _listening(press, press.place):
        document.write_pdf(pdf_variant="pdf/ua-1", finisher=finish)
    return joiner
