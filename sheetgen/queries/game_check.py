"""What `check` does with a game."""

from pathlib import Path

from sheetgen.describe import grids
from sheetgen.disk.campaign import GAME_FILE
from sheetgen.documents.book.read.rulebook import read_rulebook
from sheetgen.documents.prose import reminder_html
from sheetgen.load.entries.npcs import bestiary
from sheetgen.load.game.games import read_game
from sheetgen.load.new.trial import suggestion_problems
from sheetgen.problems import Report


def game_problems(folder: Path) -> Report:
    """Find a game's problems, by trying everything in it short of printing."""
    report = Report()
    with report.catching():
        game = read_game(folder, str(folder / GAME_FILE))
        report += game.warnings
        bestiary(game, report)
        for check in game.checks.values():
            grids.difficulty(check)
        for reminder in game.reminders:
            reminder_html(game, reminder, report)
        report.stop_on_errors()
        read_rulebook(game, report, gm=True)  # so that its secret passages are read too
        report.stop_on_errors()
        report += suggestion_problems(game)
    return report.in_order()
