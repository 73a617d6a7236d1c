"""The `sheet` command."""

from pathlib import Path
from typing import Any

import click

from sheetgen.cli.common import PATH, game_named
from sheetgen.cli.printing import output_option, planning, prints, run, setting


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, type=PATH)
@click.option("--blank", metavar="GAME", help="An empty sheet that shows the creation rules.")
@output_option("One file if it ends in .pdf or .png, or else a folder with a file each.")
@setting("fillable", "Make what changes in play a form field.")
@setting("large_print", "Nothing under 14 pt.")
@setting("history", "Add the log of advances.")
@setting("format", "pdf, or png for a picture of each page. [default: pdf]")
@setting("dpi", "Of a picture. [default: 300]")
@prints("a4, letter, a5 or half-letter. [default: a4]")
def sheet(paths: tuple[Path, ...], blank: str | None, output: Path | None, **flags: Any) -> None:
    """Print character sheets.

    \b
    Examples:
      sheetgen sheet characters/dave.toml -o dave.pdf --fillable
      sheetgen sheet characters -o pregens.pdf --paper a5
      sheetgen sheet --blank hunters
    """
    from sheetgen.cli.reading_ahead import read_ahead

    if bool(paths) == (blank is not None):
        raise click.UsageError("Give either character files or --blank GAME.")
    plan = planning("sheet", paths[0] if paths else Path(), output, flags)
    files = read_ahead(plan, paths, decks=False) if paths else []
    from sheetgen.documents.sheet.sheets import blank_sheet, sheets

    if blank is not None:
        game = game_named(blank)
        path = plan.path(plan.folder(game) / "blank-sheet")
        run([plan.job(blank_sheet, game, output=path, place=game.place)], plan.report)
    run(plan.together_or_apart(sheets, files), plan.report)
