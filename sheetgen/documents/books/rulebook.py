"""A game's chapters as a book, with the game's own numbers filled in."""

import re
from itertools import islice
from pathlib import Path
from random import Random

from sheetgen.documents import grids
from sheetgen.documents.books.book import Book, fill
from sheetgen.documents.books.figures import Figures
from sheetgen.documents.books.sources import Source, read_sources
from sheetgen.documents.facts import functions_of, substitute, values_of
from sheetgen.documents.markdown import tree
from sheetgen.documents.markdown.tidy import HEADINGS
from sheetgen.files.campaign import GAME_FILE
from sheetgen.files.games import read_game
from sheetgen.files.paths import shown
from sheetgen.files.starters import ready_made
from sheetgen.problems import Failure, Report
from sheetgen.rules.examples import failed_examples
from sheetgen.rules.game import Game
from sheetgen.rules.summary import improvement_rule, workings


def read_rulebook(
    game: Game, report: Report, root: Path | None = None, *, ink_saver: bool = False
) -> Book:
    figures, folder = Figures(game, ink_saver=ink_saver), Path(shown(game.folder))
    scope = values_of(game) | functions_of(figures)
    sources = read_sources(folder / "rules", folder, report) if (folder / "rules").is_dir() else []

    def filled(source: Source) -> Source:
        return source._replace(text=substitute(source.text, source.place, scope, report))

    sources = list(map(filled, sources))
    if not len(figures):  # the chapters show none of the game's data, so add one that does
        sources.append(filled(Source(folder / GAME_FILE, _reference(game), {})))
    about = {"subtitle": game.tagline, "author": game.author, "language": game.language}
    book = Book(game.name, root or folder, about, game, phrases=list(game.phrases))
    if game.credit:
        credit = tree.parse(game.credit.text, game.credit.place, report, game.language)
        for tag in credit.find_all(["img", *HEADINGS]):
            tag.name = "span" if tag.name == "img" else "p"
        book.credit = credit.decode()
    fill(book, sources, report, add_figures=figures)
    report += [problem._replace(draftable=True) for problem in failed_examples(game)]
    return book


def _reference(game: Game) -> str:
    def plain(text: str) -> str:
        return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)

    parts = ["# Reference", "## Making a character", "{{ creation_rules() }}"]
    for key, group in game.ratings.items():
        parts += [f"## {plain(group.name)}", f"{{{{ ratings_table('{key}') }}}}"] * bool(group.list)
    parts += ["## Derived values", "{{ derived_table() }}"] * bool(workings(game))
    parts += [f"{{{{ lookup_table('{key}') }}}}" for key in game.tables]
    for key in (key for key in game.catalogue if key in game.fields):
        parts += [f"## {plain(game.fields[key].name)}", f"{{{{ catalogue_table('{key}') }}}}"]
    for key, check in game.checks.items():
        parts += [f"## Rolling: {plain(check.name.lower())}", f"{{{{ check_rules('{key}') }}}}"]
    if game.improvement:
        parts += ["## Improvement", plain(improvement_rule(game, game.improvement))]
    for reminder in game.reminders:
        parts += [f"## {plain(reminder.title)}", reminder.text.text]
    parts += ["## Odds", *(f"{{{{ difficulty_table('{key}') }}}}" for key in game.checks)]
    parts += ["{{ odds_curves() }}", "{{ opposed_table() }}" * bool(game.main_check.opposed)]
    parts += [f"{{{{ repeat_table('{key}') }}}}" for key in game.repeats]
    return "\n\n".join(parts)


def game_problems(folder: Path) -> Report:
    """Tries everything in a game short of printing it."""
    report = Report()
    with report.catching():
        game = read_game(folder, str(folder / GAME_FILE))
        for check in game.checks.values():
            grids.difficulty(check)
        for reminder in game.reminders:
            substitute(reminder.text.text, reminder.text.place, values_of(game), report)
        report.stop_on_errors()
        read_rulebook(game, report)
        try:
            list(islice(ready_made(game, Random(0)), len(game.random.concepts) or 1))
        except Failure as failure:  # a player may yet manage what chance did not
            report += [problem._replace(severity="warning") for problem in failure.problems]
    return report
