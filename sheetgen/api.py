"""sheetgen for other Python programs. docs/api.md is its manual.

Each function prints nothing, writes nothing, and may be called from any thread.
"""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sheetgen.disk.campaign import home_of
from sheetgen.guest import as_guest
from sheetgen.load.game.translations import table_language
from sheetgen.load.settings import read_keywords
from sheetgen.problems import Failure, Place, Problem, Report
from sheetgen.queries.check import ProblemJson, check_paths, problems_json
from sheetgen.queries.show import file_json, read_to_show

if TYPE_CHECKING:
    from sheetgen.build.jobs import Job
    from sheetgen.build.planner import Planner

__all__ = ["Error", "ProblemJson", "booklet", "cards", "check", "sheet", "show"]

AnyPath = str | os.PathLike[str]
Setting = str | float | bool | Sequence[str | float] | None

# Jobs need a name for their document, though it is never written.
_UNWRITTEN = Path("document.pdf")
# Pango's fonts and the parsed styles are shared, so threads take turns to print.
_TURN_TO_PRINT = threading.Lock()


class Error(Exception):
    """A file has errors. `problems` lists them and any warnings, as `check` does."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(problems)
        self.problems = problems_json(problems)

    def __str__(self) -> str:
        return "\n".join(str(problem) for problem in self.args[0] if problem.severity != "withheld")


def check(path: AnyPath, *, game: str = "") -> list[ProblemJson]:
    """Return every problem in a file or a folder. `game` is for files that don't name their own."""
    with _called():
        return problems_json(check_paths([os.fspath(path)], game).problems)


def show(
    path: AnyPath, *, game: str = "", gm: bool = False
) -> dict[str, Any] | list[dict[str, Any]]:
    """Return a character's values, targets and odds; or a list of them, for a deck."""
    with _called():
        shown = read_to_show(Path(path), game)
        shown.problems.stop_on_errors()
        return file_json(shown.sheets, gm=gm)


def sheet(path: AnyPath, **settings: Setting) -> bytes:
    """Return a PDF of a character's sheet, or of every sheet in a folder."""
    with _printing("sheet", Path(path), settings) as plan:
        from sheetgen.documents.sheet.sheets import sheets

        files = plan.read_only([Path(path)], decks=False)
        [job] = plan.together_or_apart(sheets, files)
        return _pdf_of(job, plan.report)


def cards(path: AnyPath, *, game: str = "", **settings: Setting) -> bytes:
    """Return a PDF of the cards in a file or a folder. `game` is for a deck that names none."""
    with _printing("cards", Path(path), settings) as plan:
        from sheetgen.documents.cards.deck import deck

        files = plan.read_only([Path(path)], decks=True, game=game)
        [job] = plan.together_or_apart(deck, files)
        return _pdf_of(job, plan.report)


def booklet(path: AnyPath, **settings: Setting) -> bytes:
    """Return a PDF of a book: a Markdown file, a folder of them, or a game by its id or folder."""
    with _printing("booklet", Path(path), settings) as plan:
        from sheetgen.documents.book.publishing import book_source, publish_as

        source = book_source(os.fspath(path))
        place = Place(os.fspath(path)) if isinstance(source, Path) else source.place
        job = plan.job(publish_as, source, None, _UNWRITTEN, output=_UNWRITTEN, place=place)
        return _pdf_of(job, plan.report)


@contextmanager
def _called() -> Iterator[None]:
    """Run a block as a guest in the caller's process, and turn a Failure into an Error."""
    try:
        with as_guest():
            yield
    except Failure as failure:
        raise Error(Report(failure.problems).in_order()) from None


@contextmanager
def _printing(kind: str, path: Path, settings: dict[str, Setting]) -> Iterator["Planner"]:
    """Wait for a turn to print, and give the planner for one PDF of this kind."""
    from sheetgen.build.planner import Planner

    flags = read_keywords(kind, settings)
    with _called(), _TURN_TO_PRINT:
        plan = Planner(home_of(path), kind, flags, _UNWRITTEN)
        with table_language(plan.settings.language):
            yield plan


def _pdf_of(job: "Job", report: Report) -> bytes:
    from sheetgen.build.jobs import do

    made = do(job)
    Report([*report, *made.problems]).stop_on_errors()
    return made.files[job.output]
