"""A book's order as its author listed it: SUMMARY.md, _sidebar.md, or a `nav` in YAML."""

import copy
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from sheetgen.documents.book.read.project import LISTS, Project
from sheetgen.documents.book.read.sources import Source
from sheetgen.markdown.elements import HEADINGS, Element, place_of, text_of
from sheetgen.markdown.parser import Dialect, parse
from sheetgen.names import quoted
from sheetgen.problems import Place, Report


@dataclass(eq=False)
class Node:
    """A file, or only a title, with what is under it."""

    source: Source | None
    title: str = ""
    children: list["Node"] = field(default_factory=list)
    is_part: bool | None = False  # None where the size of its chapters decides
    is_numbered: bool = True
    may_split: bool = False  # into a chapter for each # heading


def walk(nodes: list[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        yield from walk(node.children)


def listed_outline(project: Project, report: Report) -> tuple[list[Node], Place] | None:
    """With where the list is."""
    shelf = project.shelf
    if isinstance(chapters := project.data.get("chapters"), list) and len(shelf.files) > 1:
        place = project.places["chapters"]
        return list(_Lister(project, report, shelf.folder / "_").of_yaml(chapters, place)), place
    for file in (shelf.folder / name for name in LISTS):
        if file in shelf.files and len(shelf.files) > 1:
            tree = parse(shelf[file].text, shelf[file].place, Report(), Dialect(book=True))
            if any(shelf.at(_address(link.get("href", "")), file) for link in tree.iter("a")):
                return _Lister(project, report, file).of_page(tree), shelf[file].place
    return None


def _address(link: str) -> str:
    return unquote(re.split("[#?]", re.sub(r"^/?#/", "/", link))[0])


class _Lister:
    def __init__(self, project: Project, report: Report, file: Path) -> None:
        self.shelf, self.report, self.file = project.shelf, report, file
        self.seen = {file}

    def node(self, title: str, link: str, place: Place, below: Iterable[Node]) -> list[Node]:
        """An entry with no chapter of its own stays only if there are some under it."""
        address, source = _address(link), None
        if address and not re.match(r"\w+:|//", address):
            file = self.shelf.at(address, self.file) or self.shelf.find(address, self.file)
            if not file:
                self.report.warn(place, f"There is no {quoted(address)}, so it is left out.")
            elif file in self.seen:
                return list(below)
            else:
                self.seen.add(file)
                with self.report.catching():
                    if (source := self.shelf[file]).is_private:
                        return self._orphans(list(below), source, place)
        children = list(below) or (self._of_folder(source) if source else [])
        return [Node(source, title, children, is_part=not source)] if source or children else []

    def _orphans(self, nodes: list[Node], private: Source, place: Place) -> list[Node]:
        if nodes:
            name = self.shelf.relative(private.path)
            self.report.warn(
                place, f"{name} is private, but the pages listed under it are printed."
            )
        return nodes

    def _of_folder(self, source: Source) -> list[Node]:
        """In Docsify, a folder may have a side bar of its own."""
        file = source.path.with_name("_sidebar.md")
        if not source.is_first or file in self.seen or file not in self.shelf.files:
            return []
        inner = copy.copy(self)
        inner.file = file
        self.seen.add(file)
        own = self.shelf[file]
        return inner.of_page(parse(own.text, own.place, Report(), Dialect(book=True)))

    def of_yaml(self, entries: Any, place: Place) -> Iterator[Node]:
        for entry in entries:
            for title, value in entry.items() if isinstance(entry, dict) else [("", entry)]:
                if isinstance(value, str):
                    yield from self.node(title, value, place, [])
                    continue
                nodes = list(self.of_yaml(value if isinstance(value, list) else [value], place))
                if (
                    nodes
                    and (first := nodes[0]).source
                    and first.source.is_first
                    and not first.title
                ):
                    yield Node(first.source, title, nodes[1:], is_part=True)  # its own page
                else:
                    yield from self.node(title, "", place, nodes)

    def of_page(self, tree: Element) -> list[Node]:
        """A heading, or a line that is no link, starts a part. A link outside the lists is a
        foreword or an appendix, which has no number."""
        top: list[Node] = []
        into, has_lists = top, tree.find("ul") is not None or tree.find("ol") is not None
        for number, block in enumerate(tree):
            links = list(block.iter("a"))
            if block.tag in ("ul", "ol"):
                into += self._of_list(block)
            elif links:
                found = [node for link in links for node in self._of_link(link)]
                top += found
                into = top
                for node in found:
                    node.is_numbered = not has_lists or block.tag in HEADINGS
                    node.is_part = has_lists and block.tag in HEADINGS
                    into = node.children if node.is_part else top
            elif text_of(block) and (number or not _is_title(block, tree)):
                top.append(Node(None, text_of(block), into := [], is_part=True))
        return top

    def _of_list(self, items: Element) -> Iterator[Node]:
        for item in items:
            below = [inner for inner in item if inner.tag in ("ul", "ol")]
            for inner in below:
                inner.drop_tree()
            link = next((link for link in item.iter("a") if link.get("href")), None)
            place = place_of(item if link is None else link, str(self.file))
            children = (node for inner in below for node in self._of_list(inner))
            address = "" if link is None else link.get("href", "")
            yield from self.node(text_of(item), address, place, children)

    def _of_link(self, link: Element) -> list[Node]:
        return self.node(text_of(link), link.get("href", ""), place_of(link, str(self.file)), [])


def _is_title(block: Element, tree: Element) -> bool:
    """Of the list itself, as `# Summary` is."""
    is_alone = len(tree.findall(str(block.tag))) == 1
    return block.tag in HEADINGS and (
        is_alone or bool(re.search(r"(?i)summary|contents", text_of(block)))
    )
