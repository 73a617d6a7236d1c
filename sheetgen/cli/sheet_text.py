"""Prints a character in the terminal, for `show`."""

from collections.abc import Sequence

import click

from sheetgen.character.lines import Line
from sheetgen.character.stats import Stats
from sheetgen.cli.tables import print_table, print_wrapped
from sheetgen.describe import wording
from sheetgen.describe.play import mode_rules
from sheetgen.describe.rows import thing_rows
from sheetgen.formulas.words import percent, signed
from sheetgen.game.game import Game
from sheetgen.language import listed
from sheetgen.names import to_title


def print_sheet(sheet: Stats, *, gm: bool) -> None:
    """Print all of a character's values with their working. `gm` adds the game master's text."""
    game, character = sheet.game, sheet.character
    status = f", {character.status}" if character.status else ""
    print_wrapped(f"{character.name} ({game.name}{status})")
    for name, text in (*wording.packages(sheet).values(), *character.extras):
        print_wrapped(f"{name}: {text}")
    click.echo()
    for key, lines in sheet.groups.items():
        with_targets = [row for line in lines for row in (line, *line.targets)]
        _print_values(game.ratings[key].name, with_targets, game)
    _print_values("Derived", [sheet.lines[key] for key in game.derived], game)
    _print_things(sheet)
    _print_any(["Gear"], [[thing] for thing in character.gear])
    _print_mob(sheet)
    _print_campaign(sheet)
    if gm:
        secrets = [(secret.label, secret.text.text) for secret in character.secrets]
        _print_any(["About", "Game master only"], secrets)
    if any(line.odds for line in sheet.lines.values()):
        _print_meaning_of_odds(game)


def _print_any(head: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    if rows:
        print_table(head, rows)


def _print_values(title: str, lines: list[Line], game: Game) -> None:
    """Print a table of those ratings or derived values that can be worked out."""
    lines = [line for line in lines if line.value is not None]
    if not lines:
        return
    modes = {key: mode.name for check in game.checks.values() for key, mode in check.modes.items()}
    has_targets = any(line.target != line.value for line in lines)
    rows = []
    for line in lines:
        name = line.label or line.name + (" (pool)" if line.id in game.pools else "")
        row: dict[str, object] = {title: name}
        row["Value"] = signed(line.value) + (f" ({line.dice})" if line.dice else "")
        if has_targets:
            row["Target"] = line.target
        row |= line.columns
        for mode, chance in line.odds.items():
            row[f"{modes[mode]} odds" if len(line.odds) > 1 else "Odds"] = percent(chance)
        rows.append(row)
    head = list(dict.fromkeys(key for row in rows for key in row))
    cells = [
        [*(row.get(key, "") for key in head), line.working]
        for row, line in zip(rows, lines, strict=True)
    ]
    print_table([*head, "Working"], cells)
    if ladder := lines[0].ladder:
        steps = [[step, *(line.ladder[step] for line in lines)] for step in ladder]
        print_table(["Difficulty", *(line.label or line.name for line in lines)], steps)


def _print_things(sheet: Stats) -> None:
    """Print each of a character's lists, such as its weapons."""
    for key in sheet.character.things:
        field = sheet.game.fields[key]
        used, room = sheet.slots.get(key, (0, None))
        slots = "" if room is None else f"{used} of {room} slots"
        _print_any([field.name, slots], [(row.title, row.line) for row in thing_rows(sheet, field)])


def _print_mob(sheet: Stats) -> None:
    """Print the values in which the members of a rolled mob differ."""
    members = sheet.members
    differing = [key for key in sheet.lines if len({m.lines[key].value for m in members}) > 1]
    rows = [
        [number, *(member.lines[key].value for key in differing)]
        for number, member in enumerate(members, 1)
    ]
    _print_any(["Member", *map(sheet.game.label, differing)], rows)


def _print_campaign(sheet: Stats) -> None:
    """Print what was spent at creation, and what has happened since."""
    _print_any(["Budget", "Spent", "Of"], [(a.name, a.spent, a.points) for a in sheet.accounts])
    _print_any(["At present", "Value"], [_present(sheet, key) for key in sheet.character.current])
    if experience := sheet.experience:
        print_table(["Experience earned", "Spent", "Left"], [experience])
    _print_any(["Exception", "Reason"], wording.exceptions(sheet))
    _print_any(["Date", "Advance", "Note"], wording.history(sheet))


def _present(sheet: Stats, key: str) -> tuple[str, int | str]:
    """Return the name and the value of one of the things that [current] records."""
    if pool := sheet.pools.get(key):
        return pool.name, f"{signed(pool.left)} of {pool.most}"
    return to_title(key.replace(".", ": ")), sheet.character.current[key]


def _print_meaning_of_odds(game: Game) -> None:
    dice = listed(dict.fromkeys(check.dice.text for check in game.checks.values()), "or")
    print_wrapped(f"Odds are the share of all the rolls of {dice} that succeed.")
    for check in game.checks.values():
        for name, rule in mode_rules(game, check):
            print_wrapped(f"{name}: {rule}")
