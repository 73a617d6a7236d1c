"""WeasyPrint only logs its troubles. Here they become problems."""

import logging
import re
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
# A refusal is reported by the fetcher. The other is about speed alone.
_ALREADY_SAID = re.compile("Failed to load|Font-face .* cannot be loaded|Using fontTools")


class Fetcher(URLFetcher):  # type: ignore[misc]
    _fail_on_errors = False

    def __init__(self, context: Context, place: Place) -> None:  # with no network handlers
        self.context, self.place = context, place
        self.report, self.used = Report(), set[Path]()
        self.palette: dict[str, str] = {}

    def fetch(self, url: str, headers: object = None) -> Any:
        try:
            data, kind, path = fetch(self.context, url, self.place)
        except Failure as failure:
            self.report += failure.problems  # WeasyPrint swallows those inside an SVG
            raise
        if kind == "image/svg+xml" and url.startswith(BASE_URL):
            self.palette = self.palette or palette(self.context)
            data = coloured(data, self.context, self.palette)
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
def listening(context: Context, place: Place, own_style: str = "") -> Iterator[Fetcher]:
    """Gives a fetcher, which gathers the problems and the files that were used."""
    listener, fetcher = _Listener(), Fetcher(context, place)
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
            f"{NO_FONT} {named} in {field}. Install "
            f"one that has {script} characters, such as a Noto font, or type something else.",
        )

    left = dict.fromkeys(letters)
    for phrase in context.phrases if letters else ():
        if some := [letter for letter in letters if letter in phrase.text]:
            yield problem(phrase.place, phrase.field, some)
            left = {letter: None for letter in left if letter not in some}
    if left:
        yield problem(context.place, "this document", list(left))
