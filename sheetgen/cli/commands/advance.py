"""The `advance` command."""

import datetime
import os
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

import click

from sheetgen.cli.common import seed
from sheetgen.names import counted
from sheetgen.problems import Failure, Report, visible
from sheetgen.terminal import echo, tell

if TYPE_CHECKING:
    from sheetgen.load.editing.evening import Evening
    from sheetgen.load.editing.party import MemberNews


@click.command()
@click.argument("arguments", metavar="PATH... [RATING]...", nargs=-1, required=True)
@click.option("--roll", "rolls", type=int, multiple=True, metavar="N", help="A roll that was made.")
@click.option("--gain", "gains", type=int, multiple=True, metavar="N", help="A gain, or a loss.")
@click.option("--train", is_flag=True, help="Gain by training, with no roll.")
@click.option("--no-roll", is_flag=True, help="Log each --gain as it is: a reward, or a ruling.")
@click.option("--pick", "picks", multiple=True, metavar="NAME", help="Add a talent or the like.")
@click.option("--experience", default="", metavar="N", help="Experience that was earned.")
@click.option("--cost", type=int, metavar="N", help="What each rating or pick costs of it.")
@click.option("--found", multiple=True, metavar="THING", help="Something that was found.")
@click.option("--lost", multiple=True, metavar="THING", help="Something that was lost.")
@click.option(
    "--set", "settings", multiple=True, metavar="POOL=N", help="What is left. Also -=N and +=N."
)
@click.option("--rest", "rests", count=True, help="Rest, by the game's rule. Repeat it for more.")
@click.option(
    "--status",
    type=click.Choice(["dead", "retired", "active"], case_sensitive=False),
    metavar="STATUS",
    help="dead, retired or active.",
)
@click.option("--note", default="", help="Why, for the log.")
@click.option("--date", metavar="DATE", help="When, such as 2026-11-14. [default: today]")
@seed
def advance(arguments: tuple[str, ...], seed: str | None, **options: Any) -> None:
    """Log the end of an evening, for one character or a party.

    Each PATH is a character's file, or a folder of them. Each RATING is rolled for, by the game's
    improvement rule. If one file can't be changed, none is.

    \b
    Examples:
      sheetgen advance characters/tamsin.toml stealth "River Lore"
      sheetgen advance characters/tamsin.toml stealth --roll 71
      sheetgen advance characters/dave.toml body --gain -5 --note "Lost a hand"
      sheetgen advance characters/dave.toml --set mind-=4 --found "Storm Lantern"
      sheetgen advance characters --experience 3 --rest
    """
    from sheetgen.character.advancing import RequestError
    from sheetgen.load.editing.party import end_evening_in_files, party_files

    paths, ratings = _paths_and_ratings(arguments)
    evening, report = _evening(ratings, **options), Report()
    files = party_files(paths, report)
    report.stop_on_errors()
    if len(files) > 1 and evening.method.rolls:
        raise click.UsageError("--roll is one player's. Give it with only that character's file.")
    try:
        news = end_evening_in_files(files, evening, Random(seed), report)
    except RequestError as error:
        raise click.UsageError(visible(error.problems[0].message)) from None
    except Failure as failure:
        tell(failure.problems)
        echo("No file was changed.", err=True)
        raise SystemExit(1) from None
    tell(report)
    _tell_news(news)


def _paths_and_ratings(arguments: Sequence[str]) -> tuple[list[Path], list[str]]:
    """Tell paths from ratings by their looks, since a skill may share a folder's name: build."""
    paths, ratings = [Path(arguments[0])], []
    for argument in arguments[1:]:
        has_folder = any(sign in argument for sign in ("/", os.sep))
        if argument.lower().endswith(".toml") or (has_folder and os.path.lexists(argument)):
            paths.append(Path(argument))
        else:
            ratings.append(argument)
    return paths, ratings


def _evening(
    ratings: Sequence[str],
    *,
    rolls: Sequence[int],
    gains: Sequence[int],
    train: bool,
    no_roll: bool,
    date: str | None,
    status: str | None,
    **others: Any,
) -> "Evening":
    """Return what the flags ask for. The `others` have the names of an Evening's fields."""
    from sheetgen.character.advancing import Method
    from sheetgen.load.editing.changes import date_or_text
    from sheetgen.load.editing.evening import Evening

    method = Method(rolls, gains, train, no_roll)
    if any(method) and not ratings:
        raise click.UsageError("Name the rating that --roll, --gain or --train is for.")
    when = date_or_text(date) if date else datetime.date.today()
    evening = Evening(ratings=ratings, method=method, status=status or "", date=when, **others)
    if evening.is_empty:
        raise click.UsageError("Name a rating, or say what happened: --set, --found and so on.")
    return evening


def _tell_news(news: Sequence["MemberNews"]) -> None:
    """Print what happened to each character, and where it was logged."""
    for member in news:
        if len(news) > 1:
            echo(member.name)
        for line in member.said:
            echo(f"  {line}" if len(news) > 1 else line)
    changed = [str(member.path) for member in news if member.is_changed]
    where = changed[0] if len(changed) == 1 else counted(len(changed), "file")
    echo(f"Logged in {where}." if changed else "There was nothing to log.", err=True)
