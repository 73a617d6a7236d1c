"""Sets the pieces of a book on all cores, and keeps them for the next time that it is printed."""

import gc
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen.documents.book.pdf.geometry import GAP, Geometry
from sheetgen.documents.book.pdf.markup import PLATE, prepared
from sheetgen.problems import has_errors
from sheetgen.render.context import Context
from sheetgen.render.pages import Page, Printed
from sheetgen.render.printing import lay_out, write
from sheetgen.render.styles import for_print, palette
from sheetgen.render.weasy import inspecting
from sheetgen.render.workers import in_parallel

_FONTS, _INSIDE, _COVER = "book-fonts.css", "book.css", "cover.css"
LEAST_DPI = 200
_MOST_KEPT = 1_500  # pages
_UNDER_A_LINE = 14  # CSS pixels
_GARBAGE = 4  # of the collector's small searches
_RUNT = 0.2  # of a page: a chapter that ends with less is closed up, if it is no longer than
_TIGHTENED = 14  # so many pages


class Set(NamedTuple):
    printed: Printed
    names: tuple[str, ...]  # of each page's kind, as in `page: cover`
    coarse: tuple[tuple[str, int], ...]  # the pictures too coarse for a press, with their dpi


class Task(NamedTuple):
    """Pages that depend on nothing but these values, the settings, and templates and pictures."""

    template: str
    values: tuple[tuple[str, Hashable], ...]
    size: int = 0  # the largest are started first

    @classmethod
    def of(cls, template: str, size: int = 0, /, **values: Hashable) -> "Task":
        return cls(template, tuple(values.items()), size)


_kept: OrderedDict[Hashable, tuple[Set, Hashable]] = OrderedDict()


def typeset(context: Context, title: str, tasks: Sequence[Task], each: int = 1) -> list[Set]:
    templates = _stamps((context.home / "templates").rglob("*"))
    settings = context.settings._replace(impose=False, pdf=True)
    common = (
        title,
        settings,
        context.language,
        context.roots,
        *for_print(context, [_FONTS, _INSIDE, _COVER]),
        templates,
    )
    done = {
        task: found[0]
        for task in tasks
        if (found := _kept.get((common, task))) and found[1] == _stamps(found[0].printed.used)
    }
    left = sorted(dict.fromkeys(t for t in tasks if t not in done), key=lambda task: -task.size)
    results = in_parallel(partial(_set, context, title), left, each, "Typesetting")
    done |= zip(left, results, strict=True)
    for task, result in done.items():
        _kept.pop((common, task), None)
        if not has_errors(result.printed.problems):  # a missing font may be there next time
            _kept[common, task] = result, _stamps(result.printed.used)
    while sum(kept.printed.page_count for kept, _ in _kept.values()) > _MOST_KEPT:
        _kept.popitem(last=False)
    return [done[task] for task in tasks]


def _stamps(paths: Iterable[Path]) -> Hashable:
    found = ((path, path.stat()) for path in sorted(paths) if path.is_file())
    return tuple((path, stat.st_mtime_ns, stat.st_size) for path, stat in found)


def _set(context: Context, title: str, task: Task) -> Set:
    if gc.get_count()[1] > _GARBAGE:  # the boxes of earlier chapters, which refer to one another
        gc.collect()
    page, values = Geometry.of(context.settings), dict[str, Any](task.values)
    size = values.pop("size", page.size)
    css = [_FONTS, _COVER if task.template == "cover.html" else _INSIDE]
    pages_of = partial(lay_out, context, task.template, css, size, page=page, gap=GAP, title=title)
    if run := values.get("run"):
        with context.speaking():
            chapters = prepared(run, page, palette(context))
        pages = _chapters(partial(pages_of, chapters=chapters))
    else:
        pages = pages_of(**values)
    coarse: tuple[tuple[str, int], ...] = ()
    if page.for_press:
        inspecting.unlink(pages)
        coarse = tuple(found for found in inspecting.resolutions(pages) if found[1] < LEAST_DPI)
    return Set(write(context, title, pages), tuple(each.name for each in pages), coarse)


def _chapters(pages_of: Callable[..., list[Page]]) -> list[Page]:
    pages = pages_of(tight=False)
    last = next(number for number, page in enumerate(pages) if ":end" in page.anchors)
    body, end = pages[last].body, pages[last].anchors[":end"].top
    if 0 < last < _TIGHTENED and end - body.top < _RUNT * (body.bottom - body.top):
        pages = min(pages, pages_of(tight=True), key=len)
    return _with_plates_in_place(pages)


def _with_plates_in_place(pages: list[Page]) -> list[Page]:
    """They were set after the text. Each goes after the page that has its mark, or before it if
    the mark is the first thing there."""
    where = {
        name: number - (number > 0 and _is_at_start(page, name))
        for number, page in enumerate(pages)
        for name in page.anchors
    }
    order, after = [], None
    for number, page in enumerate(pages):
        marks = (where.get(f"{name}:here") for name in page.anchors if name.startswith(PLATE))
        after = next((mark for mark in marks if mark is not None), after)
        order.append(number if after is None else after)
    return [pages[number] for number in sorted(range(len(pages)), key=order.__getitem__)]


def _is_at_start(page: Page, anchor: str) -> bool:
    spot = page.anchors[anchor]
    return max(spot.top - page.body.top, spot.left - page.body.left) < _UNDER_A_LINE
