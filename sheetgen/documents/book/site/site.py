"""A book as a web site, with only relative links, so that it works from a disk or any folder."""

from itertools import zip_longest
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Any, NamedTuple

from markupsafe import Markup

from sheetgen.disk.output import distinct, portable, slug
from sheetgen.documents.book.model import Book, Chapter
from sheetgen.documents.book.site import search
from sheetgen.documents.book.site.dressing import dress
from sheetgen.documents.book.site.pages import SitePage, side_bar
from sheetgen.documents.book.site.stylesheet import stylesheet
from sheetgen.documents.book.site.web import WebBook
from sheetgen.language import _
from sheetgen.markdown.elements import HEADINGS, html_of, inner_html, text_of
from sheetgen.render.context import Context
from sheetgen.render.templating import render, renderer

if TYPE_CHECKING:
    from sheetgen.documents.book.site.odds import OddsTool

_RESERVED_NAMES = ("index", "odds", "terms", "builder", "builder-offline")
_SCRIPTS = ("site.js", "site-finder.js", "site-search.js")
_STYLES = ("site-variables.css", "site-text.css", "site.css")


class Site(NamedTuple):
    files: dict[str, bytes]  # by their paths in its folder
    headings: list[tuple[str, str]]  # the title and the address of each chapter and section


class Download(NamedTuple):
    file: str
    label: str
    saved_as: str  # the name that a browser offers for it


def make_site(context: Context, book: Book, downloads: dict[str, str]) -> Site:
    """Make a book's site. `downloads` has the label of each PDF that will lie beside its pages."""
    with context.speaking():
        home, chapter_pages = SitePage("home", "index.html", book.title), _chapter_pages(book)
        urls = {chapter: page.url for chapter, page in chapter_pages.items()}
        web = WebBook(book, urls, home=home.url, contents=home.url)
        searched = [_fill(page, chapter, web) for chapter, page in chapter_pages.items()]
        tools, back_pages = _odds_tools(book), _back_pages(book)
        searched += [_searchable(page, tools) for page in back_pages]
        for page in (*(chapter_pages[chapter] for chapter in book.top), *back_pages):
            home.adopt(page)
        for chapter, page in chapter_pages.items():
            for child in chapter.children:
                page.adopt(chapter_pages[child])
        shared = {
            "book": book,
            "home": home,
            "where": web.addresses,
            "tools": tools,
            "downloads": [_download(book, file, label) for file, label in downloads.items()],
            "has_builder": bool(book.game and context.settings.builder),
            "cover": web.picture(book.cover, context.place) if book.cover else None,
            "credit": Markup(inner_html(web.passage(book.credit))),
            "blurb": Markup(inner_html(web.passage(book.back_cover))),
            "language": book.language,
        }
        texts = _rendered(context, [home, *chapter_pages.values(), *back_pages], shared)
    css, assets = stylesheet(context, _STYLES, texts.values())
    texts["assets/site.css"] = css
    texts["assets/site.js"] = "\n".join(render(context, name) for name in _SCRIPTS)
    files = {name: text.encode() for name, text in texts.items()} | web.files
    files["assets/search.js"] = search.as_script(searched)
    files |= {f"assets/{name}": data for name, data in assets.items()}
    return Site(files, _headings(book, web))


def _rendered(context: Context, pages: list[SitePage], shared: dict[str, Any]) -> dict[str, str]:
    """Return each page's HTML by its file's name. Every page's template is given `shared`."""
    render_page, texts = renderer(context, "site.html"), {}
    for before, page, after in zip_longest([None, *pages[:-1]], pages, pages[1:]):
        menu = side_bar(page, len(pages))
        texts[page.file] = render_page(page=page, before=before, after=after, menu=menu, **shared)
    return texts


def _chapter_pages(book: Book) -> dict[Chapter, SitePage]:
    """Make an empty page for each chapter, in a file that is named after its title."""
    names = distinct((slug(chapter.title) for chapter in book.chapters), _RESERVED_NAMES)
    return {
        chapter: SitePage(chapter.kind, f"{name}.html", chapter.title, chapter.number)
        for chapter, name in zip(book.chapters, names, strict=True)
    }


def _back_pages(book: Book) -> list[SitePage]:
    """Make the pages that follow the chapters: a game's odds, and the index."""
    pages = [SitePage("odds", "odds.html", _("Odds"))] if book.game else []
    if book.letters:
        pages.append(SitePage("terms", "terms.html", _("Index")))
    return pages


def _odds_tools(book: Book) -> list["OddsTool"]:
    if not book.game:
        return []
    from sheetgen.documents.book.site.odds import odds_tools  # only a game needs the rules engine

    return odds_tools(book.game)


def _fill(page: SitePage, chapter: Chapter, web: WebBook) -> search.SearchPage:
    """Give a page its chapter's text, and return that text for the search."""
    tree = web.chapter(chapter)
    sections = search.sections_of(tree)
    web.finish(tree, links_large_pictures=True)
    dress(tree, is_right_to_left=web.book.direction == "rtl")
    page.heading, page.sections = Markup(html_of(tree[0])), chapter.sections
    tree[0].drop_tree()
    page.body = Markup(inner_html(tree))
    return search.SearchPage(page.url, page.title, sections)


def _searchable(page: SitePage, tools: list["OddsTool"]) -> search.SearchPage:
    """Return what the search finds a page at the back by: its title, and for odds, their checks."""
    section = ["content", page.title]
    for tool in tools if page.kind == "odds" else ():
        names = [tool.check.name, tool.grid.title, *(m.name for m in tool.check.modes.values())]
        section += ["content", " · ".join(filter(None, names))]
    return search.SearchPage(page.url, page.title, [section])


def _download(book: Book, file: str, label: str) -> Download:
    """Describe a PDF, which a visitor saves under the book's title."""
    path = PurePosixPath(file)
    extra = "" if path.stem == "rules" else f" - {path.stem}"
    return Download(file, label, portable(book.title) + extra + path.suffix)


def _headings(book: Book, web: WebBook) -> list[tuple[str, str]]:
    """Return the text and the address of every heading in the book."""
    headings = (heading for chapter in book.chapters for heading in chapter.tree.iter(*HEADINGS))
    return [(text_of(heading), web.addresses[heading.get("id", "")]) for heading in headings]
