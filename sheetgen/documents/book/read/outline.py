"""Decides which files are a book's chapters, in what order, and which is under which."""

import re
from pathlib import Path
from typing import NamedTuple

from sheetgen.documents.book.read.book_files import SUFFIXES, BookFile, yes_or_no
from sheetgen.documents.book.read.book_folder import BookFolder
from sheetgen.documents.book.read.listed_outline import listed_outline
from sheetgen.documents.book.read.nesting import Nesting
from sheetgen.documents.book.read.outline_items import OutlineItem, all_items, paths_in
from sheetgen.documents.book.read.project import BookProject
from sheetgen.documents.book.read.site_builders import LIST_NAMES
from sheetgen.names import quoted
from sheetgen.problems import Phrase, Place, Report, Secret

_SITE_FRAME = re.compile(r"(?i)(^|/)(_sidebar|_navbar|_coverpage|_?404|_footer)\.\w+$")
_FOR_MAKERS = re.compile(
    r"^(_includes|_layouts|_sass|_drafts)/|\.excalidraw\.md$"
    r"|^(CONTRIBUTING|CODE_OF_CONDUCT|SECURITY|\w+_TEMPLATE)\.md$"
)


class BookOutline(NamedTuple):
    items: list[OutlineItem]  # those at the top
    left_out: list[Path]  # the files that aren't in it, though nobody asked for that
    list_place: Place | None = None  # of the author's list, if there is one


def outline_of(project: BookProject, report: Report) -> BookOutline:
    """Return a book's outline. Its private pages are in it only in the game master's edition."""
    folder = project.folder
    if project.is_one_file:
        return BookOutline([OutlineItem(folder[folder.files[0]], may_split=True)], [])
    _report_idle_exclusions(project, report)
    outline = _from_list(project, report) or _from_files(project, report)
    _spread_privacy(outline.items, folder)
    items = outline.items if folder.gm else _public(outline.items, folder, report)
    return outline._replace(
        items=items if outline.list_place else _unwrapped(items),
        left_out=[file for file in outline.left_out if not folder.is_private(file)],
    )


def _from_list(project: BookProject, report: Report) -> BookOutline | None:
    """Return the outline that the author listed, if there is a list."""
    folder, listed = project.folder, listed_outline(project, report)
    if not listed:
        return None
    accounted_for = paths_in(listed.items) | folder.excluded
    unlisted = [
        file
        for file in folder.files
        if file not in accounted_for
        and file.name not in LIST_NAMES
        and not _SITE_FRAME.search(folder.relative(file))
        and not folder.is_private(file)
        and folder[file].text.strip()
    ]
    return BookOutline(listed.items, unlisted, listed.place)


def _from_files(project: BookProject, report: Report) -> BookOutline:
    """Return the outline that the folders and the front matter give."""
    folder, pages, unwanted = project.folder, list[BookFile](), set[Path]()
    for path in (path for path in folder.files if path not in folder.excluded):
        name = folder.relative(path)
        if _SITE_FRAME.search(name) or _FOR_MAKERS.search(name):
            unwanted.add(path)
        else:
            with report.catching():
                pages.append(folder[path])
    is_menu = project.tool == "jekyll" and any(page.get("navorder", "parent") for page in pages)
    unwanted |= {page.path for page in pages if _is_off_the_menu(page, project, is_menu=is_menu)}
    wanted = [page for page in pages if page.path not in unwanted]
    items = Nesting(wanted, project, is_menu=is_menu).outline(report)
    return BookOutline(items, [path for path in folder.files if path in unwanted])


def _is_off_the_menu(page: BookFile, project: BookProject, *, is_menu: bool) -> bool:
    """Say whether a site wouldn't show a page. In Jekyll, one with no front matter may be so."""
    if page.path.stem.lower() == "readme" and not page.data and project.tool == "jekyll":
        return project.folder.at(".", page.path) != page.path  # its folder has an index too
    return bool(yes_or_no(page.get("navexclude"))) or (is_menu and not page.data)


def _spread_privacy(items: list[OutlineItem], folder: BookFolder) -> None:
    """Make all that is under a private page private. That may close more folders, and so on."""
    while True:
        below = paths_in(
            [item for item in all_items(items) if item.file and folder.is_private(item.file.path)]
        )
        if all(map(folder.is_private, below)):
            return
        folder.make_private(below)


def _public(items: list[OutlineItem], folder: BookFolder, report: Report) -> list[OutlineItem]:
    """Return the items without the private ones, which are counted as left out."""
    kept = []
    for item in items:
        item.children = _public(item.children, folder, report)
        if item.file and folder.is_private(item.file.path):
            report.withhold([Secret(Phrase("this page", item.file.text, item.file.place))])
        elif item.file or item.children:
            kept.append(item)
    return kept


def _unwrapped(items: list[OutlineItem]) -> list[OutlineItem]:
    """Return the items without one folder, such as docs/, that is around the whole book."""
    others = [item for item in items if item.children or not (item.file and item.file.is_index)]
    if len(others) != 1 or not others[0].children or others[0].is_part:
        return items
    wrapper = others[0]
    if wrapper.file and not (wrapper.file.is_index and len(items) == 1):
        return items
    before = [item for item in items if item is not wrapper]
    if wrapper.file:
        before.append(OutlineItem(wrapper.file, may_split=True))
    return _unwrapped(before + wrapper.children)


def _report_idle_exclusions(project: BookProject, report: Report) -> None:
    """Report each line of `exclude`, in front matter, that names nothing.

    A slip there would publish the very file that was to be kept back.
    """
    folder = project.folder
    for exclusion in project.exclusions:
        is_in_front_matter = exclusion.place.file.lower().endswith(SUFFIXES)
        if not exclusion.pattern or not is_in_front_matter:
            continue
        if project.named_by(exclusion, folder.files):
            continue
        from sheetgen.formats.nodes import misspelt

        paths = (Path(folder.relative(file)).with_suffix("") for file in folder.files)
        names = sorted({part for path in paths for part in path.parts})
        message = (
            f"exclude names {quoted(exclusion.pattern)}, but no chapter or folder is called that."
        )
        if near := misspelt(Path(exclusion.pattern).stem, names):
            report.error(exclusion.place, f"{message} Did you mean {near}?")
        else:
            report.warn(exclusion.place, message)
