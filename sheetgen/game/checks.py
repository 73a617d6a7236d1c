"""A game's rolls, and their exact odds."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import field
from fractions import Fraction
from functools import lru_cache
from itertools import chain, product
from typing import Literal, NamedTuple

from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import Formula, Scope
from sheetgen.game.record import Named, Ref, record

Odds = dict[str, Fraction]
_MOST_TABLE_ROWS = 20  # of a difficulty table that the game leaves to us


@record
class Outcome(Named):
    when: Formula | None = None
    succeeds: bool = False


@record
class Mode(Named):
    """A way of rolling: against a changed target, or read twice with one reading kept."""

    target: Formula | None = None
    extra: Dice | None = None  # dice that only the second reading uses
    also: Formula | None = None  # the second reading
    keep: Literal["better", "worse"] = "better"


@record
class Opposed:
    """How two rolls against each other are settled: the higher score wins."""

    score: Formula
    needs_success: bool = False
    target: Formula | None = None  # each side's, from its own and the one that it is `against`


@record
class Step(Named):
    """A named difficulty."""

    shorthand = "target"
    target: int


@record
class Check(Named):
    """`[checks.ID]`: a kind of roll."""

    dice: Dice
    outcomes: dict[str, Outcome]  # best to worst
    heading: str = ""  # over its targets
    prefer: Literal["low", "high"] = "low"
    modes: dict[str, Mode] = field(default_factory=dict)
    opposed: Opposed | None = None
    ladder: dict[str, Step] = field(default_factory=dict)
    targets: tuple[int, ...] = ()
    measures: dict[str, Formula] = field(default_factory=dict)
    shared: Scope = field(default_factory=dict)  # the game's numbers and tables

    def target_for(self, rating: int, mode: str = "normal") -> int:
        """Return the number that a rating rolls against in this mode."""
        formula = self.modes[mode].target
        return formula.whole({**self.shared, "target": rating}) if formula else rating

    @property
    def is_percentile(self) -> bool:
        """Tell whether its dice have a hundred results, so that a target is a percentage."""
        return len(self.dice.weights) == 100

    @property
    def table_targets(self) -> tuple[int, ...]:
        """Return the targets that the difficulty table has a row for."""
        if self.targets or self.ladder:
            return self.targets or tuple(step.target for step in self.ladder.values())
        if self.is_percentile:
            return tuple(range(10, 101, 10))
        rolls = list(self.dice.weights)
        return tuple(rolls[:: math.ceil(len(rolls) / _MOST_TABLE_ROWS)])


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
    """Return the outcome of one roll against one target."""
    scope = {**check.shared, "roll": roll, "target": target}
    outcome = next(o for o in check.outcomes.values() if o.when is None or o.when(scope))
    return Reading(outcome, roll, target)


def _second_roll(check: Check, mode: Mode, target: int, roll: int, extra: int) -> int:
    """Return the mode's second reading of a roll, which is the roll itself if it has none."""
    scope = {**check.shared, "roll": roll, "target": target, "extra": extra}
    return mode.also.whole(scope) if mode.also else roll


def _preferences(check: Check, mode: Mode, target: int, rolls: Iterable[int]) -> list[Reading]:
    """List what these rolls come to, from the one that would be kept to the one that would not."""
    ranks, sign = list(check.outcomes), 1 if check.prefer == "low" else -1
    return sorted(
        (_plain_reading(check, target, roll) for roll in rolls),
        key=lambda reading: (ranks.index(reading.outcome.id), sign * reading.roll),
        reverse=mode.keep == "worse",
    )


def read_roll(
    check: Check, target: int, roll: int, mode: str = "normal", extra: int = 0
) -> Reading:
    """Return what a roll comes to, for a rating of `target`, in a mode."""
    rule = check.modes[mode]
    rolls = [roll, _second_roll(check, rule, target, roll, extra)]
    return _preferences(check, rule, check.target_for(target, mode), rolls)[0]


@lru_cache(maxsize=20)
def _pairs(check: Check, mode: Mode, target: int) -> Counter[tuple[int, int]]:
    """Count the ways to get each roll with each second reading."""
    pairs: Counter[tuple[int, int]] = Counter()
    extras = mode.extra.weights if mode.extra else {0: 1}
    for (roll, ways), (extra, more) in product(check.dice.weights.items(), extras.items()):
        pairs[roll, _second_roll(check, mode, target, roll, extra)] += ways * more
    return pairs


@lru_cache(maxsize=1_000)
def _readings(check: Check, target: int, mode: str, final: int) -> Counter[Reading]:
    """Count the ways to end with each reading.

    `final` is the number that is rolled against, once the mode has changed the `target`.
    """
    rule = check.modes[mode]
    uses_target = rule.also and "target" in rule.also.names
    pairs = _pairs(check, rule, target if uses_target else 0)  # so that targets share the cache
    order = _preferences(check, rule, final, set(chain.from_iterable(pairs)))
    places = {reading.roll: place for place, reading in enumerate(order)}
    counts = [0] * len(order)
    for (first, second), ways in pairs.items():
        counts[min(places[first], places[second])] += ways
    return +Counter(dict(zip(order, counts, strict=True)))


def _shares(ways: dict[str, int]) -> Odds:
    """Turn counts of ways into chances."""
    return {name: Fraction(count, sum(ways.values())) for name, count in ways.items()}


def odds(check: Check, target: int, mode: str = "normal") -> Odds:
    """Return the chance of each outcome, by its id."""
    ways = dict.fromkeys(check.outcomes, 0)
    for reading, count in _readings(check, target, mode, check.target_for(target, mode)).items():
        ways[reading.outcome.id] += count
    return _shares(ways)


@lru_cache(maxsize=10_000)
def chance(check: Check, target: int, mode: str = "normal") -> Fraction:
    """Return the chance of any kind of success."""
    shares = odds(check, target, mode)
    return sum((shares[o.id] for o in check.outcomes.values() if o.succeeds), Fraction())


def measure(check: Check, formula: Formula, reading: Reading) -> int:
    """Work out a number from a finished roll. The formula may ask for any outcome by name."""
    scope = {name: name == reading.outcome.id for name in check.outcomes}
    facts = {"roll": reading.roll, "target": reading.target, "succeeds": reading.outcome.succeeds}
    return formula.whole({**check.shared, **scope, **facts})


def opposed_odds(check: Check, target: int, against: int, mode: str = "normal") -> Odds:
    """Return the chances to win, tie and lose, and that both fail if that decides nothing."""
    rule = check.opposed
    assert rule

    def standings(readings: Counter[Reading]) -> Counter[tuple[bool, int]]:
        """Count the ways to reach each standing: whether the roll counts, and its score."""
        ways: Counter[tuple[bool, int]] = Counter()
        for reading, count in readings.items():
            stands = reading.outcome.succeeds or not rule.needs_success
            ways[stands, measure(check, rule.score, reading) if stands else 0] += count
        return ways

    ways = {"win": 0, "tie": 0, "lose": 0} | ({"both_fail": 0} if rule.needs_success else {})
    finals = [check.target_for(target, mode), check.target_for(against)]
    if rule.target:
        first, second = finals
        sides = [{"target": first, "against": second}, {"target": second, "against": first}]
        finals = [rule.target.whole({**check.shared, **side}) for side in sides]
    ours = standings(_readings(check, target, mode, finals[0]))
    theirs = standings(_readings(check, against, "normal", finals[1]))
    below, total = 0, theirs.total()  # below: their ways to stand lower than this
    for standing in sorted(ours | theirs):
        own, same = ours[standing], theirs[standing]
        ways["win"] += own * below
        ways["tie" if standing[0] else "both_fail"] += own * same
        ways["lose"] += own * (total - below - same)
        below += same
    return _shares(ways)


def repeat_odds(check: Check, repeat: Repeat, target: int) -> Odds:
    """Return the chance of each ending. Rolls that change nothing are made again, and drop out."""
    shares = odds(check, target)
    telling = shares[repeat.tally] + sum(shares[outcome] for outcome in repeat.ends)
    endings = dict.fromkeys([*repeat.ends.values(), repeat.tally_ends], Fraction())
    if not telling:
        return endings
    reached = Fraction(1)  # the chance of getting as far as this mark of the tally
    for _ in range(repeat.times):
        for outcome, ending in repeat.ends.items():
            endings[ending] += reached * shares[outcome] / telling
        reached *= shares[repeat.tally] / telling
    endings[repeat.tally_ends] += reached
    return endings
