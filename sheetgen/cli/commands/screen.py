"""The `screen` command."""

from pathlib import Path
from typing import Any

import click

from sheetgen.cli.printing import output_option, paths, planning, prints, run
from sheetgen.problems import Failure, Place


@click.command()
@paths
@output_option("One file if it ends in .pdf or .png, or else a folder.")
@prints()
def screen(paths: tuple[Path, ...], output: Path | None, **flags: Any) -> None:
    """Print a game master's screen, and a page for each fight.

    The characters are set side by side. Each file of NPCs becomes an encounter with them.

    \b
    Examples:
      sheetgen screen characters/hundred-lite -o screen.pdf
      sheetgen screen characters/party characters/ambush.toml
    """
    from sheetgen.build.encounters import encounters_in, party_in
    from sheetgen.cli.reading_ahead import read_ahead
    from sheetgen.documents.screen import screen as draw

    plan = planning("screen", paths[0], output, flags)
    files = read_ahead(plan, paths, decks=None)
    plan.report.stop_on_errors()
    party, encounters = party_in(files), encounters_in(files, named=paths)
    everyone = [*party, *(foe for encounter in encounters for foe in encounter.foes)]
    games = list(dict.fromkeys(stats.game for stats in everyone))
    if not games:
        raise Failure.at(Place(str(paths[0])), "There are no characters or encounters in here.")

    jobs = []
    for together in [games] if output else [[game] for game in games]:
        first = together[0]
        path = plan.path(plan.folder(first) / "screen")
        jobs.append(plan.job(draw, together, party, encounters, output=path, place=first.place))
    run(jobs, plan.report)
