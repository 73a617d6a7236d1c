"""Reads `[current]`: what is left of each pool, and how many boxes are ticked."""

from collections.abc import Mapping
from typing import NamedTuple

from sheetgen.character.character import RatingValue
from sheetgen.formats.nodes import Node, sort_keys
from sheetgen.game import json_schema as js
from sheetgen.game.game import Game
from sheetgen.game.items import Item
from sheetgen.game.record import Named, by_names_and_ids
from sheetgen.load.character.state import ReaderState


class _PresentValue(NamedTuple):
    """One of several present values under one key: a hit location, a row of boxes, a bond."""

    name: str
    boxes: int | None = None


def _keys(game: Game) -> dict[str, str]:
    """Return the id of each key of `[current]`, by each of its names."""
    named: dict[str, Named] = {key: group for key, group in game.ratings.items() if group.spent}
    named |= {key: field for key, field in game.fields.items() if field.rows or field.pool}
    named |= {**game.pools, **game.tracks, **game.repeats}
    values = {*game.pools, *(mark for pool in game.pools.values() for mark in pool.marks)}
    return {n: key for n, key in game.value_names.items() if key in values} | by_names_and_ids(
        named
    )


def _parts(
    game: Game, ratings: Mapping[str, RatingValue], things: Mapping[str, tuple[Item, ...]]
) -> dict[str, dict[str, _PresentValue]]:
    """Return the parts of each key that has several, given a character's own ratings and rows."""
    parts: dict[str, dict[str, _PresentValue]] = {}
    for key, field in game.fields.items():
        if field.rows or field.pool:
            rows = (*game.fixed_rows.get(key, {}).values(), *things.get(key, ()))
            parts[key] = {row.id: _PresentValue(row.name) for row in rows}
    for key, track in game.tracks.items():
        if track.boxes:
            parts[key] = {
                row: _PresentValue(boxes.name, boxes.count) for row, boxes in track.boxes.items()
            }
    for key, group in game.ratings.items():
        if group.spent:
            parts[key] = {each: _PresentValue(rating.name) for each, rating in group.list.items()}
            parts[key] |= {
                own.id: _PresentValue(own.name) for own in ratings.values() if own.group == key
            }
    return parts


def current_schema(game: Game) -> js.Schema:
    """Return the schema of `[current]`."""
    keys = dict.fromkeys(_keys(game).values(), js.NUMBER) | dict.fromkeys(game.tracks, js.TEXT)
    for key, parts in _parts(game, {}, {}).items():
        names = {part.name: row for row, part in parts.items()}
        table = js.table(dict.fromkeys(parts, js.NUMBER), names=names)
        if key in game.ratings or not parts:  # a character has names of its own there
            table["additionalProperties"] = js.NUMBER
        keys[key] = js.any_of(table, js.NUMBER) if len(parts) == 1 else table
    return js.table(keys, names=_keys(game))


def read_current(
    state: ReaderState,
    node: Node,
    ratings: Mapping[str, RatingValue],
    things: Mapping[str, tuple[Item, ...]],
) -> dict[str, int | str]:
    """Read the present values, by keys such as "body" and "wounds.minor"."""
    game, report = state.game, state.report
    parts = _parts(game, ratings, things)
    current: dict[str, int | str] = {}
    found, _ = sort_keys(node, _keys(game), report, state.explain_landed)
    for key, entry in found.items():
        with report.catching():
            if key in parts:
                own = parts[key]
                names = {name: row for row, part in own.items() for name in (part.name, row)}
                is_bare = len(own) == 1 and not entry.is_table  # wounds = 2, with one row
                rows = dict.fromkeys(own, entry) if is_bare else sort_keys(entry, names, report)[0]
                current |= {f"{key}.{row}": _ticks(n, own[row].boxes) for row, n in rows.items()}
            elif key in game.tracks:
                current[key] = entry.text()
            elif key in game.repeats and key not in game.pools:
                current[key] = _ticks(entry, game.repeats[key].times)
            else:
                current[key] = entry.whole()
    return current


def _ticks(node: Node, boxes: int | None) -> int:
    """Read a number, which must be within the boxes if there are any."""
    if boxes is not None and not 0 <= node.whole() <= boxes:
        node.refuse(f"from 0 to {boxes}: the number of boxes that are ticked")
    return node.whole()
