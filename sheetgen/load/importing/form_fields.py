"""Turns a form's fields, which have dotted names such as `resistance.body`, into plain values."""

import re
from collections import defaultdict
from typing import Any

from sheetgen.formats.forms import TICK, FormField
from sheetgen.formats.nodes import Keys
from sheetgen.game.cells import number_or_text
from sheetgen.game.kinds import Kind
from sheetgen.load.character.own_dice import with_plain_dice
from sheetgen.load.importing.plain_keys import TEXT_KEYS
from sheetgen.names import match_key

# Fields by the rest of their names. Under "" is the field whose name has been used up.
Fields = dict[str, FormField]
NO_FIELD = FormField("", "", "")

_NUMBER_WITH_NOTE = re.compile(r"(?P<number>[0-9]+) *\((?P<note>.*)\)")  # 5 (vest)
_OUT_OF_FULL = re.compile(r"^(?P<left>[-−–]?[0-9]+) */ *[0-9]+$")  # 30/45


def by_head(fields: Fields) -> dict[str, Fields]:
    """Group fields by the first part of their names, each under the rest of its name."""
    groups: dict[str, Fields] = defaultdict(dict)
    for name, field in fields.items():
        head, _, rest = name.partition(".")
        groups[head][rest] = field
    return dict(groups)


def has_changes(fields: Fields) -> bool:
    return any(field.is_changed for field in fields.values())


def put(table: Keys, key: str, value: Any) -> None:
    """Set a key, under whatever spelling the table has for it. An empty value removes it."""
    key = next((other for other in table if match_key(other) == match_key(key)), key)
    if value in ("", {}, []):
        table.pop(key, None)
    else:
        table[key] = value


def value_of(key: str, fields: Fields, kind: Kind) -> Any:
    """Return one field's value as its kind writes it, or the table or list that several make."""
    if "" not in fields:
        table = _amounts(fields)
        return list(table.values()) if kind.many else table
    text = fields[""].value
    if key in TEXT_KEYS and not kind.many:
        return text
    return kind.typed(with_plain_dice(text) if kind.worked else text)


def _amounts(fields: Fields) -> Any:
    """Return a number, perhaps with its note; or a table of those that are filled in."""
    if "" not in fields:
        inner = {name: _amounts(own) for name, own in by_head(fields).items()}
        return {name: value for name, value in inner.items() if value not in ("", {})}
    if found := _NUMBER_WITH_NOTE.fullmatch(fields[""].value):
        return {"value": number_or_text(found["number"]), "note": found["note"]}
    return number_or_text(fields[""].value)


def updated(earlier: Any, fields: Fields) -> Any:
    """Return what was typed, or a count of ticks, or the earlier table with such changes in it."""
    if "" in fields:
        return number_or_text(_OUT_OF_FULL.sub(r"\g<left>", fields[""].value))
    if all(name.isdecimal() and box.value in ("", TICK) for name, box in fields.items()):
        return sum(box.value == TICK for box in fields.values()) or ""
    table = dict(earlier) if isinstance(earlier, dict) else {}
    for key, own in by_head(fields).items():
        if has_changes(own):
            before = (value for typed, value in table.items() if match_key(typed) == match_key(key))
            put(table, key, updated(next(before, None), own))
    return table
