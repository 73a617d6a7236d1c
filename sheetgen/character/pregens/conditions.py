"""Measures how far a character is from meeting a condition, so that a draft can close the gap."""

import ast
import re
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import ceil

from sheetgen.formulas.formula import Formula, Scope, as_number
from sheetgen.problems import Failure


def shortfall(condition: Formula, scope: Scope) -> int:
    """Return 0 if a condition holds, and otherwise more the further it is from holding.

    `str >= 15` is 3 short at 12. The parts of an `and` add up, and an `or` takes its nearest.
    """
    if not condition.known(scope) or condition(scope):
        return 0
    return max(1, _distance(condition, condition.tree.body, scope, wanted=True))


def _distance(whole: Formula, node: ast.expr, scope: Scope, *, wanted: bool) -> int:
    """Return how far one part of a formula is from being true, or from being false."""
    if isinstance(node, ast.BoolOp):
        distances = (_distance(whole, part, scope, wanted=wanted) for part in node.values)
        needs_all = isinstance(node.op, ast.And) == wanted
        return sum(distances) if needs_all else min(distances)
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        return _distance(whole, node.operand, scope, wanted=not wanted)
    try:
        if bool(_part(whole, node)(scope)) == wanted:
            return 0
        return _gap(whole, node, scope, wanted=wanted) if isinstance(node, ast.Compare) else 1
    except Failure:  # it isn't a number, or it divides by a zero that an earlier part guards
        return 1


def _gap(whole: Formula, comparison: ast.Compare, scope: Scope, *, wanted: bool) -> int:
    """Return how much one side of a comparison must change for it to come out the other way."""
    sides = [as_number(_part(whole, n)(scope)) for n in (comparison.left, *comparison.comparators)]
    numbers = [Fraction(side) for side in sides if isinstance(side, int | Fraction)]
    if len(numbers) < len(sides):
        return 1
    if len(numbers) > 2:  # as in `18 <= age <= 30`, where the middle is outside one end
        return max(1, ceil(min(abs(a - b) for a, b in pairwise(numbers))))
    must_pass = isinstance(comparison.ops[0], ast.Lt | ast.Gt | ast.NotEq) == wanted
    return ceil(abs(numbers[0] - numbers[1])) + (1 if must_pass else 0)


@lru_cache(maxsize=500)
def _part(whole: Formula, node: ast.expr) -> Formula:
    """Return a part of a formula's tree as a formula of its own."""
    text = re.sub(r"\b_[0-9]+\b", lambda stand_in: whole.words[stand_in[0]], ast.unparse(node))
    return Formula(text, whole.place)
