"""The `games` command."""

from pathlib import Path

import click

from sheetgen.cli.common import as_json, echo_json, finish
from sheetgen.problems import Report


@click.command()
@as_json
def games(as_json: bool) -> None:
    """List the games that can be used here.

    \b
    Example:
      sheetgen games
    """
    from sheetgen.cli.tables import print_table
    from sheetgen.disk.paths import BUNDLED_GAMES, shown
    from sheetgen.load.game.games import game_folders, read_game

    report, rows = Report(), []
    for game_id, folder in game_folders(Path.cwd()).items():
        with report.catching():
            game = read_game(folder)
            where = "bundled" if folder.parent == BUNDLED_GAMES else shown(folder)
            rows.append({"id": game_id, "name": game.name, "from": where, "about": game.tagline})
    if as_json:
        echo_json(rows)
    else:
        print_table(["Id", "Name", "From", "About"], [list(row.values()) for row in rows])
    finish(report)
