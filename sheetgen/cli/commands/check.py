import os
import sys
from pathlib import Path

import click

from sheetgen.cli.common import as_json, echo_json
from sheetgen.names import counted
from sheetgen.problems import Place, Problem, Report, has_errors
from sheetgen.terminal import echo, tell


@click.command()
@click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(readable=False)
)
@click.option("--game", metavar="GAME", default="", help="For files that don't name their own.")
@as_json
def check(paths: tuple[str, ...], game: str, as_json: bool) -> None:
    """List every problem in characters, NPCs, cards and games.

    \b
    Examples:
      sheetgen check characters/dave.toml
      sheetgen check characters content/my-game --json
    """
    from sheetgen.disk import campaign
    from sheetgen.disk.paths import SETTINGS, is_campaign
    from sheetgen.load.character_files import read_character_file

    report, taken = Report(), []
    for path in map(Path, paths):
        with report.catching():
            games, files = campaign.game_folders_in(path), campaign.character_files_in(path, report)
            if path.name == SETTINGS or is_campaign(path):
                from sheetgen.load.labels.table import idle_labels

                report += idle_labels(path.parent if path.name == SETTINGS else path)
            elif not games and not files:
                report.error(Place(str(path)), "There are no characters, NPCs or games in here.")
            for folder in games:
                from sheetgen.documents.game_check import game_problems

                report += game_problems(folder)
                taken.append(f"{folder} is a game.")
            files = [file for file in files if file.name not in (SETTINGS, campaign.GAME_FILE)]
            for file in files:
                read = read_character_file(file, game)
                report += read.problems
                taken.append(f"{file} {read.taken_for()}.")
    report = Report(_as_typed(problem, paths) for problem in report).in_order()
    if as_json:
        echo_json([
            {"file": p.place.file, "line": p.place.line, "column": p.place.column,
             "severity": p.severity, "message": p.message}
            for p in report
        ])  # fmt: skip
    else:
        for line in taken:
            echo(line, err=True)
        tell(report, err=False)
        found = counted(len(report), "problem") if report else "no problems"
        echo(f"Checked {counted(len(taken) or len(paths), 'file')}: {found}.", err=True)
    sys.exit(int(has_errors(report)))


def _as_typed(problem: Problem, paths: tuple[str, ...]) -> Problem:
    """A Path drops the `./` that a user may have typed."""
    for typed in paths:
        if (file := Path(problem.place.file)).is_relative_to(typed) and typed != str(Path(typed)):
            rest = file.relative_to(typed).parts
            return problem._replace(place=problem.place._replace(file=os.path.join(typed, *rest)))  # noqa: PTH118
    return problem
