"""Writes a character's keys as a TOML file, with the game's rules beside them as comments."""

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Any

from sheetgen.character.pregens.draft import Keys
from sheetgen.character.pregens.packages import options_taken, packages_offered
from sheetgen.describe.summary import (
    belongs_to_a_group,
    budget_rule,
    formula_text,
    group_rule,
    option_rule,
    package_rule,
    pick_rule,
)
from sheetgen.formats import toml_text
from sheetgen.formats.toml_text import comment, lines
from sheetgen.game.game import Game
from sheetgen.game.packages import Option, Package
from sheetgen.game.ratings import Group
from sheetgen.load.character.keys import keys_of
from sheetgen.names import to_id

_LONGEST_INLINE_TABLE = 80  # past this, an NPC's ratings take a line each
_LOGS = ("exceptions", "advances")  # lists of tables, which come last and grow at the end


def character_text(game: Game, keys: Keys, suggested: Collection[str] = ()) -> str:
    """Return a character's file. Every key is kept, legal or not.

    The numbers of the `suggested` groups follow no rule of the game, and a comment says so.
    """
    keys = {
        key: value for key, value in ({"game": game.id} | keys).items() if value not in ("", None)
    }
    packages = {p.id: p for p in packages_offered(game.packages.values(), keys)}
    picks = game.picks
    groups = {key: g for key, g in game.ratings.items() if _has_a_table(g, keys)}
    logs = {key: keys[key] for key in _LOGS if _is_list_of_tables(keys.get(key))}
    later = {*packages, *picks, *groups, *logs}

    text = comment(f"A character for {game.name}. After any change, run: sheetgen check FILE")
    text += lines({key: value for key, value in keys.items() if key not in later})
    text += _hints(game, {*keys, *later}, npc=False)
    for package in packages.values():
        text += "\n" + _package_text(game, package, keys)
    for key, pick in picks.items():
        text += "\n" + _rule_comment(pick_rule, game, pick) + lines({key: keys.get(key, [])})
    text += _shared_budgets(game)
    for key, group in groups.items():
        text += "\n" + _rule_comment(group_rule, game, group)
        if key in suggested:
            text += comment("These numbers are a suggestion, not a rule.")
        text += _group_text(game, group, keys.get(key, {}))
    for key, entries in logs.items():
        text += "".join(f"\n[[{key}]]\n{lines(entry)}" for entry in entries)
    return text


def deck_text(game: Game, npcs: list[Keys]) -> str:
    """Return a file of NPCs."""
    text = comment(f"NPCs for {game.name}. To print them, run: sheetgen cards FILE")
    text += lines({"game": game.id})
    text += "\n" + comment("Under its name, an NPC may also have:")
    text += _hints(game, npcs[0], npc=True)
    for npc in npcs:
        keys = {key: value for key, value in npc.items() if value not in ("", [], {})}
        tables = {key: keys[key] for key in game.ratings if key in keys}
        long = [
            k for k, table in tables.items() if len(toml_text.value(table)) > _LONGEST_INLINE_TABLE
        ]
        text += "\n[[npc]]\n" + lines({k: value for k, value in keys.items() if k not in long})
        text += "".join(f"[npc.{toml_text.key(key)}]\n{lines(keys[key])}" for key in long)
    return text


def _has_a_table(group: Group, keys: Keys) -> bool:
    """Tell whether a group gets a [table], rather than plain keys or a line of text."""
    if group.id not in keys:
        return not group.plain_keys
    return isinstance(keys[group.id], dict)


def _is_list_of_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)


def _package_text(game: Game, package: Package, keys: Keys) -> str:
    """Return a package's key, under its rule and those of the options that are taken."""
    text = _rule_comment(package_rule, game, package)
    for option in options_taken(package, keys):
        text += _rule_comment(_named_option_rule, game, option)
    if package.id in keys:
        return text + lines({package.id: keys[package.id]})
    return text + f'# {toml_text.key(package.id)} = "..."\n'


def _shared_budgets(game: Game) -> str:
    """Return a comment for each budget that no one group's rule mentions."""
    shared = (budget for budget in game.budgets.values() if not belongs_to_a_group(game, budget))
    return "".join("\n" + comment(f"{b.name}: {budget_rule(game, b)}") for b in shared)


def _group_text(game: Game, group: Group, table: Keys) -> str:
    """Return a group's table. A rating that is given as points has its base in a comment."""
    text = ""
    if any(isinstance(entry, dict) and "points" in entry for entry in table.values()):
        text += comment("Points are added to the base, and so follow any change in it.")
    text += f"[{toml_text.key(group.id)}]\n"
    for name, entry in table.items():
        line = lines({name: entry})
        base = (group.list.get(to_id(name.partition("(")[0])) or group).base
        if base and base.names and isinstance(entry, dict) and "points" in entry:
            line = f"{line.rstrip()}  # {' '.join(formula_text(game, base, group).split())}\n"
        text += line
    return text


@lru_cache(maxsize=256)
def _rule_comment(rule: Callable[[Game, Any], str], game: Game, subject: object) -> str:
    """Return a rule as comment lines. Many characters of one game share them."""
    return comment(rule(game, subject))


def _named_option_rule(game: Game, option: Option) -> str:
    rule = option_rule(game, option)
    return f"{option.name}: {rule}" if rule else ""


def _hints(game: Game, given: Collection[str], *, npc: bool) -> str:
    """Return a comment that shows the form of each key that is left out, the game's own last."""
    keys = sorted(keys_of(game, npc=npc).values(), key=lambda key: key.id in game.fields)
    examples = {key.id: key.example for key in keys}
    if npc:
        examples |= {"player": None, "notes": "For the game master only."}
    return "".join(
        f"# {toml_text.key(key)} = {toml_text.value(example)}\n"
        for key, example in examples.items()
        if example is not None and key not in given
    )
