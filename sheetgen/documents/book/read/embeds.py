"""One file's text inside another: Obsidian's embeds, and other tools' includes."""

import json
import re
from collections.abc import Callable
from itertools import takewhile
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from sheetgen.disk.paths import absolute
from sheetgen.disk.reading import on_disk
from sheetgen.documents.book.read.links import split_address
from sheetgen.documents.book.read.sources import SUFFIXES, Shelf, Source, read_source, yes_or_no
from sheetgen.markdown.elements import HEADINGS, Element, new, place_of, select, text_of
from sheetgen.markdown.formulas import set_blocks
from sheetgen.markdown.stat_blocks import RECALLING
from sheetgen.markdown.yaml_text import read_yaml
from sheetgen.names import match_key, quoted
from sheetgen.problems import Failure, Place, Report

MOST_LETTERS = 5_000_000  # in all of a book's embeds, where each counts for 1,000 at least
MOST_DEPTH = 10
_MARKS = (
    './/*[@data-include or @data-embed or @data-creature or self::a[contains(@title, ":include")]]'
)


class Embeds:
    def __init__(
        self, shelf: Shelf, chapters: set[Path], read: Callable[[Source], Element], report: Report
    ) -> None:
        self.shelf, self.chapters, self.read, self.report = shelf, chapters, read, report
        self.used: set[Path] = set()
        self._letters = 0
        self._open: list[Path] = []

    def fill(self, tree: Element, source: Source) -> None:
        self._open.append(absolute(source.path))
        ends: dict[Element, Element] = {}
        try:
            for mark in select(tree, _MARKS):
                place = place_of(mark, str(source.path))
                get = self._included if mark.get("data-embed") is None else self._embedded
                get = self._recalled if mark.get("data-creature") else get
                if (blocks := get(mark, source, place)) is not None:
                    for inner in (e for block in blocks for e in select(block, ".//*[@data-line]")):
                        inner.set("data-line", str(place.line))
                    set_blocks(mark, blocks, ends)
        finally:
            self._open.pop()

    def _embedded(self, mark: Element, source: Source, place: Place) -> list[Element] | None:
        """A whole chapter isn't printed twice: its embed stays a link."""
        path, fragment = split_address(mark.get("href", ""))
        file = self.shelf.find(path, source.path) if path else None
        if file and self.shelf.is_private(file):
            return []
        if not file or absolute(file) in self._open or (file in self.chapters and not fragment):
            return None
        tree = self._tree(self.shelf[file], place)
        if not fragment:
            return list(tree)
        wanted = match_key(fragment.split("#")[-1])
        for number, block in enumerate(tree):
            if block.tag in HEADINGS and match_key(text_of(block)) == wanted:
                return _under(block)
            for anchor in (a for a in block.iter("a") if a.get("id") == fragment):
                if (item := next(anchor.iterancestors("li"), None)) is not None:
                    return [new("ul", item)]
                return tree[number + 1 : number + 2] if anchor is block else [block]
        return None

    def _included(self, mark: Element, source: Source, place: Place) -> list[Element]:
        name, _, part = (mark.get("data-include") or unquote(mark.get("href", ""))).partition(":")
        top, fragment = self.shelf.folder, re.search(r":fragment=(\S+)", mark.get("title", ""))
        folders = (source.path.parent, top / "_includes", top, self.shelf.root)
        tries = (on_disk(absolute(folder / name.lstrip("/"))) for folder in folders)
        file = next((file for file in tries if len(name) < 250 and file.is_file()), None)
        if (
            not file
            or file.suffix.lower() not in (*SUFFIXES, ".html", ".txt")
            or file in self._open
        ):
            self.report.warn(
                place, f"{quoted(name)} is no text that can be included, so it is left out."
            )
            return []
        other = read_source(file, self.shelf.root)
        if other.is_private:
            return []
        text = _part(other.text, part := fragment[1] if fragment else part)
        if part and not text:
            self.report.warn(place, f"{quoted(name)} has no part called {quoted(part)}.")
        return list(self._tree(other._replace(text=_with(text, mark.get("data-with", ""))), place))

    def _recalled(self, mark: Element, source: Source, place: Place) -> list[Element]:
        """A `statblock` fence that names a creature: from its note's front matter, or its fence."""
        name, own = (
            mark.get("data-creature", ""),
            read_yaml(mark.get("data-with", ""), place, "This"),
        )
        file, theirs = self.shelf.find(name, source.path), dict[str, Any]()
        if file and not self.shelf.is_private(file):
            note = self.shelf[file]
            self.used.add(absolute(file))
            fences = re.findall(r"(?ms)^```statblock *\n(.*?)^```", note.text)
            known = [note.front] * bool(yes_or_no(note.get("statblock")))
            known += (read_yaml(text, note.place, "A stat block") for text in fences)
            theirs = next((data for data in known if not data.keys() & RECALLING), {})
        data = {
            k: v for k, v in ({"name": name} | theirs | own).items() if k.lower() not in RECALLING
        }
        if not theirs and len(data) == 1:
            self.report.warn(
                place, f"No note here has the numbers of {quoted(name)}. Type them in."
            )
        fence = f"```statblock\n{json.dumps(data, ensure_ascii=False)}\n```"
        return list(self._tree(source._replace(text=fence), place))

    def _tree(self, source: Source, place: Place) -> Element:
        self.used.add(absolute(source.path))
        self._letters += max(len(source.text), 1_000)
        if self._letters > MOST_LETTERS or len(self._open) > MOST_DEPTH:
            limit = f"{MOST_LETTERS:,} letters, or {MOST_DEPTH} files deep"
            raise Failure.at(place, f"Embeds are past the limit of {limit}. Link to some instead.")
        return self.read(source)


def _under(heading: Element) -> list[Element]:
    ends = HEADINGS[: HEADINGS.index(heading.tag) + 1]
    return list(takewhile(lambda block: block.tag not in ends, heading.itersiblings()))


def _part(text: str, part: str) -> str:
    """`:2:10` for lines; or a name, for what mdBook, Docsify or MkDocs marks with it."""
    lines = text.split("\n")
    if found := re.fullmatch(r"([0-9]{0,9})(:?)([0-9]{0,9})", part):
        last = found[3] if found[2] else found[1]
        lines = lines[max(int(found[1] or 1), 1) - 1 : int(last) if last else None]
    else:
        name = re.escape(part)
        sign = rf"ANCHOR(_END)?: *{name}\b|(///|###) *\[{name}\]|-8<-+ +\[(start|end):{name}\]"
        marks = [number for number, line in enumerate(lines) if re.search(sign, line)]
        lines = lines[marks[0] + 1 : marks[-1]] if marks else []
    return "\n".join(lines)


def _with(text: str, tag: str) -> str:
    """Jekyll's `{% include note.html content="…" %}` hands words to the file."""
    pairs = re.findall(r"""([\w-]+)=(?:"([^"]*)"|'([^']*)')""", tag)
    given = {key: one or other for key, one, other in pairs}
    return re.sub(r"\{\{ *include\.([\w-]+)[^{}]*\}\}", lambda n: given.get(n[1], n[0]), text)
