"""Finds the files of a book's pictures, and lists them in the book."""

import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from sheetgen.disk import images
from sheetgen.disk.output import folded
from sheetgen.documents.book.model import Book
from sheetgen.documents.book.read.book_folder import files_in
from sheetgen.documents.book.read.project import BookProject
from sheetgen.markdown.elements import Element, new, place_of, select, unwrap
from sheetgen.markdown.pictures import file_named_by, find_pictures, picture_file
from sheetgen.problems import Failure, Place, Report


class Illustrator:
    """Adds each picture that a book's text names to `Book.pictures`."""

    def __init__(self, book: Book, project: BookProject, report: Report) -> None:
        self._book, self._project, self._report = book, project, report

    def list_pictures(self, tree: Element, file: str) -> None:
        """Add a tree's pictures to the book's, and give each its number there as its `src`."""
        for link in select(tree, ".//a[@href][count(*) = 1][img][not(normalize-space())]"):
            self._offer_large(link, place_of(link, file))
        for found in find_pictures(
            tree, file, self._book.root, self._report, lambda: self._by_name
        ):
            found.image.set("src", self._listed(found.path, found.place))

    def cover(self, name: str, place: Place) -> Path | None:
        """Find the picture that front matter names as the cover."""
        tree = new(
            "div", new("img", src=name.strip("![]").replace("%", "%25"), data_line=str(place.line))
        )
        found = find_pictures(
            tree, place.file, self._book.root, self._report, lambda: self._by_name
        )
        return found[0].path if found else None

    def _offer_large(self, link: Element, place: Place) -> None:
        """Replace a link from a picture to a picture's file with that file's number."""
        name = file_named_by(link.get("href", ""))
        if name.lower().endswith(images.SUFFIXES) and not re.match(r"\w+:|//", name):
            with suppress(Failure):  # then it is reported as a link that leads nowhere
                path = picture_file(name, place, self._book.root, lambda: self._by_name)
                link[0].set("data-large", self._listed(path, place))
                unwrap(link)

    def _listed(self, path: Path, place: Place) -> str:
        """Add a picture to the book's list, and return its number there."""
        self._book.pictures.append((path, place))
        return str(len(self._book.pictures) - 1)

    @cached_property
    def _by_name(self) -> dict[str, Path]:
        """Every picture under the root. Of two with one name, one that players may see wins."""
        folder = self._project.folder
        files = [file for file in files_in(folder.root) if file.suffix.lower() in images.SUFFIXES]
        excluded = self._project.excluded_among(files)
        files.sort(key=lambda file: file in excluded or folder.is_in_private_folder(file))
        return {folded(file.name): file for file in reversed(files)}
