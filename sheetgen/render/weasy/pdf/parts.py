"""What WeasyPrint has written, as plain data that can be kept, pickled and joined many times."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import pydyf

from sheetgen.render.weasy.pdf.objects import follow, named_places, number_of, pages_of
from sheetgen.render.weasy.slots import Slot

_SIMPLE = (str, bytes, int, float)


@dataclass(frozen=True)
class FontFile:
    """A process holds one copy of each, however many parts come to it."""

    data: bytes

    def __reduce__(self) -> tuple[Any, ...]:
        return font_file, (self.data,)


@lru_cache(maxsize=64)
def font_file(data: bytes) -> FontFile:
    return FontFile(data)


class Face(NamedTuple):
    """A font, and which of its glyphs a part draws. It is embedded when the parts are joined."""

    file: FontFile
    facts: dict[str, Any]


class Stream(NamedTuple):
    steps: tuple[bytes | Slot, ...]
    extra: dict[str, Any]
    compress: bool


class Bookmark(NamedTuple):
    level: int
    title: str
    x: float
    y: float


@dataclass(frozen=True, eq=False)
class Part:
    objects: list[Any]  # by number: dicts, lists and Streams, which nothing changes
    catalog: dict[str, Any]
    info: dict[str, Any]
    faces: list[Face]
    font_list: int  # the number of the dictionary that will name the fonts


class Leaf(NamedTuple):
    """A page of a part, or a blank one. Lengths are in points, from the lower left corner."""

    part: Part | None
    number: int
    box: tuple[float, ...]
    bookmarks: tuple[Bookmark, ...] = ()
    anchors: tuple[tuple[str, float, float], ...] = ()
    shift: float = 0  # to the right, for a book's inner margin
    overlay: "Leaf | None" = None  # drawn over it, and no part of its text: a running head

    def blank(self) -> "Leaf":
        return Leaf(None, 0, self.box)

    def demoted(self) -> "Leaf":
        return self._replace(bookmarks=tuple(b._replace(level=b.level + 1) for b in self.bookmarks))

    def titled(self, title: str, anchor: str) -> "Leaf":
        left, top = self.box[0], self.box[3]
        anchors = ((anchor, left, top), *self.anchors) if anchor else self.anchors
        bookmarks = Bookmark(1, title, left, top), *self.bookmarks
        return self._replace(bookmarks=bookmarks, anchors=anchors)


def leaves_of(pdf: pydyf.PDF, faces: list[Face], levels: list[int]) -> tuple[Leaf, ...]:
    """`levels` are the bookmarks', which a part's own outline has lost if it starts deep."""
    pages = pages_of(pdf)
    font_list = number_of(follow(pdf, pages[0]["Resources"])["Font"])
    objects = [_plain(item) for item in pdf.objects]
    part = Part(objects, objects[pdf.catalog.number], _plain(pdf.info), faces, font_list)
    bookmarks: dict[bytes, list[Bookmark]] = {}
    outline = _outline(pdf, follow(pdf, top) if (top := pdf.catalog.get("Outlines")) else {})
    for item, level in zip(outline, levels, strict=True):
        page, _, x, y, _ = item["Dest"]
        bookmarks.setdefault(page, []).append(Bookmark(level, item["Title"].string, x, y))
    anchors: dict[bytes, list[tuple[str, float, float]]] = {}
    names = named_places(pdf)
    for name, (page, _, x, y, _) in zip(names[::2], names[1::2], strict=True):
        anchors.setdefault(page, []).append((name.string, x, y))
    return tuple(
        Leaf(
            part,
            page.number,
            tuple(page["MediaBox"]),
            tuple(bookmarks.get(page.reference, ())),
            tuple(anchors.get(page.reference, ())),
        )
        for page in pages
    )


def _outline(pdf: pydyf.PDF, parent: Any) -> Iterator[Any]:
    reference = parent.get("First")
    while reference:
        yield (item := follow(pdf, reference))
        yield from _outline(pdf, item)
        reference = item.get("Next")


def _plain(item: Any) -> Any:
    if isinstance(item, dict):
        return {key: v if type(v) in _SIMPLE else _plain(v) for key, v in item.items()}
    if isinstance(item, list):
        return [v if type(v) in _SIMPLE else _plain(v) for v in item]
    if isinstance(item, pydyf.Stream):  # WeasyPrint's hold on to fonts and boxes
        return Stream(tuple(_steps(item.stream)), _plain(item.extra), item.compress)
    return item


def _steps(steps: list[Any]) -> Iterator[bytes | Slot]:
    run: list[bytes] = []
    for step in steps:
        if isinstance(step, bytes):
            run.append(step)
        elif isinstance(step, Slot):
            yield from (b"\n".join(run), step)
            run = []
        else:
            run.append(step.data if isinstance(step, pydyf.Object) else str(step).encode("ascii"))
    yield b"\n".join(run)
