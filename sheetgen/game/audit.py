"""Checks that a game's parts agree: every name is known, and nothing depends on itself."""

from collections.abc import Iterable
from itertools import pairwise

from sheetgen import limits
from sheetgen.formulas.operations import FUNCTIONS
from sheetgen.game import audit_creation
from sheetgen.game.auditor import Auditor
from sheetgen.game.checks import Check
from sheetgen.game.game import Game
from sheetgen.game.layout import frame_names
from sheetgen.game.record import Named
from sheetgen.game.tables import Table, gaps_and_overlaps
from sheetgen.names import advice, match_key
from sheetgen.problems import Report

_IN_FORMULAS = ["parent", "rating", "derived"]


def audit(game: Game, own_keys: Iterable[str]) -> Report:
    """`own_keys` are those of a character's file that no game may take."""
    auditor = Auditor(game)
    _names(auditor, own_keys)
    for part in (audit_creation.ratings, audit_creation.rules, _play, _fields, game.random.audit):
        part(auditor)
    for table in game.tables.values():
        _table(auditor, table)
    for check in game.checks.values():
        _check(auditor, check)
    if game.hit_locations:
        game.hit_locations.audit(auditor)
    return auditor.report


def _names(audit: Auditor, own_keys: Iterable[str]) -> None:
    game, report = audit.game, audit.report
    sections: list[Named] = [*game.ratings.values(), *game.picks.values(), *game.tracks.values()]
    sections += (f for f in game.fields.values() if not (f.id == "gear" and f.columns))
    ratings: list[Named] = [r for group in game.ratings.values() for r in group.list.values()]
    packages = {package.id: package for package in game.all_packages}.values()
    reserved = dict.fromkeys(
        map(match_key, [*own_keys, *_IN_FORMULAS]), "one of sheetgen's own keys"
    )
    reserved |= dict.fromkeys(map(match_key, game.numbers), "one of the game's numbers")
    for others in (ratings, packages):  # a package and a rating may share a name
        taken = dict(reserved)
        for item in (*sections, *others, *game.derived.values()):
            if owner := taken.get(match_key(item.id)):
                report.error(item.place, f"The name {item.id} is taken by {owner}. Rename it.")
            taken[match_key(item.id)] = f"line {item.place.line}"
    for key, found in (("ratings", game.ratings), ("checks", game.checks)):
        if not found:
            report.error(game.place, f"A game needs a [{key}.NAME] table. Add one.")
    frames = [*game.sheet.names(), *(reminder.beside for reminder in game.reminders)]
    audit.refs(frames, frame_names(game), "a section of the sheet")
    audit.refs(game.npcs.need, [*game.ratings, *game.all_ratings], "a group or a rating")
    audit.refs((example.check for example in game.examples), game.checks, "a check")


def _table(audit: Auditor, table: Table) -> None:
    report, rows = audit.report, table.rows
    if table.id in FUNCTIONS:
        report.error(table.place, f"{table.id} is a function. Rename the table.")
    if not rows:
        report.error(table.place, f"{table.name} has no rows. Add some.")
    audit.formula(table.dice, ())
    if table.dice:
        for index, message in () if report else gaps_and_overlaps(table.dice, table.faces):
            report.error(rows[index].place, message)
    elif any(row.roll for row in rows) or (rows[1:] and all(row.up_to is None for row in rows)):
        report.error(table.place, 'Give each row an up_to, or the table its dice: dice = "d6".')
    else:
        for above, row in pairwise(rows):
            if above.up_to is None or (row.up_to is not None and row.up_to <= above.up_to):
                report.error(row.place, "This row is never reached. Make up_to rise.")


def _check(audit: Auditor, check: Check) -> None:
    shared, report = audit.game.shared, audit.report
    audit.formula(check.dice, ())
    outcomes = list(check.outcomes.values())
    for outcome in outcomes:
        audit.formula(outcome.when, shared, "roll", "target")
        if (outcome.when is None) != (outcome is outcomes[-1]):
            report.error(
                outcome.place,
                "Every outcome needs `when` but the last, which takes the rolls that are left. "
                + ("Remove `when` here." if outcome.when else "Add `when` here."),
            )
    if not any(outcome.succeeds for outcome in outcomes):
        report.error(check.place, "No outcome succeeds. Give one succeeds = true.")
    for mode in check.modes.values():
        audit.formula(mode.target, shared, "target")
        audit.formula(mode.extra, ())
        if mode.extra and not (mode.also and "extra" in mode.also.names):
            report.error(mode.place, 'The extra dice are never used. Add also = "extra".')
        audit.formula(mode.also, shared, "roll", "target", *(["extra"] if mode.extra else []))
    for formula in [*check.measures.values(), check.opposed.score if check.opposed else None]:
        audit.formula(formula, shared, "roll", "target", "succeeds", *check.outcomes)
    audit.formula(check.opposed.target if check.opposed else None, shared, "target", "against")
    if report:
        return
    if len(check.dice.weights) > limits.DICE_FACES:
        report.error(check.dice.place, f"The limit is {limits.DICE_FACES:,} results.")
    for extra in (mode.extra for mode in check.modes.values() if mode.extra):
        if len(extra.weights) * len(check.dice.weights) > limits.DICE_COMBINATIONS:
            most = f"{limits.DICE_COMBINATIONS:,} dice combinations"
            report.error(extra.place, f"This passes the limit of {most}. Use fewer dice.")


def _play(audit: Auditor) -> None:
    game, report = audit.game, audit.report
    values = {*game.all_ratings, *game.derived}
    for pool in game.pools.values():
        if pool.id not in values:
            fix = advice(pool.id, sorted(values))
            report.error(pool.place, f"{pool.id} is not a rating or derived value. {fix}")
    rows = [(b.place, b.count) for track in game.tracks.values() for b in track.boxes.values()]
    for place, count in rows + [(r.place, r.times) for r in game.repeats.values()]:
        if not 1 <= count <= limits.BOXES:
            report.error(place, f"{count} boxes can't be drawn. Use 1 to {limits.BOXES}.")
    for repeat in game.repeats.values():
        audit.refs([repeat.pool], game.pools, "a pool")
        audit.refs([repeat.check], game.checks, "a check")
        if game.checks and repeat.check in (None, *game.checks):
            outcomes = game.check_of(repeat).outcomes
            audit.refs(repeat.ends, outcomes, "an outcome")
            others = [outcome for outcome in outcomes if outcome not in repeat.ends]
            audit.refs([repeat.tally], others, "an outcome that goes on")
    if rule := game.improvement:
        audit.refs(rule.of, game.ratings, "a group of ratings")
        audit.of_character(rule.when, "rating", "roll")
        others_gains = (other.gain for other in rule.compare.values())
        for dice in (rule.dice, rule.otherwise, *rule.gain, *others_gains):
            audit.formula(dice, ())
        if not rule.gain:
            report.error(rule.place, 'Improvement needs a gain, such as gain = "1d6".')


def _fields(audit: Auditor) -> None:
    game, report = audit.game, audit.report
    for field in game.fields.values():
        in_row = [key for key, column in field.columns.items() if column.kind.needed]
        for column in (field, *field.columns.values()):
            for message in column.kind.faults(column, game):
                report.error(column.place, message)
            audit.of_character(column.formula, *in_row, dice=True)
            for bound in (column.min, column.max):
                audit.of_character(bound)
            for option in column.options.values():
                audit.rating_refs(option.adds, *game.derived)
        audit.of_character(field.slots)
        if (field.rows or field.slots) and not field.columns:
            report.error(field.place, f"{field.name} has rows or slots, so it needs columns.")
