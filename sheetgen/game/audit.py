"""Checks that a game's parts agree: every name is known, and nothing depends on itself."""

from collections.abc import Collection, Iterable
from graphlib import CycleError

from sheetgen import limits
from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import FUNCTIONS, Formula
from sheetgen.game.checks import Check
from sheetgen.game.game import Bounded, Game
from sheetgen.game.hits import HitLocations
from sheetgen.game.layout import frame_names
from sheetgen.game.record import Named, Ref
from sheetgen.names import advice, match_key, quoted
from sheetgen.problems import Report

COMMON_KEYS = ["game", "name", "player", "description", "portrait", "gear", "notes"]
_RESERVED = [*COMMON_KEYS, "advances", "npc", "count", "base", "parent", "rating", "derived"]


def audit(game: Game) -> Report:
    auditor = _Auditor(game)
    for part in (auditor.names, auditor.ratings, auditor.creation, auditor.play, auditor.extras):
        part()
    for check in game.checks.values():
        auditor.check(check)
    if game.hit_locations:
        auditor.hit_locations(game.hit_locations)
    return auditor.report


class _Auditor:
    def __init__(self, game: Game) -> None:
        self.game, self.report = game, Report()
        self.values = {*game.all_ratings, *game.derived}
        self.of_character = {*self.values, *game.shared}
        for field in game.fields.values():
            self.of_character |= {field.id} if field.kind == "number" else set()
            self.of_character |= {
                f"{field.id}.{column.id}"
                for column in field.columns.values()
                if column.kind in ("number", "parts")
            }

    def refs(self, refs: Iterable[Ref | None], known: Collection[str], what: str) -> None:
        for ref in refs:
            if ref is not None and ref not in known:
                self.report.error(ref.place, f"{quoted(ref)} is not {what}. {advice(ref, known)}")

    def formula(self, formula: Formula | None, known: Collection[str], *more: str) -> None:
        if formula is None:
            return
        for name in sorted(n for n in formula.names if n not in known and n not in more):
            options = [*more, *sorted(known), *(f"{function}()" for function in FUNCTIONS)]
            options = [option for option in options if option.endswith(")") == name.endswith(")")]
            with self.report.catching():
                formula.fail(f"uses the unknown name {name}. {advice(name, options)}".rstrip("."))
        with self.report.catching():
            if formula.dice and not isinstance(formula, Dice):
                formula.fail('rolls dice, which it can\'t. To show dice, quote them: "+1d4"')
            if formula.may_be_fraction():
                formula.fail("can give a fraction. Say how it rounds: floor(), ceil() or round()")
            if isinstance(formula, Dice) and not formula.names:
                _ = formula.weights  # refuses dice that are past the limits

    def names(self) -> None:
        game = self.game
        sections: list[Named] = [*game.ratings.values(), *game.picks.values()]
        sections += [*game.fields.values(), *game.tracks.values()]
        values: list[Named] = [r for group in game.ratings.values() for r in group.list.values()]
        values += game.derived.values()
        taken = dict.fromkeys(map(match_key, _RESERVED), "one of sheetgen's own keys")
        taken |= dict.fromkeys(map(match_key, game.numbers), "one of the game's numbers")
        for item in sections + values:
            if owner := taken.get(match_key(item.id)):
                self.report.error(item.place, f"The name {item.id} is taken by {owner}. Rename it.")
            taken[match_key(item.id)] = f"line {item.place.line}"
        for table in game.tables.values():
            if table.id in FUNCTIONS:
                self.report.error(table.place, f"{table.id} is a function. Rename the table.")
        for key, found in (("ratings", game.ratings), ("checks", game.checks)):
            if not found:
                self.report.error(game.place, f"A game needs a [{key}.NAME] table. Add one.")

    def ratings(self) -> None:
        game = self.game
        for group in game.ratings.values():
            if not group.list and not group.open:
                self.report.error(group.place, f"{group.name} is empty. Add list or open = true.")
            self.refs([group.check], game.checks, "a check")
            self.formula(group.ladder, self.of_character, "rating", "step")
            for column in group.columns.values():
                self.formula(column.formula, self.of_character, "rating")
            for item in [*group.list.values(), *([group] if group.open else [])]:
                parent = ["parent"] if getattr(item, "under", None) else []
                self.formula(item.base, self.of_character, *parent)
                self.formula(item.roll, ())
                for bound in (item.min, item.max, item.max_at_creation):
                    self.formula(bound, self.of_character, *parent)
                self.bounds(item)
            others = [key for key, rating in game.all_ratings.items() if rating.group != group.id]
            self.refs((r.under for r in group.list.values()), others, "a rating of another group")
        for derived in game.derived.values():
            self.formula(derived.formula, self.of_character)
        try:
            _ = game.value_order
        except CycleError as error:
            loop = error.args[1][::-1]
            self.report.error(
                (game.derived.get(loop[0]) or game.all_ratings[loop[0]]).place,
                f"These depend on each other in a cycle: {' -> '.join(loop)}. Break the circle.",
            )

    def bounds(self, item: Bounded) -> None:
        if self.report or not item.min or item.min.names:
            return
        with self.report.catching():
            low = item.min.whole({})
            for high in (item.max, item.max_at_creation):
                if high and not high.names and high.whole({}) < low:
                    high.fail(f"is below the minimum of {low}. Raise it, or lower min")
            if item.roll and item.roll.mean < low:
                item.roll.fail(f"mostly rolls under the minimum of {low}. Change one of them")

    def creation(self) -> None:
        game = self.game
        for index, budget in enumerate(game.budgets.values()):
            self.formula(budget.points, self.of_character)
            self.refs(budget.on, [*game.ratings, *game.all_ratings], "a group or a rating")
            if not budget.on:
                self.report.error(budget.place, 'Say what it is spent on: on = "skills".')
            if index == limits.BUDGETS:
                self.report.error(budget.place, f"The limit is {index} budgets. Merge some.")
        for requirement in game.requirements:
            self.formula(requirement.formula, self.of_character)
        for pick in game.picks.values():
            self.refs([pick.of], game.ratings, "a group of ratings")
            self.formula(pick.count, self.of_character)
            if pick.bonus is not None and not pick.of:
                self.report.error(pick.place, 'A bonus needs a group to add to: of = "skills".')
        for table in game.tables.values():
            if not table.rows:
                self.report.error(table.place, f"{table.name} has no rows. Add some.")
            for above, row in zip(table.rows, table.rows[1:], strict=False):
                if above.up_to is None or (row.up_to is not None and row.up_to <= above.up_to):
                    self.report.error(row.place, "This row is never reached. Make up_to rise.")

    def check(self, check: Check) -> None:
        shared = self.game.shared
        self.formula(check.dice, ())
        outcomes = list(check.outcomes.values())
        for outcome in outcomes:
            self.formula(outcome.when, shared, "roll", "target")
            if (outcome.when is None) != (outcome is outcomes[-1]):
                self.report.error(
                    outcome.place,
                    "Every outcome needs `when` but the last, which takes the rolls that are left. "
                    + ("Remove `when` here." if outcome.when else "Add `when` here."),
                )
        if not any(outcome.succeeds for outcome in outcomes):
            self.report.error(check.place, "No outcome succeeds. Give one succeeds = true.")
        for mode in check.modes.values():
            self.formula(mode.target, shared, "target")
            self.formula(mode.extra, ())
            if mode.extra and not (mode.also and "extra" in mode.also.names):
                self.report.error(mode.place, 'The extra dice are never used. Add also = "extra".')
            self.formula(mode.also, shared, "roll", "target", *(["extra"] if mode.extra else []))
        for formula in [*check.measures.values(), check.opposed.score if check.opposed else None]:
            self.formula(formula, shared, "roll", "target", "succeeds", *check.outcomes)
        if self.report:
            return
        if len(check.dice.weights) > limits.DICE_FACES:
            self.report.error(check.dice.place, f"The limit is {limits.DICE_FACES:,} results.")
        for extra in (mode.extra for mode in check.modes.values() if mode.extra):
            if len(extra.weights) * len(check.dice.weights) > limits.DICE_COMBINATIONS:
                most = f"{limits.DICE_COMBINATIONS:,} dice combinations"
                self.report.error(extra.place, f"This passes the limit of {most}. Use fewer dice.")

    def play(self) -> None:
        game = self.game
        for pool in game.pools.values():
            if pool.id not in self.values:
                fix = advice(pool.id, sorted(self.values))
                self.report.error(pool.place, f"{pool.id} is not a rating or derived value. {fix}")
        rows = [(b.place, b.count) for track in game.tracks.values() for b in track.boxes.values()]
        for place, count in rows + [(r.place, r.times) for r in game.repeats.values()]:
            if not 1 <= count <= limits.BOXES:
                self.report.error(place, f"{count} boxes can't be drawn. Use 1 to {limits.BOXES}.")
        for repeat in game.repeats.values():
            self.refs([repeat.pool], game.pools, "a pool")
            self.refs([repeat.check], game.checks, "a check")
            if game.checks and repeat.check in (None, *game.checks):
                outcomes = game.check_of(repeat).outcomes
                self.refs(repeat.ends, outcomes, "an outcome")
                others = [outcome for outcome in outcomes if outcome not in repeat.ends]
                self.refs([repeat.tally], others, "an outcome that goes on")
        if rule := game.improvement:
            self.refs(rule.of, game.ratings, "a group of ratings")
            self.formula(rule.when, ["rating", "roll"])
            for dice in (rule.dice, *rule.gain, *(other.gain for other in rule.compare.values())):
                self.formula(dice, ())
            if not rule.gain:
                self.report.error(rule.place, 'Improvement needs a gain, such as gain = "1d6".')

    def extras(self) -> None:
        game = self.game
        for field in game.fields.values():
            for column in (field, *field.columns.values()):
                if (column.kind == "choice") != bool(column.options):
                    self.report.error(column.place, 'kind = "choice" and options go together.')
                if column.kind == "parts" and not game.hit_locations:
                    self.report.error(column.place, "Parts need a [hit_locations] table. Add it.")
        frames = [*game.sheet.names(), *(reminder.beside for reminder in game.reminders)]
        self.refs(frames, frame_names(game), "a section of the sheet")
        groups = [*game.npcs.need, *game.random.roll, *game.random.points]
        self.refs(groups, game.ratings, "a group of ratings")
        for dice in game.random.roll.values():
            self.formula(dice, ())
        for concept in game.random.concepts:
            self.refs(concept.favours, game.all_ratings, "a rating")
        self.refs((example.check for example in game.examples), game.checks, "a check")

    def hit_locations(self, rule: HitLocations) -> None:
        lists = {key: field.columns for key, field in self.game.fields.items() if field.columns}
        armors = [key for key in lists if any(c.kind == "parts" for c in lists[key].values())]
        self.refs([rule.weapons], lists, "a field with columns")
        self.refs([rule.armor], armors, 'a field with a column of kind "parts"')
        self.refs([*rule.last, *rule.last.values()], rule.parts, "a part")
        self.formula(rule.dice, ())
        if rule.weapons in lists and rule.armor in lists:
            weapon, armor = (
                [column.id for column in lists[key].values() if column.kind == "number"]
                for key in (rule.weapons, rule.armor)
            )
            self.formula(rule.part_roll, weapon, "roll")
            self.formula(rule.leeway, weapon)
            self.formula(rule.hits, weapon, "roll", "value")
            self.formula(rule.absorption, armor, "absorbs")
            self.formula(rule.damage, weapon, "absorption")
