"""Reads a book: its files in order, as safe trees, with links and pictures resolved."""

import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from sheetgen import language
from sheetgen.disk import images
from sheetgen.disk.output import folded
from sheetgen.disk.paths import absolute, inside
from sheetgen.documents.book import index
from sheetgen.documents.book.model import Book, Chapter
from sheetgen.documents.book.read import chapters
from sheetgen.documents.book.read.links import Links
from sheetgen.documents.book.read.lists import Node, walk
from sheetgen.documents.book.read.outline import outline_of
from sheetgen.documents.book.read.project import Project, read_project
from sheetgen.documents.book.read.sources import Source, files_in, title_from, yes_or_no
from sheetgen.documents.book.read.texts import Texts
from sheetgen.markdown import pictures, random_tables
from sheetgen.markdown.elements import (
    HEADINGS,
    inner_html,
    new,
    replace,
    select,
    text_of,
    without_marks,
)
from sheetgen.names import counted, match_key
from sheetgen.problems import Failure, Place, Report

_IMPRINT_LETTERS = 700


def read_book(source: Path, root: Path | None, report: Report) -> Book:
    folder = source if source.is_dir() else source.parent
    if root and not inside(folder, root):
        raise Failure.at(Place(str(source)), f"This is not inside the --root folder, {root}.")
    project = read_project(source, root or folder, report)
    if not project.shelf.files:
        raise Failure.at(Place(str(source)), "There is no Markdown here.")
    title = project.get("book") or project.get("title")
    book = Book(title or title_from(absolute(source).stem), root or folder, {})
    own = project.get("lang") or project.get("language")
    book.about["language"] = own or language.current()
    with language.speaking(book.language if language.current() == "en" else language.current()):
        reader = Reader(book, project, {}, report, has_title=bool(title))
        reader.add(*reader.nodes)
        reader.finish()
    return book


class Reader:
    """Fills a book with its chapters, and then with all that depends on having them all."""

    def __init__(
        self, book: Book, project: Project, scope: Mapping[str, Any], report: Report, *,
        has_title: bool = True,
    ) -> None:  # fmt: skip
        self.book, self.project, self.report, self.has_title = book, project, report, has_title
        book.about = {key: project.get(key) for key in project.data} | book.about
        self.nodes, self.left_out, self.list_place = outline_of(project, report)
        own = {node.source.path for node in walk(self.nodes) if node.source}
        self.texts = Texts(book, project, own, scope, report)
        self.links = Links(project.shelf)
        self.top: list[Chapter] = []
        self.unnumbered: set[Chapter] = set()

    def add(self, *nodes: Node) -> None:
        for node in nodes:
            self.top += self._chapters(node)

    def finish(self) -> None:
        book = self.book
        self.links.resolve(self.report)
        if len(self.top) > 1 and self._is_imprint(self.top[0]):
            imprint = self.top.pop(0).tree
            replace(imprint[0], new("div", id=imprint[0].get("id", "")))
            without_marks(imprint)
            book.credit = inner_html(imprint)
        book.chapters = chapters.flattened(self.top)
        chapters.number(book, self.unnumbered)
        book.letters = index.letters_of(book, self.links.unique)
        for chapter in book.chapters:
            without_marks(chapter.tree)
        self._covers()
        if (depth := book.about.get("contentsdepth", "2")) in list("123456"):
            book.contents_depth = int(depth)
        else:
            place = self.project.places["contentsdepth"]
            self.report.error(place, "contents_depth must be a number from 1 to 6.")
        self._say_what_is_left_out()
        book.used |= {*self.project.used, *self.project.shelf.read, *self.texts.embeds.used}
        book.used |= {path for path, _ in book.pictures}

    def _covers(self) -> None:
        book, places = self.book, self.project.places
        if name := self.project.get("cover").strip("![]"):
            tree = new("div", new("img", src=name.replace("%", "%25")))
            found = pictures.find_pictures(
                tree, places["cover"].file, book.root, self.report, lambda: self._library
            )
            book.cover = found[0][1] if found else None
            book.used |= {path for _, path, _ in found}
        if text := self.project.get("backcover"):
            book.back_cover = self.texts.passage(text, places["backcover"])

    def _chapters(self, node: Node) -> list[Chapter]:
        own: list[Chapter] = []
        with self.report.catching():
            own = self._cut(node, node.source) if node.source else []
        children = [chapter for child in node.children for chapter in self._chapters(child)]
        own = own if children else self._not_blank(own)
        if node.source and own:
            self.links.add(node.source, [chapter.tree for chapter in own])
        if children and not own:
            title = new("h1", node.title or "…", id=self.links.unique(match_key(node.title)))
            own = [Chapter(new("section", title), children[0].place)]
        if children:
            own[-1].children = children
            own[-1].kind = "part" if chapters.is_a_part(node, children) else "chapter"
        if node.source and node.source.get("entries").lower() == "page":
            for chapter in (*own, *chapters.flattened(children)):
                chapter.entries_start_pages = True
        is_off = node.source and yes_or_no(node.source.get("numbered")) is False
        self.unnumbered.update(own if is_off or not node.is_numbered else ())
        return chapters.in_parts(own) if len(own) > 1 else own

    def _not_blank(self, own: list[Chapter]) -> list[Chapter]:
        parts = [chapter for chapter in own[:-1] if chapters.is_part_title(chapter)]
        blank = [c for c in own if chapters.is_blank(c) and c not in parts]
        if len(blank) == len(own) and self._has_only_titles:
            return own
        for chapter in blank:
            if chapter.title != self.book.title:
                message = f"{chapter.title} has a title and nothing else, so it is left out."
                self.report.warn(chapter.place, message)
        return [chapter for chapter in own if chapter not in blank]

    @cached_property
    def _has_only_titles(self) -> bool:
        """Such a book is a plan, which its author may want to see."""
        texts = (node.source.text for node in walk(self.nodes) if node.source)
        return not any(re.search(r"(?m)^ *[^#\s]", text) for text in texts) and not self.book.game

    def _cut(self, node: Node, source: Source) -> list[Chapter]:
        book, file = self.book, str(source.path)
        tree = self.texts.tree(source)
        random_tables.mark_all(tree, file, self.report)
        for image, path, place in pictures.find_pictures(
            tree, file, book.root, self.report, lambda: self._library
        ):
            image.set("src", str(len(book.pictures)))
            book.pictures.append((path, place))
        starts, title = chapters.openers(tree, node, is_whole=self.project.is_one_file)
        is_readme = source.is_first and source.path.parent == self.project.shelf.folder
        is_front = is_readme or self.project.is_one_file
        if title is not None and is_front and not self.has_title:
            book.title = text_of(title)
        if self.project.is_one_file or (is_front and not source.get("title")):
            source = source._replace(data=source.data | {"title": book.title})
        found = chapters.cut(tree, starts, node, source) if len(tree) or tree.text else []
        if found and found[0].label == book.title:
            found[0].label = ""
        return found or chapters.cut(tree, [], node, source)[: bool(node.children)]

    @cached_property
    def _library(self) -> dict[str, Path]:
        files = (f for f in files_in(self.book.root) if f.suffix.lower() in images.SUFFIXES)
        return {folded(file.name): file for file in reversed(list(files))}

    def _is_imprint(self, chapter: Chapter) -> bool:
        """A few plain lines under the book's title, such as its licence, go with the credits."""
        tree = chapter.tree
        more = tree.iter(*HEADINGS[1:], "img", "table", "dfn", "details")
        is_plain = not list(more) and not select(tree, './/a[starts-with(@href, "#")]')
        is_short = len(tree.text_content()) < _IMPRINT_LETTERS and not chapter.children
        return text_of(tree[0]) == self.book.title and is_plain and is_short and not self.book.game

    def _say_what_is_left_out(self) -> None:
        shelf = self.project.shelf
        files = [file for file in self.left_out if absolute(file) not in self.texts.embeds.used]
        if not files:
            return
        names = ", ".join(map(shelf.relative, files[:12])) + (", and so on" if files[12:] else "")
        why = (
            "not listed here"
            if self.list_place
            else "for a site's frame or its makers, or off its menu"
        )
        verb = "is" if len(files) == 1 else "are"
        message = f"{counted(len(files), 'file')} {verb} {why}, and {verb} left out: {names}."
        self.report.warn(self.list_place or Place(str(files[0])), message)
