"""Finds a game's folder, and reads its game.toml."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from sheetgen.disk.campaign import GAME_FILE, games_in
from sheetgen.disk.paths import BUNDLED_GAMES, absolute, campaign_of, confine, real, shown
from sheetgen.disk.reading import read_text
from sheetgen.formats import toml
from sheetgen.formats.nodes import Node
from sheetgen.game.audit import audit
from sheetgen.game.game import Game
from sheetgen.language import overhearing, speaking
from sheetgen.load.character.keys import RESERVED
from sheetgen.load.character.reader import read_granted
from sheetgen.load.game.catalogue import read_bestiary, with_items
from sheetgen.load.game.defaults import completed, with_row_pools
from sheetgen.load.game.game_secrets import with_secrets_apart
from sheetgen.load.game.records import fill
from sheetgen.load.game.translations import (
    Labels,
    language_in_use,
    overlaid,
    read_translations,
    with_shared_words,
)
from sheetgen.load.settings import read_settings
from sheetgen.names import advice, match_key, quoted
from sheetgen.problems import Failure, Place, Report

FORMAT = 1


def game_folders(start: Path) -> dict[str, Path]:
    """Return the games that can be used from a folder, by id: the nearest first, ours last."""
    start = absolute(start)
    folders: dict[str, Path] = {}
    for content in (*(above / "content" for above in (start, *start.parents)), BUNDLED_GAMES):
        for folder in games_in(content):
            folders.setdefault(match_key(folder.name), folder)
    return {folder.name: folder for folder in folders.values()}


def find_game(name: str, start: Path, place: Place) -> Game:
    """Read the game that has this id, or else this name. `place` is where it was asked for."""
    folders = game_folders(start)
    for key, folder in folders.items():
        if match_key(key) == match_key(name):
            return read_game(folder, start=start)
    for game in readable_games(folders, start):
        if match_key(game.name) == match_key(name):
            return game
    raise Failure.at(place, f"There is no game called {quoted(name)}. {advice(name, folders)}")


def readable_games(folders: dict[str, Path], start: Path | None = None) -> Iterator[Game]:
    """Yield the game in each of these folders, passing over any that has a mistake."""
    for folder in folders.values():
        with Report().catching():
            yield read_game(folder, start=start)


def read_game(folder: Path, name: str = "", start: Path | None = None) -> Game:
    """Read the game in a folder. `name` is what messages call its file.

    It takes its language and `[labels]` from the campaign that holds `start`, or else the folder.
    """
    name = name or shown(folder / GAME_FILE)
    path = confine(folder / GAME_FILE, folder, Place(name))
    settings = {}
    with Report().catching():  # whatever needs the settings reports their problems
        if home := campaign_of(start or folder):
            settings = read_settings(home).tables.get("", {})
    language = language_in_use(settings.get("language", ""))
    labels = overlaid(read_translations(folder, language), settings.get("labels", ()))
    text = read_text(path, name)
    return _game_from_text(text, name, absolute(folder).name, real(folder), language, labels)


def own_words(game: Game) -> list[str]:
    """List each text of a game's that `[labels]` or a translation may replace."""
    name = game.place.file
    with overhearing() as words:
        root = toml.parse(read_text(game.folder / GAME_FILE, name), name)
        game_from_node(root, game.id, game.folder)
    return words


@lru_cache(maxsize=20)  # by its text, so that an edit is never missed
def _game_from_text(
    text: str, name: str, key: str, folder: Path, language: str, labels: Labels
) -> Game:
    root = toml.parse(text, name)
    return game_from_node(root, key, folder, with_shared_words(labels, root, language))


def game_from_node(root: Node, key: str, folder: Path, labels: Labels = ()) -> Game:
    """Make the game with the id `key` from all of its game.toml, or fail with every mistake."""
    version = root.get("format")
    if version and version.whole() != FORMAT:
        version.fail(
            f"This game is in format {version.value}, and this sheetgen reads format {FORMAT}. "
            "Upgrade sheetgen, or correct the number."
        )
    report = Report()
    with speaking("en", labels), report.catching():
        bestiary = read_bestiary(root.get("bestiary"), report)
        known = {"id": key, "folder": folder, "phrases": tuple(root.phrases()), "labels": labels}
        game = completed(fill(Game, root, report, **known, catalogue={}, bestiary=bestiary))
        report += audit(game, RESERVED)
        report.stop_on_errors()
        game = with_secrets_apart(game, root, report)
        game = with_row_pools(with_items(game, root.get("catalogue"), report))
        report.stop_on_errors()
        for option in game.all_options:
            if option.has:
                with report.catching():
                    read_granted(game, option.has, report)
    report.in_order().stop_on_errors()
    return replace(game, warnings=tuple(report.in_order())) if report else game
