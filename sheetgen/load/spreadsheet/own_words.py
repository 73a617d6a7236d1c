"""Sets aside the cells of an NPC's row that aren't in a form that its game reads.

Such a cell is never guessed at. It is printed as it was typed, and whatever depends on it is left
blank. If it could have changed a number, a warning shows the form.
"""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from sheetgen.formats.nodes import Node, misspelt, node_of, split
from sheetgen.formulas.formula import Formula
from sheetgen.game.game import Game
from sheetgen.game.items import Item
from sheetgen.load.character import attack_lines
from sheetgen.load.character.keys import key_ids
from sheetgen.load.character.own_dice import find_dice
from sheetgen.load.spreadsheet.columns import rating_under
from sheetgen.names import match_key, quoted, to_id
from sheetgen.problems import Report

_FOR_ALL_ROWS = re.compile(r"(?P<number>[0-9]{1,4})(?: *\((?P<note>[^()0-9]*)\))?")  # 2 (hide)
_FOR_SOME_ROWS = re.compile(r"(?P<rows>[^0-9()]+?)[ :]+(?P<number>[0-9]{1,4})")  # Arms 1


class OwnWords(NamedTuple):
    """What was set aside from a row."""

    lines: list[tuple[str, str]]  # each heading, with the words under it
    blanks: set[str]  # the keys that have no value, so that nothing may be worked out from them


def unread_warning(cell: Node, reason: str) -> str:
    """Return the warning about a cell that isn't read. `reason` says what to write instead."""
    return f"{reason} Until then, {cell.key} is printed as typed, and what depends on it is blank."


def key_of(cell: Node, game: Game) -> str:
    """Return the id of the NPC's key that a cell is under, or "" if the game has none such."""
    key = key_ids(game, npc=True).get(match_key(cell.key))
    rating = None if key else rating_under(cell.key, game)
    return key or (rating.id if rating else "")


def with_twins_verbatim(row: Node, game: Game) -> Node:
    """Mark the words that stand beside a rating under another of its names: Large, beside SIZ."""
    ids = [game.spellings.get(match_key(cell.key)) for cell in row.value]
    twins = {key for key, count in Counter(filter(None, ids)).items() if count > 1}
    return row.with_entries(
        cell._replace(is_verbatim=True) if key in twins and _is_only_words(cell) else cell
        for key, cell in zip(ids, row.value, strict=True)
    )


def _is_only_words(cell: Node) -> bool:
    return isinstance(cell.value, str) and not re.search("[0-9]", cell.value)


def set_aside(row: Node, game: Game, report: Report) -> tuple[Node, OwnWords]:
    """Return the part of an NPC's row that is for the reader, and what was set aside from it."""
    cells, words = [], OwnWords([], set())
    keys = [key_of(cell, game) for cell in row.value]
    filled = {key for key, cell in zip(keys, row.value, strict=True) if cell.value != ""}
    for key, cell in zip(keys, row.value, strict=True):
        if cell.is_dash:
            rating = game.all_ratings.get(key)
            if rating and not rating.base and "base" not in filled:
                words.blanks.add(key)
        elif cell.is_verbatim or (key == "count" and find_dice(str(cell.value))):
            words.lines.append((cell.key, cell.as_line()))
            words.blanks.add(key)
        elif cell.loose and key != "gear" and cell.value != "" and _listed_names(game, key):
            cells += _listed_things(cell, key, game, filled, words, report)
        else:
            cells.append(cell)
    words.lines[:] = [(heading, text) for heading, text in words.lines if text]
    return row.with_entries(cells), words


def _listed_things(
    cell: Node, key: str, game: Game, filled: set[str], words: OwnWords, report: Report
) -> list[Node]:
    """Return what the reader gets of a cell that names options, or things from the catalogue."""
    names = _listed_names(game, key)
    columns = game.fields[key].columns if key in game.fields else {}
    items = attack_lines.things(cell, columns, game.catalogue.get(key, {}))
    own = [
        item
        for item in items
        if not item.is_table
        and match_key(item.as_line()) not in names
        and not attack_lines.attack(item, columns, game)
    ]
    if not own:
        return [cell]
    if target := _column_of_fixed_rows(cell, game):
        return _for_fixed_rows(cell, key, target, game, filled, words, report)
    if key in _used_by_formulas(game) or any(misspelt(item.as_line(), names) for item in own):
        return [cell]  # for the reader to say what it can't read, and how that is spelt
    words.lines.append((cell.key, ", ".join(item.as_line() for item in own)))
    known = [item for item in items if item not in own]
    return [cell._replace(value=known)] if known else []


@lru_cache(maxsize=200)
def _listed_names(game: Game, key: str) -> set[str]:
    """Return the match keys of the options, or of the catalogue's things, that a key may name."""
    packages = (package for package in game.all_packages if package.id == key)
    names = [name for own in packages for option in own.options.values() for name in option.names]
    names += (
        name for item in game.catalogue.get(key, {}).values() for name in (item.name, item.id)
    )
    return set(map(match_key, names))


@lru_cache(maxsize=20)
def _used_by_formulas(game: Game) -> set[str]:
    """Return the keys from which some number on an NPC's card is worked out."""
    rows = (row for rows in game.fixed_rows.values() for row in rows.values())
    cells = [cell for row in rows for cell in row.cells.values()]
    bases = [rating.base for rating in game.all_ratings.values()]
    formulas = [*cells, *bases, *(value.formula for value in game.derived.values())]
    names = (name for each in formulas if isinstance(each, Formula) for name in each.names)
    return {name.partition(".")[0] for name in names}


class _RowsColumn(NamedTuple):
    """A column of numbers in the rows that everyone has, such as the hit locations' armour."""

    field: str
    column: str


def _column_of_fixed_rows(cell: Node, game: Game) -> _RowsColumn | None:
    """Return the column of the game's fixed rows that has this cell's heading, if any has."""
    for field in game.fixed_rows:
        for column in game.fields[field].columns.values():
            if column.kind.numeric and match_key(cell.key) in map(match_key, column.names):
                return _RowsColumn(field, column.id)
    return None


def _for_fixed_rows(
    cell: Node,
    key: str,
    target: _RowsColumn,
    game: Game,
    filled: set[str],
    words: OwnWords,
    report: Report,
) -> list[Node]:
    """Return `2 (thick hide)` or `Head 4, Arms 1` under Armour as the numbers of hit locations."""
    rows, text = game.fixed_rows[target.field], cell.as_line()
    numbers = {} if target.field in filled else _numbers_by_row(text, rows)
    if not (numbers and text.isdecimal()):
        words.lines.append((cell.key, text))
    if numbers:
        table = {row: {target.column: number} for row, number in numbers.items()}
        return [node_of(table, target.field, cell.place)]
    words.blanks.add(key)
    near = misspelt(text, (item.name for item in game.catalogue.get(key, {}).values()))
    first = next(iter(rows.values())).name
    forms = f'Write a name from the catalogue, one number for all, or such as "{first} 4".'
    if near and not re.search("[0-9]", text):
        forms = f"Did you mean {near}?"
    report.warn(cell.place, unread_warning(cell, f"{quoted(text)} can't be read. {forms}"))
    return []


def _numbers_by_row(text: str, rows: Mapping[str, Item]) -> dict[str, str]:
    """Return the number that a cell gives to each row, or nothing if it is in neither form."""
    if found := _FOR_ALL_ROWS.fullmatch(text):
        # A note that mentions a row, as in 2 (bare chest), may be an exception to the number.
        mentions_a_row = any(
            _words(found["note"] or "") & _words(row.name) for row in rows.values()
        )
        return {} if mentions_a_row else dict.fromkeys(rows, found["number"])
    numbers: dict[str, str] = {}
    for part in split(text, ",;"):
        found = _FOR_SOME_ROWS.fullmatch(part)
        named = _words(found["rows"]) if found else set()
        meant = [key for key, row in rows.items() if named and named <= _words(row.name)]
        if not found or not meant or numbers.keys() & meant:
            return {}
        numbers |= dict.fromkeys(meant, found["number"])
    return numbers


def _words(text: str) -> set[str]:
    """Return the words of a text in the singular, so that Arms meets Left Arm."""
    return {word.removesuffix("s") for word in to_id(text).split("_")} - {""}
