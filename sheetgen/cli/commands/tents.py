"""The `tents` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sheetgen.cli.printing import output_option, paths, planning, prints, run

if TYPE_CHECKING:
    from sheetgen.character.stats import Stats


@click.command()
@paths
@output_option("One file if it ends in .pdf or .png, or else a folder.")
@prints()
def tents(paths: tuple[Path, ...], output: Path | None, **flags: Any) -> None:
    """Print a name tent for each character, to fold and stand on the table.

    \b
    Example:
      sheetgen tents characters/hundred-lite -o tents.pdf
    """
    from sheetgen.cli.reading_ahead import read_ahead
    from sheetgen.documents.tents import tents as draw

    plan = planning("tents", paths[0], output, flags)
    party = plan.everyone(read_ahead(plan, paths, decks=False))
    # They go in one file if that is named, and otherwise in one for each game.
    parties: dict[object, list[Stats]] = {}
    for stats in party:
        parties.setdefault(output or stats.game, []).append(stats)
    jobs = []
    for some in parties.values():
        path = plan.path(plan.folder(some[0].game) / "tents")
        jobs.append(plan.job(draw, some, output=path, place=some[0].character.place))
    run(jobs, plan.report)
