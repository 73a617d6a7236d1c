"""A game as players may have it: its data, with nothing in it that is the game master's."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sheetgen.builder.engine.published import PackedGame, unpack_game
from sheetgen.builder.web.prose import all_prose
from sheetgen.disk.campaign import GAME_FILE
from sheetgen.disk.reading import read_text
from sheetgen.formats import toml
from sheetgen.formats.nodes import Keys, Node, node_of
from sheetgen.game.game import Game
from sheetgen.language import label_key
from sheetgen.load.secrets import without_secrets
from sheetgen.names import match_key
from sheetgen.problems import Report
from sheetgen.render.context import Context

_PRIVATE = ("bestiary", "examples", "screen")  # keys of game.toml that no player needs
_ONLY_FOR_NPCS = ("npcs", "details")  # keys of its [random]


class PublicGame(NamedTuple):
    packed: PackedGame  # what is published
    game: Game  # read back from that, as a browser will read it


def public_game(context: Context, game: Game) -> PublicGame:
    """Return a game without its comments, its secrets, its foes and its screen."""
    root = toml.parse(read_text(game.folder / GAME_FILE, game.place.file), game.place.file)
    keys = _public_keys(game, root)
    labels = _public_labels(dict([*game.labels, *context.settings.labels]), root, keys)
    packed = PackedGame(id=game.id, keys=keys, language=context.language, labels=labels, prose={})
    public = unpack_game(packed, game.folder)
    with context.speaking():
        packed["prose"] = all_prose(public)
    return PublicGame(packed, public)


def _public_keys(game: Game, root: Node) -> Keys:
    """Return those of game.toml's keys that making and playing a character can need."""
    public = _without(without_secrets(root, None, Report()).public.plain(), _PRIVATE)
    for key, value in public.items():
        if match_key(key) == "random":
            public[key] = _without(value, _ONLY_FOR_NPCS)
        elif match_key(key) == "reminders":
            pairs = zip(value if isinstance(value, list) else [value], game.reminders, strict=True)
            public[key] = [written for written, reminder in pairs if "sheet" in reminder.on]
    return public


def _without(table: Keys, keys: tuple[str, ...]) -> Keys:
    return {key: value for key, value in table.items() if match_key(key) not in keys}


def _public_labels(labels: dict[str, str], root: Node, public: Keys) -> dict[str, str]:
    """Return the labels and translations, but for those of any text that has been left out."""
    kept = set(_texts(public))
    private = {label_key(text, labels) for text in set(_texts(root.plain())) - kept}
    if private - {""}:
        private -= {label_key(text, private) for text in kept}
    others = node_of({k: text for k, text in labels.items() if k not in private}, "", root.place)
    return dict(without_secrets(others, None, Report()).public.plain())


def _texts(value: Any) -> Iterator[str]:
    """Yield each key and each piece of text within a plain value."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _texts(inner)
