"""A picture's shape, which decides where on a card it goes."""

import io
import re
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from sheetgen.character.character import Character
from sheetgen.disk.images import PORTRAIT_PIXELS, printable
from sheetgen.documents import prose
from sheetgen.problems import Place
from sheetgen.render.context import Context


class Picture(NamedTuple):
    url: str
    tallness: float  # its height over its width


def picture_of(context: Context, person: Character) -> Picture | None:
    if not person.portrait:
        return None
    return Picture(prose.portrait_url(context, person), tallness(person.portrait, person.place))


def tallness(path: Path, place: Place) -> float:
    picture = printable(path, place, PORTRAIT_PIXELS)
    if picture.suffix == ".svg":
        svg = ElementTree.fromstring(picture.data)
        said = svg.get("viewBox") or f"{svg.get('width')} {svg.get('height')}"
        *_, width, height = 1, 1, *map(float, re.findall(r"[0-9]*\.?[0-9]+", said))
    else:
        from PIL import Image

        width, height = Image.open(io.BytesIO(picture.data)).size
    return height / width if width else 1
