"""What a folder says of its book: in front matter, or in a site builder's own files."""

import html
import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sheetgen.disk.paths import absolute, confine, inside
from sheetgen.disk.reading import read_text
from sheetgen.documents.book.read.sources import SUFFIXES, Shelf, Source, files_in, keyed, read_toml
from sheetgen.markdown.yaml_text import as_text, read_yaml
from sheetgen.names import match_key
from sheetgen.problems import Place, Report

LISTS = ("SUMMARY.md", "_sidebar.md")
_SAME = {
    "sitename": "title", "sitedescription": "description", "siteauthor": "author",
    "authors": "author", "tocdepth": "contentsdepth", "numbersections": "numbered",
    "coverimage": "cover", "licence": "license", "nav": "chapters", "excludedocs": "exclude",
    "draftdocs": "exclude",
}  # fmt: skip


@dataclass
class Project:
    shelf: Shelf
    data: dict[str, Any] = field(default_factory=dict)  # by `match_key`
    places: dict[str, Place] = field(default_factory=dict)  # the file that gave each key
    tool: str = ""  # "jekyll" and "obsidian" order and read their files in ways of their own
    breaks: bool = False
    is_one_file: bool = False
    used: set[Path] = field(default_factory=set)
    exclusions: list[tuple[str, Place]] = field(default_factory=list)  # from wherever they are

    def get(self, key: str) -> str:
        return as_text(self.data.get(key, ""))

    def learn(self, data: object, file: Path) -> None:
        """What is said later stands, so front matter outranks a site builder's settings."""
        for typed, value in keyed(data).items():
            if (key := _SAME.get(typed, typed)) == "exclude":
                patterns = value if isinstance(value, list) else re.split("[,\n]", str(value))
                self.exclusions += ((as_text(each).strip(), Place(str(file))) for each in patterns)
            elif value != "":
                self.data[key], self.places[key] = value, Place(str(file))


def read_project(source: Path, root: Path, report: Report) -> Project:
    confine(source, root, Place(str(source)))
    if not source.is_dir():
        project = Project(Shelf([source], source.parent, root), is_one_file=True)
        data = project.shelf[source].data  # with a place in a menu, its title is only a label
        project.learn(data | {"title": ""} if "navorder" in data else data, source)
        return project
    project = Project(Shelf([], source, root))
    folder = _read_settings(project, source, root)
    everything = files_in(confine(folder, root, Place(str(folder))))
    for link in (file for file in everything if not file.suffix and file.is_dir()):
        report.warn(Place(str(link)), "A link to a folder isn't searched. Move the folder here.")
    files = [file for file in everything if file.suffix.lower() in SUFFIXES]
    project.shelf = Shelf(files, folder, root)
    project.shelf.defaults = _defaults(project.data.get("defaults"))
    if first := _first(project.shelf):
        own = {} if _titles_the_book(first, project) else {"title": ""}
        own |= {"description": ""} if project.get("title") else {}
        project.learn(first.data | own, first.path)
    return project


def _defaults(entries: object) -> list[tuple[str, dict[str, Any]]]:
    """Jekyll's, from the widest to the narrowest."""
    found = []
    for entry in map(keyed, entries if isinstance(entries, list) else ()):
        if (scope := keyed(entry.get("scope"))).get("type") not in ("posts", "drafts"):
            found.append((as_text(scope.get("path", "")).strip("/"), keyed(entry.get("values"))))
    return sorted(found, key=lambda each: len(each[0]))


def _first(shelf: Shelf) -> Source | None:
    """The file whose front matter describes the book."""
    top = [file for file in shelf.files if file.parent == shelf.folder] or shelf.files[:1]
    pages = (file for file in top if file.name not in LISTS and file.stem[0] != "_")
    public = [shelf[file] for file in pages if not shelf.is_private(file)]
    named = [source for source in public if "book" in source.data]
    fronts = sorted((source for source in public if source.is_first), key=lambda s: not s.data)
    return next(iter(named + fronts + public), None)


def _titles_the_book(first: Source, project: Project) -> bool:
    """Rather than its own chapter, or its entry in a menu."""
    if project.get("title") or first.get("navorder", "parent"):
        return False
    heading = re.search(r"(?m)^# +(.+)", first.text)
    has_two = bool(heading and match_key(first.get("title")) not in match_key(heading[1]))
    has_list = any(file.name in LISTS for file in project.shelf.files)
    return first.is_first or (has_two and not has_list)


def _read_settings(project: Project, source: Path, root: Path) -> Path:
    """Returns the folder that holds the text."""

    def find(*names: str) -> tuple[Path, str] | None:
        for file in (folder / name for folder in (source, source / "docs", root) for name in names):
            if file.is_file() and inside(file, root):
                project.used.add(file)
                return file, read_text(file, str(file))
        return None

    def within(file: Path, name: object) -> Path:
        folder = file.parent / as_text(name)
        is_below = folder.is_dir() and absolute(folder).is_relative_to(absolute(source))
        return source / absolute(folder).relative_to(absolute(source)) if is_below else source

    if found := find("book.toml"):
        book = keyed(read_toml(found[1], Place(str(found[0]))).get("book"))
        project.learn(book, found[0])
        return within(found[0], book.get("src", "src"))
    if found := find("mkdocs.yml", "mkdocs.yaml"):
        settings = read_yaml(found[1], Place(str(found[0])), "This file")
        language = keyed(settings.get("theme")).get("language", "")
        rights = html.unescape(re.sub("<[^<>]*>", "", as_text(settings.get("copyright", ""))))
        project.learn(settings | {"theme": "", "language": language, "copyright": rights}, found[0])
        return within(found[0], settings.get("docs_dir", "docs"))
    if found := find("_config.yml", "_config.yaml"):
        project.tool = "jekyll"
        settings = read_yaml(found[1], Place(str(found[0])), "This file")
        project.learn({**settings, "theme": "", "nav": ""}, found[0])
        return within(found[0], ".")
    if found := find("book.json"):
        project.learn(settings := _json(found[1]), found[0])
        return within(found[0], settings.get("root", "."))
    if (found := find("index.html")) and "docsify" in found[1]:
        script_first = found[1].partition("$docsify")[2] + found[1]
        name = re.search(r"""\bname: *(['"])([^<\n]+?)\1|<title>([^<]+)""", script_first)
        project.learn({"title": (name[2] or name[3]) if name else ""}, found[0])
        return within(found[0], ".")
    if (source / ".obsidian").is_dir() or (root / ".obsidian").is_dir():
        project.tool = "obsidian"
        settings = _json((find(".obsidian/app.json") or ("", ""))[1])
        project.breaks = not settings.get("strictLineBreaks")
        templates = _json((find(".obsidian/templates.json") or ("", ""))[1]).get("folder")
        project.learn({"exclude": [f"/{templates}"] if templates else []}, source)
    lists = (source / name / file for name in (".", "docs", "src") for file in LISTS)
    return next((file.parent for file in lists if file.is_file()), source)


def _json(text: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(data := json.loads(text), dict):
            return data
    return {}
