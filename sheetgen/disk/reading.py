"""Reads a file's bytes or text, or says why it can't."""

import codecs
import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from sheetgen import limits
from sheetgen.disk.paths import BUNDLED_GAMES, BUNDLED_TEMPLATES, absolute, shown
from sheetgen.names import closest, quoted
from sheetgen.problems import Failure, Place, Problem, Report, visible
from sheetgen.reads import note_read

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251", "cp1250", "mac-roman")


def on_disk(path: Path) -> Path:
    """Return a path as the disk spells it: a file from a Mac has é as an e and an accent."""
    if str(path).isascii() or os.path.lexists(path) or path.parent == path:
        return path
    folder, wanted = on_disk(path.parent), unicodedata.normalize("NFC", path.name)
    twins = (name for name in _names_in(folder) if unicodedata.normalize("NFC", name) == wanted)
    return folder / next(twins, path.name)


def _names_in(folder: Path) -> list[str]:
    """Return the names in a folder, or none if it can't be listed."""
    try:
        return os.listdir(folder)  # noqa: PTH208
    except OSError:
        return []


def existing(path: Path, place: Place, what: str) -> Path:
    """Return the path if it is a file's, and fail if not. `what` is "file" or "image"."""
    if os.path.isdir(path):  # noqa: PTH112
        raise Failure.at(place, f"{shown(absolute(path))} is a folder. Name one {what} in it.")
    if not os.path.isfile(path):  # noqa: PTH113  (is_file raises on a name that is too long)
        near = closest(path.name, _names_in(path.parent))
        fix = f"Did you mean {near}?" if near else "Check its name and folder."
        message = f"There is no {what} {shown(absolute(path))}. {fix}"
        raise Failure.at(place, message, draftable=what == "image")
    return path


def read_bytes(path: Path, place: Place, limit: int) -> bytes:
    """Return a file's bytes, unless there are more than `limit` of them."""
    note_read(path)
    try:
        size = existing(path, place, "file").stat().st_size
        if size > limit:
            raise Failure.at(
                place,
                f"{path.name} is {size / 1e6:,.1f} MB, past the limit of {limit / 1e6:,.0f} MB. "
                "Make it smaller, or split it up.",
            )
        return path.read_bytes()
    except OSError as error:
        raise Failure.at(place, f"{path.name} can't be read: {error.strerror}.") from None


def read_text(
    path: Path, name: str, report: Report | None = None, *, limit: int = limits.TEXT_BYTES
) -> str:
    """Return a file's text, with every kind of line end as a newline.

    `name` is the file's, for messages. Text that isn't Unicode gets a warning in `report`.
    """
    data = read_bytes(path, Place(name), limit)
    encoding = "utf-8" if _is_bundled(path) else encoding_of(data, name)
    text = data.removeprefix(codecs.BOM_UTF8).decode(encoding, "replace")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if report is not None and not is_unicode(encoding):
        report.extend(_encoding_warning(text, encoding, name))
    return text


def _is_bundled(path: Path) -> bool:
    """Say whether a file is one of sheetgen's own, which are all in UTF-8."""
    return path.is_relative_to(BUNDLED_TEMPLATES) or path.is_relative_to(BUNDLED_GAMES)


def encoding_of(data: bytes, name: str) -> str:
    """Return the name of the encoding that a user's file is in."""
    import chardet  # slow to start, and absent from a browser, which reads only bundled files

    data = data.removeprefix(codecs.BOM_UTF8)
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) or 1)
    if not found["encoding"]:
        raise Failure.at(Place(name), "This is not a text file. Save it as plain text, in UTF-8.")
    return found["encoding"]


def is_unicode(encoding: str) -> bool:
    return encoding.lower().startswith(("utf", "ascii"))


def _encoding_warning(text: str, encoding: str, name: str) -> Iterator[Problem]:
    """Show the first word that depends on the encoding, since that was only a best match."""
    if letter := re.search(r"[^\0-\x7f]", text):
        before = re.split(r"[^A-Za-z]", text[max(0, letter.start() - 20) : letter.start()])[-1]
        after = re.split(r"[\0-@]", text[letter.start() : letter.start() + 20])[0]
        message = (
            f"This file isn't Unicode. It was read as {encoding}, which gives "
            f"{quoted(visible(before + after))}. To be sure of every letter, save it as UTF-8."
        )
        yield Problem(Place(name, text.count("\n", 0, letter.start()) + 1), message, "warning")
