"""Where a file may look, and how a path is shown."""

import logging
import os
from pathlib import Path

from sheetgen import limits
from sheetgen.names import closest, quoted
from sheetgen.problems import Failure, Place

PACKAGE = Path(__file__).parent.parent
BUNDLED_GAMES = (PACKAGE / "content").resolve()
BUNDLED_TEMPLATES = (PACKAGE / "templates").resolve()
SETTINGS = "sheetgen.toml"

logging.getLogger("bs4.dammit").disabled = True  # it calls an empty file undecodable


def real(path: Path) -> Path:
    """With symlinks followed. Unlike `resolve`, this survives a loop of them."""
    return Path(os.path.realpath(path))


def absolute(path: Path) -> Path:
    """Without `..`, but with symlinks left as the user sees them."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def shown(path: Path) -> str:
    """As short as it can be from the working folder."""
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def inside(path: Path, root: Path) -> bool:
    return real(path).is_relative_to(real(root))


def campaign_of(folder: Path) -> Path | None:
    """The nearest folder at or above this one that holds characters/ or sheetgen.toml."""
    folder = absolute(folder)
    marked = (f for f in (folder, *folder.parents) if is_campaign(f))
    return next(marked, None)


def is_campaign(folder: Path) -> bool:
    return os.path.isdir(folder / "characters") or os.path.isfile(folder / SETTINGS)  # noqa: PTH112, PTH113


def confine(path: Path, root: Path, place: Place) -> Path:
    if not inside(path, root):
        raise Failure.at(
            place,
            f"{quoted(path.name)} leads outside {absolute(root)}, and sheetgen keeps to that "
            "folder. Put the real thing inside it.",
        )
    return path


def existing(path: Path, place: Place, what: str) -> Path:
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
