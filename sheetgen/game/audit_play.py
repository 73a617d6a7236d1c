"""Checks what a game says of play: pools, fights, NPCs, improvement and experience."""

from sheetgen import limits
from sheetgen.game.auditor import Auditor
from sheetgen.game.checks import Repeat
from sheetgen.game.improvement import Improvement
from sheetgen.game.record import Ref
from sheetgen.names import advice
from sheetgen.problems import Place


def audit_play(audit: Auditor) -> None:
    """Report each mistake in the rules that apply once a character is made."""
    game = audit.game
    _audit_pools(audit)
    for track in game.tracks.values():
        audit.of_character(track.rest, "full")
        for boxes in track.boxes.values():
            _audit_boxes(audit, boxes.place, boxes.count)
    for repeat in game.repeats.values():
        _audit_repeat(audit, repeat)
    if game.improvement:
        _audit_improvement(audit, game.improvement)
    if prices := game.experience:
        audit.of_character(prices.improve, "rating", "base", "gain")
        audit.of_character(prices.learn, "rating", "base", "gain")
        audit.refs(prices.picks, game.picks, "one of the game's picks")
        for price in prices.picks.values():
            audit.of_character(price, "cost")
    _audit_fight(audit)
    ratings = [*game.ratings, *game.all_ratings]
    audit.refs([*game.npcs.need, *game.npcs.show], ratings, "a group or a rating")
    audit.refs(game.screen or (), [*game.tables, *game.checks], "a table or a check")


def _audit_pools(audit: Auditor) -> None:
    """Check that each pool and each mark is a value, and that their formulas are sound."""
    values = {*audit.game.all_ratings, *audit.game.derived}
    for pool in audit.game.pools.values():
        if pool.id not in values:
            fix = advice(pool.id, sorted(values))
            audit.report.error(pool.place, f"{pool.id} is not a rating or derived value. {fix}")
        for formula in (pool.min, pool.max, pool.rest):
            audit.of_character(formula, "full")
        for mark in pool.marks.values():
            audit.value_refs([Ref.at(mark.id, mark.place)])
            audit.of_character(mark.reset, "full")


def _audit_boxes(audit: Auditor, place: Place, count: int) -> None:
    if not 1 <= count <= limits.BOXES:
        audit.report.error(place, f"{count} boxes can't be drawn. Use 1 to {limits.BOXES}.")


def _audit_repeat(audit: Auditor, repeat: Repeat) -> None:
    """Check that a repeated check names a pool, a check, and that check's outcomes."""
    game = audit.game
    _audit_boxes(audit, repeat.place, repeat.times)
    audit.refs([repeat.pool], game.pools, "a pool")
    audit.refs([repeat.check], game.checks, "a check")
    if game.checks and repeat.check in (None, *game.checks):
        outcomes = game.check_of(repeat).outcomes
        audit.refs(repeat.ends, outcomes, "an outcome")
        others = [outcome for outcome in outcomes if outcome not in repeat.ends]
        audit.refs([repeat.tally], others, "an outcome that goes on")


def _audit_improvement(audit: Auditor, rule: Improvement) -> None:
    """Check that the rule has a gain, and dice just if it looks at a roll."""
    audit.refs(rule.of, audit.game.ratings, "a group of ratings")
    audit.of_character(rule.when, "rating", "roll")
    compared = (other.gain for other in rule.compare.values())
    for dice in (rule.dice, rule.otherwise, *rule.gain, *compared):
        audit.formula(dice, ())
    if not rule.gain:
        audit.report.error(rule.place, 'Improvement needs a gain, such as gain = "1d6".')
    if rule.dice and not rule.when:
        message = 'Say which rolls gain, such as when = "roll > rating". Or remove the dice.'
        audit.report.error(rule.place, message)
    if rule.when and "roll" in rule.when.names and not rule.dice:
        audit.report.error(rule.place, 'This needs dice to roll, such as dice = "d100".')


def _audit_fight(audit: Auditor) -> None:
    """Check that all that `[fight]` names exists."""
    game, fight = audit.game, audit.game.fight
    audit.value_refs([fight.initiative, *fight.defence])
    audit.formula(fight.initiative_roll, ())
    audit.of_character(fight.actions)
    values = [*game.fields, *game.all_ratings, *game.derived]
    audit.refs([fight.armor], values, "a field, a rating or a derived value")
    with_rows = (key for key, field in game.fields.items() if field.rows)
    audit.refs(fight.wounds, [*game.pools, *with_rows], "a pool")
