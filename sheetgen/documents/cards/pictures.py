"""A picture's shape, which decides where on a card it goes."""

from typing import NamedTuple

from sheetgen.character.character import Character
from sheetgen.disk.images import PORTRAIT_PIXELS, tallness
from sheetgen.load.entries.cards import Card
from sheetgen.render.context import Context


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
