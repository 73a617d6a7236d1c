"""Finds a game's folder, and reads its game.toml."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from sheetgen.disk.campaign import GAME_FILE, games_in
from sheetgen.disk.paths import BUNDLED_GAMES, absolute, confine, real, shown
from sheetgen.disk.reading import read_text
from sheetgen.formats import toml
from sheetgen.formats.nodes import Node, sort_keys
from sheetgen.game.audit import audit
from sheetgen.game.checks import Check, Mode
from sheetgen.game.game import Budget, Column, Field, Game, Group
from sheetgen.game.items import Item
from sheetgen.game.record import Ref
from sheetgen.load.cells import CellReader, pick_columns
from sheetgen.load.records import fill
from sheetgen.names import advice, match_key, quoted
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
            return read_game(folder)
    for game in readable_games(folders):
        if match_key(game.name) == match_key(name):
            return game
    raise Failure.at(place, f"There is no game called {quoted(name)}. {advice(name, folders)}")


def readable_games(folders: dict[str, Path]) -> Iterator[Game]:
    for folder in folders.values():
        with Report().catching():
            yield read_game(folder)


def read_game(folder: Path, name: str = "") -> Game:
    name = name or shown(folder / GAME_FILE)
    path = confine(folder / GAME_FILE, folder, Place(name))
    return _game(read_text(path, name), name, absolute(folder).name, real(folder))


@lru_cache(maxsize=20)  # by its text, so that an edit is never missed
def _game(text: str, name: str, key: str, folder: Path) -> Game:
    root, report = toml.parse(text, name), Report()
    if (version := root.get("format")) and version.whole() != FORMAT:
        version.fail(
            f"This game is in format {version.value}, and this sheetgen reads format {FORMAT}. "
            "Upgrade sheetgen, or correct the number."
        )
    with report.catching():
        phrases = tuple(root.phrases())
        game = fill(Game, root, report, id=key, folder=folder, catalogue={}, phrases=phrases)
        game = _completed(game)
        report += audit(game)
        report.stop_on_errors()
        if catalogue := root.get("catalogue"):
            game = replace(game, catalogue=_catalogue(game, catalogue, report))
    report.in_order().stop_on_errors()
    return game


def _completed(game: Game) -> Game:
    """Spell out what the file may leave unsaid."""
    budgets = {}
    for key, group in game.ratings.items():
        if group.budget:
            on = Ref(key)
            budgets[key] = Budget(
                id=key, name=group.name, place=group.budget.place, points=group.budget, on=(on,)
            )
    for key, budget in game.budgets.items():
        budgets[f"{key} too" if key in budgets else key] = budget
    return replace(
        game,
        ratings={key: _group(group) for key, group in game.ratings.items()},
        budgets=budgets,
        checks={key: _check(check, game) for key, check in game.checks.items()},
        picks={
            key: replace(pick, singular=pick.singular or _singular(pick.name))
            for key, pick in game.picks.items()
        },
        fields={key: _field(field) for key, field in game.fields.items()},
    )


def _singular(name: str) -> str:
    return name.lower()[:-3] + "y" if name.endswith("ies") else name.lower().removesuffix("s")


def _group(group: Group) -> Group:
    inherited = ("base", "min", "max", "max_at_creation", "roll")
    ratings = {
        key: replace(
            rating,
            group=group.id,
            **{name: getattr(rating, name) or getattr(group, name) for name in inherited},
        )
        for key, rating in group.list.items()
    }
    return replace(group, list=ratings, singular=group.singular or _singular(group.name))


def _check(check: Check, game: Game) -> Check:
    normal = {"normal": Mode(id="normal", name="Normal", place=check.place)}
    modes = check.modes if "normal" in check.modes else normal | check.modes
    return replace(check, modes=modes, shared=game.shared)


def _field(field: Field) -> Field:
    note = {"note": Column(id="note", name="Note", place=field.place)}
    columns = field.columns and field.columns | note | field.columns
    return replace(field, columns=columns, singular=field.singular or _singular(field.name))


def _catalogue(game: Game, node: Node, report: Report) -> dict[str, dict[str, Item]]:
    columns = {key: field.columns for key, field in game.fields.items() if field.columns}
    columns |= {key: pick_columns(game, p) for key, p in game.picks.items() if p.bonus is None}
    reader = CellReader(game, report)
    catalogue: dict[str, dict[str, Item]] = {}
    for key, shelf in sort_keys(node, list(columns), report)[0].items():
        for entry in shelf.table(report):
            with report.catching():
                thing = reader.thing(entry, columns[key], name=entry.key)
                catalogue.setdefault(key, {})[match_key(thing.name)] = thing
    return catalogue
