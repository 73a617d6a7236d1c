"""A picture's shape, which decides where on a card it goes."""

import io
import re
from typing import NamedTuple
from xml.etree import ElementTree

from sheetgen.character.character import Character
from sheetgen.disk.images import PORTRAIT_PIXELS, printable
from sheetgen.documents import prose
from sheetgen.render.context import Context


class Picture(NamedTuple):
    url: str
    tallness: float  # its height over its width


def picture_of(context: Context, person: Character) -> Picture | None:
    if not person.portrait:
        return None
    picture = printable(person.portrait, person.place, PORTRAIT_PIXELS)
    if picture.suffix == ".svg":
        svg = ElementTree.fromstring(picture.data)
        said = svg.get("viewBox") or f"{svg.get('width')} {svg.get('height')}"
        *_, width, height = 1, 1, *map(float, re.findall(r"[0-9]*\.?[0-9]+", said))
    else:
        from PIL import Image

        width, height = Image.open(io.BytesIO(picture.data)).size
    return Picture(prose.portrait_url(context, person), height / width if width else 1)
