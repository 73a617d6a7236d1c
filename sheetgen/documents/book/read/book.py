"""Reads a book: its files in order, as safe trees, with links and pictures resolved."""

import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from sheetgen import language
from sheetgen.disk.paths import absolute, inside
from sheetgen.documents.book import index
from sheetgen.documents.book.model import Book, Chapter
from sheetgen.documents.book.read import chapters, parts
from sheetgen.documents.book.read.book_files import BookFile, title_from, yes_or_no
from sheetgen.documents.book.read.brew_covers import BrewCovers
from sheetgen.documents.book.read.edition import Edition
from sheetgen.documents.book.read.illustrations import Illustrator
from sheetgen.documents.book.read.links import LinkResolver
from sheetgen.documents.book.read.outline import outline_of
from sheetgen.documents.book.read.outline_items import OutlineItem, all_items, paths_in
from sheetgen.documents.book.read.project import BookProject, read_project
from sheetgen.documents.book.read.texts import TextReader
from sheetgen.markdown import random_tables, scripts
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

_IMPRINT_LETTERS = 700  # the most under the book's title that go with the credits
_SAMPLE_LETTERS = 2_000  # of each chapter, from which the book's script is told
_MOST_FILES_NAMED = 12


def read_book(source: Path, root: Path | None, report: Report, *, gm: bool = False) -> Book:
    """Read a Markdown file or a folder of them. Its pictures may be anywhere under `root`.

    Without `gm`, the book holds nothing of the game master's, and `report` counts what it lacks.
    """
    folder = source if source.is_dir() else source.parent
    if root and not inside(folder, root):
        raise Failure.at(Place(str(source)), f"This is not inside the --root folder, {root}.")
    project = read_project(source, root or folder, report, gm=gm)
    if not project.folder.files:
        raise Failure.at(Place(str(source)), "There is no Markdown here.")
    title, own_language = project.get("book") or project.get("title"), project.get("language")
    about = {"language": project.get("lang") or own_language or language.current()}
    book = Book(title or title_from(absolute(source).stem), root or folder, about)
    with language.speaking(book.language if language.current() == "en" else language.current()):
        reader = BookReader(book, project, {}, report, has_title=bool(title))
        reader.add(*reader.outline.items)
        reader.finish()
    if book.language == "en" and not (project.get("lang") or own_language):
        _hint_at_language(book, report)
    return book


def _hint_at_language(book: Book, report: Report) -> None:
    """Warn if a book that names no language is mostly in another script than the Latin."""
    sample = "".join(each.tree.text_content()[:_SAMPLE_LETTERS] for each in book.chapters[:20])
    if code := scripts.likely_language(sample):
        message = (
            "This book isn't in the Latin script, but it is set as English. Name its language "
            f"in the front matter, as in `lang: {code}`."
        )
        report.warn(book.chapters[0].place, message)


class BookReader:
    """Fills a book with its chapters, and then with all that depends on having them all.

    `scope` is what a game's formulas may name. Without `has_title`, the first heading may give one.
    """

    def __init__(
        self,
        book: Book,
        project: BookProject,
        scope: Mapping[str, Any],
        report: Report,
        *,
        has_title: bool = True,
    ) -> None:
        self._book, self._project, self._report, self._has_title = book, project, report, has_title
        book.about = {key: project.get(key) for key in project.data} | book.about
        self.outline = outline_of(project, report)
        edition = Edition(project.folder.gm, report)
        self.texts = TextReader(book, project, edition, paths_in(self.outline.items), scope)
        self._links = LinkResolver(project.folder)
        self._illustrator = Illustrator(book, project, report)
        self._covers = BrewCovers()
        self._top: list[Chapter] = []
        self._unnumbered: set[Chapter] = set()
        self._all_entries_start_pages = False

    def add(self, *items: OutlineItem) -> None:
        """Read these items' files, and put their chapters at the end of the book."""
        for item in items:
            self._top += self._chapters_of(item)

    def finish(self) -> None:
        """Resolve the links, number the chapters, and make the index and the covers."""
        book = self._book
        self._links.resolve(self._report)
        if len(self._top) > 1 and self._is_imprint(self._top[0]):
            book.credit = _as_credit(self._top.pop(0))
        book.chapters = parts.flattened(self._top)
        parts.settle_page_breaks(book.chapters)
        parts.number(book, self._unnumbered)
        for chapter in book.chapters:
            chapter.entries_start_pages |= self._all_entries_start_pages
            without_marks(chapter.tree)
            if book.direction == "rtl":
                scripts.keep_dice_whole(chapter.tree)
        book.letters = index.letters_of(book, self._links.unique)
        self._read_covers()
        self._read_contents_depth()
        self._say_what_is_left_out()
        project = self._project
        book.used |= {*project.settings_files, *project.folder.read, *book.picture_files}

    def _chapters_of(self, item: OutlineItem) -> list[Chapter]:
        """Return an item's chapters. The last of them holds those of the items under it."""
        own: list[Chapter] = []
        with self._report.catching():
            own = self._cut(item, item.file) if item.file else []
        children = [chapter for child in item.children for chapter in self._chapters_of(child)]
        if not children:
            own = self._without_blanks(own)
        if item.file and own:
            self._links.add(item.file, [chapter.tree for chapter in own])
            self._apply_front_matter(item.file, own)
        if children and not own:
            title = new("h1", item.title or "…", id=self._links.unique(match_key(item.title)))
            own = [Chapter(new("section", title), children[0].place)]
        if children:
            own[-1].children = children
            own[-1].kind = "part" if parts.is_a_part(item, children) else "chapter"
        if not item.is_numbered:
            self._unnumbered.update(own)
        return parts.in_parts(own) if len(own) > 1 else own

    def _cut(self, item: OutlineItem, file: BookFile) -> list[Chapter]:
        """Read a file, and cut it into chapters."""
        book, is_whole = self._book, self._project.is_one_file
        tree = self.texts.tree(file)
        self._covers.take_from(tree, str(file.path))
        if self._covers.title and not self._has_title:
            book.title, self._has_title = self._covers.title, True
        random_tables.mark_all(tree, str(file.path), self._report)
        self._illustrator.list_pictures(tree, str(file.path))
        starts = chapters.find_starts(tree, item, file, is_whole=is_whole)
        if self._is_front(file):
            if starts.title is not None and not self._has_title:
                book.title = text_of(starts.title)
            if is_whole or not file.get("title"):
                file = file._replace(data={**file.data, "title": book.title})
            self._all_entries_start_pages = _wants_entry_pages(file)
        if not (len(tree) or tree.text or item.children):
            return []
        found = chapters.cut(tree, starts.headings, item, file)
        if found[0].label == book.title:
            found[0].label = ""
        return found

    def _is_front(self, file: BookFile) -> bool:
        """Say whether a file speaks for all the book: it is the only one, or the top README."""
        is_at_top = file.path.parent == self._project.folder.path
        return self._project.is_one_file or (file.is_index and is_at_top)

    def _apply_front_matter(self, file: BookFile, own: list[Chapter]) -> None:
        """Give a file's chapters what its front matter says of them."""
        is_private = not self._project.is_one_file and self._project.folder.is_private(file.path)
        for chapter in own:
            chapter.entries_start_pages = _wants_entry_pages(file)
            if yes_or_no(file.get("numbered")) is False:
                self._unnumbered.add(chapter)
            if is_private and self._project.folder.gm and not parts.is_part_title(chapter):
                chapter.tree.insert(1, new("div", class_="gm"))  # each output labels it

    def _without_blanks(self, own: list[Chapter]) -> list[Chapter]:
        """Return a file's chapters without those that are only a title, and warn of each."""
        part_titles = set(filter(parts.is_part_title, own[:-1]))
        blank = {each for each in own if chapters.is_blank(each)} - part_titles
        if len(blank) == len(own) and self._is_only_a_plan:
            return own
        for chapter in own:
            if chapter in blank and chapter.title != self._book.title:
                message = f"{chapter.title} has a title and nothing else, so it is left out."
                self._report.warn(chapter.place, message)
        return [chapter for chapter in own if chapter not in blank]

    @cached_property
    def _is_only_a_plan(self) -> bool:
        """Whether the whole book is only headings, which its author may want to see."""
        files = [item.file for item in all_items(self.outline.items) if item.file]
        has_text = any(file.secrets or re.search(r"(?m)^ *[^#\s]", file.text) for file in files)
        return not has_text and not self._book.game

    def _is_imprint(self, chapter: Chapter) -> bool:
        """Say whether a chapter is a few plain lines under the book's title, as a licence is."""
        tree = chapter.tree
        richer = tree.iter(*HEADINGS[1:], "img", "table", "dfn", "details")
        links_or_boxes = (
            './/a[starts-with(@href, "#")] | .//div[@class="stat-block" or @class="gm"]'
        )
        is_plain = not list(richer) and not select(tree, links_or_boxes)
        is_short = len(tree.text_content()) < _IMPRINT_LETTERS and not chapter.children
        return (
            text_of(tree[0]) == self._book.title and is_plain and is_short and not self._book.game
        )

    def _read_covers(self) -> None:
        """Give the book its cover's picture and its back cover: the front matter's, or a brew's."""
        book, project = self._book, self._project
        if name := project.get("cover"):
            book.cover = self._illustrator.cover(name, project.places["cover"])
        elif picture := self._covers.picture:
            book.cover = self._illustrator.cover(picture.text, picture.place)
            book.cover_needs_title = True
        if text := project.get("backcover"):
            book.back_cover = self.texts.passage(text, project.places["backcover"])
        self._covers.add_words_to(book)

    def _read_contents_depth(self) -> None:
        """Set how deep the contents go, if the front matter says."""
        depth = self._book.about.get("contentsdepth", str(self._book.contents_depth))
        if re.fullmatch("[1-6]", depth):
            self._book.contents_depth = int(depth)
        else:
            place = self._project.places["contentsdepth"]
            self._report.error(place, "contents_depth must be a number from 1 to 6.")

    def _say_what_is_left_out(self) -> None:
        """Warn once of all the files that are neither chapters nor embedded."""
        files = [file for file in self.outline.left_out if file not in self.texts.embedder.used]
        if not files:
            return
        names = ", ".join(map(self._project.folder.relative, files[:_MOST_FILES_NAMED]))
        if len(files) > _MOST_FILES_NAMED:
            names += ", and so on"
        list_place, verb = self.outline.list_place, "is" if len(files) == 1 else "are"
        why = (
            "not listed here" if list_place else "for a site's frame or its makers, or off its menu"
        )
        message = f"{counted(len(files), 'file')} {verb} {why}, and {verb} left out: {names}."
        self._report.warn(list_place or Place(str(files[0])), message)


def _wants_entry_pages(file: BookFile) -> bool:
    return file.get("entries").lower() == "page"


def _as_credit(imprint: Chapter) -> str:
    """Return a chapter's text as HTML, with only an anchor left of its title."""
    tree = imprint.tree
    replace(tree[0], new("div", id=imprint.id))
    for page_break in list(filter(chapters.is_page_break, tree)):
        page_break.drop_tree()
    without_marks(tree)
    return inner_html(tree)
