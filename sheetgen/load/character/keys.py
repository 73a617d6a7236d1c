"""A character's or an NPC's keys. The reader, the schema and `new` all come from this."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from sheetgen import limits
from sheetgen.describe.summary import group_rule, package_rule, pick_rule
from sheetgen.disk.images import find_image
from sheetgen.formats.nodes import Node
from sheetgen.game import json_schema as js
from sheetgen.game.cells import as_typed
from sheetgen.game.fields import Field, Pick
from sheetgen.game.game import Game
from sheetgen.game.ratings import Group
from sheetgen.load.character import campaign_keys
from sheetgen.load.character.items import field_schema, item_schema, pick_columns
from sheetgen.load.character.ratings import group_schema, rating_schema
from sheetgen.names import match_key
from sheetgen.problems import Phrase

if TYPE_CHECKING:
    from sheetgen.load.character.reader import CharacterReader

Read = Callable[["CharacterReader", Node], Any]


class Key(NamedTuple):
    id: str
    read: Read
    schema: Callable[[Game], js.Schema]
    # Where in the Character its value goes, if not under its id: "picked", or a dict such as
    # "cells[]". With "-" it has no value, and with "+" it is read into the ratings.
    part: str = ""
    names: tuple[str, ...] = ()  # besides its id
    example: Any = None  # for `new` to show in a comment
    only: str = ""  # "npcs" or "characters"
    about: Callable[[Game], str] = lambda _: ""


def _plain(key: str, read: Read, schema: js.Schema, **more: Any) -> Key:
    return Key(key, read, lambda _: schema, **more)


def _line(_: "CharacterReader", node: Node) -> str:
    return node.text() or node.refuse("more than spaces")


def _lines(node: Node) -> str:
    node.text()  # refuses a list
    return node.prose()


def _portrait(reader: "CharacterReader", node: Node) -> Any:
    return find_image(node.file_name(), reader.folder, reader.root, node.place)


def _base(reader: "CharacterReader", node: Node) -> int:
    value = reader.ratings.number(node, "base")[0]
    return value if value >= 0 else node.refuse("0 or more")


def _stated(key: str, reader: "CharacterReader", node: Node) -> int | str:
    """A derived value may be text, such as "+1d4", unless something counts with it."""
    formulas = (derived.formula for derived in reader.game.derived.values())
    counts = key in reader.game.pools or any(key in formula.names for formula in formulas)
    is_text = re.search(r"[dD][0-9]|^[^0-9]+$", text := node.text())
    if is_text and (not counts or re.match(r"[-+−–][0-9]*[dD]", text)):
        return text
    return reader.ratings.number(node, key)[0] if is_text else as_typed(node)


_COUNT: js.Schema = {**js.NUMBER, "minimum": 1, "maximum": limits.MOB}
_COMMON = [
    _plain("game", lambda *_: None, js.TEXT, part="-"),
    _plain("name", _line, js.TEXT),
    _plain("player", _line, js.TEXT, example="Your name"),
    _plain("description", lambda _, n: n.prose(), js.PROSE, example="A line about who this is."),
    _plain("portrait", _portrait, js.TEXT, example="face.jpg"),
    _plain(
        "gear",
        lambda _, node: tuple(map(_lines, node.items())),
        js.one_or_many(js.TEXT),
        example=["Rope", "Lantern"],
    ),
    _plain(
        "notes",
        lambda _, node: Phrase("notes", node.prose(), node.place),
        js.PROSE,
        example="Anything else, in **Markdown**.",
    ),
    Key(
        "advances",
        lambda *given: tuple(campaign_keys.advances(*given)),
        campaign_keys.advances_schema,
        only="characters",
    ),
    _plain(
        "count",
        lambda _, n: max(0, n.whole(limits.MOB)) or n.refuse("1 or more"),
        _COUNT,
        example=3,
        only="npcs",
    ),
]
_BASE = _plain(
    "base", _base, rating_schema("For every rating that is left out.", npc=True), only="npcs"
)
RESERVED = [*(key.id for key in (*_COMMON, _BASE)), "npc"]
LIKE = _plain("like", lambda *_: None, js.TEXT, part="-", only="npcs")
# A game that has a key of its own by one of these names keeps it.
_UNLESS_TAKEN = [
    Key(
        "exceptions",
        lambda *given: tuple(campaign_keys.exceptions(*given)),
        campaign_keys.exceptions_schema,
        only="characters",
    ),
    Key(
        "current", lambda *given: dict(campaign_keys.current(*given)), campaign_keys.current_schema
    ),
    _plain("rolled", lambda _, node: node.flag(), js.FLAG, only="npcs"),
    LIKE,
]


@lru_cache(maxsize=20)
def keys_of(game: Game, *, npc: bool) -> dict[str, Key]:
    """In the order that they are read: what others may mention comes first."""
    own = {key.id: key for key in _of_game(game, npc=npc)}
    others = [*_COMMON, *_UNLESS_TAKEN, *([_BASE] if game.npcs.base else [])]
    keys = own | {key.id: key for key in others if key.id not in own}
    return {k: key for k, key in keys.items() if key.only != ("characters" if npc else "npcs")}


@lru_cache(maxsize=20)
def key_names(game: Game, *, npc: bool) -> dict[str, str]:
    """Each key's id, by each of its names."""
    keys = keys_of(game, npc=npc)
    return {name: key.id for key in keys.values() for name in key.names} | {k: k for k in keys}


@lru_cache(maxsize=20)
def key_ids(game: Game, *, npc: bool) -> dict[str, str]:
    """The same, by the `match_key` of each name."""
    return {match_key(name): key for name, key in key_names(game, npc=npc).items()}


def _of_game(game: Game, *, npc: bool) -> Iterator[Key]:
    packages = {package.id: package for package in reversed(game.all_packages)}
    for key, package in reversed(packages.items()):
        yield Key(
            key,
            lambda *_: None,
            partial(_package_schema, key),
            "-",
            (*package.names,),
            about=partial(package_rule, package=package),
        )
    for key, group in game.ratings.items():
        yield Key(
            key,
            partial(_group, group),
            partial(_group_schema, group, npc),
            "+",
            (*group.names,),
            about=partial(group_rule, group=group),
        )
    for key in (key for key in game.value_order if npc and key not in packages):
        names = tuple(name for name, its in game.value_names.items() if its == key)
        if key in game.derived:
            yield Key(key, partial(_stated, key), lambda _: js.TEXT, "stated[]", names)
        else:
            yield Key(key, partial(_bare_rating, key), partial(_bare_schema, key), "+", names)
    for key, pick in game.picks.items():
        yield Key(
            key,
            partial(_choices, pick),
            partial(_pick_schema, key),
            "picked",
            (*pick.names,),
            about=partial(pick_rule, pick=pick),
        )
    for field in game.fields_of(npc=npc):
        yield Key(
            field.id,
            partial(_field, field),
            partial(field_schema, field=field),
            "things[]" if field.columns else "cells[]",
            (*field.names,),
            _example(game, field),
        )


def _package_schema(key: str, game: Game) -> js.Schema:
    options = [o for each in game.all_packages if each.id == key for o in each.options.values()]
    others = dict.fromkeys(name for option in options for name in option.names)
    return js.one_or_many(js.one_of(dict.fromkeys(option.name for option in options), *others))


def _group(group: Group, reader: "CharacterReader", node: Node) -> None:
    reader.ratings.group(node, group)


def _group_schema(group: Group, npc: bool, _: Game) -> js.Schema:
    return group_schema(group, npc=npc)


def _choices(pick: Pick, reader: "CharacterReader", node: Node) -> Any:
    return reader.items.choices(node, pick)


def _bare_rating(key: str, reader: "CharacterReader", node: Node) -> None:
    reader.ratings.rating(node, reader.game.ratings[reader.game.all_ratings[key].group])


def _bare_schema(key: str, game: Game) -> js.Schema:
    rating = game.all_ratings[key]
    schema = rating_schema(rating.about or rating.name, npc=True)
    return js.any_of(schema, {"type": "object"}) if rating.specialised else schema


def _pick_schema(key: str, game: Game) -> js.Schema:
    pick = game.picks[key]
    free = pick.bonus is None
    return js.one_or_many(
        item_schema(game, key, pick_columns(game, pick)) if free else js.one_or_many(js.TEXT)
    )


def _field(field: Field, reader: "CharacterReader", node: Node) -> Any:
    if field.columns:
        return reader.items.field(node, field)
    return field.kind.read(node, field, reader.items)


def _example(game: Game, field: Field) -> Any:
    if field.rows or field.formula:
        return None
    if shelf := game.catalogue.get(field.id):
        return [next(iter(shelf.values())).name]
    cells = {key: c.kind.example(c, game) for key, c in field.columns.items() if not c.formula}
    return [{"name": "...", **cells}] if cells else field.kind.example(field, game)
