"""The `pack` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sheetgen.cli.common import PATH, finish
from sheetgen.cli.printing import given, output_option, planning, printed, prints, setting
from sheetgen.problems import Failure, Place, has_errors
from sheetgen.terminal import echo

if TYPE_CHECKING:
    from sheetgen.documents.pack import PrintRun


@click.command()
@click.argument("folder", metavar="[DIR]", default=".", type=PATH)
@click.option("--changed", is_flag=True, help="Only what has changed since the last pack.")
@setting(
    "without",
    "Leave out any of sheets, handouts, encounters, screen, tents and cards, with commas between.",
    "PARTS",
)
@output_option("A PDF.")
@setting("size", "Of the cards. [default: poker]")
@setting("backs", "Of the cards: none, duplex or fold. [default: none]")
@setting("flip", "long or short: the edge that the printer flips on. [default: long]")
@prints()
def pack(folder: Path, changed: bool, output: Path | None, **flags: Any) -> None:
    """Print all that an evening needs as one PDF.

    It has the sheets, handouts, encounters, the screen, tents and cards. Its first page says which
    pages are two-sided, and which want heavy paper.

    \b
    Examples:
      sheetgen pack -o saturday.pdf --without tents,screen
      sheetgen pack characters/one-shot --changed -o reprints.pdf
    """
    from sheetgen.build.ownership import output_folder
    from sheetgen.build.pack_changes import Packer
    from sheetgen.build.packing import orders
    from sheetgen.documents.cards.subjects import warn_of_printed_columns

    plan, place = planning("pack", folder, output, flags), Place(str(folder))
    files = plan.read_all([folder])
    wanted = orders(plan.home, files, given(flags))
    plan.report.stop_on_errors()
    if not wanted:
        without = f" without {', '.join(plan.settings.without)}" if plan.settings.without else ""
        raise Failure.at(place, f"There is nothing in here for a pack{without}.")
    warn_of_printed_columns(
        [subject for order in wanted for subject in order.subjects], plan.report
    )

    packer = Packer(plan.home, folder, only_changes=changed)
    path = plan.path(plan.folder(None) / ("pack-changes" if changed else "pack"))
    report = printed([plan.job(packer.draw, wanted, output=path, place=place, alone=True)])
    if has_errors(report):
        finish([*plan.report, *report])

    packer.remember()
    if not packer.runs:
        if not output:  # the last changes would look like today's
            with output_folder(plan.folder(None), plan.home) as built:
                report += built.remove(path)
        echo("Nothing has changed since the last pack, so there is nothing to print.", err=True)
    elif packer.holds_only_changes:  # which have no first page to say this
        echo(f"Print {'; '.join(map(_how_to_print, packer.runs))}.", err=True)
    finish([*plan.report, *report])


def _how_to_print(run: "PrintRun") -> str:
    """Say how a run of pages goes to the printer: "pages 1–2 two-sided"."""
    pages = "page" if run.first == run.last else "pages"
    sides = "two-sided" if run.is_two_sided else "one-sided"
    return f"{pages} {run.pages} {sides}" + (", on heavy paper" if run.is_heavy else "")
