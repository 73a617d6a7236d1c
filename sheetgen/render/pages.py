"""What comes of rendering: pages, then a PDF, then files.

Each carries its own problems, so those of a layout that is tried and dropped go with it.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from sheetgen.problems import Problem, Report

if TYPE_CHECKING:
    from sheetgen.render.weasy.pdf.objects import Finisher
    from sheetgen.render.weasy.pdf.parts import Leaf

NO_FONT = "No installed font can draw"  # how that problem starts


class Margins(NamedTuple):
    """A page's margins, in millimetres."""

    top: float = 0
    right: float = 0
    bottom: float = 0
    left: float = 0


class PageSize(NamedTuple):
    """A page's size, in millimetres. page.html hands it to the CSS."""

    width: float
    height: float
    margins: Margins | None = None

    @property
    def text_width(self) -> float:
        return self.width - (self.margins.left + self.margins.right if self.margins else 0)


class Area(NamedTuple):
    """A part of a page, in CSS pixels from its top left corner."""

    left: float
    top: float
    right: float
    bottom: float


class Page(NamedTuple):
    """A page that has been laid out, and not yet drawn."""

    width: float  # in CSS pixels
    height: float
    body: Area  # inside the margins
    anchors: dict[str, Area]  # the elements that have an id and start on this page
    language: str
    problems: tuple[Problem, ...]
    used: frozenset[Path]  # pictures, for a build to watch
    laid: Any  # WeasyPrint's page, for render/weasy alone
    name: str = ""  # of its kind, as in `page: cover`


class Made(NamedTuple):
    """A document's finished files, its problems, and the user's files that went into it."""

    files: dict[Path, bytes]
    problems: Report
    used: frozenset[Path] = frozenset()


class Printed(NamedTuple):
    """A PDF that is still open: it can be joined to others, any number of times."""

    leaves: tuple["Leaf", ...]
    problems: Report
    used: frozenset[Path]

    @property
    def page_count(self) -> int:
        return len(self.leaves)

    def noting(self, problems: Iterable[Problem]) -> "Printed":
        """Return the same pages with more problems."""
        return self._replace(problems=Report([*self.problems, *problems]))

    def padded(self, multiple: int) -> "Printed":
        """Add blank pages at the end, up to a multiple of so many."""
        blanks = [leaf.blank() for leaf in self.leaves[-1:]] * (-self.page_count % multiple)
        return self._replace(leaves=(*self.leaves, *blanks))

    def backed(self) -> "Printed":
        """Add a blank page after each page."""
        return self._replace(leaves=tuple(x for leaf in self.leaves for x in (leaf, leaf.blank())))

    def titled(self, title: str, anchor: str = "") -> "Printed":
        """Put the pages under a bookmark. A link to `anchor` in any part leads to the first."""
        first, *rest = (leaf.demoted() for leaf in self.leaves)
        return self._replace(leaves=(first.titled(title, anchor), *rest))

    def finished(self, finisher: "Finisher | None" = None) -> bytes:
        """Return the PDF's bytes. A finisher may change the whole just before it is written."""
        from sheetgen.render.weasy.pdf.joining import finished

        return finished(self.leaves, finisher)

    def saved_as(self, path: Path) -> Made:
        """Finish the PDF as a document of one file. Nothing is written to the disk."""
        return Made({path: self.finished()}, self.problems, self.used)
