"""Takes a spreadsheet's rows as entries, less its scratch tabs and the titles of sections."""

from collections.abc import Iterator
from itertools import pairwise

from sheetgen.formats import spreadsheets
from sheetgen.formats.nodes import Node
from sheetgen.formats.spreadsheets import HeadedTab, TabRow
from sheetgen.load.entries.entry import Entry
from sheetgen.load.entries.game_finder import GameFinder
from sheetgen.load.entries.tab_kinds import kinds_of
from sheetgen.names import match_key, quoted
from sheetgen.problems import Report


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
        titles = _section_titles([row for row in tab.rows if not row.is_hidden])
        for node, is_hidden in tab.rows:
            own, title = _game_cell(node), titles.get(node.place.line)
            # A stray row, such as one of totals, has no name and lends nothing to those below.
            if own and own is not title and (node.get("name") or games.if_any(own)):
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


def _first_games(tabs: list[HeadedTab]) -> Iterator[Node | None]:
    """Yield the first cell that names a game in each tab, or else in the last tab that has one."""
    name = None
    for tab in tabs:
        full_rows = (row.node for row in tab.rows if row.node.get("name"))
        name = next(filter(None, map(_game_cell, full_rows)), name)
        yield name


def _section_titles(rows: list[TabRow]) -> dict[int, Node]:
    """Return by line the cell of each row that has only a title, and stands above a fuller row.

    A monster may be only a name too: so where most rows are as bare, none is taken for a title.
    """
    titles = list(map(_lone_cell, rows))
    if 2 * sum(title is not None for title in titles) > len(rows):
        return {}
    return {title.place.line: title for title, below in pairwise(titles) if title and not below}


def _lone_cell(row: TabRow) -> Node | None:
    """Return the only text in a row, if it has nothing else but its game."""
    cells: list[Node] = [cell for cell in row.node.value if cell.value != ""]
    if len(cells) == 2 and row.node.get("name"):
        cells = [cell for cell in cells if match_key(cell.key) != "game"]
    return cells[0] if len(cells) == 1 and isinstance(cells[0].value, str) else None
