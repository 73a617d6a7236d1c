"""Character sheets, filled in or blank."""

import textwrap
from functools import partial
from typing import Any

from sheetgen.character.character import Character
from sheetgen.character.stats import Stats, work_out
from sheetgen.describe.summary import creation_rules, formula_text, lookups, workings
from sheetgen.describe.wording import shortened
from sheetgen.documents import prose
from sheetgen.documents.rows import in_rows
from sheetgen.documents.sheet.blocks import Blocks
from sheetgen.documents.sheet.rating_blocks import odds_column
from sheetgen.game.game import Game
from sheetgen.language import listed
from sheetgen.load.measures import size_of
from sheetgen.names import to_id, to_title
from sheetgen.problems import Report
from sheetgen.render.context import Context
from sheetgen.render.pages import Page, PageSize, Printed
from sheetgen.render.printing import lay_out, write
from sheetgen.render.weasy import ruling
from sheetgen.render.weasy.forms import fields_on, store_appearances

_GEAR_IN_A_COLUMN = 16
_FIELD_LETTERS = 240  # a form field can't run over a page, so long text is shared among several


def blank_sheet(context: Context, game: Game) -> Printed:
    return sheets(context, [work_out(game, Character(name="", place=game.place))])


def sheets(context: Context, party: list[Stats]) -> Printed:
    report, pages = Report(), []
    for sheet in party:
        own = context.about(sheet.game, [sheet.character])
        with own.speaking():
            pages += _pages(own, sheet, report)
    context = context.about(party[0].game, (sheet.character for sheet in party))
    names = [sheet.character.name or f"{sheet.game.name} character sheet" for sheet in party]
    finisher = partial(ruling.draw, pages=pages, settings=context.settings)
    if context.settings.fillable:
        fields = fields_on(pages)
        if filled := [field for field in fields if field.text]:
            pages += _lay_out(context, "fields.html", fields=filled)
        finisher = partial(store_appearances, fields=fields)
    return write(context, listed(names), pages, finisher).noting(report)


def _lay_out(context: Context, template: str, **values: Any) -> list[Page]:
    css = ["sheet.css", *(["large-print.css"] if context.settings.large_print else [])]
    return lay_out(context, template, css, PageSize(*size_of(context.settings.paper)), **values)


def _pages(context: Context, sheet: Stats, report: Report) -> list[Page]:
    game, character, settings = sheet.game, sheet.character, context.settings
    blank, large = not character.name, settings.large_print
    notes = prose.notes_of(context, character, report)
    lines, pictures = prose.as_lines(notes) if settings.fillable else ([], prose.as_html(notes))
    much_gear = len(character.gear) > _GEAR_IN_A_COLUMN or sum(map(len, character.gear)) > 900
    spent = [f"{account.name} {account.spent} of {account.points}" for account in sheet.accounts]
    footer = game.name if blank or large else " · ".join([game.name, *spent])
    laid_out = partial(
        _lay_out, context, "sheet.html",
        sheet=sheet, character=character, blank=blank,
        blocks=list(Blocks(sheet, blank=blank, large=large)),
        running_head=shortened(character.name or game.name, 40 if large else 70),
        footer=shortened(footer, 45 if large else 110),
        portrait=prose.portrait_url(context, character),
        gear_rows=in_rows(character.gear, 2 if large else 3) if much_gear else [],
        notes=pictures, note_lines=lines,
        creation=creation_rules(game) + workings(game) + lookups(game) if blank else [],
        bases={key: formula_text(game, r.base) for key, r in game.all_ratings.items() if r.base},
        constants=[key for key, item in game.derived.items() if not item.formula.names],
        reminders=prose.reminders(game, "sheet", report),
        pool_numbers=game.pool_numbers,
        pieces=lambda text: textwrap.wrap(text, _FIELD_LETTERS, break_on_hyphens=False) or [""],
        to_id=to_id, to_title=to_title, odds_column=odds_column,
    )  # fmt: skip
    pages = laid_out(spare={})
    if not settings.fillable:
        return pages
    # Here the spare lines are fields, so they must be laid out, now that they can be counted.
    spaces = {
        name: space for page in pages for name, space in ruling.spaces(page, settings).items()
    }
    return laid_out(spare={name: space.room for name, space in spaces.items()})
