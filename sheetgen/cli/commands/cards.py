from pathlib import Path
from typing import Any

import click

from sheetgen.cli.common import PATH, game_named
from sheetgen.cli.printing import output_option, planning, prints, run, setting
from sheetgen.problems import Failure, Place


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, type=PATH)
@click.option("--game", metavar="GAME", help="For a deck that doesn't name its game.")
@click.option("--catalogue", metavar="GAME", help="Print that game's own things, with no PATH.")
@click.option("--gear", is_flag=True, help="Print what these characters carry.")
@output_option("One file if it ends in .pdf or .png, or else a folder with a deck for each file.")
@setting("size", "poker, bridge, mini, square, tarot, index, or WxH in mm or in. [default: poker]")
@setting("backs", "none, duplex or fold. [default: none]")
@setting("flip", "long or short: the edge that the printer flips on. [default: long]")
@setting("back_offset", "Millimetres right and down.", "X,Y")
@setting("bleed", "How far the art runs past the cut, such as 3mm. [default: 0]", "LENGTH")
@setting("single", "A card to a page, as card printers ask.")
@setting("format", "pdf, or png for a picture of each face. [default: pdf]")
@setting("dpi", "Of PNG pictures. [default: 300]")
@prints()
def cards(
    paths: tuple[Path, ...],
    game: str | None,
    catalogue: str | None,
    gear: bool,
    output: Path | None,
    **flags: Any,
) -> None:
    """Print cards of NPCs, items, spells or clues, ready to cut.

    \b
    Examples:
      sheetgen cards characters/npcs.toml -o deck.pdf
      sheetgen cards harbour.xlsx --game hundred-lite --backs duplex --back-offset 0.5,-1
      sheetgen cards --catalogue hunters --size tarot --single --bleed 3mm
    """
    if bool(paths) == bool(catalogue) or (catalogue and gear):
        raise click.UsageError("Give either the PATH of a deck or character, or --catalogue GAME.")
    from sheetgen.cli.reading_ahead import read_ahead
    from sheetgen.documents.cards import things
    from sheetgen.documents.cards.deck import deck, singles

    plan = planning("cards", paths[0] if paths else Path.cwd(), output, flags)
    draw = singles if plan.settings.format == "png" else deck
    if catalogue:
        own = game_named(catalogue)
        if not (shelved := things.catalogue(own)):
            raise Failure.at(own.place, f"{own.name} has no [catalogue] of things to print.")
        path = plan.path(plan.folder(own) / "cards" / "catalogue")
        run([plan.job(draw, shelved, output=path, place=own.place)], plan.report)
    if not gear:
        files = read_ahead(plan, paths, decks=True, game=game or "")
        run(plan.together_or_apart(draw, files), plan.report)
    files = read_ahead(plan, paths, decks=False, game=game or "")
    if not any(map(things.gear, plan.everyone(files))):
        raise Failure.at(Place(str(paths[0])), "Nobody here carries anything to print.")
    jobs = plan.together_or_apart(
        draw, files, lambda file: [t for one in file.sheets for t in things.gear(one)], "-gear"
    )
    run(jobs, plan.report)
