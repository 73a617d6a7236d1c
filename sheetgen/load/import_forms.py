"""A filled-in sheet as a character's keys. Each field is named by the key that it holds.

Only what the player changed is applied to the keys that the sheet was printed from, since what is
printed has the catalogue's numbers, packages' gifts and effects worked into it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from sheetgen.character.values import Values
from sheetgen.formats.forms import TICK, FormField
from sheetgen.formats.nodes import node_of
from sheetgen.formulas.formula import Formula
from sheetgen.game.cells import number_or_text
from sheetgen.game.fields import Column
from sheetgen.game.game import Game
from sheetgen.game.items import Item
from sheetgen.game.kinds import KINDS, Kind
from sheetgen.load.characters import CharacterReader
from sheetgen.load.import_source import TEXTS, Keys, with_notes
from sheetgen.load.items import pick_columns
from sheetgen.names import match_key, to_id

Fields = dict[str, FormField]
_NOTHING = FormField("", "", "")
_TRIAL = "on trial"  # the date of an advance that is made only to see what it starts from
_DASHES = ("-", "–", "—", "−")  # in a rating's box, for none


def by_head(fields: Fields) -> dict[str, Fields]:
    """By the first part of their names, each under the rest of its name."""
    heads: dict[str, Fields] = defaultdict(dict)
    for name, field in fields.items():
        head, _, rest = name.partition(".")
        heads[head][rest] = field
    return dict(heads)


def _is_changed(fields: Fields) -> bool:
    return any(field.is_changed for field in fields.values())


def _lines(fields: Fields) -> tuple[list[str], list[str]]:
    """As they were printed, and as they are."""
    printed, now = ("\n".join(filter(None, (f[n] for f in fields.values()))) for n in (1, 0))
    return printed.splitlines(), now.splitlines()


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list) else [value] if value else []


def _put(table: Keys, key: str, value: Any) -> None:
    """In place of any other spelling of the key. Nothing takes the key away."""
    key = next((other for other in table if match_key(other) == match_key(key)), key)
    table[key] = value
    if value in ("", {}, []):
        del table[key]


class FilledSheet:
    def __init__(self, game: Game, source: Keys) -> None:
        self.game, self.keys, self.is_new = game, dict(source), not source
        self.strays: list[str] = []  # what has no key, and goes into the notes

    def read(self, fields: Fields) -> Keys:
        game, packages = self.game, {package.id for package in self.game.all_packages}
        for key, own in by_head(fields).items():
            field = game.fields.get(key)
            if key in ("game", "source", "derived") or not _is_changed(own):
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
                _put(self.keys, key, _cell(key, own, kind))
            else:
                self._stray(own)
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
                own.get(part, _NOTHING).value for part in ("name", "rating", "note")
            )
            name, number = (
                name or head * (not head.isdecimal()),
                number or own.get("", _NOTHING).value,
            )
            if note and head in listed and listed[head].specialised:
                name, note = f"{listed[head].name} ({note})", ""
            if not _is_changed(own) or (number in _DASHES and head in listed and not note):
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
        reader = CharacterReader(self.game, Path(), Path(), npc=False)
        tried = self.keys | {"advances": [*earlier, {key: name, "gain": 0, "date": _TRIAL}]}
        character = reader.read(node_of(tried, "", self.game.place))
        last = [advance for advance in character.advances if advance.date == _TRIAL]
        was = Values(self.game, character).now.ratings.get(last[0].rating) if last else None
        # Where the gain can't be told, what is written is an error for `check` to point at.
        gain = now - was if isinstance(now, int) and was is not None else f"up to {number}"
        self.keys["advances"] = [*earlier, {key: name, "gain": gain}]

    def _picks(self, key: str, fields: Fields) -> None:
        pick, before = self.game.picks[key], _listed(self.keys.get(key))
        kept, added = self._rows(key, before, by_head(fields), pick_columns(self.game, pick))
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
        kept, added = self._rows(key, _listed(self.keys.get(key)), rows, field.columns)
        things = kept + added
        _put(self.keys, key, things[0] if field.single and len(things) == 1 else things)

    def _fixed_rows(self, key: str, fields: Fields) -> None:
        if not isinstance(self.keys.get(key, {}), dict):
            self._stray(fields)
        else:
            _put(self.keys, key, _updated(self.keys.get(key), fields))

    def _rows(
        self, key: str, items: list[Any], rows: dict[str, Fields], columns: Mapping[str, Column]
    ) -> tuple[list[Any], list[Any]]:
        """The earlier items as they now are, and the new ones. A row is known by its name."""
        free, added = list(range(len(items))), []
        shelf = self.game.catalogue.get(key, {})
        formulas = dict(_formulas(items, rows, shelf, columns))
        for row in rows.values():
            name = row.get("name", row.get("", _NOTHING))
            at = _find(name.printed, items, free)
            if not _is_changed(row):
                continue
            item = dict(items[at]) if at is not None and isinstance(items[at], dict) else {}
            is_same = at is not None and not name.is_changed and _name(items[at]) == name.value
            given = set(map(match_key, item))
            for column, own in by_head(row).items():
                column = column or "name"
                if _is_changed(own) or (
                    match_key(column) not in given and (column == "name" or not is_same)
                ):
                    kind = columns[column].kind if column in columns else KINDS["text"]
                    typed = column, own.get("", _NOTHING).value
                    _put(item, column, formulas.get(typed) or _cell(column, own, kind))
            model = shelf.get(match_key(name.printed))
            if model and model.adds and match_key(name.value) not in shelf:  # under a new name
                item = {"name": name.value, "adds": dict(model.adds)} | item
            now = item["name"] if [*item] == ["name"] else item
            if name.printed and not name.value:
                now = None
            if at is not None:
                items[at] = now
            elif now:
                added.append(now)
            else:
                self.strays.append(f"{name.label}: {name.printed} was struck out")
        return [item for item in items if item], added

    def _gear(self, fields: Fields) -> None:
        printed, now = _lines(fields)
        own = (" ".join(str(item).split()) for item in _listed(self.keys.get("gear")))
        gifts, gear = Counter(printed) - Counter(own), []  # a package's
        for item in filter(None, map(str.strip, now)):
            gifts[item] -= 1
            gear += [item] if gifts[item] < 0 else []
        _put(self.keys, "gear", gear)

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
        _put(self.keys, "current", _updated(self.keys.get("current"), fields))


def _formulas(
    items: list[Any], rows: dict[str, Fields], shelf: Mapping[str, Item], columns: Iterable[str]
) -> Iterator[tuple[tuple[str, str], Any]]:
    """Each column and text that was printed from a formula, with that formula. So a weapon that is
    renamed, or moved to another row, goes on following its owner's damage modifier."""
    for row in rows.values():
        name = match_key(row.get("name", _NOTHING).printed)
        own = next((i for i in items if isinstance(i, dict) and match_key(_name(i)) == name), {})
        listed = shelf[name].cells if name in shelf else {}
        cells = {key: cell.text for key, cell in listed.items() if isinstance(cell, Formula)}
        cells |= {to_id(key): value for key, value in own.items() if isinstance(value, str)}
        for column in (column for column in columns if column in cells and column in row):
            yield (column, row[column].printed), cells[column]


def _updated(earlier: Any, fields: Fields) -> Any:
    """What was typed, or a count of ticks, or the earlier table with such changes in it."""
    if "" in fields:  # perhaps as 30/45
        return number_or_text(re.sub(r"^(-?[0-9]+) */ *[0-9]+$", r"\1", fields[""].value))
    if all(name.isdecimal() and box.value in ("", TICK) for name, box in fields.items()):
        return sum(bool(box.value) for box in fields.values()) or ""
    table = dict(earlier) if isinstance(earlier, dict) else {}
    for key, own in by_head(fields).items():
        if _is_changed(own):
            before = next((v for k, v in table.items() if match_key(k) == match_key(key)), None)
            _put(table, key, _updated(before, own))
    return table


def _cell(key: str, fields: Fields, kind: Kind) -> Any:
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


def _name(item: Any) -> str:
    pairs = item.items() if isinstance(item, dict) else [("name", item)]
    return " ".join(next((str(v) for k, v in pairs if match_key(k) == "name"), "").split())


def _find(name: str, items: list[Any], free: list[int]) -> int | None:
    """Takes the first free item of this name; or else one in shorthand, as `Knife 1d6` is."""
    names = {index: match_key(_name(items[index])) for index in free if name}
    alike = [index for index, own in names.items() if own == match_key(name)]
    alike += [i for i, own in names.items() if isinstance(items[i], str) and match_key(name) in own]
    if alike:
        free.remove(alike[0])
    return alike[0] if alike else None


def _speciality(item: Any, column: str) -> Any:
    if isinstance(item, dict) and item.keys() == {"name", column}:
        return f"{item[column]} ({item['name']})"
    return item
