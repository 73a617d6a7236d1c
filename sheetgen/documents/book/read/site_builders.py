"""Reads the settings of the tool that a folder is kept for: mdBook, MkDocs, Jekyll and so on."""

import html
import json
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen.disk.paths import absolute, inside
from sheetgen.disk.reading import read_text
from sheetgen.documents.book.read.book_files import keyed, read_toml
from sheetgen.markdown.yaml_text import as_text, read_yaml
from sheetgen.problems import Place

LIST_NAMES = ("SUMMARY.md", "_sidebar.md")  # of the files that list a book's chapters
_DOCSIFY_UNTITLED = "Document"  # the <title> that it starts every site with


class ToolSettings(NamedTuple):
    """What a site builder's own files say."""

    text_folder: Path
    data: dict[str, Any]  # as front matter would say it
    files: list[Path]  # those that were read
    tool: str = ""  # "jekyll" and "obsidian" order and read their files in ways of their own
    breaks: bool = False  # whether each line that was typed is a line


def _mdbook(text: str, file: Path) -> ToolSettings:
    """Read book.toml."""
    book = keyed(read_toml(text, Place(str(file))).get("book"))
    return ToolSettings(file.parent / as_text(book.get("src", "src")), book, [file])


def _mkdocs(text: str, file: Path) -> ToolSettings:
    """Read mkdocs.yml. Its `theme` is none of ours, but may name the language."""
    data = read_yaml(text, Place(str(file)), "This file")
    language = keyed(data.get("theme")).get("language", "")
    rights = html.unescape(re.sub("<[^<>]*>", "", as_text(data.get("copyright", ""))))
    data |= {"theme": "", "language": language, "copyright": rights}
    return ToolSettings(file.parent / as_text(data.get("docs_dir", "docs")), data, [file])


def _jekyll(text: str, file: Path) -> ToolSettings:
    """Read _config.yml, whose `theme` and `nav` mean other things than ours."""
    data = read_yaml(text, Place(str(file)), "This file") | {"theme": "", "nav": ""}
    return ToolSettings(file.parent, data, [file], "jekyll")


def _gitbook(text: str, file: Path) -> ToolSettings:
    """Read book.json."""
    data = _json_table(text)
    return ToolSettings(file.parent / as_text(data.get("root", ".")), data, [file])


def _docsify(text: str, file: Path) -> ToolSettings | None:
    """Take the page's <title>; or else `name`, which may be no more than the side bar's heading."""
    if "docsify" not in text:
        return None
    titles = [html.unescape(title).strip() for title in re.findall(r"<title>([^<]+)", text)[:1]]
    name = re.search(r"""\bname: *(['"])([^<\n]+?)\1""", text.partition("$docsify")[2])
    titles += [name[2]] if name else []
    title = next((title for title in titles if title != _DOCSIFY_UNTITLED), "")
    return ToolSettings(file.parent, {"title": title}, [file])


# The file that shows a folder to be each tool's, in the order that they are looked for.
_READERS: dict[str, Callable[[str, Path], ToolSettings | None]] = {
    "book.toml": _mdbook,
    "mkdocs.yml": _mkdocs,
    "mkdocs.yaml": _mkdocs,
    "_config.yml": _jekyll,
    "_config.yaml": _jekyll,
    "book.json": _gitbook,
    "index.html": _docsify,
}


def read_tool_settings(source: Path, root: Path) -> ToolSettings:
    """Find which tool a folder is kept for, and read its settings. With none, they are empty."""
    for name, reader in _READERS.items():
        file = _find(name, source, root)
        settings = reader(read_text(file, str(file)), file) if file else None
        if settings:
            return settings._replace(text_folder=_within(source, settings.text_folder))
    lists = (source / folder / name for folder in (".", "docs", "src") for name in LIST_NAMES)
    text_folder = next((file.parent for file in lists if file.is_file()), source)
    if (source / ".obsidian").is_dir() or (root / ".obsidian").is_dir():
        return _obsidian(text_folder, source, root)
    return ToolSettings(text_folder, {}, [])


def _obsidian(text_folder: Path, source: Path, root: Path) -> ToolSettings:
    """Read whether a vault keeps its line breaks, and where its templates are."""
    files = [_find(f".obsidian/{name}.json", source, root) for name in ("app", "templates")]
    app, templates = (_json_table(read_text(file, str(file))) if file else {} for file in files)
    data = {"exclude": [f"/{templates['folder']}"]} if templates.get("folder") else {}
    breaks = not app.get("strictLineBreaks")
    return ToolSettings(text_folder, data, list(filter(None, files)), "obsidian", breaks)


def _find(name: str, source: Path, root: Path) -> Path | None:
    """Find a settings file in the book's folder, in its docs/, or in the root."""
    files = (folder / name for folder in (source, source / "docs", root))
    return next((file for file in files if file.is_file() and inside(file, root)), None)


def _within(source: Path, folder: Path) -> Path:
    """Return a folder as a path from `source`; or `source` itself, if it is no folder under it."""
    if folder.is_dir() and absolute(folder).is_relative_to(absolute(source)):
        return source / absolute(folder).relative_to(absolute(source))
    return source


def _json_table(text: str) -> dict[str, Any]:
    """Return the table that some JSON holds, or an empty one if it holds none."""
    with suppress(ValueError, RecursionError):
        if isinstance(data := json.loads(text), dict):
            return data
    return {}
