"""A book as every output sees it. docs/books.md lists what a chapter's tree may hold."""

import copy
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from sheetgen.game.record import Colour
from sheetgen.markdown.elements import HEADINGS, Element, text_of
from sheetgen.markdown.scripts import is_right_to_left
from sheetgen.problems import Phrase, Place

if TYPE_CHECKING:
    from sheetgen.game.game import Game

ChapterKind = Literal["part", "chapter", "section"]


@dataclass(eq=False)
class Chapter:
    """A page of the site. In print, a section runs on inside the chapter that it is under."""

    tree: Element  # a <section> that starts with its h1; outputs change a `copy` of it
    place: Place
    kind: ChapterKind = "chapter"
    depth: int = 0  # how many parts and chapters it is under
    level: int = 0  # how far its headings go down in print: 0 but for a section
    number: str = ""  # "II" for a part, "3" for a chapter, or none
    label: str = ""  # what the author's list or menu calls it, if not by its heading
    entries_start_pages: bool = False  # `entries: page`, in its front matter or in that above it
    children: list["Chapter"] = field(default_factory=list)

    @property
    def id(self) -> str:
        return self.tree[0].get("id", "")

    @property
    def title(self) -> str:
        return self.label or text_of(self.tree[0])

    @property
    def is_bare(self) -> bool:
        """Whether it has only a title, and the chapters under it."""
        return len(self.tree) == 1 and not (self.tree[0].tail or "").strip()

    @property
    def sections(self) -> list[tuple[str, str]]:
        """The id and the text of each h2."""
        return [(heading.get("id", ""), text_of(heading)) for heading in self.tree.iter("h2")]

    def copy(self, down: int = 0) -> Element:
        """Return a copy of its tree, with every heading so many levels lower."""
        tree = copy.deepcopy(self.tree)
        for heading in list(tree.iter(*HEADINGS)) if down else ():
            heading.tag = HEADINGS[min(HEADINGS.index(heading.tag) + down, 5)]
        return tree


class ContentsEntry(NamedTuple):
    """A line of the contents."""

    id: str
    title: str
    number: str
    level: int  # 0 for a part, 1 for a chapter, and more for what is under one
    chapter: Chapter


class Mention(NamedTuple):
    """A place that the index points at."""

    id: str
    heading: str  # that it stands under, for outputs that have no page numbers


class Term(NamedTuple):
    """An entry of the index."""

    name: str
    mentions: list[Mention]


@dataclass
class Book:
    """One edition of a book. Unless it was read for the game master, it holds no secret."""

    title: str
    root: Path
    about: dict[str, str]  # subtitle, author, publisher, isbn, version, date, license and the like
    game: "Game | None" = None
    credit: str = ""  # as HTML
    back_cover: str = ""  # as HTML
    cover: Path | None = None
    cover_needs_title: bool = False  # its picture is only art, whatever its shape
    chapters: list[Chapter] = field(default_factory=list)  # all of them, in reading order
    contents_depth: int = 2
    pictures: list[tuple[Path, Place]] = field(default_factory=list)  # an image's src is its index
    letters: list[tuple[str, list[Term]]] = field(default_factory=list)  # the index, sorted
    phrases: list[Phrase] = field(default_factory=list)
    used: set[Path] = field(default_factory=set)  # every file that was read to make it

    @property
    def language(self) -> str:
        """The code of its text's language, such as en-GB."""
        named = self.about.get("lang") or self.about.get("language") or ""
        is_code = re.fullmatch(r"[A-Za-z]{2,3}([-_]\w{2,8})*", named)
        return named.replace("_", "-") if is_code else "en"

    @property
    def direction(self) -> Literal["ltr", "rtl"]:
        """Which way its lines run, as HTML's `dir` says it."""
        return "rtl" if is_right_to_left(self.language) else "ltr"

    @property
    def subtitle(self) -> str:
        return self.about.get("subtitle") or self.about.get("description") or ""

    @property
    def accent(self) -> str:
        """Its own colour, or "" for the theme's."""
        colour = self.about.get("accent", "")
        return colour if Colour.FORM.fullmatch(colour) else ""

    @property
    def picture_files(self) -> frozenset[Path]:
        """The files of its cover and of all its pictures."""
        return frozenset(filter(None, [self.cover, *(path for path, _place in self.pictures)]))

    @property
    def top(self) -> list[Chapter]:
        """The chapters that are under no other. The rest are their children."""
        return [chapter for chapter in self.chapters if not chapter.depth]

    @property
    def after_parts(self) -> set[str]:
        """The ids of the chapters that follow a part, and aren't in it."""
        return {
            chapter.id
            for before, chapter in pairwise(self.top)
            if before.kind == "part" and chapter.kind != "part"
        }

    def contents(self) -> Iterator[ContentsEntry]:
        """Yield the parts, the chapters and what is under them, as deep as the author asks."""
        for chapter in self.chapters:
            level = 0 if chapter.kind == "part" else chapter.level + 1
            if level <= self.contents_depth:
                yield ContentsEntry(chapter.id, chapter.title, chapter.number, level, chapter)
            below = HEADINGS[1 : max(0, self.contents_depth - chapter.level)]
            for heading in chapter.tree.iter(*below) if below else ():
                deeper = chapter.level + HEADINGS.index(heading.tag) + 1
                yield ContentsEntry(heading.get("id", ""), text_of(heading), "", deeper, chapter)
