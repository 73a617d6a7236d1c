"""Templates into pages, and pages into a PDF. WeasyPrint is loaded only when it is needed."""

from collections.abc import Iterable, Sequence
from typing import Any

from sheetgen.problems import Report
from sheetgen.render.context import Context
from sheetgen.render.pages import Page, PageSize, Printed
from sheetgen.render.pango import loading_pango
from sheetgen.render.styles import named, styles
from sheetgen.render.templating import render
from sheetgen.render.weasy.joining import Joiner
from sheetgen.render.weasy.objects import Finisher


def lay_out(
    context: Context, template: str, css: Sequence[str], size: PageSize, **values: Any
) -> list[Page]:
    """`css` names the document's own styles, which follow those that every page has."""
    sheets = styles(context, ["fonts.css", "base.css", *css])
    sheets += named(context, "ink-saver.css") if context.settings.ink_saver else []
    html = render(context, template, size=size, **values)
    with loading_pango():
        from sheetgen.render.weasy import engine
    return engine.lay_out(context, html, sheets)


def write(
    context: Context, title: str, pages: list[Page], finisher: Finisher | None = None
) -> Printed:
    with loading_pango():
        from sheetgen.render.weasy import engine
    return engine.write(context, title, pages, finisher)


def join(parts: Iterable[Printed]) -> Printed:
    whole = Printed(Joiner(), Report(), frozenset())
    for part in parts:
        whole.pdf.take(part.pdf.whole)
        whole = whole.noting(part.problems)._replace(used=whole.used | part.used)
    return whole
