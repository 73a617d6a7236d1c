from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

from sheetgen.cli.printing import choice, output_option, paths, prints, run, setting_out
from sheetgen.load import settings as choices
from sheetgen.load.settings import parse_offset

if TYPE_CHECKING:
    pass


def _offset(_: click.Context, __: click.Parameter, text: str | None) -> tuple[float, float] | None:
    try:
        return None if text is None else parse_offset(text)
    except ValueError as error:
        raise click.BadParameter(f"Give {error}.") from None


@click.command()
@paths
@click.option("--game", metavar="GAME", help="For a deck that doesn't name its game.")
@output_option("One PDF if it ends in .pdf, or else a folder with a deck for each file.")
@choice("size", get_args(choices.Size), "63 x 88 mm, 70 x 120 mm or 3 x 5 in. [default: poker]")
@choice("backs", get_args(choices.Backs), "On the other side, or to fold over. [default: none]")
@choice("flip", get_args(choices.Flip), "The edge that the printer flips on. [default: long]")
@click.option("--back-offset", metavar="X,Y", callback=_offset, help="Millimetres right and down.")
@prints()
def cards(paths: tuple[Path, ...], game: str | None, output: Path | None, **flags: Any) -> None:
    """Print a deck of NPC cards, ready to cut.

    \b
    Examples:
      sheetgen cards characters/npcs.toml -o deck.pdf
      sheetgen cards harbour.xlsx --game hundred-lite --backs duplex --back-offset 0.5,-1
    """
    from sheetgen.build.plans import Planner

    plan = Planner(*setting_out(paths[0], flags))
    rosters = plan.read_only(paths, decks=True, game=game or "")
    run(plan.together_or_apart(rosters, output), plan.report)
