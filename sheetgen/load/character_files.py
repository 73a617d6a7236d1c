"""Reads a file of characters, NPCs or cards, all the way to what can be printed."""

from pathlib import Path
from typing import Literal, NamedTuple

from sheetgen.character.creation import broken_rules
from sheetgen.character.stats import Stats, work_out
from sheetgen.disk.campaign import is_game
from sheetgen.disk.paths import campaign_of, confine
from sheetgen.disk.reading import read_text
from sheetgen.formats import spreadsheets, toml
from sheetgen.formats.nodes import Node, sort_keys
from sheetgen.game.game import Game
from sheetgen.load.cards import Card, read_card
from sheetgen.load.characters import CharacterReader, landed
from sheetgen.load.games import find_game, read_game
from sheetgen.names import closest, match_key, quoted
from sheetgen.problems import Failure, Place, Report, has_errors

Kind = Literal["character", "npc", "card"]
_LISTS: dict[str, Kind] = {"npc": "npc", "npcs": "npc", "card": "card", "cards": "card"}


class CharacterFile(NamedTuple):
    """Who and what is in a file: all that could be printed, if only as a draft."""

    path: Path
    is_deck: bool  # of NPCs, cards or both. Otherwise of characters: several, in a spreadsheet
    sheets: list[Stats]
    cards: list[Card]
    problems: Report
    games: list[Game]
    kinds: list[Kind]  # what each entry was taken for, even one that can't be printed


class Entry(NamedTuple):
    kind: Kind
    node: Node
    game: Node | None  # what names its game


def read_character_file(path: Path, game: str = "", text: str | None = None) -> CharacterFile:
    """`game` is for a file that doesn't name its own. `text` stands in for the file's."""
    report, home = Report(), campaign_of(path.parent) or path.parent
    entries: list[Entry] = []
    with report.catching():
        confine(path, home, Place(str(path)))
        entries = read_entries(path, report, text)
    kinds = [entry.kind for entry in entries]
    is_deck = "character" not in kinds if kinds else path.suffix.lower() in spreadsheets.SUFFIXES
    games: dict[str, Game | None] = {}
    sheets, cards = [], []
    for kind, node, named in entries:
        with report.catching():
            key = named.text() if named else game
            if key not in games and (key or kind != "card"):
                games[key] = None  # so that a fault in it is reported once
                games[key] = _game(key, named, node, path, is_deck=is_deck)
            its_game = games.get(key)
            if kind == "card":
                card = read_card(node, its_game, path.parent, home, own := Report())
                report += own
                cards += [] if has_errors(own.as_draft()) or (key and not its_game) else [card]
            elif its_game:
                reader = CharacterReader(its_game, path.parent, home, npc=kind == "npc")
                character = reader.read(node)
                report += reader.report
                report += broken_rules(its_game, character)
                if not has_errors(reader.report.as_draft()):
                    sheets.append(work_out(its_game, character))
    used = list(dict.fromkeys(found for found in games.values() if found))
    return CharacterFile(path, is_deck, sheets, cards, report.in_order(), used, kinds)


def read_entries(path: Path, report: Report, text: str | None = None) -> list[Entry]:
    name = str(path)
    if path.suffix.lower() in spreadsheets.SUFFIXES:
        tabs = spreadsheets.read_tabs(path, name, report)
        entries = [entry for tab in tabs for entry in _rows(tab)]
    elif path.suffix.lower() in (".xls", ".numbers", ".xlsm", ".docx", ".pdf", ".md"):
        kinds = ", ".join((".toml", *spreadsheets.SUFFIXES))
        raise Failure.at(Place(name), f"sheetgen reads characters from {kinds}. Save it as one.")
    else:
        root = toml.parse(read_text(path, name) if text is None else text, name)
        if not root.value:
            root.fail("This file is empty. `sheetgen new GAME` writes a character to start from.")
        is_deck = any(map(root.get, _LISTS))
        entries = _deck(root, report) if is_deck else [Entry("character", root, root.get("game"))]
    if not entries and not report:
        report.error(Place(name), "There are no NPCs in this file. Add one.")
    return entries


def _rows(tab: spreadsheets.Tab) -> list[Entry]:
    """A row with no game has that of the row above."""
    kind: Kind = "card" if "text" in tab.headings else "npc"
    kind = "character" if "player" in tab.headings else kind
    entries, game = [], None
    for row in tab.rows:
        game = own if (own := row.get("game")) and own.value != "" else game
        entries.append(Entry(kind, row, game))
    return entries


def _deck(root: Node, report: Report) -> list[Entry]:
    def stray(entry: Node) -> str | None:
        if closest(entry.key, ["game", *_LISTS]):
            return None
        kind = next(kind for key, kind in _LISTS.items() if root.get(key))
        fix = f"Write its header as [{kind}.{entry.key}]" if entry.is_table else "Move it under one"
        fix = f"Write its header as [[{kind}.{entry.key}]]" if _is_tables(entry) else fix
        return f"{entry.key} belongs to no [[{kind}]]. {fix}."

    found, _ = sort_keys(root, {"game": "game", **_LISTS}, report, stray)
    return [
        Entry(
            _LISTS[key],
            node._replace(key="") if node.is_table else node,
            node.get("game") or found.get("game"),
        )
        for key in found
        if key != "game"
        for node in found[key].items()
    ]


def _is_tables(node: Node) -> bool:
    return type(node.value) is list and any(item.is_table for item in node.value)


def _game(key: str, named: Node | None, node: Node, path: Path, *, is_deck: bool) -> Game:
    if key and not named and is_game(Path(key)):  # given on the command line
        return read_game(Path(key))
    if key:
        return find_game(key, path.parent, named.place if named else Place(str(path)))
    for entry in node.value if node.is_table else []:
        if closest(entry.key, ["game"]) and match_key(entry.key) not in ("name", "game"):
            raise Failure.at(entry.at_key, f"Unknown key {quoted(entry.key)}. Did you mean game?")
        for table in entry.items() if isinstance(entry.value, list) else []:
            if inner := table.get("game"):
                raise Failure.at(inner.at_key, landed(inner, f"[{table.key}]"))
    fix = (
        "Add a game column"
        if node.loose
        else 'Start the file with a line like game = "hundred-lite"'
    )
    other = ", or give --game" if is_deck or node.loose else ""
    raise Failure.at(Place(str(path)), f"No game is named. {fix}{other}.")
