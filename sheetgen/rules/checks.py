"""A game's rolls, and their exact odds."""

from collections import Counter
from dataclasses import field
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from sheetgen.rules.dice import Dice
from sheetgen.rules.formula import Formula, Scope
from sheetgen.rules.record import Named, Ref, record

Odds = dict[str, Fraction]


@record
class Outcome(Named):
    when: Formula | None = None
    succeeds: bool = False


@record
class Mode(Named):
    target: Formula | None = None
    extra: Dice | None = None
    also: Formula | None = None
    keep: Literal["better", "worse"] = "better"


@record
class Opposed:
    score: Formula
    needs_success: bool = False


@record
class Step(Named):
    """A named difficulty."""

    shorthand = "target"
    target: int


@record
class Check(Named):
    dice: Dice
    outcomes: dict[str, Outcome]  # best to worst
    heading: str = "Roll ≤"
    prefer: Literal["low", "high"] = "low"
    modes: dict[str, Mode] = field(default_factory=dict)
    opposed: Opposed | None = None
    ladder: dict[str, Step] = field(default_factory=dict)
    targets: tuple[int, ...] = ()
    measures: dict[str, Formula] = field(default_factory=dict)
    shared: Scope = field(default_factory=dict)  # the game's numbers and tables

    @property
    def table_targets(self) -> tuple[int, ...]:
        """The rows of the difficulty table."""
        rolls = list(self.dice.weights)
        usual = range(10, 101, 10) if len(rolls) == 100 else rolls[:: -(-len(rolls) // 20)]
        return self.targets or tuple(step.target for step in self.ladder.values()) or tuple(usual)


@record
class Repeat(Named):
    """A check made again and again until something ends it, such as dying."""

    pool: Ref
    check: Ref | None = None
    ends: dict[Ref, str] = field(default_factory=dict)  # by outcome
    tally: Ref
    times: int
    tally_ends: str


class Reading(NamedTuple):
    """What a roll comes to, after any mode."""

    outcome: Outcome
    roll: int
    target: int


@lru_cache(maxsize=50_000)
def _plain_reading(check: Check, target: int, roll: int) -> Reading:
    scope = {**check.shared, "roll": roll, "target": target}
    outcome = next(o for o in check.outcomes.values() if o.when is None or o.when(scope))
    return Reading(outcome, roll, target)


def read_roll(
    check: Check, target: int, roll: int, mode: str = "normal", extra: int = 0
) -> Reading:
    rule, scope = check.modes[mode], {**check.shared, "roll": roll, "target": target}
    if rule.target:
        target = rule.target.whole(scope)
    first = _plain_reading(check, target, roll)
    if not rule.also:
        return first
    second = _plain_reading(check, target, rule.also.whole({**scope, "extra": extra}))
    ranks, sign = list(check.outcomes), 1 if check.prefer == "low" else -1
    choose = min if rule.keep == "better" else max
    return choose(first, second, key=lambda r: (ranks.index(r.outcome.id), sign * r.roll))


@lru_cache(maxsize=1_000)
def _readings(check: Check, target: int, mode: str) -> Counter[Reading]:
    extra = check.modes[mode].extra
    readings: Counter[Reading] = Counter()
    pairs = product(check.dice.weights.items(), extra.weights.items() if extra else [(0, 1)])
    for (roll, ways), (other, other_ways) in pairs:
        readings[read_roll(check, target, roll, mode, other)] += ways * other_ways
    return readings


def _shares(ways: dict[str, int]) -> Odds:
    return {name: Fraction(count, sum(ways.values())) for name, count in ways.items()}


def odds(check: Check, target: int, mode: str = "normal") -> Odds:
    ways = dict.fromkeys(check.outcomes, 0)
    for reading, count in _readings(check, target, mode).items():
        ways[reading.outcome.id] += count
    return _shares(ways)


def chance(check: Check, target: int, mode: str = "normal") -> Fraction:
    """Of any kind of success."""
    shares = odds(check, target, mode)
    return sum((shares[o.id] for o in check.outcomes.values() if o.succeeds), Fraction())


def measure(check: Check, formula: Formula, reading: Reading) -> int:
    """A number taken from a finished roll. The formula may ask for any outcome by name."""
    scope = {name: name == reading.outcome.id for name in check.outcomes}
    facts = {"roll": reading.roll, "target": reading.target, "succeeds": reading.outcome.succeeds}
    return formula.whole({**check.shared, **scope, **facts})


def opposed_odds(check: Check, target: int, against: int, mode: str = "normal") -> Odds:
    rule = check.opposed
    assert rule

    def standings(readings: Counter[Reading]) -> Counter[tuple[bool, int]]:
        ways: Counter[tuple[bool, int]] = Counter()
        for reading, count in readings.items():
            stands = reading.outcome.succeeds or not rule.needs_success
            ways[stands, measure(check, rule.score, reading) if stands else 0] += count
        return ways

    ways = dict.fromkeys(["win", "tie", "lose"] + ["both_fail"] * rule.needs_success, 0)
    ours = standings(_readings(check, target, mode))
    theirs = standings(_readings(check, against, "normal"))
    for (a, a_ways), (b, b_ways) in product(ours.items(), theirs.items()):
        result = "win" if a > b else "lose" if a < b else "tie" if a[0] else "both_fail"
        ways[result] += a_ways * b_ways
    return _shares(ways)


def repeat_odds(check: Check, repeat: Repeat, target: int) -> Odds:
    """The chance of each ending. Rolls that change nothing are made again, so they drop out."""
    shares = odds(check, target)
    telling = shares[repeat.tally] + sum(shares[outcome] for outcome in repeat.ends)
    endings = dict.fromkeys([*repeat.ends.values(), repeat.tally_ends], Fraction())
    if not telling:
        return endings
    reached = Fraction(1)
    for _ in range(repeat.times):
        for outcome, ending in repeat.ends.items():
            endings[ending] += reached * shares[outcome] / telling
        reached *= shares[repeat.tally] / telling
    endings[repeat.tally_ends] += reached
    return endings
