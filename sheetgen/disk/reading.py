"""Reads a file's bytes or text, or says why it can't."""

import codecs
import os
import unicodedata
from pathlib import Path

from sheetgen import limits
from sheetgen.disk.paths import BUNDLED_TEMPLATES, absolute, shown
from sheetgen.names import closest
from sheetgen.problems import Failure, Place
from sheetgen.reads import note_read

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251", "cp1250", "mac-roman")


def on_disk(path: Path) -> Path:
    """As the disk spells it. A Mac keeps é as e and an accent, and its files travel that way."""
    if str(path).isascii() or os.path.lexists(path) or path.parent == path:
        return path
    folder, wanted = on_disk(path.parent), unicodedata.normalize("NFC", path.name)
    twins = (name for name in _names_in(folder) if unicodedata.normalize("NFC", name) == wanted)
    return folder / next(twins, path.name)


def _names_in(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)  # noqa: PTH208
    except OSError:
        return []


def existing(path: Path, place: Place, what: str) -> Path:
    if os.path.isdir(path):  # noqa: PTH112
        raise Failure.at(place, f"{shown(absolute(path))} is a folder. Name one {what} in it.")
    if not os.path.isfile(path):  # noqa: PTH113  (is_file raises on a name that is too long)
        near = closest(path.name, _names_in(path.parent))
        fix = f"Did you mean {near}?" if near else "Check its name and folder."
        message = f"There is no {what} {shown(absolute(path))}. {fix}"
        raise Failure.at(place, message, draftable=what == "image")
    return path


def read_bytes(path: Path, place: Place, limit: int) -> bytes:
    note_read(path)
    try:
        if (size := existing(path, place, "file").stat().st_size) > limit:
            raise Failure.at(
                place,
                f"{path.name} is {size / 1e6:,.1f} MB, past the limit of {limit / 1e6:,.0f} MB. "
                "Make it smaller, or split it up.",
            )
        return path.read_bytes()
    except OSError as error:
        raise Failure.at(place, f"{path.name} can't be read: {error.strerror}.") from None


def read_text(path: Path, name: str) -> str:
    data = read_bytes(path, Place(name), limits.TEXT_BYTES)
    if BUNDLED_TEMPLATES in path.parents:  # ours are UTF-8, and need no chardet
        return data.decode().replace("\r\n", "\n")
    return decode(data, name)[0]


def decode(data: bytes, name: str) -> tuple[str, str]:
    """The text, with every kind of line end as a newline; and the encoding that it was in."""
    import chardet  # slow to start, and a build with nothing to do never needs it

    data = data.removeprefix(codecs.BOM_UTF8)
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) or 1)
    if not (encoding := found["encoding"]):
        raise Failure.at(Place(name), "This is not a text file. Save it as plain text, in UTF-8.")
    return data.decode(encoding, "replace").replace("\r\n", "\n").replace("\r", "\n"), encoding
