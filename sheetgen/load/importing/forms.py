"""Turns a filled-in sheet into a character's keys. Each field is named by the key that it holds.

Only what the player changed is applied to the keys that the sheet was printed from, since what is
printed has the catalogue's numbers, packages' gifts and effects worked into it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any

from sheetgen.character.values import Values
from sheetgen.formats.forms import TICK
from sheetgen.formats.heading_rows import DASHES
from sheetgen.formats.nodes import Keys
from sheetgen.game.cells import number_or_text
from sheetgen.game.fields import Column, Field
from sheetgen.game.game import Game
from sheetgen.game.kinds import KINDS
from sheetgen.game.ratings import Group
from sheetgen.load.character.items import pick_columns
from sheetgen.load.editing.changes import with_advances
from sheetgen.load.entries.checking import check_character
from sheetgen.load.importing.form_fields import (
    NO_FIELD,
    Fields,
    by_head,
    has_changes,
    put,
    updated,
    value_of,
)
from sheetgen.load.importing.form_rows import FormRows, RowChanges
from sheetgen.load.importing.plain_keys import as_list, with_notes
from sheetgen.names import match_key, to_id

_NOT_KEYS = ("game", "source", "derived")  # the hidden fields, and the player's own sums
_TRIAL = "on trial"  # the date of an advance that is made only to see what it starts from
_LEFT_ON_SPARE_LINE = re.compile(r"play\.(?P<group>\w+)\.(?P<line>[0-9]+)\.now")
_PICTURE = re.compile(r"!\[\[[^\]\n]*\]\]|!\[[^\]\n]*\]\([^)\n]*\)")  # in Markdown


class FilledSheet:
    """One character's fields. `source` is the keys that they were printed from: none, if blank."""

    def __init__(self, game: Game, source: Keys) -> None:
        self.game, self.keys = game, deepcopy(source)
        self.was_blank = not source
        self.new_things: dict[str, list[Any]] = {}  # by the key of their list
        self.strays: list[str] = []  # what has no key, and goes into the notes

    def read(self, fields: Fields) -> Keys:
        """Return the character's keys, with all that was typed or ticked."""
        for key, own in by_head(self._with_spare_lines_named(fields)).items():
            if key not in _NOT_KEYS and has_changes(own):
                self._read_key(key, own)
        for key, things in self.new_things.items():
            if things and key in self.game.catalogue:
                self._drop_copied_sums(self.game.fields[key])
        return with_notes(self.keys, self.strays)

    def _with_spare_lines_named(self, fields: Fields) -> Fields:
        """Move what is left of a rating on a spare line, such as a new bond, under `current`.

        Its field could only be numbered, since the rating had no name when the form was printed.
        """
        renamed = {}
        for key in fields:
            found = _LEFT_ON_SPARE_LINE.fullmatch(key)
            if found and found["group"] in self.game.ratings:
                name = fields.get(f"{found['group']}.{found['line']}.name", NO_FIELD).value
                if to_id(name):
                    renamed[key] = f"current.{found['group']}.{to_id(name)}"
        return {renamed.get(key, key): field for key, field in fields.items()}

    def _read_key(self, key: str, fields: Fields) -> None:
        """Read the fields of one of the character's keys, as its sort of value needs."""
        game, field = self.game, self.game.fields.get(key)
        is_package = any(package.id == key for package in game.all_packages)
        is_table = isinstance(self.keys.get(key, {}), dict)
        is_numbered = any(map(str.isdecimal, by_head(fields)))
        if key in game.ratings and is_table:
            self._ratings(game.ratings[key], fields)
        elif key in game.picks:
            self._picks(key, fields)
        elif (key in game.fixed_rows and not is_numbered) or (key == "current" and not field):
            if is_table:
                put(self.keys, key, updated(self.keys.get(key), fields))
            else:
                self._keep_as_notes(fields)
        elif field and field.columns:
            self._things(field, fields)
        elif key == "gear":
            self._gear(fields)
        elif key == "notes":
            self._notes(fields)
        elif field or is_package or key in ("name", "player", "description"):
            kind = field.kind if field else KINDS["list" if game.is_a_list(key) else "text"]
            put(self.keys, key, value_of(key, fields, kind))
        else:
            self._keep_as_notes(fields)

    def _keep_as_notes(self, fields: Fields) -> None:
        """Keep what was typed or ticked in these fields as lines for the notes."""
        for field in fields.values():
            if field.is_changed and field.value:
                is_tick = field.value == TICK
                self.strays.append(field.label if is_tick else f"{field.label}: {field.value}")

    def _ratings(self, group: Group, fields: Fields) -> None:
        """Read a group's printed ratings, which go by their ids, and its numbered spare lines."""
        table = self.keys.setdefault(group.id, {})
        for head, line in by_head(fields).items():
            name = line.get("name", NO_FIELD).value or ("" if head.isdecimal() else head)
            number = line.get("rating", NO_FIELD).value or line.get("", NO_FIELD).value
            note = line.get("note", NO_FIELD).value
            if note and head in group.list and group.list[head].specialised:
                name, note = f"{group.list[head].name} ({note})", ""
            if not has_changes(line) or (number in DASHES and head in group.list and not note):
                continue
            if not name or (self.was_blank and match_key(name) in map(match_key, table)):
                self._keep_as_notes(line)
            elif self.was_blank:
                rating = number_or_text(number)
                table[name] = {"rating": rating, "note": note} if note else rating
            else:
                self._log_rise(to_id(group.singular), name, number)

    def _log_rise(self, key: str, name: str, number: str) -> None:
        """Log a rating on a character's own sheet as an advance, since it was learned in play."""
        values = self._values(with_advances(self.keys, [{key: name, "gain": 0, "date": _TRIAL}]))
        tried = (advance.rating for advance in values.character.advances if advance.date == _TRIAL)
        rating = next(tried, "")
        was, now = values.ratings.get(rating), number_or_text(number.rstrip("% "))
        # Where the gain can't be told, what is written is an error for `check` to point at.
        gain = now - was if isinstance(now, int) and was is not None else f"up to {number}"
        advance: Keys = {key: name, "gain": gain}
        if rating in values.character.learned and values.character.learned[rating].kind:
            advance["new"] = True  # a speciality on a spare line is no renamed one
        self.keys = with_advances(self.keys, [advance])

    def _picks(self, key: str, fields: Fields) -> None:
        """Read a list of picks. One that is added to a character's own sheet is an advance."""
        pick = self.game.picks[key]
        changes = self._rows(key, pick_columns(self.game, pick), by_head(fields).values())
        kept, added = changes.kept, changes.replacements + changes.added
        if pick.bonus is not None and pick.of:
            column = to_id(self.game.ratings[pick.of].singular)
            kept = [_as_speciality(item, column) for item in kept]
            added = [_as_speciality(item, column) for item in added]
        if self.was_blank:
            self.keys[key] = kept + added
        else:
            self.keys[key] = kept
            self.keys = with_advances(self.keys, [{to_id(pick.singular): item} for item in added])

    def _things(self, field: Field, fields: Fields) -> None:
        """Read a list of things, or the boxes of a single one, which have no row number."""
        rows = by_head(fields)
        numbered = rows.values() if all(map(str.isdecimal, rows)) else [fields]
        changes = self._rows(field.id, field.columns, numbered)
        added, found = changes.added, changes.replacements
        if self._is_closed(field.id):
            added, found = [], found + added
        self.new_things[field.id] = added
        self._put_things(field, changes.kept + added)
        self.keys = with_advances(self.keys, [{"found": {field.id: thing}} for thing in found])

    def _is_closed(self, key: str) -> bool:
        """Say whether a list was chosen or paid for at creation, so that changes are logged."""
        is_bought = any(key in budget.pays_for for budget in self.game.budgets.values())
        return not self.was_blank and (is_bought or key in self.game.picks)

    def _put_things(self, field: Field, things: list[Any]) -> None:
        put(self.keys, field.id, things[0] if field.single and len(things) == 1 else things)

    def _rows(self, key: str, columns: Mapping[str, Column], rows: Iterable[Fields]) -> RowChanges:
        """Return the changes to one list's rows, and log those that are gone as lost."""
        reader = FormRows(self.game.catalogue.get(key, {}), columns)
        changes = reader.applied(
            as_list(self.keys.get(key)), list(rows), may_remove=not self._is_closed(key)
        )
        for name in changes.gone:
            self._strike_out(name.label, name.printed)
        return changes

    def _strike_out(self, label: str, name: str) -> None:
        """Log the loss of a thing that can't simply be taken out of its list."""
        keys = with_advances(self.keys, [{"lost": name}])
        advances = check_character(self.game, keys).character.advances
        if advances and advances[-1].lost and advances[-1].holder:
            self.keys = keys
        else:
            self.strays.append(f"{label}: {name} was struck out")

    def _drop_copied_sums(self, field: Field) -> None:
        """Let each new thing from the catalogue follow its formulas, where the player only did."""
        values, things = self._values(self.keys), as_list(self.keys.get(field.id))
        read = values.character.things.get(field.id, ())
        if field.id in values.character.unread or len(read) < len(things):
            return
        rows = FormRows(self.game.catalogue[field.id], field.columns)
        for index, thing in enumerate(things):
            if thing in self.new_things[field.id]:
                things[index] = rows.without_copied_sums(thing, read[index], values)
        self._put_things(field, things)

    def _values(self, keys: Keys) -> Values:
        return Values(self.game, check_character(self.game, keys).character).now

    def _gear(self, fields: Fields) -> None:
        """Add to the gear the lines that are new, and take away those that are gone."""
        printed = Counter(_lines(field.printed for field in fields.values()))
        typed = Counter(filter(None, map(str.strip, _lines(f.value for f in fields.values()))))
        gear = as_list(self.keys.get("gear"))
        advances = (each for each in as_list(self.keys.get("advances")) if isinstance(each, dict))
        once_lost = {match_key(str(advance.get("lost"))) for advance in advances}
        for name in (printed - typed).elements():
            listed = next((item for item in gear if _on_one_line(item) == name), None)
            if listed is None or match_key(name) in once_lost:  # an advance counts on its place
                self._strike_out("Gear", name)
            else:
                gear.remove(listed)
        put(self.keys, "gear", [*gear, *(typed - printed).elements()])

    def _notes(self, fields: Fields) -> None:
        """Read the notes. Only an addition keeps their Markdown, but pictures always stay."""
        printed = _lines(field.printed for field in fields.values())
        lines = _lines(field.value for field in fields.values())
        before, after = "\n".join(printed), "\n".join(lines)
        if after.startswith(before):
            lines = after.removeprefix(before).strip().splitlines()
        elif Counter(printed) <= Counter(lines):
            lines = [line for line in lines if line not in printed]
        else:
            earlier = "\n".join(map(str, as_list(self.keys.get("notes"))))
            put(self.keys, "notes", "\n\n".join(_PICTURE.findall(earlier)))
        self.keys = with_notes(self.keys, lines)


def _lines(texts: Iterable[str]) -> list[str]:
    """Return the lines of several fields, one after the other."""
    return "\n".join(filter(None, texts)).splitlines()


def _on_one_line(item: Any) -> str:
    """Return a piece of gear as it is printed."""
    return " ".join(str(item.get("name", "") if isinstance(item, dict) else item).split())


def _as_speciality(item: Any, rating_column: str) -> Any:
    """Return a row with only a rating and a name as it is written in a file: Control (Boats)."""
    if isinstance(item, dict) and item.keys() == {"name", rating_column}:
        return f"{item[rating_column]} ({item['name']})"
    return item
