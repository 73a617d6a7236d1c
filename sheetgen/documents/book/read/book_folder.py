"""The Markdown files that could be in a book: what addresses name them, and which are private."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen.disk.campaign import walk
from sheetgen.disk.output import folded
from sheetgen.disk.paths import absolute, confine
from sheetgen.documents.book.read.book_files import (
    INDEX_NAMES,
    PRIVATE_WHEN,
    BookFile,
    read_book_file,
    title_from,
)
from sheetgen.names import match_key
from sheetgen.problems import Failure, Place, Report

_TOOLS_FOLDERS = re.compile(r"(^|/)(node_modules|_site|site-packages|vendor/bundle)/")


class FrontDefaults(NamedTuple):
    """Front matter that Jekyll gives to all the files under a path."""

    path: str
    data: dict[str, Any]


class BookFolder:
    """Reads each file once. `path` holds the text, and nothing outside `root` may be read."""

    def __init__(self, files: list[Path], path: Path, root: Path, report: Report, *, gm: bool):
        self.files, self.path, self.root = files, path, root
        self.gm = gm  # whether the game master's edition is being read
        self.read: dict[Path, BookFile] = {}
        self.defaults: list[FrontDefaults] = []
        self.excluded: set[Path] = set()  # the files that the book's `exclude` names
        self._report = report
        self._under_private: set[Path] = set()
        self._by_path: dict[str, Path] = {}
        self._by_name: dict[str, Path] = {}
        for file in sorted(files, key=_precedence):
            name = self.relative(file)
            self._by_path.setdefault(_page_name(name), file)
            self._by_path[folded(name)] = file
            self.add_name(file, file.stem)

    def __getitem__(self, file: Path) -> BookFile:
        """Return a file as it was read for this edition, with any defaults of its front matter."""
        if file not in self.read:
            own = read_book_file(
                confine(file, self.root, Place(str(file))), self._report, gm=self.gm
            )
            usual: dict[str, Any] = {}
            for defaults in self.defaults:
                if matches(self.relative(file), defaults.path or "*"):
                    usual |= defaults.data
            if not own.data:  # Jekyll takes it for no page, but it may still be meant as private
                usual = {key: value for key, value in usual.items() if key in PRIVATE_WHEN}
            self.read[file] = own._replace(data={**usual, **own.data})
        return self.read[file]

    def relative(self, file: Path) -> str:
        """Return a file's path from the book's folder."""
        return "/".join(file.parts[len(self.path.parts) :])

    def as_listed(self, file: Path) -> Path:
        """Return an absolute path as `files` would spell it, if it is in the book's folder."""
        top = absolute(self.path)
        return self.path / file.relative_to(top) if file.is_relative_to(top) else file

    def add_name(self, file: Path, name: str) -> None:
        """Let wiki links find a file by another name."""
        self._by_name.setdefault(match_key(name), file)

    def at(self, address: str, beside: Path) -> Path | None:
        """Find the file at an address: from the folder of the file `beside`, or from the top."""
        folder = "" if address.startswith("/") else posixpath.dirname(self.relative(beside))
        for path in (f"{folder}/{address}", address):
            exact = folded(posixpath.normpath(f"/{path}").lstrip("/"))
            if file := self._by_path.get(exact) or self._by_path.get(_page_name(path)):
                return file
        return None

    def find(self, address: str, beside: Path) -> Path | None:
        """Find the file at an address, or else one of that name in any folder."""
        if file := self.at(address, beside):
            return file
        name = match_key(_page_name(address).rpartition("/")[2])
        return self._by_name.get(name) if name else None

    def is_private(self, file: Path) -> bool:
        """Say whether a file is the game master's: by its own word, its folder or a page above."""
        return file in self._under_private or self.is_in_private_folder(file) or self._says_so(file)

    def is_in_private_folder(self, file: Path) -> bool:
        """Say whether a private page opens any folder that a file is in."""
        return bool(self._private_folders) and not self._private_folders.isdisjoint(file.parents)

    def is_secret_as(self, file: Path, address: str) -> bool:
        """Say whether a file's text is the game master's, when it is taken in by this address.

        An excluded file may be taken in by its path, but a bare name may reach it by accident.
        """
        is_by_path = "/" in address and self.at(address, file) == file
        return self.is_private(file) or (file in self.excluded and not is_by_path)

    def make_private(self, files: Iterable[Path]) -> None:
        """Note that these files stand under a private page, and so do the folders they open."""
        self._under_private.update(files)
        self._private_folders.update(
            folder
            for folder, openers in self.openers.items()
            if not self._under_private.isdisjoint(openers)
        )

    @cached_property
    def openers(self) -> dict[Path, list[Path]]:
        """The files that open each folder: its index or README, and then any note of its name."""
        folders = {folder for file in self.files for folder in file.parents}
        folders -= {self.path, *self.path.parents}
        by_name = {(each.parent, match_key(title_from(each.name))): each for each in folders}
        openers = defaultdict[Path, list[Path]](list)
        for file in sorted(self.files, key=lambda file: file.stem.lower() not in INDEX_NAMES):
            here, name = file.parent, match_key(title_from(file.stem))
            if file.stem.lower() in INDEX_NAMES or by_name.get((here.parent, name)) == here:
                openers[here].append(file)
            elif (here, name) in by_name:  # it stands beside its folder
                openers[by_name[here, name]].append(file)
        return openers

    @cached_property
    def _private_folders(self) -> set[Path]:
        private = set()
        for folder, openers in self.openers.items():
            if any(file.stem.lower().endswith("index") for file in openers):
                # Then the README is for those who work on the text, and speaks only for itself.
                openers = [file for file in openers if file.stem.lower() != "readme"]
            if any(map(self._says_so, openers)):
                private.add(folder)
        return private

    def _says_so(self, file: Path) -> bool:
        """Say whether a file's front matter makes it private. One that can't be read may."""
        try:
            return self[file].says_private
        except Failure:
            return True


def files_in(folder: Path) -> list[Path]:
    """Return every file under a folder, but for what site builders install and make."""
    depth = len(folder.parts)
    return [
        file for file in walk(folder) if not _TOOLS_FOLDERS.search("/".join(file.parts[depth:]))
    ]


def matches(name: str, pattern: str) -> bool:
    """Say whether a path from the book's folder is what a pattern names, or is in that folder."""
    return any(fnmatchcase(folded(name), folded(pattern) + end) for end in ("", "/*", ".md"))


def _precedence(file: Path) -> tuple[int, bool]:
    """Rank files that share a name: the shallowest wins, and an index wins over a README."""
    return len(file.parts), file.stem.lower() == "readme"


def _page_name(path: str) -> str:
    """Return what all the addresses of a page have in common: a/index.html and a/ both give a."""
    name = posixpath.normpath(f"/{path}").lstrip("/")
    name = re.sub(r"(?i)\.(md|markdown|mdown|mkd|html?)$", "", name)
    folder, _, stem = name.rpartition("/")
    return folded(folder if stem.lower() in INDEX_NAMES else name)
