"""A book as a web site, with only relative links, so that it works from a disk or any folder."""

from pathlib import PurePosixPath

from markupsafe import Markup

from sheetgen.disk.output import distinct, portable, slug
from sheetgen.disk.paths import BUNDLED_TEMPLATES, shown
from sheetgen.disk.reading import read_text
from sheetgen.documents.book.model import Book, Chapter
from sheetgen.documents.book.site import chapters, search
from sheetgen.documents.book.site.pages import Page, menu
from sheetgen.documents.book.site.stylesheet import stylesheet
from sheetgen.documents.book.site.web import Web
from sheetgen.language import _
from sheetgen.markdown.elements import html_of, inner_html
from sheetgen.problems import Failure, Place
from sheetgen.render.assets import template_file
from sheetgen.render.context import Context
from sheetgen.render.templating import render

_EDITION = "sheetgen site 2"  # stands in each of the three templates that must suit one another


def site(context: Context, book: Book, downloads: dict[str, str]) -> dict[str, bytes]:
    """Its files by name. `downloads` has the label of each PDF that will lie beside them."""
    _refuse_old_templates(context)
    with context.speaking():
        home, of_chapters = Page("home", "index.html", book.title), _chapter_pages(book)
        web = Web(book, {c: p.url for c, p in of_chapters.items()}, home.url, home.url)
        searched = [_fill(page, chapter, web) for chapter, page in of_chapters.items()]
        last = [Page("odds", "odds.html", _("Odds"))] if book.game else []
        last += [Page("terms", "terms.html", _("Index"))] if book.letters else []
        credit, blurb = (Markup(inner_html(web.text(t))) for t in (book.credit, book.back_cover))
        tools = []
        if book.game:
            from sheetgen.documents.book.site import odds  # only a game needs the rules engine

            tools = odds.tools(book.game)
        for page in (*(of_chapters[chapter] for chapter in book.top), *last):
            home.adopt(page)
        for chapter, page in of_chapters.items():
            for child in chapter.children:
                page.adopt(of_chapters[child])
        pages = [home, *of_chapters.values(), *last]
        shared = {
            "book": book, "home": home, "where": web.where, "tools": tools,
            "downloads": [(file, text, _saved_as(book, file)) for file, text in downloads.items()],
            "cover": web.picture(book.cover, context.place) if book.cover else None,
            "credit": credit, "blurb": blurb, "language": book.language,
        }  # fmt: skip
        texts = {
            page.file: render(
                context, "site.html", page=page, before=before, after=after, **shared,
                menu=menu(page, len(pages)),
            )
            for page, before, after in zip(pages, [None, *pages], [*pages[1:], None], strict=False)
        }  # fmt: skip
    css, assets = stylesheet(context, ["site-text.css", "site.css"], texts.values())
    texts["assets/site.css"] = css
    texts["assets/site.js"] = render(context, "site.js") + render(context, "site-search.js")
    files = {name: text.encode() for name, text in texts.items()} | web.files
    files["assets/search.js"] = search.script(searched)
    return files | {f"assets/{name}": data for name, data in assets.items()}


def _refuse_old_templates(context: Context) -> None:
    for name in ("site.html", "site.css", "site.js"):
        path = template_file(context.home, name)
        if path and _EDITION not in read_text(path, shown(path)):
            message = (
                "This was written for the site of an older sheetgen, and doesn't fit today's. "
                f"Delete it, or make your changes again in a copy of {BUNDLED_TEMPLATES / name}."
            )
            hint = " Colours, fonts and single rules can go in templates/theme.css."
            raise Failure.at(Place(shown(path)), message + hint * name.endswith(".css"))


def _chapter_pages(book: Book) -> dict[Chapter, Page]:
    names = distinct((slug(chapter.title) for chapter in book.chapters), ["index", "odds", "terms"])
    return {
        chapter: Page(chapter.kind, f"{name}.html", chapter.title, chapter.number)
        for chapter, name in zip(book.chapters, names, strict=True)
    }


def _fill(page: Page, chapter: Chapter, web: Web) -> tuple[str, str, list[search.Section]]:
    """Returns what the search needs of it."""
    tree = web.text(chapter)
    sections = search.sections(tree)
    chapters.dress(tree)
    page.heading, page.sections = Markup(html_of(tree[0])), chapter.sections
    tree[0].drop_tree()
    page.body = Markup(inner_html(tree))
    return page.url, page.title, sections


def _saved_as(book: Book, file: str) -> str:
    path = PurePosixPath(file)
    return portable(book.title) + f" - {path.stem}" * (path.stem != "rules") + path.suffix
