"""A folder under build/ for each book that is no game's. The first of a name keeps that name."""

import json
import os
from contextlib import suppress
from pathlib import Path

from sheetgen.disk.output import distinct, portable, write_all
from sheetgen.disk.paths import absolute, confine, name_from, shown
from sheetgen.load.game.games import game_folders
from sheetgen.problems import Place


def book_folder(home: Path, source: Path) -> Path:
    build = confine(home / "build", home, Place(shown(home / "build")))
    record, book = build / ".sheetgen-books.json", name_from(home, absolute(source))
    folders: dict[str, str] = {}
    with suppress(OSError, ValueError, AttributeError, RecursionError):
        saved = json.loads(record.read_bytes()).items() if record.is_file() else ()
        folders = {b: str(stem) for b, stem in saved if os.path.lexists(home / b)}
    taken = [*game_folders(home), *(stem for other, stem in folders.items() if other != book)]
    [stem] = distinct([portable(folders.get(book, absolute(source).stem))], taken)
    if folders.get(book) != stem and source.exists():
        write_all({record: json.dumps(folders | {book: stem}, sort_keys=True).encode()})
    return build / stem
