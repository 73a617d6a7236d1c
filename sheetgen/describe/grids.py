"""Tables of a game's numbers, for the screen and the booklet."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from sheetgen.describe import play, summary
from sheetgen.formulas.words import decimal, percent, signed
from sheetgen.game import checks, hits
from sheetgen.game.checks import Check, Repeat
from sheetgen.game.game import Game
from sheetgen.game.items import Item
from sheetgen.game.tables import Table
from sheetgen.language import _, capitalised, lowered, relabelled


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
    is_changed = any(check.target_for(target) != target for target in check.table_targets)
    rows = []
    for target in check.table_targets:
        by_mode = [checks.chance(check, target, mode) for mode in check.modes]
        odds: list[Fraction] = by_mode if many else list(checks.odds(check, target).values())
        row = [signed(target)] * is_changed + [
            signed(check.target_for(target)),
            *map(percent, odds),
        ]
        rows.append([steps.get(target, ""), *row] if steps else row)
    head = [_("Difficulty")] * bool(steps) + [_("Rating")] * is_changed
    head.append(str(check.heading))
    head += (str(item.name) for item in (check.modes if many else check.outcomes).values())
    title = _("Chance of success") if many else _("Chance of each result")
    return Grid(title, head, rows, bool(steps))


def lookup(table: Table) -> Grid:
    first = summary.dice_text(table.dice) if table.dice else _("Value")
    return Grid(table.name, [first, _("Result")], play.bands(table), 2 if table.dice else 1)


def opposed(check: Check) -> Grid:
    """A row for your target, and a column for theirs."""
    targets = check.table_targets[1:-1:2] if len(check.table_targets) > 6 else check.table_targets
    rows = [
        [signed(ours), *(exact(checks.opposed_odds(check, ours, n)["win"]) for n in targets[:6])]
        for ours in targets
    ]
    head = [_("Yours"), *(_("Against {target}", target=signed(n)) for n in targets[:6])]
    return Grid(_("Chance of winning an opposed roll"), head, rows)


def repeated(game: Game, repeat: Repeat) -> Grid:
    check = game.check_of(repeat)
    odds = {n: checks.repeat_odds(check, repeat, n) for n in check.table_targets[1::2]}
    endings = dict.fromkeys([*repeat.ends.values(), repeat.tally_ends])
    rows = [[signed(target), *map(exact, chances.values())] for target, chances in odds.items()]
    head = [game.pools[repeat.pool].name, *(capitalised(relabelled(ending)) for ending in endings)]
    return Grid(_("{name}: how it ends, left to itself", name=repeat.name), head, rows)


def hit_bands(rule: hits.HitLocations, armor: Item) -> Grid:
    """A column for each part: its value, what it absorbs, and its band for each aim."""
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
