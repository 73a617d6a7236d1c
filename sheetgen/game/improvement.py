"""Improvement: a roll for each marked skill, and a gain for those that pass."""

from collections import defaultdict
from dataclasses import field
from fractions import Fraction
from functools import cache, lru_cache

from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import Formula, Scope
from sheetgen.game.record import Named, Ref, record
from sheetgen.problems import Place

_NO_ROLL = {0: 1}  # as weights: one way to get a roll that nothing looks at
_NO_VALUES: Scope = {}


@record
class Alternative(Named):
    """Another rule's gain, for the booklet to compare."""

    shorthand = "gain"
    gain: Dice


@record
class Improvement:
    """`[improvement]`: the rule that `advance` follows, and its odds."""

    place: Place
    of: tuple[Ref, ...]
    dice: Dice | None = None  # None if there is no roll
    when: Formula | None = None  # None if every marked skill gains
    gain: tuple[Dice, ...]  # the player chooses among several
    otherwise: Dice | None = None  # the gain when the roll fails
    one_roll: bool = False
    training: int = 0
    compare: dict[str, Alternative] = field(default_factory=dict)
    shared: Scope = field(default_factory=dict)  # the game's numbers and tables

    def improves(self, rating: int, roll: int, scope: Scope = _NO_VALUES) -> bool:
        """Tell whether a rating gains on this roll.

        `scope` has the character's values. Without them, as in a booklet, each counts as 0.
        """
        if not self.when:
            return True
        values = {name: scope.get(name, self.shared.get(name, 0)) for name in self.when.names}
        return bool(self.when({**scope, **values, "rating": rating, "roll": roll}))

    def chance(self, rating: int, scope: Scope = _NO_VALUES) -> Fraction:
        """Return the chance that a rating gains."""
        rolls = self.dice.weights if self.dice else _NO_ROLL
        passing = sum(ways for roll, ways in rolls.items() if self.improves(rating, roll, scope))
        return Fraction(passing, sum(rolls.values()))

    def rises(self, rating: int, gain: Dice) -> dict[int, Fraction]:
        """Return the chance of each rise from one check."""
        passing = _usual_chance(self, rating)
        failing_gains = self.otherwise.chances if self.otherwise else {0: Fraction(1)}
        rises: dict[int, Fraction] = defaultdict(Fraction)
        for share, gains in ((passing, gain.chances), (1 - passing, failing_gains)):
            if share:
                for points, chance in gains.items():
                    rises[max(0, points)] += share * chance
        return rises

    def checks_needed(self, start: int, goal: int, gain: Dice) -> Fraction | None:
        """Return how many checks it takes on average to reach the goal, or None if it may never."""
        needed: dict[int, Fraction] = {}
        for rating in range(goal - 1, start - 1, -1):
            rises = self.rises(rating, gain)
            moving = 1 - rises.pop(0, Fraction())
            if not moving:
                return None
            onward = sum(chance * needed.get(rating + rise, 0) for rise, chance in rises.items())
            needed[rating] = (1 + onward) / moving
        return needed.get(start, Fraction())

    def averages(self, start: int, gain: Dice, checks: int) -> list[float]:
        """List the average rating after each check. It is only drawn, so floats will do."""

        @cache
        def rises(rating: int) -> list[tuple[int, float]]:
            return [(rise, float(chance)) for rise, chance in self.rises(rating, gain).items()]

        spread, averages = {start: 1.0}, [float(start)]  # spread: the chance of each rating
        for _ in range(checks):
            before, spread = spread, defaultdict(float)
            for rating, share in before.items():
                for rise, chance in rises(rating):
                    spread[rating + rise] += share * chance
            averages.append(sum(rating * share for rating, share in spread.items()))
        return averages


_usual_chance = lru_cache(maxsize=2_000)(Improvement.chance)
