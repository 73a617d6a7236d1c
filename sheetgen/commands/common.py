"""What commands share: their arguments, and how they end."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import click

from sheetgen.files.campaign import GAME_FILE, is_game
from sheetgen.problems import Failure, Place, Problem, Report, has_errors, visible

if TYPE_CHECKING:
    from sheetgen.rules.game import Game
    from sheetgen.rules.sheet import Sheet

PATH = click.Path(path_type=Path, readable=False)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, for other programs.")


def echo(text: str, *, err: bool = False) -> None:
    click.echo(visible(text), err=err)


def echo_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2))


def tell(problems: Iterable[Problem], *, err: bool = True) -> None:
    for place, message, severity, _ in Report(problems).in_order():
        label = click.style(severity, fg="red" if severity == "error" else "yellow", bold=True)
        where, what = (visible(str(part)).replace("\n", "\\n") for part in (place, message))
        click.echo(f"{where}: {label}: {what}", err=err)


def finish(problems: Iterable[Problem]) -> NoReturn:
    tell(problems := list(problems))
    sys.exit(int(has_errors(problems)))


def game_named(name: str) -> "Game":
    """By its id, or by the path of its folder."""
    from sheetgen.files.games import find_game, read_game

    path = Path(name).parent if Path(name).name == GAME_FILE else Path(name)
    if name and is_game(path):
        return read_game(path)
    try:
        return find_game(name, Path.cwd(), nowhere := Place(""))
    except Failure as failure:
        if failure.problems[0].place == nowhere:
            raise click.UsageError(visible(failure.problems[0].message)) from None
        raise


def legal_sheets(path: Path) -> "list[Sheet]":
    from sheetgen.files.rosters import read_roster

    roster = read_roster(path)
    roster.problems.stop_on_errors()
    tell(roster.problems)
    return roster.sheets
