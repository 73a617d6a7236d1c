"""What formulas can do with their values: numbers, dice, columns of numbers, and names.

A column is a plain tuple. A row that doesn't count, as of a stowed thing, holds None.
"""

import ast
import math
import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from sheetgen import limits
from sheetgen.formulas import sums
from sheetgen.formulas.sums import DiceSum, Number
from sheetgen.language import original
from sheetgen.names import match_key, quoted

_LARGEST = 10**limits.FORMULA_DIGITS


class Names(tuple[str, ...]):
    """What a character has chosen. It equals any one of them, however that is spelt."""

    __hash__ = tuple.__hash__
    keys: set[str]

    def __new__(cls, names: Iterable[str], others: Iterable[str] = ()) -> "Names":
        """Hold some names. `others` are more names for the same things."""
        made = super().__new__(cls, names)
        made.keys = set(map(match_key, (*made, *map(original, made), *others)))
        return made

    def __eq__(self, other: object) -> bool:
        return match_key(str(other)) in self.keys

    def __ne__(self, other: object) -> bool:
        return not self == other


def number(value: object) -> Number:
    """Return a value if it is a number within the limit, and raise an error if not."""
    if not isinstance(value, int | Fraction):
        what = quoted(value) if isinstance(value, str) else "a list"
        raise TypeError(f"{what} is not a number")
    if abs(value.numerator) >= _LARGEST or value.denominator >= _LARGEST:
        raise OverflowError(f"a number passes the limit of {limits.FORMULA_DIGITS} digits")
    return value


def spread(values: tuple[Any, ...]) -> list[Number]:
    """Return the numbers among a function's arguments, each of which may be a whole column."""
    columns = (value if type(value) is tuple else [value] for value in values)
    return [number(row) for column in columns for row in column if row is not None]


def count(*values: object) -> int:
    """Return the length of a list, for count() in a formula."""
    if len(values) != 1 or not isinstance(values[0], tuple):
        raise TypeError("count() takes one list, such as count(talents)")
    return len(values[0])


def is_in(name: str, names: object) -> bool | tuple[bool | None, ...]:
    """Tell whether a list has a name; or for a column of lists, tell it row by row."""
    if type(names) is tuple:
        return tuple(None if row is None else row == name for row in names)
    if not isinstance(names, Names):
        raise TypeError("`in` needs a list after it")
    return names == name


def _swap_digits(roll: int) -> int:
    """Read a percentile roll the other way round: 27 is 72, and 100 stays 100."""
    return roll % 10 * 10 + roll // 10 % 10 if roll % 100 else roll


ROUNDING: dict[str, Callable[[Any], Number]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda n: math.floor(n + Fraction(1, 2)),
}
OF_ONE: dict[str, Callable[[Any], Number]] = {
    **ROUNDING,
    "abs": abs,
    "tens": lambda n: n // 10,
    "ones": lambda n: math.floor(n) % 10,
    "doubles": lambda n: n % 10 == n // 10 % 10,
    "swap_digits": _swap_digits,
}
OF_MANY: dict[str, Callable[[list[Number]], Number]] = {
    "min": lambda numbers: min(numbers, default=0),
    "max": lambda numbers: max(numbers, default=0),
    "sum": sum,
}
FUNCTIONS = [*OF_ONE, *OF_MANY]
OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: Fraction,
    ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod,
    ast.USub: operator.neg, ast.UAdd: operator.pos, ast.Not: operator.not_,
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le,
    ast.Gt: operator.gt, ast.GtE: operator.ge,
}  # fmt: skip


def apply(function: Callable[..., Any], *values: Any) -> Any:
    """Apply a function to numbers; to columns, row by row; or to dice."""
    if columns := [len(value) for value in values if type(value) is tuple]:
        if len(set(columns)) > 1:
            raise TypeError("its columns are of different lists")
        rows = zip(*(v if type(v) is tuple else (v,) * columns[0] for v in values), strict=True)
        return tuple(None if any(v is None for v in row) else apply(function, *row) for row in rows)
    if any(isinstance(value, DiceSum) for value in values):
        return _with_dice(function, *(v if isinstance(v, DiceSum) else number(v) for v in values))
    return function(*map(number, values))


def _with_dice(function: Callable[..., Any], a: Any, b: Any = None) -> Number | DiceSum:
    """Apply a function to one or two values, of which one at least is dice."""
    if function in ROUNDING.values():
        return sums.rounded(a, function)
    if function in (operator.pos, operator.neg):
        return sums.scale(a, -1 if function is operator.neg else 1)
    if function in (operator.add, operator.sub):
        return sums.add(a, sums.scale(b, -1 if function is operator.sub else 1))
    if function is operator.mul and isinstance(b, DiceSum):
        a, b = b, a
    if isinstance(b, DiceSum) or function not in (operator.mul, Fraction, operator.floordiv):
        raise TypeError("dice can only be added, subtracted, and multiplied or divided by a number")
    scaled = sums.scale(a, b if function is operator.mul else Fraction(1, b))
    return apply(math.floor, scaled) if function is operator.floordiv else scaled
