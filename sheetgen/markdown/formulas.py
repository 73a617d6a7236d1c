"""Fills in the formulas that a text holds between {{ and }}."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from sheetgen.formulas.formula import Formula
from sheetgen.formulas.words import short_decimal, signed
from sheetgen.markdown.inline import replace_outside_code
from sheetgen.names import advice
from sheetgen.problems import Place, Report


def substitute(text: str, start: Place, scope: Mapping[str, Any], report: Report) -> str:
    """Each result is one line, so that later messages keep their line numbers."""

    def filled(found: re.Match[str], place: Place) -> str:
        with report.catching():
            return _value(Formula(found["formula"], place), scope)
        return ""

    return replace_outside_code(r"\{\{(?! *site\.)(?P<formula>[^{}\n]*)\}\}", filled, text, start)


def _value(formula: Formula, scope: Mapping[str, Any]) -> str:
    for name in sorted(formula.names - set(scope)):
        formula.fail(f"uses the unknown name {name}. {advice(name, sorted(scope))}".rstrip("."))
    if formula.dice:
        formula.fail("rolls dice. Type them outside the {{ }}")
    value = formula(scope)
    return short_decimal(value) if isinstance(value, Fraction) else signed(value)
