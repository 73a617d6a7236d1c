"""One file of a book as a tree, with its formulas and embeds filled in."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sheetgen.documents.book.model import Book
from sheetgen.documents.book.read.cast import Cast
from sheetgen.documents.book.read.embeds import Embeds
from sheetgen.documents.book.read.project import Project
from sheetgen.documents.book.read.sources import Source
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
from sheetgen.problems import Phrase, Place, Report


class Texts:
    """`scope` has what a game's chapters may name between {{ and }}."""

    def __init__(
        self,
        book: Book,
        project: Project,
        files: set[Path],
        scope: Mapping[str, Any],
        report: Report,
    ) -> None:
        self.book, self.project, self.report = book, project, report
        is_vault = project.tool == "obsidian"
        self.dialect = Dialect(book.language, book=True, breaks=project.breaks, vault=is_vault)
        cast, labelled = Cast(book, project.shelf.folder, report), speaking(current())
        own = {
            f"{ask.__name__}()": labelled(ask) for ask in (cast.npc, cast.npc_notes, cast.pregen)
        }
        self.scope = {**scope, **own}
        self.embeds = Embeds(project.shelf, files, self.tree, report)
        self.called: set[str] = set()  # the functions that the chapters use

    def tree(self, source: Source) -> Element:
        file = str(source.path)
        self.book.phrases += [
            Phrase("this line", line, Place(file, number))
            for number, line in enumerate(source.text.split("\n"), 1)
            if not line.isascii()
        ]
        tree = parse(source.text, source.place, self.report, self.dialect)
        for span in select(tree, './/span[@data-formula][starts-with(., "{{#include ")]'):
            replace(span, new("span", data_include=(span.text or "")[11:-2].strip(),
                              data_line=span.get("data-line", "")))  # fmt: skip
        if "{{" in source.text:
            formulas.fill_in(tree, file, lambda *typed: self._value(source, *typed), self.report)
            drop_empty(tree)
        self.embeds.fill(tree, source)
        return tree

    def _value(self, source: Source, text: str, place: Place) -> str | None:
        """In a plain book, what is neither ours nor Jekyll's nor mdBook's is the author's text."""
        if found := re.match(r" *(site|page|include)\.([\w.]+)", text):
            key = match_key(found[2])
            value = {"page": source.get(key), "site": self.project.get(key)}.get(found[1], "")
            if not value and key not in ("url", "baseurl"):
                self.report.warn(place, "Only Jekyll can fill this in, so it is left out.")
            return value
        if text.startswith("#title "):
            return ""
        self.called |= {f"{name}()" for name in re.findall(r"(\w+) *\(", text.lower())}
        is_ours = self.book.game or re.match(r"(?i) *(npc|npc_notes|pregen) *\(", text)
        with speaking(self.book.language):  # but a table or a stat block has the labels' language
            return formulas.value_of(text, place, self.scope) if is_ours else None

    def passage(self, text: str, place: Place) -> str:
        """HTML for the credits or the back cover, which have no headings or pictures."""
        tree = parse(text, place, self.report, self.dialect._replace(book=False))
        for image in list(tree.iter("img")):
            replace(image, image.get("alt", ""))
        for heading in list(tree.iter(*HEADINGS)):
            heading.tag = "p"
            heading.set("class", "label")
        without_marks(tree)
        return inner_html(tree)
