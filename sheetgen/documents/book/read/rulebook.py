"""Reads a game's chapters as a book, with the game's own numbers filled in."""

from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen import language
from sheetgen.character.examples import failed_examples
from sheetgen.describe.facts import functions_of, values_of
from sheetgen.disk.campaign import GAME_FILE
from sheetgen.disk.paths import shown
from sheetgen.documents.book.figures.hits import HitFigures
from sheetgen.documents.book.figures.odds import OddsFigures
from sheetgen.documents.book.figures.rules import RuleFigures
from sheetgen.documents.book.model import Book
from sheetgen.documents.book.read.book import BookReader
from sheetgen.documents.book.read.book_files import BookFile
from sheetgen.documents.book.read.book_folder import BookFolder
from sheetgen.documents.book.read.outline_items import OutlineItem
from sheetgen.documents.book.read.project import BookProject, read_project
from sheetgen.documents.book.read.reference import reference_chapter, secrets_chapter, secrets_of
from sheetgen.game.game import Game
from sheetgen.language import speaking
from sheetgen.problems import Report

_ANSWERS_KEPT = 1_000  # by each function


class _GameScope(NamedTuple):
    """What a game's chapters may name between {{ and }}."""

    game: Game
    facts: dict[str, Any]  # numbers and words
    figures: dict[str, Any]  # the functions that make tables and pictures


# They keep their answers for as long as the game is unchanged, since a watching build asks again
# each time that a chapter is saved. The key is the folder, ink saving and the labels' language.
_scopes: dict[tuple[Path, bool, str], _GameScope] = {}


def read_rulebook(
    game: Game,
    report: Report,
    root: Path | None = None,
    *,
    ink_saver: bool = False,
    gm: bool = False,
) -> Book:
    """Read the chapters in a game's rules/. If they show none of its data, a reference follows."""
    scope, folder = _scope_of(game, ink_saver=ink_saver), Path(shown(game.folder))
    if (folder / "rules").is_dir():
        project = read_project(folder / "rules", root or folder, report, gm=gm)
    else:
        project = BookProject(BookFolder([], folder, folder, report, gm=gm))
    about = {"subtitle": game.tagline, "author": game.author, "language": game.language}
    about = {key: value for key, value in about.items() if value}
    book = Book(game.name, root or folder, about, game, phrases=list(game.phrases))
    reader = BookReader(book, project, scope.facts | scope.figures, report)
    reader.add(*reader.outline.items)
    if reader.texts.called.isdisjoint(scope.figures):
        reader.add(OutlineItem(BookFile(folder / GAME_FILE, reference_chapter(game))))
    secrets = secrets_of(game)
    if not gm:
        report.withhold(secrets)
    elif secrets:
        reader.add(OutlineItem(BookFile(folder / GAME_FILE, secrets_chapter(secrets))))
    if game.credit:
        book.credit = reader.texts.passage(game.credit.text, game.credit.place)
    reader.finish()
    with speaking("en", ()):
        report += [problem._replace(draftable=True) for problem in failed_examples(game)]
    return book


def _scope_of(game: Game, *, ink_saver: bool) -> _GameScope:
    """Return a game's facts and figures, making them anew only if the game has been read anew."""
    key = (game.folder, ink_saver, language.current())
    if key not in _scopes or _scopes[key].game is not game:
        makers = (RuleFigures(game), OddsFigures(game, ink_saver=ink_saver), HitFigures(game))
        figures = {
            name: speaking(language.current())(function)
            for maker in makers
            for name, function in functions_of(maker).items()
        }
        with speaking(game.language):  # facts stand within its sentences
            _scopes[key] = _GameScope(game, _remembering(values_of(game)), _remembering(figures))
    return _scopes[key]


def _remembering(scope: dict[str, Any]) -> dict[str, Any]:
    """Return a scope whose functions remember their answers."""
    remember = lru_cache(maxsize=_ANSWERS_KEPT, typed=True)
    return {name: remember(value) if callable(value) else value for name, value in scope.items()}
