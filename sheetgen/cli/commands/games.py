import sys
from pathlib import Path

import click

from sheetgen.cli.common import as_json, echo_json
from sheetgen.problems import Report, has_errors
from sheetgen.terminal import tell


@click.command()
@as_json
def games(as_json: bool) -> None:
    """List the games that can be used here.

    \b
    Example:
      sheetgen games
    """
    from sheetgen.cli import answers
    from sheetgen.disk.paths import BUNDLED_GAMES, shown
    from sheetgen.load.game.games import game_folders, read_game

    report, rows = Report(), []
    for key, folder in game_folders(Path.cwd()).items():
        with report.catching():
            game, where = read_game(folder), shown(folder)
            where = "bundled" if folder.parent == BUNDLED_GAMES else where
            rows.append({"id": key, "name": game.name, "from": where, "about": game.tagline})
    if as_json:
        echo_json(rows)
    else:
        answers.print_table("", ["Id", "Name", "From", "About"], [[*r.values()] for r in rows])
    tell(report)
    sys.exit(int(has_errors(report)))
