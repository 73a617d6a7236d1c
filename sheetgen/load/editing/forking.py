"""Copies a game into a campaign, for house rules."""

import shutil
from pathlib import Path

from sheetgen import limits
from sheetgen.disk.campaign import walk
from sheetgen.disk.output import writing
from sheetgen.disk.paths import confine, shown
from sheetgen.disk.reading import read_bytes
from sheetgen.game.game import Game
from sheetgen.problems import Failure, Place


def fork(game: Game, destination: Path) -> None:
    """Copy a game's folder. It gets its name only once it is whole, so a retry is never blocked."""
    if destination.exists() and any(destination.glob("*")):
        message = "This folder exists already, and is left as it is. Choose another id."
        raise Failure.at(Place(shown(destination)), message)
    files = {}
    for path in walk(game.folder):
        place = Place(shown(path))
        data = read_bytes(confine(path, game.folder, place), place, limits.IMAGE_BYTES)
        files[path.relative_to(game.folder)] = data
    # One level down, so that what a killed run leaves isn't taken for a game.
    scratch = destination.with_name(f".{destination.name}.fork")
    draft = scratch / destination.name
    shutil.rmtree(scratch, ignore_errors=True)
    try:
        with writing(destination):
            for name, data in files.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(data)
            if destination.is_dir():
                destination.rmdir()
            draft.rename(destination)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
