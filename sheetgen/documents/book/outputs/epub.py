"""A book as EPUB 3, for an e-reader."""

import io
import re
import uuid
import zipfile
from contextlib import suppress
from datetime import date
from pathlib import PurePosixPath
from typing import NamedTuple

from markupsafe import Markup

from sheetgen.documents.book.epub.navigation import navigation_of
from sheetgen.documents.book.epub.xhtml import xhtml
from sheetgen.documents.book.model import Book, Chapter
from sheetgen.documents.book.site.stylesheet import stylesheet
from sheetgen.documents.book.site.web import WebBook
from sheetgen.language import _
from sheetgen.markdown.elements import from_html, new
from sheetgen.render.context import Context
from sheetgen.render.pango import NoPango, loading_pango
from sheetgen.render.templating import render, renderer

_MEDIA_TYPES = {
    ".css": "text/css",
    ".jpg": "image/jpeg",
    ".otf": "font/otf",
    ".png": "image/png",
    ".ttf": "font/ttf",
    ".txt": "text/plain",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
    ".xhtml": "application/xhtml+xml",
}
_STORED_AS_THEY_ARE = ("mimetype", ".jpg", ".png", ".woff")
_CONTAINER = b"""<?xml version="1.0" encoding="utf-8"?>
<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container" version="1.0"><rootfiles>
<rootfile full-path="book/package.opf" media-type="application/oebps-package+xml"/>
</rootfiles></container>
"""
_UNDATED = "2000-01-01"  # EPUB must have a date, and the same book must give the same bytes
_COVER_DPI = 200
_UNIX, _READABLE = 3, 0o644 << 16  # ZIP's codes for a system and for a file's permissions


class EpubPage(NamedTuple):
    kind: str  # cover, title, contents, text or index
    file: str
    title: str
    body: Markup = Markup()


def write(context: Context, book: Book) -> bytes:
    """Return the bytes of a book's EPUB file."""
    urls = {chapter: f"text-{number}.xhtml" for number, chapter in enumerate(book.chapters, 1)}
    web = WebBook(book, urls, home="title.xhtml", contents="contents.xhtml")
    with context.speaking():
        cover = _cover(context, web)
        pages = [EpubPage("cover", "cover.xhtml", _("Cover"))] if cover else []
        pages.append(EpubPage("title", web.home, book.title))
        pages.append(EpubPage("contents", "contents.xhtml", _("Contents")))
        pages += [EpubPage("text", url, each.title, _body(each, web)) for each, url in urls.items()]
        if book.letters:
            pages.append(EpubPage("index", "index.xhtml", _("Index")))
        shared = {
            "book": book,
            "pages": pages,
            "cover": cover,
            "where": web.addresses,
            "contents": navigation_of(book, web.addresses),
            "credit": Markup(xhtml(web.passage(book.credit))),
            "language": book.language,
        }
    render_page = renderer(context, "epub.html")
    texts = {page.file: render_page(page=page, **shared) for page in pages}
    css, assets = stylesheet(context, ["epub.css"], texts.values(), e_reader=True)
    files = {name: text.encode() for name, text in texts.items()} | web.files
    files |= {f"assets/{name}": data for name, data in {"book.css": css.encode(), **assets}.items()}
    files["package.opf"] = render(
        context,
        "epub.opf",
        **shared,
        identifier=_identifier(book, gm=context.settings.gm),
        date=_date(book),
        undated=_UNDATED,
        blurb=" ".join(from_html(book.back_cover).text_content().split()),
        drawn={name for name, text in texts.items() if "<svg" in text},
        items=[(name, _MEDIA_TYPES[PurePosixPath(name).suffix]) for name in files],
    ).encode()
    return _zipped(files)


def _cover(context: Context, web: WebBook) -> str:
    """Return the address of the author's cover, or else of a picture of the theme's.

    The theme's is also used for art with no title, and for an SVG: e-readers' shelves show none.
    """
    own = web.picture(web.book.cover, context.place)["src"] if web.book.cover else ""
    if own in web.files and not web.book.cover_needs_title:
        return own
    from sheetgen.render.previews import as_png

    try:
        with loading_pango():
            from sheetgen.documents.book.pdf.booklet import front_cover
        pdf = front_cover(context, web.book)
    except NoPango:
        return own
    name = "assets/cover.png"
    web.files.pop(own, None)
    web.files[name] = next(as_png(pdf, _COVER_DPI))
    return name


def _body(chapter: Chapter, web: WebBook) -> Markup:
    """Write a chapter as XHTML, with its number over its title."""
    tree = web.chapter(chapter)
    web.finish(tree)
    tree.set("class", chapter.kind)
    if chapter.number and chapter.kind == "part":
        tree.insert(0, new("p", _("Part {number}", number=chapter.number), class_="kicker"))
    elif chapter.number:
        tree.insert(0, new("p", _("Chapter {number}", number=chapter.number), class_="kicker"))
    return Markup(xhtml(tree))


def _identifier(book: Book, *, gm: bool) -> str:
    """Return an identifier that outlasts changes to the text, so that bookmarks are kept.

    The game master's edition has its own, or a shelf would take it for the players'.
    """
    isbn = re.sub("[^0-9X]", "", re.sub(r"(?i)isbn(-1[03])?", "", book.about.get("isbn", "")))
    if isbn and not gm:
        return f"urn:isbn:{isbn}"
    name = f"{book.title}\n{book.about.get('author', '')}"
    return uuid.uuid5(uuid.NAMESPACE_OID, f"{name}\ngm" if gm else name).urn


def _date(book: Book) -> str:
    """Return the book's date, if it is given as 2026-05-01 is; or else ""."""
    with suppress(ValueError):
        return date.fromisoformat(book.about.get("date", "")[:10]).isoformat()
    return ""


def _zipped(book_files: dict[str, bytes]) -> bytes:
    """Pack the book's files as EPUB asks, in the same bytes on every system."""
    files = {"mimetype": b"application/epub+zip", "META-INF/container.xml": _CONTAINER}
    files |= {f"book/{name}": data for name, data in book_files.items()}
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = _UNIX, _READABLE
            is_stored = name.endswith(_STORED_AS_THEY_ARE)
            archive.writestr(entry, data, zipfile.ZIP_STORED if is_stored else zipfile.ZIP_DEFLATED)
    return output.getvalue()
