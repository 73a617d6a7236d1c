"""What the site and the e-book share: a book in several files, for reading on a screen."""

import io
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from sheetgen.disk import images
from sheetgen.documents.book.model import Book, Chapter
from sheetgen.language import _
from sheetgen.markdown.elements import (
    Element,
    from_html,
    has_class,
    having,
    new,
    select,
    take_content,
    wrap,
)
from sheetgen.problems import Place

PICTURE_PIXELS = 1_600  # twice the width of the text
LARGE_PIXELS = 4_000  # for a picture that is opened by itself, such as a map


class _ScaledPicture(NamedTuple):
    picture: images.Picture
    size: tuple[int, int] | None  # an SVG has none


class WebBook:
    """Turns a book's chapters into pages that link to one another, and gathers their pictures.

    `urls` has each chapter's file. `home` and `contents` are where other links may lead.
    """

    def __init__(self, book: Book, urls: Mapping[Chapter, str], home: str, contents: str) -> None:
        self.book, self.home = book, home
        self.files: dict[str, bytes] = {}  # the pictures that have been asked for
        self.addresses = {"contents": contents} | {  # of each id in the book
            name: f"{url}#{quote(name)}"
            for chapter, url in urls.items()
            for name in _ids_in(chapter.tree)
        }
        self._picture_numbers: dict[Path | str, int] = {}  # by its file or its data: address

    def chapter(self, chapter: Chapter) -> Element:
        """Return a copy of a chapter's tree, with its footnotes last. `finish` completes it."""
        tree = chapter.copy()
        if tree[-1].get("class") == "page-break":  # the next chapter is another file anyway
            del tree[-1]
        _move_footnotes_to_end(tree)
        for image in tree.iter("img"):
            if (address := image.get("src", "")).startswith("data:"):
                scaled = _embedded(address, chapter.place)
                image.attrib.update(self._added(scaled, self._name_for(address)))
        return tree

    def passage(self, html: str) -> Element:
        """Return some HTML, such as the credits, as a finished tree."""
        tree = from_html(html)
        _move_footnotes_to_end(tree)
        self.finish(tree)
        return tree

    def finish(self, tree: Element, *, links_large_pictures: bool = False) -> None:
        """Point a tree's pictures and links at their files, and label what has only a look."""
        own_ids = set(_ids_in(tree))
        for link in tree.iter("a"):
            link.attrib.pop("data-address", "")
            if not link.get("href", "").startswith("#"):
                continue
            name = link.get("href", "")[1:]
            if name in own_ids:  # following it must not load the page again
                link.set("href", f"#{quote(name)}")
            else:
                link.set("href", self.addresses.get(name, self.home))
        for image in list(tree.iter("img")):
            number, large_number = image.get("src", ""), image.attrib.pop("data-large", "")
            if number.isdecimal():
                image.attrib.update(self.picture(*self.book.pictures[int(number)]))
            if large_number and links_large_pictures:
                large = self.picture(*self.book.pictures[int(large_number)], is_large=True)
                wrap(image, new("a", href=large["src"], class_="enlarges", data_close=_("Close")))
        for box in select(tree, './/span[@class="box"]'):
            is_done = has_class(next(box.iterancestors("li"), box), "done")
            box.attrib.update({"role": "img", "aria-label": _("Done") if is_done else _("To do")})
            box.text = "×" if is_done else "\xa0"
        for secret in select(tree, './/div[@class="gm"]'):
            secret.insert(0, new("p", _("Game master only"), class_="gm-label"))

    def picture(self, path: Path, place: Place, *, is_large: bool = False) -> dict[str, str]:
        """Add a picture's file to `files`, and return the attributes of its <img>."""
        state, pixels = path.stat(), LARGE_PIXELS if is_large else PICTURE_PIXELS
        scaled = _scaled(path, place._replace(line=1), pixels, state.st_mtime_ns, state.st_size)
        return self._added(scaled, "cover" if path == self.book.cover else self._name_for(path))

    def _name_for(self, source: Path | str) -> str:
        """Name a picture by a number, since a name such as traitor.png may tell too much."""
        return f"picture-{self._picture_numbers.setdefault(source, len(self._picture_numbers))}"

    def _added(self, scaled: _ScaledPicture, name: str) -> dict[str, str]:
        """Put a picture in `files` under a name, and return the attributes of its <img>."""
        if not scaled.size:  # an SVG, which as a file could be opened by itself and run its scripts
            return {"src": scaled.picture.data_url}
        if max(scaled.size) > PICTURE_PIXELS:
            name += "-large"
        file = f"assets/{name}{scaled.picture.suffix}"
        self.files[file] = scaled.picture.data
        width, height = scaled.size
        return {"src": file, "width": str(width), "height": str(height)}


def _ids_in(tree: Element) -> list[str]:
    return [element.get("id", "") for element in having(tree, "id")]


def _move_footnotes_to_end(tree: Element) -> None:
    """Take each footnote out of the text, and list it last with a link back to its mark."""
    notes = []
    for note in select(tree, './/span[@class="footnote"]'):
        name, number, mark = note.get("id", ""), note.get("data-number", ""), note.getprevious()
        link_back = new(
            "a",
            number,
            href=f"#{name if mark is None else mark.get('id', name)}",
            class_="backlink",
            role="doc-backlink",
            aria_label=_("Back from note {number}", number=number),
        )
        words = take_content(note)
        if select(note, 'ancestor::*[@class="gm"]'):  # it is still to be set apart
            words = [new("span", *words, class_="gm")]
        notes.append(new("div", new("p", link_back, " ", *words), id=name, class_="footnote"))
        note.drop_tree()
    if notes:
        tree.append(new("div", *notes, class_="footnotes"))


@lru_cache(maxsize=500)  # so that saving a chapter doesn't scale the book's pictures again
def _scaled(path: Path, place: Place, pixels: int, *_file_state: int) -> _ScaledPicture:
    """Read a picture's file at a size. `_file_state` changes when the file does."""
    return _with_size(images.printable(path, place, pixels))


@lru_cache(maxsize=50)
def _embedded(address: str, place: Place) -> _ScaledPicture:
    return _with_size(images.from_data_url(address, place))


def _with_size(picture: images.Picture) -> _ScaledPicture:
    from PIL import Image

    if picture.suffix == ".svg":
        return _ScaledPicture(picture, None)
    return _ScaledPicture(picture, Image.open(io.BytesIO(picture.data)).size)
