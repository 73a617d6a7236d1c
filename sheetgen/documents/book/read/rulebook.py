"""A game's chapters as a book, with the game's own numbers filled in."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Any

from sheetgen import language
from sheetgen.character.examples import failed_examples
from sheetgen.describe.facts import functions_of, values_of
from sheetgen.describe.play import improvement_rule, workings
from sheetgen.disk.campaign import GAME_FILE
from sheetgen.disk.paths import shown
from sheetgen.documents.book.figures.hits import HitFigures
from sheetgen.documents.book.figures.odds import OddsFigures
from sheetgen.documents.book.figures.rules import RuleFigures
from sheetgen.documents.book.model import Book
from sheetgen.documents.book.read.book import Reader
from sheetgen.documents.book.read.lists import Node
from sheetgen.documents.book.read.project import Project, read_project
from sheetgen.documents.book.read.sources import Shelf, Source
from sheetgen.game.game import Game
from sheetgen.language import _, lowered, speaking
from sheetgen.problems import Report

Scope = dict[str, Any]
_kept: dict[tuple[Path, bool, str], tuple[Game, Scope, Scope]] = {}


def read_rulebook(
    game: Game, report: Report, root: Path | None = None, *, ink_saver: bool = False
) -> Book:
    facts, figures = _scopes(game, ink_saver=ink_saver)
    folder = Path(shown(game.folder))
    project = Project(Shelf([], folder, folder))
    if (folder / "rules").is_dir():
        project = read_project(folder / "rules", root or folder, report)
    about = {"subtitle": game.tagline, "author": game.author, "language": game.language}
    about = {key: value for key, value in about.items() if value}
    book = Book(game.name, root or folder, about, game, phrases=list(game.phrases))
    reader = Reader(book, project, facts | figures, report)
    reader.add(*reader.nodes)
    if not reader.texts.called & set(figures):  # the chapters show none of the game's data
        reader.add(Node(Source(folder / GAME_FILE, _reference(game), {})))
    if game.credit:
        book.credit = reader.texts.passage(game.credit.text, game.credit.place)
    reader.finish()
    with speaking("en", ()):
        report += [problem._replace(draftable=True) for problem in failed_examples(game)]
    return book


def _scopes(game: Game, *, ink_saver: bool) -> tuple[Scope, Scope]:
    """Its facts and its figures. They keep their answers for as long as the game is unchanged,
    since a watching build asks again each time that a chapter is saved."""
    key = (game.folder, ink_saver, language.current())
    if key not in _kept or _kept[key][0] is not game:
        makers = (RuleFigures(game), OddsFigures(game, ink_saver=ink_saver), HitFigures(game))
        figures = {name: make for maker in makers for name, make in functions_of(maker).items()}
        figures = {name: speaking(language.current())(make) for name, make in figures.items()}
        with speaking(game.language):  # they stand within its sentences
            _kept[key] = (game, _remembering(values_of(game)), _remembering(figures))
    return _kept[key][1:]


def _remembering(scope: Scope) -> Scope:
    keep = lru_cache(maxsize=1_000, typed=True)
    return {name: keep(value) if callable(value) else value for name, value in scope.items()}


def _reference(game: Game) -> str:
    def plain(text: str) -> str:
        return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)

    def figure(name: str, key: str = "") -> str:
        return f"{{{{ {name}({key and repr(key)}) }}}}"

    groups = {
        group.name: figure("ratings_table", key)
        for key, group in game.ratings.items()
        if group.list
    }
    sections = [(_("Making a character"), figure("creation_rules")), *groups.items()]
    packages = {package.id: package.name for package in game.all_packages}
    sections += [(name, figure("options_table", key)) for key, name in packages.items()]
    if workings(game):
        sections.append((_("Derived values"), figure("derived_table")))
    if game.tables:
        sections.append(
            (_("Tables"), "\n\n".join(figure("lookup_table", key) for key in game.tables))
        )
    for key in game.catalogue:
        name = (game.fields.get(key) or game.picks[key]).name
        sections.append((name, figure("catalogue_table", key)))
    for key, check in game.checks.items():
        sections.append(
            (_("Rolling: {check}", check=lowered(check.name)), figure("check_rules", key))
        )
    if game.improvement:
        sections.append((_("Improvement"), plain(improvement_rule(game, game.improvement))))
    sections += [(reminder.title, reminder.text.text) for reminder in game.reminders]
    odds = [*(figure("difficulty_table", key) for key in game.checks), figure("odds_curves")]
    odds += [figure("opposed_table")] if game.main_check.opposed else []
    odds += [figure("repeat_table", key) for key in game.repeats]
    sections.append((_("Odds"), "\n\n".join(odds)))
    heading = plain(_("Reference"))
    return f"# {heading}\n\n" + "\n\n".join(
        f"## {plain(title)}\n\n{text}" for title, text in sections
    )
