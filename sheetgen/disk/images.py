"""Finds and checks the images that users' files name, and makes them fit to print."""

import base64
import binascii
import io
import re
import warnings
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

from sheetgen import limits
from sheetgen.disk.paths import absolute, confine
from sheetgen.disk.reading import existing, read_bytes
from sheetgen.problems import Failure, Place

SUFFIXES = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".avif", ".svg")
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP", "TIFF", "AVIF")  # not EPS, which runs a program
PORTRAIT_PIXELS = 700  # 300 to the inch on the largest portrait that is printed
PAGE_PIXELS = 2_400  # and across a page
_SVG_COLOUR = rb"""((?:fill|stroke|color) *[=:] *["']?)(#\w+|rgb\([^()]*\)|[a-z]+\b(?!\())"""


class Picture(NamedTuple):
    data: bytes
    suffix: str

    @property
    def media_type(self) -> str:
        return {".svg": "image/svg+xml", ".jpg": "image/jpeg"}.get(self.suffix, "image/png")


def find_image(name: str, folder: Path, root: Path, place: Place) -> Path:
    if "://" in name or name.startswith("//"):
        message = f"sheetgen doesn't fetch {name} from the network. Save it beside this file."
        raise Failure.at(place, message, draftable=True)
    path = confine(absolute(folder / name.replace("\\", "/").replace("\0", "")), root, place)
    printable(existing(path, place, "image"), place, PORTRAIT_PIXELS)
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
            return _scaled(data, longest_side, grey)
        if ElementTree.fromstring(data).tag.rpartition("}")[2] == "svg":
            return Picture(re.sub(_SVG_COLOUR, _greyed, data) if grey else data, ".svg")
    except OverflowError:
        most = f"{limits.IMAGE_PIXELS // 10**6} million pixels"
        raise Failure.at(place, f"{name} is past the limit of {most}. Scale it down.") from None
    except (OSError, ValueError, SyntaxError, LookupError):  # each decoder has its own
        pass
    message = f"{name} is damaged, or not an image. Save it again as JPEG, PNG or SVG."
    raise Failure.at(place, message, draftable=True)


def _greyed(found: re.Match[bytes]) -> bytes:
    from PIL import ImageColor

    with suppress(ValueError):  # such as "none"
        level = ImageColor.getcolor(found[2].decode(), "L")
        return found[1] + f"rgb({level},{level},{level})".encode()
    return found[0]


@lru_cache(maxsize=8)  # an image is checked, and then printed
def _scaled(data: bytes, longest_side: int, grey: bool) -> Picture:
    from PIL import Image, ImageOps

    Image.MAX_IMAGE_PIXELS = None  # our own limit follows
    with warnings.catch_warnings(action="ignore"):  # about odd metadata, which is dropped anyway
        image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
        if image.width * image.height > limits.IMAGE_PIXELS:
            raise OverflowError
        is_photo = image.format in ("JPEG", "MPO")
        image.draft("RGB", (longest_side, longest_side))
        if image.mode not in ("L", "RGB", "RGBA"):  # these resample badly, and grow when converted
            image.thumbnail((3 * longest_side,) * 2, Image.Resampling.NEAREST, reducing_gap=None)
            image = image.point(lambda level: level / 256) if image.mode[0] == "I" else image
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
        image.thumbnail((longest_side, longest_side))
        image = ImageOps.exif_transpose(image)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image = image.convert("LA").convert(image.mode) if grey else image
    image.info.clear()
    out = io.BytesIO()
    if not is_photo:
        image.save(out, "PNG")
        if out.tell() < longest_side**2 // 2:  # line art, which stays sharp
            return Picture(out.getvalue(), ".png")
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image.getchannel("A") if image.mode == "RGBA" else None)
    paper.save(out := io.BytesIO(), "JPEG", quality=88)
    return Picture(out.getvalue(), ".jpg")
