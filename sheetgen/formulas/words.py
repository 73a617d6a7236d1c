"""Formulas and numbers as a player would write them."""

import ast
import math
from collections.abc import Callable
from fractions import Fraction

from sheetgen.formulas.formula import Formula

_SIGNS: dict[type[ast.AST], tuple[str, int]] = {  # each with how tightly it binds
    ast.Or: ("or", 1), ast.And: ("and", 2), ast.Not: ("not ", 3),
    ast.Eq: ("=", 4), ast.NotEq: ("≠", 4), ast.Lt: ("<", 4), ast.LtE: ("≤", 4),
    ast.Gt: (">", 4), ast.GtE: ("≥", 4), ast.Add: ("+", 5), ast.Sub: ("−", 5),
    ast.Mult: ("×", 6), ast.Div: ("÷", 6), ast.FloorDiv: ("//", 6), ast.Mod: ("mod", 6),
    ast.USub: ("−", 7), ast.UAdd: ("+", 7),
}  # fmt: skip
_ROUNDING = {"ceil": "rounded up", "floor": "rounded down", "round": "rounded"}
_BOUNDS = {"max": "at least", "min": "at most"}
_OF = {"tens": "tens of", "ones": "ones of", "max": "highest", "min": "lowest", "sum": "total"}


def in_words(formula: Formula, label: Callable[[str], str]) -> str:
    """`ceil((end + sze) / 2)` becomes "(END + SZE) ÷ 2, rounded up"."""

    def say(node: ast.expr, binding: int = 0) -> str:
        text, own = phrase(node)
        return f"({text})" if own < binding else text

    def phrase(node: ast.expr) -> tuple[str, int]:
        match node:
            case ast.Name(id=stand_in):
                word = formula.words[stand_in]
                return label(word) if word in formula.names else word.strip("\"'"), 8
            case ast.BinOp(left=left, op=op, right=right):
                sign, binding = _SIGNS[type(op)]
                return f"{say(left, binding)} {sign} {say(right, binding + 1)}", binding
            case ast.UnaryOp(op=prefix, operand=operand):
                sign, binding = _SIGNS[type(prefix)]
                return sign + say(operand, binding), binding
            case ast.BoolOp(op=joiner, values=values):
                sign, binding = _SIGNS[type(joiner)]
                return f" {sign} ".join(say(value, binding) for value in values), binding
            case ast.Compare(left=left, ops=ops, comparators=rest):
                links = zip(ops, rest, strict=True)
                tail = "".join(f" {_SIGNS[type(op)][0]} {say(side, 5)}" for op, side in links)
                return say(left, 5) + tail, 4
            case ast.IfExp(test=test, body=body, orelse=orelse):
                return f"{say(body, 1)} if {say(test, 1)}, else {say(orelse)}", 0
        assert isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
        return call(formula.words[node.func.id], node.args)

    def call(name: str, args: list[ast.expr]) -> tuple[str, int]:
        if name in _ROUNDING:
            return f"{say(args[0])}, {_ROUNDING[name]}", 0
        if name in _BOUNDS and len(args) == 2:
            value, bound = args[::-1] if isinstance(args[0], ast.Name) else args
            return f"{say(value)}, {_BOUNDS[name]} {say(bound, 1)}", 0
        if name in _OF and len(args) == 1:
            return f"{_OF[name]} {say(args[0], 8)}", 7
        return f"{label(name + '()')} of ({', '.join(say(arg, 1) for arg in args)})", 7

    return say(formula.tree.body)


def signed(value: object) -> str:
    """A value with a true minus sign."""
    return str(value).replace("-", "−") if isinstance(value, int) else str(value)


def decimal(value: int | Fraction, places: int) -> str:
    """Rounded exactly, halves away from zero."""
    whole, part = divmod(math.floor(abs(value) * 10**places + Fraction(1, 2)), 10**places)
    return ("−" if value < 0 else "") + (f"{whole}.{part:0{places}}" if places else str(whole))


def short_decimal(value: int | Fraction) -> str:
    return decimal(value, 2).rstrip("0").rstrip(".")


def percent(chance: Fraction) -> str:
    """To two decimals at most. A slim chance is never shown as none, nor a near one as sure."""
    text = short_decimal(chance * 100)
    return ({"0": "<0.01", "100": ">99.99"}.get(text, text) if 0 < chance < 1 else text) + "%"


def rough_percent(chance: Fraction) -> str:
    """The same to a whole number, for a narrow column."""
    text = decimal(chance * 100, 0)
    return ({"0": "<1", "100": ">99"}.get(text, text) if 0 < chance < 1 else text) + "%"
