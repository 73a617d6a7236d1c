"""A picture's shape, which decides where on a card it goes."""

import io
import re
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from sheetgen.character.character import Character
from sheetgen.disk.images import PORTRAIT_PIXELS, printable
from sheetgen.load.entries.cards import Card
from sheetgen.problems import Place
from sheetgen.render.context import Context

_NUMBER = re.compile(r"[0-9]*\.?[0-9]+")


class ShapedPicture(NamedTuple):
    url: str
    tallness: float  # its height over its width


def picture_of(
    context: Context, source: Character | Card, pixels: int = PORTRAIT_PIXELS
) -> ShapedPicture | None:
    """Return a character's portrait or a card's picture, with at most so many pixels a side."""
    path = source.picture if isinstance(source, Card) else source.portrait
    if not path:
        return None
    return ShapedPicture(context.url(path, source.root, pixels), tallness(path, source.place))


def tallness(path: Path, place: Place) -> float:
    """Return a picture's height over its width. A drawing that gives no size counts as square."""
    picture = printable(path, place, PORTRAIT_PIXELS)
    if picture.suffix == ".svg":
        svg = ElementTree.fromstring(picture.data)
        numbers = _NUMBER.findall(svg.get("viewBox") or f"{svg.get('width')} {svg.get('height')}")
        width, height = map(float, numbers[-2:]) if len(numbers) >= 2 else (1, 1)
    else:
        from PIL import Image

        width, height = Image.open(io.BytesIO(picture.data)).size
    return height / width if width else 1
