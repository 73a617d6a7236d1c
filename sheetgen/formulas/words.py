"""Formulas and numbers as a player would write them."""

import ast
import math
import re
from collections.abc import Callable
from enum import IntEnum
from fractions import Fraction
from typing import Any, NamedTuple

from sheetgen.formulas.formula import Formula, as_number
from sheetgen.formulas.sums import DiceSum, Modifier
from sheetgen.language import _, decimal_mark, listed, relabelled

_QUOTES = ("'", '"')


class _Binding(IntEnum):
    """How tightly a phrase holds together. It needs brackets inside one that binds tighter."""

    CLAUSE = 0  # such as "…, rounded up"
    OR = 1
    AND = 2
    NOT = 3
    COMPARISON = 4
    SUM = 5
    PRODUCT = 6
    PREFIX = 7  # a sign, or a function's name
    WORD = 8


class _Words(NamedTuple):
    text: str
    binding: _Binding


_COMPARISONS: dict[type[ast.AST], str] = {
    ast.Eq: "=", ast.NotEq: "≠", ast.Lt: "<", ast.LtE: "≤", ast.Gt: ">", ast.GtE: "≥",
}  # fmt: skip
_ARITHMETIC: dict[type[ast.AST], _Words] = {
    ast.Add: _Words("+", _Binding.SUM),
    ast.Sub: _Words("−", _Binding.SUM),
    ast.Mult: _Words("×", _Binding.PRODUCT),
    ast.Div: _Words("÷", _Binding.PRODUCT),
    ast.FloorDiv: _Words("÷", _Binding.PRODUCT),
    ast.Mod: _Words("mod", _Binding.PRODUCT),
}


def in_words(formula: Formula, label: Callable[[str], str]) -> str:
    """Say a formula, with `label` giving the words for each name.

    `ceil((end + sze) / 2)` becomes "(END + SZE) ÷ 2, rounded up".
    """
    return _Speaker(formula, label).say(formula.tree.body)


class _Speaker:
    """Puts the parts of one formula into words."""

    def __init__(self, formula: Formula, label: Callable[[str], str]) -> None:
        self._formula, self._label = formula, label
        self._said: dict[ast.expr, _Words] = {}  # a call may ask for its argument twice

    def say(self, node: ast.expr, within: int = _Binding.CLAUSE) -> str:
        """Say one part, in brackets if it binds less tightly than what it stands `within`."""
        if node not in self._said:
            self._said[node] = self._words(node)
        text, binding = self._said[node]
        return f"({text})" if binding < within else text

    def _words(self, node: ast.expr) -> _Words:
        """Say one part without brackets, and tell how tightly it holds together."""
        match node:
            case ast.Name(id=stand_in):
                word = self._formula.words[stand_in]
                is_a_name = word in self._formula.names
                return _Words(self._label(word) if is_a_name else _literal(word), _Binding.WORD)
            case ast.BinOp():
                return self._arithmetic(node)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                condition = self.say(operand, _Binding.NOT)
                return _Words(_("not {condition}", condition=condition), _Binding.NOT)
            case ast.UnaryOp(op=op, operand=operand):
                sign = "−" if isinstance(op, ast.USub) else "+"
                return _Words(sign + self.say(operand, _Binding.PREFIX), _Binding.PREFIX)
            case ast.BoolOp(op=op, values=values):
                is_or = isinstance(op, ast.Or)
                joint, binding = (_("or"), _Binding.OR) if is_or else (_("and"), _Binding.AND)
                return _Words(f" {joint} ".join(self.say(v, binding) for v in values), binding)
            case ast.Compare():
                return _Words(self._comparison(node), _Binding.COMPARISON)
            case ast.IfExp(test=test, body=body, orelse=orelse):
                this, condition = self.say(body, _Binding.OR), self.say(test, _Binding.OR)
                parts = {"this": this, "condition": condition, "that": self.say(orelse)}
                return _Words(_("{this} if {condition}, else {that}", **parts), _Binding.CLAUSE)
        assert isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
        return self._call(self._formula.words[node.func.id], node.args)

    def _arithmetic(self, node: ast.BinOp) -> _Words:
        """Say a sum or a product. Its right side needs brackets sooner, as in 9 − (4 − 1)."""
        sign, binding = _ARITHMETIC[type(node.op)]
        text = f"{self.say(node.left, binding)} {sign} {self.say(node.right, binding + 1)}"
        if isinstance(node.op, ast.FloorDiv):
            return _Words(_roundings(text)["floor"], _Binding.CLAUSE)
        return _Words(text, binding)

    def _comparison(self, node: ast.Compare) -> str:
        """Say a comparison: in words if it is with an option or a list, and otherwise in signs."""
        first, *rest = (self.say(side, _Binding.SUM) for side in (node.left, *node.comparators))
        if isinstance(node.ops[0], ast.In):
            return _("{item} in {list}", item=first, list=rest[0])
        if len(rest) == 1 and self._word_of(node.comparators[0]).startswith(_QUOTES):
            if isinstance(node.ops[0], ast.Eq):
                return _("{name} is {option}", name=first, option=rest[0])
            if isinstance(node.ops[0], ast.NotEq):
                return _("{name} is not {option}", name=first, option=rest[0])
        signs = (_COMPARISONS[type(op)] for op in node.ops)
        return first + "".join(f" {sign} {side}" for sign, side in zip(signs, rest, strict=True))

    def _call(self, name: str, args: list[ast.expr]) -> _Words:
        """Say a function of the formulas' own, or else a look-up in one of the game's tables."""
        if name in ("max", "min") and len(args) > 1:
            return self._extreme(args, highest=name == "max")
        if len(args) == 1:
            if rounded := _roundings(self.say(args[0])).get(name):
                return _Words(rounded, _Binding.CLAUSE)
            if applied := _functions(self.say(args[0], _Binding.WORD)).get(name):
                return _Words(applied, _Binding.PREFIX)
        values = ", ".join(self.say(arg, _Binding.OR) for arg in args)
        text = _("{table} for {values}", table=self._label(f"{name}()"), values=values)
        return _Words(text, _Binding.CLAUSE)

    def _extreme(self, args: list[ast.expr], *, highest: bool) -> _Words:
        """Say `max` or `min`. Beside a plain number it is a limit, and otherwise a choice."""
        numbers = [arg for arg in args if self._word_of(arg).isdecimal()]
        if len(args) == 2 and len(numbers) == 1:
            [value] = (arg for arg in args if arg is not numbers[0])
            parts = {"value": self.say(value), "bound": self.say(numbers[0])}
            if highest:
                return _Words(_("{value}, at least {bound}", **parts), _Binding.CLAUSE)
            return _Words(_("{value}, at most {bound}", **parts), _Binding.CLAUSE)
        values = listed(self.say(arg, _Binding.NOT) for arg in args)
        if len(args) == 2 and highest:
            text = _("the higher of {values}", values=values)
        elif len(args) == 2:
            text = _("the lower of {values}", values=values)
        elif highest:
            text = _("the highest of {values}", values=values)
        else:
            text = _("the lowest of {values}", values=values)
        return _Words(text, _Binding.CLAUSE)

    def _word_of(self, node: ast.expr) -> str:
        """Return a part as it was typed, if it is a single word, and otherwise nothing."""
        return self._formula.words[node.id] if isinstance(node, ast.Name) else ""


def _literal(word: str) -> str:
    """Say a number, some dice, or a text in quotes."""
    if word.startswith(_QUOTES):
        return relabelled(word.strip("\"'"))
    return word.replace(".", decimal_mark())


def _roundings(value: str) -> dict[str, str]:
    """Return the words for a rounded value, by the name of the function that rounds it."""
    return {
        "ceil": _("{value}, rounded up", value=value),
        "floor": _("{value}, rounded down", value=value),
        "round": _("{value}, rounded", value=value),
    }


def _functions(value: str) -> dict[str, str]:
    """Return the words for each other function of one value, by its name."""
    return {
        "tens": _("tens of {value}", value=value),
        "ones": _("ones of {value}", value=value),
        "max": _("highest {value}", value=value),
        "min": _("lowest {value}", value=value),
        "sum": _("total {value}", value=value),
        "count": _("number of {value}", value=value),
        "has": _("has {value}", value=value),
    }


def folded(value: Any, *, sign: bool = False) -> Any:
    """Return a value as it prints: dice that were text are folded, and `sign` adds any plus."""
    number = as_number(value)
    if isinstance(number, DiceSum):
        sign = sign or str(value).startswith("+")
        dice = DiceSum.of(number.terms, number.constant, sign=sign)
        dice.typed = value if type(value) is str else ""
        return dice
    return Modifier(value) if sign and isinstance(value, int) else value


def as_modifier(value: Any) -> Any:
    """Return a value that prints with its sign, even if that is a plus."""
    return folded(value, sign=True)


def signed(value: object) -> str:
    """Return a value as text, with a true minus sign."""
    return re.sub(r"^-(?=[0-9/]+$)", "−", str(value))


def decimal(value: int | Fraction, places: int) -> str:
    """Return a number to so many places, rounded exactly, with halves going away from zero."""
    whole, part = divmod(math.floor(abs(value) * 10**places + Fraction(1, 2)), 10**places)
    fraction = f"{decimal_mark()}{part:0{places}}" if places else ""
    return f"{'−' if value < 0 else ''}{whole}{fraction}"


def short_decimal(value: int | Fraction) -> str:
    """Return a number to two places at most, with no zeros at its end."""
    return decimal(value, 2).rstrip("0").rstrip(decimal_mark())


def percent(chance: Fraction) -> str:
    """Return a chance to two places at most. A slim one never shows as 0, nor a near one as 100."""
    text = short_decimal(chance * 100)
    edges = {"0": f"<0{decimal_mark()}01", "100": f">99{decimal_mark()}99"}
    return (edges.get(text, text) if 0 < chance < 1 else text) + "%"


def rough_percent(chance: Fraction) -> str:
    """Return a chance as `percent` does, but to a whole number, for a narrow column."""
    text = decimal(chance * 100, 0)
    return ({"0": "<1", "100": ">99"}.get(text, text) if 0 < chance < 1 else text) + "%"
