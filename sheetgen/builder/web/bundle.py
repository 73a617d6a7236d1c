"""Gathers what Pyodide needs to answer for one game: the pure Python, and the game itself."""

import json
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sheetgen.builder.engine.published import GAME_FILE as PACKED_GAME
from sheetgen.builder.web.prose import all_prose
from sheetgen.disk.campaign import GAME_FILE
from sheetgen.disk.paths import PACKAGE
from sheetgen.disk.reading import read_text
from sheetgen.formats import toml
from sheetgen.game.game import Game
from sheetgen.language import CATALOGUES
from sheetgen.load.secrets import without_secrets
from sheetgen.names import match_key
from sheetgen.problems import Report
from sheetgen.render.context import Context

# The layers that the engine may import, which need no compiled package.
_PURE = ("builder/engine", "load", "describe", "character", "game", "formulas", "formats", "disk")
_GAME_MASTERS_KEYS = ("bestiary", "examples", "screen")  # of game.toml; no player needs them


def python_files(language: str) -> dict[str, bytes]:
    """Return the code that the engine needs to answer in a language, by each file's path."""
    sources = [*PACKAGE.glob("*.py"), PACKAGE / "builder" / "__init__.py"]
    sources += [path for layer in _PURE for path in (PACKAGE / layer).rglob("*.py")]
    files = _read(PACKAGE, sources) | _library("tomli")
    files |= _library("markdown_it", "markdown-it-py") | _library("mdurl")
    base = language.partition("-")[0].lower()
    if base != "en":
        files |= _read(PACKAGE, list(CATALOGUES.glob(f"{base}.po"))) | _babel(base)
    return files


def game_files(context: Context, game: Game) -> dict[str, bytes]:
    """Return the game as `engine/published.py` reads it. It has nothing of the game master's."""
    with context.speaking():
        prose = all_prose(game)
    packed = {
        "id": game.id,
        "game": public_game(game),
        "language": context.language,
        "labels": list(dict([*game.labels, *context.settings.labels]).items()),
        "prose": prose,
    }
    return {PACKED_GAME: json.dumps(packed, default=str).encode()}


def public_game(game: Game) -> dict[str, Any]:
    """Return game.toml's keys without its comments, its secrets, its foes and its screen."""
    root = toml.parse(read_text(game.folder / GAME_FILE, game.place.file), game.place.file)
    public = without_secrets(root, None, Report()).public.plain()
    keys = {match_key(key): key for key in public}
    for name in _GAME_MASTERS_KEYS:
        public.pop(keys.get(name), None)
    if "random" in keys:
        ideas = public[keys["random"]].items()
        public[keys["random"]] = {k: v for k, v in ideas if not match_key(k).startswith("npc")}
    if "reminders" in keys:
        pairs = zip(public[keys["reminders"]], game.reminders, strict=True)
        public[keys["reminders"]] = [own for own, reminder in pairs if "sheet" in reminder.on]
    return dict(public)


def _read(package: Path, paths: list[Path]) -> dict[str, bytes]:
    """Return some of a package's files, by their paths in the archive."""
    return {path.relative_to(package.parent).as_posix(): path.read_bytes() for path in paths}


def _folder_of(name: str) -> Path:
    spec = find_spec(name)
    assert spec and spec.origin
    return Path(spec.origin).parent


def _library(name: str, project: str = "") -> dict[str, bytes]:
    """Return an installed library's Python source, and the licence of its project."""
    folder = _folder_of(name)
    licences = (
        file for file in metadata.files(project or name) or () if file.name.startswith("LICENSE")
    )
    files = {f"{name}/{file.name}": file.read_binary() for file in licences}
    return files | _read(folder, list(folder.rglob("*.py")))


def _babel(base: str) -> dict[str, bytes]:
    """Return Babel, which words lists and dates, with the data of this language alone."""
    from babel import localedata

    folder = _folder_of("babel")
    names = [name for name in localedata.locale_identifiers() if name.partition("_")[0] == base]
    data = [folder / "locale-data" / f"{name}.dat" for name in ("root", "en", *names)]
    return _library("babel") | _read(folder, [folder / "global.dat", *data])
