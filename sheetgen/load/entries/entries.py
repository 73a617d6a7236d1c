"""What a file is taken for: its characters, NPCs or cards, each as a table not yet read."""

from itertools import pairwise
from pathlib import Path
from typing import Literal, NamedTuple

from sheetgen.disk.reading import read_text
from sheetgen.formats import spreadsheets, toml
from sheetgen.formats.nodes import Node, sort_keys
from sheetgen.formats.spreadsheets import CARD_NOUNS, NPC_NOUNS, Row, Tab
from sheetgen.names import closest, match_key, quoted
from sheetgen.problems import Failure, Place, Report, has_errors

Kind = Literal["character", "npc", "card"]
_LISTS: dict[str, Kind] = {"npc": "npc", "npcs": "npc", "card": "card", "cards": "card"}
_CARD_TABS = {f"{noun}s" for noun in CARD_NOUNS if noun != "card"}  # NPCs go on cards too


class Entry(NamedTuple):
    kind: Kind
    node: Node
    game: Node | None  # what names its game
    is_hidden: bool = False
    hidden_keys: frozenset[str] = frozenset()  # its tab's hidden columns
    is_guess: bool = False  # no heading says that it is a card


def read_entries(
    path: Path, report: Report, text: str | None = None, *, as_characters: bool = False
) -> list[Entry]:
    """`as_characters` is for a spreadsheet that doesn't say by a `player` column."""
    name, suffix = str(path), path.suffix.lower()
    if suffix in spreadsheets.SUFFIXES:
        entries = _rows(spreadsheets.read_tabs(path, name, report), report, as_characters)
    elif suffix == ".pdf":
        raise Failure.at(Place(name), "To read a filled-in sheet, run `sheetgen import` on it.")
    elif suffix in (".xls", ".numbers", ".docx", ".md"):
        kinds = ", ".join((".toml", *spreadsheets.SUFFIXES))
        raise Failure.at(Place(name), f"sheetgen reads characters from {kinds}. Save it as one.")
    else:
        root = toml.parse(read_text(path, name, report) if text is None else text, name)
        if not root.value:
            root.fail("This file is empty. `sheetgen new GAME` writes a character to start from.")
        # A character has a name, and its game may have a field called card.
        is_deck = any(
            root.get(k) for k, kind in _LISTS.items() if kind == "npc" or not root.get("name")
        )
        entries = _deck(root, report) if is_deck else [Entry("character", root, root.get("game"))]
    if all(entry.is_hidden for entry in entries) and not has_errors(report):
        report.error(Place(name), "There are no NPCs, cards or characters in this file. Add one.")
    return entries


def _kind(tab: Tab) -> Kind:
    if "player" in tab.headings:
        return "character"
    is_cards = tab.noun in CARD_NOUNS or "text" in tab.headings or match_key(tab.name) in _CARD_TABS
    return "card" if is_cards and tab.noun not in NPC_NOUNS else "npc"


def _rows(tabs: list[Tab], report: Report, as_characters: bool) -> list[Entry]:
    """A row with no game has that of the row above."""
    kinds = list(map(_kind, tabs))
    if as_characters and "character" not in kinds:
        kinds = ["character" if kind == "npc" else kind for kind in kinds]
    telling = [tab.headings - {"name", "description", "notes"} for tab in tabs]
    people = [keys for keys, kind in zip(telling, kinds, strict=True) if kind != "card"]
    main = max(people, key=lambda keys: ("game" in keys, len(keys)), default=frozenset())
    entries, game = [], None
    for tab, kind, keys in zip(tabs, kinds, telling, strict=True):
        if kind == "npc" and not (keys & main or keys is main or tab.noun in NPC_NOUNS):
            message = f"The tab {quoted(tab.name)} has no headings for NPCs, so it isn't read."
            report.warn(tab.place, message)
            continue
        rows = list(tab.rows)
        sections = _sections([row for row in rows if not row.is_hidden])
        for node, is_hidden in rows:
            own, title = node.get("game"), sections.get(node.place)
            game = own if own and own.value != "" and own is not title else game
            if title:
                report.warn(
                    node.place,
                    f"Row {node.place.line}, {quoted(title.as_line())}, is skipped, since it seems "
                    "to head a section. If it doesn't, fill in one more of its cells.",
                )
            else:
                is_guess = kind == "card" and tab.noun not in CARD_NOUNS
                entries.append(Entry(kind, node, game, is_hidden, tab.hidden_headings, is_guess))
    return entries


def _sections(rows: list[Row]) -> dict[Place, Node]:
    """The rows that have only a title, above a fuller row. A monster may be only a name too: so
    where most rows are as bare, none is taken for a title."""
    titles = list(map(_lone_cell, rows))
    if 2 * sum(title is not None for title in titles) > len(rows):
        return {}
    pairs = pairwise(titles)
    return {title.place: title for title, below in pairs if title and not below}


def _lone_cell(row: Row) -> Node | None:
    cells: list[Node] = [cell for cell in row.node.value if cell.value != ""]
    if len(cells) == 2 and row.node.get("name"):
        cells = [cell for cell in cells if match_key(cell.key) != "game"]
    return cells[0] if len(cells) == 1 and isinstance(cells[0].value, str) else None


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
