"""Templates into pages, and pages into a PDF. WeasyPrint is loaded only when it is needed."""

from collections.abc import Iterable, Sequence
from typing import Any

from sheetgen.problems import Report
from sheetgen.render.context import Context
from sheetgen.render.pages import Page, PageSize, Printed
from sheetgen.render.pango import loading_pango
from sheetgen.render.styles import for_print
from sheetgen.render.templating import render
from sheetgen.render.weasy.pdf.objects import Finisher


def lay_out(
    context: Context, template: str, css: Sequence[str], size: PageSize, **values: Any
) -> list[Page]:
    """Fill in a template, and lay it out as pages of this size.

    `css` names the document's own styles, which follow those that every page has.
    """
    sheets, html = for_print(context, css), render(context, template, size=size, **values)
    with loading_pango():
        from sheetgen.render.weasy import engine
    return engine.lay_out(context, html, sheets)


def write(
    context: Context, title: str, pages: list[Page], finisher: Finisher | None = None
) -> Printed:
    """Draw pages as a part of a PDF. A finisher may change that part, as it is drawn."""
    with loading_pango():
        from sheetgen.render.weasy import engine
    return engine.write(context, title, pages, finisher)


def join(parts: Iterable[Printed]) -> Printed:
    """Join parts into one, with the first one's title.

    Tags, links, bookmarks and forms are kept, and each font and picture is embedded once.
    """
    parts = list(parts)
    return Printed(
        tuple(leaf for part in parts for leaf in part.leaves),
        Report(problem for part in parts for problem in part.problems),
        frozenset(path for part in parts for path in part.used),
    )
