"""Which files are a book's chapters, in what order, and which is under which."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

from sheetgen.documents.book.lists import Node, listed_outline
from sheetgen.documents.book.project import LISTS, Project
from sheetgen.documents.book.sources import Source, title_from, yes_or_no
from sheetgen.names import match_key, quoted
from sheetgen.problems import Place, Report

_FRAME = re.compile(r"(?i)(^|/)(_sidebar|_navbar|_coverpage|_?404|_footer)\.\w+$")
_NO_CHAPTER = re.compile(
    r"^(_includes|_layouts|_sass|_drafts)/|\.excalidraw\.md$"
    r"|^(CONTRIBUTING|CODE_OF_CONDUCT|SECURITY|\w+_TEMPLATE)\.md$"
)
_ORDER = ("order", "navorder", "weight", "sidebarposition")
_MOST_DEPTH = 10


def outline_of(project: Project, report: Report) -> tuple[list[Node], list[Path], Place | None]:
    """The top of the book; the files left out that nobody asked to leave out; and their list."""
    shelf = project.shelf
    if project.is_one_file:
        return [Node(shelf[shelf.files[0]], may_split=True)], [], None
    files = [file for file in shelf.files if not _is_excluded(shelf.relative(file), project)]
    if listed := listed_outline(project, report):
        nodes, place = listed
        taken = {node.source.path for node in walk(nodes) if node.source}
        others = [f for f in files if f not in taken and not _FRAME.search(shelf.relative(f))]
        others = [f for f in others if f.name not in LISTS and not shelf.is_private(f)]
        return nodes, [file for file in others if shelf[file].text.strip()], place
    sources, left = [], []
    for file in files:
        with report.catching():
            name = shelf.relative(file)
            if _FRAME.search(name) or _NO_CHAPTER.search(name):
                left.append(file)
            elif not shelf[file].is_private:
                sources.append(shelf[file])
    is_menu = project.tool == "jekyll" and any(s.get("navorder", "parent") for s in sources)
    unwanted = {s.path for s in sources if _is_off_the_menu(s, project, is_menu=is_menu)}
    nodes = _nested(
        [s for s in sources if s.path not in unwanted], project, report, is_menu=is_menu
    )
    return nodes, [file for file in files if file in unwanted or file in left], None


def walk(nodes: list[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        yield from walk(node.children)


def _is_excluded(name: str, project: Project) -> bool:
    typed = project.data.get("exclude", [])
    patterns = [*(typed if isinstance(typed, list) else re.split("[,\n]", str(typed)))]
    patterns = [str(p).strip(" /").lower() for p in (*patterns, project.get("templates"))]
    return any(
        fnmatch(name.lower(), pattern + ending)
        for pattern in filter(None, patterns)
        for ending in ("", "/*", ".md")
    )


def _is_off_the_menu(source: Source, project: Project, *, is_menu: bool) -> bool:
    """In a Jekyll site with a menu, a file with no front matter is for those who work on it."""
    if source.path.stem.lower() == "readme" and not source.data and project.tool == "jekyll":
        return project.shelf.at(".", source.path) != source.path
    return bool(yes_or_no(source.get("navexclude"))) or (is_menu and not source.data)


def _names(source: Source) -> set[str]:
    heading = re.search(r"(?m)^#+ +(.+)", source.text)
    return {
        match_key(name)
        for name in (source.name, source.path.stem, heading[1] if heading else source.name)
    }


def _nested(
    sources: list[Source], project: Project, report: Report, *, is_menu: bool
) -> list[Node]:
    """Each file goes under its `parent` or its `part`, or else under its folder."""
    may_split = not is_menu and project.tool != "obsidian"
    nodes = {source.path: Node(source, may_split=may_split) for source in sources}
    by_name = defaultdict[str, list[Source]](list)
    for source in sources if any(s.get("parent", "part") for s in sources) else ():
        for name in _names(source):
            by_name[name].append(source)
    top, titled = Node(None), dict[str, Node]()
    folders = {project.shelf.folder: top}
    notes = _folder_notes(sources, project.shelf.folder)
    above: dict[Node, Node] = {}

    def line_of(node: Node) -> list[Node]:
        return [node, *(line_of(above[node]) if node in above else [])]

    def put(node: Node, under: Node) -> None:
        if node not in above:
            is_sound = node not in (line := line_of(under)) and len(line) <= _MOST_DEPTH
            above[node] = under if is_sound else top
            above[node].children.append(node)

    def folder_node(folder: Path) -> Node:
        if folder not in folders:
            note = notes.get(folder)
            folders[folder] = nodes[note.path] if note else Node(None, title_from(folder.name))
            if not (note and note.get("parent", "part")):
                put(folders[folder], folder_node(folder.parent))
        return folders[folder]

    opened = {note.path: folder for folder, note in notes.items()}
    for source in sources:
        node, named = nodes[source.path], source.get("parent", "part").strip("[]")
        others = [other for other in by_name[match_key(named)] if other is not source]
        if named and others:
            put(node, nodes[max(others, key=lambda other: _nearness(source, other)).path])
        elif named:
            if "part" not in source.data and not project.shelf.find(named, source.path):
                report.warn(source.place, f"No page is called {quoted(named)}, its parent.")
            is_hidden = "part" not in source.data and project.shelf.find(named, source.path)
            part = top if is_hidden else titled.setdefault(match_key(named), Node(None, named))
            if part is not top:
                part.is_part = True
                put(part, top)
            put(node, part)
        elif is_menu:
            put(node, top)
        else:
            put(node, folder_node(opened.get(source.path, source.path).parent))
    front = next(
        (s.path for s in sources if s.is_first and s.path.parent == project.shelf.folder), None
    )
    for node in [top, *walk(top.children)]:
        node.children.sort(key=lambda child: _rank(child, front))
        node.is_part = node.is_part or None
        node.may_split = node.may_split and not node.children
    return _unwrapped(top.children)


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


def _rank(node: Node, front: Path | None) -> float:
    if not node.source:
        return min(_rank(child, front) for child in node.children) if node.is_part else math.inf
    if re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]+)?", order := node.source.get(*_ORDER)):
        return float(order)
    return -math.inf if node.source.path == front else math.inf


def _unwrapped(nodes: list[Node]) -> list[Node]:
    """One folder around the whole book, such as docs/, is no part of it."""
    rest = [node for node in nodes if node.children or not (node.source and node.source.is_first)]
    if len(rest) != 1 or not rest[0].children or rest[0].is_part:
        return nodes
    if rest[0].source and not (rest[0].source.is_first and len(nodes) == 1):
        return nodes
    own = [Node(rest[0].source, may_split=True)] if rest[0].source else []
    return _unwrapped([*(node for node in nodes if node is not rest[0]), *own, *rest[0].children])
