"""Finds the game that a user names in a command or a call."""

from pathlib import Path

from sheetgen.disk.campaign import GAME_FILE, is_game
from sheetgen.game.game import Game
from sheetgen.load.game.games import find_game, read_game
from sheetgen.problems import ARGUMENTS


def game_named(name: str) -> Game:
    """Read a game by its id or its name, or by the path of its folder or its game.toml."""
    folder = Path(name).parent if Path(name).name == GAME_FILE else Path(name)
    if name and is_game(folder):
        return read_game(folder)
    return find_game(name, Path.cwd(), ARGUMENTS)
