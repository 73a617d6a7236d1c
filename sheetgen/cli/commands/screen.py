from pathlib import Path
from typing import Any

import click

from sheetgen.cli.printing import output_option, paths, planning, prints, run


@click.command()
@paths
@output_option("One file if it ends in .pdf or .png, or else a folder.")
@prints()
def screen(paths: tuple[Path, ...], output: Path | None, **flags: Any) -> None:
    """Print a game master's screen with the party on it.

    \b
    Example:
      sheetgen screen characters/hundred-lite -o screen.pdf
    """
    from sheetgen.cli.reading_ahead import read_ahead
    from sheetgen.documents.screen import screen as draw

    plan = planning("screen", paths[0], output, flags)
    party = plan.everyone(read_ahead(plan, paths, decks=False))
    games = list(dict.fromkeys(stats.game for stats in party))
    jobs = []
    for some in [games] if output else [[game] for game in games]:
        path = plan.path(plan.folder(some[0]) / "screen")
        jobs.append(plan.job(draw, some, party, output=path, place=some[0].place))
    run(jobs, plan.report)
