"""Checks what a game rolls: its tables, its checks, and aimed shots."""

from itertools import pairwise

from sheetgen import limits
from sheetgen.formulas.operations import FUNCTIONS
from sheetgen.game.auditor import Auditor
from sheetgen.game.checks import Check
from sheetgen.game.hit_locations import HitLocations
from sheetgen.game.hits import holds_parts
from sheetgen.game.tables import GameTable, gaps_and_overlaps
from sheetgen.names import counted


def audit_rolls(audit: Auditor) -> None:
    """Report each mistake in the game's tables, checks and hit locations."""
    game = audit.game
    audit.refs((example.check for example in game.examples), game.checks, "a check")
    for table in game.tables.values():
        _audit_table(audit, table)
    for check in game.checks.values():
        _audit_check(audit, check)
    if game.hit_locations:
        _audit_hit_locations(audit, game.hit_locations)


def _audit_table(audit: Auditor, table: GameTable) -> None:
    """Check that a table's rows match its columns, and cover its dice or rise in order."""
    report, rows = audit.report, table.rows
    if table.id in FUNCTIONS:
        report.error(table.place, f"{table.id} is a function. Rename the table.")
    if not rows:
        report.error(table.place, f"{table.name} has no rows. Add some.")
    for row in rows:
        if len(row.cells) != len(table.columns):
            has = f"This row has {counted(len(row.cells) or 1, 'cell')}"
            wanted = counted(len(table.columns), "heading")
            report.error(row.place, f"{has}, and `columns` has {wanted}. Make them agree.")
    audit.formula(table.dice, ())
    has_rolls, has_tops = any(r.roll for r in rows), any(r.up_to is not None for r in rows)
    if table.dice:
        if audit.is_sound:
            for index, message in gaps_and_overlaps(table.dice, table.faces):
                report.error(rows[index].place, message)
    elif has_rolls or (len(rows) > 1 and not has_tops and not table.columns):
        report.error(table.place, 'Give each row an up_to, or the table its dice: dice = "d6".')
    elif has_tops:
        for above, row in pairwise(rows):
            if above.up_to is None or (row.up_to is not None and row.up_to <= above.up_to):
                report.error(row.place, "This row is never reached. Make up_to rise.")


def _audit_check(audit: Auditor, check: Check) -> None:
    """Check a check's dice, outcomes, modes and measures."""
    shared = audit.game.shared
    audit.formula(check.dice, ())
    _audit_outcomes(audit, check)
    for mode in check.modes.values():
        audit.formula(mode.target, shared, "target")
        audit.formula(mode.extra, ())
        if mode.extra and not (mode.also and "extra" in mode.also.names):
            audit.report.error(mode.place, 'The extra dice are never used. Add also = "extra".')
        audit.formula(mode.also, shared, "roll", "target", *(["extra"] if mode.extra else []))
    of_a_finished_roll = ["roll", "target", "succeeds", *check.outcomes]
    for measure in check.measures.values():
        audit.formula(measure, shared, *of_a_finished_roll)
    if check.opposed:
        audit.formula(check.opposed.score, shared, *of_a_finished_roll)
        audit.formula(check.opposed.target, shared, "target", "against")
    if audit.is_sound:
        _audit_size(audit, check)


def _audit_outcomes(audit: Auditor, check: Check) -> None:
    """Check that the outcomes between them take every roll, and that one succeeds."""
    outcomes = list(check.outcomes.values())
    for outcome in outcomes:
        audit.formula(outcome.when, audit.game.shared, "roll", "target")
        if (outcome.when is None) != (outcome is outcomes[-1]):
            rule = "Every outcome needs `when` but the last, which takes the rolls that are left."
            fix = "Remove `when` here." if outcome.when else "Add `when` here."
            audit.report.error(outcome.place, f"{rule} {fix}")
    if not any(outcome.succeeds for outcome in outcomes):
        audit.report.error(check.place, "No outcome succeeds. Give one succeeds = true.")


def _audit_size(audit: Auditor, check: Check) -> None:
    """Refuse a check with so many results that its odds would be slow to work out."""
    results = len(check.dice.weights)
    if results > limits.DICE_FACES:
        audit.report.error(check.dice.place, f"The limit is {limits.DICE_FACES:,} results.")
    for extra in (mode.extra for mode in check.modes.values() if mode.extra):
        if len(extra.weights) * results > limits.DICE_COMBINATIONS:
            most = f"{limits.DICE_COMBINATIONS:,} dice combinations"
            audit.report.error(extra.place, f"This passes the limit of {most}. Use fewer dice.")


def _audit_hit_locations(audit: Auditor, rule: HitLocations) -> None:
    """Check that the rule names the right fields, and uses only their numbers."""
    lists = {key: own.columns for key, own in audit.game.fields.items() if own.columns}
    armors = [key for key, columns in lists.items() if any(map(holds_parts, columns.values()))]
    audit.refs([rule.weapons], lists, "a field with columns")
    audit.refs([rule.armor], armors, 'a field with a column of kind "parts"')
    audit.refs([*rule.last, *rule.last.values()], rule.parts, "a part")
    audit.formula(rule.dice, ())
    if rule.weapons not in lists or rule.armor not in lists:
        return

    def numbers_in(field: str) -> list[str]:
        return [key for key, c in lists[field].items() if c.kind == "number" and c.is_required]

    weapon, armor = numbers_in(rule.weapons), numbers_in(rule.armor)
    audit.formula(rule.part_roll, weapon, "roll")
    audit.formula(rule.leeway, weapon)
    audit.formula(rule.hits, weapon, "roll", "value")
    audit.formula(rule.absorption, armor, "absorbs")
    audit.formula(rule.damage, weapon, "absorption")
