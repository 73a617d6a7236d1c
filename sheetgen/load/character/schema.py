"""A JSON Schema of a game's character and NPC files, for editors."""

from sheetgen.game import json_schema as js
from sheetgen.game.game import Game
from sheetgen.load.character.keys import key_names, keys_of

_CARD = js.table(
    {"text": js.PROSE, "count": js.NUMBER} | dict.fromkeys(("name", "type", "picture"), js.TEXT)
) | {"additionalProperties": True}


def schema(game: Game) -> js.Schema:
    lists = {"npc": js.one_or_many(_person(game, npc=True)), "card": js.one_or_many(_CARD)}
    deck = js.table({"game": js.TEXT, **lists}, names={f"{key}s": key for key in lists})
    whole = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"A character or a deck for {game.name}",
        "if": js.has_key("npc", "npcs", "card", "cards"),
        "then": deck,
        "else": _person(game, npc=False),
    }
    return js.with_definitions(whole)


def _person(game: Game, *, npc: bool) -> js.Schema:
    keys = {
        name: {"description": key.about(game), **js.any_of(key.schema(game), js.EMPTY)}
        for name, key in keys_of(game, npc=npc).items()
    }
    return js.table(keys, *(["name"] if npc else ["game", "name"]), names=key_names(game, npc=npc))
