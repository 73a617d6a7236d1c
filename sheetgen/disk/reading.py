"""Reads a file's bytes or text, or says why it can't."""

import logging
import os
from pathlib import Path

from sheetgen import limits
from sheetgen.disk.paths import absolute, shown
from sheetgen.names import closest
from sheetgen.problems import Failure, Place

logging.getLogger("bs4.dammit").disabled = True  # it calls an empty file undecodable


def existing(path: Path, place: Place, what: str) -> Path:
    if os.path.isdir(path):  # noqa: PTH112
        raise Failure.at(place, f"{shown(absolute(path))} is a folder. Name one {what} in it.")
    if not os.path.isfile(path):  # noqa: PTH113  (is_file raises on a name that is too long)
        near = os.path.isdir(path.parent) and closest(path.name, os.listdir(path.parent))  # noqa: PTH112, PTH208
        fix = f"Did you mean {near}?" if near else "Check its name and folder."
        message = f"There is no {what} {shown(absolute(path))}. {fix}"
        raise Failure.at(place, message, draftable=what == "image")
    return path


def read_bytes(path: Path, place: Place, limit: int) -> bytes:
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
    return decode(read_bytes(path, Place(name), limits.TEXT_BYTES), name)[0]


def decode(data: bytes, name: str) -> tuple[str, str]:
    """The text, with every kind of line end as a newline; and the encoding that it was in."""
    from bs4 import UnicodeDammit  # slow to import, and a build with nothing to do never needs it

    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    text = decoded.unicode_markup or ""
    if "\0" in text:
        raise Failure.at(Place(name), "This is not a text file. Save it as plain text, in UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n"), decoded.original_encoding or "utf-8"
