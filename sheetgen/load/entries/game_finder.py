"""Finds the games that a file's entries name."""

from pathlib import Path
from typing import NoReturn

from sheetgen.disk.campaign import is_game
from sheetgen.formats.nodes import Node
from sheetgen.game.game import Game
from sheetgen.load.character.state import landed
from sheetgen.load.game.games import find_game, read_game
from sheetgen.names import closest, match_key, quoted
from sheetgen.problems import Failure, Place


class GameFinder:
    """Finds each game once for one file, and fails in the same words each time that it can't."""

    def __init__(self, path: Path, default: str = "", near: Path | None = None) -> None:
        """`default` is for entries that name no game. Games are looked for from `near`."""
        self.path, self.default, self.near = path, default, near or path.parent
        self._found: dict[str, Game | Failure] = {}

    def named(self, name: Node | None) -> Game | None:
        """Return the game that a `game` key names, or else the default one, or else None."""
        key = name.text() if name else self.default
        if not key:
            return None
        if key not in self._found:
            try:
                self._found[key] = self._find(key, name)
            except Failure as failure:
                self._found[key] = failure
        found = self._found[key]
        if isinstance(found, Failure):
            raise Failure(*found.problems)
        return found

    def needed(self, name: Node | None, entry: Node) -> Game:
        """Return the game of an entry that can't do without one."""
        return self.named(name) or self._refuse(entry)

    def if_any(self, name: Node | None) -> Game | None:
        """Return the game if it can be found, and leave any fault to be reported later."""
        try:
            return self.named(name)
        except Failure:
            return None

    def used(self) -> list[Game]:
        return list(dict.fromkeys(g for g in self._found.values() if isinstance(g, Game)))

    def _find(self, key: str, name: Node | None) -> Game:
        if not name and is_game(Path(key)):  # a folder, given on the command line
            return read_game(Path(key))
        return find_game(key, self.near, name.place if name else Place(str(self.path)))

    def _refuse(self, entry: Node) -> NoReturn:
        """Say that no game is named; or where it is, if its key is misspelt or misplaced."""
        for child in entry.value if entry.is_table else []:
            if closest(child.key, ["game"]) and match_key(child.key) not in ("name", "game"):
                message = f"Unknown key {quoted(child.key)}. Did you mean game?"
                raise Failure.at(child.at_key, message)
            for table in child.items() if isinstance(child.value, list) else []:
                if inner := table.get("game"):
                    raise Failure.at(inner.at_key, landed(inner, f"[{table.key}]"))
        if entry.loose:
            fix = "Add a game column, or give --game; or for cards, put Card over the names"
        else:
            fix = 'Start the file with a line like game = "hundred-lite", or give --game'
        raise Failure.at(Place(str(self.path)), f"No game is named. {fix}.")
