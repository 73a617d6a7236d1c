"""A folder under build/ for each book that is no game's. The first of a name keeps that name."""

import json
import os
from pathlib import Path

from sheetgen.disk.output import distinct, portable, write_all
from sheetgen.disk.paths import absolute, confine, name_from, shown
from sheetgen.problems import Place

_RECORD = ".sheetgen-books.json"  # each book's path, with the name of its folder


def book_folder(home: Path, source: Path) -> Path:
    """Return the folder for the book at `source`, and record it if it is new."""
    from sheetgen.load.game.games import game_folders  # slow, and -o needs none

    build = confine(home / "build", home, Place(shown(home / "build")))
    book, folders = name_from(home, absolute(source)), _claimed(build / _RECORD, home)
    taken = [*game_folders(home), *(name for other, name in folders.items() if other != book)]
    [name] = distinct([portable(folders.get(book, absolute(source).stem))], taken)
    if folders.get(book) != name and source.exists():
        write_all({build / _RECORD: json.dumps(folders | {book: name}, sort_keys=True).encode()})
    return build / name


def _claimed(record: Path, home: Path) -> dict[str, str]:
    """Read the folder of each book that still exists. A damaged record counts as empty."""
    try:
        saved = json.loads(record.read_bytes()) if record.is_file() else {}
        return {book: str(name) for book, name in saved.items() if os.path.lexists(home / book)}
    except (OSError, ValueError, AttributeError, RecursionError):
        return {}
