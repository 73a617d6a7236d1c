"""Reads a character's keys however its file spells them, and makes changed copies of them."""

import re
from collections.abc import Iterable
from typing import Any

from sheetgen import limits
from sheetgen.builder.engine.desk import refuse
from sheetgen.formats.links import Keys
from sheetgen.game.record import Named
from sheetgen.language import _
from sheetgen.names import match_key

_NOTHING: tuple[Any, ...] = (None, "", [], {})


def spelling(table: Keys, names: Iterable[str]) -> str | None:
    """Return the table's own key for something that has these names, if it has one."""
    wanted = {match_key(name) for name in names if name}
    return next((key for key in table if match_key(key) in wanted), None)


def value_of(table: Keys, names: Iterable[str]) -> Any:
    """Return what the table has under any of these names, or else None."""
    key = spelling(table, names)
    return None if key is None else table[key]


def table_of(table: Keys, names: Iterable[str]) -> Keys:
    """Return the table that is under any of these names, or else an empty one."""
    value = value_of(table, names)
    return value if isinstance(value, dict) else {}


def list_of(table: Keys, names: Iterable[str]) -> list[Any]:
    """Return a copy of the list that is under any of these names. One value is a list of one."""
    value = value_of(table, names)
    items = value if isinstance(value, list) else [value]
    return [item for item in items if item not in _NOTHING]


def with_value(table: Keys, names: Iterable[str], value: Any) -> Keys:
    """Return a copy of the table with a value set, or with the key gone if the value is empty.

    A new key is spelt as the first of the names.
    """
    names = list(names)
    key = spelling(table, names) or names[0]
    if value in _NOTHING:
        return {other: kept for other, kept in table.items() if other != key}
    return {**table, key: value}


def names_of(named: Named) -> list[str]:
    """Return the names of one of a game's records, with the id that a new key should have first."""
    return [named.id, *named.names, getattr(named, "short", "")]


def whole_number(text: object) -> int | None:
    """Return the number that was typed, or None if nothing was. Anything else is refused."""
    typed = str(text).strip().replace("−", "-").removesuffix("%")
    if not typed:
        return None
    if not re.fullmatch(r"[-+]?[0-9]{1,9}", typed) or abs(int(typed)) > limits.RATING:
        refuse(_("Type a whole number."))
    return int(typed)
