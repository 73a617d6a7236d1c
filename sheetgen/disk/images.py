"""Finds and checks the images that users' files name, and makes them fit to print."""

import base64
import binascii
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

from sheetgen import limits
from sheetgen.disk.paths import absolute, confine
from sheetgen.disk.reading import existing, on_disk, read_bytes
from sheetgen.problems import Failure, Place

SUFFIXES = (
    ".jpg", ".jpeg", ".png", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".avif", ".svg", ".heic",
    ".heif",
)  # fmt: skip
PORTRAIT_PIXELS = 700  # 300 to the inch on the largest portrait that is printed
PAGE_PIXELS = 2_400  # and across a page
_SVG_COLOUR = rb"""((?:fill|stroke|color) *[=:] *["']?)(#\w+|rgb\([^()]*\)|[a-z]+\b(?!\())"""
_SOUND: set[tuple[int, str]] = set()  # the pictures that have been checked, by their bytes


class Picture(NamedTuple):
    data: bytes
    suffix: str

    @property
    def media_type(self) -> str:
        return {".svg": "image/svg+xml", ".jpg": "image/jpeg"}.get(self.suffix, "image/png")

    @property
    def data_url(self) -> str:
        return f"data:{self.media_type};base64,{base64.b64encode(self.data).decode()}"


def find_image(name: str, folder: Path, root: Path, place: Place) -> Path:
    if "://" in name or name.startswith("//"):
        message = f"sheetgen doesn't fetch {name} from the network. Save it beside this file."
        raise Failure.at(place, message, draftable=True)
    path = on_disk(absolute(folder / name.replace("\\", "/").replace("\0", "")))
    confine(path, root, place)
    data = read_bytes(existing(path, place, "image"), place, limits.IMAGE_BYTES)
    if (seen := (hash(data), path.suffix)) not in _SOUND:
        _picture(data, path.name, place, 64, False)  # small, so that a JPEG is only drafted
        _SOUND.add(seen)
    return path


def printable(path: Path, place: Place, longest_side: int, *, grey: bool = False) -> Picture:
    """Upright, no larger than it needs to be, and rid of what a camera notes in a photo."""
    return _picture(
        read_bytes(path, place, limits.IMAGE_BYTES), path.name, place, longest_side, grey
    )


def from_data_url(url: str, place: Place) -> Picture:
    kind, _, text = url.partition(",")
    data = unquote_to_bytes(text)
    with suppress(binascii.Error):  # then it is reported as damaged
        data = base64.b64decode(data + b"==") if kind.endswith(";base64") else data
    name = "An embedded .svg" if "svg" in kind else "An embedded image"
    return _picture(data, name, place, PAGE_PIXELS, False)


def _picture(data: bytes, name: str, place: Place, longest_side: int, grey: bool) -> Picture:
    try:
        if not name.lower().endswith(".svg"):
            from sheetgen.disk import bitmaps

            return Picture(*bitmaps.scaled(data, longest_side, grey))
        if ElementTree.fromstring(data).tag.rpartition("}")[2] == "svg":
            return Picture(re.sub(_SVG_COLOUR, _greyed, data) if grey else data, ".svg")
    except OverflowError:
        most = f"{limits.IMAGE_PIXELS // 10**6} million pixels"
        raise Failure.at(place, f"{name} is past the limit of {most}. Scale it down.") from None
    except (OSError, ValueError, SyntaxError, LookupError, EOFError, RuntimeError):
        pass  # each decoder has its own
    message = f"{name} is damaged, or not an image. Save it again as JPEG, PNG or SVG."
    raise Failure.at(place, message, draftable=True)


def _greyed(found: re.Match[bytes]) -> bytes:
    from PIL import ImageColor

    with suppress(ValueError):  # such as "none"
        level = ImageColor.getcolor(found[2].decode(), "L")
        return found[1] + f"rgb({level},{level},{level})".encode()
    return found[0]
