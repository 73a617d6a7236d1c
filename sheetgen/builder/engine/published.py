"""Starts the engine in Pyodide, from the game that publishing has put beside it."""

import gc
import json
from collections.abc import Callable
from pathlib import Path
from typing import TypedDict

from sheetgen.builder.engine.answering import answer
from sheetgen.builder.engine.desk import Host
from sheetgen.builder.engine.widgets import Prose
from sheetgen.formats.nodes import Keys, node_of
from sheetgen.game.game import Game
from sheetgen.language import speaking
from sheetgen.load.game.games import game_from_node
from sheetgen.problems import Place

PACKED_GAME = "game.json"


class PackedGame(TypedDict):
    """What that file holds."""

    id: str
    keys: Keys  # of game.toml
    language: str  # the table's
    labels: dict[str, str]
    prose: dict[str, Prose]  # each of the game's texts that has markup, by its source


def unpack_game(packed: PackedGame, folder: Path) -> Game:
    root = node_of(packed["keys"], "", Place(packed["id"]))
    return game_from_node(root, packed["id"], folder, tuple(packed["labels"].items()))


def start(folder: str) -> Callable[[str], str]:
    """Read the game, and return the function that takes a question and answers it, in JSON."""
    packed: PackedGame = json.loads(Path(folder, PACKED_GAME).read_bytes())
    host = Host(unpack_game(packed, Path(folder)), lambda text: packed["prose"].get(text, text))
    gc.freeze()  # all this stays for good, so a tap needn't wait while it is searched for garbage

    def answer_in_json(question: str) -> str:
        with speaking(packed["language"], packed["labels"].items()):
            return json.dumps(answer(host, json.loads(question)))

    return answer_in_json
