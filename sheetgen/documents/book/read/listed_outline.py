"""A book's order as its author listed it: in SUMMARY.md, in _sidebar.md, or as a list in YAML."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from sheetgen.documents.book.read.book_files import BookFile
from sheetgen.documents.book.read.book_folder import BookFolder
from sheetgen.documents.book.read.edition import Edition
from sheetgen.documents.book.read.outline_items import OutlineItem, paths_in
from sheetgen.documents.book.read.project import BookProject
from sheetgen.documents.book.read.site_builders import LIST_NAMES
from sheetgen.markdown.elements import HEADINGS, Element, place_of, select, text_of, unwrap
from sheetgen.markdown.parser import Dialect, parse
from sheetgen.names import quoted
from sheetgen.problems import Place, Report

_LISTS = ("ul", "ol")


class ListedOutline(NamedTuple):
    items: list[OutlineItem]
    place: Place  # of the list


def listed_outline(project: BookProject, report: Report) -> ListedOutline | None:
    """Read the author's list of chapters, if there is one."""
    folder, chapters = project.folder, project.data.get("chapters")
    if len(folder.files) < 2:
        return None
    if isinstance(chapters, list):
        place = project.places["chapters"]
        reader = _ListReader(folder, report, folder.path / "_", set())  # as if listed at the top
        return ListedOutline(list(reader.from_yaml(chapters, place)), place)
    for path in (folder.path / name for name in LIST_NAMES):
        if path not in folder.files:
            continue
        tree = _tree_of(folder[path], Edition(folder.gm, report))
        if any(folder.at(_page_address(link.get("href", "")), path) for link in tree.iter("a")):
            items = _ListReader(folder, report, path, {path}).from_page(tree)
            return ListedOutline(items, folder[path].place)
    return None


def _tree_of(list_file: BookFile, edition: Edition) -> Element:
    """Parse a list. What the game master's edition has of it in boxes is read as the rest is."""
    edition.report.withhold(list_file.secrets)
    tree = parse(list_file.text, list_file.place, Report(), Dialect(book=True))
    edition.sift(tree, str(list_file.path))
    for box in select(tree, './/div[@class="gm"]'):
        unwrap(box)
    return tree


def _page_address(link: str) -> str:
    """Return the page that a link names. Docsify writes `#/page`."""
    return unquote(re.split("[#?]", re.sub(r"^/?#/", "/", link))[0])


class _ListReader:
    """Reads the list in `file`. `seen` has the files that are listed already, in any list."""

    def __init__(self, folder: BookFolder, report: Report, file: Path, seen: set[Path]) -> None:
        self.folder, self.report, self.file, self.seen = folder, report, file, seen

    def from_yaml(self, entries: list[Any], place: Place) -> Iterator[OutlineItem]:
        """Read entries of the forms `file`, `title: file` and `title: [entries]`."""
        for entry in entries:
            for title, value in entry.items() if isinstance(entry, dict) else [("", entry)]:
                if isinstance(value, str):
                    yield from self._entry(title, value, place, [])
                    continue
                below = list(self.from_yaml(value if isinstance(value, list) else [value], place))
                first = below[0].file if below and not below[0].title else None
                if first and first.is_index:  # it is the part's own page
                    yield OutlineItem(first, title, below[1:], is_part=True)
                else:
                    yield from self._entry(title, "", place, below)

    def from_page(self, tree: Element) -> list[OutlineItem]:
        """Read a list in Markdown.

        A heading, or a line that is no link, starts a part. A link outside the lists is a foreword
        or an appendix, which has no number.
        """
        top: list[OutlineItem] = []
        current = top  # where the next list's items go
        has_lists = any(block.tag in _LISTS for block in tree)
        for block in tree:
            links, is_heading = list(block.iter("a")), block.tag in HEADINGS
            if block.tag in _LISTS:
                current += self._from_list(block)
            elif links:
                current = top
                for item in (item for link in links for item in self._from_link(link)):
                    item.is_numbered = is_heading or not has_lists
                    item.is_part = is_heading and has_lists
                    top.append(item)
                    current = item.children if item.is_part else top
            elif text_of(block) and not _is_own_title(block, tree):
                current = []
                top.append(OutlineItem(None, text_of(block), current, is_part=True))
        return top

    def _from_list(self, a_list: Element) -> Iterator[OutlineItem]:
        """Read a bulleted or numbered list, with the lists that are nested in it."""
        for line in a_list:
            sublists = [child for child in line if child.tag in _LISTS]
            for sublist in sublists:
                sublist.drop_tree()
            link = next((link for link in line.iter("a") if link.get("href")), line)
            below = (item for sublist in sublists for item in self._from_list(sublist))
            place = place_of(link, str(self.file))
            yield from self._entry(text_of(line), link.get("href", ""), place, below)

    def _from_link(self, link: Element) -> list[OutlineItem]:
        return self._entry(text_of(link), link.get("href", ""), place_of(link, str(self.file)), [])

    def _entry(
        self, title: str, link: str, place: Place, below: Iterable[OutlineItem]
    ) -> list[OutlineItem]:
        """Return the items for one line of a list. `below` is read only once its file is taken.

        A line with no file stays only if there are some under it.
        """
        path, file = self._path_of(link, place), None
        if path and (path in self.seen or path in self.folder.excluded):
            children = list(below)
            if self.folder.is_private(path):
                self.folder.make_private(paths_in(children))
            return children
        if path:
            self.seen.add(path)
            with self.report.catching():
                file = self.folder[path]
        children = list(below) or (self._from_side_bar(file) if file else [])
        return [OutlineItem(file, title, children, is_part=not file)] if file or children else []

    def _path_of(self, link: str, place: Place) -> Path | None:
        """Find the file that a link names, and warn if there is none. An outside link has none."""
        address = _page_address(link)
        if not address or re.match(r"\w+:|//", address):
            return None
        path = self.folder.find(address, self.file)
        if not path:
            self.report.warn(place, f"There is no {quoted(address)}, so it is left out.")
        return path

    def _from_side_bar(self, index: BookFile) -> list[OutlineItem]:
        """Read the side bar that a folder may have of its own, in Docsify."""
        path = index.path.with_name("_sidebar.md")
        if not index.is_index or path in self.seen or path not in self.folder.files:
            return []
        self.seen.add(path)
        reader = _ListReader(self.folder, self.report, path, self.seen)
        return reader.from_page(_tree_of(self.folder[path], Edition(self.folder.gm, self.report)))


def _is_own_title(block: Element, tree: Element) -> bool:
    """Say whether a block is the title of the list itself, as `# Summary` is."""
    if block is not tree[0] or block.tag not in HEADINGS:
        return False
    is_only_one = len(tree.findall(str(block.tag))) == 1
    return is_only_one or bool(re.search(r"(?i)summary|contents", text_of(block)))
