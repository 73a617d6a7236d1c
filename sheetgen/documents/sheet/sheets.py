"""Character sheets, filled in or blank."""

from functools import partial
from typing import Any

from sheetgen.character.character import Character
from sheetgen.character.stats import Stats, work_out
from sheetgen.describe.wording import shortened
from sheetgen.documents import prose
from sheetgen.documents.own_templates import refuse_old_copies
from sheetgen.documents.sheet.contents import frames_of
from sheetgen.documents.sheet.fitting import fits, page_size
from sheetgen.documents.sheet.frames import EDGES, GAP, Slot
from sheetgen.game.game import Game
from sheetgen.language import _, listed
from sheetgen.problems import Report
from sheetgen.render.context import Context
from sheetgen.render.pages import Page, Printed
from sheetgen.render.printing import lay_out, write
from sheetgen.render.styles import palette
from sheetgen.render.weasy.patches.reusing import reusing_styles
from sheetgen.render.weasy.pdf import forms
from sheetgen.render.weasy.stretch import stretching

# Each template, and what only its first release has.
_OLD_COPIES = {
    "ink-saver.css": "--wash: transparent;\n  --band:",
    "sheet.html": "spare_lines(",
    "sheet-blocks.html": "spare_lines(",
    "sheet.css": ".now .field { margin-top: -",
    "large-print.css": ".now .field { margin-top: -",
}


def blank_sheet(context: Context, game: Game) -> Printed:
    return sheets(context, [work_out(game, Character(name="", place=game.place))])


def sheets(context: Context, party: list[Stats]) -> Printed:
    refuse_old_copies(context, _OLD_COPIES)
    report, pages, filled_in = Report(), list[Page](), list[forms.Form]()
    for sheet in party:
        own = context.about(sheet.game, [sheet.character])
        with own.speaking():
            pages += (some := _pages(own, sheet, report))
        if context.settings.fillable:
            from sheetgen.load.importing.plain_keys import source_text

            source = source_text(sheet) if sheet.character.name else ""
            filled_in.append(forms.form_on(some, game=sheet.game.id, source=source))
    context = context.about(party[0].game, (sheet.character for sheet in party))
    with context.speaking():
        blank = _("{game} character sheet", game=party[0].game.name)
        title = listed(sheet.character.name or blank for sheet in party)
    if filled := [field for form in filled_in for field in form.fields if field.text]:
        pages += _lay_out(context, "fields.html", fields=filled)
    finisher = partial(forms.finish, forms=filled_in) if filled_in else None
    return write(context, title, pages, finisher).noting(report)


def _lay_out(context: Context, template: str, **values: Any) -> list[Page]:
    css = ["sheet.css", *(["large-print.css"] if context.settings.large_print else [])]
    return lay_out(context, template, css, page_size(context.settings), **values)


def _footer(sheet: Stats, letters: float) -> str:
    """With what was spent of each budget, if there is room."""
    name, who = sheet.character.name, [sheet.character.name, sheet.game.name]
    spent = [
        _("{budget} {spent} of {points}", budget=each.name, spent=each.spent, points=each.points)
        for each in (sheet.accounts if name else ())
    ]
    whole, brief = (" · ".join(filter(None, parts)) for parts in (who + spent, who))
    return shortened(whole if len(whole) < 0.9 * letters else brief, letters)


def _pages(context: Context, sheet: Stats, report: Report) -> list[Page]:
    character, frames = sheet.character, frames_of(context, sheet, report)
    for fit in fits(context.settings, sheet, frames):
        with stretching(), reusing_styles(page_size(context.settings)):
            pages = _lay_out(
                context, "sheet.html",
                sheet=sheet, character=character, blank=not character.name, fit=fit,
                gap=GAP, edges=EDGES, Slot=Slot, palette=palette(context),
                footer=_footer(sheet, letters=2.1 * (fit.width - 4)),
                portrait=prose.portrait_url(context, character),
            )  # fmt: skip
        if len(pages) <= fit.pages:
            break
    return pages
