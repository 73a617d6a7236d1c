"""Finds the files in a campaign folder."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from sheetgen.disk.paths import SETTINGS, campaign_of, confine, inside, is_campaign, shown
from sheetgen.disk.reading import on_disk
from sheetgen.names import natural_order
from sheetgen.problems import Place, Report

GAME_FILE = "game.toml"
TRANSLATIONS = "translations"  # a folder in a game's own
_SUFFIXES = (".toml", ".csv", ".tsv", ".xlsx", ".ods", ".xls", ".xlsm", ".numbers")
_MARKDOWN = (".md", ".markdown")
_NOT_CHARACTERS = (SETTINGS, GAME_FILE, "pyproject.toml")
KEPT_STEMS = [Path(name).stem for name in _NOT_CHARACTERS]  # no new character gets one


def home_of(path: Path) -> Path:
    """Return the campaign whose settings, templates and build/ serve this path."""
    folder = path if path.is_dir() else path.parent
    return campaign_of(folder) or campaign_of(Path.cwd()) or Path.cwd()


def is_litter(name: str) -> bool:
    """Say whether a name is that of a hidden file, or of one that editors leave about."""
    return name.startswith((".", "~$")) or name.endswith("~") or name[0] == "#" == name[-1]


def walk(folder: Path) -> Iterator[Path]:
    """Yield every file under a folder in natural order, but for litter. No link is followed."""
    with os.scandir(folder) as listing:
        entries = sorted(listing, key=lambda e: (natural_order(Path(e.name).stem), e.name))
    for entry in entries:
        if not is_litter(entry.name):
            is_folder = entry.is_dir(follow_symlinks=False)
            if is_folder:
                yield from walk(Path(entry.path))
            else:
                yield folder / entry.name


def character_files_in(path: Path, report: Report) -> list[Path]:
    """List the files of characters, NPCs and cards in a folder; or return the file itself."""
    if not (path := on_disk(path)).is_dir():
        return [path]
    root = campaign_of(path) or path
    folder = path / "characters" if (path / "characters").is_dir() else path
    files = []
    with report.catching():
        confine(folder, root, Place(str(folder)))
        for file in walk(folder):
            with report.catching():
                if file.is_dir():
                    report.warn(
                        Place(str(file)), "A link to a folder isn't searched. Move it here."
                    )
                elif file.parent.name == TRANSLATIONS and is_game(file.parent.parent):
                    continue
                elif file.suffix.lower() in _SUFFIXES and file.name not in _NOT_CHARACTERS:
                    files.append(confine(file, root, Place(str(file))))
                elif file.suffix.lower() in (".txt", "") and _starts_like_a_character(file, root):
                    name = file.stem.removesuffix(".toml")
                    report.warn(Place(str(file)), f"This isn't read. Rename it {name}.toml.")
    return files


def _starts_like_a_character(file: Path, root: Path) -> bool:
    """Say whether a file names a game near its top, as one that an editor saved as .txt would."""
    if not (inside(file, root) and file.is_file()):
        return False
    with file.open("rb") as stream:
        return bool(re.search(rb"(?i)\bgame *= *\S", stream.read(500)))


def is_game(folder: Path) -> bool:
    """Say whether a folder holds a game.toml."""
    return os.path.isfile(folder / GAME_FILE)  # noqa: PTH113  (False where it may not look)


def games_in(content: Path) -> list[Path]:
    """List the games' folders in a content/ folder."""
    return sorted(filter(is_game, content.glob("*"))) if os.access(content, os.R_OK) else []


def books_in(content: Path) -> list[Path]:
    """List the books in a content/ folder: Markdown files and folders that are no game's."""
    if not os.access(content, os.R_OK):
        return []
    paths = (p for p in sorted(content.glob("*")) if not (is_litter(p.name) or is_game(p)))
    return [
        path
        for path in paths
        if path.stem.lower() != "readme"
        and any(f.suffix.lower() in _MARKDOWN for f in (walk(path) if path.is_dir() else [path]))
    ]


def game_folders_in(path: Path) -> list[Path]:
    """List the games that a path is, or holds."""
    if not path.is_dir():
        return [path.parent] if path.name == GAME_FILE else []
    if is_campaign(path):
        return games_in(path / "content")
    return [file.parent for file in walk(path) if file.name == GAME_FILE]


def settings_file(home: Path) -> Path | None:
    """Return a campaign's sheetgen.toml, if it has one."""
    path = Path(shown(home / SETTINGS))
    return confine(path, home, Place(str(path))) if path.is_file() else None
