"""A JSON Schema of a game's character and NPC files, for editors."""

from sheetgen.game import json_schema as js
from sheetgen.game.game import Game
from sheetgen.load.character.keys import key_names, keys_of

_CARD_KEYS = {"text": js.PROSE, "gm": js.SECRET, "count": js.NUMBER}
_CARD_KEYS |= dict.fromkeys(("name", "type", "picture"), js.TEXT)
_CARD = js.table(_CARD_KEYS) | {"additionalProperties": True}


def schema(game: Game) -> js.Schema:
    """Return the schema of a file that holds one character, or else a deck of NPCs and cards."""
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
    """Return the schema of one NPC or one character."""
    keys = {
        name: {"description": key.about(game), **js.any_of(key.schema(game), js.EMPTY)}
        for name, key in keys_of(game, npc=npc).items()
    }
    keys.setdefault("gm", js.SECRET)  # it isn't among the keys, since no reader ever sees it
    required = ["name"] if npc else ["game", "name"]
    return js.table(keys, *required, names=key_names(game, npc=npc))
