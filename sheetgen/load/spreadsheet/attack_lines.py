"""An attack as a line of text, as in a spreadsheet's cell: `Claws 2d10 Body`."""

import re
from collections.abc import Mapping

from sheetgen.formats.nodes import Node, split
from sheetgen.formulas.formula import DICE
from sheetgen.game.cells import table_of
from sheetgen.game.fields import Column
from sheetgen.game.game import Game
from sheetgen.game.items import Item, from_shelf
from sheetgen.names import closest

_BETWEEN = "-–— ,:|"  # the parts of an attack
_CHANCE = r"(?:\((?=[0-9]+ ?%\)))?([0-9]+ ?%)\)?"


def _first_of_each_kind(columns: Mapping[str, Column]) -> dict[str, str]:
    return {column.kind: key for key, column in reversed(list(columns.items()))}


def things(node: Node, columns: Mapping[str, Column], shelf: Mapping[str, Item]) -> list[Node]:
    """A list's items."""
    if "dice" not in _first_of_each_kind(columns):
        return node.items()
    return [part for item in node.items(";") for part in _attacks(item, shelf)]


def _attacks(item: Node, shelf: Mapping[str, Item]) -> list[Node]:
    """In a cell, a comma may start another attack, or only a note on this one."""
    if not (item.loose and isinstance(item.value, str)):
        return [item]
    parts, found = split(item.value, ","), list[str]()
    has_dice = re.compile(rf"(?<!\w){DICE}").search

    def is_named(part: str) -> bool:
        return bool((dice := has_dice(part)) and re.search(r"[^\W\d]", part[: dice.start()]))

    has_listed = any(from_shelf(shelf, part) for part in parts)
    are_names = has_listed and not has_dice(item.value)
    is_mixed = has_listed and any(map(is_named, parts))  # Sword, Dagger x2, Pike 2d6
    for part in parts:
        if not found or are_names or from_shelf(shelf, part):
            starts = True
        elif has_dice(found[-1]):
            starts = is_named(part)
        else:
            starts = is_mixed and (is_named(part) or part[:1].isupper())
        if starts:
            found.append(part)
        else:
            found[-1] += f", {part}"
    return [item._replace(value=text) for text in found]


def attack(node: Node, columns: Mapping[str, Column], game: Game) -> Node | None:
    """`Claws 2d10 Body (Athletics)` or `Bite 40% (1d6+2)`; or None if it has no dice to go by."""
    text, keys = node.text(), _first_of_each_kind(columns)
    names = "|".join(rf"{re.escape(name)}\b" for name in game.value_names)
    derived = "|".join(re.escape(n) for n, key in game.value_names.items() if _is_a_sum(game, key))
    term = rf"(?:{DICE}|[0-9]++(?! ?%))"
    # A dash also parts one thing from the next, as in Bite - 1d10 - Body.
    more = rf"[+−*×]\s*(?:{term}|{names})|[-–]\s*(?:{term}|(?:{derived or '$^'})\b)"
    dice = re.search(rf"(?i)(?<=\W){DICE}(?:\s*(?:{more}))*", text)
    dice = dice or re.search(r"(?<= )[0-9]+$" if "chance" in columns else "$^", text)
    if "dice" not in keys or not dice:
        return None
    name, rest = text[: dice.start()].rstrip(), text[dice.end() :]
    if name.count("(") > name.count(")"):  # the dice are in brackets
        name, rest = " ".join(name.rsplit("(", 1)), rest.replace(")", "", 1)
    rest = rest.strip(_BETWEEN)
    cells = {"name": name.rstrip(_BETWEEN), keys["dice"]: dice[0]}
    if "chance" in columns:
        if odds := re.fullmatch(rf"(.+?)[{_BETWEEN}]+{_CHANCE}", cells["name"]):
            cells |= {"name": odds[1], "chance": odds[2]}
        elif odds := re.match(_CHANCE, rest):
            cells["chance"], rest = odds[1], rest[odds.end() :].lstrip(_BETWEEN)
    if "pool" in keys and (pool := _pool_at_start(rest := _bare(rest), game)):
        cells[keys["pool"]], rest = pool, rest[len(pool) :]
    rest = _bare(rest.strip(_BETWEEN))
    ratings = (rating.name for rating in game.all_ratings.values())
    is_rating = "rating" in keys and "/" not in rest and closest(rest, ratings)
    cells[keys["rating"] if is_rating else "note"] = rest
    return table_of(node, cells)


def _bare(text: str) -> str:
    return re.sub(r"^\(([^()]*(?:\([^()]*\)[^()]*)*)\)$", r"\1", text)


def _is_a_sum(game: Game, key: str) -> bool:
    """Such as a damage modifier. Nobody takes a pool or a skill off their damage."""
    return key in game.derived and key not in game.pools


def _pool_at_start(text: str, game: Game) -> str:
    """Or a near miss, so that it is reported and doesn't pass as a note."""
    names = [pool.name for pool in game.pools.values()]
    for name in names:
        if found := re.match(rf"(?i){re.escape(name)}\b(?!/)", text):
            return found[0]
    first = text.partition(" ")[0]
    return first if first.isalpha() and closest(first, names) else ""
