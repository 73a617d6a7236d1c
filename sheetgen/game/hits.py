"""Hit locations: parts laid end to end along a roll, the aimed one first."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import field
from fractions import Fraction
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from sheetgen.formats.nodes import Node
from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import Formula
from sheetgen.game import json_schema as js
from sheetgen.game.cells import CellReader
from sheetgen.game.fields import Column, Field
from sheetgen.game.items import Cell, Item, Part, Parts
from sheetgen.game.kinds import Kind, Number, amounts_schema
from sheetgen.game.record import Named, Ref, by_names_and_ids, record
from sheetgen.problems import Place

if TYPE_CHECKING:
    from sheetgen.game.auditor import Auditor
    from sheetgen.game.game import Game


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

    def audit(self, audit: "Auditor") -> None:
        lists = {key: own.columns for key, own in audit.game.fields.items() if own.columns}
        armors = [key for key in lists if any(map(holds_parts, lists[key].values()))]
        audit.refs([self.weapons], lists, "a field with columns")
        audit.refs([self.armor], armors, 'a field with a column of kind "parts"')
        audit.refs([*self.last, *self.last.values()], self.parts, "a part")
        audit.formula(self.dice, ())
        if self.weapons in lists and self.armor in lists:
            weapon, armor = (
                [column.id for column in lists[key].values() if isinstance(column.kind, Number)]
                for key in (self.weapons, self.armor)
            )
            audit.formula(self.part_roll, weapon, "roll")
            audit.formula(self.leeway, weapon)
            audit.formula(self.hits, weapon, "roll", "value")
            audit.formula(self.absorption, armor, "absorbs")
            audit.formula(self.damage, weapon, "absorption")


class BodyParts(Kind, name="parts"):
    """The kind of field that holds them. It is printed as bands, and never as text."""

    needed = True

    def _parts(self, game: "Game") -> dict[str, Named]:
        return game.hit_locations.parts if game.hit_locations else {}

    def faults(self, column: Column, game: "Game") -> Iterator[str]:
        yield from super().faults(column, game)
        if not game.hit_locations:
            yield "Parts need a [hit_locations] table. Add it."

    def read(self, node: Node, column: Column, reader: CellReader) -> Cell:
        rule = reader.game.hit_locations
        assert rule
        pairs = reader.pairs(node, by_names_and_ids(rule.parts), "absorbs", "Head 10 (1)")
        parts = {
            key: Part(pairs[key][0], absorbs.whole() if (absorbs := pairs[key][1]) else 0)
            for key in rule.parts
            if key in pairs and pairs[key][0]
        }
        if gap := (total := sum(part.value for part in parts.values())) - rule.total:
            fix = f"Take off {gap}" if gap > 0 else f"Add {-gap}"
            node.fail(f"The parts total {total}, but they must total {rule.total}. {fix}.")
        return parts

    def figures(self, cell: dict[str, Part] | None) -> list[int]:
        return [part.value for part in (cell or {}).values()]

    def text(self, cell: Any, column: Column, game: "Game") -> str:
        return ""

    def schema(self, column: Column, game: "Game") -> js.Schema:
        return amounts_schema(self._parts(game), "absorbs")


def holds_parts(column: Column) -> bool:
    return isinstance(column.kind, BodyParts)


def own_body(game: "Game", own: Field, cell: Cell) -> Item:
    """A field of parts, as armour that has nothing else to it."""
    assert game.hit_locations
    columns = game.fields[game.hit_locations.armor].columns
    bare = {key: column.default or 0 for key, column in columns.items() if column.kind.numeric}
    return Item(name=own.name, place=own.place, cells=bare | {own.id: cell})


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
