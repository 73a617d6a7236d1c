"""Finds a book's Markdown files, and reads each with its front matter."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import yaml

from sheetgen import limits
from sheetgen.disk.campaign import walk
from sheetgen.disk.paths import confine
from sheetgen.disk.reading import read_text
from sheetgen.names import match_key
from sheetgen.problems import Failure, Place, Report, visible

_FRONT_MATTER = re.compile(
    r"\s*---[ \t]*\n((?:[\w\"'#][^\n]*:.*?\n)??)(?:---|\.\.\.)[ \t]*(\n|\Z)", re.S
)
_NOT_THE_BOOK = {"node_modules", "build", "_site", "_includes", "_layouts", "_sass", "vendor"}
_NAVIGATION = {"_sidebar", "_navbar", "_coverpage", "_404", "404", "_footer"}
FIRST_NAMES = ("readme", "index")


class Source(NamedTuple):
    path: Path
    text: str  # with blank lines where the front matter was, so that line numbers hold
    about: dict[str, str]

    @property
    def place(self) -> Place:
        return Place(str(self.path))


def files_in(folder: Path, wanted: Callable[[Path], bool]) -> list[Path]:
    return [
        file
        for file in walk(folder)
        if wanted(file) and not _NOT_THE_BOOK & set(file.relative_to(folder).parent.parts)
    ]


def read_sources(source: Path, root: Path, report: Report) -> list[Source]:
    if not source.is_dir():
        return [_read(confine(source, root, Place(str(source))))]
    confine(source, root, Place(str(source)))
    files = files_in(source, lambda file: file.suffix.lower() in (".md", ".markdown"))
    order = {file: index for index, file in enumerate(files)}
    for file in files:  # a folder's README comes before the rest of that folder
        if file.stem.lower() in FIRST_NAMES:
            order[file] = (
                min(n for other, n in order.items() if other.is_relative_to(file.parent)) - 1
            )
    sources = []
    for file in sorted(files, key=lambda file: (order[file], file.stem.lower() in FIRST_NAMES)):
        with report.catching():
            if file.stem.lower() in _NAVIGATION:
                report.warn(Place(str(file)), "This is part of a site's frame, so it is left out.")
            else:
                sources.append(_read(confine(file, root, Place(str(file)))))
    return sources


def _read(path: Path) -> Source:
    text, about = read_text(path, str(path)), {}
    if found := _FRONT_MATTER.match(text):
        about = front_matter(found[1], Place(str(path), 2))
        text = "\n" * found[0].count("\n") + text[found.end() :]
    return Source(path, text, about)


def front_matter(text: str, place: Place) -> dict[str, str]:
    """Its plain values, as text. The loader builds no objects."""
    if len(text) > limits.FRONT_MATTER:
        raise Failure.at(
            place, f"The front matter is past the limit of {limits.FRONT_MATTER:,} letters."
        )
    try:
        data = yaml.load(text.replace("\t", " "), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        line = place.line + getattr(getattr(error, "problem_mark", None), "line", 0)
        message = 'The front matter can\'t be read. If a value has a colon, quote it: "A: B".'
        raise Failure.at(Place(place.file, line), message) from None
    about = {}
    for key, value in data.items() if isinstance(data, dict) else ():
        value = value.get("name", "") if isinstance(value, dict) else value
        items = value if isinstance(value, list) else [value]
        about[match_key(key)] = visible(", ".join(item for item in items if isinstance(item, str)))
    return about
