"""A campaign's characters and games, as the server finds them."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from sheetgen.builder.engine.desk import refuse
from sheetgen.disk import images
from sheetgen.disk.campaign import KEPT_STEMS, character_files_in
from sheetgen.disk.output import distinct
from sheetgen.disk.paths import absolute, confine
from sheetgen.disk.reading import read_text
from sheetgen.formats import toml
from sheetgen.formats.links import Keys
from sheetgen.game.game import Game
from sheetgen.language import _
from sheetgen.load.game.games import find_game, game_folders, read_game
from sheetgen.load.settings import read_settings
from sheetgen.names import match_key, quoted
from sheetgen.problems import Place, Report
from sheetgen.render.context import Context

_DECK_KEYS = ("npc", "npcs")  # a file with one of these is no character, and nor is one of cards


class Member(NamedTuple):
    """A character's own TOML file."""

    path: str  # from the campaign's folder, with / in it
    game: Game
    name: str
    keys: Keys  # whole, with the game master's text


class Campaign:
    """Reads the disk afresh each time, since an editor may change any file at any moment."""

    def __init__(self, home: Path, game_folder: Path | None = None) -> None:
        self.home, self.game_folder = absolute(home), game_folder

    def game_folders(self) -> dict[str, Path]:
        """Return the folder of each game that can be used here, by its id."""
        folders = game_folders(self.home)
        if self.game_folder:
            folders[absolute(self.game_folder).name] = self.game_folder
        return folders

    def game(self, name: str, place: Place) -> Game:
        """Return the game that has this id or this name."""
        folder = self.game_folders().get(name)
        return read_game(folder, start=self.home) if folder else find_game(name, self.home, place)

    def context(self, game: Game | None) -> Context:
        """Return the theme, the language and the labels that a game's sheets have here."""
        settings = read_settings(self.home).of("sheet")._replace(gm=False, ink_saver=False)
        context = Context(home=self.home, settings=settings, place=Place("sheetgen"))
        return context.about(game) if game else context

    def members(self, report: Report) -> Iterator[Member]:
        """Yield each character that has a TOML file of its own."""
        for path in self._toml_files():
            with report.catching():
                if member := self._read(path):
                    yield member

    def member(self, path: str) -> Member:
        """Return the character at a path that a page gives. No other file can be reached so."""
        member = self._read(path) if path in self._toml_files() else None
        if not member:
            refuse(_("{file} is not one of the campaign’s characters.", file=quoted(path)))
        return member

    def _toml_files(self) -> list[str]:
        """Return the TOML files in characters/, and those that lie loose beside it."""
        loose = (file for file in sorted(self.home.glob("[!.]*.toml")) if not file.is_symlink())
        files = [*character_files_in(self.home, Report()), *loose]
        wanted = (f for f in files if f.suffix.lower() == ".toml" and f.stem not in KEPT_STEMS)
        return list(dict.fromkeys(file.relative_to(self.home).as_posix() for file in wanted))

    def _read(self, path: str) -> Member | None:
        """Read a file, and return None if it holds something other than a character."""
        keys = toml.plain(read_text(self.home / path, path), path)
        by_id = {match_key(key): value for key, value in keys.items()}
        if "game" not in by_id or "name" not in by_id or by_id.keys() & _DECK_KEYS:
            return None
        return Member(path, self.game(str(by_id["game"]), Place(path)), str(by_id["name"]), keys)

    def inside(self, path: str) -> Path:
        """Return a path from the campaign's folder in full, unless it leads outside."""
        return confine(self.home / path, self.home, Place(path))

    def free_path(self, folder: Path, stem: str, suffix: str) -> str:
        """Return a path in one of the campaign's folders that no file has yet."""
        taken = [file.stem for file in (self.home / folder).glob(f"*{suffix}")]
        [free] = distinct([stem], [*taken, *KEPT_STEMS])
        return (folder / f"{free}{suffix}").as_posix()

    def portrait(self, path: str) -> images.Picture:
        """Return a character's portrait, no larger than a sheet needs it."""
        keys, place = self.member(path).keys, Place(path)
        name = next((str(value) for key, value in keys.items() if match_key(key) == "portrait"), "")
        file = images.find_image(name, (self.home / path).parent, self.home, place)
        return images.printable(file, place, images.PORTRAIT_PIXELS)


def file_query(path: str) -> str:
    """Return the end of an address that names a character's file."""
    return f"file={quote(path, errors='surrogateescape')}"
