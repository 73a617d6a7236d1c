"""Improvement: a roll for each marked skill, and a gain for those that pass."""

from collections import defaultdict
from dataclasses import field
from fractions import Fraction
from functools import cache

from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import Formula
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
    one_roll: bool = False
    training: int = 0
    compare: dict[str, Alternative] = field(default_factory=dict)

    def improves(self, rating: int, roll: int) -> bool:
        return bool(self.when({"rating": rating, "roll": roll}))

    def chance(self, rating: int) -> Fraction:
        passing = (p for roll, p in self.dice.chances.items() if self.improves(rating, roll))
        return sum(passing, Fraction())

    def checks_needed(self, start: int, goal: int, gain: Dice) -> Fraction | None:
        """How many checks it takes on average to reach the goal, or None if it may never."""
        rises = {points: p for points, p in gain.chances.items() if points > 0}
        needed: dict[int, Fraction] = {}
        for rating in range(goal - 1, start - 1, -1):
            chance = self.chance(rating)
            if not (moving := chance * sum(rises.values())):
                return None
            onward = sum(p * needed.get(rating + points, 0) for points, p in rises.items())
            needed[rating] = (1 + chance * onward) / moving
        return needed.get(start, Fraction())

    def averages(self, start: int, gain: Dice, checks: int) -> list[float]:
        """The average rating after each check. It is only drawn, so floats will do."""
        spread, averages = {start: 1.0}, [float(start)]
        chance = cache(lambda rating: float(self.chance(rating)))
        for _ in range(checks):
            before, spread = spread, defaultdict(float)
            for rating, share in before.items():
                spread[rating] += share * (1 - chance(rating))
                for points, p in gain.chances.items() if chance(rating) else ():
                    spread[rating + points] += share * chance(rating) * float(p)
            averages.append(sum(rating * share for rating, share in spread.items()))
        return averages
