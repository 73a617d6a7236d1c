"""Reads a file for `show`, and gives its characters as plain data. docs/api.md has the keys."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen.character.stats import Stats
from sheetgen.describe import wording
from sheetgen.describe.rows import thing_rows
from sheetgen.game.checks import Odds
from sheetgen.load.character_files import read_character_file
from sheetgen.problems import Report

Json = dict[str, Any]


class Shown(NamedTuple):
    """A file's characters or NPCs, and its problems."""

    sheets: list[Stats]
    problems: Report


def read_to_show(path: Path, game: str = "") -> Shown:
    """Read a file, even if it breaks rules. What is only left to do becomes a warning.

    It fails if any of it can't be read, since the values would then be a guess.
    """
    file = read_character_file(path, game)
    file.problems.as_draft().stop_on_errors()
    problems = (p._replace(severity="warning") if p.unfinished else p for p in file.problems)
    return Shown(file.sheets, Report(problems))


def file_json(sheets: list[Stats], *, gm: bool = False) -> Json | list[Json]:
    """Return a lone character's data; or a list, for a deck. `gm` adds the game master's text."""
    data = [_sheet_json(sheet) for sheet in sheets]
    if gm:
        for each, sheet in zip(data, sheets, strict=True):
            secrets = sheet.character.secrets
            each["gm"] = [{"label": secret.label, "text": secret.text.text} for secret in secrets]
    is_one_character = len(sheets) == 1 and not sheets[0].character.is_npc
    return data[0] if is_one_character else data


def odds_json(odds: Odds) -> dict[str, str]:
    """Write each chance as an exact fraction, such as "63/100"."""
    return {name: str(chance) for name, chance in odds.items()}


def _sheet_json(sheet: Stats) -> Json:
    """Return one character's data."""
    lines = {key: line for key, line in sheet.lines.items() if line.value is not None}
    targets = list(_targets(sheet))
    working = {key: line.working for key, line in lines.items()}
    taken = sheet.character.taken
    return {
        "name": sheet.character.name,
        "game": sheet.game.id,
        "values": _values(sheet),
        "targets": targets,
        "working": working | {target["label"]: target["working"] for target in targets},
        "pools": {key: lines[key].value for key in sheet.game.pools if key in lines},
        "odds": {key: odds_json(line.odds) for key, line in lines.items() if line.odds},
        "packages": {
            key: [each.option.id for each in taken if each.package.id == key]
            for key in wording.packages(sheet)
        },
        "budgets": [
            {"name": account.name, "points": account.points, "spent": account.spent}
            for account in sheet.accounts
        ],
        "lists": {key: _things(sheet, key) for key in sheet.character.things},
        "gear": list(sheet.character.gear),
        "status": sheet.character.status or "active",
        "experience": sheet.experience._asdict() if sheet.experience else None,
        "current": sheet.character.current,
        "exceptions": [{"waives": name, "reason": why} for name, why in wording.exceptions(sheet)],
        "history": [logged._asdict() for logged in wording.history(sheet)],
        "members": [_values(member) for member in sheet.members],
    }


def _values(sheet: Stats) -> Json:
    """Return every rating and derived value. Dice keep the form that they were typed in."""
    return {
        key: getattr(line.value, "typed", "") or line.value
        for key, line in sheet.lines.items()
        if line.value is not None
    }


def _targets(sheet: Stats) -> Iterator[Json]:
    """Yield each number to roll against that isn't simply a rating's value."""
    for line in sheet.targets:
        yield _target(line.label, line.target, line.working, line.odds)
    for line in [*sheet.lines.values(), *sheet.targets]:
        label = line.label or line.name
        if line.target != line.value and not line.label:
            yield _target(label, line.target, f"{label} {line.value}, as it is rolled", line.odds)
        for name, value in (line.columns | line.ladder).items():
            yield _target(f"{label} ({name})", value, f"{name} with {label} {line.value}", {})


def _target(label: str, target: int | str | None, working: str, odds: Odds) -> Json:
    return {"label": label, "target": target, "working": working, "odds": odds_json(odds)}


def _things(sheet: Stats, field_id: str) -> list[dict[str, str]]:
    """Return the rows of one of a character's lists, with each cell as it is printed."""
    return [
        {"name": row.name} | {cell.column.id: cell.text for cell in row.cells}
        for row in thing_rows(sheet, sheet.game.fields[field_id])
    ]
