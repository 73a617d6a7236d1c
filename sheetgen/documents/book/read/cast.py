"""`npc()`, `pregen()` and `bestiary()`: stat blocks from the files that the cards also read.

The rules are imported only when a chapter asks for one, since most books never do.
"""

from collections import defaultdict
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sheetgen.disk.campaign import character_files_in
from sheetgen.disk.paths import campaign_of, shown
from sheetgen.documents.book.model import Book
from sheetgen.documents.book.read.edition import Edition
from sheetgen.language import speaking
from sheetgen.markdown.elements import Element
from sheetgen.markdown.formulas import Blocks
from sheetgen.names import advice, match_key, quoted
from sheetgen.problems import Report, has_errors

if TYPE_CHECKING:
    from sheetgen.character.stats import Stats
    from sheetgen.load.character_files import CharacterFile


class _CastMember(NamedTuple):
    stats: "Stats"
    file: "CharacterFile"


class Cast:
    """Each public method is a function for chapters, and docs/books.md lists them.

    They raise TypeError, which a formula reports at its line.
    """

    def __init__(self, book: Book, folder: Path, edition: Edition) -> None:
        self._book, self._folder, self._edition = book, folder, edition

    def npc(self, name: str, file: str = "") -> str:
        """Return an NPC's stat block."""
        return Blocks.of(self._block(self._find(str(name), str(file), is_npc=True)))

    def npc_notes(self, name: str, file: str = "") -> str:
        """Return an NPC's notes, which the author publishes by asking for them."""
        from sheetgen.documents.book.read.stat_blocks import npc_notes_of

        stats = self._find(str(name), str(file), is_npc=True)
        return Blocks.of(*npc_notes_of(stats, self._edition.report))

    def pregen(self, name: str, file: str = "") -> str:
        """Return a character's stat block."""
        return Blocks.of(self._block(self._find(str(name), str(file), is_npc=False)))

    def bestiary(self, *names: str) -> str:
        """Return the stat blocks of the game's own creatures: these, or else all of them."""
        from sheetgen.load.entries.npcs import bestiary

        creatures = bestiary(self._book.game) if self._book.game else []
        if not creatures:
            raise TypeError("this game has no bestiary")
        by_name = {match_key(each.character.name): each for each in creatures}
        for name in map(str, names):
            if match_key(name) not in by_name:
                fix = advice(name, (each.character.name for each in creatures)).rstrip(".")
                raise TypeError(f"the bestiary has no {quoted(name)}. {fix}")
        chosen = [by_name[match_key(str(name))] for name in names] or creatures
        return Blocks.of(*(self._block(stats, is_compact=True) for stats in chosen))

    def _block(self, stats: "Stats", *, is_compact: bool = False) -> Element:
        from sheetgen.documents.book.read.stat_blocks import block_of

        if stats.character.portrait:
            self._book.used.add(stats.character.portrait)
        return block_of(stats, self._edition, is_compact=is_compact)

    @cached_property
    def _files(self) -> list["CharacterFile"]:
        """All that the campaign has in characters/."""
        from sheetgen.load.character_files import read_character_file

        home = campaign_of(self._folder)
        if not home or not (home / "characters").is_dir():
            raise TypeError("this book is in no campaign. Put it in a folder beside characters/")
        paths = character_files_in(Path(shown(home / "characters")), Report())
        with speaking("en", ()):  # their problems are for the terminal
            return [read_character_file(path) for path in paths]

    @cached_property
    def _by_name(self) -> dict[str, list[_CastMember]]:
        """Everyone by their name, and by their file's if they have one to themselves."""
        found = defaultdict[str, list[_CastMember]](list)
        for file in self._files:
            for stats in file.sheets:
                keys = {match_key(stats.character.name)}
                if len(file.sheets) == 1:
                    keys.add(match_key(file.path.stem))
                for key in keys:
                    found[key].append(_CastMember(stats, file))
        return found

    def _find(self, name: str, file_name: str, *, is_npc: bool) -> "Stats":
        """Return whoever has a name, in a file whose path ends so. The book's game comes first."""
        found = [
            member
            for member in self._by_name.get(match_key(name), [])
            if member.stats.character.is_npc == is_npc and _is_called(member.file.path, file_name)
        ]
        game = self._book.game
        found = [member for member in found if game and member.stats.game.id == game.id] or found
        if not found:
            raise TypeError(self._why_missing(name, is_npc=is_npc))
        first, *others = dict.fromkeys(member.file.path for member in found)
        if others:
            fix = f'Name the file after it: "{name}", "{first.parent.name}/{first.stem}"'
            raise TypeError(f"{first} and {others[0]} both have {quoted(name)}. {fix}")
        stats, file = found[0]
        if file.path not in self._book.used:
            self._edition.report.extend(each for each in file.problems if each.severity == "error")
        self._book.used |= {file.path, stats.game.folder / "game.toml"}
        self._book.phrases += stats.character.phrases
        return stats

    def _why_missing(self, name: str, *, is_npc: bool) -> str:
        """Say that nobody has a name, with a broken file that might, or else the nearest name."""
        missing = f"characters/ has no {'NPC' if is_npc else 'character'} {quoted(name)}"
        if broken := [file.path for file in self._files if has_errors(file.problems)]:
            return f"{missing} that can be read. Run `sheetgen check {broken[0]}`"
        everyone = [stats.character for file in self._files for stats in file.sheets]
        names = [each.name for each in everyone if each.is_npc == is_npc]
        return f"{missing}. {advice(name, names).rstrip('.')}"


def _is_called(path: Path, name: str) -> bool:
    """Say whether a file's path ends with a name, which may leave out its suffix."""
    wanted = match_key(name.removesuffix(path.suffix))
    return match_key(path.with_suffix("").as_posix()).endswith(wanted)
