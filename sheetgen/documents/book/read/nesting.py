"""The outline of a book that has no list: from each file's front matter, and from its folder."""

import math
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from sheetgen.documents.book.read.book_files import BookFile, title_from
from sheetgen.documents.book.read.outline_items import OutlineItem, all_items
from sheetgen.documents.book.read.project import BookProject
from sheetgen.names import closest, match_key, quoted
from sheetgen.problems import Report

_ORDER_KEYS = ("order", "navorder", "weight", "sidebarposition")
_MOST_DEPTH = 10


class _Rank(NamedTuple):
    """Where an item goes among its neighbours. Those that tie stay in the order of their names."""

    order: float
    title: str = ""


class Nesting:
    """Puts each file under its `parent` or its `part`, or else under its folder.

    In a site with a menu, folders say nothing, and pages with no order go by their titles.
    """

    def __init__(self, files: list[BookFile], project: BookProject, *, is_menu: bool) -> None:
        self._files, self._folder, self._is_menu = files, project.folder, is_menu
        may_split = not is_menu and project.tool != "obsidian"
        self._items = {f.path: OutlineItem(f, is_part=None, may_split=may_split) for f in files}
        self._top = OutlineItem(None)
        self._parents: dict[OutlineItem, OutlineItem] = {}
        self._folder_items = {self._folder.path: self._top}
        self._named_parts: dict[str, OutlineItem] = {}  # those that have no file
        self._openers: dict[Path, BookFile] = {}  # the note that stands for each folder
        for folder, paths in self._folder.openers.items():
            present = [path for path in paths if path in self._items]
            if present and folder != self._folder.path:
                self._openers[folder] = self._folder[present[0]]
        self._by_name = _by_name(files) if any(map(_parent_name, files)) else {}

    def outline(self, report: Report) -> list[OutlineItem]:
        """Return the items at the top of the book, with the rest under them."""
        opened_folders = {note.path: folder for folder, note in self._openers.items()}
        for file in self._files:
            if _parent_name(file):
                parent = self._named_parent(file, report)
            elif self._is_menu:
                parent = self._top
            else:
                parent = self._folder_item(opened_folders.get(file.path, file.path).parent)
            self._put(self._items[file.path], parent)
        for item in list(all_items([self._top])):
            item.children.sort(key=self._rank)
            item.may_split = item.may_split and not item.children
        return self._top.children

    def _put(self, item: OutlineItem, parent: OutlineItem) -> None:
        """Put an item under a parent; or at the top, if that would make a ring or go too deep."""
        if item in self._parents:
            return
        ancestors = [parent]
        while ancestors[-1] in self._parents:
            ancestors.append(self._parents[ancestors[-1]])
        if item in ancestors or len(ancestors) > _MOST_DEPTH:
            if any(each.file and self._folder.is_private(each.file.path) for each in ancestors):
                self._folder.make_private([item.file.path] if item.file else [])
            parent = self._top
        self._parents[item] = parent
        parent.children.append(item)

    def _folder_item(self, folder: Path) -> OutlineItem:
        """Return the item that stands for a folder: its note's, or else one with only a title."""
        if folder not in self._folder_items:
            note = self._openers.get(folder)
            title_only = OutlineItem(None, title_from(folder.name), is_part=None)
            self._folder_items[folder] = self._items[note.path] if note else title_only
            if not (note and _parent_name(note)):
                self._put(self._folder_items[folder], self._folder_item(folder.parent))
        return self._folder_items[folder]

    def _named_parent(self, file: BookFile, report: Report) -> OutlineItem:
        """Return the page that a file's front matter puts it under, or else a part of that name."""
        name, is_part = _parent_name(file), "parent" not in file.data
        key = match_key(name)
        if pages := [page for page in self._by_name.get(key, []) if page is not file]:
            return self._items[max(pages, key=lambda page: _nearness(file, page)).path]
        left_out = self._folder.find(name, file.path)
        if left_out and left_out != file.path:
            if self._folder.is_private(left_out):
                self._folder.make_private([file.path])
            else:
                report.warn(file.place, f"This is printed, though {quoted(name)} above it is not.")
            return self._top
        if key not in self._named_parts:
            self._named_parts[key] = OutlineItem(None, name, is_part=is_part or None)
            self._put(self._named_parts[key], self._top)
            others = (page.name for page in self._files if page is not file)
            if not is_part and (near := closest(name, others)):
                report.warn(file.place, f"No page is called {quoted(name)}. Did you mean {near}?")
        return self._named_parts[key]

    def _rank(self, item: OutlineItem) -> _Rank:
        """Rank an item by its `order`. The home page comes first, and those with no order last."""
        if not item.file:
            if item is self._named_parts.get(match_key(item.title)):
                return min(map(self._rank, item.children), default=_Rank(0))
            return _Rank(math.inf)
        order, path = item.file.get(*_ORDER_KEYS), item.file.path
        if re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]+)?", order):
            return _Rank(float(order))
        if (item.file.is_index or path.stem.lower() == "home") and path.parent == self._folder.path:
            return _Rank(-math.inf)
        return _Rank(math.inf, item.file.name.casefold() if self._is_menu else "")


def _parent_name(file: BookFile) -> str:
    """Return what a file's front matter puts it under, which may be typed as a wiki link."""
    return file.get("parent", "part").strip("[]")


def _by_name(files: list[BookFile]) -> dict[str, list[BookFile]]:
    """Index files by their titles, their file names and their first headings."""
    found = defaultdict[str, list[BookFile]](list)
    for file in files:
        headings = re.findall(r"(?m)^#+ +(.+)", file.text)[:1]
        for name in {file.name, file.path.stem, *headings}:
            found[match_key(name)].append(file)
    return found


def _nearness(file: BookFile, parent: BookFile) -> tuple[bool, int]:
    """Rank pages of one title as a file's parent: by its `grand_parent`, then by shared folders."""
    grandparent = file.get("grandparent", "ancestor")
    is_named = bool(grandparent) and match_key(grandparent) == match_key(parent.get("parent"))
    shared = set(file.path.parents) & {*parent.path.parents, parent.path.with_suffix("")}
    return is_named, len(shared)
