"""The two files that a print-on-demand shop gets: the inside of a book, and its cover."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sheetgen.documents.book.model import Book
from sheetgen.documents.book.pdf import barcode, cover
from sheetgen.documents.book.pdf.geometry import Geometry
from sheetgen.documents.book.pdf.shops import Shop, shop_of
from sheetgen.documents.book.pdf.typesetting import LEAST_DPI, Typeset, typeset
from sheetgen.problems import Problem, Report
from sheetgen.render.assets import template_file
from sheetgen.render.context import Context
from sheetgen.render.pages import Made, Printed
from sheetgen.render.weasy.pdf.pdfx import Press


class Inside(NamedTuple):
    """A book's pages, and what they were made from."""

    printed: Printed
    parts: list[Typeset]
    urls: list[str]  # of the book's pictures, in their order


def files(context: Context, book: Book, inside: Inside, art: str, output: Path) -> Made:
    """Return the inside as `output`, and the cover beside it. `art` is the cover's picture."""
    settings = context.settings
    page, shop = Geometry.of(settings), shop_of(settings)
    page_count = shop.page_count(inside.printed.page_count, page.width, settings)
    printed = inside.printed.padded(page_count)
    [spread] = typeset(context, book, [cover.spread(context, book, art, page_count)])
    profile = template_file(context.home, "book-press.icc")
    assert profile
    changed = max(file.stat().st_mtime for file in book.used or [profile])
    press = Press(shop.standard, profile, page.bleed, changed)
    first_gutter = "left" if book.direction == "ltr" else "right"
    made = {
        output: printed.finished(press.finisher("" if shop.bleeds_at_gutter else first_gutter)),
        output.with_stem(f"{output.stem}-cover"): spread.printed.finished(press.finisher()),
    }
    advice = _advice(book, shop, page_count, press)
    problems = [
        *printed.problems,
        *spread.printed.problems,
        *(Problem(context.place, message, "warning") for message in advice),
        *_coarse_pictures(context, book, [*inside.parts, spread], [*inside.urls, art]),
    ]
    return Made(made, Report(problems), printed.used | spread.printed.used)


def _advice(book: Book, shop: Shop, page_count: int, press: Press) -> Iterator[str]:
    """Yield what the publisher should know before sending the files."""
    isbn = book.about.get("isbn")
    if isbn and not barcode.bars(isbn):
        yield f"{isbn} is no ISBN of 13 digits, so the cover has no bar code. Check its digits."
    if page_count < shop.fewest_pages:
        yield (
            f"{shop.name} glues no book of under {shop.fewest_pages} pages, and this has "
            f"{page_count}. Add blank ones with --signature {shop.fewest_pages}."
        )
    if press.has_made_solid:
        yield (
            f"{shop.name} takes nothing see-through, so such parts of a drawing or a style are "
            "printed solid. Save the drawing as PNG or JPEG, or use paler colours instead."
        )


def _coarse_pictures(
    context: Context, book: Book, parts: list[Typeset], urls: list[str]
) -> Iterator[Problem]:
    """Yield a warning for each picture that is printed too large. The last url is the cover's."""
    sources = [(path.name, place) for path, place in book.pictures]
    sources.append((book.cover.name if book.cover else "", context.place))
    by_url = dict(zip(urls, sources, strict=True))
    for url, dpi in (found for part in parts for found in part.coarse):
        name, place = by_url.get(url, ("A picture", context.place))
        message = (
            f"{name} has {dpi} dots to the inch at its printed size, and a printer wants at least "
            f"{LEAST_DPI}. Use a larger file, or print it smaller."
        )
        yield Problem(place, message, "warning")
