"""Ends an evening in the files of a whole party: in all of them, or in none."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from sheetgen.character.advancing import RequestError
from sheetgen.disk.campaign import character_files_in, home_of
from sheetgen.disk.paths import real
from sheetgen.disk.reading import existing
from sheetgen.formats import toml_edits
from sheetgen.game.game import Game
from sheetgen.language import speaking
from sheetgen.load.character_files import read_character_file
from sheetgen.load.editing.evening import Evening, end_evening
from sheetgen.load.editing.files import change_files
from sheetgen.load.settings import read_settings
from sheetgen.problems import Failure, Place, Report


class MemberNews(NamedTuple):
    """What happened to one character."""

    path: Path
    name: str
    said: list[str]
    is_changed: bool


def party_files(paths: Sequence[Path], report: Report) -> list[Path]:
    """Return each file that is named, and those of the active characters in each folder."""
    files: dict[Path, Path] = {}
    for path in paths:
        found = character_files_in(path, report)
        if path.is_dir():
            found = [file for file in found if _is_member(file)]
            if not found:
                report.error(Place(str(path)), "There is no active character's TOML file here.")
        for file in found:
            files.setdefault(real(file), file)
    return list(files.values())


def _is_member(path: Path) -> bool:
    """Say whether a folder's file is in the party. One that can't be read may be, and so counts."""
    if path.suffix.lower() != ".toml":
        return False
    file = read_character_file(path)
    return not file.is_deck and not any(sheet.character.status for sheet in file.sheets)


def end_evening_in_files(
    paths: Sequence[Path], evening: Evening, random: Random, report: Report
) -> list[MemberNews]:
    """Log an evening in each of these characters' files. Their warnings go to `report`."""
    for path in paths:
        if path.suffix.lower() != ".toml":
            raise _not_a_character(existing(path, Place(str(path)), "file"))
    news: list[MemberNews] = []
    unfit: list[RequestError] = []

    def change(path: Path, text: str) -> str:
        """Return one file's text after the evening, and note what happened."""
        file = read_character_file(path)
        if file.is_deck:
            raise _not_a_character(path)
        file.problems.stop_on_errors()
        report.extend(file.problems)
        [stats], keys = file.sheets, toml_edits.read(text, str(path))
        try:
            with _in_the_tables_language(stats.game, path):
                ended = end_evening(stats.game, keys, evening, random, str(path))
        except RequestError as error:
            unfit.append(error)
            raise
        news.append(MemberNews(path, stats.character.name, ended.said, ended.keys != keys))
        return toml_edits.rewritten(text, ended.keys, str(path))

    try:
        change_files({path: partial(change, path) for path in paths})
    except Failure:
        if unfit:  # it would be the same for most of them, and is no file's fault
            raise unfit[0] from None
        raise
    return news


def _in_the_tables_language(game: Game, path: Path) -> AbstractContextManager[None]:
    """Put in force the language of a character's sheet, which prints what is logged."""
    settings = read_settings(home_of(path.parent)).of("sheet")
    return speaking(settings.language or game.language, (*game.labels, *settings.labels))


def _not_a_character(path: Path) -> Failure:
    message = "Only a character's own TOML file takes advances. Edit this one by hand."
    return Failure.at(Place(str(path)), message)
