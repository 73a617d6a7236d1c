"""Sorts a campaign's files into the party, and the encounters that it meets."""

from collections.abc import Container, Sequence
from pathlib import Path

from sheetgen.build.planner import only_of, title_of
from sheetgen.character.stats import Stats
from sheetgen.documents.screen import Encounter
from sheetgen.load.character_files import CharacterFile

_MOST_IN_A_FIGHT = 20  # NPCs in a file. With more, it is a stock to draw on


def encounters_in(files: Sequence[CharacterFile], named: Container[Path] = ()) -> list[Encounter]:
    """Return an encounter for each file of NPCs, and for each game in it.

    A file with too many for one fight is passed over, unless the user has `named` it.
    """
    encounters = []
    for file in (file for file in files if file.is_deck):
        for game in file.games:
            foes = only_of(file, game).sheets
            if foes and (len(foes) <= _MOST_IN_A_FIGHT or file.path in named):
                encounters.append(Encounter(title_of(file), foes))
    return encounters


def party_in(files: Sequence[CharacterFile]) -> list[Stats]:
    """Return the players' characters in some files."""
    return [stats for file in files if not file.is_deck for stats in file.sheets]
