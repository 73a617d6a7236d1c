"""A book's cover: its front alone, or back, spine and front as one spread for a printer."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageStat

from sheetgen.disk import images
from sheetgen.documents.book.model import Book
from sheetgen.documents.book.pdf.geometry import Geometry
from sheetgen.documents.book.pdf.typesetting import Task
from sheetgen.documents.cards.pictures import tallness
from sheetgen.problems import Place, Problem
from sheetgen.render.context import Context
from sheetgen.render.pages import PageSize

_LIKE_THE_PAGE = 0.12  # art whose shape is so near the page's is taken for a finished cover
_EVEN = 12  # levels out of 255, by which the pixels of a plain edge differ
_LONGEST = 160, 80, 50  # letters of a subtitle, an author and a publisher
_LONGEST_WORD = 18  # of a title; a longer one is hyphenated
# EAN-13: each digit's four bars, and for each first digit, which of the next six are reversed.
_BARS = ("3211", "2221", "2122", "1411", "1132", "1231", "1114", "1312", "1213", "3112")
_REVERSED = (0o00, 0o13, 0o15, 0o16, 0o23, 0o31, 0o34, 0o25, 0o26, 0o32)


class Cover(NamedTuple):
    title: str
    scale: float  # of the title, so that it fits
    subtitle: str
    author: str
    publisher: str
    art: str
    is_whole: bool  # the art is the whole front
    edge: str  # the colour all round the art, if it has just one


def front(context: Context, book: Book, art: str) -> Task:
    """For a printer, the inside starts with a title page instead."""
    return Task.of("cover.html", cover=_cover(context, book, art), spine=None)


def spread(context: Context, book: Book, art: str, page_count: int) -> Task:
    page, spine = (
        Geometry.of(context.settings),
        page_count / 2 * (context.settings.sheet_thickness or 0.1),
    )
    return Task.of(
        "cover.html",
        size=PageSize(2 * page.width + spine, page.height),
        cover=_cover(context, book, art),
        spine=spine,
        blurb=book.back_cover,
        isbn=book.about.get("isbn", ""),
        digits=_digits(book.about.get("isbn", "")),
        bars=bars(book.about.get("isbn", "")),
    )


def problems(context: Context, book: Book) -> Iterator[Problem]:
    if (isbn := book.about.get("isbn")) and not bars(isbn):
        message = f"{isbn} is no ISBN of 13 digits, so the cover has no bar code. Check its digits."
        yield Problem(context.place, message, "warning")


def _digits(isbn: str) -> str:
    return re.sub("(?i)isbn-?13|[^0-9]", "", isbn)


def bars(isbn: str) -> tuple[tuple[int, int], ...]:
    """Where each black bar starts and how wide it is, out of 95. None if the number is wrong."""
    digits = list(map(int, _digits(isbn)))
    if len(digits) != 13 or (sum(digits[::2]) + 3 * sum(digits[1::2])) % 10:
        return ()
    flips = (_REVERSED[digits[0]] >> 5 - place & 1 for place in range(6))
    left = (_BARS[d][:: -1 if flip else 1] for d, flip in zip(digits[1:7], flips, strict=True))
    widths = [*map(int, f"111{''.join(left)}11111{''.join(_BARS[d] for d in digits[7:])}111")]
    return tuple((sum(widths[:n]), widths[n]) for n in range(0, len(widths), 2))


def _cover(context: Context, book: Book, art: str) -> Cover:
    page, about = Geometry.of(context.settings), book.about
    longest = min(max(map(len, book.title.split()), default=1), _LONGEST_WORD)
    scale = min(
        1 if " " in book.title else 1.25, 8.5 / longest, (17 / max(len(book.title), 1)) ** 0.55
    )
    shape = tallness(book.cover, context.place) * page.width / page.height if book.cover else 0
    texts = book.subtitle, about.get("author", ""), about.get("publisher", "")
    subtitle, author, publisher = (  # the credits have them all, however long
        text if len(text) < most else "" for text, most in zip(texts, _LONGEST, strict=True)
    )
    is_whole, scale = abs(shape - 1) < _LIKE_THE_PAGE, round(max(scale, 0.25), 2)
    edge = _edge(book.cover, context.place) if book.cover and is_whole else ""
    return Cover(book.title, scale, subtitle, author, publisher, art, is_whole, edge)


def _edge(path: Path, place: Place) -> str:
    picture = images.printable(path, place, images.PORTRAIT_PIXELS)
    if picture.suffix == ".svg":
        return ""
    image = Image.open(io.BytesIO(picture.data)).convert("RGB")
    rim = Image.new("L", image.size, 255)
    rim.paste(0, (1, 1, max(1, image.width - 1), max(1, image.height - 1)))
    colours = ImageStat.Stat(image, rim)
    return "rgb({}, {}, {})".format(*colours.median) if max(colours.stddev) < _EVEN else ""
