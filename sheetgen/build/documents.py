"""What each kind of job makes. They import late, so that planning a build stays quick."""

from pathlib import Path
from typing import TYPE_CHECKING

from sheetgen.build.jobs import Files
from sheetgen.character.stats import Stats
from sheetgen.game.game import Game
from sheetgen.render.workers import in_parallel

if TYPE_CHECKING:
    from sheetgen.render.press import Press


def sheets(party: list[Stats], press: "Press", output: Path) -> Files:
    from sheetgen.documents.sheet.sheets import sheets

    return {output: sheets(press, party)}


def blank_sheet(game: Game, press: "Press", output: Path) -> Files:
    from sheetgen.documents.sheet.sheets import blank_sheet

    return {output: blank_sheet(press, game)}


def cards(npcs: list[Stats], press: "Press", output: Path) -> Files:
    from sheetgen.documents.cards.deck import deck

    return {output: deck(press, npcs, in_parallel)}


def screen(games: list[Game], party: list[Stats], press: "Press", output: Path) -> Files:
    from sheetgen.documents.screen import screen

    return {output: screen(press, games, party)}


def book(
    source: Game | Path, root: Path | None, site: Path | None, press: "Press", output: Path
) -> Files:
    """A PDF if the output is one, and a site if there is a folder for it."""
    from sheetgen.documents.book.publishing import publish

    return publish(press, source, root, output if output != site else None, site)
