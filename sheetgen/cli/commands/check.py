"""The `check` command."""

import sys

import click

from sheetgen.cli.common import as_json, echo_json, game_option
from sheetgen.names import counted
from sheetgen.problems import has_errors
from sheetgen.terminal import echo, tell

# They stay strings, so that each problem can name its file as it was typed.
_PATH_AS_TYPED = click.Path(readable=False)


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=_PATH_AS_TYPED)
@game_option
@as_json
def check(paths: tuple[str, ...], game: str, as_json: bool) -> None:
    """List every problem in characters, NPCs, cards and games.

    \b
    Examples:
      sheetgen check characters/dave.toml
      sheetgen check characters content/my-game --json
    """
    from sheetgen.queries.check import check_paths, problems_json

    problems, files = check_paths(paths, game)
    if as_json:
        echo_json(problems_json(problems))
    else:
        for sentence in files:
            echo(sentence, err=True)
        tell(problems, err=False)
        found = counted(len(problems), "problem") if problems else "no problems"
        echo(f"Checked {counted(len(files) or len(paths), 'file')}: {found}.", err=True)
    sys.exit(int(has_errors(problems)))
