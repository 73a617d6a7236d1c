"""What WeasyPrint has written, as plain data that can be kept, pickled and joined many times."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import pydyf

from sheetgen.render.weasy.pdf.objects import follow, named_places, number_of, pages_of
from sheetgen.render.weasy.slots import NumberSlot

_SIMPLE = (str, bytes, int, float)


@dataclass(frozen=True)
class FontFile:
    """A font's bytes. A process holds one copy of each, however many parts are sent to it."""

    data: bytes

    def __reduce__(self) -> tuple[Any, ...]:
        return font_file, (self.data,)


@lru_cache(maxsize=64)
def font_file(data: bytes) -> FontFile:
    """Return the one FontFile for these bytes."""
    return FontFile(data)


class Face(NamedTuple):
    """A font, and which of its glyphs a part draws. It is embedded when the parts are joined."""

    file: FontFile
    facts: dict[str, Any]


class Stream(NamedTuple):
    """A PDF's stream: its drawing steps or data, and its dictionary."""

    steps: tuple[bytes | NumberSlot, ...]
    extra: dict[str, Any]
    compress: bool


class Bookmark(NamedTuple):
    """An entry of the outline. Level 1 is the outermost."""

    level: int
    title: str
    x: float
    y: float


class Anchor(NamedTuple):
    """A named place on a page, that links may lead to."""

    name: str
    x: float
    y: float


@dataclass(frozen=True, eq=False)
class Part:
    """All the objects of one PDF that WeasyPrint drew."""

    objects: list[Any]  # by number: dicts, lists and Streams, which nothing changes
    catalog: dict[str, Any]
    info: dict[str, Any]
    faces: list[Face]
    font_list: int  # the number of the dictionary that will name the fonts


class Leaf(NamedTuple):
    """A page of a part, or a blank one. Lengths are in points, from the lower left corner."""

    part: Part | None
    number: int  # of its object in the part
    box: tuple[float, ...]  # left, bottom, right and top
    bookmarks: tuple[Bookmark, ...] = ()
    anchors: tuple[Anchor, ...] = ()
    shift: float = 0  # to the right, for a book's inner margin
    overlay: "Leaf | None" = None  # drawn over it, and no part of its text: a running head

    def blank(self) -> "Leaf":
        """Return an empty page of this size."""
        return Leaf(None, 0, self.box)

    def demoted(self) -> "Leaf":
        """Return the page with its bookmarks one level deeper."""
        return self._replace(bookmarks=tuple(b._replace(level=b.level + 1) for b in self.bookmarks))

    def titled(self, title: str, anchor: str) -> "Leaf":
        """Return the page with a bookmark at its top, and an anchor there if one is named."""
        left, _, _, top = self.box
        anchors = (Anchor(anchor, left, top), *self.anchors) if anchor else self.anchors
        bookmarks = Bookmark(1, title, left, top), *self.bookmarks
        return self._replace(bookmarks=bookmarks, anchors=anchors)


def leaves_of(pdf: pydyf.PDF, faces: list[Face], levels: list[int]) -> tuple[Leaf, ...]:
    """Take the pages out of a PDF that WeasyPrint has drawn.

    `levels` are those of its bookmarks, which its own outline has lost if it starts deep.
    """
    pages = pages_of(pdf)
    font_list = number_of(follow(pdf, pages[0]["Resources"])["Font"])
    objects = [_plain(item) for item in pdf.objects]
    part = Part(objects, objects[pdf.catalog.number], _plain(pdf.info), faces, font_list)
    bookmarks, anchors = _bookmarks_by_page(pdf, levels), _anchors_by_page(pdf)
    return tuple(
        Leaf(
            part=part,
            number=page.number,
            box=tuple(page["MediaBox"]),
            bookmarks=tuple(bookmarks[page.reference]),
            anchors=tuple(anchors[page.reference]),
        )
        for page in pages
    )


def _bookmarks_by_page(pdf: pydyf.PDF, levels: list[int]) -> dict[bytes, list[Bookmark]]:
    bookmarks = defaultdict(list)
    top = pdf.catalog.get("Outlines")
    for item, level in zip(_outline(pdf, follow(pdf, top) if top else {}), levels, strict=True):
        page, _, x, y, _ = item["Dest"]
        bookmarks[page].append(Bookmark(level, item["Title"].string, x, y))
    return bookmarks


def _anchors_by_page(pdf: pydyf.PDF) -> dict[bytes, list[Anchor]]:
    anchors = defaultdict(list)
    names = named_places(pdf)
    for name, (page, _, x, y, _) in zip(names[::2], names[1::2], strict=True):
        anchors[page].append(Anchor(name.string, x, y))
    return anchors


def _outline(pdf: pydyf.PDF, parent: Any) -> Iterator[Any]:
    """Yield the entries under one entry of an outline, in reading order."""
    reference = parent.get("First")
    while reference:
        item = follow(pdf, reference)
        yield item
        yield from _outline(pdf, item)
        reference = item.get("Next")


def _plain(item: Any) -> Any:
    """Copy one of pydyf's objects into dicts, lists and Streams."""
    if isinstance(item, dict):
        return {key: v if type(v) in _SIMPLE else _plain(v) for key, v in item.items()}
    if isinstance(item, list):
        return [v if type(v) in _SIMPLE else _plain(v) for v in item]
    if isinstance(item, pydyf.Stream):  # WeasyPrint's own streams hold on to fonts and boxes
        return Stream(tuple(_steps(item.stream)), _plain(item.extra), item.compress)
    return item


def _steps(steps: list[Any]) -> Iterator[bytes | NumberSlot]:
    """Join a stream's steps into as few as can be. Each slot for a page number stays apart."""
    run: list[bytes] = []
    for step in steps:
        if isinstance(step, bytes):
            run.append(step)
        elif isinstance(step, NumberSlot):
            yield from (b"\n".join(run), step)
            run = []
        else:
            run.append(step.data if isinstance(step, pydyf.Object) else str(step).encode("ascii"))
    yield b"\n".join(run)
