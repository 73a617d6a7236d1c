"""Which files are a book's chapters, in what order, and which is under which."""

import re
from collections.abc import Iterable
from pathlib import Path

from sheetgen.documents.book.read.lists import Node, listed_outline, walk
from sheetgen.documents.book.read.nesting import Nesting
from sheetgen.documents.book.read.project import LISTS, Project
from sheetgen.documents.book.read.sources import SUFFIXES, Source, is_under, yes_or_no
from sheetgen.formats.nodes import misspelt
from sheetgen.names import quoted
from sheetgen.problems import Place, Report

_FRAME = re.compile(r"(?i)(^|/)(_sidebar|_navbar|_coverpage|_?404|_footer)\.\w+$")
_NO_CHAPTER = re.compile(
    r"^(_includes|_layouts|_sass|_drafts)/|\.excalidraw\.md$"
    r"|^(CONTRIBUTING|CODE_OF_CONDUCT|SECURITY|\w+_TEMPLATE)\.md$"
)


def outline_of(project: Project, report: Report) -> tuple[list[Node], list[Path], Place | None]:
    """The top of the book; the files left out that nobody asked to leave out; and their list."""
    shelf = project.shelf
    if project.is_one_file:
        return [Node(shelf[shelf.files[0]], may_split=True)], [], None
    files = _not_excluded(project, report)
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
    wanted = [source for source in sources if source.path not in unwanted]
    nodes = Nesting(wanted, project, is_menu=is_menu).outline(report)
    return nodes, [file for file in files if file in unwanted or file in left], None


def _not_excluded(project: Project, report: Report) -> list[Path]:
    """As in .gitignore, `!` takes a file back; and but for Jekyll, a bare name is at any depth."""
    names, out = {project.shelf.relative(file): file for file in project.shelf.files}, set[str]()
    for typed, place in project.exclusions:
        pattern = re.sub(r"^!?(\./|/)?", "", typed.replace("\\", "/")).rstrip("/")
        is_anywhere = project.tool != "jekyll" and "/" not in typed.rstrip("/")
        forms = [pattern, f"*/{pattern}"][: 1 + is_anywhere] if pattern else []
        found = {name for name in names if any(is_under(name, form) for form in forms)}
        out = out - found if typed.startswith("!") else out | found
        if pattern and not found and place.file.lower().endswith(SUFFIXES):
            _report_idle(pattern, names, place, report)
    return [file for name, file in names.items() if name not in out]


def _report_idle(pattern: str, names: Iterable[str], place: Place, report: Report) -> None:
    """A slip here would publish the very file that was to be kept back."""
    parts = {part for name in names for part in Path(name).with_suffix("").parts}
    message = f"exclude names {quoted(pattern)}, but no chapter or folder is called that."
    if near := misspelt(Path(pattern).stem, sorted(parts)):
        report.error(place, f"{message} Did you mean {near}?")
    else:
        report.warn(place, message)


def _is_off_the_menu(source: Source, project: Project, *, is_menu: bool) -> bool:
    """In a Jekyll site with a menu, a file with no front matter is for those who work on it."""
    if source.path.stem.lower() == "readme" and not source.data and project.tool == "jekyll":
        return project.shelf.at(".", source.path) != source.path
    return bool(yes_or_no(source.get("navexclude"))) or (is_menu and not source.data)
