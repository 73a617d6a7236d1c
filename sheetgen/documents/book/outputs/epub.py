"""A book as EPUB 3, for an e-reader."""

import io
import re
import uuid
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from pathlib import PurePosixPath
from typing import NamedTuple

from markupsafe import Markup

from sheetgen.documents.book.model import Book, Chapter
from sheetgen.documents.book.site.stylesheet import stylesheet
from sheetgen.documents.book.site.web import Web
from sheetgen.documents.book.site.xhtml import xhtml
from sheetgen.language import _
from sheetgen.markdown.elements import from_html, new
from sheetgen.render.context import Context
from sheetgen.render.pango import NoPango, loading_pango
from sheetgen.render.templating import render

_MEDIA_TYPES = {
    ".xhtml": "application/xhtml+xml", ".css": "text/css", ".txt": "text/plain",
    ".jpg": "image/jpeg", ".png": "image/png", ".woff2": "font/woff2", ".woff": "font/woff",
    ".ttf": "font/ttf", ".otf": "font/otf",
}  # fmt: skip
_CONTAINER = b"""<?xml version="1.0" encoding="utf-8"?>
<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container" version="1.0"><rootfiles>
<rootfile full-path="book/package.opf" media-type="application/oebps-package+xml"/>
</rootfiles></container>
"""
_UNDATED = "2000-01-01"  # EPUB must have a date, and the same book must give the same bytes
_COVER_DPI = 200


class Page(NamedTuple):
    kind: str  # cover, title, contents, text or index
    file: str
    title: str
    body: Markup = Markup()


class Line(NamedTuple):
    """Of the contents."""

    url: str
    title: str
    below: list["Line"]


def write(context: Context, book: Book) -> bytes:
    with context.speaking():
        urls = {chapter: f"text-{n}.xhtml" for n, chapter in enumerate(book.chapters, 1)}
        web = Web(book, urls, "title.xhtml", "contents.xhtml")
        cover, credit = _cover(context, web), Markup(xhtml(web.text(book.credit)))
        pages = [Page("cover", "cover.xhtml", _("Cover"))] if cover else []
        pages += [
            Page("title", web.home, book.title),
            Page("contents", "contents.xhtml", _("Contents")),
        ]
        pages += [
            Page("text", url, chapter.title, _text(chapter, web)) for chapter, url in urls.items()
        ]
        pages += [Page("index", "index.xhtml", _("Index"))] if book.letters else []
    shared = {
        "book": book, "pages": pages, "cover": cover, "where": web.where,
        "contents": _contents(book, web),
        "credit": credit, "language": book.language,
    }  # fmt: skip
    texts = {page.file: render(context, "epub.html", page=page, **shared) for page in pages}
    css, assets = stylesheet(context, ["epub.css"], texts.values(), e_reader=True)
    files = {name: text.encode() for name, text in texts.items()} | web.files
    files |= {f"assets/{name}": data for name, data in {"book.css": css.encode(), **assets}.items()}
    files["package.opf"] = render(
        context, "epub.opf", **shared, identifier=_identifier(book), undated=_UNDATED,
        date=_date(book), blurb=" ".join(from_html(book.back_cover).text_content().split()),
        drawn={name for name, text in texts.items() if "<svg" in text},
        items=[(name, _MEDIA_TYPES[PurePosixPath(name).suffix]) for name in files],
    ).encode()  # fmt: skip
    inside = ((f"book/{name}", data) for name, data in files.items())
    return _zipped([("META-INF/container.xml", _CONTAINER), *inside])


def _cover(context: Context, web: Web) -> str:
    """The author's art; or the theme's cover, since a reader's shelf can't show an SVG."""
    own = web.picture(web.book.cover, context.place)["src"] if web.book.cover else ""
    if own in web.files:
        return own
    from sheetgen.render.previews import as_png

    try:
        with loading_pango():
            from sheetgen.documents.book.pdf.booklet import front_cover
        pdf = front_cover(context, web.book)
    except NoPango:
        return own
    web.files[name := "assets/cover.png"] = next(as_png(pdf, _COVER_DPI))
    return name


def _text(chapter: Chapter, web: Web) -> Markup:
    tree = web.text(chapter)
    tree.set("class", chapter.kind)
    if number := chapter.number:
        is_part = chapter.kind == "part"
        label = (
            _("Part {number}", number=number) if is_part else _("Chapter {number}", number=number)
        )
        tree.insert(0, new("p", label, class_="kicker"))
    return Markup(xhtml(tree))


def _contents(book: Book, web: Web) -> list[Line]:
    """Every file is in it, however shallow the author's contents are: it is the reader's menu."""
    headings: dict[Chapter, list[tuple[int, Line]]] = {chapter: [] for chapter in book.chapters}
    for entry in book.contents():
        if entry.id != entry.chapter.id:
            line = Line(web.where[entry.id], entry.title, [])
            headings[entry.chapter].append((entry.level, line))

    def line_of(chapter: Chapter) -> Line:
        title = f"{chapter.number}. {chapter.title}" if chapter.number else chapter.title
        open_lines = [(-1, top := Line(web.where[chapter.id], title, []))]
        for level, line in headings[chapter]:
            open_lines = [above for above in open_lines if above[0] < level]
            open_lines[-1][1].below.append(line)
            open_lines.append((level, line))
        top.below.extend(map(line_of, chapter.children))
        return top

    return list(map(line_of, book.top))


def _identifier(book: Book) -> str:
    """It stays the same as the text changes, so that a reader keeps its bookmarks."""
    if isbn := re.sub("[^0-9X]", "", re.sub(r"(?i)isbn(-1[03])?", "", book.about.get("isbn", ""))):
        return f"urn:isbn:{isbn}"
    return uuid.uuid5(uuid.NAMESPACE_OID, f"{book.title}\n{book.about.get('author', '')}").urn


def _date(book: Book) -> str:
    with suppress(ValueError):
        return date.fromisoformat(book.about.get("date", "")[:10]).isoformat()
    return ""


def _zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, data in [("mimetype", b"application/epub+zip"), *files]:
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o644 << 16  # alike on every system
            as_it_is = name.endswith(("mimetype", ".jpg", ".png", ".woff2"))
            archive.writestr(entry, data, zipfile.ZIP_STORED if as_it_is else zipfile.ZIP_DEFLATED)
    return out.getvalue()
