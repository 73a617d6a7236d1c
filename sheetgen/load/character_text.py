"""A character's keys as a TOML file, with the game's rules beside them as comments."""

from collections.abc import Collection, Iterator
from typing import Any

from sheetgen.describe.summary import group_rule, pick_rule
from sheetgen.formats import toml_text
from sheetgen.formats.toml_text import comment, lines
from sheetgen.game.game import Game

_EXAMPLE_CELLS = {"number": 0, "dice": "1d6", "list": ["..."], "text": "..."}


def character_text(game: Game, keys: dict[str, Any], suggested: Collection[str] = ()) -> str:
    """Every key is kept, legal or not. `suggested` groups' numbers follow no rule of the game."""
    keys = {key: value for key, value in keys.items() if value not in ("", None)}
    groups = {key: g for key, g in game.ratings.items() if isinstance(keys.get(key, {}), dict)}
    text = comment(f"A character for {game.name}. After any change, run: sheetgen check FILE")
    text += lines({k: v for k, v in keys.items() if k not in (*groups, *game.picks)})
    for key, example in _optional(game):
        if key not in keys:
            text += f"# {toml_text.key(key)} = {toml_text.value(example)}\n"
    for key, pick in game.picks.items():
        text += "\n" + comment(pick_rule(game, pick)) + lines({key: keys.get(key, [])})
    for key, group in groups.items():
        note = " These numbers are a suggestion, not a rule." if key in suggested else ""
        text += f"\n{comment(group_rule(game, group) + note)}[{toml_text.key(key)}]\n"
        text += lines(keys.get(key, {}))
    return text


def _optional(game: Game) -> Iterator[tuple[str, Any]]:
    """Keys that a character may have, each with a value to show its form."""
    yield "player", "Your name"
    yield "portrait", "face.jpg"
    yield "description", "A line about who this is."
    yield "gear", ["Rope", "Lantern"]
    yield "notes", "Anything else, in **Markdown**."
    pool = next(iter(game.pools), "pool")
    examples: dict[str, Any] = {"pool": pool, "per_pool": {pool: 5}, **_EXAMPLE_CELLS}
    examples["rating"] = next((r.name for r in reversed(game.all_ratings.values())), "...")
    for field in game.fields_of(npc=False):
        if shelf := game.catalogue.get(field.id):
            yield field.id, [next(iter(shelf.values())).name]
        elif field.columns:
            cells = {key: examples.get(c.kind, "...") for key, c in field.columns.items()}
            yield field.id, [{"name": "...", **cells}]
        else:
            yield field.id, next(iter(field.options), examples.get(field.kind, "..."))
