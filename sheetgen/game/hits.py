"""The odds and the damage of aimed shots, by a game's `[hit_locations]`."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate

from sheetgen.game.fields import Column, Field
from sheetgen.game.game import Game
from sheetgen.game.hit_locations import HitLocations
from sheetgen.game.items import BodyPart, Cell, Item, Parts
from sheetgen.game.record import Ref


def holds_parts(column: Column) -> bool:
    """Tell whether a column holds the parts of a body or of armour."""
    return column.kind == "parts"


def own_body(game: Game, own: Field, cell: Cell) -> Item:
    """Return a field of parts as armour that has nothing else to it."""
    assert game.hit_locations
    columns = game.fields[game.hit_locations.armor].columns
    bare = {key: column.default or 0 for key, column in columns.items() if column.kind.numeric}
    return Item(name=own.name, place=own.place, cells=bare | {own.id: cell})


def parts_of(armor: Item) -> Parts:
    """Return the parts that a piece of armour gives, whichever of its cells holds them."""
    tables = (cell for cell in armor.cells.values() if isinstance(cell, dict))
    return {
        key: part for cell in tables for key, part in cell.items() if isinstance(part, BodyPart)
    }


def bands(rule: HitLocations, parts: Parts, aim: str) -> dict[str, range]:
    """Return the rolls that find each part, when this one is aimed at."""
    order = sorted(parts, key=lambda part: (part != aim, part == rule.last.get(Ref(aim))))
    ends = accumulate(parts[part].value for part in order)
    return {p: range(end - parts[p].value + 1, end + 1) for p, end in zip(order, ends, strict=True)}


def struck(rule: HitLocations, weapon: Item, parts: Parts, aim: str) -> dict[str, Fraction]:
    """Return the chance that the first roll finds each part. The rest is a miss."""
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
    """Return the chance that the second roll hits a part of this value."""
    scope = {**weapon.numbers, "value": value}
    hitting = (p for roll, p in rule.dice.chances.items() if rule.hits({**scope, "roll": roll}))
    return sum(hitting, Fraction())


def hit_chance(rule: HitLocations, weapon: Item, parts: Parts, aim: str) -> Fraction:
    """Return the chance that a shot hits any part, before any dodge."""
    found = struck(rule, weapon, parts, aim)
    return sum((found[p] * landing(rule, weapon, parts[p].value) for p in parts), Fraction())


def absorption(rule: HitLocations, armor: Item, part: str) -> int:
    """Return how much of a blow this part of the armour stops."""
    return rule.absorption.whole({**armor.numbers, "absorbs": parts_of(armor)[part].absorbs})


def damage(rule: HitLocations, weapon: Item, armor: Item, part: str) -> int:
    """Return the damage that gets through this part of the armour."""
    return rule.damage.whole({**weapon.numbers, "absorption": absorption(rule, armor, part)})
