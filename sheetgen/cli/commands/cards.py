from pathlib import Path
from typing import Any

import click

from sheetgen.cli.printing import output_option, paths, prints, run, setting, setting_out


@click.command()
@paths
@click.option("--game", metavar="GAME", help="For a deck that doesn't name its game.")
@output_option("One PDF if it ends in .pdf, or else a folder with a deck for each file.")
@setting("size", "poker, bridge, mini, square, tarot, index, or WxH in mm or in. [default: poker]")
@setting("backs", "none, duplex or fold. [default: none]")
@setting("flip", "long or short: the edge that the printer flips on. [default: long]")
@setting("back_offset", "Millimetres right and down.", "X,Y")
@prints()
def cards(paths: tuple[Path, ...], game: str | None, output: Path | None, **flags: Any) -> None:
    """Print a deck of NPC cards, ready to cut.

    \b
    Examples:
      sheetgen cards characters/npcs.toml -o deck.pdf
      sheetgen cards harbour.xlsx --game hundred-lite --backs duplex --back-offset 0.5,-1
    """
    from sheetgen.build.plans import Planner

    plan = Planner(*setting_out(paths[0], "cards", flags))
    rosters = plan.read_only(paths, decks=True, game=game or "")
    run(plan.together_or_apart(rosters, output), plan.report)
