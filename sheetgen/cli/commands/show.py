from pathlib import Path

import click

from sheetgen.cli.common import PATH, as_json, echo_json, legal_sheets


@click.command()
@click.argument("file", type=PATH)
@as_json
def show(file: Path, as_json: bool) -> None:
    """Show a character's values and targets, with their working.

    \b
    Example:
      sheetgen show characters/dave.toml
    """
    from sheetgen.cli import answers

    sheets = legal_sheets(file)
    if as_json:
        data = [answers.sheet_json(sheet) for sheet in sheets]
        echo_json(data[0] if len(sheets) == 1 and not sheets[0].character.is_npc else data)
    else:
        for sheet in sheets:
            answers.print_sheet(sheet)
