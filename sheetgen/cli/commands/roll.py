"""The `roll` command."""

import re
from random import Random
from typing import TYPE_CHECKING, Any

import click

from sheetgen import limits
from sheetgen.cli.common import as_json, echo_json, game_named, seed
from sheetgen.names import advice, match_key
from sheetgen.problems import Failure, Place, visible
from sheetgen.terminal import echo

if TYPE_CHECKING:
    from sheetgen.formulas.dice import Dice
    from sheetgen.game.game import Game
    from sheetgen.game.tables import GameTable


@click.command(context_settings={"ignore_unknown_options": True})  # so that -1 is part of the dice
@click.argument("words", metavar="DICE | GAME [TABLE]", nargs=-1, required=True)
@click.option("--count", type=click.IntRange(1, limits.READY_MADE), default=1, help="How often.")
@seed
@as_json
def roll(words: tuple[str, ...], count: int, seed: str | None, as_json: bool) -> None:
    """Roll dice, or on one of a game's tables. With only a game, list its tables.

    \b
    Examples:
      sheetgen roll 4d6kh3 --count 6
      sheetgen roll open-d100 hit_location
    """
    table, random = None, Random(seed)
    if not (dice := _dice(" ".join(words))):
        tables = _tables(game_named(words[0]))
        if len(words) == 1:
            listing = {each.id: each.dice.text for each in tables if each.dice}
            lines = (f"{key} ({text})" for key, text in listing.items())
            return echo_json(listing) if as_json else echo("\n".join(lines))
        table = _named(" ".join(words[1:]), tables)
        dice = table.dice
    assert dice
    rolls: list[dict[str, Any]] = []
    for _ in range(count):
        total, faces = dice.thrown(random)
        rolls.append({"roll": total, "faces": faces})
        rolls[-1] |= {"result": table.look_up(total)} if table else {}
    return echo_json(rolls) if as_json else echo("\n".join(map(_line, rolls)))


def _dice(text: str) -> "Dice | None":
    """Read dice and numbers; or return None if the text starts otherwise, as a game's name does."""
    from sheetgen.formulas.dice import Dice
    from sheetgen.formulas.formula import DICE

    if not re.match(rf"([-+*/( 0-9]|floor|ceil|round|min|max)*{DICE}(?!-[^\W\dd])", text):
        return None
    try:
        if (dice := Dice(text, Place(""))).names:
            dice.fail("can't be rolled. Use only dice and numbers, as in 2d6 + 3")
        if dice.may_be_fraction():
            dice.fail("can give a fraction. Say how it rounds: floor(), ceil() or round()")
        dice.thrown(Random(0))
    except Failure as failure:
        raise click.UsageError(visible(failure.problems[0].message)) from None
    return dice


def _tables(game: "Game") -> "list[GameTable]":
    """List a game's tables that have dice. A package that is rolled for is one too."""
    from sheetgen.game.tables import GameTable, Row

    tables = [table for table in game.tables.values() if table.dice]
    for package in (inner for outer in game.packages.values() for inner in outer.with_inner()):
        if dice := package.roll:
            pairs = zip(package.options.values(), package.faces, strict=True)
            rows = tuple(Row(place=o.place, roll=faces, result=o.name) for o, faces in pairs)
            tables += [
                GameTable(
                    id=package.id, name=package.name, place=package.place, dice=dice, rows=rows
                )
            ]
    if not tables:
        raise click.UsageError(f"{game.id} has no table to roll on. Roll plain dice: roll 2d6")
    return tables


def _named(name: str, tables: "list[GameTable]") -> "GameTable":
    """Find a table by its id or its name."""
    for table in tables:
        if match_key(name) in (match_key(table.id), match_key(table.name)):
            return table
    fix = advice(name, (table.id for table in tables))
    raise click.UsageError(visible(f"There is no table {name} to roll on. {fix}"))


def _line(roll: dict[str, Any]) -> str:
    """Write one roll: its total, with a table's result or the faces that made it."""
    if "result" in roll:
        return f"{roll['roll']}: {roll['result']}"
    faces = "; ".join(", ".join(map(str, term)) for term in roll["faces"])
    return faces if faces == str(roll["roll"]) else f"{roll['roll']} ({faces})"
