"""Reads a game's catalogue, fixed rows and bestiary, which need the rest of it to be known."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from sheetgen.formats.nodes import Node, Table, sort_keys
from sheetgen.game.fields import Column
from sheetgen.game.game import Game
from sheetgen.game.items import Item
from sheetgen.language import relabelled
from sheetgen.load.character.items import ItemReader, pick_columns
from sheetgen.load.secrets import without_secrets
from sheetgen.names import match_key, to_id, to_title
from sheetgen.problems import Report


def with_items(game: Game, catalogue: Node | None, report: Report) -> Game:
    """Return a game with its catalogue, and with the rows that everyone has."""
    reader = ItemReader(game, report)
    columns = {key: field.columns for key, field in game.fields.items() if field.columns}
    columns |= {key: pick_columns(game, p) for key, p in game.picks.items() if p.bonus is None}
    shelves, rows = {}, {}
    for key, shelf in sort_keys(catalogue, list(columns), report)[0].items() if catalogue else ():
        items = _items(reader, shelf, columns[key], as_typed=True)
        shelves[key] = {match_key(item.name): item for item in items}
    for key, field in game.fields.items():
        if field.rows:
            items = _items(reader, field.rows, field.columns, as_typed=False)
            rows[key] = {row.id: row for row in items}
    return replace(game, catalogue=shelves, fixed_rows=rows)


def _items(
    reader: ItemReader, table: Node, columns: Mapping[str, Column], *, as_typed: bool
) -> Iterator[Item]:
    """Yield the things in a table. Unless `as_typed`, a key such as left_arm gets capitals."""
    for entry in table.table(reader.report):
        with reader.report.catching():
            for level in _levels(entry, columns, reader.report):
                public, secrets = without_secrets(level, reader.game, reader.report)
                item = reader.item(
                    public, columns, name=level.key if as_typed else to_title(level.key)
                )
                cells = {
                    k: columns[k].kind.relabelled(c, columns[k]) for k, c in item.cells.items()
                }
                yield replace(
                    item,
                    id=to_id(level.key),
                    name=relabelled(item.name),
                    cells=cells,
                    family="" if level is entry else relabelled(entry.key),
                    origin="catalogue",
                    secrets=secrets,
                )


def _levels(entry: Node, columns: Mapping[str, Column], report: Report) -> list[Node]:
    """Split an entry by its `levels`, into "Tough 1" and so on, each with the keys they share."""
    levels = None if "levels" in columns else entry.get("levels")
    if not levels:
        return [entry]
    if not levels.items():
        levels.refuse("a list with a table for each level")
    entries = []
    for number, level in enumerate(levels.items(), 1):
        own = level.table(report)
        shared = [e for e in entry.value if e is not levels and not level.get(e.key)]
        entries.append(level._replace(key=f"{entry.key} {number}", value=Table([*shared, *own])))
    return entries


def read_bestiary(bestiary: Node | None, report: Report) -> dict[str, Node]:
    """Return each creature's table by its name, which the table is given as its `name` too."""
    creatures = {}
    for entry in bestiary.table(report) if bestiary else ():
        with report.catching():
            keys = entry.table(report)
            if not entry.get("name"):
                keys.insert(0, Node(entry.key, entry.at_key, "name"))
            creatures[entry.key] = entry._replace(value=Table(keys))
    return creatures
