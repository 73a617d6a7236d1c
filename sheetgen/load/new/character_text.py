"""A character's keys as a TOML file, with the game's rules beside them as comments."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from typing import Any

from sheetgen.character.pregens.choices import option_named
from sheetgen.character.pregens.draft import as_list
from sheetgen.describe.summary import group_rule, option_rule, package_rule, pick_rule
from sheetgen.formats import toml_text
from sheetgen.formats.toml_text import comment, lines
from sheetgen.game.game import Game
from sheetgen.game.packages import Option, Package
from sheetgen.load.character.keys import keys_of

_WIDE = 80  # past this, an NPC's ratings take a line each


def character_text(game: Game, keys: dict[str, Any], suggested: Collection[str] = ()) -> str:
    """Every key is kept, legal or not. `suggested` groups' numbers follow no rule of the game."""
    keys = {key: value for key, value in keys.items() if value not in ("", None)}
    groups = {key: g for key, g in game.ratings.items() if isinstance(keys.get(key, {}), dict)}
    text = comment(f"A character for {game.name}. After any change, run: sheetgen check FILE")
    packages = {package.id: package for package in _packages(game.packages.values(), keys)}
    text += lines({k: v for k, v in keys.items() if k not in (*groups, *game.picks, *packages)})
    text += _hints(game, keys, npc=False)
    for key, package in packages.items():
        text += "\n" + _said(package_rule, game, package)
        for option in _taken(package, keys):
            text += _said(_named_rule, game, option)
        text += lines({key: keys[key]}) if key in keys else f'# {toml_text.key(key)} = "..."\n'
    for key, pick in game.picks.items():
        text += "\n" + _said(pick_rule, game, pick) + lines({key: keys.get(key, [])})
    for key, group in groups.items():
        note = "# These numbers are a suggestion, not a rule.\n" if key in suggested else ""
        text += f"\n{_said(group_rule, game, group)}{note}[{toml_text.key(key)}]\n"
        text += lines(keys.get(key, {}))
    return text


@lru_cache(maxsize=256)
def _said(rule: Callable[[Game, Any], str], game: Game, subject: object) -> str:
    return comment(rule(game, subject))


def _named_rule(game: Game, option: Option) -> str:
    return f"{option.name}: {rule}" if (rule := option_rule(game, option)) else ""


def _packages(packages: Iterable[Package], keys: dict[str, Any]) -> Iterator[Package]:
    """Each, and then those that its chosen options hold."""
    for package in packages:
        yield package
        for option in _taken(package, keys):
            yield from _packages(option.packages.values(), keys)


def _taken(package: Package, keys: dict[str, Any]) -> list[Option]:
    options = (option_named(package, name) for name in as_list(keys.get(package.id)))
    return [option for option in options if option]


def deck_text(game: Game, npcs: list[dict[str, Any]]) -> str:
    text = comment(f"NPCs for {game.name}. To print them, run: sheetgen cards FILE")
    text += lines({"game": game.id})
    text += "\n" + comment("Under its name, an NPC may also have:")
    text += _hints(game, npcs[0], npc=True)
    for npc in npcs:
        keys = {key: value for key, value in npc.items() if value not in ("", [], {})}
        long = [k for k in game.ratings if k in keys and len(toml_text.value(keys[k])) > _WIDE]
        text += "\n[[npc]]\n" + lines({k: v for k, v in keys.items() if k not in long})
        text += "".join(f"[npc.{toml_text.key(key)}]\n{lines(keys[key])}" for key in long)
    return text


def _hints(game: Game, given: Collection[str], *, npc: bool) -> str:
    """For each key that is left out, a value that shows its form. The game's own come last."""
    keys = sorted(keys_of(game, npc=npc).values(), key=lambda key: key.id in game.fields)
    examples = {key.id: key.example for key in keys}
    examples |= {"player": None, "notes": "For the game master only."} if npc else {}
    return "".join(
        f"# {toml_text.key(key)} = {toml_text.value(example)}\n"
        for key, example in examples.items()
        if example is not None and key not in given
    )
