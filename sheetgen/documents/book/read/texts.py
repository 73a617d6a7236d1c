"""Turns one file of a book into a tree, with its formulas and embeds filled in."""

import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from sheetgen.documents.book.model import Book
from sheetgen.documents.book.read.book_files import BookFile
from sheetgen.documents.book.read.cast import Cast
from sheetgen.documents.book.read.edition import Edition, refuse_unread_marks
from sheetgen.documents.book.read.embedded_pictures import restore_pictures
from sheetgen.documents.book.read.embeds import Embedder
from sheetgen.documents.book.read.project import BookProject
from sheetgen.formats.secret_passages import split_secrets
from sheetgen.language import current, speaking
from sheetgen.markdown import formulas
from sheetgen.markdown.elements import (
    HEADINGS,
    Element,
    inner_html,
    new,
    replace,
    select,
    without_marks,
)
from sheetgen.markdown.parser import Dialect, parse
from sheetgen.markdown.tidying import drop_empty
from sheetgen.names import match_key
from sheetgen.problems import Phrase, Place

_MDBOOK_INCLUDE = "{{#include "
_JEKYLL_VALUE = re.compile(r" *(site|page|include)\.([\w.]+)")
_CALLS_THE_CAST = re.compile(r"(?i) *(npc|npc_notes|pregen) *\(")


class TextReader:
    """Reads the texts of one edition of a book.

    `chapter_files` are the book's own, and `scope` is what a game's formulas may name.
    """

    def __init__(
        self,
        book: Book,
        project: BookProject,
        edition: Edition,
        chapter_files: set[Path],
        scope: Mapping[str, Any],
    ) -> None:
        self._book, self._project, self._edition = book, project, edition
        self._report = edition.report
        is_vault = project.tool == "obsidian"
        self._dialect = Dialect(book.language, book=True, breaks=project.breaks, vault=is_vault)
        cast = Cast(book, project.folder.path, edition)
        in_labels_language = speaking(current())
        self._scope = dict(scope)
        for function in (cast.npc, cast.npc_notes, cast.pregen, cast.bestiary):
            self._scope[f"{function.__name__}()"] = in_labels_language(function)
        self.embedder = Embedder(project.folder, edition, chapter_files, self.tree)
        self.called: set[str] = set()  # the functions that the chapters have used, as "name()"

    def tree(self, file: BookFile) -> Element:
        """Return a file's text as a tree that holds only what this edition may show."""
        name = str(file.path)
        self._report.withhold(file.secrets)
        self._book.phrases += [  # so that a letter which no font has can be told by its line
            Phrase("this line", line, Place(name, number))
            for number, line in enumerate(file.text.split("\n"), 1)
            if not line.isascii()
        ]
        tree = parse(file.text, file.place, self._report, self._dialect)
        refuse_unread_marks(tree, Phrase("this line", file.text, file.place), self._report)
        self._edition.sift(tree, name)
        restore_pictures(tree, file.pictures)
        if "{{" in file.text:
            _mark_mdbook_includes(tree)
            formulas.fill_in(tree, name, partial(self._value, file), self._report)
            drop_empty(tree)
        self.embedder.fill(tree, file)
        return tree

    def passage(self, text: str, place: Place) -> str:
        """Return HTML for the credits or the back cover, which have no headings or pictures."""
        public, secrets = split_secrets(Phrase("this text", text, place), self._report)
        dialect = self._dialect._replace(book=False)
        tree = parse(public.text, place, self._report, dialect)
        for secret in secrets:
            blocks = list(parse(secret.text.text, secret.text.place, self._report, dialect))
            tree.extend(self._edition.secret_blocks(blocks, secret.text.place))
        for image in list(tree.iter("img")):
            replace(image, image.get("alt", ""))
        for heading in list(tree.iter(*HEADINGS)):
            heading.tag = "p"
            heading.set("class", "label")
        without_marks(tree)
        return inner_html(tree)

    def _value(self, file: BookFile, formula: str, place: Place) -> str | None:
        """Work out what stands between {{ and }}, or return None if it is the author's own text."""
        if found := _JEKYLL_VALUE.match(formula):
            key = match_key(found[2])
            value = {"page": file.get(key), "site": self._project.get(key)}.get(found[1], "")
            if not value and key not in ("url", "baseurl"):
                self._report.warn(place, "Only Jekyll can fill this in, so it is left out.")
            return value
        if formula.startswith("#title "):  # mdBook's title for the browser's tab
            return ""
        self.called |= {f"{name}()" for name in re.findall(r"(\w+) *\(", formula.lower())}
        if not (self._book.game or _CALLS_THE_CAST.match(formula)):
            return None
        with speaking(self._book.language):  # but a table or a stat block has the labels' language
            return formulas.value_of(formula, place, self._scope)


def _mark_mdbook_includes(tree: Element) -> None:
    """Turn each `{{#include file}}`, which the parser took for a formula, into an include."""
    for span in select(tree, f'.//span[@data-formula][starts-with(., "{_MDBOOK_INCLUDE}")]'):
        name = (span.text or "").removeprefix(_MDBOOK_INCLUDE).removesuffix("}}").strip()
        replace(span, new("span", data_include=name, data_line=span.get("data-line", "")))
