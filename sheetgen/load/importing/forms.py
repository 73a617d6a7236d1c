"""A filled-in sheet as a character's keys. Each field is named by the key that it holds.

Only what the player changed is applied to the keys that the sheet was printed from, since what is
printed has the catalogue's numbers, packages' gifts and effects worked into it.
"""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sheetgen.character.values import Values
from sheetgen.formats.forms import TICK
from sheetgen.formats.nodes import node_of
from sheetgen.game.cells import number_or_text
from sheetgen.game.fields import Column
from sheetgen.game.game import Game
from sheetgen.game.kinds import KINDS
from sheetgen.load.character.items import pick_columns
from sheetgen.load.character.reader import CharacterReader
from sheetgen.load.importing.form_rows import (
    NOTHING,
    Fields,
    Rows,
    by_head,
    has_changes,
    put,
    value_of,
)
from sheetgen.load.importing.plain_keys import Keys, with_notes
from sheetgen.names import match_key, to_id

_TRIAL = "on trial"  # the date of an advance that is made only to see what it starts from
_DASHES = ("-", "–", "—", "−")  # in a rating's box, for none


def _lines(fields: Fields) -> tuple[list[str], list[str]]:
    """As they were printed, and as they are."""
    printed, now = ("\n".join(filter(None, (f[n] for f in fields.values()))) for n in (1, 0))
    return printed.splitlines(), now.splitlines()


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list) else [value] if value else []


class FilledSheet:
    def __init__(self, game: Game, source: Keys) -> None:
        self.game, self.keys, self.is_new = game, dict(source), not source
        self.added: dict[str, list[Any]] = {}  # the new things in each list
        self.strays: list[str] = []  # what has no key, and goes into the notes

    def read(self, fields: Fields) -> Keys:
        game, packages = self.game, {package.id for package in self.game.all_packages}
        for key, own in by_head(fields).items():
            field = game.fields.get(key)
            if key in ("game", "source", "derived") or not has_changes(own):
                continue
            if key in game.ratings and isinstance(self.keys.get(key, {}), dict):
                self._ratings(key, own)
            elif key in game.picks:
                self._picks(key, own)
            elif field and key in game.fixed_rows and not any(map(str.isdecimal, by_head(own))):
                self._fixed_rows(key, own)
            elif field and field.columns:
                self._things(key, own)
            elif key in ("gear", "notes", "current"):
                {"gear": self._gear, "notes": self._notes, "current": self._current}[key](own)
            elif field or key in ("name", "player", "description") or key in packages:
                kind = field.kind if field else KINDS["list" if game.is_a_list(key) else "text"]
                put(self.keys, key, value_of(key, own, kind))
            else:
                self._stray(own)
        for key in (key for key in game.fields if self.added.get(key) and key in game.catalogue):
            self._unfreeze(key)
        return with_notes(self.keys, self.strays)

    def _stray(self, fields: Fields) -> None:
        changed = (field for field in fields.values() if field.is_changed and field.value)
        self.strays += [f.label if f.value == TICK else f"{f.label}: {f.value}" for f in changed]

    def _table(self, key: str) -> Keys:
        table = self.keys.get(key)
        self.keys[key] = table = dict(table) if isinstance(table, dict) else {}
        return table

    def _ratings(self, key: str, fields: Fields) -> None:
        table, listed = self._table(key), self.game.ratings[key].list
        for head, own in by_head(fields).items():
            name, number, note = (
                own.get(part, NOTHING).value for part in ("name", "rating", "note")
            )
            name, number = (
                name or head * (not head.isdecimal()),
                number or own.get("", NOTHING).value,
            )
            if note and head in listed and listed[head].specialised:
                name, note = f"{listed[head].name} ({note})", ""
            if not has_changes(own) or (number in _DASHES and head in listed and not note):
                continue
            if not name or (match_key(name) in map(match_key, table) and self.is_new):
                self._stray(own)
            elif self.is_new:
                rating = number_or_text(number)
                table[name] = {"rating": rating, "note": note} if note else rating
            else:
                self._rise(to_id(self.game.ratings[key].singular), name, number)

    def _rise(self, key: str, name: str, number: str) -> None:
        """What is written on a character's own sheet was learned in play."""
        earlier, now = _listed(self.keys.get("advances")), number_or_text(number.rstrip("% "))
        tried = {key: name, "gain": 0, "date": _TRIAL}
        values = self._values(self.keys | {"advances": [*earlier, tried]})
        own = (advance.rating for advance in values.character.advances if advance.date == _TRIAL)
        was = values.ratings.get(next(own, ""))
        # Where the gain can't be told, what is written is an error for `check` to point at.
        gain = now - was if isinstance(now, int) and was is not None else f"up to {number}"
        self.keys["advances"] = [*earlier, {key: name, "gain": gain}]

    def _picks(self, key: str, fields: Fields) -> None:
        pick = self.game.picks[key]
        kept, added = self._rows(key, pick_columns(self.game, pick), by_head(fields))
        if pick.bonus is not None and pick.of:
            column = to_id(self.game.ratings[pick.of].singular)
            kept, added = ([_speciality(item, column) for item in part] for part in (kept, added))
        if added and not self.is_new:  # it was gained in play
            gains = [{to_id(pick.singular): item} for item in added]
            self.keys["advances"], added = _listed(self.keys.get("advances")) + gains, []
        self.keys[key] = kept + added

    def _things(self, key: str, fields: Fields) -> None:
        field, rows = self.game.fields[key], by_head(fields)
        rows = rows if all(map(str.isdecimal, rows)) else {"1": fields}
        kept, added = self._rows(key, field.columns, rows)
        things = kept + added
        put(self.keys, key, things[0] if field.single and len(things) == 1 else things)

    def _fixed_rows(self, key: str, fields: Fields) -> None:
        if not isinstance(self.keys.get(key, {}), dict):
            self._stray(fields)
        else:
            put(self.keys, key, _updated(self.keys.get(key), fields))

    def _rows(
        self, key: str, columns: Mapping[str, Column], fields: dict[str, Fields]
    ) -> tuple[list[Any], list[Any]]:
        rows = Rows(self.game.catalogue.get(key, {}), columns)
        kept, added = rows.applied(_listed(self.keys.get(key)), fields)
        self.strays += (f"{text} was struck out" for text in rows.struck_out)
        self.added[key] = added
        return kept, added

    def _unfreeze(self, key: str) -> None:
        values, field = self._values(self.keys), self.game.fields[key]
        rows = Rows(self.game.catalogue[key], field.columns)
        things = _listed(self.keys.get(key))
        read = values.character.things.get(key, ())
        if key not in values.character.unread and len(read) >= len(things):
            things = [
                rows.unfrozen(thing, item, values) if thing in self.added[key] else thing
                for thing, item in zip(things, read, strict=False)
            ]
            put(self.keys, key, things[0] if field.single and len(things) == 1 else things)

    def _values(self, keys: Keys) -> Values:
        reader = CharacterReader(self.game, Path(), Path(), npc=False)
        return Values(self.game, reader.read(node_of(keys, "", self.game.place))).now

    def _gear(self, fields: Fields) -> None:
        printed, now = _lines(fields)
        own = (" ".join(str(item).split()) for item in _listed(self.keys.get("gear")))
        gifts, gear = Counter(printed) - Counter(own), []  # a package's
        for item in filter(None, map(str.strip, now)):
            gifts[item] -= 1
            gear += [item] if gifts[item] < 0 else []
        put(self.keys, "gear", gear)
        self.strays += (f"Gear: {item} was struck out" for item in +gifts)

    def _notes(self, fields: Fields) -> None:
        """Their Markdown is kept if they were only added to. If not, their pictures still are."""
        printed, now = _lines(fields)
        before, after = "\n".join(printed), "\n".join(now)
        if after.startswith(before):
            now = after.removeprefix(before).strip().splitlines()
        elif not Counter(printed) - Counter(now):
            now = [line for line in now if line not in set(printed)]
        else:
            old = "\n".join(map(str, _listed(self.keys.get("notes"))))
            self.keys["notes"] = re.findall(r"!\[\[[^\]\n]*\]\]|!\[[^\]\n]*\]\([^)\n]*\)", old)
        self.keys = with_notes(self.keys, now)

    def _current(self, fields: Fields) -> None:
        put(self.keys, "current", _updated(self.keys.get("current"), fields))


def _updated(earlier: Any, fields: Fields) -> Any:
    """What was typed, or a count of ticks, or the earlier table with such changes in it."""
    if "" in fields:  # perhaps as 30/45
        return number_or_text(re.sub(r"^(-?[0-9]+) */ *[0-9]+$", r"\1", fields[""].value))
    if all(name.isdecimal() and box.value in ("", TICK) for name, box in fields.items()):
        return sum(bool(box.value) for box in fields.values()) or ""
    table = dict(earlier) if isinstance(earlier, dict) else {}
    for key, own in by_head(fields).items():
        if has_changes(own):
            before = next((v for k, v in table.items() if match_key(k) == match_key(key)), None)
            put(table, key, _updated(before, own))
    return table


def _speciality(item: Any, column: str) -> Any:
    if isinstance(item, dict) and item.keys() == {"name", column}:
        return f"{item[column]} ({item['name']})"
    return item
