from functools import partial
from pathlib import Path
from typing import Any

import click

from sheetgen.cli.printing import output_option, paths, pdf_in, prints, run, setting_out


@click.command()
@paths
@output_option("A PDF.")
@prints()
def screen(paths: tuple[Path, ...], output: Path | None, **flags: Any) -> None:
    """Print a game master's screen with the party on it.

    \b
    Example:
      sheetgen screen characters/hundred-lite -o screen.pdf
    """
    from sheetgen.build import documents
    from sheetgen.build.plans import Planner

    plan = Planner(*setting_out(paths[0], "screen", flags))
    party = plan.everyone(plan.read_only(paths, decks=False))
    games = list(dict.fromkeys(sheet.game for sheet in party))
    if output:
        path = pdf_in(output, "screen.pdf")
        run([plan.job(partial(documents.screen, games, party), path, games[0].place)], plan.report)
    run([plan.screen(game, party) for game in games], plan.report)
