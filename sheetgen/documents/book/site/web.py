"""What the site and the e-book share: a book in several files, for reading on a screen."""

import io
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from sheetgen.disk import images
from sheetgen.documents.book.model import Book, Chapter
from sheetgen.language import _
from sheetgen.markdown.elements import Element, from_html, has_class, new, take_content
from sheetgen.problems import Place

PICTURE_PIXELS = 1_600  # twice the width of the text


class Web:
    def __init__(self, book: Book, urls: Mapping[Chapter, str], home: str, contents: str) -> None:
        self.book, self.home = book, home
        self.files: dict[str, bytes] = {}  # the pictures
        self._numbers: dict[Path, int] = {}
        self.where = {"contents": contents} | {
            name: f"{url}#{quote(name)}"
            for chapter, url in urls.items()
            for name in chapter.tree.xpath(".//@id", smart_strings=False)
        }

    def picture(self, path: Path, place: Place) -> dict[str, str]:
        """The attributes of its <img>."""
        state = path.stat()
        picture, size = _scaled(path, place._replace(line=1), state.st_mtime_ns, state.st_size)
        if not size:  # an SVG, which as a file could be opened on its own, and run its scripts
            return {"src": picture.data_url}
        number = self._numbers.setdefault(path, len(self._numbers))
        name = "cover" if path == self.book.cover else f"picture-{number}"
        self.files[file := f"assets/{name}{picture.suffix}"] = picture.data
        return {"src": file, "width": str(size[0]), "height": str(size[1])}

    def text(self, source: Chapter | str) -> Element:
        """A copy of a chapter or of some HTML. Addresses lead to files, and footnotes come last."""
        tree = from_html(source) if isinstance(source, str) else source.copy()
        own = set(tree.xpath(".//@id", smart_strings=False))
        for image in tree.iter("img"):
            if (source := image.get("src", "")).isdecimal():
                image.attrib.update(self.picture(*self.book.pictures[int(source)]))
        for box in tree.xpath(".//span[@class='box']"):
            is_done = has_class(box.getparent(), "done")
            box.attrib.update({"role": "img", "aria-label": _("Done") if is_done else _("To do")})
            box.text = "×" if is_done else "\xa0"
        if notes := [_footnote(note) for note in tree.xpath(".//span[@class='footnote']")]:
            tree.append(new("div", *notes, class_="footnotes"))
        for link in tree.iter("a"):
            link.attrib.pop("data-address", "")
            if (address := link.get("href", "")).startswith("#"):
                link.set("href", self.where.get(address[1:], self.home))
                if address[1:] in own:  # so that following it never loads the page again
                    link.set("href", f"#{quote(address[1:])}")
        return tree


def _footnote(note: Element) -> Element:
    """Takes it out of the text."""
    name, number = note.get("id", ""), note.get("data-number", "")
    mark = note.getprevious()
    label = _("Back from note {number}", number=number)
    back = f"#{name if mark is None else mark.get('id', name)}"
    link = new("a", number, href=back, class_="backlink", role="doc-backlink", aria_label=label)
    moved = new("div", new("p", link, " ", *take_content(note)), id=name, class_="footnote")
    note.drop_tree()
    return moved


@lru_cache(maxsize=500)  # so that saving a chapter doesn't scale the book's pictures again
def _scaled(path: Path, place: Place, *_state: int) -> tuple[images.Picture, tuple[int, ...]]:
    from PIL import Image

    picture = images.printable(path, place, PICTURE_PIXELS)
    return picture, () if picture.suffix == ".svg" else Image.open(io.BytesIO(picture.data)).size
