"""Puts a character's values into the formulas in its cells, such as a weapon's damage."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from sheetgen.character.character import Character
from sheetgen.character.lists import items_of
from sheetgen.character.omissions import unworked
from sheetgen.character.specialities import with_its_own_skill
from sheetgen.character.values import Values
from sheetgen.game.fields import Column, Field
from sheetgen.game.items import Cell, Item


def with_cells_worked_out(values: Values) -> Character:
    """Return the character with values put into its cells' formulas, and with the fixed rows."""
    character = values.holdings
    fields = list(values.game.fields_of(npc=character.is_npc))
    plain = {own.id: own for own in fields if own.id in character.cells or own.formula}
    things = {own.id: _worked_items(values, own) for own in fields if own.columns}
    lacking = [(item.name, values.working(item.formula)) for item, _ in unworked(values)]
    return replace(
        character,
        cells=_worked_cells(values, character.cells, plain, {}),
        things={key: items for key, items in things.items() if items},
        extras=(*lacking, *character.extras),
    )


def _worked_items(values: Values, own: Field) -> tuple[Item, ...]:
    """Return a field's things with their cells worked out."""
    character, worked = values.holdings, []
    # An NPC of a few numbers has no use for everyone's rows, half empty. But where a cell of its
    # own was unread, the gaps are there to be written in.
    needs_all = character.is_npc and own.id not in character.things and not character.unread
    for item in items_of(values.game, character, own):
        cells = _worked_cells(values, item.cells, own.columns, item.amounts)
        if needs_all and item.cells.keys() - cells.keys():
            return ()
        worked.append(with_its_own_skill(values, replace(item, cells=cells)))
    return tuple(worked)


def _worked_cells(
    values: Values, given: dict[str, Cell], columns: Mapping[str, Column], row: Mapping[str, Any]
) -> dict[str, Cell]:
    """Work out the cells of one row, leaving out those that can't be told."""
    scope = {**values.scope, **row} if row else values.scope
    worked = {}
    for key, column in columns.items():
        cell = given.get(key, column.kind.usual(column))
        if cell is not None:
            cell = column.kind.worked_out(cell, column, values.game, scope)
        if cell is not None:
            worked[key] = cell
    return worked
