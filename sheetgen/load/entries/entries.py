"""Splits a file into its characters, NPCs and cards, each as a table that is not yet read."""

from collections.abc import Container, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from sheetgen.disk.reading import existing, read_text
from sheetgen.formats import spreadsheets, toml
from sheetgen.formats.nodes import Node, sort_keys
from sheetgen.formats.spreadsheets import Row, Tab
from sheetgen.load.entries.game_finder import GameFinder
from sheetgen.load.entries.tab_kinds import kinds_of
from sheetgen.load.secrets import EntryKind
from sheetgen.names import closest, match_key, quoted
from sheetgen.problems import Failure, Place, Report, has_errors

_LISTS: dict[str, EntryKind] = {"npc": "npc", "npcs": "npc", "card": "card", "cards": "card"}


class Entry(NamedTuple):
    kind: EntryKind
    node: Node
    game: Node | None  # what names its game
    is_hidden: bool = False  # it isn't printed, but others may be `like` it
    hidden_keys: frozenset[str] = frozenset()  # the match keys of its tab's hidden columns

    def without_hidden(self, known: Container[str]) -> Node:
        """Return its table, less each hidden column whose match key isn't known."""
        unread = [key for key in self.hidden_keys if key not in known]
        return self.node.without(*unread) if unread else self.node


def read_entries(
    games: GameFinder, report: Report, text: str | None = None, *, as_characters: bool = False
) -> list[Entry]:
    """Return the entries of the finder's file. `text` stands in for a TOML file's own.

    `as_characters` is for a spreadsheet of characters that has no player column to say so.
    """
    path = games.path
    if path.suffix.lower() in spreadsheets.SUFFIXES:
        tabs = spreadsheets.read_tabs(path, str(path), report)
        entries = _from_tabs(tabs, games, report, as_characters=as_characters)
    else:
        entries = _from_toml(_parsed(path, text, report), report)
    if all(entry.is_hidden for entry in entries) and not has_errors(report):
        message = "There are no NPCs, cards or characters in this file. Add one."
        report.error(Place(str(path)), message)
    return entries


def _parsed(path: Path, text: str | None, report: Report) -> Node:
    """Return a file as TOML, whatever it is called; or say that its format isn't one of ours."""
    name, suffix = str(path), path.suffix.lower()
    if suffix == ".pdf":
        raise Failure.at(Place(name), "To read a filled-in sheet, run `sheetgen import` on it.")
    if text is None:
        existing(path, Place(name), "file")
    try:
        root = toml.parse(read_text(path, name, report) if text is None else text, name)
        if not root.value:
            root.fail("This file is empty. `sheetgen new GAME` writes a character to start from.")
    except Failure:
        if suffix in (".toml", ".txt", ""):
            raise
        formats = ", ".join((".toml", *spreadsheets.SUFFIXES))
        message = f"sheetgen reads characters from {formats}, and not {suffix}. Save it as one."
        raise Failure.at(Place(name), message) from None
    return root


def _from_toml(root: Node, report: Report) -> list[Entry]:
    """Return the one character in a TOML file, or else its NPCs and cards."""
    kinds = [kind for key, kind in _LISTS.items() if root.get(key)]
    # A character has a name, and its game may have a field called card.
    if not kinds or (root.get("name") and "npc" not in kinds):
        return [Entry("character", root, root.get("game"))]
    known = {"game": "game", **_LISTS}
    found, _ = sort_keys(root, known, report, lambda key: _explain_stray(key, kinds[0]))
    game = found.pop("game", None)
    return [
        Entry(
            _LISTS[key], node._replace(key="") if node.is_table else node, node.get("game") or game
        )
        for key, listed in found.items()
        for node in listed.items()
    ]


def _explain_stray(stray: Node, kind: EntryKind) -> str | None:
    """Say where a key belongs that stands in a deck, outside all of its entries."""
    if closest(stray.key, ["game", *_LISTS]):
        return None  # it is only misspelt
    fix = "Move it under one"
    if stray.is_table:
        fix = f"Write its header as [{kind}.{stray.key}]"
    elif stray.is_list and any(item.is_table for item in stray.value):
        fix = f"Write its header as [[{kind}.{stray.key}]]"
    return f"{stray.key} belongs to no [[{kind}]]. {fix}."


def _from_tabs(
    tabs: list[Tab], games: GameFinder, report: Report, *, as_characters: bool
) -> list[Entry]:
    """Return the rows of a spreadsheet. A row with no game has that of the row above."""
    tab_games = [games.if_any(name) for name in _first_games(tabs)]
    entries, game = [], None
    for tab, kind in zip(tabs, kinds_of(tabs, tab_games, as_characters=as_characters), strict=True):
        if not kind:
            report.warn(
                tab.place,
                f"The tab {quoted(tab.name)} is skipped, since nothing says what it holds. To have "
                "it read, put NPC or Card over its names. To hear no more of it, hide it.",
            )
            continue
        report += tab.problems
        titles = _section_titles([row for row in tab.rows if not row.is_hidden])
        for node, is_hidden in tab.rows:
            own, title = _game_cell(node), titles.get(node.place.line)
            if own and own is not title:
                game = own
            if title:
                report.warn(
                    node.place,
                    f"Row {node.place.line}, {quoted(title.as_line())}, is skipped, since it seems "
                    "to head a section. If it doesn't, fill in one more of its cells.",
                )
            else:
                entries.append(Entry(kind, node, game, is_hidden, tab.hidden_headings))
    return entries


def _game_cell(row: Node) -> Node | None:
    cell = row.get("game")
    return cell if cell and cell.value != "" else None


def _first_games(tabs: list[Tab]) -> Iterator[Node | None]:
    """Yield the first cell that names a game in each tab, or else in the last tab that has one."""
    name = None
    for tab in tabs:
        full_rows = (row.node for row in tab.rows if row.node.get("name"))
        name = next(filter(None, map(_game_cell, full_rows)), name)
        yield name


def _section_titles(rows: list[Row]) -> dict[int, Node]:
    """Return by line the cell of each row that has only a title, and stands above a fuller row.

    A monster may be only a name too: so where most rows are as bare, none is taken for a title.
    """
    titles = list(map(_lone_cell, rows))
    if 2 * sum(title is not None for title in titles) > len(rows):
        return {}
    return {title.place.line: title for title, below in pairwise(titles) if title and not below}


def _lone_cell(row: Row) -> Node | None:
    """Return the only text in a row, if it has nothing else but its game."""
    cells: list[Node] = [cell for cell in row.node.value if cell.value != ""]
    if len(cells) == 2 and row.node.get("name"):
        cells = [cell for cell in cells if match_key(cell.key) != "game"]
    return cells[0] if len(cells) == 1 and isinstance(cells[0].value, str) else None
