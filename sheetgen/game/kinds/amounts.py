"""The kinds of field that hold a number for each of several things: pools, or parts of a body."""

from collections.abc import Iterator, Mapping
from typing import Any

from sheetgen.formats.nodes import Node
from sheetgen.game import json_schema as js
from sheetgen.game.cells import CellReader
from sheetgen.game.columns import ColumnRules
from sheetgen.game.items import Amount, BodyPart, Cell
from sheetgen.game.kinds.base import Kind
from sheetgen.game.record import Named, by_names, by_names_and_ids
from sheetgen.game.vocabulary import Vocabulary


def _amounts_schema(named: Mapping[str, Named], extra: str) -> js.Schema:
    """Return the schema of what `CellReader.pairs` reads."""
    amount = js.table({"value": js.NUMBER, extra: js.TEXT}, names={"rating": "value"})
    amount |= js.has_key("value", "rating")
    each = dict.fromkeys(named, js.any_of(js.NUMBER, amount))
    return js.any_of({"type": "string"}, js.table(each, names=by_names(named)))


class PerPoolKind(Kind, name="per_pool"):
    """An amount for each pool, such as the harm that is resisted."""

    share = 3.0

    def read(self, node: Node, column: ColumnRules, reader: CellReader) -> Cell:
        if node.value in (0, "0"):
            return {}
        pools = reader.vocabulary.pools
        example = f"5 {next((pool.name for pool in pools.values()), 'Health')}"
        pairs = reader.pairs(node, by_names_and_ids(pools), "note", example)
        return {key: Amount(n, note.text() if note else "") for key, (n, note) in pairs.items()}

    def text(self, cell: dict[str, Amount], column: ColumnRules, game: Vocabulary) -> str:
        return ", ".join(amount.said(game.pools[key].name) for key, amount in cell.items())

    def boxes(self, cell: Any, column: ColumnRules, game: Vocabulary) -> dict[str, tuple[str, str]]:
        said = {key: amount.said() for key, amount in (cell or {}).items()}
        return {key: (pool.name, said.get(key, "")) for key, pool in game.pools.items()}

    def schema(self, column: ColumnRules, game: Vocabulary) -> js.Schema:
        return js.any_of({"const": 0}, _amounts_schema(game.pools, "note"))

    def example(self, column: ColumnRules, game: Vocabulary) -> Any:
        return {next(iter(game.pools), "pool"): 5}


class PartsKind(Kind, name="parts"):
    """The size of each part that can be aimed at. It is printed as bands, and never as text."""

    needed = True

    def faults(self, column: ColumnRules, game: Vocabulary) -> Iterator[str]:
        yield from super().faults(column, game)
        if not game.hit_locations:
            yield "Parts need a [hit_locations] table. Add it."

    def read(self, node: Node, column: ColumnRules, reader: CellReader) -> Cell:
        """Read each part's size and what it absorbs. The sizes must come to the game's total."""
        rule = reader.vocabulary.hit_locations
        assert rule
        pairs = reader.pairs(node, by_names_and_ids(rule.parts), "absorbs", "Head 10 (1)")
        parts = {}
        for key in rule.parts:
            value, absorbs = pairs.get(key, (0, None))
            if value:
                parts[key] = BodyPart(value, absorbs.whole() if absorbs else 0)
        total = sum(part.value for part in parts.values())
        if total != rule.total:
            gap = abs(total - rule.total)
            fix = f"Take off {gap}" if total > rule.total else f"Add {gap}"
            node.fail(f"The parts total {total}, but they must total {rule.total}. {fix}.")
        return parts

    def figures(self, cell: dict[str, BodyPart] | None) -> list[int]:
        return [part.value for part in (cell or {}).values()]

    def text(self, cell: Any, column: ColumnRules, game: Vocabulary) -> str:
        return ""

    def schema(self, column: ColumnRules, game: Vocabulary) -> js.Schema:
        return _amounts_schema(game.hit_locations.parts if game.hit_locations else {}, "absorbs")
