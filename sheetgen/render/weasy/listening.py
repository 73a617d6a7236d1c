"""Turns WeasyPrint's troubles, which it only logs, into problems. It also fetches its files."""

import logging
import re
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from weasyprint.urls import URLFetcher, URLFetcherResponse

from sheetgen.problems import Failure, Place, Problem, Report
from sheetgen.render.assets import BASE_URL, fetch
from sheetgen.render.context import Context
from sheetgen.render.pages import NO_FONT
from sheetgen.render.styles import coloured, palette

_LOGGER = logging.getLogger("weasyprint")
# How some of WeasyPrint's messages start.
_HARMLESS = ("Ignored", "Unknown", "Anchor")
_ABOUT_A_FETCH = re.compile("Failed to load|Font-face .* cannot be loaded")
_ABOUT_AN_IMAGE = re.compile(r"Failed to (?:load|render) .*?(?P<name>[^/?']+)(?:\?[0-9]+)?(?:'|$)")
_LINE_AND_COLUMN = re.compile(r" at (?P<line>[0-9]+):[0-9]+")
_MOST_LETTERS_NAMED = 12


class Fetcher(URLFetcher):  # type: ignore[misc]
    """Gives WeasyPrint the files that a page may use. It notes each, and each that it refuses."""

    _fail_on_errors = False

    def __init__(self, context: Context, place: Place) -> None:
        # URLFetcher's own set-up is skipped, since it adds the handlers for the network.
        self.context, self.place = context, place
        self.report = Report()
        self.used: set[Path] = set()
        self._palette: dict[str, str] = {}

    def fetch(self, url: str, headers: object = None) -> Any:
        """Return the file at a made-up address. A template's SVG gets the page's colours."""
        try:
            data, media_type, path = fetch(self.context, url, self.place)
        except Failure as failure:
            self.report += failure.problems  # WeasyPrint swallows those inside an SVG
            raise
        if media_type == "image/svg+xml" and url.startswith(BASE_URL):
            self._palette = self._palette or palette(self.context)
            data = coloured(data, self.context, self._palette)
        if path:
            self.used.add(path)
        return URLFetcherResponse(url, data, {"Content-Type": media_type})


class _Listener(logging.Handler):
    """Gathers what WeasyPrint logs in the thread that made it."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.thread = threading.get_ident()
        self.messages: list[str] = []
        self.undrawn_letters: dict[str, None] = {}  # a set that keeps its order

    def emit(self, record: logging.LogRecord) -> None:
        if threading.get_ident() != self.thread:
            return
        if str(record.msg).startswith(".notdef") and isinstance(record.args, tuple):
            self.undrawn_letters[str(record.args[0])] = None
        else:
            self.messages.append(" ".join(record.getMessage().split()))


@contextmanager
def listening(context: Context, place: Place, own_style: str = "") -> Iterator[Fetcher]:
    """Give a fetcher for a block that calls WeasyPrint, and put the block's problems in its report.

    `own_style` is the user's last stylesheet, which is blamed for CSS that has no other place.
    """
    listener, fetcher = _Listener(), Fetcher(context, place)
    _LOGGER.addHandler(listener)
    try:
        yield fetcher
    except Failure:
        raise
    except Exception as error:  # odd CSS or a bad SVG can break WeasyPrint in any way
        raise _failure_for(error, context, place) from error
    finally:
        _LOGGER.removeHandler(listener)
    has_refused = bool(fetcher.report)
    for message in listener.messages:
        problem = _problem_for(message, place, own_style)
        is_repeated = has_refused and _ABOUT_A_FETCH.match(problem.message)
        if not is_repeated:
            fetcher.report.append(problem)
    fetcher.report += _missing_glyphs(context, list(listener.undrawn_letters))


def _failure_for(error: Exception, context: Context, place: Place) -> Failure:
    """Explain an exception that came out of WeasyPrint."""
    if isinstance(error, OSError) and error.errno:
        message = f"Temporary files can't be written: {error.strerror}. Is the disk full?"
        return Failure.at(context.place, message)
    if isinstance(error, OSError):  # Pillow's have no number
        return Failure.at(place, f"An image can't be printed: {error}.")
    return Failure.at(
        place,
        f"This can't be laid out ({type(error).__name__}: {error}). "
        "Check its images and any styles of your own.",
    )


def _problem_for(message: str, place: Place, own_style: str) -> Problem:
    """Give one of WeasyPrint's messages a place and a severity."""
    position = _LINE_AND_COLUMN.search(message)
    if position and place.file.endswith(".css"):
        place = Place(place.file, int(position["line"]))
    elif message.startswith("Ignored"):  # found late, through a variable
        place = Place(own_style or place.file)
    if image := _ABOUT_AN_IMAGE.match(message):
        name = unquote(image["name"])
        message = f"Failed to load {name}. Save it again as JPEG, PNG or plain SVG."
    if message.startswith(_HARMLESS):
        return Problem(place, message, "warning")
    return Problem(place, message, draftable=True)


def _missing_glyphs(context: Context, letters: list[str]) -> list[Problem]:
    """Return one error for the letters that no font has, at the first text that uses any."""
    if not letters:
        return []
    place, field = context.place, "this document"
    for phrase in context.phrases:
        if any(letter in phrase.text for letter in letters):
            place, field = phrase.place, phrase.field
            break
    named = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in letters[:_MOST_LETTERS_NAMED])
    if len(letters) > _MOST_LETTERS_NAMED:
        named += " and more"
    # The first word of a letter's name is its script, as in ARABIC LETTER ALEF.
    script = unicodedata.name(letters[0], "these").split()[0] if letters[0].isalpha() else "these"
    message = (
        f"{NO_FONT} {named} in {field}. Install one that has {script} characters, "
        "such as a Noto font, or type something else."
    )
    return [Problem(place, message)]
