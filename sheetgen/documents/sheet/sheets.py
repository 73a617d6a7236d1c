"""Prints character sheets, filled in or blank."""

from functools import partial
from typing import Any

from sheetgen.character.character import Character
from sheetgen.character.stats import Stats, work_out
from sheetgen.describe.sheet.account import sheet_account, sheet_secrets
from sheetgen.describe.sheet.records import SheetAccount
from sheetgen.documents import prose
from sheetgen.documents.sheet.blocks.block import GAP, SIDES, Workshop
from sheetgen.documents.sheet.fitting import Fitter, SheetFit, most_pages, page_size
from sheetgen.documents.sheet.fonts import sheet_fonts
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

_FOOTER_SIZE = 0.8
_PAGE_NUMBER_WIDTH = 4


def blank_sheet(context: Context, game: Game) -> Printed:
    """Print a sheet on which to make a character with a pencil."""
    return sheets(context, [work_out(game, Character(name="", place=game.place))])


def sheets(context: Context, party: list[Stats]) -> Printed:
    """Print a sheet for each character, in one PDF."""
    report = Report()
    pages: list[Page] = []
    all_forms: list[forms.SheetForm] = []
    appearances: list[Page] = []  # a little page for each form field that has text
    for stats in party:
        own_context = context.about(stats.game, [stats.character])
        with own_context.speaking():
            own_pages = _pages(own_context, stats, report)
        pages += own_pages
        if context.settings.fillable:
            form = forms.form_on(own_pages, _hidden_fields(stats))
            all_forms.append(form)
            if form.filled_fields:
                appearances += _lay_out(own_context, "fields.html", fields=form.filled_fields)
        if not context.settings.gm:
            report.withhold(sheet_secrets(stats))

    context = context.about(party[0].game, (stats.character for stats in party))
    with context.speaking():
        blank_title = _("{game} character sheet", game=party[0].game.name)
        title = listed(stats.character.name or blank_title for stats in party)
    finisher = partial(forms.finish, forms=all_forms) if all_forms else None
    return write(context, title, pages + appearances, finisher).noting(report)


def _hidden_fields(stats: Stats) -> dict[str, str]:
    """Return what a form carries for `import` to read: its game, and its character's keys."""
    from sheetgen.load.importing.plain_keys import source_text  # slow, and only forms need it

    return {"game": stats.game.id, "source": source_text(stats) if stats.character.name else ""}


def _pages(context: Context, stats: Stats, report: Report) -> list[Page]:
    """Lay out one sheet, in the first way that takes no more pages than it was expected to."""
    settings = context.settings
    account = sheet_account(
        stats, history=settings.history, gm=settings.gm, is_form=settings.fillable
    )
    shop = Workshop(context, stats, sheet_fonts(context, _stylesheets(context)), report)
    fitter = Fitter(account, shop)
    for fit in fitter.fits():
        pages = _drawn(account, shop, fit)
        if fitter.comes_out_right(fit, len(pages)):
            break
    most = most_pages(shop)
    if account.is_blank and most and (len(pages) > most or fit.savings.drops_creation):
        outcome = (
            "runs on" if len(pages) > most else "goes without the rules for making a character"
        )
        report.warn(
            stats.game.sheet.place or stats.game.place,
            f"The blank sheet doesn't fit in pages = {most}, so it {outcome}. "
            "Allow more pages, or give frames fewer lines or a shorter rule.",
        )
    return pages


def _drawn(account: SheetAccount, shop: Workshop, fit: SheetFit) -> list[Page]:
    """Lay out a sheet in one way. Templates may rely on `sheet`, `character` and `game`."""
    context = shop.context
    with stretching(), reusing_styles(page_size(context.settings)):
        return _lay_out(
            context,
            "sheet.html",
            account=account,
            sheet=shop.stats,
            character=shop.character,
            blank=account.is_blank,
            fit=fit,
            fonts=shop.fonts,
            gap=GAP,
            sides=SIDES,
            palette=palette(context),
            footer=_footer(account, shop, fit.area.width - _PAGE_NUMBER_WIDTH),
            portrait=prose.portrait_url(context, shop.character),
        )


def _stylesheets(context: Context) -> list[str]:
    return ["sheet.css", "large-print.css"] if context.settings.large_print else ["sheet.css"]


def _lay_out(context: Context, template: str, **values: Any) -> list[Page]:
    return lay_out(context, template, _stylesheets(context), page_size(context.settings), **values)


def _footer(account: SheetAccount, shop: Workshop, width: float) -> str:
    """Return one line that says whose sheet it is, and if there is room, what was spent on them."""
    font = shop.fonts.hint._replace(size=_FOOTER_SIZE)
    whose = " · ".join(filter(None, [account.name.text, account.game]))
    with_budgets = " · ".join([whose, *account.spent])
    return with_budgets if font.width(with_budgets) <= width else font.shortened(whose, width)
