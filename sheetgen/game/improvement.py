"""Improvement: a roll for each marked skill, and a gain for those that pass."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import field
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import Formula, Scope
from sheetgen.game.record import Named, Ref, record
from sheetgen.problems import Place


@record
class Alternative(Named):
    """Another rule's gain, for the booklet to compare."""

    shorthand = "gain"
    gain: Dice


@record
class Improvement:
    place: Place
    of: tuple[Ref, ...]
    dice: Dice
    when: Formula
    gain: tuple[Dice, ...]  # the player chooses among several
    otherwise: Dice | None = None  # the gain when the roll fails
    one_roll: bool = False
    training: int = 0
    compare: dict[str, Alternative] = field(default_factory=dict)
    shared: Scope = field(default_factory=dict)  # the game's numbers and tables

    def improves(self, rating: int, roll: int, scope: Mapping[str, Any] = {}) -> bool:
        """`scope` has the character's values. Without one, as in a booklet, each counts as 0."""
        values = {name: scope.get(name, self.shared.get(name, 0)) for name in self.when.names}
        return bool(self.when({**scope, **values, "rating": rating, "roll": roll}))

    def chance(self, rating: int, scope: Mapping[str, Any] = {}) -> Fraction:
        rolls = self.dice.weights
        passing = sum(ways for roll, ways in rolls.items() if self.improves(rating, roll, scope))
        return Fraction(passing, sum(rolls.values()))

    def rises(self, rating: int, gain: Dice) -> dict[int, Fraction]:
        """The chance of each rise from one check."""
        passing, rises = _usual_chance(self, rating), defaultdict[int, Fraction](Fraction)
        failing = self.otherwise.chances if self.otherwise else {0: Fraction(1)}
        for share, chances in ((passing, gain.chances), (1 - passing, failing)):
            for points, p in chances.items() if share else ():
                rises[max(0, points)] += share * p
        return rises

    def checks_needed(self, start: int, goal: int, gain: Dice) -> Fraction | None:
        """How many checks it takes on average to reach the goal, or None if it may never."""
        needed: dict[int, Fraction] = {}
        for rating in range(goal - 1, start - 1, -1):
            rises = self.rises(rating, gain)
            if not (moving := 1 - rises.pop(0, Fraction())):
                return None
            onward = sum(p * needed.get(rating + points, 0) for points, p in rises.items())
            needed[rating] = (1 + onward) / moving
        return needed.get(start, Fraction())

    def averages(self, start: int, gain: Dice, checks: int) -> list[float]:
        """The average rating after each check. It is only drawn, so floats will do."""
        spread, averages = {start: 1.0}, [float(start)]
        rises = cache(lambda rating: [(n, float(p)) for n, p in self.rises(rating, gain).items()])
        for _ in range(checks):
            before, spread = spread, defaultdict(float)
            for rating, share in before.items():
                for points, p in rises(rating):
                    spread[rating + points] += share * p
            averages.append(sum(rating * share for rating, share in spread.items()))
        return averages


_usual_chance = lru_cache(maxsize=2_000)(Improvement.chance)
