"""Turns documents into jobs: with which settings, in which format, and to which path."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from sheetgen.build.book_folders import book_folder
from sheetgen.build.jobs import Draw, Job
from sheetgen.character.stats import Stats
from sheetgen.disk.campaign import character_files_in
from sheetgen.disk.output import distinct, portable
from sheetgen.disk.paths import absolute, real
from sheetgen.game.game import Game
from sheetgen.load.character_files import CharacterFile, read_character_file
from sheetgen.load.settings import format_of, read_settings
from sheetgen.names import match_key, to_title
from sheetgen.problems import Failure, Place, Report, has_errors

Subjects = Callable[[CharacterFile], Sequence[Any]]


def everything_in(file: CharacterFile) -> list[Any]:
    return [*file.sheets, *file.cards]


def only_of(file: CharacterFile, game: Game | None) -> CharacterFile:
    return file._replace(
        sheets=[stats for stats in file.sheets if stats.game is game],
        cards=[card for card in file.cards if card.game is game],
    )


def title_of(file: CharacterFile) -> str:
    return to_title(file.path.stem.replace("-", " "))


class Planner:
    """For one kind of document. `output` is the file or the folder that -o names."""

    def __init__(
        self, home: Path, kind: str, flags: Mapping[str, Any], output: Path | None = None
    ) -> None:
        self.home, self.output, self.report = home, output, Report()
        self.file = output if output and format_of(output) else None
        flags = {**flags, "format": format_of(self.file)} if self.file else flags
        self.settings = read_settings(home).of(kind, flags)

    def folder(self, game: Game | None) -> Path:
        return self.home / "build" / (portable(game.id) if game else "")

    def book_folder(self, source: Path) -> Path:
        """Under build/, for a book that is no game's. With -o it needs none, and claims none."""
        return self.folder(None) if self.output else book_folder(self.home, source)

    def path(self, usual: Path) -> Path:
        """Where a document goes, given its place under build/ with no ending."""
        name = f"{usual.name}.{self.settings.format}"
        return self.file or (self.output or usual.parent) / name

    def job(
        self, draw: Draw, *arguments: Any, output: Path, place: Place, alone: bool = False
    ) -> Job:
        """It will call `draw(context, *arguments)`."""
        folder, named = self.home / "build", output == self.file
        if folder not in absolute(output).parents:
            folder = output.parent if self.file or not self.output else self.output
        return Job(draw, arguments, output, folder, self.home, self.settings, place, named, alone)

    def read_all(self, paths: Sequence[Path], game: str = "") -> list[CharacterFile]:
        return [self._accept(read_character_file(path, game)) for path in self._found(paths)]

    def read_only(
        self, paths: Sequence[Path], *, decks: bool, game: str = ""
    ) -> list[CharacterFile]:
        """Decks, or characters. A folder's others are passed over."""
        files = []
        for path in self._found(paths):
            file = read_character_file(path, game)
            if file.is_deck == decks or not file.kinds:  # with none, it could be either
                files.append(self._accept(file))
            elif path in paths:
                kind, command = ("a character", "sheet") if decks else ("a deck of NPCs", "cards")
                self.report.error(Place(str(path)), f"This is {kind}. Print it with `{command}`.")
        if not files and not self.report:
            what = "NPCs" if decks else "characters"
            self.report.error(Place(str(paths[0])), f"There are no {what} in here.")
        return files

    def _found(self, paths: Sequence[Path]) -> list[Path]:
        found = (file for path in paths for file in character_files_in(path, self.report))
        return list({real(file): file for file in found}.values())

    def _accept(self, file: CharacterFile) -> CharacterFile:
        """With its problems noted, and with nothing in it if they are too bad to print."""
        problems = file.problems.as_draft() if self.settings.draft else file.problems
        self.report += problems
        file = file._replace(problems=problems)
        return file._replace(sheets=[], cards=[]) if has_errors(problems) else file

    def everyone(self, files: list[CharacterFile]) -> list[Stats]:
        """For one document, which is printed with all of them or not at all."""
        if has_errors(self.report) or not any(map(everything_in, files)):
            raise Failure(*self.report)
        return [stats for file in files for stats in file.sheets]

    def together_or_apart(
        self,
        draw: Draw,
        files: list[CharacterFile],
        subjects: Subjects = everything_in,
        ending: str = "",
    ) -> list[Job]:
        """Jobs for `draw(context, subjects)`: one if -o names a file, or else one for each file,
        named by its stem and the ending."""
        if not self.file:
            return [job for job, _, _ in self.one_each(draw, files, subjects, ending)]
        self.everyone(files)
        together = [subject for file in files for subject in subjects(file)]
        return [self.job(draw, together, output=self.file, place=Place(str(files[0].path)))]

    def one_each(
        self,
        draw: Draw,
        files: list[CharacterFile],
        subjects: Subjects = everything_in,
        ending: str = "",
    ) -> Iterator[tuple[Job, CharacterFile, Game | None]]:
        """A job for each game in each file. Under build/, its name depends on the whole campaign,
        and not on which files were asked for, or which can be read today."""
        rivals = files if self.output else self._with_namesakes(files)
        by_folder: dict[Path, list[tuple[CharacterFile, Game | None]]] = defaultdict(list)
        games = list(dict.fromkeys(game for file in files for game in file.games))
        for file in rivals:
            own: list[Game | None] = [*file.games]
            own += [None] if any(card.game is None for card in file.cards) else []
            for game in own or ([] if self.output else games):  # unread, it may be of any game
                usual = self.folder(game) / ("cards" if file.is_deck or ending else "sheets")
                by_folder[self.output or usual].append((file, game))
        for folder, items in by_folder.items():
            stems = distinct(portable(file.path.stem) + ending for file, _ in items)
            for stem, (file, game) in zip(stems, items, strict=True):
                narrowed = only_of(file, game)
                if some := list(subjects(narrowed)):
                    path, place = self.path(folder / stem), Place(str(file.path))
                    yield self.job(draw, some, output=path, place=place), narrowed, game

    def _with_namesakes(self, files: list[CharacterFile]) -> list[CharacterFile]:
        """In the campaign's order. Those that weren't asked for only hold their names."""
        asked = {real(file.path): file for file in files}
        stems = {match_key(file.path.stem) for file in files}
        people = self.home / "characters"
        paths = character_files_in(people, Report()) if people.is_dir() else []
        everyone = [
            asked.pop(real(path))
            if real(path) in asked
            else read_character_file(path)._replace(sheets=[], cards=[])
            for path in paths
            if match_key(path.stem) in stems
        ]
        return everyone + list(asked.values())
