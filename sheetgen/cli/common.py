"""What commands share: their arguments, and how they end."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import click

from sheetgen.problems import Problem, has_errors
from sheetgen.terminal import tell

if TYPE_CHECKING:
    from sheetgen.game.game import Game

# click checks nothing of it, so that a file's faults are told in our own words.
PATH = click.Path(path_type=Path, readable=False)
seed = click.option("--seed", metavar="S", help="The same seed gives the same result.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, for other programs.")
game_option = click.option(
    "--game", metavar="GAME", default="", help="For files that don't name their own."
)


def echo_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2))


def finish(problems: Iterable[Problem]) -> NoReturn:
    """Print the problems and exit: with status 1 if any is an error."""
    problems = list(problems)
    tell(problems)
    sys.exit(int(has_errors(problems)))


def game_named(name: str) -> "Game":
    """Read the game that an argument names. The rules are imported only now, to start quickly."""
    from sheetgen.load import naming

    return naming.game_named(name)
