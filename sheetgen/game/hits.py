"""Hit locations: parts laid end to end along a roll, the aimed one first."""

from collections import Counter
from dataclasses import field
from fractions import Fraction
from itertools import accumulate

from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import Formula
from sheetgen.game.items import Item, Part, Parts
from sheetgen.game.record import Named, Ref, record
from sheetgen.problems import Place


@record
class HitLocations:
    place: Place
    dice: Dice
    parts: dict[str, Named]
    total: int = 100
    last: dict[Ref, Ref] = field(default_factory=dict)  # by aim
    weapons: Ref
    armor: Ref
    part_roll: Formula
    leeway: Formula
    hits: Formula
    absorption: Formula
    damage: Formula


def parts_of(armor: Item) -> Parts:
    tables = (cell for cell in armor.cells.values() if isinstance(cell, dict))
    return {key: part for cell in tables for key, part in cell.items() if isinstance(part, Part)}


def bands(rule: HitLocations, parts: Parts, aim: str) -> dict[str, range]:
    order = sorted(parts, key=lambda part: (part != aim, part == rule.last.get(Ref(aim))))
    ends = accumulate(parts[part].value for part in order)
    return {p: range(end - parts[p].value + 1, end + 1) for p, end in zip(order, ends, strict=True)}


def struck(rule: HitLocations, weapon: Item, parts: Parts, aim: str) -> dict[str, Fraction]:
    """The chance that the first roll finds each part. The rest is a miss."""
    laid, leeway = bands(rule, parts, aim), rule.leeway.whole(weapon.numbers)
    found: Counter[str] = Counter()
    for roll, ways in rule.dice.weights.items():
        result = rule.part_roll.whole({**weapon.numbers, "roll": roll})
        if result < min(laid[aim].stop + leeway, rule.total + 1):
            found[aim] += ways
        elif part := next((part for part, band in laid.items() if result in band), None):
            found[part] += ways
    return {part: Fraction(found[part], sum(rule.dice.weights.values())) for part in parts}


def landing(rule: HitLocations, weapon: Item, value: int) -> Fraction:
    """The chance that the second roll hits a part of this value."""
    scope = {**weapon.numbers, "value": value}
    hitting = (p for roll, p in rule.dice.chances.items() if rule.hits({**scope, "roll": roll}))
    return sum(hitting, Fraction())


def hit_chance(rule: HitLocations, weapon: Item, parts: Parts, aim: str) -> Fraction:
    """Before any dodge."""
    found = struck(rule, weapon, parts, aim)
    return sum((found[p] * landing(rule, weapon, parts[p].value) for p in parts), Fraction())


def absorption(rule: HitLocations, armor: Item, part: str) -> int:
    return rule.absorption.whole({**armor.numbers, "absorbs": parts_of(armor)[part].absorbs})


def damage(rule: HitLocations, weapon: Item, armor: Item, part: str) -> int:
    return rule.damage.whole({**weapon.numbers, "absorption": absorption(rule, armor, part)})
