"""The `show` command."""

from pathlib import Path

import click

from sheetgen.cli.common import PATH, as_json, echo_json, finish, game_option


@click.command()
@click.argument("file", type=PATH)
@game_option
@click.option("--gm", is_flag=True, help="Add the game master's text.")
@as_json
def show(file: Path, game: str, gm: bool, as_json: bool) -> None:
    """Show a character's values and odds, with their working.

    \b
    Example:
      sheetgen show characters/dave.toml
    """
    from sheetgen.cli.sheet_text import print_sheet
    from sheetgen.queries.show import file_json, read_to_show

    sheets, problems = read_to_show(file, game)
    if as_json:
        problems.stop_on_errors()  # a program would take the numbers for legal ones
        echo_json(file_json(sheets, gm=gm))
    else:
        for sheet in sheets:
            print_sheet(sheet, gm=gm)
    if not gm:
        problems.withhold(secret for sheet in sheets for secret in sheet.character.secrets)
    finish(problems)
