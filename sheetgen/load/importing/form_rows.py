"""A form's fields as values, and its rows as a list of things."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from sheetgen.character.values import Values
from sheetgen.formats.forms import FormField
from sheetgen.formulas.formula import Formula
from sheetgen.game.cells import number_or_text
from sheetgen.game.fields import Column
from sheetgen.game.items import Item, from_shelf
from sheetgen.game.kinds import KINDS, Kind
from sheetgen.load.importing.plain_keys import TEXTS, Keys
from sheetgen.names import match_key, to_id

Fields = dict[str, FormField]
NOTHING = FormField("", "", "")


def by_head(fields: Fields) -> dict[str, Fields]:
    """By the first part of their names, each under the rest of its name."""
    heads: dict[str, Fields] = defaultdict(dict)
    for name, field in fields.items():
        head, _, rest = name.partition(".")
        heads[head][rest] = field
    return dict(heads)


def has_changes(fields: Fields) -> bool:
    return any(field.is_changed for field in fields.values())


def put(table: Keys, key: str, value: Any) -> None:
    """In place of any other spelling of the key. Nothing takes the key away."""
    key = next((other for other in table if match_key(other) == match_key(key)), key)
    table[key] = value
    if value in ("", {}, []):
        del table[key]


def value_of(key: str, fields: Fields, kind: Kind) -> Any:
    """One field's value, or the table that several make."""
    if "" in fields:
        return fields[""].value if key in TEXTS and not kind.many else kind.typed(fields[""].value)
    table = _amounts(fields)
    return [*table.values()] if kind.many else table


def _amounts(fields: Fields) -> Any:
    if "" not in fields:
        inner = {name: _amounts(own) for name, own in by_head(fields).items()}
        return {name: value for name, value in inner.items() if value not in ("", {})}
    if noted := re.fullmatch(r"([0-9]+) *\((.*)\)", fields[""].value):
        return {"value": number_or_text(noted[1]), "note": noted[2]}
    return number_or_text(fields[""].value)


class Rows:
    """Of one list. A row is known by its name."""

    def __init__(self, shelf: Mapping[str, Item], columns: Mapping[str, Column]) -> None:
        self.shelf, self.columns = shelf, columns
        self.struck_out: list[str] = []  # what the file doesn't have, since a package gave it

    def applied(self, items: list[Any], rows: dict[str, Fields]) -> tuple[list[Any], list[Any]]:
        """The earlier items as they now are, and the new ones."""
        free, added = list(range(len(items))), []
        formulas = dict(self._formulas(items, rows))
        for row in rows.values():
            name = row.get("name", row.get("", NOTHING))
            at = self._find(name.printed, items, free)
            if not has_changes(row):
                continue
            now = None
            if name.value or not name.printed:
                now = self._item(None if at is None else items[at], name, row, formulas)
            if at is not None:
                items[at] = now
            elif now:
                added.append(now)
            else:
                self.struck_out.append(f"{name.label}: {name.printed}")
        return [item for item in items if item], added

    def _item(self, was: Any, name: FormField, row: Fields, formulas: dict[Any, Any]) -> Any:
        is_same = was and not name.is_changed and self._key(was) == self._key(name.value)
        item = dict(was) if isinstance(was, dict) else {"name": was} if is_same else {}
        given = set(map(match_key, item))
        for key, own in by_head(row).items():
            key = key or "name"
            if has_changes(own) or (match_key(key) not in given and not is_same):
                kind = self.columns[key].kind if key in self.columns else KINDS["text"]
                typed = key, own.get("", NOTHING).value
                put(item, key, formulas.get(typed) or value_of(key, own, kind))
        model = from_shelf(self.shelf, name.printed)
        if model and model.adds and not from_shelf(self.shelf, name.value):  # under a new name
            item = {"name": name.value, "adds": dict(model.adds)} | item
        return item["name"] if [*item] == ["name"] else item

    def _key(self, item: Any) -> str:
        """The same for each of its names, such as the one that `[labels]` gives it."""
        pairs = item.items() if isinstance(item, dict) else [("name", item)]
        name = next((str(value) for key, value in pairs if match_key(key) == "name"), "")
        return match_key(model.id if (model := from_shelf(self.shelf, name)) else name)

    def _find(self, name: str, items: list[Any], free: list[int]) -> int | None:
        """Takes the first free item of this name; or else one in shorthand, as `Knife 1d6` is."""
        keys, wanted = {index: self._key(items[index]) for index in free if name}, self._key(name)
        alike = [index for index, own in keys.items() if own == wanted]
        written = (index for index in keys if isinstance(items[index], str))
        alike += (i for i in written if wanted in keys[i] and not from_shelf(self.shelf, items[i]))
        if alike:
            free.remove(alike[0])
        return alike[0] if alike else None

    def _formulas(self, items: list[Any], rows: dict[str, Fields]) -> Iterator[tuple[Any, Any]]:
        """Each column and text that was printed from a formula, with that formula. So a weapon that
        is renamed, or moved to another row, goes on following its owner's damage modifier."""
        free = list(range(len(items)))
        for row in rows.values():
            model = from_shelf(self.shelf, name := row.get("name", NOTHING).printed)
            at, listed = self._find(name, items, free), model.cells if model else {}
            own = items[at] if at is not None and isinstance(items[at], dict) else {}
            cells = {key: cell.text for key, cell in listed.items() if isinstance(cell, Formula)}
            cells |= {to_id(key): value for key, value in own.items() if isinstance(value, str)}
            for key in cells.keys() & row.keys() & self.columns.keys():
                yield (key, row[key].printed), cells[key]

    def unfrozen(self, item: Any, read: Item, values: Values) -> Any:
        """Less what the player only worked out from the catalogue's formula, and copied in."""
        if not (isinstance(item, dict) and (model := from_shelf(self.shelf, read.name))):
            return item
        for key, cell in model.cells.items():
            column, scope = self.columns[key], values.scope | read.numbers
            both = (cell, read.cells[key]) if isinstance(cell, Formula) else ()
            if len({column.kind.worked_out(c, column, values.game, scope) for c in both}) == 1:
                put(item, key, "")
        return item["name"] if [*item] == ["name"] else item
