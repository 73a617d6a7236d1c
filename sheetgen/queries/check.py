"""Finds every problem in characters, NPCs, cards, games and settings."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple, TypedDict

from sheetgen.disk import campaign
from sheetgen.disk.paths import SETTINGS, is_campaign
from sheetgen.load.character_files import read_character_file
from sheetgen.problems import Place, Problem, Report


class ProblemJson(TypedDict):
    """One problem, as `check --json` prints it."""

    file: str
    line: int
    column: int | None
    severity: Literal["error", "warning"]
    message: str


class Checked(NamedTuple):
    """What came of checking some paths."""

    problems: Report
    files: list[str]  # a sentence for each file, which says what it was taken for


def check_paths(paths: Sequence[str], game: str = "") -> Checked:
    """Check files and folders. `game` is for the files that don't name their own."""
    checked = Checked(Report(), [])
    for path in paths:
        with checked.problems.catching():
            _check_path(Path(path), game, checked)
    faults = (problem for problem in checked.problems if problem.severity != "withheld")
    problems = Report(_with_path_as_typed(problem, paths) for problem in faults)
    return Checked(problems.in_order(), checked.files)


def problems_json(problems: Sequence[Problem]) -> list[ProblemJson]:
    """Return the errors and warnings as plain data."""
    return [
        ProblemJson(
            file=problem.place.file,
            line=problem.place.line,
            column=problem.place.column,
            severity=problem.severity,
            message=problem.message,
        )
        for problem in problems
        if problem.severity != "withheld"
    ]


def _check_path(path: Path, game: str, checked: Checked) -> None:
    """Check all that one path is or holds. What only games or labels need is imported late."""
    report = checked.problems
    game_folders, files = campaign.game_folders_in(path), campaign.character_files_in(path, report)
    if path.name == SETTINGS or is_campaign(path):
        from sheetgen.queries.labels import idle_labels

        report += idle_labels(path.parent if path.name == SETTINGS else path)
    elif not game_folders and not files:
        report.error(Place(str(path)), "There are no characters, NPCs or games in here.")
    for folder in game_folders:
        from sheetgen.queries.game_check import game_problems

        report += game_problems(folder)
        checked.files.append(f"{folder} is a game.")
    for file in files:
        if file.name not in (SETTINGS, campaign.GAME_FILE):
            read = read_character_file(file, game)
            report += read.problems
            checked.files.append(f"{file} {read.taken_for()}.")


def _with_path_as_typed(problem: Problem, paths: Sequence[str]) -> Problem:
    """Give a problem's file back the `./` or the like that the user typed, and a Path drops."""
    file = Path(problem.place.file)
    for typed in paths:
        if typed != str(Path(typed)) and file.is_relative_to(typed):
            as_typed = os.path.join(typed, *file.relative_to(typed).parts)  # noqa: PTH118
            return problem._replace(place=problem.place._replace(file=as_typed))
    return problem
