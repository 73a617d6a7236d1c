"""A book: its chapters as safe trees, with headings in order and links and pictures resolved."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from sheetgen.disk import images
from sheetgen.disk.paths import absolute, inside
from sheetgen.disk.reading import read_text
from sheetgen.documents.book.links import Links
from sheetgen.documents.book.model import Book, Chapter, Mention, Term
from sheetgen.documents.book.sources import (
    FIRST_NAMES,
    Source,
    files_in,
    front_matter,
    read_sources,
)
from sheetgen.markdown import tidy, tree
from sheetgen.markdown.elements import from_html
from sheetgen.markdown.tidy import HEADINGS, new
from sheetgen.names import match_key, to_title
from sheetgen.problems import Failure, Phrase, Place, Report

__all__ = ["Book", "Chapter", "fill", "read_book", "text_of"]


def text_of(tag: Tag) -> str:
    text = "".join(s for s in tag.strings if not s.find_parent("a", class_="noteref"))
    return " ".join(text.split()) or " ".join(str(i["alt"]) for i in tag.find_all("img"))


def read_book(source: Path, root: Path | None, report: Report) -> Book:
    folder = source if source.is_dir() else source.parent
    if root and not inside(folder, root):
        raise Failure.at(Place(str(source)), f"This is not inside the --root folder, {root}.")
    sources = read_sources(source, root or folder, report)
    if not any(one.text.strip() for one in sources):
        raise (
            Failure(*report)
            if report
            else Failure.at(Place(str(source)), "There is no Markdown here.")
        )
    about = dict(sources[0].about)
    if source.is_dir() and sources[0].path.stem.lower() not in FIRST_NAMES:
        about.pop("title", None)  # it is the first chapter's
    if (config := folder / "_config.yml").is_file() and inside(config, folder) and source.is_dir():
        about |= front_matter(read_text(config, str(config)), Place(str(config)))
    title = (
        about.get("book") or about.get("title") or to_title(absolute(source).stem.replace("-", "_"))
    )
    book = Book(title, root or folder, about)
    if name := about.get("cover"):
        with report.catching():
            base = book.root if name.startswith("/") else sources[0].path.parent
            book.cover = images.find_image(name.lstrip("/"), base, book.root, sources[0].place)
    fill(book, sources, report, single=not source.is_dir())
    if len(book.chapters) > 1 and _is_imprint(first := book.chapters[0], book.title):
        marker = new("div", id=first.id)
        first.body.h1.replace_with(marker)
        book.credit = book.chapters.pop(0).body.decode_contents()
        _number(book)
    return book


def _number(book: Book) -> None:
    titles = [chapter.title for chapter in book.chapters]
    if len(titles) > 1 and not any(
        re.match(r"(?i)[0-9ivx]+[.:)]|chapter|part ", t) for t in titles
    ):
        for number, chapter in enumerate(book.chapters, titles[0] != book.title):
            chapter.number = str(number or "")
    else:
        book.chapters[0].number = ""


def _is_imprint(chapter: Chapter, title: str) -> bool:
    """A few plain lines under the book's title, such as its licence, belong with the credits."""
    has_more = chapter.body.find([*HEADINGS[1:], "img", "table", "dfn", "details"])
    linked = chapter.body.find(href=re.compile("^#"))
    return (
        chapter.title == title and len(chapter.body.get_text()) < 700 and not (has_more or linked)
    )


def fill(
    book: Book, sources: list[Source], report: Report, *, single: bool = False,
    add_figures: Callable[[BeautifulSoup], None] = lambda _: None,
) -> None:  # fmt: skip
    links, library = Links(book.root), dict[str, Path]()
    for source in sources:
        lines = enumerate(source.text.split("\n"), 1)
        book.phrases += [
            Phrase("this line", line, Place(str(source.path), n))
            for n, line in lines
            if not line.isascii()
        ]
        with report.catching():
            body = tree.parse(source.text, source.place, report, book.language)
            add_figures(body)
            tidy.tidy(body, source.place)
            if body.img and not library:
                files = files_in(book.root, lambda file: file.suffix.lower() in images.SUFFIXES)
                library = {file.name.casefold(): file for file in reversed(files)}
            for image, path, place in tidy.find_pictures(
                body, source.place, book.root, report, library
            ):
                image["src"] = str(len(book.pictures))
                book.pictures.append((path, place))
            chapters = list(_chapters(book, source, body, single=single))
            links.add(source, [chapter.body for chapter in chapters])
            book.chapters += chapters
    links.resolve(report)
    terms: dict[str, str] = {}
    for term in (term for chapter in book.chapters for term in chapter.body.find_all("dfn")):
        if name := " ".join(str(term.attrs.pop("title", "") or term.get_text()).split()):
            term["id"] = links.unique(f"term-{match_key(name)}")
            entry = terms.setdefault(match_key(name), name[0].upper() + name[1:])
            book.index.setdefault(entry, []).append(str(term["id"]))
    for chapter in book.chapters:
        chapter.tree = from_html(chapter.body.decode())[0]
    for entry, ids in sorted(book.index.items()):
        if not book.letters or book.letters[-1][0] != entry[0]:
            book.letters.append((entry[0], []))
        book.letters[-1][1].append(Term(entry, [Mention(name, entry) for name in ids]))
    if book.chapters:
        _number(book)


def _openers(body: BeautifulSoup, *, single: bool) -> tuple[list[Tag], Tag | None]:
    """The headings that open chapters; and the first of them, if it is the title of the whole."""
    tops = body.find_all(HEADINGS, recursive=False)
    highest = min((heading.name for heading in tops), default="h1")
    openers = [heading for heading in tops if heading.name == highest]
    first = next((node for node in body.children if node.get_text().strip()), None)
    titled = bool(openers) and openers[0] is first
    if not single and highest != "h1":
        return [], None
    if not single:
        return openers, openers[0] if titled else None
    next_level = min((heading.name for heading in tops if heading.name != highest), default="")
    below = [heading for heading in tops if heading.name == next_level]
    if titled and len(below) > 2 and below[-1].find_previous_sibling(highest) is first:
        return openers + below, openers[0]  # all the sections are under the first heading
    return openers, openers[0] if titled and len(openers) == 1 else None


def _chapters(
    book: Book, source: Source, body: BeautifulSoup, *, single: bool
) -> Iterator[Chapter]:
    for heading in body.find_all(HEADINGS):
        if not text_of(heading):
            heading.unwrap()
    openers, title = _openers(body, single=single)
    named = "title" in book.about and "navorder" not in book.about  # Jekyll's is a menu's label
    is_first = single or (source.path.stem.lower() in FIRST_NAMES and not book.chapters)
    if title and is_first and not named and "book" not in book.about:
        book.title = text_of(title)
    alias = "" if "navorder" in source.about else source.about.get("title", "")
    if openers and match_key(alias) not in map(match_key, ("", book.title, text_of(openers[0]))):
        if book.chapters or "book" in book.about or book.game:
            openers[0].insert_after(new("p", alias, class_="alias"))
        else:
            book.title = alias  # the first file has two titles, so this one is the book's
    stem = re.sub(r"^[0-9]+[-_. ]+", "", source.path.stem).replace("-", "_")
    name = source.about.get("title") or to_title(stem) or book.title
    starts, section = set(map(id, openers)), None
    for node in list(body.children):
        if id(node) in starts or (
            section is None and (isinstance(node, Tag) or node.get_text().strip())
        ):
            if section is not None:
                yield _chapter(section)
            section = new("section")
            section.extend([] if id(node) in starts else [new("h1", name)])
        if section is not None:
            section.append(node)
    if section is not None:
        yield _chapter(section)


def _chapter(section: Tag) -> Chapter:
    """Screen readers and PDF/UA want headings that skip no level."""
    first, *rest = section.find_all(HEADINGS)
    first.name, above = "h1", list[str]()
    for heading in rest:
        above = [*(name for name in above if name < heading.name), heading.name]
        heading.name = HEADINGS[min(len(above), 5)]
    for rule in section.find_all("hr"):  # one before a heading or at the end parts nothing
        following = rule.find_next_sibling()
        if following is None or following.name in HEADINGS:
            rule.decompose()
    chapter = Chapter(from_html(section.decode())[0], Place(""))
    chapter.body = section
    return chapter
