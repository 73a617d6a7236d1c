"""The `cards` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sheetgen.cli.common import PATH, game_named, game_option
from sheetgen.cli.printing import output_option, planning, prints, run, setting
from sheetgen.problems import Failure, Place

if TYPE_CHECKING:
    from sheetgen.build.jobs import Draw, Job
    from sheetgen.build.planner import Planner


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, type=PATH)
@game_option
@click.option("--catalogue", metavar="GAME", help="Print its things and creatures, with no PATH.")
@click.option("--gear", is_flag=True, help="Print what these characters carry, and their spells.")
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
    """Print cards of NPCs, items, spells or clues, and handouts.

    \b
    Examples:
      sheetgen cards characters/npcs.toml -o deck.pdf
      sheetgen cards harbour.xlsx --game hundred-lite --backs duplex --back-offset 0.5,-1
      sheetgen cards --catalogue hunters --size tarot --single --bleed 3mm
    """
    if bool(paths) == bool(catalogue) or (catalogue and gear):
        raise click.UsageError("Give either the PATH of a deck or character, or --catalogue GAME.")
    from sheetgen.documents.cards.deck import deck, singles

    plan = planning("cards", paths[0] if paths else Path.cwd(), output, flags)
    draw = singles if plan.settings.format == "png" else deck
    if catalogue:
        jobs = _catalogue_jobs(plan, draw, catalogue)
    elif gear:
        jobs = _gear_jobs(plan, draw, paths, game or "")
    else:
        jobs = _deck_jobs(plan, draw, paths, game or "")
    run(jobs, plan.report)


def _deck_jobs(plan: "Planner", draw: "Draw", paths: tuple[Path, ...], game: str) -> "list[Job]":
    """Plan the cards that are written in some files."""
    from sheetgen.cli.reading_ahead import read_ahead
    from sheetgen.documents.cards.subjects import warn_of_printed_columns

    files = read_ahead(plan, paths, decks=True, game=game)
    warn_of_printed_columns([card for file in files for card in file.cards], plan.report)
    return plan.together_or_apart(draw, files)


def _gear_jobs(plan: "Planner", draw: "Draw", paths: tuple[Path, ...], game: str) -> "list[Job]":
    """Plan the cards of what some characters carry and know."""
    from sheetgen.cli.reading_ahead import read_ahead
    from sheetgen.documents.cards.subjects import carried_things

    files = read_ahead(plan, paths, decks=False, game=game)
    if not any(map(carried_things, plan.everyone(files))):
        raise Failure.at(Place(str(paths[0])), "Nobody here carries anything to print.")
    return plan.together_or_apart(
        draw,
        files,
        lambda file: [thing for stats in file.sheets for thing in carried_things(stats)],
        "-gear",
    )


def _catalogue_jobs(plan: "Planner", draw: "Draw", name: str) -> "list[Job]":
    """Plan the cards of a game's own things, spells and creatures."""
    from sheetgen.documents.cards.subjects import catalogue_things, without_secrets
    from sheetgen.load.entries.npcs import bestiary

    game = game_named(name)
    creatures = bestiary(game)
    if not plan.settings.gm:  # unlike a campaign's NPCs, a catalogue may be anybody's to read
        creatures = [without_secrets(creature, plan.report) for creature in creatures]
    subjects = [*catalogue_things(game), *creatures]
    if not subjects:
        raise Failure.at(game.place, f"{game.name} has no [catalogue] or [bestiary] to print.")
    path = plan.path(plan.folder(game) / "cards" / "catalogue")
    return [plan.job(draw, subjects, output=path, place=game.place)]
