"""Dice notation, such as 3d10, 4d6kh3 or (2d6 + 6) * 5, and its exact distribution."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import combinations_with_replacement, product
from random import Random
from typing import NamedTuple

from sheetgen import limits
from sheetgen.formulas.formula import Formula, Scope, rolled_key
from sheetgen.problems import Place

Weights = dict[int, int]  # for each result, the number of ways to roll it
_TERM = re.compile(r"(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)(?:k(?P<end>[hl])(?P<keep>[0-9]+))?")
# Würfel in German, kość in Polish, and кость or дайс in Russian and Ukrainian.
_OTHER_LETTERS = re.compile(r"(?<!\w)([0-9]*)[WwKkКкДд](?=(?:[0-9]+|%)(?![^\WkK]))")


def with_d_for_dice(text: str) -> str:
    """Rewrite dice as other languages have them, such as 2W10 or 3k6, with a d.

    It is for text that is known to be dice, since elsewhere K2 may be a mountain.
    """
    return _OTHER_LETTERS.sub(r"\1d", text)


class _Throw(NamedTuple):
    """Some dice of one size, thrown together: 4d6kh3."""

    dice: int
    sides: int
    keep: int
    keeps_highest: bool

    @property
    def combinations(self) -> int:
        """Count the cases that must be gone through to find its weights."""
        if self.keep == self.dice:
            return self.dice * (self.sides - 1) + 1  # its possible totals
        return math.comb(self.dice + self.sides - 1, self.dice)  # its possible hands

    def total(self, faces: Sequence[int]) -> int:
        """Add up the faces that are kept."""
        return sum(sorted(faces, reverse=self.keeps_highest)[: self.keep])

    def weights(self) -> Counter[int]:
        """Count the ways to roll each total."""
        faces = range(1, self.sides + 1)
        weights: Counter[int] = Counter()
        if self.keep < self.dice:
            for hand in combinations_with_replacement(faces, self.dice):
                repeats = math.prod(map(math.factorial, Counter(hand).values()))
                weights[self.total(hand)] += math.factorial(self.dice) // repeats
            return weights
        weights[0] = 1
        for _ in range(self.dice):
            before, weights = weights, Counter()
            for (total, ways), face in product(before.items(), faces):
                weights[total + face] += ways
        return weights


class Dice(Formula):
    """A formula in which dice may stand."""

    def __init__(self, text: str, place: Place) -> None:
        super().__init__(text, place)
        # A scope gives each throw's total under the key that it has here.
        self._throws = {rolled_key(key): self._throw(word) for key, word in self.dice.items()}

    def _throw(self, word: str) -> _Throw:
        """Read one word of dice, such as 4d6kh3."""
        found = _TERM.fullmatch(word)
        assert found
        count, sides = int(found["count"] or 1), int(found["sides"].replace("%", "100"))
        keep = int(found["keep"] or count)
        if not sides or not 1 <= keep <= count:
            self.fail("can't be rolled. Use at least one die, and keep no more than you roll")
        return _Throw(count, sides, keep, found["end"] == "h")

    @cached_property
    def weights(self) -> Weights:
        """Count the ways to roll each result, from the lowest result to the highest."""
        throws = self._throws.values()
        if self.names:
            self.fail(f"uses {min(self.names)}, where only dice and numbers can stand")
        if any(throw.dice * throw.sides > limits.DICE_FACES for throw in throws):
            self.fail(f"is past the limit of {limits.DICE_FACES:,} faces. Use fewer dice")
        if math.prod(throw.combinations for throw in throws) > limits.DICE_COMBINATIONS:
            most = f"{limits.DICE_COMBINATIONS:,} dice combinations"
            self.fail(f"is past the limit of {most}. Use fewer or smaller dice")
        weights: Counter[int] = Counter()
        for rolls in product(*(throw.weights().items() for throw in throws)):
            scope = {key: total for key, (total, _) in zip(self._throws, rolls, strict=True)}
            weights[self.whole(scope)] += math.prod(ways for _, ways in rolls)
        return dict(sorted(weights.items()))

    @cached_property
    def chances(self) -> dict[int, Fraction]:
        """Return the chance of each result."""
        total = sum(self.weights.values())
        return {result: Fraction(ways, total) for result, ways in self.weights.items()}

    @property
    def mean(self) -> Fraction:
        return sum((result * chance for result, chance in self.chances.items()), Fraction())

    @property
    def lowest(self) -> int:
        return min(self.weights)

    @property
    def highest(self) -> int:
        return max(self.weights)

    @property
    def span(self) -> str:
        """Say what it can roll: "3 to 18"."""
        return f"{self.lowest} to {self.highest}"

    def thrown(self, random: Random, scope: Scope | None = None) -> tuple[int, list[list[int]]]:
        """Roll, and return the result and the faces that each throw showed."""
        totals, shown = dict(scope or {}), []
        for key, throw in self._throws.items():
            if throw.dice > limits.DICE_FACES:
                self.fail(f"is past the limit of {limits.DICE_FACES:,} dice. Use fewer")
            faces = [random.randint(1, throw.sides) for _ in range(throw.dice)]
            shown.append(faces)
            totals[key] = throw.total(faces)
        return self.whole(totals), shown

    def roll(self, random: Random, scope: Scope | None = None) -> int:
        """Roll, and return the result. `scope` has any values that it names."""
        return self.thrown(random, scope)[0]
