"""Turns the files that a user named into jobs."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from sheetgen.build import documents
from sheetgen.build.jobs import Job
from sheetgen.character.stats import Stats
from sheetgen.disk.campaign import character_files_in
from sheetgen.disk.output import distinct, is_pdf, portable
from sheetgen.disk.paths import real
from sheetgen.game.game import Game
from sheetgen.load.character_files import CharacterFile, read_character_file
from sheetgen.load.settings import Settings
from sheetgen.names import match_key
from sheetgen.problems import Failure, Place, Report, has_errors


class Planner:
    def __init__(self, home: Path, settings: Settings) -> None:
        self.home, self.settings, self.report = home, settings, Report()

    def folder(self, game: Game) -> Path:
        return self.home / "build" / portable(game.id)

    def job(self, make: Callable[..., Any], output: Path, place: Place) -> Job:
        return Job(make, output, self.home, self.settings, place)

    def read_all(self, paths: Sequence[Path]) -> list[CharacterFile]:
        return [self._accept(read_character_file(file)) for file in self._files(paths)]

    def read_only(
        self, paths: Sequence[Path], *, decks: bool, game: str = ""
    ) -> list[CharacterFile]:
        """Decks, or characters. A folder's others are passed over."""
        rosters = []
        for file in self._files(paths):
            roster = read_character_file(file, game)
            could_be_either = not (roster.games or roster.is_deck)
            if roster.is_deck == decks or could_be_either:
                rosters.append(self._accept(roster))
            elif file in paths:
                kind, command = ("a character", "sheet") if decks else ("a deck of NPCs", "cards")
                self.report.error(Place(str(file)), f"This is {kind}. Print it with `{command}`.")
        if not rosters and not self.report:
            what = "NPCs" if decks else "characters"
            self.report.error(Place(str(paths[0])), f"There are no {what} in here.")
        return rosters

    def _files(self, paths: Sequence[Path]) -> list[Path]:
        files = {
            real(file): file for path in paths for file in character_files_in(path, self.report)
        }
        return list(files.values())

    def _accept(self, roster: CharacterFile) -> CharacterFile:
        """With its problems noted, and with no sheets if they are too bad to print."""
        problems = roster.problems.as_draft() if self.settings.draft else roster.problems
        self.report += problems
        return roster._replace(sheets=[]) if has_errors(problems) else roster

    def everyone(self, rosters: list[CharacterFile]) -> list[Stats]:
        """For one document, which is printed with all of them or not at all."""
        sheets = [sheet for roster in rosters for sheet in roster.sheets]
        if has_errors(self.report) or not sheets:
            raise Failure(*self.report)
        return sheets

    def together_or_apart(self, rosters: list[CharacterFile], output: Path | None) -> list[Job]:
        """One job if the output is a PDF, or else one for each file."""
        if not (output and is_pdf(output)):
            return [job for job, _, _ in self.one_each(rosters, output)]
        sheets = self.everyone(rosters)
        return [self.job(_maker(sheets), output, sheets[0].character.place)]

    def one_each(
        self, rosters: list[CharacterFile], folder: Path | None = None
    ) -> Iterator[tuple[Job, CharacterFile, Game]]:
        """A PDF for each file. Under build/, its name depends on the whole campaign, and not on
        which files were asked for, or which can be read today."""
        rivals = [r for r in rosters if r.games] if folder else self._with_namesakes(rosters)
        by_folder: dict[Path, list[tuple[CharacterFile, Game]]] = defaultdict(list)
        games = list(dict.fromkeys(game for roster in rosters for game in roster.games))
        for roster in rivals:
            for game in roster.games or games:  # one that can't be read may be of any game
                usual = self.folder(game) / ("cards" if roster.is_deck else "sheets")
                by_folder[folder or usual].append((roster, game))
        for place, items in by_folder.items():
            stems = distinct(portable(roster.path.stem) for roster, _ in items)
            for stem, (roster, game) in zip(stems, items, strict=True):
                if sheets := [sheet for sheet in roster.sheets if sheet.game is game]:
                    job = self.job(_maker(sheets), place / f"{stem}.pdf", Place(str(roster.path)))
                    yield job, roster, game

    def _with_namesakes(self, rosters: list[CharacterFile]) -> list[CharacterFile]:
        """In the campaign's order. Those that weren't asked for only hold their names."""
        asked = {real(roster.path): roster for roster in rosters}
        stems = {match_key(roster.path.stem) for roster in rosters}
        people = self.home / "characters"
        files = character_files_in(people, Report()) if people.is_dir() else []
        everyone = [
            asked.pop(real(file))
            if real(file) in asked
            else read_character_file(file)._replace(sheets=[])
            for file in files
            if match_key(file.stem) in stems
        ]
        return everyone + list(asked.values())

    def screen(self, game: Game, party: list[Stats]) -> Job:
        own = [sheet for sheet in party if sheet.game is game]
        return self.job(
            partial(documents.screen, [game], own), self.folder(game) / "screen.pdf", game.place
        )


def _maker(sheets: list[Stats]) -> Callable[..., Any]:
    return partial(documents.cards if sheets[0].character.is_npc else documents.sheets, sheets)
