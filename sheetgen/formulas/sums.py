"""Values that print in a way of their own: dice, which add up and fold; modifiers; and money."""

import math
import re
from collections.abc import Callable, Iterable
from fractions import Fraction

Number = int | Fraction
Term = tuple[Number, str]  # so many times a part, such as 2d6 or (1d8 + 1)
_HALF = Fraction(1, 2)
_PLAIN = re.compile(r"([0-9]*)(d[0-9%]+)")


class DiceSum(str):
    """Dice as a value. Its text is how it prints: `2 × (1d8 + 1d6)`, or `1d6 + ½(1d4)`."""

    terms: tuple[Term, ...]
    constant: Number
    typed: str = ""  # if it is a game's own text, unchanged

    @classmethod
    def of(cls, terms: Iterable[Term], constant: Number = 0, *, sign: bool = False) -> "DiceSum":
        """Add terms and a number up. With `sign`, the text starts with + or −."""
        terms = tuple(_merged(terms))
        parts = [(_sign(times), _times(times, part)) for times, part in terms]
        if constant:
            size = _size(constant)
            parts.append((_sign(constant), "½" if size == _HALF else str(size)))
        (first_sign, text), *others = parts
        if sign or first_sign == "−":
            text = first_sign + text
        made = cls(text + "".join(f" {each_sign} {part}" for each_sign, part in others))
        made.terms, made.constant = terms, constant
        return made

    @classmethod
    def part(cls, text: str) -> "DiceSum":
        """Return a sum of one part, such as 2d6."""
        return cls.of([(1, text)])


def _sign(number: Number) -> str:
    return "−" if number < 0 else "+"


def _size(number: Number) -> Number:
    return number if number > 0 else -number


def _merged(terms: Iterable[Term]) -> list[Term]:
    """Join like dice: 1d6 + 1d6 is 2d6. But 1d6 − 1d6 is two rolls, and 2 × 1d6 is not 2d6."""
    merged: dict[object, Term] = {}
    for index, (times, part) in enumerate(terms):
        plain = _PLAIN.fullmatch(part) if abs(times) == 1 else None
        key = (times, plain[2]) if plain else index
        if plain and key in merged and (earlier := _PLAIN.fullmatch(merged[key][1])):
            part = f"{int(earlier[1] or 1) + int(plain[1] or 1)}{plain[2]}"
        merged[key] = times, part
    return list(merged.values())


def _times(times: Number, part: str) -> str:
    """Write a term without its sign: `2 × 1d6`, `½(1d4)` or `1d6 ÷ 3`."""
    times = _size(times)
    if times == _HALF:
        return f"½{part}" if part.startswith("(") else f"½({part})"
    text = part if times.numerator == 1 else f"{times.numerator} × {part}"
    return text if times.denominator == 1 else f"{text} ÷ {times.denominator}"


def add(*values: Number | DiceSum) -> DiceSum:
    """Add up numbers and dice, of which at least one is dice."""
    terms = [term for value in values if isinstance(value, DiceSum) for term in value.terms]
    return DiceSum.of(terms, sum(v.constant if isinstance(v, DiceSum) else v for v in values))


def scale(value: Number | DiceSum, by: Number) -> Number | DiceSum:
    """Multiply a number or dice by a number."""
    if not isinstance(value, DiceSum):
        return value * by
    if not by:
        return 0
    if abs(by) == 1 or (len(value.terms) == 1 and not value.constant):
        return DiceSum.of([(n * by, part) for n, part in value.terms], value.constant * by)
    if value.terms[0][0] < 0:  # −2 × (1d8 + 1d6), and not 2 × (−1d8 − 1d6)
        return scale(scale(value, -1), -by)
    return DiceSum.of([(by, f"({DiceSum.of(value.terms, value.constant)})")])


def rounded(value: DiceSum, how: Callable[[Number], Number]) -> DiceSum:
    """Round dice. A share of a roll is rounded at the table, so it becomes a part of its own."""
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


class Money(str):
    """A sum to the nearest hundredth. Its text is how it prints: `12`, `0.50` or `−3.25`."""

    amount: Number

    @classmethod
    def of(cls, amount: Number) -> "Money":
        """Round a number to hundredths, halves up."""
        hundredths = math.floor(amount * 100 + _HALF)
        whole, part = divmod(abs(hundredths), 100)
        text = f"{whole}.{part:02}" if part else str(whole)
        made = cls(f"−{text}" if hundredths < 0 else text)
        made.amount = Fraction(hundredths, 100) if part else hundredths // 100
        return made
