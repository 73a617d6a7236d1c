"""Takes a spreadsheet's rows as entries, less its scratch tabs and the titles of sections."""

from collections.abc import Iterator
from itertools import pairwise

from sheetgen.formats import spreadsheets
from sheetgen.formats.nodes import Node
from sheetgen.formats.spreadsheets import HeadedTab, TabRow
from sheetgen.game.game import Game
from sheetgen.load.entries.entry import Entry
from sheetgen.load.entries.game_finder import GameFinder
from sheetgen.load.entries.tab_kinds import kinds_of
from sheetgen.load.secrets import EntryKind
from sheetgen.names import match_key, quoted
from sheetgen.problems import Report

_NOUNS = {"character": "a character", "npc": "an NPC", "card": "a card"}


def read_rows(games: GameFinder, report: Report, *, as_characters: bool) -> list[Entry]:
    """Return the rows of the finder's spreadsheet. A row with no game has that of the row above."""
    tabs = spreadsheets.read_tabs(games.path, str(games.path), report)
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
        titles = _possible_titles([row for row in tab.rows if not row.is_hidden])
        for node, is_hidden in tab.rows:
            own, title = _game_cell(node), titles.get(node.place.line)
            # A stray row, such as one of totals, has no name and lends nothing to those below.
            if own and own is not title and (node.get("name") or games.if_any(own)):
                game = own
            is_kept = not title or _is_enough(title, kind, games.if_any(game))
            if title:
                report.warn(node.place, _question(title, kind, is_kept=is_kept))
            if is_kept:
                entries.append(Entry(kind, node, game, is_hidden, tab.hidden_headings))
    return entries


def _is_enough(cell: Node, kind: EntryKind, game: Game | None) -> bool:
    """Say whether a row with only this cell could be printed: it is a name, and needs no more."""
    if cell.key != "name" or kind == "character":
        return False
    return kind == "card" or (game is not None and not game.npcs.need)


def _question(cell: Node, kind: EntryKind, *, is_kept: bool) -> str:
    """Return the warning for a row that may be either an entry or the title of a section."""
    noun = _NOUNS[kind]
    question = f"Is {quoted(cell.as_line())} {noun}, or does it head a section?"
    if is_kept:
        return (
            f"{question} It is printed as {noun}. If that is right, fill in one more of its cells, "
            "such as a count of 1. If not, move it out of the column of names."
        )
    return f"{question} It is skipped, as too bare to print. If it is {noun}, fill in its row."


def _game_cell(row: Node) -> Node | None:
    cell = row.get("game")
    return cell if cell and cell.value != "" else None


def _first_games(tabs: list[HeadedTab]) -> Iterator[Node | None]:
    """Yield the first cell that names a game in each tab, or else in the last tab that has one."""
    name = None
    for tab in tabs:
        full_rows = (row.node for row in tab.rows if row.node.get("name"))
        name = next(filter(None, map(_game_cell, full_rows)), name)
        yield name


def _possible_titles(rows: list[TabRow]) -> dict[int, Node]:
    """Return by line the cell of each row that has only one, and stands above a fuller row."""
    titles = list(map(_lone_cell, rows))
    return {title.place.line: title for title, below in pairwise(titles) if title and not below}


def _lone_cell(row: TabRow) -> Node | None:
    """Return the only text in a row, if it has nothing else but its game."""
    cells: list[Node] = [cell for cell in row.node.value if cell.value != ""]
    if len(cells) == 2 and row.node.get("name"):
        cells = [cell for cell in cells if match_key(cell.key) != "game"]
    return cells[0] if len(cells) == 1 and isinstance(cells[0].value, str) else None
