from pathlib import Path
from typing import Any

import click

from sheetgen.cli.common import PATH, finish
from sheetgen.cli.printing import given, output_option, planning, printed, prints, setting
from sheetgen.problems import Place, has_errors
from sheetgen.terminal import echo


@click.command()
@click.argument("folder", metavar="[DIR]", default=".", type=PATH)
@click.option("--changed", is_flag=True, help="Only what has changed since the last pack.")
@output_option("A PDF.")
@setting("size", "Of the cards. [default: poker]")
@setting("backs", "Of the cards: none, duplex or fold. [default: none]")
@setting("flip", "long or short: the edge that the printer flips on. [default: long]")
@prints()
def pack(folder: Path, changed: bool, output: Path | None, **flags: Any) -> None:
    """Print sheets, cards, tents and the screen as one PDF, for one two-sided job.

    \b
    Examples:
      sheetgen pack -o saturday.pdf
      sheetgen pack characters/one-shot --changed -o reprints.pdf
    """
    from sheetgen.build.ownership import output_folder
    from sheetgen.build.packing import Packer, orders

    plan = planning("pack", folder, output, flags)
    if not (files := plan.read_all([folder])) and not plan.report:
        plan.report.error(Place(str(folder)), "There are no characters, NPCs or cards in here.")
    plan.everyone(files)
    packer = Packer(plan.home, folder, only_changes=changed)
    path = plan.path(plan.folder(None) / ("pack-changes" if changed else "pack"))
    wanted = orders(plan.home, files, given(flags))
    report = printed(
        [plan.job(packer.draw, wanted, output=path, place=Place(str(folder)), alone=True)]
    )
    if not has_errors(report):
        packer.remember()
        if packer.is_empty:
            if not output:  # the last changes, which would look like today's
                with output_folder(plan.folder(None), plan.home) as built:
                    report += built.remove(path)
            echo("Nothing has changed since the last pack, so there is nothing to print.", err=True)
    finish([*plan.report, *report])
