"""Starts the engine in Pyodide, from the game that `web/bundle.py` has put beside it."""

import gc
import json
from collections.abc import Callable
from pathlib import Path

from sheetgen.builder.engine.answering import answer
from sheetgen.builder.engine.desk import Host
from sheetgen.formats.nodes import node_of
from sheetgen.language import speaking
from sheetgen.load.game.games import game_from_node
from sheetgen.problems import Place

GAME_FILE = "game.json"


def start(folder: str) -> Callable[[str], str]:
    """Read the game, and return the function that takes a question and answers it, in JSON."""
    packed = json.loads(Path(folder, GAME_FILE).read_bytes())
    labels = tuple((text, label) for text, label in packed["labels"])
    with speaking("en", labels):
        root = node_of(packed["game"], "", Place(packed["id"]))
        game = game_from_node(root, packed["id"], Path(folder), labels)
    host = Host(game, prose=lambda text: packed["prose"].get(text, text))
    gc.freeze()  # all this stays for good, so a tap needn't wait while it is searched for garbage

    def answer_in_json(question: str) -> str:
        with speaking(packed["language"], labels):
            return json.dumps(answer(host, json.loads(question)))

    return answer_in_json
