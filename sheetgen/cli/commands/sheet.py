from functools import partial
from pathlib import Path
from typing import Any

import click

from sheetgen.cli.common import PATH, game_named
from sheetgen.cli.printing import (
    output_option,
    pdf_in,
    prints,
    run,
    setting,
    setting_out,
)


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, type=PATH)
@click.option("--blank", metavar="GAME", help="An empty sheet that shows the creation rules.")
@output_option("One PDF if it ends in .pdf, or else a folder with a PDF each.")
@setting("fillable", "Make what changes in play a form field.")
@setting("large_print", "Nothing under 14 pt.")
@prints()
def sheet(paths: tuple[Path, ...], blank: str | None, output: Path | None, **flags: Any) -> None:
    """Print character sheets.

    \b
    Examples:
      sheetgen sheet characters/dave.toml -o dave.pdf --fillable
      sheetgen sheet characters -o sheets --paper letter
      sheetgen sheet --blank hunters
    """
    from sheetgen.build import documents
    from sheetgen.build.plans import Planner

    if bool(paths) == (blank is not None):
        raise click.UsageError("Give either character files or --blank GAME.")
    plan = Planner(*setting_out(paths[0] if paths else Path(), "sheet", flags))
    if blank is not None:
        game = game_named(blank)
        path = pdf_in(output or plan.folder(game), "blank-sheet.pdf")
        run([plan.job(partial(documents.blank_sheet, game), path, game.place)], plan.report)
    run(plan.together_or_apart(plan.read_only(paths, decks=False), output), plan.report)
