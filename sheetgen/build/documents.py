"""What each kind of job makes. They import late, so that planning a build stays quick."""

from pathlib import Path

from sheetgen.character.stats import Stats
from sheetgen.game.game import Game
from sheetgen.render.context import Context
from sheetgen.render.pages import Made


def sheets(party: list[Stats], context: Context, output: Path) -> Made:
    from sheetgen.documents.sheet.sheets import sheets

    return sheets(context, party).saved_as(output)


def blank_sheet(game: Game, context: Context, output: Path) -> Made:
    from sheetgen.documents.sheet.sheets import blank_sheet

    return blank_sheet(context, game).saved_as(output)


def cards(npcs: list[Stats], context: Context, output: Path) -> Made:
    from sheetgen.documents.cards.deck import deck

    return deck(context, npcs).saved_as(output)


def screen(games: list[Game], party: list[Stats], context: Context, output: Path) -> Made:
    from sheetgen.documents.screen import screen

    return screen(context, games, party).saved_as(output)


def book(
    source: Game | Path, root: Path | None, site: Path | None, context: Context, output: Path
) -> Made:
    """A PDF if the output is one, and a site if there is a folder for it."""
    from sheetgen.documents.book.publishing import publish

    return publish(context, source, root, output if output != site else None, site)
