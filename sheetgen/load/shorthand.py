"""An attack as a line of text, as in a spreadsheet's cell: `Claws 2d10 Body`."""

import re
from collections.abc import Mapping

from sheetgen.formats.nodes import Node
from sheetgen.formulas.formula import DICE
from sheetgen.game.cells import table_of
from sheetgen.game.fields import Column
from sheetgen.game.game import Game
from sheetgen.names import closest


def dice_column(columns: Mapping[str, Column]) -> str | None:
    return _first_of_each_kind(columns).get("dice")


def _first_of_each_kind(columns: Mapping[str, Column]) -> dict[str, str]:
    return {column.kind: key for key, column in reversed(list(columns.items()))}


def attacks(item: Node) -> list[Node]:
    """In a cell, a comma also parts two attacks if each has its own dice."""
    parts = item.items(",")
    each_has_dice = all(re.search(rf"(?<!\w){DICE}", str(part.value)) for part in parts)
    return parts if item.loose and each_has_dice else [item]


def attack(node: Node, columns: Mapping[str, Column], game: Game) -> Node | None:
    """`Claws 2d10 Body (Athletics)` or `Bite 40% (1d6+2)`; or None if it has no dice to go by."""
    text, keys = node.text(), _first_of_each_kind(columns)
    term = "|".join([DICE, "[0-9]+", *(rf"{re.escape(name)}\b" for name in game.value_names)])
    dice = re.search(rf"(?i)(?<=\W){DICE}(?:\s*[-+−–*×]\s*(?:{term}))*", text)
    dice = dice or re.search(r"(?<= )[0-9]+$" if "chance" in columns else "$^", text)
    if "dice" not in keys or not dice:
        return None
    name, rest = text[: dice.start()].rstrip(), text[dice.end() :].strip()
    if name.endswith("("):
        rest = rest.replace(")", "", 1).strip()
    cells = {"name": name.strip(" :,("), keys["dice"]: dice[0]}
    if "chance" in columns and (odds := re.fullmatch(r"(.+?)[ :,]+([0-9]+ ?%)", cells["name"])):
        cells |= {"name": odds[1], "chance": odds[2]}
    if "pool" in keys and (pool := _pool_at_start(rest := rest.lstrip(" ,"), game)):
        cells[keys["pool"]], rest = pool, rest[len(pool) :]
    rest = re.sub(r"^\((.*)\)$", r"\1", rest.strip(" ,"))
    names = (rating.name for rating in game.all_ratings.values())
    is_rating = "rating" in keys and closest(rest, names)
    cells[keys["rating"] if is_rating else "note"] = rest
    return table_of(node, cells)


def _pool_at_start(text: str, game: Game) -> str:
    """Or a near miss, so that it is reported and doesn't pass as a note."""
    names = [pool.name for pool in game.pools.values()]
    for name in names:
        if found := re.match(rf"(?i){re.escape(name)}\b", text):
            return found[0]
    first = text.partition(" ")[0]
    return first if first.isalpha() and closest(first, names) else ""
