"""A game's rolls, and their exact odds."""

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
    target: Formula | None = None  # each side's, from its own and the one that it is `against`


@record
class Step(Named):
    """A named difficulty."""

    shorthand = "target"
    target: int


@record
class Check(Named):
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
        """The number to roll against."""
        formula = self.modes[mode].target
        return formula.whole({**self.shared, "target": rating}) if formula else rating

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


def _second_roll(check: Check, mode: Mode, target: int, roll: int, extra: int) -> int:
    scope = {**check.shared, "roll": roll, "target": target, "extra": extra}
    return mode.also.whole(scope) if mode.also else roll


def _preferences(check: Check, mode: Mode, target: int, rolls: Iterable[int]) -> list[Reading]:
    """What these rolls come to, from the one that would be kept to the one that would not."""
    ranks, sign = list(check.outcomes), 1 if check.prefer == "low" else -1
    return sorted(
        (_plain_reading(check, target, roll) for roll in rolls),
        key=lambda reading: (ranks.index(reading.outcome.id), sign * reading.roll),
        reverse=mode.keep == "worse",
    )


def read_roll(
    check: Check, target: int, roll: int, mode: str = "normal", extra: int = 0
) -> Reading:
    rule = check.modes[mode]
    return _preferences(
        check,
        rule,
        check.target_for(target, mode),
        [roll, _second_roll(check, rule, target, roll, extra)],
    )[0]


@lru_cache(maxsize=20)
def _pairs(check: Check, mode: Mode, target: int) -> Counter[tuple[int, int]]:
    """The ways to get each roll with each second reading."""
    pairs: Counter[tuple[int, int]] = Counter()
    extras = mode.extra.weights if mode.extra else {0: 1}
    for (roll, ways), (extra, more) in product(check.dice.weights.items(), extras.items()):
        pairs[roll, _second_roll(check, mode, target, roll, extra)] += ways * more
    return pairs


@lru_cache(maxsize=1_000)
def _readings(check: Check, target: int, mode: str, final: int) -> Counter[Reading]:
    """`final` is the number that is rolled against, once the mode has changed it."""
    rule = check.modes[mode]
    pairs = _pairs(check, rule, target if rule.also and "target" in rule.also.names else 0)
    order = _preferences(check, rule, final, set(chain.from_iterable(pairs)))
    places, counts = {reading.roll: place for place, reading in enumerate(order)}, [0] * len(order)
    for (first, second), ways in pairs.items():
        counts[min(places[first], places[second])] += ways
    return +Counter(dict(zip(order, counts, strict=True)))


def _shares(ways: dict[str, int]) -> Odds:
    return {name: Fraction(count, sum(ways.values())) for name, count in ways.items()}


def odds(check: Check, target: int, mode: str = "normal") -> Odds:
    ways = dict.fromkeys(check.outcomes, 0)
    for reading, count in _readings(check, target, mode, check.target_for(target, mode)).items():
        ways[reading.outcome.id] += count
    return _shares(ways)


@lru_cache(maxsize=10_000)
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

    ways = {"win": 0, "tie": 0, "lose": 0} | ({"both_fail": 0} if rule.needs_success else {})
    finals = [check.target_for(target, mode), check.target_for(against)]
    if rule.target:
        sides = ({"target": own, "against": other} for own, other in (finals, finals[::-1]))
        finals = [rule.target.whole({**check.shared, **side}) for side in sides]
    ours = standings(_readings(check, target, mode, finals[0]))
    theirs = standings(_readings(check, against, "normal", finals[1]))
    below, total = 0, theirs.total()
    for standing in sorted(ours | theirs):
        own, same = ours[standing], theirs[standing]
        ways["win"] += own * below
        ways["tie" if standing[0] else "both_fail"] += own * same
        ways["lose"] += own * (total - below - same)
        below += same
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
