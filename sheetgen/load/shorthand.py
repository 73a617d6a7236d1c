"""Text that stands for a table, as in a spreadsheet's cell: `5 Body`, `Claws 2d10 Body`."""

import re
from collections.abc import Mapping

from sheetgen.formats.nodes import Node, Table, split
from sheetgen.formulas.formula import DICE
from sheetgen.game.game import Column, Game
from sheetgen.names import closest, quoted

_NUMBER = r"[-+−]?[0-9]+%?"
_AMOUNT = re.compile(rf"(?:({_NUMBER}) +([^()]+?)|(.+?)[ :=]+({_NUMBER}))(?: *\((.*)\))?")
_LONGEST_AMOUNT = 200


def _table(node: Node, cells: Mapping[str, str]) -> Node:
    return node._replace(value=Table(Node(text, node.place, key) for key, text in cells.items()))


def amounts(node: Node, example: str, value: str, extra: str) -> Node:
    """`5 Body (hide), Mind 2`. Each number goes under the key `value`, and its brackets `extra`."""
    if not isinstance(node.value, str):
        return node
    entries = Table()
    for part in split(node.prose(), ",;"):
        if len(part) > _LONGEST_AMOUNT or not (found := _AMOUNT.fullmatch(part)):
            node.fail(f"{quoted(part)} in {node.key} can't be read. Write it like {example}.")
        name, number = found[2] or found[3], found[1] or found[4]
        cells = {value: number, extra: found[5]} if found[5] else {value: number}
        entries.append(_table(Node("", node.place, name), cells))
    return node._replace(value=entries)


def attacks(item: Node) -> list[Node]:
    """In a cell, a comma also parts two attacks if each has its own dice."""
    parts = item.items(",")
    each_has_dice = all(re.search(rf"(?<!\w){DICE}", str(part.value)) for part in parts)
    return parts if item.loose and each_has_dice else [item]


def attack(node: Node, columns: Mapping[str, Column], game: Game) -> Node | None:
    """`Spiny claws 2d10 Body (Athletics)`, or None if it has no dice to go by."""
    text, keys = node.text(), {column.kind: key for key, column in reversed(list(columns.items()))}
    term = "|".join([DICE, "[0-9]+", *(rf"{re.escape(name)}\b" for name in game.value_names)])
    dice = re.search(rf"(?i)(?<=\W){DICE}(?:\s*[-+−*×]\s*(?:{term}))*", text)
    if "dice" not in keys or not dice:
        return None
    name, rest = text[: dice.start()], text[dice.end() :].strip()
    cells = {"name": name.strip(" :,("), keys["dice"]: dice[0]}
    if name.endswith("("):
        rest = rest.replace(")", "", 1)
    if "pool" in keys and (pool := _pool_at_start(rest, game)):
        cells[keys["pool"]], rest = pool, rest[len(pool) :]
    rest = re.sub(r"^\((.*)\)$", r"\1", rest.strip(" ,"))
    is_rating = "rating" in keys and closest(rest, (r.name for r in game.all_ratings.values()))
    cells[keys["rating"] if is_rating else "note"] = rest
    return _table(node, cells)


def _pool_at_start(text: str, game: Game) -> str:
    """Or a near miss, so that it is reported and doesn't pass as a note."""
    names = [pool.name for pool in game.pools.values()]
    for name in names:
        if found := re.match(rf"(?i){re.escape(name)}\b", text):
            return found[0]
    first = text.partition(" ")[0]
    return first if first.isalpha() and closest(first, names) else ""


def named(node: Node) -> Node:
    return _table(node, {"name": node.text()})
