"""What commands share: their arguments, and how they end."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import click

from sheetgen.disk.campaign import GAME_FILE, is_game
from sheetgen.problems import Failure, Place, Problem, has_errors, visible
from sheetgen.terminal import tell

if TYPE_CHECKING:
    from sheetgen.character.stats import Stats
    from sheetgen.game.game import Game

PATH = click.Path(path_type=Path, readable=False)
seed = click.option("--seed", metavar="S", help="The same seed gives the same result.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, for other programs.")


def echo_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2))


def finish(problems: Iterable[Problem]) -> NoReturn:
    tell(problems := list(problems))
    sys.exit(int(has_errors(problems)))


def game_named(name: str) -> "Game":
    """By its id, or by the path of its folder."""
    from sheetgen.load.game.games import find_game, read_game

    path = Path(name).parent if Path(name).name == GAME_FILE else Path(name)
    if name and is_game(path):
        return read_game(path)
    try:
        return find_game(name, Path.cwd(), nowhere := Place(""))
    except Failure as failure:
        if failure.problems[0].place == nowhere:
            raise click.UsageError(visible(failure.problems[0].message)) from None
        raise


def legal_sheets(path: Path) -> "list[Stats]":
    from sheetgen.load.character_files import read_character_file

    file = read_character_file(path)
    file.problems.stop_on_errors()
    tell(file.problems)
    return file.sheets
