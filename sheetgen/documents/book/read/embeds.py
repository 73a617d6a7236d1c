"""Puts one file's text inside another: Obsidian's embeds, other tools' includes, and `extends`."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote

from sheetgen.disk.paths import absolute
from sheetgen.disk.reading import on_disk
from sheetgen.documents.book.read.book_files import SUFFIXES, BookFile
from sheetgen.documents.book.read.book_folder import BookFolder
from sheetgen.documents.book.read.creatures import CreatureIndex
from sheetgen.documents.book.read.edition import Edition
from sheetgen.documents.book.read.links import split_address
from sheetgen.formats.secret_passages import book_mark_in
from sheetgen.markdown.elements import (
    HEADINGS,
    Element,
    blocks_under,
    having,
    new,
    place_of,
    select,
    text_of,
)
from sheetgen.markdown.formulas import BlockPlacer
from sheetgen.names import match_key, quoted
from sheetgen.problems import Failure, Place

MOST_LETTERS = 5_000_000  # in all of a book's embeds
MOST_DEPTH = 10
_LEAST_COUNTED = 1_000  # letters for each embed, so that empty ones can't go on for ever
_LONGEST_NAME = 250  # past which the system refuses even to look for a file
_INCLUDABLE = (*SUFFIXES, ".html", ".txt")
_MARKS = ("data-include", "data-embed", "data-creature")


class Embedder:
    """Fills in the embeds of a book's files.

    `chapter_files` are printed in their own places, and `read` turns any file into a tree.
    """

    def __init__(
        self,
        folder: BookFolder,
        edition: Edition,
        chapter_files: set[Path],
        read: Callable[[BookFile], Element],
    ) -> None:
        self._folder, self._edition, self._report = folder, edition, edition.report
        self._chapter_files, self._read = chapter_files, read
        self.used: set[Path] = set()  # the files that have been taken in
        self._creatures = CreatureIndex(folder, self._report, self.used)
        self._letters = 0
        self._open: list[Path] = []  # the file being filled, and those that it is inside

    def fill(self, tree: Element, file: BookFile) -> None:
        """Replace each mark of an embed in a file's tree with the blocks that it stands for."""
        self._open.append(file.path)
        placer = BlockPlacer()
        try:
            for mark in filter(_is_mark, having(tree, *_MARKS, "title")):
                place = place_of(mark, str(file.path))
                blocks = self._blocks_for(mark, file, place)
                if blocks is None:
                    continue
                for block in blocks:  # messages about them will name this file
                    for element in select(block, ".//*[@data-line]"):
                        element.set("data-line", str(place.line))
                placer.place(mark, blocks)
        finally:
            self._open.pop()

    def _blocks_for(self, mark: Element, host: BookFile, place: Place) -> list[Element] | None:
        """Return what a mark stands for, or None if it is to stay a link."""
        if mark.get("data-creature"):
            return self._extended_creature(mark, host, place)
        if mark.get("data-embed") is None:
            return self._included(mark, host, place)
        address, fragment = split_address(mark.get("href", ""))
        path = self._folder.find(address, host.path) if address else None
        if not path:
            return None
        is_secret = self._folder.is_secret_as(path, address.removeprefix("./"))
        if is_secret and not self._edition.gm:
            return self._edition.secret_blocks([], place)
        if path in self._open or (path in self._chapter_files and not fragment):
            return None  # a whole chapter isn't printed twice
        blocks = _fragment_of(self._tree(self._folder[path], place), fragment)
        return self._edition.secret_blocks(blocks, place) if blocks and is_secret else blocks

    def _included(self, mark: Element, host: BookFile, place: Place) -> list[Element]:
        """Return the text of the file that an include names by its path."""
        name, _, part = (mark.get("data-include") or unquote(mark.get("href", ""))).partition(":")
        if docsify_part := re.search(r":fragment=(\S+)", mark.get("title", "")):
            part = docsify_part[1]
        path = self._path_to_include(name, host)
        if not path or path.suffix.lower() not in _INCLUDABLE or path in self._open:
            message = f"{quoted(name)} is no text that can be included, so it is left out."
            self._report.warn(place, message)
            return []
        file = self._folder[path]
        is_secret = self._folder.is_private(path)
        if is_secret and not self._edition.gm:
            return self._edition.secret_blocks([], place)
        if part and (secret_mark := book_mark_in(file.text)):  # the part may lie inside its box
            message = f"No part of {quoted(name)} can be included, since it has {secret_mark}."
            raise Failure.at(place, f"{message} Mark its secrets with ::: gm instead.")
        text = _lines_named(file.text, part)
        if part and not text:
            self._report.warn(place, f"{quoted(name)} has no part called {quoted(part)}.")
        text = _with_parameters(text, mark.get("data-with", ""))
        blocks = list(self._tree(file._replace(text=text), place))
        return self._edition.secret_blocks(blocks, place) if is_secret else blocks

    def _path_to_include(self, name: str, host: BookFile) -> Path | None:
        """Find a file beside the text, in Jekyll's _includes, or from the top."""
        top = self._folder.path
        for folder in (host.path.parent, top / "_includes", top, self._folder.root):
            path = on_disk(absolute(folder / name.lstrip("/")))
            if len(name) < _LONGEST_NAME and path.is_file():
                return self._folder.as_listed(path)
        return None

    def _extended_creature(self, mark: Element, host: BookFile, place: Place) -> list[Element]:
        """Return the stat block of a fence that starts from another creature."""
        creature = self._creatures.resolve(mark.get("data-creature", ""), host, place)
        if creature.is_secret and not self._edition.gm:
            return self._edition.secret_blocks([], place)
        fence = f"```statblock\n{json.dumps(creature.keys, ensure_ascii=False, default=str)}\n```"
        blocks = list(self._tree(host._replace(text=fence), place))
        return self._edition.secret_blocks(blocks, place) if creature.is_secret else blocks

    def _tree(self, file: BookFile, place: Place) -> Element:
        """Read a file that is taken in. It fails if the book's embeds are past their limits."""
        self.used.add(file.path)
        self._letters += max(len(file.text), _LEAST_COUNTED)
        if self._letters > MOST_LETTERS or len(self._open) > MOST_DEPTH:
            limit = f"{MOST_LETTERS:,} letters, or {MOST_DEPTH} files deep"
            raise Failure.at(place, f"Embeds are past the limit of {limit}. Link to some instead.")
        return self._read(file)


def _is_mark(element: Element) -> bool:
    """Say whether an element stands for other text. Docsify says so in a link's title."""
    is_docsifys = element.tag == "a" and ":include" in element.get("title", "")
    return is_docsifys or any(name in element.attrib for name in _MARKS)


def _fragment_of(tree: Element, fragment: str) -> list[Element] | None:
    """Return the blocks under a heading, or the block with an `^id`, or all for no fragment."""
    if not fragment:
        return list(tree)
    heading = match_key(fragment.split("#")[-1])
    for index, block in enumerate(tree):
        if block.tag in HEADINGS and match_key(text_of(block)) == heading:
            return blocks_under(block)
        for anchor in (a for a in block.iter("a") if a.get("id") == fragment):
            for item in anchor.iterancestors("li"):
                return [new("ul", item)]
            return tree[index + 1 : index + 2] if anchor is block else [block]
    return None


def _lines_named(text: str, part: str) -> str:
    """Return a part of a text: lines such as `2:10`, or what lies between marks of that name."""
    lines = text.split("\n")
    if numbers := re.fullmatch(r"(?P<first>[0-9]{0,9})(?P<colon>:?)(?P<last>[0-9]{0,9})", part):
        first = max(int(numbers["first"] or 1), 1)
        last = numbers["last"] if numbers["colon"] else numbers["first"]
        return "\n".join(lines[first - 1 : int(last or len(lines))])
    name = re.escape(part)
    mdbook, docsify = rf"ANCHOR(_END)?: *{name}\b", rf"(///|###) *\[{name}\]"
    mkdocs = rf"-8<-+ +\[(start|end):{name}\]"
    marks = [n for n, line in enumerate(lines) if re.search(f"{mdbook}|{docsify}|{mkdocs}", line)]
    return "\n".join(lines[marks[0] + 1 : marks[-1]]) if marks else ""


def _with_parameters(text: str, tag: str) -> str:
    """Fill in what Jekyll's `{% include note.html content="…" %}` hands to the file."""
    pairs = re.findall(r"""([\w-]+)=(?:"([^"]*)"|'([^']*)')""", tag)
    given = {key: in_double or in_single for key, in_double, in_single in pairs}
    return re.sub(r"\{\{ *include\.([\w-]+)[^{}]*\}\}", lambda use: given.get(use[1], use[0]), text)
