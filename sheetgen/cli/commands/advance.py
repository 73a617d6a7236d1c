import datetime
from pathlib import Path
from typing import Any

import click

from sheetgen.cli.common import PATH, legal_sheets, seed
from sheetgen.names import counted
from sheetgen.problems import Failure, Place
from sheetgen.terminal import echo


@click.command()
@click.argument("file", type=PATH)
@click.argument("ratings", metavar="[RATING]...", nargs=-1)
@click.option("--roll", "rolls", type=int, multiple=True, metavar="N", help="A roll that was made.")
@click.option("--gain", "gains", type=int, multiple=True, metavar="N", help="A gain, or a loss.")
@click.option("--train", is_flag=True, help="Gain by training, with no roll.")
@click.option("--no-roll", is_flag=True, help="Log each --gain as it is: a reward, or a ruling.")
@click.option("--pick", "picks", multiple=True, metavar="NAME", help="Add a talent or the like.")
@click.option("--note", default="", help="Why, for the log.")
@click.option("--date", metavar="DATE", help="When, such as 2026-11-14. [default: today]")
@seed
def advance(
    file: Path, ratings: tuple[str, ...], picks: tuple[str, ...], note: str, date: str | None,
    **how: Any,
) -> None:  # fmt: skip
    """Roll to improve the marked skills, or log a gain, a loss or a new talent.

    \b
    Examples:
      sheetgen advance characters/tamsin.toml stealth "River Lore"
      sheetgen advance characters/tamsin.toml stealth melee --roll 71 --roll 12
      sheetgen advance characters/dave.toml body --gain -5 --note "Lost a hand"
      sheetgen advance characters/dave.toml --pick "Sense (Lip Reading)"
    """
    from sheetgen.cli import changes
    from sheetgen.formats import toml_edits
    from sheetgen.load.character_files import read_character_file
    from sheetgen.load.editing import files as editing
    from sheetgen.load.editing.changes import with_advances

    if not ratings and not picks:
        raise click.UsageError("Name a rating, or give --pick.")
    made, advances = [], []

    def change(text: str) -> str:
        nonlocal made, advances
        people = legal_sheets(file)
        if (
            len(people) != 1
            or (stats := people[0]).character.is_npc
            or file.suffix.lower() != ".toml"
        ):
            message = "Only a character's own TOML file takes advances. Edit this one by hand."
            raise Failure.at(Place(str(file)), message)
        made = changes.of_ratings(stats, ratings, changes.How(**how)) if ratings else []
        made += (changes.of_pick(stats, name) for name in picks)
        when = changes.day(date) if date else datetime.date.today()
        advances = [
            {"date": when, **change.keys} | ({"note": why} if why else {})
            for change in made
            for why in ["; ".join(filter(None, (note, change.note)))]
            if change.keys
        ]
        text = toml_edits.rewritten(text, with_advances(toml_edits.read(text, ""), advances))
        read_character_file(file, text=text).problems.stop_on_errors()
        return text

    editing.change_files({file: change})
    echo("\n".join(change.said for change in made))
    echo(f"Logged {counted(len(advances), 'change')} in {file}.", err=True)
