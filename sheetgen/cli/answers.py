"""Sheets and odds as terminal tables and as JSON."""

import re
import sys
from collections.abc import Sequence
from typing import Any

from sheetgen.character.stats import Line, Stats
from sheetgen.describe.summary import mode_rules
from sheetgen.formulas.words import percent
from sheetgen.game.checks import Check, Odds
from sheetgen.game.game import Game
from sheetgen.names import to_title
from sheetgen.problems import visible

OddsRows = dict[tuple[int, str], Odds]  # by target and mode


def print_table(title: str, head: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for index, name in enumerate(head):
        numeric = all(re.fullmatch(r"[-<>0-9.%]*", str(row[index])) for row in rows)
        table.add_column(Text(name), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(visible(str(cell))) for cell in row))
    console = Console(width=None if sys.stdout.isatty() else 200)
    if title:
        console.print(Text(visible(title), style="bold"))
    console.print(table)
    console.print()


def _targets(sheet: Stats) -> list[dict[str, Any]]:
    targets = [(t.label, t.value, t.working, t.odds) for t in sheet.targets]
    for line in [*sheet.lines.values(), *sheet.targets]:
        label = line.label or line.name
        for name, value in (line.columns | line.ladder).items():
            targets.append((f"{label} ({name})", value, f"{name} with {label} {line.value}", {}))
    return [
        {"label": label, "target": value, "working": working, "odds": _fractions(odds)}
        for label, value, working, odds in targets
    ]


def _fractions(odds: Odds) -> dict[str, str]:
    return {name: str(chance) for name, chance in odds.items()}


def sheet_json(sheet: Stats) -> dict[str, Any]:
    lines = {key: line for key, line in sheet.lines.items() if line.value is not None}
    targets = _targets(sheet)
    return {
        "name": sheet.character.name,
        "game": sheet.game.id,
        "values": {key: line.value for key, line in lines.items()},
        "targets": targets,
        "working": {key: line.working for key, line in lines.items()}
        | {target["label"]: target["working"] for target in targets},
        "pools": {key: lines[key].value for key in sheet.game.pools if key in lines},
        "odds": {key: _fractions(line.odds) for key, line in lines.items() if line.odds},
    }


def print_sheet(sheet: Stats) -> None:
    game = sheet.game
    print(visible(f"{sheet.character.name} ({game.name})\n"))
    for key, lines in sheet.groups.items():
        rows = [row for line in lines for row in (line, *line.targets) if row.value is not None]
        _print_lines(game.ratings[key].name, rows, game)
    _print_lines("Derived", [line for line in sheet.derived if line.value is not None], game)
    if any(line.odds for line in sheet.lines.values()):
        for check in game.checks.values():
            print(
                visible(f"Odds are the share of all the rolls of {check.dice.text} that succeed.")
            )
            for name, rule in mode_rules(game, check):
                print(visible(f"{name}: {rule}"))


def _print_lines(title: str, lines: list[Line], game: Game) -> None:
    if not lines:
        return
    first = lines[0]
    modes = [f"{to_title(mode)} odds" if len(first.odds) > 1 else "Odds" for mode in first.odds]
    rows = [
        [
            line.label or line.name + (" (pool)" if line.id in game.pools else ""),
            line.value,
            *line.columns.values(),
            *map(percent, line.odds.values()),
            line.working,
        ]
        for line in lines
    ]
    print_table("", [title, "Value", *first.columns, *modes, "Working"], rows)
    if first.ladder:
        steps = [[step, *(line.ladder[step] for line in lines)] for step in first.ladder]
        print_table("", ["Difficulty", *(line.label or line.name for line in lines)], steps)


def odds_json(rows: OddsRows, against: int | None) -> list[dict[str, Any]]:
    other = {} if against is None else {"against": against}
    return [
        {"target": target, **other, "mode": mode, "outcomes": _fractions(odds)}
        for (target, mode), odds in rows.items()
    ]


def print_odds(game: Game, check: Check, rows: OddsRows, against: int | None) -> None:
    steps = {step.target: step.name for step in check.ladder.values()}
    table = []
    for (target, mode), odds in rows.items():
        row: dict[str, object] = {"Target": target}
        row |= {"Difficulty": steps.get(target, "")} if steps else {}
        row |= {"Mode": check.modes[mode].name} if len(check.modes) > 1 else {}
        for key, chance in odds.items():
            row[check.outcomes[key].name if against is None else to_title(key)] = percent(chance)
        wins = [odds[o.id] for o in check.outcomes.values() if o.succeeds and against is None]
        table.append(row | ({"Any success": percent(sum(wins[1:], wins[0]))} if wins[1:] else {}))
    title = game.name + ("" if against is None else f", against {against}")
    print_table(title, list(table[0]), [list(row.values()) for row in table])
