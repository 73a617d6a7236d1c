"""Finds a book's Markdown files, and reads each with its front matter."""

import posixpath
import re
import tomllib
import unicodedata
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen import limits
from sheetgen.disk.campaign import walk
from sheetgen.disk.output import folded
from sheetgen.disk.paths import confine
from sheetgen.disk.reading import read_text
from sheetgen.formats.nodes import misspelt
from sheetgen.markdown.yaml_text import as_text, read_yaml
from sheetgen.names import match_key, quoted, to_title
from sheetgen.problems import Failure, Place

FIRST_NAMES = ("readme", "index", "_index")
SUFFIXES = (".md", ".markdown", ".mdown", ".mkd")
_YAML = re.compile(
    r"\s*---[ \t]*\n((?:\s*+(?:#[^\n]*+\s*+)*+[\w\"'][^\n]*:.*?\n)??)(?:---|\.\.\.)[ \t]*(\n|\Z)",
    re.S,
)
_TOML = re.compile(r"\+\+\+[ \t]*\n(.*?\n)\+\+\+[ \t]*(\n|\Z)", re.S)
_LEFT_OPEN = re.compile(r"(?i)---[ \t]*\n(.+\n){0,40}?(publish(ed)?|draft|private|hidden):")
_TOOLS = re.compile(r"(^|/)(node_modules|_site|site-packages|vendor/bundle)/")
_PRIVATE = dict.fromkeys(("publish", "published", "dgpublish"), False)
_PRIVATE |= dict.fromkeys(("draft", "private", "hidden"), True)


def yes_or_no(text: str) -> bool | None:
    words = dict.fromkeys(("true", "yes", "on", "1"), True)
    return (words | dict.fromkeys(("false", "no", "off", "0"), False)).get(text.strip().lower())


class Source(NamedTuple):
    path: Path
    text: str  # with blank lines where the front matter was, so that line numbers hold
    data: dict[str, Any]  # the front matter, by `match_key`
    front: dict[str, Any] = {}  # the same, as it was typed  # noqa: RUF012

    @property
    def place(self) -> Place:
        return Place(str(self.path))

    def get(self, *keys: str) -> str:
        return next((as_text(self.data[key]) for key in keys if key in self.data), "")

    @property
    def is_private(self) -> bool:
        return any(yes_or_no(self.get(key)) is value for key, value in _PRIVATE.items())

    @property
    def is_first(self) -> bool:
        return self.path.stem.lower() in FIRST_NAMES

    @property
    def name(self) -> str:
        """What it is called if it has no heading."""
        file_name = self.path.absolute().parent.name if self.is_first else self.path.stem
        return self.get("title") or title_from(file_name)


def title_from(file_name: str) -> str:
    name = re.sub(r"^[0-9]+(?:\.[0-9]+)*[-_.) ]+(?=.)", "", unicodedata.normalize("NFC", file_name))
    return to_title(name if " " in name else re.sub(r"[-_]+", " ", name))


def read_source(path: Path, root: Path) -> Source:
    text, data = read_text(confine(path, root, Place(str(path))), str(path)), {}
    if found := _YAML.match(text) or _TOML.match(text):
        place = Place(str(path), 1 + text.count("\n", 0, found.start(1)))
        if len(found[1]) > limits.FRONT_MATTER:
            message = f"The front matter is past the limit of {limits.FRONT_MATTER:,} letters."
            raise Failure.at(place, message)
        is_toml = found.re is _TOML
        data = (
            read_toml(found[1], place)
            if is_toml
            else read_yaml(found[1], place, "The front matter")
        )
        text = "\n" * found[0].count("\n") + text[found.end() :]
    source = Source(path, text, keyed(data), data)
    _refuse_slips(source, found[1] if found and not data else "")
    return source


def _refuse_slips(source: Source, unread: str) -> None:
    """Each of these would publish a note that is meant to be private."""
    if re.search(r"(?m)^[\w-]+:\S", unread):
        raise Failure.at(source.place, "In the front matter, put a space after each key's colon.")
    if _LEFT_OPEN.match(source.text):
        raise Failure.at(source.place, "The front matter never ends. Put a line of --- after it.")
    for key in _PRIVATE.keys() & source.data.keys():
        if yes_or_no(text := source.get(key)) is None and (
            near := misspelt(text, ["true", "false"])
        ):
            raise Failure.at(source.place, f"{key} can't be {quoted(text)}. Did you mean {near}?")


def keyed(data: object) -> dict[str, Any]:
    return {match_key(key): value for key, value in data.items()} if isinstance(data, dict) else {}


def read_toml(text: str, place: Place) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Failure.at(place, f"This TOML can't be read: {error}.") from None


def files_in(folder: Path) -> list[Path]:
    """But for what tools install and make."""
    start = len(folder.parts)
    return [file for file in walk(folder) if not _TOOLS.search("/".join(file.parts[start:]))]


def is_under(name: str, pattern: str) -> bool:
    """Whether a path from the book's folder is the file that a pattern names, or in that folder."""
    return any(fnmatchcase(folded(name), folded(pattern) + end) for end in ("", "/*", ".md"))


def _page_name(path: str) -> str:
    name = posixpath.normpath(f"/{path}").lstrip("/")
    name = re.sub(r"(?i)\.(md|markdown|mdown|mkd|html?)$", "", name)
    folder, _, stem = name.rpartition("/")
    return folded(folder if stem.lower() in FIRST_NAMES else name)


class Shelf:
    """Every Markdown file that could be in a book, by the addresses that may name it."""

    def __init__(self, files: list[Path], folder: Path, root: Path) -> None:
        self.files, self.folder, self.root = files, folder, root
        self.read: dict[Path, Source] = {}
        self.defaults: list[tuple[str, dict[str, Any]]] = []  # front matter, for files under a path
        self._by_path: dict[str, Path] = {}
        self._by_name: dict[str, Path] = {}
        for file in sorted(
            files, key=lambda file: (len(file.parts), file.stem.lower() == "readme")
        ):
            self._by_path.setdefault(_page_name(self.relative(file)), file)
            self._by_path[folded(self.relative(file))] = file
            self.call(file, file.stem)

    def __getitem__(self, file: Path) -> Source:
        if file not in self.read:
            source, usual = read_source(file, self.root), dict[str, Any]()
            for path, data in self.defaults:
                usual |= data if is_under(self.relative(file), path or "*") else {}
            usual = {key: value for key, value in usual.items() if source.data or key in _PRIVATE}
            self.read[file] = source._replace(data=usual | source.data)
        return self.read[file]

    def is_private(self, file: Path) -> bool:
        """One that can't be read may be."""
        try:
            return self[file].is_private
        except Failure:
            return True

    def relative(self, file: Path) -> str:
        return "/".join(file.parts[len(self.folder.parts) :])

    def call(self, file: Path, name: str) -> None:
        """Lets wiki links find it by another name."""
        self._by_name.setdefault(match_key(name), file)

    def at(self, address: str, beside: Path) -> Path | None:
        """From the folder of the file that names it, or else from the top."""
        folder = "" if address.startswith("/") else posixpath.dirname(self.relative(beside))
        for path in (f"{folder}/{address}", address):
            exact = folded(posixpath.normpath(f"/{path}").lstrip("/"))
            if file := self._by_path.get(exact) or self._by_path.get(_page_name(path)):
                return file
        return None

    def find(self, address: str, beside: Path) -> Path | None:
        name = match_key(_page_name(address).rpartition("/")[2])
        return self.at(address, beside) or (self._by_name.get(name) if name else None)
