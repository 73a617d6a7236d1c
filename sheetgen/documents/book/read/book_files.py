"""Reads one Markdown file of a book, with its front matter."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen import limits
from sheetgen.disk.reading import read_text
from sheetgen.documents.book.read.agreement import check_editions_agree
from sheetgen.documents.book.read.embedded_pictures import lift_pictures
from sheetgen.formats.secret_passages import split_secrets
from sheetgen.markdown.yaml_text import as_text, read_yaml
from sheetgen.names import match_key, quoted, to_title
from sheetgen.problems import Failure, Phrase, Place, Report, Secret

INDEX_NAMES = ("readme", "index", "_index")  # of the file that opens a folder
SUFFIXES = (".md", ".markdown", ".mdown", ".mkd")
# The keys of front matter that make a page private, each with the value that does.
PRIVATE_WHEN = {
    "publish": False, "published": False, "dgpublish": False,
    "draft": True, "private": True, "hidden": True,
}  # fmt: skip

# It must start with a key, or be empty: else the dashes are only rules across the page.
_YAML_FRONT = re.compile(
    r"\s*---[ \t]*\n((?:\s*+(?:#[^\n]*+\s*+)*+[\w\"'][^\n]*:.*?\n)??)(?:---|\.\.\.)[ \t]*(\n|\Z)",
    re.S,
)
_TOML_FRONT = re.compile(r"\+\+\+[ \t]*\n(.*?\n)\+\+\+[ \t]*(\n|\Z)", re.S)
# The Homebrewery's, with the styles that follow it.
_BREW_FRONT = re.compile(r"\s*```metadata *\n(.*?\n)``` *(?:\s*```css *\n.*?``` *)?(\n|\Z)", re.S)
_BREW_KEYS = ("title", "description", "authors", "lang")  # the others are about its own site
# Front matter that would make a page private, if it had its last line of dashes.
_LEFT_OPEN = re.compile(r"(?i)---[ \t]*\n(.+\n){0,40}?(publish(ed)?|draft|private|hidden):")
_TRUTHS = {
    "true": True, "yes": True, "on": True, "1": True,
    "false": False, "no": False, "off": False, "0": False,
}  # fmt: skip


class BookFile(NamedTuple):
    """A Markdown file as one edition reads it."""

    path: Path
    text: str  # with blank lines for the front matter and any secrets, so that line numbers hold
    data: Mapping[str, Any] = {}  # the front matter, by `match_key`
    typed_data: Mapping[str, Any] = {}  # the same, by its keys as they were typed
    secrets: Sequence[Secret] = ()  # the passages that were taken out of it
    pictures: Sequence[str] = ()  # the data of those that are embedded in it

    @property
    def place(self) -> Place:
        return Place(str(self.path))

    def get(self, *keys: str) -> str:
        """Return the value of the first of these keys that its front matter has, as text."""
        return next((as_text(self.data[key]) for key in keys if key in self.data), "")

    @property
    def says_private(self) -> bool:
        """Whether its own front matter keeps it from players."""
        return any(yes_or_no(self.get(key)) is truth for key, truth in PRIVATE_WHEN.items())

    @property
    def is_index(self) -> bool:
        """Whether it is its folder's README or index."""
        return self.path.stem.lower() in INDEX_NAMES

    @property
    def name(self) -> str:
        """What it is called if it has no heading."""
        file_name = self.path.absolute().parent.name if self.is_index else self.path.stem
        return self.get("title") or title_from(file_name)


def read_book_file(path: Path, report: Report, *, gm: bool) -> BookFile:
    """Read a file. Unless it is for the game master, its secret passages are taken out first."""
    place = Place(str(path))
    text, pictures = lift_pictures(read_text(path, str(path), report, limit=limits.IMAGE_BYTES))
    if len(text.encode()) > limits.TEXT_BYTES:
        most = f"{limits.TEXT_BYTES / 1e6:,.0f} MB"
        raise Failure.at(place, f"This file's text is past the limit of {most}. Split it up.")
    whole, faults = Phrase("this line", text, place), Report()
    public, secrets = split_secrets(whole, faults, in_book=True)
    faults.stop_on_errors()
    if public != whole:
        check_editions_agree(whole, public, secrets)
    if not gm:
        text = public.text
    found = _YAML_FRONT.match(text) or _TOML_FRONT.match(text) or _BREW_FRONT.match(text)
    data = _front_matter(found, place) if found else {}
    if found:
        text = "\n" * found[0].count("\n") + text[found.end() :]
    file = BookFile(path, text, keyed(data), data, () if gm else secrets, pictures)
    _refuse_slips(file, unread_front=found[1] if found and not data else "")
    return file


def _front_matter(found: re.Match[str], file: Place) -> dict[str, Any]:
    """Read the front matter that one of the patterns has found."""
    text, place = found[1], file._replace(line=1 + found.string.count("\n", 0, found.start(1)))
    if len(text) > limits.FRONT_MATTER:
        message = f"The front matter is past the limit of {limits.FRONT_MATTER:,} letters."
        raise Failure.at(place, message)
    if found.re is _TOML_FRONT:
        return read_toml(text, place)
    data = read_yaml(text, place, "The front matter")
    if found.re is _BREW_FRONT:
        return {key: value for key, value in data.items() if key in _BREW_KEYS}
    return data


def _refuse_slips(file: BookFile, unread_front: str) -> None:
    """Fail at each slip in front matter that would publish a note that is meant to be private."""
    if re.search(r"(?m)^[\w-]+:\S", unread_front):
        raise Failure.at(file.place, "In the front matter, put a space after each key's colon.")
    if _LEFT_OPEN.match(file.text):
        raise Failure.at(file.place, "The front matter never ends. Put a line of --- after it.")
    for key in PRIVATE_WHEN.keys() & file.data.keys():
        text = file.get(key)
        if yes_or_no(text) is None:
            from sheetgen.formats.nodes import misspelt

            if near := misspelt(text, ["true", "false"]):
                raise Failure.at(file.place, f"{key} can't be {quoted(text)}. Did you mean {near}?")


def yes_or_no(text: str) -> bool | None:
    """Read a truth as YAML may spell it. Any other text gives None."""
    return _TRUTHS.get(text.strip().lower())


def title_from(file_name: str) -> str:
    """Turn the name of a file or a folder, such as 03-dire_wolf, into a title."""
    name = re.sub(r"^[0-9]+(?:\.[0-9]+)*[-_.) ]+(?=.)", "", unicodedata.normalize("NFC", file_name))
    return to_title(name if " " in name else re.sub(r"[-_]+", " ", name))


def keyed(data: object) -> dict[str, Any]:
    """Return a table by its `match_key`s, so that nav_order is navorder. Anything else is empty."""
    return {match_key(key): value for key, value in data.items()} if isinstance(data, dict) else {}


def read_toml(text: str, place: Place) -> dict[str, Any]:
    """Return the table that some TOML holds, or fail at `place`."""
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Failure.at(place, f"This TOML can't be read: {error}.") from None
