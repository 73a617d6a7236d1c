"""Formulas and numbers as a player would write them."""

import ast
import math
import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from sheetgen.formulas.formula import Formula, as_number
from sheetgen.formulas.sums import DiceSum, Modifier
from sheetgen.language import _, decimal_mark, relabelled

_SIGNS: dict[type[ast.AST], tuple[str, int]] = {  # each with how tightly it binds
    ast.Not: ("", 3),
    ast.Eq: ("=", 4), ast.NotEq: ("≠", 4), ast.Lt: ("<", 4), ast.LtE: ("≤", 4),
    ast.Gt: (">", 4), ast.GtE: ("≥", 4), ast.Add: ("+", 5), ast.Sub: ("−", 5),
    ast.Mult: ("×", 6), ast.Div: ("÷", 6), ast.FloorDiv: ("÷", 6), ast.Mod: ("mod", 6),
    ast.USub: ("−", 7), ast.UAdd: ("+", 7),
}  # fmt: skip


def in_words(formula: Formula, label: Callable[[str], str]) -> str:
    """`ceil((end + sze) / 2)` becomes "(END + SZE) ÷ 2, rounded up"."""

    phrases: dict[ast.expr, tuple[str, int]] = {}

    def say(node: ast.expr, binding: int = 0) -> str:
        text, own = phrases[node] = phrases.get(node) or phrase(node)
        return f"({text})" if own < binding else text

    def phrase(node: ast.expr) -> tuple[str, int]:
        match node:
            case ast.Name(id=stand_in):
                word = formula.words[stand_in]
                return label(word) if word in formula.names else _literal(word), 8
            case ast.BinOp(left=left, op=op, right=right):
                sign, binding = _SIGNS[type(op)]
                text = f"{say(left, binding)} {sign} {say(right, binding + 1)}"
                is_floored = isinstance(op, ast.FloorDiv)
                return (_roundings(text)["floor"], 0) if is_floored else (text, binding)
            case ast.UnaryOp(op=prefix, operand=operand):
                sign, binding = _SIGNS[type(prefix)]
                if isinstance(prefix, ast.Not):
                    return _("not {condition}", condition=say(operand, binding)), binding
                return sign + say(operand, binding), binding
            case ast.BoolOp(op=joiner, values=values):
                sign, binding = (_("or"), 1) if isinstance(joiner, ast.Or) else (_("and"), 2)
                return f" {sign} ".join(say(value, binding) for value in values), binding
            case ast.Compare(left=left, ops=[ast.In()], comparators=[right]):
                return _("{item} in {list}", item=say(left, 5), list=say(right, 5)), 4
            case ast.Compare(left=left, ops=ops, comparators=rest):
                links = zip(ops, rest, strict=True)
                tail = "".join(f" {_SIGNS[type(op)][0]} {say(side, 5)}" for op, side in links)
                return say(left, 5) + tail, 4
            case ast.IfExp(test=test, body=body, orelse=orelse):
                parts = {"this": say(body, 1), "condition": say(test, 1), "that": say(orelse)}
                return _("{this} if {condition}, else {that}", **parts), 0
        assert isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
        return call(formula.words[node.func.id], node.args)

    def call(name: str, args: list[ast.expr]) -> tuple[str, int]:
        if name in ("max", "min") and len(args) == 2:
            value, bound = args[::-1] if isinstance(args[0], ast.Name) else args
            parts = {"value": say(value), "bound": say(bound, 1)}
            if name == "max":
                return _("{value}, at least {bound}", **parts), 0
            return _("{value}, at most {bound}", **parts), 0
        if len(args) == 1 and (words := _roundings(say(args[0])).get(name)):
            return words, 0
        if len(args) == 1 and (words := _functions(say(args[0], 8)).get(name)):
            return words, 7
        values = ", ".join(say(arg, 1) for arg in args)
        if name == "max":
            return _("the highest of ({values})", values=values), 7
        if name == "min":
            return _("the lowest of ({values})", values=values), 7
        return _("{table} of ({values})", table=label(name + "()"), values=values), 7

    return say(formula.tree.body)


def _literal(word: str) -> str:
    return relabelled(word.strip("\"'")) if word[0] in "\"'" else word.replace(".", decimal_mark())


def _roundings(value: str) -> dict[str, str]:
    return {
        "ceil": _("{value}, rounded up", value=value),
        "floor": _("{value}, rounded down", value=value),
        "round": _("{value}, rounded", value=value),
    }


def _functions(value: str) -> dict[str, str]:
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
    """A value as it prints: dice that a game gave as text are folded, and a modifier is signed."""
    number = as_number(value)
    if isinstance(number, DiceSum):
        sign = sign or str(value).startswith("+")
        dice = DiceSum.of(number.terms, number.constant, sign=sign)
        dice.typed = value if type(value) is str else ""
        return dice
    return Modifier(value) if sign and isinstance(value, int) else value


def as_modifier(value: Any) -> Any:
    return folded(value, sign=True)


def signed(value: object) -> str:
    """A value with a true minus sign."""
    return re.sub(r"^-(?=[0-9/]+$)", "−", str(value))


def decimal(value: int | Fraction, places: int) -> str:
    """Rounded exactly, halves away from zero."""
    whole, part = divmod(math.floor(abs(value) * 10**places + Fraction(1, 2)), 10**places)
    fraction = f"{decimal_mark()}{part:0{places}}" if places else ""
    return f"{'−' if value < 0 else ''}{whole}{fraction}"


def short_decimal(value: int | Fraction) -> str:
    return decimal(value, 2).rstrip("0").rstrip(decimal_mark())


def percent(chance: Fraction) -> str:
    """To two decimals at most. A slim chance is never shown as none, nor a near one as sure."""
    text = short_decimal(chance * 100)
    edges = {"0": f"<0{decimal_mark()}01", "100": f">99{decimal_mark()}99"}
    return (edges.get(text, text) if 0 < chance < 1 else text) + "%"


def rough_percent(chance: Fraction) -> str:
    """The same to a whole number, for a narrow column."""
    text = decimal(chance * 100, 0)
    return ({"0": "<1", "100": ">99"}.get(text, text) if 0 < chance < 1 else text) + "%"
