"""Sets aside the cells of an NPC's row that aren't in a form that its game reads.

Such a cell is never guessed at. It is printed as it was typed, and whatever depends on it is left
blank. If it could have changed a number, a warning shows the form.
"""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from sheetgen.formats.nodes import Node, misspelt
from sheetgen.formulas.formula import Formula
from sheetgen.game.game import Game
from sheetgen.load.character import attack_lines
from sheetgen.load.character.keys import key_ids
from sheetgen.load.character.own_dice import find_dice
from sheetgen.load.spreadsheet.columns import rating_under
from sheetgen.load.spreadsheet.location_cells import Locations, location_column
from sheetgen.names import match_key, quoted
from sheetgen.problems import Report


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
    words, cells = OwnWords([], set()), []
    row = _with_locations_read(row, game, words, report)
    has_base = any(key_of(cell, game) == "base" and cell.value != "" for cell in row.value)
    for cell in row.value:
        key = key_of(cell, game)
        if cell.is_dash:
            rating = game.all_ratings.get(key)
            if rating and not rating.base and not has_base:
                words.blanks.add(key)
        elif cell.is_verbatim or (key == "count" and find_dice(str(cell.value))):
            words.lines.append((cell.key, cell.as_line()))
            words.blanks.add(key)
        elif cell.loose and key != "gear" and cell.value != "" and _listed_names(game, key):
            cells += _listed_things(cell, key, game, words)
        else:
            cells.append(cell)
    words.lines[:] = [(heading, text) for heading, text in words.lines if text]
    return row.with_entries(cells), words


def _listed_things(cell: Node, key: str, game: Game, words: OwnWords) -> list[Node]:
    """Return what the reader gets of a cell that names options, or things from the catalogue."""
    known, own = _known_and_own(cell, key, game)
    is_a_slip = any(misspelt(item.as_line(), _listed_names(game, key)) for item in own)
    if not own or is_a_slip or key in _used_by_formulas(game):
        return [cell]  # for the reader to say what it can't read, and how that is spelt
    words.lines.append((cell.key, ", ".join(item.as_line() for item in own)))
    return [cell._replace(value=known)] if known else []


def _known_and_own(cell: Node, key: str, game: Game) -> tuple[list[Node], list[Node]]:
    """Part a cell's items into those that the game can read, and those that are only words."""
    columns = game.fields[key].columns if key in game.fields else {}
    known, own = [], []
    for item in attack_lines.things(cell, columns, game.catalogue.get(key, {})):
        is_listed = item.is_table or match_key(item.as_line()) in _listed_names(game, key)
        if is_listed or attack_lines.attack(item, columns, game):
            known.append(item)
        else:
            own.append(item)
    return known, own


def _with_locations_read(row: Node, game: Game, words: OwnWords, report: Report) -> Node:
    """Return a row in which a cell such as Armour decides that column of its hit locations.

    It outranks whatever numbers the locations have from a model.
    """
    for cell in list(row.value):
        is_filled = cell.loose and (cell.value != "" or cell.is_dash)
        target, key = location_column(cell.key, game), key_of(cell, game)
        if not (is_filled and target and _listed_names(game, key)):
            continue
        own = row.get(target.field)
        if own and not isinstance(own.value, list):
            continue  # they are in a cell of their own, for the reader to take or refuse
        locations, text = Locations(target, own, game), cell.as_line()
        numbers = locations.numbers(text)
        is_listed = locations.are_usual and not _known_and_own(cell, key, game)[1]
        if numbers or not (cell.is_dash or is_listed or cell.is_verbatim):
            row = row.without(match_key(cell.key))
            if not (numbers and text.isdecimal()):
                words.lines.append((cell.key, text))
            if not numbers:
                words.blanks.add(key)
                report.warn(cell.place, _location_warning(cell, key, locations, game))
        if cells := numbers or locations.formulas():
            others = row.without(match_key(target.field)).value
            row = row.with_entries([*others, locations.with_cells(cells, cell)])
    return row


def _location_warning(cell: Node, key: str, locations: Locations, game: Game) -> str:
    """Return the warning about a cell for hit locations that is in none of its forms."""
    text, first = cell.as_line(), next(iter(locations.tables), "Head")
    near = misspelt(text, (item.name for item in game.catalogue.get(key, {}).values()))
    fix = f'Write one number for all, or such as "{first} 4"'
    if not locations.are_usual:
        fix += "."
    elif near and not re.search("[0-9]", text):
        fix = f"Did you mean {near}?"
    else:
        fix += ", or a name from the catalogue."
    return unread_warning(cell, f"{quoted(text)} can't be read. {fix}")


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
