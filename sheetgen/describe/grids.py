"""Tables of a game's numbers, for the screen and the booklet."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from sheetgen.describe import play
from sheetgen.describe.phrases import dice_text
from sheetgen.formulas.words import decimal, percent, signed
from sheetgen.game import checks, hits
from sheetgen.game.checks import Check, Repeat
from sheetgen.game.game import Game
from sheetgen.game.hit_locations import HitLocations
from sheetgen.game.items import Item
from sheetgen.game.tables import GameTable
from sheetgen.language import _, capitalised, lowered, relabelled

_MOST_OPPONENTS = 6  # columns of an opposed table that fit across a narrow page


class Grid(NamedTuple):
    """A titled table of text."""

    title: str
    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: int = 0  # how many of the first columns are words; the rest are numbers


def exact(chance: Fraction) -> str:
    """Give a chance as a percentage with two decimals, so that a column of them lines up."""
    text = percent(chance)
    return text if text[0] in "<>" else decimal(chance * 100, 2) + "%"


def difficulty(check: Check) -> Grid:
    """Tabulate the odds at each target: of success in each mode, or else of every outcome."""
    targets = check.table_targets
    steps = {step.target: step.name for step in check.ladder.values()}
    columns: list[tuple[str, list[str]]] = []
    if steps:
        columns.append((_("Difficulty"), [steps.get(target, "") for target in targets]))
    if any(check.target_for(target) != target for target in targets):
        columns.append((_("Rating"), [signed(target) for target in targets]))
    columns.append((str(check.heading), [signed(check.target_for(target)) for target in targets]))
    if len(check.modes) > 1:
        title = _("Chance of success")
        for key, mode in check.modes.items():
            chances = [percent(checks.chance(check, target, key)) for target in targets]
            columns.append((str(mode.name), chances))
    else:
        title = _("Chance of each result")
        odds = [checks.odds(check, target) for target in targets]
        for key, outcome in check.outcomes.items():
            columns.append((str(outcome.name), [percent(each[key]) for each in odds]))
    return from_columns(title, columns, text_columns=1 if steps else 0)


def from_columns(
    title: str, columns: Sequence[tuple[str, Sequence[str]]], text_columns: int = 1
) -> Grid:
    """Make a grid from headings and their cells, leaving out any column that is empty."""
    kept = [(heading, cells) for heading, cells in columns if any(cells)]
    rows = [list(row) for row in zip(*(cells for _heading, cells in kept), strict=True)]
    return Grid(title, [heading for heading, _cells in kept], rows, text_columns)


def lookup(table: GameTable) -> Grid:
    """Lay out one of a game's tables, with its rolls or its bands of values first."""
    if table.columns:
        head, rows = list(table.columns), [list(row.cells) for row in table.rows]
        if table.dice:
            head.insert(0, dice_text(table.dice))
            rows = [[str(faces), *row] for faces, row in zip(table.faces, rows, strict=True)]
        return Grid(table.name, head, rows, len(head))
    if table.dice:
        return Grid(table.name, [dice_text(table.dice), _("Result")], play.bands(table), 2)
    return Grid(table.name, [_("Value"), _("Result")], play.bands(table), 1)


def opposed(check: Check) -> Grid:
    """Tabulate the chance of winning, with a row for your target and a column for theirs."""
    targets = check.table_targets
    if len(targets) > _MOST_OPPONENTS:
        targets = targets[1:-1:2]  # every other one, without the extremes
    opponents = targets[:_MOST_OPPONENTS]
    rows = []
    for ours in targets:
        wins = (checks.opposed_odds(check, ours, theirs)["win"] for theirs in opponents)
        rows.append([signed(ours), *map(exact, wins)])
    head = [_("Yours"), *(_("Against {target}", target=signed(theirs)) for theirs in opponents)]
    return Grid(_("Chance of winning an opposed roll"), head, rows)


def repeated(game: Game, repeat: Repeat) -> Grid:
    """Tabulate how a repeated check ends, at every other target."""
    check = game.check_of(repeat)
    rows = []
    for target in check.table_targets[1::2]:
        chances = checks.repeat_odds(check, repeat, target).values()
        rows.append([signed(target), *map(exact, chances)])
    endings = dict.fromkeys([*repeat.ends.values(), repeat.tally_ends])
    head = [game.pools[repeat.pool].name, *(capitalised(relabelled(ending)) for ending in endings)]
    return Grid(_("{name}: how it ends, left to itself", name=repeat.name), head, rows)


def hit_bands(rule: HitLocations, armor: Item) -> Grid:
    """Give each part of an armour a column: its value, what it absorbs, and its band by aim."""
    parts = hits.parts_of(armor)
    rows = [
        [_("Value"), *(str(part.value) for part in parts.values())],
        [_("Absorbs"), *(str(hits.absorption(rule, armor, key)) for key in parts)],
    ]
    for aim in parts:
        bands = hits.bands(rule, parts, aim)
        label = _("Aim {part}", part=lowered(rule.parts[aim].name))
        rows.append([label, *(f"{bands[key][0]}–{bands[key][-1]}" for key in parts)])
    return Grid(armor.name, [_("Part"), *(rule.parts[key].name for key in parts)], rows, 1)
