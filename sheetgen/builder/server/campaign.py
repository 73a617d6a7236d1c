"""A campaign's characters and games, as the server reads and writes them."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from sheetgen.builder.engine import exchange
from sheetgen.builder.engine.desk import Desk, Host, Result, refuse
from sheetgen.builder.engine.widgets import Block, Button, Change, Panel, Passage, Pdf
from sheetgen.builder.engine.work import Work
from sheetgen.builder.web.prose import game_prose
from sheetgen.disk import images
from sheetgen.disk.campaign import KEPT_STEMS, character_files_in
from sheetgen.disk.output import distinct, slug, write_new
from sheetgen.disk.paths import absolute, confine
from sheetgen.disk.reading import read_text
from sheetgen.formats import toml
from sheetgen.formats.links import Keys
from sheetgen.game.game import Game
from sheetgen.language import _
from sheetgen.load.editing.changes import apply_changes
from sheetgen.load.editing.files import change_files
from sheetgen.load.game.games import find_game, game_folders, read_game
from sheetgen.load.settings import read_settings
from sheetgen.names import match_key, quoted
from sheetgen.problems import Failure, Place, Problem, Report
from sheetgen.render.context import Context

_DECK_KEYS = ("npc", "npcs")  # a file with one of these is no character, and nor is one of cards


class Member(NamedTuple):
    """A character's own TOML file."""

    path: str  # from the campaign's folder, with / in it
    game: Game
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
        return Member(path, self.game(str(by_id["game"]), Place(path)), keys)

    def host(self, game: Game) -> Host:
        """Return what the engine needs to answer for a game, with the actions that use files."""
        actions = {"open_path": self._open_path, "reload": self._reload, "save": self._save}
        return Host(game, partial(game_prose, game), actions, _portrait_address)

    def desk_of(self, member: Member) -> Desk:
        """Return a character as its file has it now."""
        return exchange.opened(self.host(member.game), member.keys).with_work(path=member.path)

    def refreshed(self, work: Work) -> Work:
        """Return work with its file's present keys, unless it has changes that aren't saved."""
        if work.path and work.keys == work.opened and not work.picture:
            with Report().catching():  # if the file is gone or spoilt, saving will say so
                return self._in_place_of(work, self.desk_of(self.member(work.path))).work
        return work

    def _in_place_of(self, work: Work, desk: Desk) -> Desk:
        """Return a freshly read character with what only the browser knows of it."""
        return desk.with_work(marked=work.marked, mode=work.mode, stride=work.stride, run=work.run)

    def _open_path(self, desk: Desk, change: Change) -> Result:
        member = self.member(str(change["value"]))
        if member.game.id != desk.game.id:
            refuse(_("This character is for another game: {game}.", game=member.game.name))
        return Result(self.desk_of(member))

    def _reload(self, desk: Desk, _change: Change) -> Result:
        """Drop the changes that aren't saved."""
        return Result(self._in_place_of(desk.work, self.desk_of(self.member(desk.work.path))))

    def _save(self, desk: Desk, change: Change) -> Result:
        """Write the character's file and any new portrait, and show its sheet."""
        if not desk.keys.get("name"):
            refuse(_("Give the character a name first."))
        path = desk.work.path or self._free_path(Path("characters"), slug(desk.name), ".toml")
        picture = change.get("pictures", {}).get(desk.work.picture)
        files = {}
        if picture:
            name = self._free_path(Path(path).parent, Path(path).stem, ".jpg")
            files[self._inside(name)] = _jpeg(picture)
            desk = desk.with_keys({**desk.keys, "portrait": Path(name).name})
        if desk.work.path:
            self._rewrite(desk, files)
        else:
            write_new({**files, self._inside(path): exchange.new_text(desk, desk.keys).encode()})
        saved = self._in_place_of(desk.work, self.desk_of(self.member(path)))
        return Result(saved, dialog=_saved_dialog(path), is_saved=True)

    def _rewrite(self, desk: Desk, portraits: Mapping[Path, bytes]) -> None:
        """Merge a character into its file. A portrait that it then can't use is taken back."""
        write_new(portraits)
        try:
            self.merge({desk.work.path: desk.work})
        except Failure:
            for path in portraits:
                path.unlink()
            raise

    def merge(self, works: Mapping[str, Work]) -> None:
        """Make in each file the changes that its work has, or else in none of them."""
        changes: dict[Path, Callable[[str], str]] = {
            self._inside(path): partial(_merged, self.member(path).game, work)
            for path, work in works.items()
        }
        change_files(changes)

    def _inside(self, path: str) -> Path:
        return confine(self.home / path, self.home, Place(path))

    def _free_path(self, folder: Path, stem: str, suffix: str) -> str:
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


def _merged(game: Game, work: Work, text: str) -> str:
    """Return a file's text with the work's changes, or fail if an editor changed the same thing."""
    edit = apply_changes(game, text, work.opened, work.keys, work.path)
    if edit.conflicts:
        first = _("Nothing was saved, since {file} has been changed there too:", file=work.path)
        raise Failure(*(Problem(Place(""), line) for line in (first, *edit.conflicts)))
    return edit.text


def _jpeg(address: str) -> bytes:
    """Return the picture in a data address, once it has been checked to be one."""
    if not address.startswith("data:image/jpeg;base64,"):
        refuse(_("This browser can’t read that picture. Try a JPEG or a PNG."))
    return images.from_data_url(address, Place(_("Portrait"))).data


def file_query(path: str) -> str:
    """Return the end of an address that names a character's file."""
    return f"file={quote(path, errors='surrogateescape')}"


def _portrait_address(work: Work) -> str:
    name = quote(str(work.opened.get("portrait", "")))  # so that a new picture has a new address
    return f"/portrait?{file_query(work.path)}&name={name}" if work.path and name else ""


def _saved_dialog(path: str) -> Panel:
    address = f"/sheet.pdf?{file_query(path)}"
    buttons: list[Block] = [Passage(path), Button(_("Open the PDF"), href=address, look="main")]
    blocks: list[Block] = [Panel("ways", "buttons", buttons), Pdf(_("The sheet"), address)]
    return Panel("saved", "stack", blocks, _("Saved"))
