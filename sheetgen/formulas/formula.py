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
from sheetgen.formulas.sums import DiceSum, Money
from sheetgen.language import original
from sheetgen.names import quoted
from sheetgen.problems import Failure, Place

Value = int | Fraction | str
Scope = Mapping[str, Any]  # values by name, and a game's own functions by "name()"
Compiled = Callable[[Scope], Any]  # a part of a formula, ready to be worked out

DICE = r"[0-9]*[dD](?:[0-9]+|%)(?:[kK][hHlL][0-9]+)?(?!\w)"
_WORD = re.compile(rf""""[^"]*"|'[^']*'|{DICE}|[0-9]+(?:\.[0-9]+)?|[^\W0-9]\w*(?:\.\w+)*""")
_SIGNS = str.maketrans({"×": "*", "÷": "/", "−": "-", "–": "-", "≤": "<=", "≥": ">=", "≠": "!="})
_KEYWORDS = {"and", "or", "not", "if", "else"}
_NOTHING = {"", "none", "-", "–", "—"}


def rolled_key(stand_in: str) -> str:
    """Return the key under which a scope may give what some dice in a formula have rolled."""
    return f"#{stand_in}"


class Formula:
    """A formula from a user's file. Every fault in it is a Failure at its place."""

    def __init__(self, text: str, place: Place) -> None:
        self.text, self.place = text.strip(), place
        self.words: dict[str, str] = {}  # every name, number and text, by its stand-in
        self.names: set[str] = set()  # what a scope must have: "dex", or "bonus()"
        self.dice: dict[str, str] = {}  # by stand-in, so that "d6 + d6" is two dice
        self.compared: list[tuple[str, str]] = []  # each name, and the text it is compared with
        if len(text) > limits.FORMULA_LENGTH:
            self.fail(f"is past the limit of {limits.FORMULA_LENGTH:,} characters. Split it up")
        masked = _WORD.sub(self._mask, " ".join(self.text.translate(_SIGNS).split()))
        try:
            if re.search(r"[^\w ()+\-*/%<>=!,]|\*\*", masked):
                self.fail("has a sign that formulas lack. They have + - * / ( ) < <= == != >= >")
            masked = re.sub(r"(?<![<>=!])=(?!=)", "==", masked)  # people write = for ==
            self.tree = ast.parse(masked.strip(), mode="eval")
        except (SyntaxError, RecursionError, MemoryError):
            self.fail("can't be read. Check its brackets, and put a sign between values: dex * 2")
        self._run = self._compile(self.tree.body, 0)
        # Most bases and caps are just a number, and are asked for at every check.
        self._plain_number = int(self.text) if re.fullmatch("[0-9]{1,9}", self.text) else None

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle it as its text, since closures can't be pickled."""
        return type(self), (self.text, self.place)

    def __call__(self, scope: Scope) -> Value:
        """Work it out. A condition gives 1 or 0."""
        try:
            value: Value = self._run(scope)
            if isinstance(value, str):
                return value
            return int(value) if number(value).denominator == 1 else value
        except ZeroDivisionError:
            self.fail("divides by zero. Guard the divisor, as in max(1, size)")
        except KeyError as error:
            self.fail(f"needs {error.args[0]}, which has no value here")
        except (TypeError, OverflowError) as error:
            self.fail(f"can't be worked out: {error}")

    def whole(self, scope: Scope) -> int:
        """Work it out, and refuse anything but a whole number."""
        if self._plain_number is not None:
            return self._plain_number
        value = as_number(self(scope))
        if not isinstance(value, int):
            self.fail(f"gives {value}, where a whole number is needed")
        return value

    def rounded(self, value: int | Fraction) -> int:
        """Return a value that this formula gave, and refuse it if it is a fraction."""
        if not isinstance(value, int):
            self.fail(f"gives {value}. Say how it rounds: floor(), ceil() or round()")
        return value

    @property
    def is_a_call(self) -> bool:
        """Tell whether all of it is one call of a function or a table."""
        return isinstance(self.tree.body, ast.Call)

    def known(self, scope: Scope) -> bool:
        """Tell whether the scope has every value that it uses."""
        return scope.keys() >= self.names

    def falls_short(self, scope: Scope) -> bool:
        """Tell whether a condition that isn't met fails only for want of more.

        With a STR of 9, `str >= 12` falls short; `str <= 6` doesn't, and nor does a wrong option.
        """
        return self._falls_short(self.tree.body, scope)

    def _falls_short(self, node: ast.expr, scope: Scope) -> bool:
        """Tell whether one failing part of a condition would hold with more of its subject."""

        def value(part: ast.expr) -> Any:
            return as_number(self._compile(part, 0)(scope))

        match node:
            case ast.BoolOp(op=joiner, values=parts):
                failing = [self._falls_short(part, scope) for part in parts if not value(part)]
                return all(failing) if isinstance(joiner, ast.And) else any(failing)
            case ast.Compare(ops=[ast.In()]):
                return True
            case ast.Compare(left=left, comparators=rest):
                # Would it hold with more of its subject: the first side that names anything?
                sides = [left, *rest]
                subject = next((side for side in sides if self._has_names(side)), left)
                figures = [value(side) for side in sides]
                if not all(isinstance(figure, int | Fraction) for figure in figures):
                    return False
                at, signs = sides.index(subject), [OPERATORS[type(op)] for op in node.ops]
                higher = [n + more for n in figures for more in (0, 1) if n + more > figures[at]]
                trials = ([*figures[:at], n, *figures[at + 1 :]] for n in higher)
                return any(all(map(operator.call, signs, trial, trial[1:])) for trial in trials)
        return isinstance(node, ast.Call | ast.Name)  # has('Lamp'), or a bare rating

    def _has_names(self, node: ast.expr) -> bool:
        stand_ins = (part.id for part in ast.walk(node) if isinstance(part, ast.Name))
        return any(self.words[stand_in] in self.names for stand_in in stand_ins)

    def fail(self, reason: str) -> NoReturn:
        """Raise a Failure that quotes the formula and goes on with the reason."""
        raise Failure.at(self.place, f"{quoted(self.text)} {reason}.") from None

    def may_be_fraction(self, node: ast.AST | None = None) -> bool:
        """Tell whether it, or this part of it, divides without saying how it rounds."""
        node = node or self.tree.body
        match node:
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
        """Note a word of the text, and return the stand-in that Python's parser will see."""
        word = found[0] if found[0][0] in "\"'" else found[0].casefold()
        after_text = found.string[: found.start()].rstrip().endswith(("'", '"'))
        if word in _KEYWORDS or (word == "in" and after_text):  # elsewhere it may be a rating
            return f" {word} "
        stand_in = f"_{len(self.words)}"
        self.words[stand_in] = word
        return f" {stand_in} "

    def _compile(self, node: ast.expr, depth: int) -> Compiled:
        """Turn a part of the tree into a function of a scope, and note the names in it."""
        if depth > limits.FORMULA_DEPTH:
            self.fail(f"is past the limit of {limits.FORMULA_DEPTH} steps deep. Split it up")

        def steps(*nodes: ast.expr) -> list[Compiled]:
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
            case ast.Compare(left=left, ops=ops, comparators=rest) if _are_known(ops):
                a, *parts = steps(left, *rest)
                a = self._package_or(left, rest[0], a)
                links = list(zip((OPERATORS[type(op)] for op in ops), parts, strict=True))
                return lambda scope: _chain(a(scope), links, scope)
            case ast.IfExp(test=test, body=body, orelse=orelse):
                when, a, b = steps(test, body, orelse)
                return lambda scope: a(scope) if when(scope) else b(scope)
            case ast.Call(func=ast.Name(id=name), args=args, keywords=[]) if name in self.words:
                return self._call(self.words[name], steps(*args))
        self.fail("can't be read. Put a sign between values, and commas only in a function's ( )")

    def _package_or(self, left: ast.expr, right: ast.expr, usual: Compiled) -> Compiled:
        """Compile the left side of a comparison, which is `usual` unless the right side is text.

        In `culture == "nomadic"`, the name is the package's, even if a skill has it too.
        """
        name, text = (self.words.get(getattr(side, "id", ""), "") for side in (left, right))
        if name not in self.names or text[:1] not in ("'", '"'):
            return usual
        if (name, text[1:-1]) not in self.compared:
            self.compared.append((name, text[1:-1]))
        return lambda scope: scope.get(f"packages.{name}", scope[name])

    def _word(self, stand_in: str) -> Compiled:
        """Compile one word: dice, a text, a number or a name."""
        word = self.words[stand_in]
        constant: Value
        if re.fullmatch(DICE, word):
            self.dice[stand_in] = word
            key, unrolled = rolled_key(stand_in), DiceSum.part(word)
            return lambda scope: scope.get(key, unrolled)
        if word[0] in "\"'":
            constant = word[1:-1]
        elif word[0] in "0123456789":
            constant = Fraction(word) if "." in word else int(word)
        else:
            self.names.add(word)
            return operator.itemgetter(word)
        return lambda _: constant

    def _call(self, name: str, args: list[Compiled]) -> Compiled:
        """Compile a call of one of our functions, or of one that the scope must have."""
        if name in OF_MANY:
            return lambda scope: OF_MANY[name](spread(tuple(as_number(a(scope)) for a in args)))
        if name in OF_ONE:
            if len(args) != 1:
                self.fail(f"gives {name}() {len(args)} values. It takes one")
            return lambda scope: _calculate(OF_ONE[name], args[0](scope))
        self.names.add(f"{name}()")
        return lambda scope: scope[f"{name}()"](*(arg(scope) for arg in args))


def _are_known(signs: list[ast.cmpop]) -> bool:
    return all(type(sign) in OPERATORS for sign in signs)


def _calculate(function: Callable[..., Any], *values: Any) -> Any:
    """Apply a sign or a function to values of any sort."""
    if all(type(value) is int for value in values):  # as nearly all are
        return function(*map(number, values))
    return apply(function, *map(as_number, values))


def as_number(value: Any) -> Any:
    """Turn money, and text such as "+1d4", "-2" or "none", into a value to calculate with."""
    if type(value) is Money:
        return value.amount
    return _read(value) if type(value) is str else value


@lru_cache(maxsize=1_000)
def _read(text: str) -> Value:
    """Return the number or the dice that a text says, or else the text."""
    if text.strip().lower() in _NOTHING:
        return 0
    if re.fullmatch(r"[-+−–*×() 0-9dD%]{1,100}", text):
        with suppress(Failure):
            formula = Formula(text, Place(""))
            if not formula.names:
                return formula({})
    return text


def _chain(left: Any, links: list[tuple[Callable[..., Any], Compiled]], scope: Scope) -> Any:
    """Tell whether every link of a comparison such as `1 <= roll <= 5` holds.

    A column is compared row by row, as in `traits.cost < 0`.
    """
    for holds, step in links:
        right = step(scope)
        if type(left) is tuple and len(links) == 1 and not isinstance(right, str):
            return apply(holds, left, right)
        if not (type(left) is type(right) is int or holds in (operator.eq, operator.ne)):
            left, right = number(as_number(left)), number(as_number(right))
        if not holds(original(left), original(right)):
            return False
        left = right
    return True
