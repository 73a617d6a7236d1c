"""A JSON Schema of a game's character and NPC files, for editors."""

import re
from typing import Any

from sheetgen import limits
from sheetgen.describe.summary import group_rule, pick_rule
from sheetgen.game.game import Column, Game, Group, Pick
from sheetgen.load.cells import pick_columns

Schema = dict[str, Any]
_TEXT: Schema = {"type": "string"}
_NUMBER: Schema = {"type": ["integer", "string"], "pattern": r"^\s*[-+−]?[0-9]+\s*%?\s*(\(.*\))?$"}


def schema(game: Game) -> Schema:
    character, npc = _person(game, npc=False), _person(game, npc=True)
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"A character or a deck of NPCs for {game.name}",
        **_table({**character, "npc": {"type": "array", "items": _table(npc, "name")}}),
        "if": {"not": {"required": ["npc"]}},
        "then": {"required": ["game", "name"]},
    }


def _table(keys: dict[str, Schema], *required: str, names: dict[str, str] | None = None) -> Schema:
    """Editors complete the plain keys, and the patterns let every other spelling pass too."""
    spellings = {key: key for key in keys} | (names or {})
    return {
        "type": "object",
        "properties": keys,
        "patternProperties": {f"^{_any_spelling(name)}$": keys[k] for name, k in spellings.items()},
        "additionalProperties": False,
        **({"required": list(required)} if required else {}),
    }


def _any_spelling(name: str) -> str:
    letters = (f"[{letter.lower()}{letter.upper()}]" for letter in re.findall(r"[^\W_]", name))
    return r"[\W_]*".join(["", *letters, ""])


def _one_or_many(item: Schema) -> Schema:
    return {"anyOf": [{"type": "array", "items": item}, item]}


def _person(game: Game, *, npc: bool) -> dict[str, Schema]:
    keys: dict[str, Schema] = {
        "game": {**_TEXT, "default": game.id},
        "name": _TEXT,
        "player": _TEXT,
        "description": {**_TEXT, "description": "Safe for players to read."},
        "portrait": {**_TEXT, "description": "An image, from this file's folder."},
        "gear": _one_or_many(_TEXT),
        "notes": {**_one_or_many(_TEXT), "description": "Markdown."},
    }
    keys |= {key: _group(game, group, npc=npc) for key, group in game.ratings.items()}
    keys |= {key: _pick(game, pick) for key, pick in game.picks.items()}
    for field in game.fields_of(npc=npc):
        thing = _thing(game, field.id, field.columns)
        keys[field.id] = _one_or_many(thing) if field.columns else _cell(game, field)
    if npc:
        keys["count"] = {"type": "integer", "minimum": 1, "maximum": limits.MOB}
        keys |= {"base": _NUMBER} if game.npcs.base else {}
        return keys | {key: {"type": ["integer", "string", "object"]} for key in game.value_order}
    advance: dict[str, Schema] = {"skill": _TEXT, "gain": _NUMBER, "date": {}, "note": _TEXT}
    advance |= {pick.singular: _pick(game, pick) for pick in game.picks.values()}
    return keys | {"advances": {"type": "array", "items": _table(advance)}}


def _group(game: Game, group: Group, *, npc: bool) -> Schema:
    def rating(about: str, **bounds: int) -> Schema:
        number = {**_NUMBER, **({} if npc else bounds)}
        noted = _table({"rating": number, "note": _TEXT}, "rating")
        return {"description": about, "anyOf": [number, noted]}

    keys, names = {}, dict[str, str]()
    for key, item in group.list.items():
        limits = {"minimum": item.min or item.base, "maximum": item.max_at_creation or item.max}
        fixed = {word: f.whole({}) for word, f in limits.items() if f and not f.names}
        keys[key] = rating(item.about or item.name, **fixed)
        names |= {name: key for name in (item.name, item.short) if name}
    table = _table(keys, names=names)
    for item in (item for item in group.list.values() if item.specialised):
        table["patternProperties"][rf"^{_any_spelling(item.name)}\(.+"] = keys[item.id]
    others = rating("") if group.open else False
    return table | {"description": group_rule(game, group), "additionalProperties": others}


def _pick(game: Game, pick: Pick) -> Schema:
    free = pick.bonus is None
    item = _thing(game, pick.id, pick_columns(game, pick)) if free else _TEXT
    return {"description": pick_rule(game, pick), **_one_or_many(item)}


def _thing(game: Game, key: str, columns: dict[str, Column]) -> Schema:
    names = [thing.name for thing in game.catalogue.get(key, {}).values()]
    cells = {name: _cell(game, column) for name, column in columns.items()}
    return {"anyOf": [{**_TEXT, "examples": names}, _table({"name": _TEXT, **cells}, "name")]}


def _cell(game: Game, column: Column) -> Schema:
    if column.kind in ("per_pool", "parts"):
        parts = game.hit_locations.parts if game.hit_locations else {}
        keys, extra = (parts, "absorbs") if column.kind == "parts" else (game.pools, "note")
        amount = {"anyOf": [_NUMBER, _table({"value": _NUMBER, extra: {}}, "value")]}
        return {"anyOf": [_TEXT, _table(dict.fromkeys(keys, amount))]}
    choices = {"choice": column.options, "pool": game.pools, "rating": game.all_ratings}
    if column.kind in choices:
        return {**_TEXT, "examples": [item.name for item in choices[column.kind].values()]}  # type: ignore[attr-defined]
    kinds = {
        "number": _NUMBER,
        "list": _one_or_many(_TEXT),
        "dice": {"type": ["string", "integer"]},
    }
    return kinds.get(column.kind, _TEXT)
