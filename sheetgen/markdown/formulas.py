"""Fills in what a text holds between {{ and }}."""

import copy
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from sheetgen.formulas.formula import Formula
from sheetgen.formulas.words import short_decimal, signed
from sheetgen.markdown.elements import HEADINGS, Element, is_empty, place_of, replace, select
from sheetgen.names import advice
from sheetgen.problems import Place, Report

Filler = Callable[[str, Place], str | None]  # None leaves it as it was typed


class Blocks(str):
    """What a function gives that is a table or a picture. To a formula, it is an empty text."""

    __slots__ = ("elements",)
    elements: list[Element]

    @classmethod
    def of(cls, *elements: Element) -> "Blocks":
        blocks = cls()
        blocks.elements = list(elements)
        return blocks


def value_of(text: str, place: Place, scope: Mapping[str, Any]) -> str:
    formula = Formula(text, place)
    for name in sorted(formula.names - set(scope)):
        formula.fail(f"uses the unknown name {name}. {advice(name, sorted(scope))}".rstrip("."))
    if formula.dice:
        formula.fail("rolls dice. Type them outside the {{ }}")
    value = formula(scope)
    if isinstance(value, Blocks):
        return value
    return short_decimal(value) if isinstance(value, Fraction) else signed(value)


def fill_in(tree: Element, file: str, filler: Filler, report: Report) -> None:
    def filled(typed: str, place: Place) -> str:
        with report.catching():
            value = filler(typed[2:-2], place)
            return typed if value is None else value
        return ""

    for element in select(tree, './/*[contains(@alt, "{{") or contains(@title, "{{")]'):
        key, place = "alt" if element.tag == "img" else "title", place_of(element, file)
        parts = re.split(r"(\{\{[^{}]*\}\})", element.get(key, ""))
        parts[1::2] = [filled(part, place) for part in parts[1::2]]
        element.set(key, "".join(parts))
    ends: dict[Element, Element] = {}
    for span in select(tree, ".//span[@data-formula]"):
        value = filled(span.text or "", place_of(span, file))
        if isinstance(value, Blocks):
            set_blocks(span, copy.deepcopy(value.elements), ends)  # its maker may keep it
        else:
            replace(span, value)


def set_blocks(mark: Element, blocks: list[Element], ends: dict[Element, Element]) -> None:
    """Puts them in place of the mark, or after its paragraph. `ends` has the last put there."""
    paragraph = next(mark.iterancestors("p", *HEADINGS), None)
    if paragraph is None:
        replace(mark, *blocks)
        return
    mark.drop_tree()
    for block in blocks:
        ends.get(paragraph, paragraph).addnext(block)
        ends[paragraph] = block
    if not paragraph.text_content().strip():
        for line_break in paragraph.findall("br"):
            line_break.drop_tree()
    if is_empty(paragraph):
        paragraph.drop_tree()
