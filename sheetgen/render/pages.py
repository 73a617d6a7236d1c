"""What comes of rendering: pages, then a PDF, then files. Each carries its own problems, so those
of a layout that is tried and dropped go with it."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from sheetgen.problems import Problem, Report

if TYPE_CHECKING:
    from sheetgen.render.weasy.joining import Joiner


class Margins(NamedTuple):
    top: float = 0
    right: float = 0
    bottom: float = 0
    left: float = 0


class PageSize(NamedTuple):
    """In millimetres. page.html hands it to the CSS."""

    width: float
    height: float
    margins: Margins | None = None

    @property
    def text_width(self) -> float:
        return self.width - (self.margins.left + self.margins.right if self.margins else 0)


class Area(NamedTuple):
    """In CSS pixels, from the page's top left corner."""

    left: float
    top: float
    right: float
    bottom: float


class Page(NamedTuple):
    width: float  # in CSS pixels
    height: float
    body: Area  # inside the margins
    anchors: dict[str, Area]  # the elements that have an id and start on this page
    language: str
    problems: tuple[Problem, ...]
    used: frozenset[Path]  # pictures, for a build to watch
    laid: Any  # WeasyPrint's page, for render/weasy alone


class Made(NamedTuple):
    files: dict[Path, bytes]
    problems: Report
    used: frozenset[Path] = frozenset()


class Printed(NamedTuple):
    """A PDF that is still open, so that it can be joined to others."""

    pdf: "Joiner"
    problems: Report
    used: frozenset[Path]

    def noting(self, problems: Iterable[Problem]) -> "Printed":
        return self._replace(problems=Report([*self.problems, *problems]))

    def saved_as(self, path: Path) -> Made:
        return Made({path: self.pdf.finished()}, self.problems, self.used)
