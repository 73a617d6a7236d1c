"""Reads a character file, an NPC file or a spreadsheet all the way to worked-out sheets."""

from pathlib import Path
from typing import NamedTuple

from sheetgen.character.creation import broken_rules
from sheetgen.character.stats import Stats, work_out
from sheetgen.disk.campaign import is_game
from sheetgen.disk.paths import campaign_of, confine
from sheetgen.disk.reading import read_text
from sheetgen.formats import spreadsheets, toml
from sheetgen.formats.nodes import Node, sort_keys
from sheetgen.game.game import Game
from sheetgen.load.characters import CharacterReader, landed
from sheetgen.load.games import find_game, read_game
from sheetgen.names import closest, match_key, quoted
from sheetgen.problems import Failure, Place, Report, has_errors


class CharacterFile(NamedTuple):
    """Who is in a file. There are sheets only for those that could be printed as drafts."""

    path: Path
    is_deck: bool
    sheets: list[Stats]
    problems: Report
    games: list[Game]


def read_character_file(path: Path, game: str = "", text: str | None = None) -> CharacterFile:
    """`game` is for a deck that doesn't name its own. `text` stands in for the file's."""
    name, report, home = str(path), Report(), campaign_of(path.parent) or path.parent
    is_deck = path.suffix.lower() in spreadsheets.SUFFIXES
    entries: list[tuple[Node, Node | None]] = []  # each with the node that names its game
    with report.catching():
        confine(path, home, Place(name))
        if is_deck:
            entries = _rows(spreadsheets.read_rows(path, name, report))
        elif path.suffix.lower() in (".xls", ".numbers", ".xlsm", ".docx", ".pdf", ".md"):
            kinds = ", ".join((".toml", *spreadsheets.SUFFIXES))
            raise Failure.at(
                Place(name), f"sheetgen reads characters from {kinds}. Save it as one."
            )
        else:
            root = toml.parse(read_text(path, name) if text is None else text, name)
            is_deck = bool(root.get("npc") or root.get("npcs"))
            entries = _deck(root, report) if is_deck else [(root, root.get("game"))]
            if not root.value:
                root.fail(
                    "This file is empty. `sheetgen new GAME` writes a character to start from."
                )
        if not entries and not report:
            report.error(Place(name), "There are no NPCs in this file. Add one.")
    games: dict[str, Game | None] = {}
    sheets = []
    if has_errors(report) and not is_deck:
        entries = []
    for node, named in entries:
        with report.catching():
            key = named.text() if named else game
            if key not in games:
                games[key] = None  # so that a fault in it is reported once
                games[key] = _game(key, named, node, path, is_deck=is_deck)
            if its_game := games[key]:
                reader = CharacterReader(its_game, path.parent, home, npc=is_deck)
                character = reader.read(node)
                report += reader.report
                report += broken_rules(its_game, character)
                if not has_errors(reader.report.as_draft()):
                    sheets.append(work_out(its_game, character))
    used = list(dict.fromkeys(found for found in games.values() if found))
    return CharacterFile(path, is_deck, sheets, report.in_order(), used)


def _rows(rows: list[Node]) -> list[tuple[Node, Node | None]]:
    """A row with no game has that of the row above."""
    entries, game = [], None
    for row in rows:
        game = own if (own := row.get("game")) and own.value != "" else game
        entries.append((row, game))
    return entries


def _deck(root: Node, report: Report) -> list[tuple[Node, Node | None]]:
    def stray(entry: Node) -> str | None:
        if closest(entry.key, ["game", "npc"]):
            return None
        fix = f"Write its header as [npc.{entry.key}]" if entry.is_table else "Move it under one"
        fix = f"Write its header as [[npc.{entry.key}]]" if _is_tables(entry) else fix
        return f"{entry.key} belongs to no [[npc]]. {fix}."

    found, _ = sort_keys(root, {"game": "game", "npc": "npc", "npcs": "npc"}, report, stray)
    npcs = [npc._replace(key="") if npc.is_table else npc for npc in found["npc"].items()]
    return [(npc, npc.get("game") or found.get("game")) for npc in npcs]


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
    other = ", or give --game to `sheetgen cards`" if is_deck else ""
    raise Failure.at(Place(str(path)), f"No game is named. {fix}{other}.")
