"""Reads an attack that is written as a line of text: `Claws 2d10 Body` or `Bite 40% (1d6+2)`."""

import re
from collections.abc import Mapping
from functools import lru_cache

from sheetgen.formats.nodes import Node, split
from sheetgen.formulas.formula import DICE
from sheetgen.game.cells import table_of
from sheetgen.game.fields import Column
from sheetgen.game.game import Game
from sheetgen.game.items import Item, from_shelf
from sheetgen.load.character.own_dice import find_dice, with_plain_dice
from sheetgen.names import closest, quoted
from sheetgen.problems import Report

_BETWEEN = "-–— ,:|"  # what may stand between the parts of an attack
_CHANCE = r"(?:\((?=[0-9]+ ?%\)))?(?P<chance>[0-9]+ ?%)\)?"  # 40% or (40%)
_CHANCE_AFTER_NAME = re.compile(rf"(?P<name>.+?)[{_BETWEEN}]+{_CHANCE}")
_IN_BRACKETS = re.compile(r"\((?P<inside>[^()]*(?:\([^()]*\)[^()]*)*)\)")
# More of a sum, which the damage didn't take: +DB, -db or /2. A dash after a space only parts.
_UNREAD_TERM = re.compile(r"\s*[+−*×/]\s*[\w½(]|[-–]\w")
_FLAT_DAMAGE = re.compile(r"(?<= )[0-9]+$")  # as in Bite 40% 3


def things(node: Node, columns: Mapping[str, Column], shelf: Mapping[str, Item]) -> list[Node]:
    """Return the items of a list of things. In a list of attacks, not every comma parts two."""
    if "dice" not in _first_of_each_kind(columns):
        return node.items()
    return [attack for item in node.items(";") for attack in _parted_at_commas(item, shelf)]


def _parted_at_commas(item: Node, shelf: Mapping[str, Item]) -> list[Node]:
    """Return the attacks in one part of a cell. An item from a TOML list is always one."""
    if not (item.loose and isinstance(item.value, str)):
        return [item]
    texts: list[str] = []
    for part in split(item.value, ","):
        if not texts or from_shelf(shelf, part) or _starts_another(part, texts[-1]):
            texts.append(part)
        else:
            texts[-1] += f", {part}"
    return [item._replace(value=text) for text in texts]


def _starts_another(part: str, previous: str) -> bool:
    """Say whether the words after a comma are another attack, and not more about the last one."""
    dice = find_dice(part)
    has_name = bool(re.search(r"[^\W\d]", part[: dice.start()] if dice else part))
    if find_dice(previous):
        return bool(dice) and has_name
    return has_name and part[0].isupper()


def attack(
    node: Node, columns: Mapping[str, Column], game: Game, report: Report | None = None
) -> Node | None:
    """Return a line as a table of the list's columns, or None if it has no damage to go by.

    Damage that can't be read to its end isn't read at all: it becomes the note, with a warning.
    """
    text, keys = with_plain_dice(node.text()), _first_of_each_kind(columns)
    damage = _damage_pattern(game).search(text)
    if not damage and "chance" in columns:
        damage = _FLAT_DAMAGE.search(text)
    if "dice" not in keys or not damage:
        return None
    name, rest = text[: damage.start()].rstrip(), text[damage.end() :]
    is_unread = _UNREAD_TERM.match(rest) and not _pool_at_start(rest.lstrip("-–"), game)
    if name.count("(") > name.count(")"):  # the damage is in brackets
        name, rest = " ".join(name.rsplit("(", 1)), rest.replace(")", "", 1)
    cells = {"name": name.rstrip(_BETWEEN)}
    if "chance" in columns and (found := _CHANCE_AFTER_NAME.fullmatch(cells["name"])):
        cells |= found.groupdict()
    if is_unread and not re.match(rf"[-–]{_CHANCE}", rest):
        cells["note"] = (damage[0] + rest).strip()
        if report is not None:
            report.warn(node.place, _unread_damage(cells["name"], cells["note"], game))
    else:
        wants_chance = "chance" in columns and "chance" not in cells
        cells[keys["dice"]] = damage[0]
        cells |= _after_damage(rest, keys, game, wants_chance=wants_chance)
    return table_of(node, cells)


def _after_damage(
    rest: str, keys: Mapping[str, str], game: Game, *, wants_chance: bool
) -> dict[str, str]:
    """Return the cells for what follows the damage: a chance, a pool, and a rating or a note."""
    cells, rest = {}, rest.strip(_BETWEEN)
    if wants_chance and (found := re.match(_CHANCE, rest)):
        cells["chance"], rest = found["chance"], rest[found.end() :].lstrip(_BETWEEN)
    rest = _unbracketed(rest)
    if "pool" in keys and (pool := _pool_at_start(rest, game)):
        cells[keys["pool"]], rest = pool, _unbracketed(rest[len(pool) :].strip(_BETWEEN))
    ratings = (rating.name for rating in game.all_ratings.values())
    is_rating = "rating" in keys and "/" not in rest and closest(rest, ratings)
    cells[keys["rating"] if is_rating else "note"] = rest
    return cells


def _first_of_each_kind(columns: Mapping[str, Column]) -> dict[str, str]:
    """Return the key of a list's first column of each kind."""
    return {column.kind: key for key, column in reversed(list(columns.items()))}


@lru_cache(maxsize=20)
def _damage_pattern(game: Game) -> re.Pattern[str]:
    """Return the pattern of dice, with whatever numbers and values of the game follow in a sum."""
    number = rf"{DICE}|[0-9]++(?! ?%)"
    added = "|".join([number, *(rf"{re.escape(name)}\b" for name in game.value_names)])
    # A dash also parts one thing from the next, as in Bite - 1d10 - Body.
    taken = "|".join([number, *(rf"{re.escape(name)}\b" for name in _modifier_names(game))])
    return re.compile(rf"(?i)(?<=\W){DICE}(?:\s*(?:[+−*×]\s*(?:{added})|[-–]\s*(?:{taken})))*")


def _modifier_names(game: Game) -> list[str]:
    """Return the names of the derived values that aren't pools, such as a damage modifier."""
    pairs = game.value_names.items()
    return [name for name, key in pairs if key in game.derived and key not in game.pools]


def _unread_damage(name: str, damage: str, game: Game) -> str:
    """Return the warning for damage that couldn't be read to its end."""
    return (
        f"The damage of {name}, {quoted(damage)}, is printed as typed and not worked out. Write "
        f"dice, and add only numbers or the names of {game.name}'s values: 1d8 + 2."
    )


def _unbracketed(text: str) -> str:
    found = _IN_BRACKETS.fullmatch(text)
    return found["inside"] if found else text


def _pool_at_start(text: str, game: Game) -> str:
    """Return the pool that starts a text; or a near miss, so that it can't pass as a note."""
    names = [pool.name for pool in game.pools.values()]
    for name in names:
        if found := re.match(rf"(?i){re.escape(name)}\b(?!/)", text):
            return found[0]
    first = text.partition(" ")[0]
    return first if first.isalpha() and closest(first, names) else ""
