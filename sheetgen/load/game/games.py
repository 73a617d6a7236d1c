"""Finds a game's folder, and reads its game.toml."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from sheetgen.disk.campaign import GAME_FILE, games_in
from sheetgen.disk.paths import BUNDLED_GAMES, absolute, campaign_of, confine, real, shown
from sheetgen.disk.reading import read_text
from sheetgen.formats import toml
from sheetgen.formats.nodes import Node, sort_keys
from sheetgen.game.audit import audit
from sheetgen.game.fields import Column
from sheetgen.game.game import Game
from sheetgen.game.items import Item
from sheetgen.language import overhearing, relabelled, speaking
from sheetgen.load.character.items import ItemReader, pick_columns
from sheetgen.load.character.keys import RESERVED
from sheetgen.load.character.reader import read_granted
from sheetgen.load.game.defaults import completed
from sheetgen.load.game.records import fill
from sheetgen.load.settings import read_settings
from sheetgen.names import advice, match_key, quoted, to_id, to_title
from sheetgen.problems import Failure, Place, Report

FORMAT = 1


def game_folders(start: Path) -> dict[str, Path]:
    """The games that can be used from a folder, by id: the nearest first, the bundled last."""
    start, folders = absolute(start), dict[str, Path]()
    for content in (*(above / "content" for above in (start, *start.parents)), BUNDLED_GAMES):
        for folder in games_in(content):
            folders.setdefault(match_key(folder.name), folder)
    return {folder.name: folder for folder in folders.values()}


def find_game(name: str, start: Path, place: Place) -> Game:
    folders = game_folders(start)
    for key, folder in folders.items():
        if match_key(key) == match_key(name):
            return read_game(folder, start=start)
    for game in readable_games(folders, start):
        if match_key(game.name) == match_key(name):
            return game
    raise Failure.at(place, f"There is no game called {quoted(name)}. {advice(name, folders)}")


def readable_games(folders: dict[str, Path], start: Path | None = None) -> Iterator[Game]:
    for folder in folders.values():
        with Report().catching():
            yield read_game(folder, start=start)


def read_game(folder: Path, name: str = "", start: Path | None = None) -> Game:
    """With the `[labels]` of the campaign that `start` is in, or else that the game is in."""
    name = name or shown(folder / GAME_FILE)
    path = confine(folder / GAME_FILE, folder, Place(name))
    home, labels = campaign_of(start or folder), tuple[tuple[str, str], ...]()
    with Report().catching():  # whatever needs the settings reports their problems
        labels = read_settings(home).tables.get("", {}).get("labels", ()) if home else ()
    with speaking("en", labels):
        return _game(read_text(path, name), name, absolute(folder).name, real(folder), labels)


def own_words(game: Game) -> list[str]:
    """Each text of a game's that `[labels]` may replace."""
    name = game.place.file
    with speaking("en", ()), overhearing() as words:
        _game.__wrapped__(read_text(game.folder / GAME_FILE, name), name, game.id, game.folder, ())
    return words


@lru_cache(maxsize=20)  # by its text, so that an edit is never missed
def _game(
    text: str, name: str, key: str, folder: Path, labels: tuple[tuple[str, str], ...]
) -> Game:
    root, report = toml.parse(text, name), Report()
    if (version := root.get("format")) and version.whole() != FORMAT:
        version.fail(
            f"This game is in format {version.value}, and this sheetgen reads format {FORMAT}. "
            "Upgrade sheetgen, or correct the number."
        )
    with report.catching():
        phrases = tuple(root.phrases())
        game = fill(Game, root, report, id=key, folder=folder, catalogue={}, phrases=phrases)
        game = completed(replace(game, labels=labels))
        report += audit(game, RESERVED)
        report.stop_on_errors()
        game = _with_items(game, root.get("catalogue"), report)
        for has in (option.has for option in game.all_options if option.has and not report):
            read_granted(game, has, report)
    report.in_order().stop_on_errors()
    return game


def _with_items(game: Game, catalogue: Node | None, report: Report) -> Game:
    """The catalogue and the fixed rows, which can be read only once the rest is known."""
    reader = ItemReader(game, report)

    def items(table: Node, columns: dict[str, Column], *, as_typed: bool) -> Iterator[Item]:
        for entry in table.table(report):
            with report.catching():
                item = reader.item(
                    entry, columns, name=entry.key if as_typed else to_title(entry.key)
                )
                own = ((key, columns[key], cell) for key, cell in item.cells.items())
                cells = {key: column.kind.relabelled(cell, column) for key, column, cell in own}
                yield replace(item, id=to_id(entry.key), name=relabelled(item.name), cells=cells)

    columns = {key: field.columns for key, field in game.fields.items() if field.columns}
    columns |= {key: pick_columns(game, p) for key, p in game.picks.items() if p.bonus is None}
    shelves = sort_keys(catalogue, list(columns), report)[0] if catalogue else {}
    return replace(
        game,
        catalogue={
            key: {match_key(item.name): item for item in items(shelf, columns[key], as_typed=True)}
            for key, shelf in shelves.items()
        },
        fixed_rows={
            key: {row.id: row for row in items(field.rows, field.columns, as_typed=False)}
            for key, field in game.fields.items()
            if field.rows
        },
    )
