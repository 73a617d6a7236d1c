"""Reads an NPC with all that it inherits: from a deck, a spreadsheet or its game's bestiary."""

from collections.abc import Iterator
from pathlib import Path

from sheetgen.character.character import Character
from sheetgen.character.stats import Stats
from sheetgen.formats.nodes import Node
from sheetgen.game.game import Game
from sheetgen.language import listed
from sheetgen.load.character.keys import key_ids
from sheetgen.load.entries.checking import CheckedCharacter, check_entry
from sheetgen.load.entries.entry import Entry
from sheetgen.load.entries.inheritance import bestiary_chains, inherited
from sheetgen.load.spreadsheet.columns import grouped, joined
from sheetgen.load.spreadsheet.own_words import key_of, unread_warning, with_twins_verbatim
from sheetgen.names import match_key
from sheetgen.problems import Place, Problem, Report

# A fault in any other cell costs only that cell, but a card can't be printed with one in these.
_ESSENTIAL = ("", "game", "name", "like", "portrait")


def check_npc(game: Game, chain: list[Entry], folder: Path, root: Path) -> CheckedCharacter:
    """Read and check the first of a chain of likes.

    A cell that the reader refuses is printed as typed, and its error becomes a warning.
    """
    tables = [_table(entry, game) for entry in chain]
    warnings = Report()
    while True:
        checked = check_entry(game, inherited(tables, game), folder, root, npc=True)
        refused = _refused_cells(tables, checked.problems, game)
        if not refused:
            if checked.stats and len(tables) > 1:
                warnings += _outdated_values(game, tables, checked.character)
            return checked._replace(problems=Report([*warnings, *checked.problems]))
        warnings += refused.values()
        tables = [_with_verbatim(table, refused) for table in tables]


def bestiary(game: Game, report: Report | None = None) -> list[Stats]:
    """Return the creatures of a game's bestiary, worked out.

    Their problems go to `report`. With none, an error in any of them is raised.
    """
    problems, creatures = Report(), []
    with problems.catching():
        for chain in bestiary_chains(game):
            checked = check_npc(game, chain, game.folder, game.folder)
            problems += checked.problems
            if checked.stats:
                creatures.append(checked.stats)
    if report is None:
        problems.in_order().stop_on_errors()
    else:
        report += problems.in_order()
    return creatures


def _table(entry: Entry, game: Game) -> Node:
    """Return an entry's table, with a row's columns made into the game's keys."""
    if not entry.node.loose:
        return entry.node
    row = entry.without_hidden({*key_ids(game, npc=True), *game.spellings})
    return with_twins_verbatim(joined(row, game, npc=True), game)


def _outdated_values(game: Game, tables: list[Node], npc: Character) -> Iterator[Problem]:
    """Yield a warning for each value that a model states, if the NPC changes a rating behind it.

    Only the game master knows whether the stated number was meant to follow the ratings.
    """
    if not npc.stated:
        return
    own = _values_given(tables[0], game)
    model_values = _values_given(inherited(tables[1:], game), game)
    changed = {key for key, text in own.items() if text != model_values.get(key)}
    for key in (key for key in npc.stated if key in game.derived and key not in own):
        if causes := sorted(changed & game.derived[key].formula.names):
            message = (
                f"{npc.name} has its own {listed(map(game.name_of, causes))}, but its model's "
                f"{game.name_of(key)} of {npc.stated[key]}. Is that still right? State it here."
            )
            yield Problem(npc.place, message, "warning")


def _values_given(table: Node, game: Game) -> dict[str, str]:
    """Return each rating and derived value that a table fills in, as it is typed, by its id."""
    entries: list[Node] = []
    for entry in grouped(table, game).value:
        entries += entry.value if entry.key in game.ratings and entry.is_table else [entry]
    ids = (game.spellings.get(match_key(entry.key)) for entry in entries)
    pairs = zip(ids, entries, strict=True)
    return {key: entry.as_line() for key, entry in pairs if key and entry.value != ""}


def _refused_cells(tables: list[Node], problems: Report, game: Game) -> dict[Place, Problem]:
    """Return a warning in place of the first error in each cell that can be done without."""
    errors = {p.place: p for p in reversed(problems) if p.severity == "error" and p.place.column}
    cells = (cell for table in tables if table.loose and errors for cell in table.value)
    return {
        cell.place: Problem(cell.place, unread_warning(cell, errors[cell.place].message), "warning")
        for cell in cells
        if cell.place in errors and not cell.is_verbatim and key_of(cell, game) not in _ESSENTIAL
    }


def _with_verbatim(table: Node, refused: dict[Place, Problem]) -> Node:
    """Return a row with its refused cells marked to be printed, and not read."""
    if not table.loose:
        return table
    cells = table.value
    return table.with_entries(
        c._replace(is_verbatim=True) if c.place in refused else c for c in cells
    )
