"""One-line formulas: exact arithmetic over named values, and nothing else.

Python's parser supplies the grammar. Every word is swapped for a stand-in first, so that DEF and
CLASS are ordinary names, and the tree is turned into closures: no user's text is ever executed.
"""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NoReturn

from sheetgen import limits
from sheetgen.names import quoted
from sheetgen.problems import Failure, Place

Value = int | Fraction | str
Scope = Mapping[str, Any]  # values by name, and a game's own functions by "name()"
Step = Callable[[Scope], Any]

DICE = r"[0-9]*[dD](?:[0-9]+|%)(?:[kK][hHlL][0-9]+)?(?!\w)"
_WORD = re.compile(rf""""[^"]*"|'[^']*'|{DICE}|[0-9]+(?:\.[0-9]+)?|[^\W0-9]\w*(?:\.\w+)*""")
_SIGNS = str.maketrans({"×": "*", "÷": "/", "−": "-", "–": "-", "≤": "<=", "≥": ">=", "≠": "!="})
_KEYWORDS = {"and", "or", "not", "if", "else"}
_LARGEST = 10**limits.FORMULA_DIGITS


def _number(value: object) -> int | Fraction:
    if not isinstance(value, int | Fraction):
        what = quoted(value) if isinstance(value, str) else "a list"
        raise TypeError(f"{what} is not a number")
    if abs(value.numerator) >= _LARGEST or value.denominator >= _LARGEST:
        raise OverflowError(f"a number passes the limit of {limits.FORMULA_DIGITS} digits")
    return value


def _spread(values: tuple[Any, ...]) -> list[int | Fraction]:
    return [_number(n) for value in values for n in (value if type(value) is tuple else [value])]


def _swap_digits(roll: int) -> int:
    return roll % 10 * 10 + roll // 10 % 10 if roll % 100 else roll


_OF_ONE: dict[str, Callable[[Any], Value]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda n: math.floor(n + Fraction(1, 2)),
    "abs": abs,
    "tens": lambda n: n // 10,
    "ones": lambda n: math.floor(n) % 10,
    "doubles": lambda n: n % 10 == n // 10 % 10,
    "swap_digits": _swap_digits,
}
_OF_MANY: dict[str, Callable[[list[int | Fraction]], Value]] = {
    "min": lambda numbers: min(numbers, default=0),
    "max": lambda numbers: max(numbers, default=0),
    "sum": sum,
}
FUNCTIONS = [*_OF_ONE, *_OF_MANY]
_OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: Fraction,
    ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod,
    ast.USub: operator.neg, ast.UAdd: operator.pos, ast.Not: operator.not_,
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le,
    ast.Gt: operator.gt, ast.GtE: operator.ge,
}  # fmt: skip


class Formula:
    def __init__(self, text: str, place: Place) -> None:
        self.text, self.place = text.strip(), place
        self.words: dict[str, str] = {}  # by stand-in
        self.names: set[str] = set()
        self.dice: dict[str, str] = {}  # by stand-in, so that "d6 + d6" is two dice
        if len(text) > limits.FORMULA_LENGTH:
            self.fail(f"is past the limit of {limits.FORMULA_LENGTH:,} characters. Split it up")
        masked = _WORD.sub(self._mask, " ".join(self.text.translate(_SIGNS).split()))
        try:
            if re.search(r"[^\w ()+\-*/%<>=!,]|\*\*", masked):
                self.fail("has a sign that formulas lack. They have + - * / ( ) < <= == != >= >")
            self.tree = ast.parse(re.sub(r"(?<![<>=!])=(?!=)", "==", masked).strip(), mode="eval")
        except (SyntaxError, RecursionError, MemoryError):
            self.fail("can't be read. Check its brackets, and put a sign between values: dex * 2")
        self._run = self._compile(self.tree.body, 0)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.text, self.place)

    def __call__(self, scope: Scope) -> Value:
        try:
            value: Value = self._run(scope)
            if isinstance(value, str):
                return value
            return value.numerator if _number(value).denominator == 1 else value
        except ZeroDivisionError:
            self.fail("divides by zero. Guard the divisor, as in max(1, size)")
        except (TypeError, OverflowError) as error:
            self.fail(f"can't be worked out: {error}")

    def whole(self, scope: Scope) -> int:
        value = self(scope)
        if not isinstance(value, int):
            self.fail(f"gives {value}, where a whole number is needed")
        return value

    def known(self, scope: Scope) -> bool:
        return all(name in scope for name in self.names)

    def fail(self, reason: str) -> NoReturn:
        raise Failure.at(self.place, f"{quoted(self.text)} {reason}.") from None

    def may_be_fraction(self, node: ast.AST | None = None) -> bool:
        match node := node or self.tree.body:
            case ast.Call(func=ast.Name(id=name)) if self.words[name] not in {"abs", *_OF_MANY}:
                return False
            case ast.Compare() | ast.BinOp(op=ast.FloorDiv()):
                return False
            case ast.Div():
                return True
            case ast.Name(id=name):
                return bool(re.fullmatch(r"[0-9]+\.[0-9]+", self.words[name]))
        return any(map(self.may_be_fraction, ast.iter_child_nodes(node)))

    def _mask(self, found: re.Match[str]) -> str:
        word = found[0] if found[0][0] in "\"'" else found[0].casefold()
        if word in _KEYWORDS:
            return f" {word} "
        self.words[stand_in := f"_{len(self.words)}"] = word
        return f" {stand_in} "

    def _compile(self, node: ast.expr, depth: int) -> Step:
        if depth > limits.FORMULA_DEPTH:
            self.fail(f"is past the limit of {limits.FORMULA_DEPTH} steps deep. Split it up")

        def steps(*nodes: ast.expr) -> list[Step]:
            return [self._compile(child, depth + 1) for child in nodes]

        match node:
            case ast.Name(id=stand_in) if stand_in in self.words:
                return self._word(stand_in)
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
                (a, b), apply = steps(left, right), _OPERATORS[type(op)]
                return lambda scope: apply(_number(a(scope)), _number(b(scope)))
            case ast.UnaryOp(op=sign, operand=operand):
                (a,), apply = steps(operand), _OPERATORS[type(sign)]
                return lambda scope: apply(_number(a(scope)))
            case ast.BoolOp(op=joiner, values=values):
                parts, join = steps(*values), all if isinstance(joiner, ast.And) else any
                return lambda scope: join(part(scope) for part in parts)
            case ast.Compare(left=left, ops=ops, comparators=rest):
                a, *parts = steps(left, *rest)
                links = list(zip((_OPERATORS[type(op)] for op in ops), parts, strict=True))
                return lambda scope: _chain(a(scope), links, scope)
            case ast.IfExp(test=test, body=body, orelse=orelse):
                when, a, b = steps(test, body, orelse)
                return lambda scope: a(scope) if when(scope) else b(scope)
            case ast.Call(func=ast.Name(id=name), args=args, keywords=[]) if name in self.words:
                return self._call(self.words[name], steps(*args))
        self.fail("can't be read. Put a sign between values, and commas only in a function's ( )")

    def _word(self, stand_in: str) -> Step:
        word = self.words[stand_in]
        constant: Value
        if re.fullmatch(DICE, word):
            self.dice[stand_in] = word
            return operator.itemgetter("#" + stand_in)
        if word[0] in "\"'":
            constant = word[1:-1]
        elif word[0] in "0123456789":
            constant = Fraction(word) if "." in word else int(word)
        else:
            self.names.add(word)
            return operator.itemgetter(word)
        return lambda _: constant

    def _call(self, name: str, args: list[Step]) -> Step:
        if name in _OF_MANY:
            return lambda scope: _OF_MANY[name](_spread(tuple(arg(scope) for arg in args)))
        if name in _OF_ONE:
            if len(args) != 1:
                self.fail(f"gives {name}() {len(args)} values. It takes one")
            return lambda scope: _OF_ONE[name](_number(args[0](scope)))
        self.names.add(f"{name}()")
        return lambda scope: scope[f"{name}()"](*(arg(scope) for arg in args))


def _chain(left: Value, links: list[tuple[Callable[..., Any], Step]], scope: Scope) -> bool:
    """Whether every link of a comparison such as `1 <= roll <= 5` holds."""
    for holds, step in links:
        right = step(scope)
        if holds not in (operator.eq, operator.ne):
            _number(left), _number(right)
        if not holds(left, right):
            return False
        left = right
    return True
