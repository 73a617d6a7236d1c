"""Character sheets, filled in or blank."""

import textwrap
from functools import partial

from sheetgen.character.character import Character
from sheetgen.character.stats import Stats, work_out
from sheetgen.describe.summary import creation_rules, formula_text, lookups, workings
from sheetgen.describe.wording import shortened
from sheetgen.documents import prose
from sheetgen.documents.rows import in_rows
from sheetgen.documents.sheet.blocks import Blocks
from sheetgen.documents.sheet.rating_blocks import odds_column
from sheetgen.game.game import Game
from sheetgen.names import listed, to_id, to_title
from sheetgen.render.press import PAPERS, Page, Press
from sheetgen.render.weasy import ruling
from sheetgen.render.weasy.forms import fields_on, store_appearances

_GEAR_IN_A_COLUMN = 16
_FIELD_LETTERS = 240  # a form field can't run over a page, so long text is shared among several


def blank_sheet(press: Press, game: Game) -> bytes:
    return sheets(press, [work_out(game, Character(name="", place=game.place))])


def sheets(press: Press, party: list[Stats]) -> bytes:
    pages = [page for sheet in party for page in _pages(press, sheet)]
    names = [sheet.character.name or f"{sheet.game.name} character sheet" for sheet in party]
    if not press.settings.fillable:
        return press.bind(
            listed(names), pages, partial(ruling.draw, pages=pages, settings=press.settings)
        )
    fields = fields_on(pages)
    if filled := [field for field in fields if field.text]:
        size = PAPERS[press.settings.paper]
        pages += press.lay_out("sheet", party[0].game, size, template="fields", fields=filled)
    return press.bind(listed(names), pages, partial(store_appearances, fields=fields))


def _pages(press: Press, sheet: Stats) -> list[Page]:
    game, character, settings = sheet.game, sheet.character, press.settings
    press.phrases.update(character.phrases)
    blank, large = not character.name, settings.large_print
    notes = prose.notes_of(press, character)
    lines, pictures = prose.as_lines(notes) if settings.fillable else ([], prose.as_html(notes))
    much_gear = len(character.gear) > _GEAR_IN_A_COLUMN or sum(map(len, character.gear)) > 900
    spent = [f"{account.name} {account.spent} of {account.points}" for account in sheet.accounts]
    footer = game.name if blank or large else " · ".join([game.name, *spent])
    lay_out = partial(
        press.lay_out, "sheet", game, PAPERS[settings.paper],
        sheet=sheet, character=character, blank=blank,
        blocks=list(Blocks(sheet, blank=blank, large=large)),
        running_head=shortened(character.name or game.name, 40 if large else 70),
        footer=shortened(footer, 45 if large else 110),
        portrait=prose.portrait_url(press, character),
        gear_rows=in_rows(character.gear, 2 if large else 3) if much_gear else [],
        notes=pictures, note_lines=lines,
        creation=creation_rules(game) + workings(game) + lookups(game) if blank else [],
        bases={key: formula_text(game, r.base) for key, r in game.all_ratings.items() if r.base},
        constants=[key for key, item in game.derived.items() if not item.formula.names],
        reminders=prose.reminders(press, game, "sheet"),
        pool_numbers=game.pool_numbers,
        pieces=lambda text: textwrap.wrap(text, _FIELD_LETTERS, break_on_hyphens=False) or [""],
        to_id=to_id, to_title=to_title, odds_column=odds_column,
    )  # fmt: skip
    pages = lay_out(spare={})
    if not settings.fillable:
        return pages
    # Here the spare lines are fields, so they must be laid out, now that they can be counted.
    spaces = {
        name: space for page in pages for name, space in ruling.spaces(page, settings).items()
    }
    return lay_out(spare={name: space.room for name, space in spaces.items()})
