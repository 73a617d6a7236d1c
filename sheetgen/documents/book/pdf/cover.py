"""A book's cover: its front alone, or back, spine and front as one spread for a printer."""

import io
import math
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageStat

from sheetgen.disk import images
from sheetgen.documents.book.model import Book
from sheetgen.documents.book.pdf import barcode
from sheetgen.documents.book.pdf.geometry import Geometry
from sheetgen.documents.book.pdf.shops import shop_of
from sheetgen.documents.book.pdf.typesetting import TemplateJob
from sheetgen.problems import Place
from sheetgen.render.context import Context
from sheetgen.render.pages import PageSize

_LIKE_THE_PAGE = 0.12  # art whose shape is so near the page's is taken for a finished cover
_EVEN = 12  # levels out of 255, by which the pixels of a plain edge differ
_THINNEST_LETTERED_SPINE = 6  # millimetres: a thinner one can't be folded truly enough
_LONGEST_BLURB = 1_400  # letters; a longer one is set smaller, to stay clear of the bar code
# Letters. Anything longer is left to the credits, which have it all.
_LONGEST_SUBTITLE, _LONGEST_AUTHOR, _LONGEST_PUBLISHER = 160, 80, 50

# At its usual size, a theme's title has room for a word of 8.5 letters, and for 17 in all.
_USUAL_WORD, _USUAL_TITLE = 8.5, 17
_LONGEST_WORD = 18  # a longer one is hyphenated
_SHRINKING = 0.55  # a title twice as long is set in more lines, so it needn't be half the size
_LEAST_SCALE, _SCALE_OF_ONE_WORD = 0.25, 1.25


class Cover(NamedTuple):
    """What cover.html shows on the front."""

    title: str
    scale: float  # of the title, so that it fits
    subtitle: str
    author: str
    publisher: str
    art: str
    is_whole: bool  # the art is the whole front
    edge: str  # the colour all round the art, if it has just one


def front(context: Context, book: Book, art: str) -> TemplateJob:
    """Return the job for the front cover, or for a printer the title page that takes its place.
    `art` is the address of the book's own picture, if it has one."""
    return TemplateJob.of("cover.html", cover=_cover(context, book, art), spine=None)


def spread(context: Context, book: Book, art: str, page_count: int) -> TemplateJob:
    """Return the job for the back, the spine and the front, as one page."""
    page, shop = Geometry.of(context.settings), shop_of(context.settings)
    spine, isbn = shop.spine(page_count, context.settings), book.about.get("isbn", "")
    is_lettered = spine >= _THINNEST_LETTERED_SPINE and page_count >= shop.fewest_for_spine_text
    return TemplateJob.of(
        "cover.html",
        size=PageSize(2 * page.width + spine, page.height),
        cover=_cover(context, book, art),
        spine=spine,
        spine_is_lettered=is_lettered,
        blurb=book.back_cover,
        blurb_scale=min(1, math.sqrt(_LONGEST_BLURB / (len(book.back_cover) or 1))),
        isbn=isbn,
        digits=barcode.digits_of(isbn),
        bars=barcode.bars(isbn),
    )


def _cover(context: Context, book: Book, art: str) -> Cover:
    """Return what the front shows. `art` is the address of the book's own picture, if any."""
    is_whole, edge = False, ""
    if book.cover:
        page = Geometry.of(context.settings)
        shape = images.tallness(book.cover, context.place) * page.width / page.height
        is_whole = abs(shape - 1) < _LIKE_THE_PAGE and not book.cover_needs_title
        edge = _edge_colour(book.cover, context.place) if is_whole else ""
    return Cover(
        title=book.title,
        scale=_title_scale(book.title),
        subtitle=_if_short(book.subtitle, _LONGEST_SUBTITLE),
        author=_if_short(book.about.get("author", ""), _LONGEST_AUTHOR),
        publisher=_if_short(book.about.get("publisher", ""), _LONGEST_PUBLISHER),
        art=art,
        is_whole=is_whole,
        edge=edge,
    )


def _if_short(text: str, longest: int) -> str:
    return text if len(text) < longest else ""


def _title_scale(title: str) -> float:
    """Return how much of its usual size a title is set at."""
    longest_word = min(max(map(len, title.split()), default=1), _LONGEST_WORD)
    scale = min(
        1 if " " in title else _SCALE_OF_ONE_WORD,
        _USUAL_WORD / longest_word,
        (_USUAL_TITLE / max(len(title), 1)) ** _SHRINKING,
    )
    return float(round(max(scale, _LEAST_SCALE), 2))


def _edge_colour(path: Path, place: Place) -> str:
    """Return the colour of a picture's outermost pixels, as CSS, or nothing if they differ."""
    picture = images.printable(path, place, images.PORTRAIT_PIXELS)
    if picture.suffix == ".svg":
        return ""
    image = Image.open(io.BytesIO(picture.data)).convert("RGB")
    rim = Image.new("L", image.size, 255)
    rim.paste(0, (1, 1, max(1, image.width - 1), max(1, image.height - 1)))
    colours = ImageStat.Stat(image, rim)
    return "rgb({}, {}, {})".format(*colours.median) if max(colours.stddev) < _EVEN else ""
