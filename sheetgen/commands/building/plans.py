"""Turns the files that a user named into jobs."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from sheetgen.commands.building import makers
from sheetgen.commands.building.jobs import Job
from sheetgen.files.campaign import roster_files
from sheetgen.files.output import distinct, is_pdf, portable
from sheetgen.files.paths import real
from sheetgen.files.rosters import Roster, read_roster
from sheetgen.files.settings import Settings
from sheetgen.names import match_key
from sheetgen.problems import Failure, Place, Report, has_errors
from sheetgen.rules.game import Game
from sheetgen.rules.sheet import Sheet


class Planner:
    def __init__(self, home: Path, settings: Settings) -> None:
        self.home, self.settings, self.report = home, settings, Report()

    def folder(self, game: Game) -> Path:
        return self.home / "build" / portable(game.id)

    def job(self, make: Callable[..., Any], output: Path | None, place: Place) -> Job:
        assert output
        return Job(make, output, self.home, self.settings, place)

    def read(self, paths: Sequence[Path], *, decks: bool | None, game: str = "") -> list[Roster]:
        """Decks, characters or (for None) both. A folder's others are passed over."""
        files = {real(file): file for path in paths for file in roster_files(path, self.report)}
        rosters = []
        for file in files.values():
            roster = read_roster(file, game)
            problems = roster.problems.as_draft() if self.settings.draft else roster.problems
            if decks in (None, roster.is_deck) or not (roster.games or roster.is_deck):
                self.report += problems
                rosters.append(roster._replace(sheets=[]) if has_errors(problems) else roster)
            elif file in paths:
                kind, command = ("a character", "sheet") if decks else ("a deck of NPCs", "cards")
                self.report.error(Place(str(file)), f"This is {kind}. Print it with `{command}`.")
        if not rosters and not self.report and decks is not None:
            what = "NPCs" if decks else "characters"
            self.report.error(Place(str(paths[0])), f"There are no {what} in here.")
        return rosters

    def everyone(self, rosters: list[Roster]) -> list[Sheet]:
        """For one document, which is printed with all of them or not at all."""
        sheets = [sheet for roster in rosters for sheet in roster.sheets]
        if has_errors(self.report) or not sheets:
            raise Failure(*self.report)
        return sheets

    def together_or_apart(self, rosters: list[Roster], output: Path | None) -> list[Job]:
        """One job if the output is a PDF, or else one for each file."""
        if not is_pdf(output):
            return [job for job, _, _ in self.one_each(rosters, output)]
        sheets = self.everyone(rosters)
        return [self.job(_maker(sheets), output, sheets[0].character.place)]

    def one_each(
        self, rosters: list[Roster], folder: Path | None = None
    ) -> Iterator[tuple[Job, Roster, Game]]:
        """A PDF for each file. Under build/, its name depends on the whole campaign, and not on
        which files were asked for, or which can be read today."""
        rivals = rosters if folder else self._with_namesakes(rosters)
        by_folder: dict[Path, list[tuple[Roster, Game]]] = defaultdict(list)
        games = list(dict.fromkeys(game for roster in rosters for game in roster.games))
        for roster in rivals:
            for game in roster.games or games[: 1 if folder else None]:
                usual = self.folder(game) / ("cards" if roster.is_deck else "sheets")
                by_folder[folder or usual].append((roster, game))
        for place, items in by_folder.items():
            stems = distinct(portable(roster.path.stem) for roster, _ in items)
            for stem, (roster, game) in zip(stems, items, strict=True):
                if sheets := [sheet for sheet in roster.sheets if sheet.game is game]:
                    job = self.job(_maker(sheets), place / f"{stem}.pdf", Place(str(roster.path)))
                    yield job, roster, game

    def _with_namesakes(self, rosters: list[Roster]) -> list[Roster]:
        """In the campaign's order. Those that weren't asked for only hold their names."""
        asked = {real(roster.path): roster for roster in rosters}
        stems = {match_key(roster.path.stem) for roster in rosters}
        people = self.home / "characters"
        files = roster_files(people, Report()) if people.is_dir() else []
        everyone = [
            asked.pop(real(file)) if real(file) in asked else read_roster(file)._replace(sheets=[])
            for file in files
            if match_key(file.stem) in stems
        ]
        return everyone + list(asked.values())

    def screen(self, game: Game, party: list[Sheet]) -> Job:
        own = [sheet for sheet in party if sheet.game is game]
        return self.job(
            partial(makers.screen, [game], own), self.folder(game) / "screen.pdf", game.place
        )


def _maker(sheets: list[Sheet]) -> Callable[..., Any]:
    return partial(makers.cards if sheets[0].character.is_npc else makers.sheets, sheets)
