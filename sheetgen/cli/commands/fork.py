"""The `fork` command."""

import re
from pathlib import Path

import click

from sheetgen.cli.common import game_named
from sheetgen.names import match_key
from sheetgen.problems import visible
from sheetgen.terminal import echo


@click.command()
@click.argument("game", metavar="GAME")
@click.argument("new_id", metavar="ID")
def fork(game: str, new_id: str) -> None:
    """Copy a game to content/ID/, for house rules or a new game.

    \b
    Example:
      sheetgen fork hundred-lite house-rules
    """
    from sheetgen.disk.campaign import home_of
    from sheetgen.disk.output import portable
    from sheetgen.disk.paths import shown
    from sheetgen.load.editing import forking

    if portable(new_id) != new_id or not re.search(r"[^\W_]", new_id):
        raise click.UsageError(visible(f"{new_id} can't name a folder. Try house-rules."))
    content = home_of(Path.cwd()) / "content"
    # House_Rules would be the same game as house-rules, so it counts as that folder.
    twins = (other for other in content.glob("[!.]*") if match_key(other.name) == match_key(new_id))
    folder = next(twins, content / new_id)
    forking.fork(game_named(game), folder)
    echo(shown(folder))
    echo(f'Edit its game.toml and rules/. Characters use it with game = "{new_id}".', err=True)
