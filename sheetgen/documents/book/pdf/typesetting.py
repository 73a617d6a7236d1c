"""Sets the pieces of a book on all cores, and keeps them for the next time that it is printed."""

from collections import OrderedDict
from collections.abc import Hashable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen.documents.book.model import Book
from sheetgen.documents.book.pdf.geometry import COLUMN_GAP, Geometry
from sheetgen.documents.book.pdf.markup import Look, Topic, prepared
from sheetgen.documents.book.pdf.plates import with_plates_in_place
from sheetgen.documents.book.pdf.table_widths import TableType
from sheetgen.documents.book.pdf.tuning import make_room_for, with_room_to_recurse
from sheetgen.documents.measure import typeface
from sheetgen.problems import has_errors
from sheetgen.render import css
from sheetgen.render.context import Context
from sheetgen.render.pages import Printed
from sheetgen.render.printing import lay_out, write
from sheetgen.render.styles import for_print
from sheetgen.render.weasy import inspecting
from sheetgen.render.workers import in_parallel

LEAST_DPI = 200  # that a printer wants
_INSIDE_STYLES = ("book-fonts.css", "book.css")
_COVER_STYLES = ("book-fonts.css", "cover.css")
_RIGHT_TO_LEFT_STYLES = "book-rtl.css"
_MOST_PAGES_KEPT = 1_500
_TABLE_SIZE, _SMALL_TABLE_SIZE = 8.5, 7.3  # points, if a style gives its own in another unit


class TemplateJob(NamedTuple):
    """Pages that depend on nothing but these values, the settings, and templates and pictures."""

    template: str
    values: tuple[tuple[str, Hashable], ...]
    length: int = 0  # in letters of HTML, or the like: the longest are started first

    @classmethod
    def of(cls, template: str, length: int = 0, /, **values: Hashable) -> "TemplateJob":
        """Return the job of filling a template with some values."""
        return cls(template, tuple(values.items()), length)


class SetPage(NamedTuple):
    """What is known of a page once it is set."""

    kind: str  # as in `page: cover`
    anchors: tuple[str, ...] = ()  # in reading order


class Typeset(NamedTuple):
    """What comes of a job."""

    printed: Printed
    pages: tuple[SetPage, ...]
    topics: dict[str, Topic]  # by their anchors
    coarse: tuple[inspecting.Resolution, ...]  # the pictures that are too coarse for a press

    def with_blank_page(self) -> "Typeset":
        padded = self.printed.padded(self.printed.page_count + 1)
        return self._replace(printed=padded, pages=(*self.pages, SetPage("blank")))


class _Titling(NamedTuple):
    """What every template is told of the book."""

    title: str
    language: str  # the text's, which may not be the labels'
    direction: str


class _Kept(NamedTuple):
    """What came of a job, kept for the next time that the book is printed."""

    typeset: Typeset
    stamps: Hashable  # of the files that it used


_kept: OrderedDict[Hashable, _Kept] = OrderedDict()


def typeset(
    context: Context, book: Book, jobs: Sequence[TemplateJob], each: int = 1
) -> list[Typeset]:
    """Return what comes of each job, which is set only if it hasn't been already. Another process
    is worth starting for `each` jobs."""
    titling = _Titling(book.title, book.language, book.direction)
    conditions = _conditions(context, titling)
    done = {}
    for job in jobs:
        kept = _kept.get((conditions, job))
        if kept and kept.stamps == _stamps(kept.typeset.printed.used):
            done[job] = kept.typeset
    left = [job for job in dict.fromkeys(jobs) if job not in done]
    left.sort(key=lambda job: job.length, reverse=True)
    results = in_parallel(partial(_set, context, titling), left, each, "Typesetting")
    done |= zip(left, results, strict=True)
    for job, result in done.items():
        _keep((conditions, job), result)
    return [done[job] for job in jobs]


def _conditions(context: Context, titling: _Titling) -> Hashable:
    """Return all that the pages of any job depend on, but for its values and its pictures."""
    settings = context.settings._replace(impose=False, pdf=True)
    styles = tuple(for_print(context, [*_INSIDE_STYLES, *_COVER_STYLES, _RIGHT_TO_LEFT_STYLES]))
    templates = _stamps((context.home / "templates").rglob("*"))
    return titling, settings, context.language, context.roots, styles, templates


def _keep(key: Hashable, result: Typeset) -> None:
    """Keep a result as the newest, and forget the oldest if there are too many pages."""
    _kept.pop(key, None)
    if not has_errors(result.printed.problems):  # a missing font may be there next time
        _kept[key] = _Kept(result, _stamps(result.printed.used))
    while sum(len(kept.typeset.pages) for kept in _kept.values()) > _MOST_PAGES_KEPT:
        _kept.popitem(last=False)


def _stamps(paths: Iterable[Path]) -> Hashable:
    """Return something that changes when any of the files does."""
    found = ((path, path.stat()) for path in sorted(paths) if path.is_file())
    return tuple((path, stat.st_mtime_ns, stat.st_size) for path, stat in found)


@with_room_to_recurse
def _set(context: Context, titling: _Titling, job: TemplateJob) -> Typeset:
    """Lay out one job's template, and write its pages."""
    make_room_for(job.length)
    page, values = Geometry.of(context.settings), dict[str, Any](job.values)
    topics: dict[str, Topic] = {}
    if "run" in values:  # chapters are prepared here, so that the workers share that too
        with context.speaking():
            run = prepared(values["run"], look_of(context, titling.direction))
        values = run._asdict()
        for chapter in run.chapters:
            topics |= chapter.topics
    size = values.pop("size", page.size)  # a printer's cover has its own
    values |= titling._asdict() | {"page": page, "gap": COLUMN_GAP}
    styles = _styles_for(job.template, titling.direction)
    pages = with_plates_in_place(lay_out(context, job.template, styles, size, **values))
    coarse = []
    if page.for_press:
        inspecting.remove_links(pages)
        coarse = [found for found in inspecting.resolutions(pages) if found.dpi < LEAST_DPI]
    known = tuple(SetPage(each.name, tuple(each.anchors)) for each in pages)
    return Typeset(write(context, titling.title, pages), known, topics, tuple(coarse))


def _styles_for(template: str, direction: str) -> tuple[str, ...]:
    """Return the names of a template's stylesheets."""
    styles = _COVER_STYLES if template == "cover.html" else _INSIDE_STYLES
    return (*styles, _RIGHT_TO_LEFT_STYLES) if direction == "rtl" else styles


def look_of(context: Context, direction: str = "ltr") -> Look:
    """Read what the markup must know from the settings and the styles."""
    variables = css.variables(style.text for style in for_print(context, _INSIDE_STYLES))
    table_type = TableType(
        typeface(context, styles=_INSIDE_STYLES),
        typeface(context, bold=True, styles=_INSIDE_STYLES),
        _points(variables.get("table-size", ""), _TABLE_SIZE),
        _points(variables.get("small-table-size", ""), _SMALL_TABLE_SIZE),
    )
    return Look(Geometry.of(context.settings), table_type, variables, direction)


def _points(length: str, otherwise: float) -> float:
    """Read a length such as `9pt`. For one in any other unit, return `otherwise`."""
    try:
        return max(float(length.removesuffix("pt")), 1)
    except ValueError:
        return otherwise
