"""Commands that answer a question and write no file."""

import os
import sys
from pathlib import Path

import click

from sheetgen.commands.common import PATH, as_json, echo, echo_json, game_named, legal_sheets, tell
from sheetgen.names import advice, counted, to_id
from sheetgen.problems import Place, Problem, Report, has_errors


@click.command()
@click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(readable=False)
)
@as_json
def check(paths: tuple[str, ...], as_json: bool) -> None:
    """List every problem in characters, NPCs and games.

    \b
    Examples:
      sheetgen check characters/dave.toml
      sheetgen check characters content/my-game --json
    """
    from sheetgen.files import campaign
    from sheetgen.files.paths import SETTINGS, is_campaign
    from sheetgen.files.rosters import read_roster
    from sheetgen.files.settings import read_settings

    report, count = Report(), 0
    for path in map(Path, paths):
        with report.catching():
            games, files = campaign.game_folders_in(path), campaign.roster_files(path, report)
            if path.name == SETTINGS or is_campaign(path):
                read_settings(path.parent if path.name == SETTINGS else path)
            elif not games and not files:
                report.error(Place(str(path)), "There are no characters, NPCs or games in here.")
            for folder in games:
                from sheetgen.commands.trial import game_problems

                report += game_problems(folder)
            files = [file for file in files if file.name not in (SETTINGS, campaign.GAME_FILE)]
            for file in files:
                report += read_roster(file).problems
            count += len(games) + len(files) or 1
    report = Report(_as_typed(problem, paths) for problem in report).in_order()
    if as_json:
        echo_json([
            {"file": p.place.file, "line": p.place.line, "column": p.place.column,
             "severity": p.severity, "message": p.message}
            for p in report
        ])  # fmt: skip
    else:
        tell(report, err=False)
        found = counted(len(report), "problem") if report else "no problems"
        echo(f"Checked {counted(count, 'file')}: {found}.", err=True)
    sys.exit(int(has_errors(report)))


def _as_typed(problem: Problem, paths: tuple[str, ...]) -> Problem:
    """A Path drops the `./` that a user may have typed."""
    for typed in paths:
        if (file := Path(problem.place.file)).is_relative_to(typed) and typed != str(Path(typed)):
            rest = file.relative_to(typed).parts
            return problem._replace(place=problem.place._replace(file=os.path.join(typed, *rest)))  # noqa: PTH118
    return problem


@click.command()
@click.argument("file", type=PATH)
@as_json
def show(file: Path, as_json: bool) -> None:
    """Show a character's values and targets, with their working.

    \b
    Example:
      sheetgen show characters/dave.toml
    """
    from sheetgen.commands import answers

    sheets = legal_sheets(file)
    if as_json:
        data = [answers.sheet_json(sheet) for sheet in sheets]
        echo_json(data if sheets[0].character.is_npc else data[0])
    else:
        for sheet in sheets:
            answers.print_sheet(sheet)


@click.command(context_settings={"ignore_unknown_options": True})  # so that -20 is a target
@click.argument("name", metavar="GAME")
@click.argument("targets", metavar="[TARGET]...", nargs=-1, type=int)
@click.option("--against", type=int, metavar="N", help="The other side's target, when opposed.")
@click.option("--check", "key", metavar="ID", help="Which check, in a game with several.")
@as_json
def odds(
    name: str, targets: tuple[int, ...], against: int | None, key: str | None, as_json: bool
) -> None:
    """Give exact odds. With no target, the game's difficulty table.

    \b
    Examples:
      sheetgen odds hundred-lite 50 80
      sheetgen odds mayhem 60 --against 40
    """
    from sheetgen.commands import answers
    from sheetgen.rules import checks

    game = game_named(name)
    if not (rule := game.checks.get(to_id(key)) if key else game.main_check):
        raise click.UsageError(f"{game.id} has no such check. {advice(key or '', game.checks)}")
    if against is not None and not rule.opposed:
        raise click.UsageError(f"{game.id} has no rule for opposed rolls. Drop --against.")
    if any(abs(target) > 10**20 for target in (*targets, against or 0)):
        raise click.UsageError("A target is past the limit of 20 digits.")
    rows = {
        (target, mode): checks.odds(rule, target, mode)
        if against is None
        else checks.opposed_odds(rule, target, against, mode)
        for target in targets or rule.table_targets
        for mode in rule.modes
    }
    if as_json:
        echo_json(answers.odds_json(rows, against))
    else:
        answers.print_odds(game, rule, rows, against)


@click.command()
@click.argument("name", metavar="GAME")
def schema(name: str) -> None:
    """Print a JSON Schema of a game's character files, for editors.

    \b
    Example:
      sheetgen schema hundred-lite > hundred-lite.schema.json
    """
    from sheetgen.files.schema import schema

    echo_json(schema(game_named(name)))


@click.command()
@as_json
def games(as_json: bool) -> None:
    """List the games that can be used here.

    \b
    Example:
      sheetgen games
    """
    from sheetgen.commands import answers
    from sheetgen.files.games import game_folders, read_game
    from sheetgen.files.paths import BUNDLED_GAMES, shown

    report, rows = Report(), []
    for key, folder in game_folders(Path.cwd()).items():
        with report.catching():
            game, where = read_game(folder), shown(folder)
            where = "bundled" if folder.parent == BUNDLED_GAMES else where
            rows.append({"id": key, "name": game.name, "from": where, "about": game.tagline})
    if as_json:
        echo_json(rows)
    else:
        answers.print_table("", ["Id", "Name", "From", "About"], [[*r.values()] for r in rows])
    tell(report)
    sys.exit(int(has_errors(report)))
