"""Dice notation, such as 3d10, 4d6kh3 or (2d6 + 6) * 5, and its exact distribution."""

import math
import re
from collections import Counter
from fractions import Fraction
from functools import cached_property
from itertools import combinations_with_replacement, product
from random import Random

from sheetgen import limits
from sheetgen.formulas.formula import Formula, Scope
from sheetgen.problems import Place

Weights = dict[int, int]  # for each result, the number of ways to roll it
_TERM = re.compile(r"([0-9]*)d([0-9]+|%)(?:k([hl])([0-9]+))?")


class Dice(Formula):
    """A formula in which dice may stand."""

    def __init__(self, text: str, place: Place) -> None:
        super().__init__(text, place)
        self._terms = [self._term(word) for word in self.dice.values()]

    def _term(self, word: str) -> tuple[int, int, int, bool]:
        found = _TERM.fullmatch(word)
        assert found
        count, sides = int(found[1] or 1), int(found[2].replace("%", "100"))
        keep = int(found[4] or count)
        if not sides or not 1 <= keep <= count:
            self.fail("can't be rolled. Use at least one die, and keep no more than you roll")
        return count, sides, keep, found[3] == "h"

    @cached_property
    def weights(self) -> Weights:
        combinations = 1
        for count, sides, keep, _ in self._terms:
            if count * sides > limits.DICE_FACES:
                self.fail(f"is past the limit of {limits.DICE_FACES:,} faces. Use fewer dice")
            sums = count * (sides - 1) + 1
            combinations *= sums if keep == count else math.comb(count + sides - 1, count)
        if combinations > limits.DICE_COMBINATIONS:
            self.fail(
                f"is past the limit of {limits.DICE_COMBINATIONS:,} dice combinations. "
                "Use fewer or smaller dice"
            )
        weights: Counter[int] = Counter()
        names = ["#" + stand_in for stand_in in self.dice]
        for rolls in product(*(_weights(*term).items() for term in self._terms)):
            scope = {name: total for name, (total, _) in zip(names, rolls, strict=True)}
            weights[self.whole(scope)] += math.prod(ways for _, ways in rolls)
        return dict(sorted(weights.items()))

    @cached_property
    def chances(self) -> dict[int, Fraction]:
        total = sum(self.weights.values())
        return {result: Fraction(ways, total) for result, ways in self.weights.items()}

    @property
    def mean(self) -> Fraction:
        return sum((result * chance for result, chance in self.chances.items()), Fraction())

    @property
    def span(self) -> str:
        return f"{min(self.weights)} to {max(self.weights)}"

    def thrown(self, random: Random, scope: Scope | None = None) -> tuple[int, list[list[int]]]:
        """The result, and the faces that each term showed."""
        totals, shown = dict(scope or {}), []
        for stand_in, (count, sides, keep, highest) in zip(self.dice, self._terms, strict=True):
            if count > limits.DICE_FACES:
                self.fail(f"is past the limit of {limits.DICE_FACES:,} dice. Use fewer")
            shown.append(faces := [random.randint(1, sides) for _ in range(count)])
            totals["#" + stand_in] = sum(sorted(faces, reverse=highest)[:keep])
        return self.whole(totals), shown

    def roll(self, random: Random, scope: Scope | None = None) -> int:
        return self.thrown(random, scope)[0]


def _weights(count: int, sides: int, keep: int, highest: bool) -> Counter[int]:
    faces = range(1, sides + 1)
    weights: Counter[int] = Counter()
    if keep < count:
        for hand in combinations_with_replacement(faces, count):
            repeats = math.prod(map(math.factorial, Counter(hand).values()))
            weights[sum(hand[-keep:] if highest else hand[:keep])] += (
                math.factorial(count) // repeats
            )
        return weights
    weights[0] = 1
    for _ in range(count):
        before, weights = weights, Counter()
        for (total, ways), face in product(before.items(), faces):
            weights[total + face] += ways
    return weights
