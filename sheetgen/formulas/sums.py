"""Dice as values. They add, subtract, multiply and halve, and print folded."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction

Number = int | Fraction
Term = tuple[Number, str]  # so many times a part, such as 2d6 or (1d8 + 1)
_PLAIN = re.compile(r"([0-9]*)(d[0-9%]+)")


class DiceSum(str):
    """Its text is how it prints: `1d8 + 1d2`, `2 × (1d8 + 1d6)` or `1d6 + ½(1d4)`."""

    terms: tuple[Term, ...]
    constant: Number
    typed: str = ""  # if it is a game's own text, unchanged

    @classmethod
    def of(cls, terms: Iterable[Term], constant: Number = 0, *, sign: bool = False) -> "DiceSum":
        terms = tuple(_merged(terms))
        parts = [(times < 0, _times(times, part)) for times, part in terms]
        size = constant if constant > 0 else -constant
        parts += [(constant < 0, "½" if size * 2 == 1 else str(size))] if constant else []
        text = "".join(f" {'−' if minus else '+'} {part}" for minus, part in parts)
        made = cls((text[1] if sign or parts[0][0] else "") + text[3:])
        made.terms, made.constant = terms, constant
        return made

    @classmethod
    def part(cls, text: str) -> "DiceSum":
        return cls.of([(1, text)])


def _merged(terms: Iterable[Term]) -> list[Term]:
    """1d6 + 1d6 is 2d6. But 1d6 − 1d6 is two rolls, and 2 × 1d6 is not 2d6."""
    merged: dict[object, Term] = {}
    for index, (times, part) in enumerate(terms):
        plain = _PLAIN.fullmatch(part) if abs(times) == 1 else None
        key = (times, plain[2]) if plain else index
        if plain and key in merged and (earlier := _PLAIN.fullmatch(merged[key][1])):
            part = f"{int(earlier[1] or 1) + int(plain[1] or 1)}{plain[2]}"
        merged[key] = times, part
    return list(merged.values())


def _times(times: Number, part: str) -> str:
    """Without its sign."""
    times = times if times > 0 else -times
    if times == Fraction(1, 2):
        return f"½{part}" if part.startswith("(") else f"½({part})"
    text = part if times.numerator == 1 else f"{times.numerator} × {part}"
    return text if times.denominator == 1 else f"{text} ÷ {times.denominator}"


def add(*values: Number | DiceSum) -> DiceSum:
    terms = [term for value in values if isinstance(value, DiceSum) for term in value.terms]
    return DiceSum.of(terms, sum(v.constant if isinstance(v, DiceSum) else v for v in values))


def scale(value: Number | DiceSum, by: Number) -> Number | DiceSum:
    if not isinstance(value, DiceSum) or not by:
        return 0 if isinstance(value, DiceSum) else value * by
    if abs(by) == 1 or (len(value.terms) == 1 and not value.constant):
        return DiceSum.of([(n * by, part) for n, part in value.terms], value.constant * by)
    if value.terms[0][0] < 0:  # −2 × (1d8 + 1d6), and not 2 × (−1d8 − 1d6)
        return scale(scale(value, -1), -by)
    return DiceSum.of([(by, f"({DiceSum.of(value.terms, value.constant)})")])


def rounded(value: DiceSum, how: Callable[[Number], Number]) -> DiceSum:
    """A share of a roll is rounded at the table, so it can no longer be folded."""
    terms = [
        (n, part) if n.denominator == 1 else (1 if n > 0 else -1, _times(n, part))
        for n, part in value.terms
    ]
    return DiceSum.of(terms, how(value.constant))


class Modifier(int):
    """A number that prints with its sign."""

    def __str__(self) -> str:
        return f"{int(self):+}"

    def __format__(self, spec: str) -> str:
        return format(int(self), spec) if spec else str(self)
