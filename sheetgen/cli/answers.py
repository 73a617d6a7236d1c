"""Sheets and odds as terminal tables and as JSON."""

import re
import sys
from collections.abc import Sequence
from typing import Any

from sheetgen.character.stats import Line, Stats
from sheetgen.describe import wording
from sheetgen.describe.play import mode_rules
from sheetgen.formulas.words import percent, signed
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
        numeric = all(re.fullmatch(r"[-+−<>0-9.%]*", str(row[index])) for row in rows)
        table.add_column(Text(name), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(visible(str(cell))) for cell in row))
    console = Console(width=None if sys.stdout.isatty() else 200)
    if title:
        console.print(Text(visible(title), style="bold"))
    console.print(table)
    console.print()


def _targets(sheet: Stats) -> list[dict[str, Any]]:
    targets = [(t.label, t.target, t.working, t.odds) for t in sheet.targets]
    for line in [*sheet.lines.values(), *sheet.targets]:
        label = line.label or line.name
        if line.target != line.value and not line.label:
            targets.append(
                (label, line.target, f"{label} {line.value}, as it is rolled", line.odds)
            )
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
        "values": {key: getattr(ln.value, "typed", "") or ln.value for key, ln in lines.items()},
        "targets": targets,
        "working": {key: line.working for key, line in lines.items()}
        | {target["label"]: target["working"] for target in targets},
        "pools": {key: lines[key].value for key in sheet.game.pools if key in lines},
        "odds": {key: _fractions(line.odds) for key, line in lines.items() if line.odds},
        "packages": {
            key: [taken.option.id for taken in sheet.character.taken if taken.package.id == key]
            for key in wording.packages(sheet)
        },
        "budgets": [account._asdict() for account in sheet.accounts],
        "lists": {
            key: [dict(zip(("name", *own), row, strict=True)) for row in _rows(sheet, key)]
            for key, own in (
                (key, sheet.game.fields[key].columns) for key in sheet.character.things
            )
        },
        "current": sheet.character.current,
        "exceptions": [{"waives": name, "reason": why} for name, why in wording.exceptions(sheet)],
        "history": [logged._asdict() for logged in wording.history(sheet)],
        "members": [sheet_json(member)["values"] for member in sheet.members],
    }


def _rows(sheet: Stats, key: str) -> list[list[str]]:
    columns = sheet.game.fields[key].columns.items()
    return [
        [item.name, *(wording.cell_text(sheet, item.cells.get(k), c) for k, c in columns)]
        for item in sheet.character.things[key]
    ]


def print_sheet(sheet: Stats) -> None:
    game = sheet.game
    print(visible(f"{sheet.character.name} ({game.name})"))
    for name, text in (*wording.packages(sheet).values(), *sheet.character.extras):
        print(visible(f"{name}: {text}"))
    print()
    for key, lines in sheet.groups.items():
        rows = [row for line in lines for row in (line, *line.targets) if row.value is not None]
        _print_lines(game.ratings[key].name, rows, game)
    derived = (sheet.lines[key] for key in game.derived)
    _print_lines("Derived", [line for line in derived if line.value is not None], game)
    _print_rest(sheet)
    if any(line.odds for line in sheet.lines.values()):
        for check in game.checks.values():
            print(
                visible(f"Odds are the share of all the rolls of {check.dice.text} that succeed.")
            )
            for name, rule in mode_rules(game, check):
                print(visible(f"{name}: {rule}"))


def _print_rest(sheet: Stats) -> None:
    game, character = sheet.game, sheet.character
    tables: dict[tuple[str, ...], list[Any]] = {}
    for key, items in character.things.items():
        lines = [wording.thing_in_a_line(sheet, item, game.fields[key]) for item in items]
        used, room = sheet.slots.get(key, (0, None))
        tables[game.fields[key].name, "" if room is None else f"{used} of {room} slots"] = lines
    rolled = [key for key in sheet.lines if sheet.members and sheet.lines[key].value is not None]
    differ = [key for key in rolled if len({m.lines[key].value for m in sheet.members}) > 1]
    tables["Member", *map(game.label, differ)] = [
        [number, *(member.lines[key].value for key in differ)]
        for number, member in enumerate(sheet.members, 1)
    ]
    tables["Budget", "Spent", "Of"] = [(a.name, a.spent, a.points) for a in sheet.accounts]
    tables["At present", "Value"] = [
        (to_title(key.replace(".", ": ")), value) for key, value in character.current.items()
    ]
    tables["Exception", "Reason"] = wording.exceptions(sheet)
    tables["Date", "Advance", "Note"] = wording.history(sheet)
    for head, rows in tables.items():
        if rows:
            print_table("", head, rows)


def _print_lines(title: str, lines: list[Line], game: Game) -> None:
    if not lines:
        return
    first, is_changed = lines[0], any(line.target != line.value for line in lines)
    names = {key: mode.name for check in game.checks.values() for key, mode in check.modes.items()}
    modes = [f"{names[mode]} odds" if len(first.odds) > 1 else "Odds" for mode in first.odds]
    rows = [
        [
            line.label or line.name + (" (pool)" if line.id in game.pools else ""),
            signed(line.value) + (f" ({line.dice})" if line.dice else ""),
            *[line.target] * is_changed,
            *line.columns.values(),
            *map(percent, line.odds.values()),
            line.working,
        ]
        for line in lines
    ]
    print_table(
        "", [title, "Value", *["Target"] * is_changed, *first.columns, *modes, "Working"], rows
    )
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
        if any(check.target_for(*each) != each[0] for each in rows):
            row = {"Rating": target, "Target": check.target_for(target, mode)}
        row |= {"Difficulty": steps.get(target, "")} if steps else {}
        row |= {"Mode": check.modes[mode].name} if len(check.modes) > 1 else {}
        for key, chance in odds.items():
            row[check.outcomes[key].name if against is None else to_title(key)] = percent(chance)
        wins = [odds[o.id] for o in check.outcomes.values() if o.succeeds and against is None]
        table.append(row | ({"Any success": percent(sum(wins[1:], wins[0]))} if wins[1:] else {}))
    title = game.name + ("" if against is None else f", against {against}")
    print_table(title, list(table[0]), [list(row.values()) for row in table])
