"""Applies the rows of a form's table, such as its weapons, to the list that it shows."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sheetgen.character.values import Values
from sheetgen.formats.forms import FormField
from sheetgen.formulas.formula import Formula
from sheetgen.game.fields import Column
from sheetgen.game.items import Item, from_shelf
from sheetgen.game.kinds import KINDS
from sheetgen.load.importing.form_fields import (
    NO_FIELD,
    Fields,
    by_head,
    has_changes,
    put,
    value_of,
)
from sheetgen.names import match_key, to_id


class RowChanges(NamedTuple):
    """What a player has done to one list."""

    kept: list[Any]  # the list's earlier items, as they now are
    added: list[Any]  # on lines that were empty
    gone: list[FormField]  # the names of things that must be logged as lost
    replacements: list[Any]  # for those of them that were changed, and not struck out


class _PrintedCell(NamedTuple):
    column: str
    text: str


def _shortest(item: dict[str, Any]) -> Any:
    """Return a thing as its name alone, if it has nothing else."""
    return item["name"] if list(item) == ["name"] else item


def _name_field(row: Fields) -> FormField:
    return row.get("name") or row.get("") or NO_FIELD


class FormRows:
    """Reads the rows of one list. A row is known by the name that was printed in it."""

    def __init__(self, catalogue: Mapping[str, Item], columns: Mapping[str, Column]) -> None:
        self.catalogue, self.columns = catalogue, columns

    def applied(self, items: list[Any], rows: list[Fields], *, may_remove: bool) -> RowChanges:
        """Return what the player's changes to these rows make of the items.

        A row that is none of the items was given or found. If it changes, it is `gone`, as is an
        item that is struck out, unless `may_remove`.
        """
        items, changes = list(items), RowChanges([], [], [], [])
        unmatched = dict(enumerate(items))
        indexes = [self._take(_name_field(row).printed, unmatched) for row in rows]
        formulas: dict[_PrintedCell, str] = {}
        for row, index in zip(rows, indexes, strict=True):
            formulas |= self._formulas(row, None if index is None else items[index])
        for row, index in zip(rows, indexes, strict=True):
            if not has_changes(row):
                continue
            name = _name_field(row)
            is_struck_out = name.printed and not name.value
            if index is not None and not is_struck_out:
                items[index] = self._item(items[index], row, formulas)
            elif index is not None and may_remove:
                items[index] = None
            elif name.printed:
                changes.gone.append(name)
                if not is_struck_out:
                    changes.replacements.append(self._item(None, row, formulas))
            elif item := self._item(None, row, formulas):
                changes.added.append(item)
        changes.kept.extend(filter(None, items))
        return changes

    def _item(self, earlier: Any, row: Fields, formulas: Mapping[_PrintedCell, str]) -> Any:
        """Return the thing in a changed row. What its name still implies isn't written out."""
        name = _name_field(row)
        is_same = earlier and not name.is_changed and self._key(earlier) == self._key(name.value)
        item = {"name": earlier} if is_same else {}
        if isinstance(earlier, dict):
            item = dict(earlier)
        given = set(map(match_key, item))
        for head, fields in by_head(row).items():
            key = head or "name"
            if has_changes(fields) or (match_key(key) not in given and not is_same):
                kind = self.columns[key].kind if key in self.columns else KINDS["text"]
                formula = formulas.get(_PrintedCell(key, fields.get("", NO_FIELD).value))
                put(item, key, formula or value_of(key, fields, kind))
        listed = from_shelf(self.catalogue, name.printed)
        if listed and listed.adds and not from_shelf(self.catalogue, name.value):
            item = {"name": name.value, "adds": dict(listed.adds)} | item  # renamed, but the same
        return _shortest(item)

    def _key(self, item: Any) -> str:
        """Return what all of a thing's names have in common, with the one that `[labels]` gives."""
        entries = item.items() if isinstance(item, dict) else [("name", item)]
        name = next((str(value) for key, value in entries if match_key(key) == "name"), "")
        listed = from_shelf(self.catalogue, name)
        return match_key(listed.id if listed else name)

    def _take(self, name: str, unmatched: dict[int, Any]) -> int | None:
        """Remove the first item that was printed under this name, and return its index.

        Failing that, it is an item written as a line that holds the name, such as `Knife 1d6`.
        """
        if not name:
            return None
        wanted = self._key(name)
        named = [index for index, item in unmatched.items() if self._key(item) == wanted]
        named += (
            index
            for index, item in unmatched.items()
            if isinstance(item, str)
            and wanted in self._key(item)
            and not from_shelf(self.catalogue, item)
        )
        if not named:
            return None
        del unmatched[named[0]]
        return named[0]

    def _formulas(self, row: Fields, item: Any) -> dict[_PrintedCell, str]:
        """Return the formula behind each of a row's printed cells.

        So a weapon that is renamed, or moved to another row, goes on following its owner's values.
        """
        listed = from_shelf(self.catalogue, _name_field(row).printed)
        cells = listed.cells if listed else {}
        texts = {key: cell.text for key, cell in cells.items() if isinstance(cell, Formula)}
        if isinstance(item, dict):
            texts |= {to_id(key): value for key, value in item.items() if isinstance(value, str)}
        keys = texts.keys() & row.keys() & self.columns.keys()
        return {_PrintedCell(key, row[key].printed): texts[key] for key in keys}

    def without_copied_sums(self, item: Any, read: Item, values: Values) -> Any:
        """Return a new thing without the cells that the player only worked out from the catalogue.

        `read` is the same thing, as the reader took it.
        """
        listed = from_shelf(self.catalogue, read.name)
        if not (isinstance(item, dict) and listed):
            return item
        scope = values.scope | read.numbers
        for key, cell in listed.cells.items():
            if isinstance(cell, Formula):
                column = self.columns[key]
                by_the_rules = column.kind.worked_out(cell, column, values.game, scope)
                as_typed = column.kind.worked_out(read.cells[key], column, values.game, scope)
                if as_typed == by_the_rules:
                    put(item, key, "")
        return _shortest(item)
