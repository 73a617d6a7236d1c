"""Tables of a game's numbers, for the screen and the booklet."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from sheetgen.describe import summary
from sheetgen.formulas.words import decimal, percent, signed
from sheetgen.game import checks, hits
from sheetgen.game.checks import Check, Repeat
from sheetgen.game.game import Game, Table
from sheetgen.game.items import Item


class Grid(NamedTuple):
    title: str
    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: int = 0  # how many of the first columns are words; the rest are numbers


def exact(chance: Fraction) -> str:
    """Always to two decimals, so that a column of them lines up."""
    return percent(chance) if percent(chance)[0] in "<>" else decimal(chance * 100, 2) + "%"


def difficulty(check: Check) -> Grid:
    """With modes, the chance of success in each. Without, that of every outcome."""
    steps = {step.target: step.name for step in check.ladder.values()}
    many = len(check.modes) > 1
    rows = []
    for target in check.table_targets:
        by_mode = [checks.chance(check, target, mode) for mode in check.modes]
        odds: list[Fraction] = by_mode if many else list(checks.odds(check, target).values())
        row = [signed(target), *map(percent, odds)]
        rows.append([steps.get(target, ""), *row] if steps else row)
    names = [item.name for item in (check.modes if many else check.outcomes).values()]
    head = ["Difficulty", check.heading, *names] if steps else ["Target", *names]
    return Grid("Chance of success" if many else "Chance of each result", head, rows, bool(steps))


def lookup(table: Table) -> Grid:
    return Grid(table.name, ["Value", "Result"], summary.bands(table), 1)


def opposed(check: Check) -> Grid:
    """A row for your target, and a column for theirs."""
    targets = check.table_targets[1:-1:2] if len(check.table_targets) > 6 else check.table_targets
    rows = [
        [signed(ours), *(exact(checks.opposed_odds(check, ours, n)["win"]) for n in targets[:6])]
        for ours in targets
    ]
    head = ["Yours", *(f"Against {signed(n)}" for n in targets[:6])]
    return Grid("Chance of winning an opposed roll", head, rows)


def repeated(game: Game, repeat: Repeat) -> Grid:
    check = game.check_of(repeat)
    odds = {n: checks.repeat_odds(check, repeat, n) for n in check.table_targets[1::2]}
    endings = dict.fromkeys([*repeat.ends.values(), repeat.tally_ends])
    rows = [[signed(target), *map(exact, chances.values())] for target, chances in odds.items()]
    head = [game.pools[repeat.pool].name, *map(str.capitalize, endings)]
    return Grid(f"{repeat.name}: how it ends, left to itself", head, rows)


def hit_bands(rule: hits.HitLocations, armor: Item) -> Grid:
    """A column for each part: its value, what it absorbs, and its band for each aim."""
    parts = hits.parts_of(armor)
    rows = [
        ["Value", *(str(part.value) for part in parts.values())],
        ["Absorbs", *(str(hits.absorption(rule, armor, key)) for key in parts)],
    ]
    for aim in parts:
        bands = hits.bands(rule, parts, aim)
        label = f"Aim {rule.parts[aim].name.lower()}"
        rows.append([label, *(f"{bands[key][0]}–{bands[key][-1]}" for key in parts)])
    return Grid(armor.name, ["Part", *(rule.parts[key].name for key in parts)], rows, 1)
