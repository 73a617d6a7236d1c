"""Fills in what a text holds between {{ and }}."""

import copy
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from sheetgen.formulas.formula import Formula
from sheetgen.formulas.words import short_decimal, signed
from sheetgen.markdown.elements import HEADINGS, Element, is_empty, new, place_of, replace, select
from sheetgen.names import advice
from sheetgen.problems import Place, Report

# Gives the value of the text between {{ and }}; or None, to leave it as it was typed.
Filler = Callable[[str, Place], str | None]


class Blocks(str):
    """The value of a function that makes tables or pictures. To a formula, it is an empty text."""

    __slots__ = ("elements",)
    elements: list[Element]

    @classmethod
    def of(cls, *elements: Element) -> "Blocks":
        blocks = cls()
        blocks.elements = list(elements)
        return blocks


def value_of(text: str, place: Place, scope: Mapping[str, Any]) -> str:
    """Work out a formula, with the names in `scope`, and return its value as it is printed."""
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
    """Replace each formula in a tree, and in its pictures' descriptions, with its value."""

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
    placer = BlockPlacer()
    for span in select(tree, ".//span[@data-formula]"):
        value = filled(span.text or "", place_of(span, file))
        if isinstance(value, Blocks):
            placer.place(span, copy.deepcopy(value.elements))  # its maker may keep it
        else:
            replace(span, value)


class BlockPlacer:
    """Puts blocks where marks stand in a line of text, though a paragraph can hold no block."""

    def __init__(self) -> None:
        self._last_after: dict[Element, Element] = {}  # by paragraph, to keep several in order

    def place(self, mark: Element, blocks: list[Element]) -> None:
        """Put blocks in place of a mark, or after its paragraph, which goes if it is then empty."""
        paragraph = next(mark.iterancestors("p", *HEADINGS), None)
        if paragraph is None:
            replace(mark, *blocks)
            return
        if select(mark, 'ancestor::span[@class="gm"]'):  # they are about to leave it
            blocks = [new("div", *blocks, class_="gm")]
        mark.drop_tree()
        for block in blocks:
            self._last_after.get(paragraph, paragraph).addnext(block)
            self._last_after[paragraph] = block
        if not paragraph.text_content().strip():
            for line_break in paragraph.findall("br"):
                line_break.drop_tree()
        if is_empty(paragraph):
            paragraph.drop_tree()
