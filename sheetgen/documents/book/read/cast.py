"""`npc()` and `pregen()`: stat blocks from the campaign's own files, which the cards also read."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from sheetgen.disk.campaign import character_files_in
from sheetgen.disk.paths import campaign_of, shown
from sheetgen.documents.book.model import Book
from sheetgen.language import speaking
from sheetgen.markdown.formulas import Blocks
from sheetgen.names import advice, match_key, quoted
from sheetgen.problems import Report, has_errors

if TYPE_CHECKING:
    from sheetgen.character.stats import Stats
    from sheetgen.load.character_files import CharacterFile


class Cast:
    """Each public method is a function for chapters; docs/books.md lists them."""

    def __init__(self, book: Book, folder: Path, report: Report) -> None:
        self._book, self._folder, self._report = book, folder, report

    def npc(self, name: str, file: str = "") -> str:
        return self._block(self._find(str(name), str(file), is_npc=True))

    def npc_notes(self, name: str, file: str = "") -> str:
        from sheetgen.documents.book.read.stat_blocks import notes_of

        return Blocks.of(*notes_of(self._find(str(name), str(file), is_npc=True), self._report))

    def pregen(self, name: str, file: str = "") -> str:
        return self._block(self._find(str(name), str(file), is_npc=False))

    @cached_property
    def _files(self) -> list["CharacterFile"]:
        from sheetgen.load.character_files import read_character_file

        home = campaign_of(self._folder)
        if not home or not (home / "characters").is_dir():
            raise TypeError("this book is in no campaign. Put it in a folder beside characters/")
        paths = character_files_in(Path(shown(home / "characters")), Report())
        with speaking("en", ()):  # their problems are for the terminal
            return [read_character_file(path) for path in paths]

    @cached_property
    def _by_name(self) -> dict[str, list[tuple["CharacterFile", "Stats"]]]:
        """A file that holds one character also names it."""
        found: dict[str, list[tuple[CharacterFile, Stats]]] = {}
        for file in self._files:
            for stats in file.sheets:
                names = [stats.character.name, *[file.path.stem] * (len(file.sheets) == 1)]
                for key in set(map(match_key, names)):
                    found.setdefault(key, []).append((file, stats))
        return found

    def _find(self, name: str, where: str, *, is_npc: bool) -> "Stats":
        found = [
            (file, stats)
            for file, stats in self._by_name.get(match_key(name), [])
            if stats.character.is_npc == is_npc
            and match_key(file.path.with_suffix("").as_posix()).endswith(
                match_key(where.removesuffix(file.path.suffix))
            )
        ]
        game = self._book.game
        found = [pair for pair in found if game and pair[1].game.id == game.id] or found
        if not found:
            raise TypeError(self._why_not(name, is_npc=is_npc))
        if len(paths := dict.fromkeys(file.path for file, _ in found)) > 1:
            first, second, *_ = paths
            fix = f'Name the file after it: "{name}", "{first.parent.name}/{first.stem}"'
            raise TypeError(f"{first} and {second} both have {quoted(name)}. {fix}")
        file, stats = found[0]
        if file.path not in self._book.used:
            self._book.used.add(file.path)
            self._report += [problem for problem in file.problems if problem.severity == "error"]
        self._book.used.add(stats.game.folder / "game.toml")
        self._book.phrases += stats.character.phrases
        return stats

    def _why_not(self, name: str, *, is_npc: bool) -> str:
        everyone = [stats.character for file in self._files for stats in file.sheets]
        names = [one.name for one in everyone if one.is_npc == is_npc]
        broken = [file.path for file in self._files if has_errors(file.problems)]
        missing = f"characters/ has no {'NPC' if is_npc else 'character'} {quoted(name)}"
        if broken:
            return f"{missing} that can be read. Run `sheetgen check {broken[0]}`"
        return f"{missing}. {advice(name, names).rstrip('.')}"

    def _block(self, stats: "Stats") -> Blocks:
        from sheetgen.disk import images
        from sheetgen.documents.book.read.stat_blocks import block_of
        from sheetgen.markdown.elements import new

        block, character = block_of(stats, self._report), stats.character
        if character.portrait:  # in the text itself, since the file is outside the book's folder
            self._book.used.add(character.portrait)
            picture = images.printable(character.portrait, character.place, images.PORTRAIT_PIXELS)
            image = new("img", src=picture.data_url, alt=character.name)
            block.insert(1, new("figure", image, class_="picture right", style="width: 28%"))
        return Blocks.of(block)
