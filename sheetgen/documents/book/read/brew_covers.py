"""Takes the cover pages out of a Homebrewery text, and gives the book what they say."""

from sheetgen.documents.book.model import Book
from sheetgen.markdown.elements import (
    HEADINGS,
    Element,
    html_of,
    place_of,
    select,
    text_of,
    without_marks,
)
from sheetgen.markdown.pictures import file_named_by
from sheetgen.names import match_key
from sheetgen.problems import Phrase


class BrewCovers:
    """The covers' title, art and words. Of a cover's pictures, only the front's is kept."""

    def __init__(self) -> None:
        self.title = ""
        self.picture: Phrase | None = None  # its address
        self._subtitle = ""
        self._credit: list[Element] = []
        self._back: list[Element] = []

    def take_from(self, tree: Element, file: str) -> None:
        """Remove the covers from a file's tree, and note what they hold."""
        for cover in select(tree, "div[@data-cover]"):
            cover.drop_tree()
            kind = cover.get("data-cover")
            for image in select(cover, './/img[not(ancestor::*[@class="gm"])]'):
                if kind == "front":
                    address = file_named_by(image.get("src", ""))
                    self.picture = Phrase("this picture", address, place_of(image, file))
            for image in list(cover.iter("img")):
                image.drop_tree()
            for block in filter(text_of, cover):
                self._take_block(block, is_on_back=kind == "back")

    def _take_block(self, block: Element, *, is_on_back: bool) -> None:
        """Keep a block of a cover. The inside cover mostly repeats the front's words."""
        words = text_of(block)
        if is_on_back:
            self._back.append(block)
        elif block.tag == "h1" and not self.title:
            self.title = words
        elif block.tag == "h2" and not self._subtitle:
            self._subtitle = words
        elif match_key(words) not in (match_key(self.title), match_key(self._subtitle)):
            self._credit.append(block)

    def add_words_to(self, book: Book) -> None:
        """Give a book its subtitle and its back cover, unless it has them, and more credits."""
        if self._subtitle:
            book.about.setdefault("subtitle", self._subtitle)
        book.back_cover = book.back_cover or _as_passage(self._back)
        book.credit += _as_passage(self._credit)


def _as_passage(blocks: list[Element]) -> str:
    """Write blocks as HTML for a page that has no outline."""
    for block in blocks:
        without_marks(block)
        for heading in list(block.iter(*HEADINGS)):
            heading.tag = "p"
            heading.set("class", "label")
    return "".join(map(html_of, blocks))
