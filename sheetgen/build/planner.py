"""Turns documents into jobs: with which settings, in which format, and to which path."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from sheetgen.build.book_folders import book_folder
from sheetgen.build.jobs import Draw, Job
from sheetgen.disk.campaign import character_files_in
from sheetgen.disk.output import distinct, portable
from sheetgen.disk.paths import absolute, real
from sheetgen.load.settings import format_of, read_settings
from sheetgen.names import match_key, to_title
from sheetgen.problems import Failure, Place, Report, has_errors

if TYPE_CHECKING:
    from sheetgen.character.stats import Stats
    from sheetgen.game.game import Game
    from sheetgen.load.character_files import CharacterFile

GM_SUFFIX = "-gm"  # ends the name of every document in the game master's edition

# Picks what a document shows out of a file: its characters and cards, or their gear.
Subjects = Callable[["CharacterFile"], Sequence[Any]]


class JobForFile(NamedTuple):
    """The job that prints one game's share of one file."""

    job: Job
    file: CharacterFile  # with only that game's characters and cards in it
    game: Game | None


def everything_in(file: CharacterFile) -> list[Any]:
    """Return a file's characters or NPCs, and then its cards."""
    return [*file.sheets, *file.cards]


def only_of(file: CharacterFile, game: Game | None) -> CharacterFile:
    """Return a file with only what belongs to one game; or with None, to no game."""
    return file._replace(
        sheets=[stats for stats in file.sheets if stats.game is game],
        cards=[card for card in file.cards if card.game is game],
    )


def title_of(file: CharacterFile) -> str:
    """Make a title of a file's name: Burnt Road, of burnt-road.toml."""
    return to_title(file.path.stem.replace("-", " "))


def _read_file(path: Path, game: str = "") -> CharacterFile:
    """Read characters or cards. The rules are imported only now, since a book may need none."""
    from sheetgen.load.character_files import read_character_file

    return read_character_file(path, game)


def _emptied(file: CharacterFile) -> CharacterFile:
    return file._replace(sheets=[], cards=[])


class Planner:
    """Reads the files for one kind of document, and plans its jobs.

    `output` is the file or the folder that -o names. The files' problems gather in `report`.
    """

    def __init__(
        self, home: Path, kind: str, flags: Mapping[str, Any], output: Path | None = None
    ) -> None:
        self.home, self.output, self.report = home, output, Report()
        self.file = output if output and format_of(output) else None
        if self.file:
            flags = {**flags, "format": format_of(self.file)}
        self.settings = read_settings(home).of(kind, flags)

    # Where documents go

    def folder(self, game: Game | None) -> Path:
        """Return a game's folder under build/; or with None, build/ itself."""
        return self.home / "build" / (portable(game.id) if game else "")

    def book_folder(self, source: Path) -> Path:
        """Claim a folder under build/ for a book that is no game's. With -o, it needs none."""
        return self.folder(None) if self.output else book_folder(self.home, source)

    def edition(self, usual: Path) -> Path:
        """Return the name that a document or a site has in this edition: NAME, or NAME-gm."""
        return usual.with_name(usual.name + GM_SUFFIX) if self.settings.gm else usual

    def path(self, usual: Path) -> Path:
        """Return where a document goes, given the players' edition's place under build/.

        `usual` has no ending. A file that -o names gets just that name.
        """
        name = f"{self.edition(usual).name}.{self.settings.format}"
        return self.file or (self.output or usual.parent) / name

    # Reading

    def read_all(self, paths: Sequence[Path], game: str = "") -> list[CharacterFile]:
        """Read every file of characters, NPCs or cards that is in these files and folders."""
        files = (_read_file(path, game) for path in self._files_in(paths))
        return [self._accepted(file, paths) for file in files]

    def read_only(
        self, paths: Sequence[Path], *, decks: bool, game: str = ""
    ) -> list[CharacterFile]:
        """Read either decks or characters. The other kind is passed over, unless it is named."""
        files = []
        for path in self._files_in(paths):
            file = _read_file(path, game)
            if file.is_deck == decks or not file.kinds:  # with no entries read, it could be either
                files.append(self._accepted(file, paths))
            elif path in paths:
                kind, command = ("a character", "sheet") if decks else ("a deck of NPCs", "cards")
                self.report.error(Place(str(path)), f"This is {kind}. Print it with `{command}`.")
        if not any(map(everything_in, files)) and not has_errors(self.report):
            what = "NPCs or cards" if decks else "characters in play"
            self.report.error(Place(str(paths[0])), f"There are no {what} in here.")
        return files

    def _files_in(self, paths: Sequence[Path]) -> list[Path]:
        """List the files that the paths are or hold, each once."""
        found = (file for path in paths for file in character_files_in(path, self.report))
        return list({real(file): file for file in found}.values())

    def _accepted(self, file: CharacterFile, named: Sequence[Path]) -> CharacterFile:
        """Note a file's problems, and return it with only what is to be printed.

        The dead and the retired are printed only from a file that is named.
        """
        problems = file.problems.as_draft() if self.settings.draft else file.problems
        self.report += problems
        file = file._replace(problems=problems)
        if has_errors(problems):
            return _emptied(file)
        if file.path in named:
            return file
        in_play = [stats for stats in file.sheets if not stats.character.status]
        return file._replace(sheets=in_play)

    def everyone(self, files: list[CharacterFile]) -> list[Stats]:
        """Return the files' characters, for a document that must have all of them or none."""
        if has_errors(self.report) or not any(map(everything_in, files)):
            raise Failure(*self.report)
        return [stats for file in files for stats in file.sheets]

    # Jobs

    def job(
        self, draw: Draw, *arguments: Any, output: Path, place: Place, alone: bool = False
    ) -> Job:
        """Make a job that will call `draw(context, *arguments)`."""
        folder = self.home / "build"
        if folder not in absolute(output).parents:
            folder = self.output if self.output and not self.file else output.parent
        return Job(
            draw=draw,
            arguments=arguments,
            output=output,
            folder=folder,
            home=self.home,
            settings=self.settings,
            place=place,
            named=output == self.file,
            alone=alone,
        )

    def together_or_apart(
        self,
        draw: Draw,
        files: list[CharacterFile],
        subjects: Subjects = everything_in,
        ending: str = "",
    ) -> list[Job]:
        """Make jobs for `draw(context, subjects)`: one if -o names a file, or else one a file."""
        if not self.file:
            return [each.job for each in self.one_each(draw, files, subjects, ending)]
        self.everyone(files)
        together = [subject for file in files for subject in subjects(file)]
        return [self.job(draw, together, output=self.file, place=Place(str(files[0].path)))]

    def one_each(
        self,
        draw: Draw,
        files: list[CharacterFile],
        subjects: Subjects = everything_in,
        ending: str = "",
    ) -> Iterator[JobForFile]:
        """Make a job for each game in each file, named by the file's stem and the ending.

        Under build/, that name depends on the whole campaign, and not on which files were asked
        for, or which can be read today.
        """
        rivals = files if self.output else self._with_namesakes(files)
        every_game = list(dict.fromkeys(game for file in files for game in file.games))
        by_folder: dict[Path, list[tuple[CharacterFile, Game | None]]] = defaultdict(list)
        for file in rivals:
            for game in self._games_of(file, every_game):
                usual = self.folder(game) / ("cards" if file.is_deck or ending else "sheets")
                by_folder[self.output or usual].append((file, game))
        for folder, shares in by_folder.items():
            stems = self._stems([portable(file.path.stem) + ending for file, _ in shares])
            for stem, (file, game) in zip(stems, shares, strict=True):
                share = only_of(file, game)
                if shown := list(subjects(share)):
                    output = folder / f"{stem}.{self.settings.format}"
                    job = self.job(draw, shown, output=output, place=Place(str(file.path)))
                    yield JobForFile(job, share, game)

    def _games_of(self, file: CharacterFile, every_game: list[Game]) -> Sequence[Game | None]:
        """Return the games in whose folders a file needs a name. None is for cards of no game."""
        games: list[Game | None] = [*file.games]
        if any(card.game is None for card in file.cards):
            games.append(None)
        if not games and not self.output:
            return every_game  # it can't be read, so it may be of any
        return games

    def _stems(self, wanted: list[str]) -> list[str]:
        """Tell apart the names in one folder. The game master's never take a players' name."""
        for_players = distinct(wanted)
        if not self.settings.gm:
            return for_players
        return distinct((stem + GM_SUFFIX for stem in for_players), taken=for_players)

    def _with_namesakes(self, files: list[CharacterFile]) -> list[CharacterFile]:
        """Add the campaign's other files that want the same names, emptied, all in its order."""
        asked = {real(file.path): file for file in files}
        stems = {match_key(file.path.stem + end) for file in files for end in ("", GM_SUFFIX)}
        people = self.home / "characters"
        in_order = []
        for path in character_files_in(people, Report()) if people.is_dir() else []:
            if real(path) in asked:
                in_order.append(asked.pop(real(path)))
            elif match_key(path.stem) in stems:
                in_order.append(_emptied(_read_file(path)))
        return [*in_order, *asked.values()]
