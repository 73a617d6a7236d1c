"""Decides how large a book's pictures are printed, where their author hasn't said."""

import re
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from PIL import ExifTags, Image

from sheetgen.markdown.elements import Element

_PANORAMA_PIXELS = 1_500  # across: enough for the width of a page
_PANORAMA_SHAPE = 1.2  # its width over its height
_QUARTER_TURNS = (5, 6, 7, 8)  # the orientations that a camera notes when it is held on its side
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF")
_PLACES = {"left", "right", "wide", "bleed"}
_LETTER = r"[^\W\d_]"
_MAP = re.compile(
    rf"(?<!{_LETTER})(maps?|floor ?plan|landkarte|karte|carte|mapa|mappa|карта)(?!{_LETTER})"
    "|خريطة|מפה|地図",
    re.IGNORECASE,
)


class Illustration(NamedTuple):
    """One of a book's pictures."""

    url: str
    name: str = ""  # of its file
    is_panorama: bool = False  # wider than it is high, and fine enough to span the page


def illustration(path: Path, url: str) -> Illustration:
    """Look at the head of a picture's file, for its shape."""
    try:
        # Its size was checked when it was read, so Pillow's warning about large ones is needless.
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            width, height = image.size
            exif = image.getexif() if "exif" in image.info else Image.Exif()
    except (OSError, Image.DecompressionBombError):  # such as a drawing, which has no pixels
        return Illustration(url, path.stem)
    if exif.get(ExifTags.Base.Orientation) in _QUARTER_TURNS:
        width, height = height, width
    is_panorama = width >= max(_PANORAMA_PIXELS, _PANORAMA_SHAPE * height)
    return Illustration(url, path.stem, is_panorama)


def place_pictures(tree: Element, pictures: Mapping[str, Illustration]) -> None:
    """Give each picture its address. Maps and panoramas span the page, and maps never shrink."""
    for figure in tree.findall("figure[img]"):
        picture = pictures.get(figure[0].get("src", ""), Illustration(""))
        words = f"{picture.name} {figure[0].get('alt', '')} {figure.text_content()}"
        is_map = bool(_MAP.search(words))
        is_placed = figure.get("style") or _PLACES & set(figure.classes)
        if not is_placed and (is_map or picture.is_panorama):
            figure.classes.add("wide")
        if is_map:
            figure.classes.add("map")
        else:
            figure.set("data-shrinks", "yes")
    for figure in (*tree.find_class("left"), *tree.find_class("right")):
        holder = figure.getparent()
        if holder is not None and holder is not tree:
            holder.classes.add("holds-float")  # so that it ends below the picture
    for image in tree.iter("img"):
        if image.get("src") in pictures:
            image.set("src", pictures[image.get("src", "")].url)


def paint_charts(tree: Element, colours: Mapping[str, str]) -> None:
    """Turn classes such as `fill-accent` into colours, since styles don't reach into a chart."""
    for shape in tree.iterfind(".//svg//*[@class]"):
        for name in shape.classes:
            paint, _dash, colour = name.partition("-")
            if paint in ("fill", "stroke") and colour in colours:
                shape.set(paint, colours[colour])
