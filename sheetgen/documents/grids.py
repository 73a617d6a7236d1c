"""Tables of a game's numbers, for the screen and the booklet."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from sheetgen.rules import checks
from sheetgen.rules.checks import Check
from sheetgen.rules.game import Table
from sheetgen.rules.working import percent, signed


class Grid(NamedTuple):
    title: str
    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: int = 0  # how many of the first columns are words; the rest are numbers


def difficulty(check: Check) -> Grid:
    """With modes, the chance of success in each. Without, that of every outcome."""
    steps = {step.target: step.name for step in check.ladder.values()}
    many = len(check.modes) > 1
    rows = []
    for target in check.table_targets:
        by_mode = [checks.chance(check, target, mode) for mode in check.modes]
        odds: list[Fraction] = by_mode if many else list(checks.odds(check, target).values())
        rows.append([steps.get(target, "")] * bool(steps) + [signed(target), *map(percent, odds)])
    names = [item.name for item in (check.modes if many else check.outcomes).values()]
    head = ["Difficulty"] * bool(steps) + [check.heading if steps else "Target", *names]
    return Grid("Chance of success" if many else "Chance of each result", head, rows, bool(steps))


def lookup(table: Table) -> Grid:
    rows, low = [], None
    for row in table.rows:
        if row.up_to is None:
            band = "any" if low is None else f"{signed(low)} or more"
        else:
            start = "up to " if low is None else "" if low == row.up_to else f"{signed(low)} to "
            band, low = start + signed(row.up_to), row.up_to + 1
        rows.append([band, signed(row.result)])
    return Grid(table.name, ["Value", "Result"], rows, 1)
