"""What a folder says of its book as a whole: in front matter, or in a site builder's own files."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen.disk.paths import confine
from sheetgen.documents.book.read.book_files import SUFFIXES, BookFile, keyed
from sheetgen.documents.book.read.book_folder import BookFolder, FrontDefaults, files_in, matches
from sheetgen.documents.book.read.site_builders import LIST_NAMES, read_tool_settings
from sheetgen.markdown.yaml_text import as_text
from sheetgen.names import match_key
from sheetgen.problems import Failure, Place, Report

# Our key for each of the other tools'.
_OUR_KEYS = {
    "authors": "author",
    "coverimage": "cover",
    "draftdocs": "exclude",
    "excludedocs": "exclude",
    "licence": "license",
    "nav": "chapters",
    "numbersections": "numbered",
    "siteauthor": "author",
    "sitedescription": "description",
    "sitename": "title",
    "tocdepth": "contentsdepth",
}


class Exclusion(NamedTuple):
    """One line of `exclude`, which is read as a .gitignore is."""

    typed: str
    place: Place

    @property
    def pattern(self) -> str:
        """The line without a leading ! or ./, and without a slash at either end."""
        return re.sub(r"^!?(\./|/)?", "", self.typed.replace("\\", "/")).rstrip("/")


@dataclass
class BookProject:
    """A book's files, and what its front matter and its site builder's settings say of it."""

    folder: BookFolder
    data: dict[str, Any] = field(default_factory=dict)  # by `match_key`
    places: dict[str, Place] = field(default_factory=dict)  # the file that gave each key
    exclusions: list[Exclusion] = field(default_factory=list)
    tool: str = ""  # "jekyll", "obsidian", or "" for any other
    breaks: bool = False  # whether each line that was typed is a line
    is_one_file: bool = False
    settings_files: list[Path] = field(default_factory=list)

    def get(self, key: str) -> str:
        """Return a setting as text, or "" if nothing gives it."""
        return as_text(self.data.get(key, ""))

    def learn(self, data: object, file: Path) -> None:
        """Take in what a file says of the book. It outranks what was learnt before."""
        place = Place(str(file))
        for typed, value in keyed(data).items():
            key = _OUR_KEYS.get(typed, typed)
            if key == "exclude":
                lines = value if isinstance(value, list) else re.split("[,\n]", str(value))
                self.exclusions += (Exclusion(as_text(line).strip(), place) for line in lines)
            elif value != "":
                self.data[key], self.places[key] = value, place

    def named_by(self, exclusion: Exclusion, files: Collection[Path]) -> set[Path]:
        """Return the files that a line of `exclude` names: at any depth, unless in Jekyll."""
        if not exclusion.pattern:
            return set()
        patterns = [exclusion.pattern]
        if self.tool != "jekyll" and "/" not in exclusion.typed.rstrip("/"):
            patterns.append(f"*/{exclusion.pattern}")
        names = ((file, self.folder.relative(file)) for file in files)
        return {file for file, name in names if any(matches(name, each) for each in patterns)}

    def excluded_among(self, files: Collection[Path]) -> set[Path]:
        """Return the files that `exclude` leaves out. A line that starts with ! takes some back."""
        excluded: set[Path] = set()
        for exclusion in self.exclusions:
            if exclusion.typed.startswith("!"):
                excluded -= self.named_by(exclusion, files)
            else:
                excluded |= self.named_by(exclusion, files)
        return excluded


def read_project(source: Path, root: Path, report: Report, *, gm: bool) -> BookProject:
    """Find the files of the book that a file or a folder holds, and what it says of itself."""
    confine(source, root, Place(str(source)))
    if not source.is_dir():
        folder = BookFolder([source], source.parent, root, report, gm=gm)
        project, data = BookProject(folder, is_one_file=True), dict(folder[source].data)
        if "navorder" in data:  # with a place in a menu, its title is only a label there
            data["title"] = ""
        project.learn(data, source)
        return project

    settings = read_tool_settings(source, root)
    everything = files_in(confine(settings.text_folder, root, Place(str(settings.text_folder))))
    for link in (file for file in everything if not file.suffix and file.is_dir()):
        report.warn(Place(str(link)), "A link to a folder isn't searched. Move the folder here.")
    files = [file for file in everything if file.suffix.lower() in SUFFIXES]
    folder = BookFolder(files, settings.text_folder, root, report, gm=gm)
    project = BookProject(folder, tool=settings.tool, breaks=settings.breaks)
    project.settings_files = settings.files
    project.learn(settings.data, settings.files[0] if settings.files else source)
    folder.defaults = _jekyll_defaults(project.data.get("defaults"))
    if front := _describing_file(project):
        data = dict(front.data)
        if not _titles_the_book(front, project):
            data["title"] = ""
        if project.get("title"):  # then the settings describe the book, and this only its page
            data["description"] = ""
        project.learn(data, front.path)
    folder.excluded = project.excluded_among(files)
    return project


def _jekyll_defaults(entries: object) -> list[FrontDefaults]:
    """Read the `defaults` of _config.yml, from the widest path to the narrowest."""
    found = []
    for entry in map(keyed, entries if isinstance(entries, list) else ()):
        scope = keyed(entry.get("scope"))
        if scope.get("type") not in ("posts", "drafts"):
            path = as_text(scope.get("path", "")).strip("/")
            found.append(FrontDefaults(path, keyed(entry.get("values"))))
    return sorted(found, key=lambda defaults: len(defaults.path))


def _describing_file(project: BookProject) -> BookFile | None:
    """Return the file whose front matter describes the book.

    That is one with the key `book`, or else the README, or else the first.
    """
    folder = project.folder
    top = [file for file in folder.files if file.parent == folder.path] or folder.files[:1]
    excluded = project.excluded_among(top)
    pages = [file for file in top if file.name not in LIST_NAMES and file.stem[0] != "_"]
    public = [folder[file] for file in pages if not (file in excluded or folder.is_private(file))]
    if not public and folder.gm:  # all of the book is the game master's
        with suppress(Failure):  # which is reported where the file is printed
            public = [folder[file] for file in pages]
    named = [file for file in public if "book" in file.data]
    indexes = sorted((file for file in public if file.is_index), key=lambda file: not file.data)
    return next(iter(named + indexes + public), None)


def _titles_the_book(file: BookFile, project: BookProject) -> bool:
    """Say whether a file's `title` is the book's, and not its chapter's or its label in a menu."""
    if project.get("title") or file.get("navorder", "parent"):
        return False
    heading = re.search(r"(?m)^# +(.+)", file.text)
    has_other_heading = bool(heading and match_key(file.get("title")) not in match_key(heading[1]))
    has_list = any(path.name in LIST_NAMES for path in project.folder.files)
    return file.is_index or (has_other_heading and not has_list)
