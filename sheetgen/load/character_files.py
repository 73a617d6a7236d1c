"""Reads a file of characters, NPCs or cards, all the way to what can be printed."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from sheetgen.character.stats import Stats
from sheetgen.disk.paths import campaign_of, confine
from sheetgen.formats.grids import SPREADSHEET_SUFFIXES
from sheetgen.game.game import Game
from sheetgen.load.entries.cards import KEYS, Card, read_card
from sheetgen.load.entries.checking import CheckedCharacter, character_table, check_entry
from sheetgen.load.entries.entries import read_entries
from sheetgen.load.entries.entry import Entry
from sheetgen.load.entries.game_finder import GameFinder
from sheetgen.load.entries.inheritance import Models, inherited
from sheetgen.load.entries.npcs import check_npc
from sheetgen.load.secrets import EntryKind, take_secrets
from sheetgen.names import counted, match_key
from sheetgen.problems import Place, Report, has_errors

_NOUNS = {"character": "player character", "npc": "NPC", "card": "card"}


class CharacterFile(NamedTuple):
    """Who and what is in a file: all that could be printed, if only as a draft."""

    path: Path
    is_deck: bool  # of NPCs, cards or both. Otherwise of characters: several, in a spreadsheet
    sheets: list[Stats]
    cards: list[Card]
    problems: Report
    games: list[Game]
    kinds: list[EntryKind]  # what each entry was taken for, even one that can't be printed

    def taken_for(self) -> str:
        """Return what the file holds, in words that can follow its name."""
        counts = [counted(count, _NOUNS[kind]) for kind, count in Counter(self.kinds).items()]
        if not counts:
            return "can't be read"
        games = " and ".join(game.name for game in self.games)
        return f"holds {' and '.join(counts)}" + (f" for {games}" if games else "")


def read_character_file(path: Path, game: str = "", text: str | None = None) -> CharacterFile:
    """Read and check all that is in a file. A fault in one entry doesn't stop the others.

    `game` is for a file that doesn't name its own. `text` stands in for a TOML file's.
    """
    return _FileReader(path, game).read(text)


class _FileReader:
    """Gathers the sheets, cards and problems of one file."""

    def __init__(self, path: Path, game: str) -> None:
        self.path, self.root = path, campaign_of(path.parent) or path.parent
        self.games = GameFinder(path, game)
        self.report = Report()
        self.sheets: list[Stats] = []
        self.cards: list[Card] = []

    def read(self, text: str | None) -> CharacterFile:
        """Read every entry that isn't hidden."""
        entries: list[Entry] = []
        with self.report.catching():
            confine(self.path, self.root, Place(str(self.path)))
            entries = read_entries(self.games, self.report, text)
        models = Models(entries)
        entries = [entry for entry in entries if not entry.is_hidden]
        for entry in entries:
            with self.report.catching():
                self._read_entry(entry, models)
        kinds = [entry.kind for entry in entries]
        is_spreadsheet = self.path.suffix.lower() in SPREADSHEET_SUFFIXES
        is_deck = set(kinds) != {"character"} if kinds else is_spreadsheet
        if is_deck and "character" in kinds:
            self.sheets = [sheet for sheet in self.sheets if sheet.character.is_npc]
            message = "Characters aren't printed from a file of cards. Run `sheetgen import` on it."
            self.report.warn(entries[kinds.index("character")].node.place, message)
        problems = self.report.in_order()
        if is_spreadsheet and is_deck and (self.sheets or self.cards):
            _say_how_to_print_the_rest(problems)
        games = self.games.used()
        return CharacterFile(self.path, is_deck, self.sheets, self.cards, problems, games, kinds)

    def _read_entry(self, entry: Entry, models: Models) -> None:
        """Read one entry as what it is taken for. With no game of its own, it has its model's."""
        chain = models.chain(entry, self.games.named(entry.game))
        name = next((each.game for each in chain if each.game), None)
        if entry.kind == "card":
            self._read_card(chain, self.games.named(name))
            return
        game, folder = self.games.needed(name, entry.node), self.path.parent
        if entry.kind == "npc":
            self._keep(check_npc(game, chain, folder, self.root))
        else:
            table = character_table(entry.node, game)
            self._keep(check_entry(game, table, folder, self.root, npc=False))

    def _keep(self, checked: CheckedCharacter) -> None:
        self.report += checked.problems
        if checked.stats:
            self.sheets.append(checked.stats)

    def _read_card(self, chain: list[Entry], game: Game | None) -> None:
        """Read the first of a chain of cards, and keep it if it can be printed."""
        known, problems = set(map(match_key, KEYS)), Report()
        table = inherited([entry.without_hidden(known) for entry in chain], None)
        public, secrets = take_secrets(table, "card", None, problems)
        with problems.catching():
            card = read_card(public, game, self.path.parent, self.root, problems)
            if not has_errors(problems.as_draft()):
                self.cards.append(card._replace(secrets=secrets))
        self.report += problems


def _say_how_to_print_the_rest(problems: Report) -> None:
    """Add to the first error in a spreadsheet's rows that the others can be printed without it."""
    for index, problem in enumerate(problems):
        is_in_a_row = problem.place.line > 1 and not problem.place.file.endswith(".toml")
        if problem.severity == "error" and is_in_a_row and not problem.draftable:
            hint = "To print the rest without this row, hide it or delete it."
            problems[index] = problem._replace(message=f"{problem.message} {hint}")
            return
