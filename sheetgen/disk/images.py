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
_PIXELS_TO_CHECK = 64  # small, so that a JPEG is only drafted

# A property that takes a colour, and then the colour: #123, rgb(1, 2, 3) or a name.
_SVG_COLOUR = rb"""((?:fill|stroke|color) *[=:] *["']?)(#\w+|rgb\([^()]*\)|[a-z]+\b(?!\())"""
_NUMBER = re.compile(r"[0-9]*\.?[0-9]+")
# Each decoder has its own way to say that a file is damaged.
_DAMAGE = (OSError, ValueError, SyntaxError, LookupError, EOFError, RuntimeError)
_checked: set[tuple[int, str]] = set()  # the hash and the suffix of each picture that was sound


class Picture(NamedTuple):
    """An SVG, a JPEG or a PNG that is ready for a page."""

    data: bytes
    suffix: str

    @property
    def media_type(self) -> str:
        return {".svg": "image/svg+xml", ".jpg": "image/jpeg"}.get(self.suffix, "image/png")

    @property
    def data_url(self) -> str:
        return f"data:{self.media_type};base64,{base64.b64encode(self.data).decode()}"


def find_image(name: str, folder: Path, root: Path, place: Place) -> Path:
    """Return the path of an image that a file in `folder` names. It must be sound, under `root`."""
    if "://" in name or name.startswith("//"):
        message = f"sheetgen doesn't fetch {name} from the network. Save it beside this file."
        raise Failure.at(place, message, draftable=True)
    path = on_disk(absolute(folder / name.replace("\\", "/").replace("\0", "")))
    confine(path, root, place)
    data = read_bytes(existing(path, place, "image"), place, limits.IMAGE_BYTES)
    key = (hash(data), path.suffix)
    if key not in _checked:
        _picture(data, path.name, place, _PIXELS_TO_CHECK, grey=False)
        _checked.add(key)
    return path


def printable(path: Path, place: Place, longest_side: int, *, grey: bool = False) -> Picture:
    """Return an image upright, no larger than it need be, and rid of what a camera notes in it."""
    data = read_bytes(path, place, limits.IMAGE_BYTES)
    return _picture(data, path.name, place, longest_side, grey=grey)


def tallness(path: Path, place: Place) -> float:
    """Return a picture's height over its width. A drawing that gives no size counts as square."""
    picture = printable(path, place, PORTRAIT_PIXELS)
    if picture.suffix == ".svg":
        svg = ElementTree.fromstring(picture.data)
        numbers = _NUMBER.findall(svg.get("viewBox") or f"{svg.get('width')} {svg.get('height')}")
        width, height = map(float, numbers[-2:]) if len(numbers) >= 2 else (1, 1)
    else:
        from sheetgen.disk.bitmaps import pixel_size

        width, height = pixel_size(picture.data)
    return height / width if width else 1


def from_data_url(url: str, place: Place) -> Picture:
    """Return the image that is embedded in a `data:` address, fit to print."""
    header, _, text = url.partition(",")
    data = unquote_to_bytes(text)
    if header.endswith(";base64"):
        with suppress(binascii.Error):  # then it is reported as damaged
            data = base64.b64decode(data + b"==")
    name = "An embedded .svg" if "svg" in header else "An embedded image"
    return _picture(data, name, place, PAGE_PIXELS, grey=False)


def _picture(data: bytes, name: str, place: Place, longest_side: int, *, grey: bool) -> Picture:
    """Make a picture of a file's bytes, or fail with a message that calls it by its name."""
    with suppress(*_DAMAGE):
        if not name.lower().endswith(".svg"):
            return _bitmap(data, name, place, longest_side, grey=grey)
        if ElementTree.fromstring(data).tag.rpartition("}")[2] == "svg":
            return Picture(re.sub(_SVG_COLOUR, _greyed, data) if grey else data, ".svg")
    message = f"{name} is damaged, or not an image. Save it again as JPEG, PNG or SVG."
    raise Failure.at(place, message, draftable=True)


def _bitmap(data: bytes, name: str, place: Place, longest_side: int, *, grey: bool) -> Picture:
    from sheetgen.disk import bitmaps  # Pillow is slow to load, and a browser has none

    try:
        return Picture(*bitmaps.scaled(data, longest_side, grey))
    except bitmaps.TooManyPixelsError:
        most = f"{limits.IMAGE_PIXELS // 10**6} million pixels"
        raise Failure.at(place, f"{name} is past the limit of {most}. Scale it down.") from None
    except bitmaps.NoDecoderError:
        message = f"{name} is a HEIC, which needs pi-heif. Install that, or save it as JPEG."
        raise Failure.at(place, message, draftable=True) from None


def _greyed(found: re.Match[bytes]) -> bytes:
    """Replace the colour in a match of `_SVG_COLOUR` with a grey that is as light."""
    from PIL import ImageColor

    start, colour = found.groups()
    try:
        level = ImageColor.getcolor(colour.decode(), "L")
    except ValueError:  # such as "none"
        return found[0]
    return start + f"rgb({level},{level},{level})".encode()
