"""Reads a file of characters, NPCs or cards, all the way to what can be printed."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple, NoReturn

from sheetgen.character.stats import Stats
from sheetgen.disk.campaign import is_game
from sheetgen.disk.paths import campaign_of, confine
from sheetgen.formats.nodes import Node
from sheetgen.formats.spreadsheets import SUFFIXES
from sheetgen.game.game import Game
from sheetgen.load.character.keys import LIKE, key_ids, keys_of
from sheetgen.load.character.reader import landed
from sheetgen.load.entries.cards import KEYS, Card, read_card
from sheetgen.load.entries.checking import check_entry
from sheetgen.load.entries.entries import Entry, Kind, read_entries
from sheetgen.load.entries.inheritance import Models, inherited
from sheetgen.load.game.games import find_game, read_game
from sheetgen.load.secrets import take_secrets
from sheetgen.load.spreadsheet.columns import grouped, joined, without
from sheetgen.names import closest, counted, match_key, quoted
from sheetgen.problems import Failure, Place, Report, has_errors


class CharacterFile(NamedTuple):
    """Who and what is in a file: all that could be printed, if only as a draft."""

    path: Path
    is_deck: bool  # of NPCs, cards or both. Otherwise of characters: several, in a spreadsheet
    sheets: list[Stats]
    cards: list[Card]
    problems: Report
    games: list[Game]
    kinds: list[Kind]  # what each entry was taken for, even one that can't be printed

    def taken_for(self) -> str:
        nouns = {"character": "player character", "npc": "NPC", "card": "card"}
        counts = [counted(n, nouns[kind]) for kind, n in Counter(self.kinds).items()]
        games = " and ".join(game.name for game in self.games)
        if not counts:
            return "can't be read"
        return f"holds {' and '.join(counts)}" + (f" for {games}" if games else "")


def read_character_file(path: Path, game: str = "", text: str | None = None) -> CharacterFile:
    """`game` is for a file that doesn't name its own. `text` stands in for the file's."""
    report, home = Report(), campaign_of(path.parent) or path.parent
    entries: list[Entry] = []
    with report.catching():
        confine(path, home, Place(str(path)))
        entries = read_entries(path, report, text)
    games = Games(path, game)
    if (guesses := [e for e in entries if e.is_guess]) and _are_npcs(guesses, Games(path, game)):
        entries = [entry._replace(kind="npc") if entry.is_guess else entry for entry in entries]
    models = Models(entries)
    entries = [entry for entry in entries if not entry.is_hidden]
    sheets, cards = [], []
    for entry in entries:
        with report.catching():
            chain = [entry] if _has_own_like(entry, games) else models.chain(entry)
            its_game = games.of(entry._replace(game=next((e.game for e in chain if e.game), None)))
            node = as_table(chain, its_game)
            if entry.kind == "card":
                public, secrets = take_secrets(node, "card", None, own := Report())
                card = read_card(public, its_game, path.parent, home, own)._replace(secrets=secrets)
                report += own
                cards += [] if has_errors(own.as_draft()) else [card]
            elif its_game:
                checked = check_entry(its_game, node, path.parent, home, npc=entry.kind == "npc")
                report += checked.problems
                sheets += [checked.stats] if checked.stats else []
    kinds = [entry.kind for entry in entries]
    is_deck = set(kinds) != {"character"} if kinds else path.suffix.lower() in SUFFIXES
    if is_deck and "character" in kinds:
        sheets = [sheet for sheet in sheets if sheet.character.is_npc]
        message = "Characters aren't printed from a file of cards. Run `sheetgen import` on it."
        report.warn(entries[kinds.index("character")].node.place, message)
    return CharacterFile(path, is_deck, sheets, cards, report.in_order(), games.used(), kinds)


def _are_npcs(entries: list[Entry], games: "Games") -> bool:
    """Whatever their file is called: if they have ratings, and only the headings of NPCs."""
    headings = {match_key(cell.key) for entry in entries for cell in entry.node.value}
    with Report().catching():
        if game := games.of(entries[0]):
            known = key_ids(game, npc=True).keys()
            return headings <= known and not headings.isdisjoint({*game.spellings, "base"})
    return False


def _has_own_like(entry: Entry, games: "Games") -> bool:
    """Whether `like` is one of its game's own keys."""
    if entry.kind != "npc" or not entry.node.get("like") or not (entry.game or games.default):
        return False
    return bool((game := games.of(entry)) and keys_of(game, npc=True)["like"] is not LIKE)


def as_table(chain: list[Entry], game: Game | None) -> Node:
    """The first of a chain of likes, as its reader wants it."""
    kind, nodes = chain[0].kind, [entry.node for entry in chain]
    if any(entry.hidden_keys for entry in chain):  # read, if they mean something, but not printed
        known = set(map(match_key, KEYS))
        if game and kind != "card":
            known = {*key_ids(game, npc=kind == "npc"), *game.spellings}
        nodes = [without(entry.node, entry.hidden_keys - known) for entry in chain]
    if game and kind != "card":
        nodes = [joined(node, game, npc=kind == "npc") if node.loose else node for node in nodes]
    if kind == "character":
        return grouped(nodes[0], game, with_slips=True) if game and nodes[0].loose else nodes[0]
    return inherited(nodes, game if kind == "npc" else None)


class Games:
    """Those that a file's entries name, each found once."""

    def __init__(self, path: Path, default: str, near: Path | None = None) -> None:
        self.path, self.default, self.near = path, default, near or path.parent
        self.found: dict[str, Game | None] = {}

    def of(self, entry: Entry) -> Game | None:
        """Only a card may have none."""
        key = entry.game.text() if entry.game else self.default
        if not key and entry.kind == "card":
            return None
        if key not in self.found:
            self.found[key] = None
            self.found[key] = self._find(key, entry) if key else self._refuse(entry)
        if not self.found[key]:
            raise Failure  # and its fault has been reported
        return self.found[key]

    def used(self) -> list[Game]:
        return list(dict.fromkeys(game for game in self.found.values() if game))

    def _find(self, key: str, entry: Entry) -> Game:
        if not entry.game and is_game(Path(key)):  # given on the command line
            return read_game(Path(key))
        place = entry.game.place if entry.game else Place(str(self.path))
        return find_game(key, self.near, place)

    def _refuse(self, entry: Entry) -> NoReturn:
        for child in entry.node.value if entry.node.is_table else []:
            if closest(child.key, ["game"]) and match_key(child.key) not in ("name", "game"):
                raise Failure.at(
                    child.at_key, f"Unknown key {quoted(child.key)}. Did you mean game?"
                )
            for table in child.items() if isinstance(child.value, list) else []:
                if inner := table.get("game"):
                    raise Failure.at(inner.at_key, landed(inner, f"[{table.key}]"))
        fix = 'Start the file with a line like game = "hundred-lite"'
        fix = "Add a game column" if entry.node.loose else fix
        raise Failure.at(Place(str(self.path)), f"No game is named. {fix}, or give --game.")
