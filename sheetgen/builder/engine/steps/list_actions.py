"""What can be done to a character's lists: its picks, its things and its gear."""

from collections.abc import Mapping
from typing import Any

from sheetgen.builder.engine.desk import Desk, Result, refuse
from sheetgen.builder.engine.keys import list_of, names_of, value_of, with_value
from sheetgen.builder.engine.steps.cells import (
    changed_cell,
    typed_value,
)
from sheetgen.builder.engine.widgets import (
    Change,
)
from sheetgen.game.fields import Column
from sheetgen.language import _
from sheetgen.load.character.items import pick_columns


def entries_of(desk: Desk, key: str) -> list[Any]:
    """Return one of the character's lists, as its file has it."""
    return list_of(desk.keys, _names_of_list(desk, key))


def columns_of(desk: Desk, key: str) -> Mapping[str, Column]:
    """Return the columns of a pick or a field. Plain gear has none."""
    game = desk.game
    if key in game.picks:
        return pick_columns(game, game.picks[key])
    return game.fields[key].columns if key in game.fields else {}


def add(desk: Desk, change: Change) -> Result:
    """Add what a form holds to a list, unless that would break a rule."""
    key, values = change["list"], dict(change["values"])
    name, under = str(values.pop("name")).strip(), values.pop("under", "")
    if not name:
        refuse(_("Give it a name."))
    if change.get("once") and name in entries_of(desk, key):  # the second tap of two
        return Result(desk)
    columns = columns_of(desk, key)
    typed = {column: typed_value(desk, columns[column], text) for column, text in values.items()}
    cells = {column: value for column, value in typed.items() if value is not None}
    entry = {"name": name, **cells} if cells else name
    if under:
        entry = f"{under} ({name})"
    is_single = key in desk.game.fields and desk.game.fields[key].single
    after = _with_entries(desk, key, [entry] if is_single else [*entries_of(desk, key), entry])
    if not after.misreadings and len(after.progress.broken) > len(desk.progress.broken):
        known = {finding.message for finding in desk.progress.broken}
        refuse(next(each.message for each in after.progress.broken if each.message not in known))
    return Result(after)


def drop(desk: Desk, change: Change) -> Result:
    """Remove an entry. If the list has changed since it was drawn, as by a first tap, keep it."""
    entries = entries_of(desk, change["list"])
    if len(entries) != change["count"]:
        return Result(desk)
    del entries[change["index"]]
    return Result(_with_entries(desk, change["list"], entries))


def set_cell(desk: Desk, change: Change) -> Result:
    """Change one column of a thing."""
    column = columns_of(desk, change["list"])[change["column"]]
    thing = desk.character.things[change["list"]][change["index"]]
    value = changed_cell(desk, column, thing.cells.get(column.id), change)
    if value == []:
        refuse(_("Keep at least one."))
    return _with_key_of_thing(desk, change, names_of(column), value)


def stow(desk: Desk, change: Change) -> Result:
    """Stow a thing, so that it has no effects, or take it out again."""
    thing = desk.character.things[change["list"]][change["index"]]
    return _with_key_of_thing(desk, change, ["stowed"], None if thing.stowed else True)


def _with_key_of_thing(desk: Desk, change: Change, names: list[str], value: Any) -> Result:
    """Set one key of the thing that a change points to. With only a name, it needs no table."""
    key, index = change["list"], change["index"]
    entries = entries_of(desk, key)
    table = entries[index] if isinstance(entries[index], dict) else {"name": entries[index]}
    table = with_value(table, names, value)
    entries[index] = table["name"] if list(table) == ["name"] else table
    return Result(_with_entries(desk, key, entries))


def _names_of_list(desk: Desk, key: str) -> list[str]:
    named = desk.game.picks.get(key) or desk.game.fields.get(key)
    return names_of(named) if named else [key]


def name_of(entry: Any) -> str:
    """Return the name of a list's entry, which is a table or only that name."""
    return str(value_of(entry, ["name"]) if isinstance(entry, dict) else entry)


def _with_entries(desk: Desk, key: str, entries: list[Any]) -> Desk:
    is_single = key in desk.game.fields and desk.game.fields[key].single
    value = entries[0] if is_single and entries else entries
    return desk.with_keys(with_value(desk.keys, _names_of_list(desk, key), value))


ACTIONS = {"add": add, "drop": drop, "set_cell": set_cell, "stow": stow}
