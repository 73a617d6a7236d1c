"""A character's or an NPC's keys. The reader, the schema and `new` all come from this list."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Any, Literal, NamedTuple

from sheetgen import limits
from sheetgen.describe.summary import group_rule, package_rule, pick_rule
from sheetgen.game import json_schema as js
from sheetgen.game.fields import Field, Pick
from sheetgen.game.game import Game
from sheetgen.game.packages import Package
from sheetgen.load.character.advances import advances_schema
from sheetgen.load.character.current import current_schema
from sheetgen.load.character.exceptions import exceptions_schema
from sheetgen.load.character.items import field_schema, item_schema, pick_columns
from sheetgen.load.character.ratings import group_schema, rating_schema
from sheetgen.names import match_key

STATUSES = ("active", "dead", "retired")


class Key(NamedTuple):
    """A key that a character's or an NPC's table may have."""

    id: str
    # What the game defines it as; or "common", for one that every game has.
    sort: Literal["common", "package", "group", "rating", "derived", "pick", "field"]
    schema: Callable[[Game], js.Schema]
    names: tuple[str, ...] = ()  # besides its id
    example: Any = None  # for `new` to show in a comment
    only: Literal["", "npcs", "characters"] = ""
    about: Callable[[Game], str] = lambda _: ""


def _common(key: str, schema: js.Schema, **more: Any) -> Key:
    return Key(key, "common", lambda _: schema, **more)


_RESERVED_KEYS = [
    _common("game", js.TEXT),
    _common("name", js.TEXT),
    _common("player", js.TEXT, example="Your name"),
    _common("description", js.PROSE, example="A line about who this is."),
    _common("portrait", js.TEXT, example="face.jpg"),
    _common("gear", js.one_or_many(js.TEXT), example=["Rope", "Lantern"]),
    _common("notes", js.PROSE, example="Anything else, in **Markdown**."),
    Key("advances", "common", advances_schema, only="characters"),
    _common("count", {**js.NUMBER, "minimum": 1, "maximum": limits.MOB}, example=3, only="npcs"),
]
_BASE = _common("base", rating_schema("For every rating that is left out.", npc=True), only="npcs")
RESERVED = [*(key.id for key in _RESERVED_KEYS), _BASE.id, "npc"]  # no game may take these names
LIKE = _common("like", js.TEXT, only="npcs")
# A game that has a key of its own by one of these names keeps it.
_UNLESS_TAKEN = [
    Key("exceptions", "common", exceptions_schema, only="characters"),
    Key("current", "common", current_schema),
    _common("status", js.one_of(STATUSES), only="characters"),
    _common("rolled", js.FLAG, only="npcs"),
    LIKE,
]


@lru_cache(maxsize=20)
def keys_of(game: Game, *, npc: bool) -> dict[str, Key]:
    """Return the keys of a game's NPCs or of its characters, by id: the game's own first."""
    keys = {key.id: key for key in _keys_of_game(game, npc=npc)}
    for key in (*_RESERVED_KEYS, *_UNLESS_TAKEN, *([_BASE] if game.npcs.base else [])):
        if key.only != ("characters" if npc else "npcs"):
            keys.setdefault(key.id, key)
    if "status" in game.spellings and keys.get("status", LIKE).sort == "common":
        keys.pop("status", None)  # there it is a skill, which a spreadsheet may have a column for
    return keys


@lru_cache(maxsize=20)
def key_names(game: Game, *, npc: bool) -> dict[str, str]:
    """Return each key's id, by each of its names."""
    keys = keys_of(game, npc=npc)
    return {name: key.id for key in keys.values() for name in key.names} | {k: k for k in keys}


@lru_cache(maxsize=20)
def key_ids(game: Game, *, npc: bool) -> dict[str, str]:
    """Return each key's id, by the `match_key` of each of its names."""
    return {match_key(name): key for name, key in key_names(game, npc=npc).items()}


def _keys_of_game(game: Game, *, npc: bool) -> Iterator[Key]:
    """Yield the keys that a game defines."""
    packages: dict[str, Package] = {}
    for package in game.all_packages:
        packages.setdefault(package.id, package)
    for key, package in packages.items():
        about = partial(package_rule, package=package)
        yield Key(key, "package", partial(_package_schema, key), (*package.names,), about=about)
    for key, group in game.ratings.items():
        schema, about = partial(_group_schema, key, npc), partial(group_rule, group=group)
        yield Key(key, "group", schema, (*group.names,), about=about)
    for key in game.value_order:
        rating = game.all_ratings.get(key)
        if key in packages or not (npc or (rating and game.ratings[rating.group].plain_keys)):
            continue
        names = tuple(name for name, its_id in game.value_names.items() if its_id == key)
        if rating:
            yield Key(key, "rating", partial(_plain_rating_schema, key, npc), names)
        else:
            yield Key(key, "derived", lambda _: js.TEXT, names)
    for key, pick in game.picks.items():
        about = partial(pick_rule, pick=pick)
        yield Key(key, "pick", partial(_pick_schema, pick), (*pick.names,), about=about)
    for field in game.fields_of(npc=npc):
        schema = partial(field_schema, field=field)
        yield Key(field.id, "field", schema, (*field.names,), _example(game, field))


def _package_schema(key: str, game: Game) -> js.Schema:
    """Return the schema of the options of every package that has this id."""
    packages = [package for package in game.all_packages if package.id == key]
    options = [option for package in packages for option in package.options.values()]
    others = dict.fromkeys(name for option in options for name in option.names)
    named = js.one_of(dict.fromkeys(option.name for option in options), *others)
    return js.one_or_many(named)


def _group_schema(key: str, npc: bool, game: Game) -> js.Schema:
    return group_schema(game.ratings[key], npc=npc)


def _plain_rating_schema(key: str, npc: bool, game: Game) -> js.Schema:
    rating = game.all_ratings[key]
    schema = rating_schema(rating.about or rating.name, npc=npc)
    return js.any_of(schema, {"type": "object"}) if rating.specialised else schema


def _pick_schema(pick: Pick, game: Game) -> js.Schema:
    if pick.bonus is not None:
        return js.one_or_many(js.one_or_many(js.TEXT))
    return js.one_or_many(item_schema(game, pick.id, pick_columns(game, pick)))


def _example(game: Game, field: Field) -> Any:
    """Return a value of a field for a starter file to show, or None if the rules fill it in."""
    if field.rows or field.formula:
        return None
    if shelf := game.catalogue.get(field.id):
        return [next(iter(shelf.values())).name]
    cells = {key: c.kind.example(c, game) for key, c in field.columns.items() if not c.formula}
    return [{"name": "...", **cells}] if cells else field.kind.example(field, game)
