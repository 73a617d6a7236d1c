"""One-line formulas: exact arithmetic over named values, and nothing else.

Python's parser supplies the grammar. Every word is swapped for a stand-in first, so that DEF and
CLASS are ordinary names, and the tree is turned into closures: no user's text is ever executed.
"""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any, NoReturn

from sheetgen import limits
from sheetgen.formulas.operations import OF_MANY, OF_ONE, OPERATORS, apply, is_in, number, spread
from sheetgen.formulas.sums import DiceSum
from sheetgen.language import original
from sheetgen.names import quoted
from sheetgen.problems import Failure, Place

Value = int | Fraction | str
Scope = Mapping[str, Any]  # values by name, and a game's own functions by "name()"
Step = Callable[[Scope], Any]

DICE = r"[0-9]*[dD](?:[0-9]+|%)(?:[kK][hHlL][0-9]+)?(?!\w)"
_WORD = re.compile(rf""""[^"]*"|'[^']*'|{DICE}|[0-9]+(?:\.[0-9]+)?|[^\W0-9]\w*(?:\.\w+)*""")
_SIGNS = str.maketrans({"×": "*", "÷": "/", "−": "-", "–": "-", "≤": "<=", "≥": ">=", "≠": "!="})
_KEYWORDS = {"and", "or", "not", "if", "else"}
_NOTHING = {"", "none", "-", "–", "—"}


class Formula:
    def __init__(self, text: str, place: Place) -> None:
        self.text, self.place = text.strip(), place
        self.words: dict[str, str] = {}  # by stand-in
        self.names: set[str] = set()
        self.dice: dict[str, str] = {}  # by stand-in, so that "d6 + d6" is two dice
        self.compared: list[tuple[str, str]] = []  # each name, and the text it is compared with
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
            if isinstance(value, str | bool):
                return value if isinstance(value, str) else int(value)
            return int(value) if number(value).denominator == 1 else value
        except ZeroDivisionError:
            self.fail("divides by zero. Guard the divisor, as in max(1, size)")
        except (TypeError, OverflowError) as error:
            self.fail(f"can't be worked out: {error}")

    def whole(self, scope: Scope) -> int:
        value = as_number(self(scope))
        if not isinstance(value, int):
            self.fail(f"gives {value}, where a whole number is needed")
        return value

    def rounded(self, value: int | Fraction) -> int:
        """Refuses a fraction."""
        if not isinstance(value, int):
            self.fail(f"gives {value}. Say how it rounds: floor(), ceil() or round()")
        return value

    @property
    def is_a_call(self) -> bool:
        return isinstance(self.tree.body, ast.Call)

    def known(self, scope: Scope) -> bool:
        return all(name in scope for name in self.names)

    def fail(self, reason: str) -> NoReturn:
        raise Failure.at(self.place, f"{quoted(self.text)} {reason}.") from None

    def may_be_fraction(self, node: ast.AST | None = None) -> bool:
        match node := node or self.tree.body:
            case ast.Call(func=ast.Name(id=name)) if self.words[name] not in {"abs", *OF_MANY}:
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
        after_text = found.string[: found.start()].rstrip().endswith(("'", '"'))
        if word in _KEYWORDS or (word == "in" and after_text):  # elsewhere it may be a rating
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
            case ast.BinOp(left=left, op=op, right=right) if type(op) in OPERATORS:
                (a, b), function = steps(left, right), OPERATORS[type(op)]
                return lambda scope: _calculate(function, a(scope), b(scope))
            case ast.UnaryOp(op=sign, operand=operand):
                (a,), function = steps(operand), OPERATORS[type(sign)]
                return lambda scope: _calculate(function, a(scope))
            case ast.BoolOp(op=joiner, values=values):
                parts, join = steps(*values), all if isinstance(joiner, ast.And) else any
                return lambda scope: join(part(scope) for part in parts)
            case ast.Compare(left=left, ops=[ast.In()], comparators=[right]):
                a, b = steps(left, right)
                return lambda scope: is_in(a(scope), b(scope))
            case ast.Compare(left=left, ops=ops, comparators=rest) if {*map(type, ops)} <= {
                *OPERATORS
            }:
                a, *parts = steps(left, *rest)
                a = self._choice(left, rest[0], a)
                links = list(zip((OPERATORS[type(op)] for op in ops), parts, strict=True))
                return lambda scope: _chain(a(scope), links, scope)
            case ast.IfExp(test=test, body=body, orelse=orelse):
                when, a, b = steps(test, body, orelse)
                return lambda scope: a(scope) if when(scope) else b(scope)
            case ast.Call(func=ast.Name(id=name), args=args, keywords=[]) if name in self.words:
                return self._call(self.words[name], steps(*args))
        self.fail("can't be read. Put a sign between values, and commas only in a function's ( )")

    def _choice(self, left: ast.expr, right: ast.expr, usual: Step) -> Step:
        """In `culture == "nomadic"`, the name is the package's, even if a skill has it too."""
        name, text = (self.words.get(getattr(side, "id", ""), "") for side in (left, right))
        if name not in self.names or text[:1] not in ("'", '"'):
            return usual
        self.compared.append((name, text[1:-1]))
        return lambda scope: scope.get(f"packages.{name}", scope[name])

    def _word(self, stand_in: str) -> Step:
        word = self.words[stand_in]
        constant: Value
        if re.fullmatch(DICE, word):
            self.dice[stand_in] = word
            key, unrolled = "#" + stand_in, DiceSum.part(word)
            return lambda scope: scope.get(key, unrolled)
        if word[0] in "\"'":
            constant = word[1:-1]
        elif word[0] in "0123456789":
            constant = Fraction(word) if "." in word else int(word)
        else:
            self.names.add(word)
            return operator.itemgetter(word)
        return lambda _: constant

    def _call(self, name: str, args: list[Step]) -> Step:
        if name in OF_MANY:
            return lambda scope: OF_MANY[name](spread(tuple(as_number(a(scope)) for a in args)))
        if name in OF_ONE:
            if len(args) != 1:
                self.fail(f"gives {name}() {len(args)} values. It takes one")
            return lambda scope: _calculate(OF_ONE[name], args[0](scope))
        self.names.add(f"{name}()")
        return lambda scope: scope[f"{name}()"](*(arg(scope) for arg in args))


def _calculate(function: Callable[..., Any], *values: Any) -> Any:
    if all(type(value) is int for value in values):  # as nearly all are
        return function(*map(number, values))
    return apply(function, *map(as_number, values))


def as_number(value: Any) -> Any:
    """Text such as "+1d4", "-2" or "none" counts as what it says. Other values stay as they are."""
    return _read(value) if type(value) is str else value


@lru_cache(maxsize=1_000)
def _read(text: str) -> Value:
    if text.strip().lower() in _NOTHING:
        return 0
    if re.fullmatch(r"[-+−–*×() 0-9dD%]{1,100}", text):
        with suppress(Failure):
            if not (formula := Formula(text, Place(""))).names:
                return formula({})
    return text


def _chain(left: Value, links: list[tuple[Callable[..., Any], Step]], scope: Scope) -> bool:
    """Whether every link of a comparison such as `1 <= roll <= 5` holds."""
    for holds, step in links:
        right = step(scope)
        if not (type(left) is type(right) is int or holds in (operator.eq, operator.ne)):
            left, right = number(as_number(left)), number(as_number(right))
        if not holds(original(left), original(right)):
            return False
        left = right
    return True
