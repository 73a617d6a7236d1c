"""A game's chapters as a book, with the game's own numbers filled in."""

import re
from pathlib import Path

from sheetgen.character.examples import failed_examples
from sheetgen.describe.facts import functions_of, values_of
from sheetgen.describe.summary import improvement_rule, workings
from sheetgen.disk.campaign import GAME_FILE
from sheetgen.disk.paths import shown
from sheetgen.documents.book.book import Reader
from sheetgen.documents.book.figures import Figures
from sheetgen.documents.book.lists import Node
from sheetgen.documents.book.model import Book
from sheetgen.documents.book.project import Project, read_project
from sheetgen.documents.book.sources import Shelf, Source
from sheetgen.game.game import Game
from sheetgen.problems import Report


def read_rulebook(
    game: Game, report: Report, root: Path | None = None, *, ink_saver: bool = False
) -> Book:
    figures, folder = Figures(game, ink_saver=ink_saver), Path(shown(game.folder))
    project = Project(Shelf([], folder, folder))
    if (folder / "rules").is_dir():
        project = read_project(folder / "rules", root or folder, report)
    about = {"subtitle": game.tagline, "author": game.author, "language": game.language}
    about = {key: value for key, value in about.items() if value}
    book = Book(game.name, root or folder, about, game, phrases=list(game.phrases))
    reader = Reader(book, project, values_of(game) | functions_of(figures), report)
    reader.add(*reader.nodes)
    if not len(figures):  # the chapters show none of the game's data, so add one that does
        reader.add(Node(Source(folder / GAME_FILE, _reference(game), {})))
    if game.credit:
        book.credit = reader.passage(game.credit.text, game.credit.place)
    reader.finish()
    report += [problem._replace(draftable=True) for problem in failed_examples(game)]
    return book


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
    sections = [("Making a character", figure("creation_rules")), *groups.items()]
    if workings(game):
        sections.append(("Derived values", figure("derived_table")))
    if game.tables:
        sections.append(("Tables", "\n\n".join(figure("lookup_table", key) for key in game.tables)))
    for key in (key for key in game.catalogue if key in game.fields):
        sections.append((game.fields[key].name, figure("catalogue_table", key)))
    for key, check in game.checks.items():
        sections.append((f"Rolling: {check.name.lower()}", figure("check_rules", key)))
    if game.improvement:
        sections.append(("Improvement", plain(improvement_rule(game, game.improvement))))
    sections += [(reminder.title, reminder.text.text) for reminder in game.reminders]
    odds = [*(figure("difficulty_table", key) for key in game.checks), figure("odds_curves")]
    odds += [figure("opposed_table")] if game.main_check.opposed else []
    odds += [figure("repeat_table", key) for key in game.repeats]
    sections.append(("Odds", "\n\n".join(odds)))
    return "# Reference\n\n" + "\n\n".join(
        f"## {plain(title)}\n\n{text}" for title, text in sections
    )
