"""Checks that a game's parts agree: every name is known, and nothing depends on itself."""

from collections.abc import Iterable

from sheetgen.game.audit_creation import audit_creation_rules, audit_ratings
from sheetgen.game.audit_layout import audit_layout
from sheetgen.game.audit_play import audit_play
from sheetgen.game.audit_rolls import audit_rolls
from sheetgen.game.audit_suggestions import audit_suggestions
from sheetgen.game.auditor import Auditor
from sheetgen.game.fields import Column, Field
from sheetgen.game.game import Game
from sheetgen.game.record import Named
from sheetgen.names import match_key
from sheetgen.problems import Report

_NAMES_IN_FORMULAS = ["parent", "rating", "derived"]  # which mean something in any game


def audit(game: Game, own_keys: Iterable[str]) -> Report:
    """Return every mistake in a game. `own_keys` are a character's, which no game may take."""
    auditor = Auditor(game)
    _audit_names(auditor, own_keys)
    audit_layout(auditor)
    audit_ratings(auditor)
    audit_creation_rules(auditor)
    audit_play(auditor)
    _audit_fields(auditor)
    audit_suggestions(auditor)
    audit_rolls(auditor)
    return auditor.report


def _audit_names(audit: Auditor, own_keys: Iterable[str]) -> None:
    """Report each name that two things share, and a game with no ratings or no check."""
    game, report = audit.game, audit.report
    sections: list[Named] = [*game.ratings.values(), *game.picks.values(), *game.tracks.values()]
    sections += (f for f in game.fields.values() if not (f.id == "gear" and f.columns))
    ratings: list[Named] = [r for group in game.ratings.values() for r in group.list.values()]
    packages = {package.id: package for package in game.all_packages}.values()
    reserved = {
        match_key(n): "one of sheetgen's own keys" for n in (*own_keys, *_NAMES_IN_FORMULAS)
    }
    reserved |= {match_key(name): "one of the game's numbers" for name in game.numbers}
    for others in (ratings, packages):  # a package and a rating may share a name
        owners = dict(reserved)
        for item in (*sections, *others, *game.derived.values()):
            if owner := owners.get(match_key(item.id)):
                report.error(item.place, f"The name {item.id} is taken by {owner}. Rename it.")
            owners[match_key(item.id)] = f"line {item.place.line}"
    for key, found in (("ratings", game.ratings), ("checks", game.checks)):
        if not found:
            report.error(game.place, f"A game needs a [{key}.NAME] table. Add one.")


def _audit_fields(audit: Auditor) -> None:
    """Check each field, and the columns of each field and pick."""
    for field in audit.game.fields.values():
        for column in (field, *field.columns.values()):
            _audit_column(audit, column)
        audit.of_character(field.slots)
        if (field.rows or field.slots or field.pool) and not field.columns:
            audit.report.error(field.place, f"{field.name} has rows or slots, so it needs columns.")
        _audit_row_pool(audit, field)
        audit.formula(field.roll, ())
        if field.roll and (field.columns or field.kind not in ("number", "money")):
            audit.report.error(field.roll.place, 'A roll needs a field of kind = "number".')
    for pick in audit.game.picks.values():
        for column in pick.columns.values():
            _audit_column(audit, column)


def _audit_column(audit: Auditor, column: Column) -> None:
    """Check a column's kind, its formulas, its options and its check."""
    game = audit.game
    for message in column.kind.faults(column, game):
        audit.report.error(column.place, message)
    audit.of_character(column.formula, *game.names_for_cells(column), dice=True)
    for bound in (column.min, column.max):
        audit.of_character(bound, fraction=column.kind == "money")
    for option in column.options.values():
        audit.rating_refs(option.adds, *game.derived)
    audit.refs([column.check], game.checks, "a check")
    if column.check and column.kind not in ("number", "formula"):
        audit.report.error(column.place, 'A check needs a target. Add kind = "number".')


def _audit_row_pool(audit: Auditor, field: Field) -> None:
    """Check the `pool` of a field, if it has one."""
    if pool := field.pool:
        whole = [key for key, c in field.columns.items() if c.kind in ("number", "formula")]
        audit.refs([pool.column], whole, f"a column of numbers in {field.id}")
        audit.of_character(pool.min, "full")
        audit.of_character(pool.rest, "full")
