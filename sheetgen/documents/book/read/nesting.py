"""The outline of a book that has no list: from each file's front matter, and from its folder."""

import math
import re
from collections import defaultdict
from pathlib import Path

from sheetgen.documents.book.read.lists import Node, walk
from sheetgen.documents.book.read.project import Project
from sheetgen.documents.book.read.sources import Source, title_from
from sheetgen.names import closest, match_key, quoted
from sheetgen.problems import Report

_ORDER = ("order", "navorder", "weight", "sidebarposition")
_MOST_DEPTH = 10


class Nesting:
    """Each file goes under its `parent` or its `part`, or else under its folder.

    In a site with a menu, folders say nothing, and pages with no order go by their titles.
    """

    def __init__(self, sources: list[Source], project: Project, *, is_menu: bool) -> None:
        self.sources, self.shelf, self.is_menu = sources, project.shelf, is_menu
        may_split = not is_menu and project.tool != "obsidian"
        self.nodes = {s.path: Node(s, is_part=None, may_split=may_split) for s in sources}
        self.top = Node(None)
        self.above: dict[Node, Node] = {}
        self.folders = {self.shelf.folder: self.top}
        self.notes = _folder_notes(sources, self.shelf.folder)
        self.titles: dict[str, Node] = {}  # the parts that have no file
        self.by_name = defaultdict[str, list[Source]](list)
        for source in sources if any(map(_parent, sources)) else ():
            heading = re.search(r"(?m)^#+ +(.+)", source.text)
            for name in {source.name, source.path.stem, heading[1] if heading else source.name}:
                self.by_name[match_key(name)].append(source)

    def outline(self, report: Report) -> list[Node]:
        opened = {note.path: folder for folder, note in self.notes.items()}
        for source in self.sources:
            if _parent(source):
                under = self._named(source, report)
            elif self.is_menu:
                under = self.top
            else:
                under = self._folder(opened.get(source.path, source.path).parent)
            self._put(self.nodes[source.path], under)
        for node in [self.top, *walk(self.top.children)]:
            node.children.sort(key=self._rank)
            node.may_split = node.may_split and not node.children
        return _unwrapped(self.top.children)

    def _put(self, node: Node, under: Node) -> None:
        """At the top instead, if that would make a ring or go too deep."""
        line = [under]
        while line[-1] in self.above:
            line.append(self.above[line[-1]])
        if node not in self.above:
            self.above[node] = self.top if node in line or len(line) > _MOST_DEPTH else under
            self.above[node].children.append(node)

    def _folder(self, folder: Path) -> Node:
        if folder not in self.folders:
            note = self.notes.get(folder)
            bare = Node(None, title_from(folder.name), is_part=None)
            self.folders[folder] = self.nodes[note.path] if note else bare
            if not (note and _parent(note)):
                self._put(self.folders[folder], self._folder(folder.parent))
        return self.folders[folder]

    def _named(self, source: Source, report: Report) -> Node:
        name, is_part = _parent(source), "parent" not in source.data
        key = match_key(name)
        if pages := [page for page in self.by_name[key] if page is not source]:
            return self.nodes[max(pages, key=lambda page: _nearness(source, page)).path]
        if self.shelf.find(name, source.path) not in (None, source.path):  # one that is left out
            report.warn(source.place, f"This is printed, though {quoted(name)} above it is not.")
            return self.top
        if key not in self.titles:
            self.titles[key] = Node(None, name, is_part=is_part or None)
            self._put(self.titles[key], self.top)
            names = (page.name for page in self.sources if page is not source)
            if not is_part and (near := closest(name, names)):
                report.warn(source.place, f"No page is called {quoted(name)}. Did you mean {near}?")
        return self.titles[key]

    def _rank(self, node: Node) -> tuple[float, str]:
        if not (source := node.source):
            is_named = node is self.titles.get(match_key(node.title))
            return (
                min(map(self._rank, node.children), default=(0, "")) if is_named else (math.inf, "")
            )
        if re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]+)?", order := source.get(*_ORDER)):
            return float(order), ""
        is_home = source.is_first or source.path.stem.lower() == "home"
        if is_home and source.path.parent == self.shelf.folder:
            return -math.inf, ""
        return math.inf, source.name.casefold() if self.is_menu else ""


def _parent(source: Source) -> str:
    return source.get("parent", "part").strip("[]")


def _folder_notes(sources: list[Source], top: Path) -> dict[Path, Source]:
    """A folder's README or index, or the note with its name, in it or beside it."""
    folders = {folder for source in sources for folder in source.path.parents} - {top, *top.parents}
    by_key = {(folder.parent, match_key(title_from(folder.name))): folder for folder in folders}
    notes: dict[Path, Source] = {}
    for source in sorted(sources, key=lambda source: not source.is_first):
        here, name = source.path.parent, match_key(title_from(source.path.stem))
        is_inside = here in folders and (source.is_first or by_key.get((here.parent, name)) == here)
        if folder := here if is_inside else by_key.get((here, name)):
            notes.setdefault(folder, source)
    return notes


def _nearness(source: Source, parent: Source) -> tuple[bool, int]:
    """Two pages may have one title."""
    above = source.get("grandparent", "ancestor")
    shared = set(source.path.parents) & {*parent.path.parents, parent.path.with_suffix("")}
    return bool(above) and match_key(above) == match_key(parent.get("parent")), len(shared)


def _unwrapped(nodes: list[Node]) -> list[Node]:
    """One folder around the whole book, such as docs/, is no part of it."""
    rest = [node for node in nodes if node.children or not (node.source and node.source.is_first)]
    if len(rest) != 1 or not rest[0].children or rest[0].is_part:
        return nodes
    if rest[0].source and not (rest[0].source.is_first and len(nodes) == 1):
        return nodes
    own = [Node(rest[0].source, may_split=True)] if rest[0].source else []
    return _unwrapped([*(node for node in nodes if node is not rest[0]), *own, *rest[0].children])
