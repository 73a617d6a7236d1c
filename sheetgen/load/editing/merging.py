"""Merges three versions of a character's keys: as handed out, as they came back, and as they are.

Only what differs between the first two is applied to the third. So the game master's later changes
stay, and so does whatever was never handed out.
"""

import datetime
from collections.abc import Callable
from typing import Any, NamedTuple

from sheetgen.formats import toml_text
from sheetgen.formats.nodes import Keys
from sheetgen.names import match_key, quoted

_LONGEST_SHOWN = 70  # letters of a value, in a message


class Merge(NamedTuple):
    keys: Keys
    changes: list[str]  # each in words, such as "gear: added "Rope""
    conflicts: list[str]  # likewise, each thing that both sides changed. It stays as it is now


class _Present(NamedTuple):
    """A value as the file has it now."""

    whole: Any
    public: Any  # as it would be handed out. A list has the same length in both


_MISSING = _Present(None, None)


def merge(
    before: Keys,
    after: Keys,
    now: Keys,
    public_now: Keys | None = None,
    key_id: Callable[[str], str] = match_key,
) -> Merge:
    """Apply to `now` what changed from `before` to `after`.

    `public_now` is `now` without its secrets, for comparing with versions that had none.
    `key_id` gives what every spelling of one key has in common.
    """
    merger = _Merger(key_id)
    present = _Present(now, now if public_now is None else public_now)
    return Merge(merger.tables("", before, after, present), merger.changes, merger.conflicts)


def _as_list(value: Any) -> list[Any]:
    """Return a value as a list, since one value may stand for a list of one."""
    if isinstance(value, list):
        return value
    return [] if value is None else [value]


def _as_table(item: Any) -> Any:
    """Return an item as a table, since a name alone stands for a table with only that name."""
    return {"name": item} if isinstance(item, str) else item


def _name_of(item: Any) -> str:
    """Return what tells an item from the others of its list, or "" if it has no name."""
    table = _as_table(item)
    if not isinstance(table, dict):
        return ""
    names = (value for key, value in table.items() if match_key(key) == "name")
    return match_key(str(next(names, "")))


def _shown(value: Any) -> str:
    """Return a value as a message shows it: on one line, and cut short if it is long."""
    if value is None:
        return "nothing"
    if isinstance(value, str):
        return quoted(" ".join(value.split()))
    text = toml_text.value(value)
    return text if len(text) <= _LONGEST_SHOWN else f"{text[: _LONGEST_SHOWN - 3]}..."


class _Merger:
    """Merges value by value. None stands for a key that isn't there."""

    def __init__(self, key_id: Callable[[str], str]) -> None:
        self.key_id = key_id
        self.changes: list[str] = []
        self.conflicts: list[str] = []

    def values(self, where: str, before: Any, after: Any, now: _Present) -> Any:
        """Return one merged value. `where` is its dotted key, for messages."""
        if self._meaning(before) == self._meaning(after) or self._is(now, after):
            return now.whole
        given = [value for value in (before, after, now.whole) if value is not None]
        if any(isinstance(value, list) for value in given):
            return self._lists(where, _as_list(before), _as_list(after), now)
        if all(isinstance(value, dict) for value in given):
            return self.tables(f"{where}.", before or {}, after or {}, now) or None
        if where == "notes" and (added := self._addition(before, after, now)) is not None:
            return added
        if self._is(now, before):
            was = "" if before is None else f"{_shown(before)} is "
            self.changes.append(f"{where}: {was}now {_shown(after)}")
            return after
        self._conflict(where, before, after, now.public)
        return now.whole

    def tables(self, prefix: str, before: Keys, after: Keys, now: _Present) -> Keys:
        """Return a merged table, whose keys keep the file's spelling and order."""
        merged, public = dict(now.whole or {}), now.public or {}
        old, new, present = map(self._spellings, (before, after, merged))
        for key_id, typed in (old | new).items():
            key = present.get(key_id, typed)
            value = self.values(
                prefix + (key if prefix else key_id),
                before[old[key_id]] if key_id in old else None,
                after[new[key_id]] if key_id in new else None,
                _Present(merged.get(key), public.get(key)),
            )
            if value is None:
                merged.pop(key, None)
            else:
                merged[key] = value
        return merged

    def _spellings(self, table: Keys) -> dict[str, str]:
        """Return each of a table's keys as it is spelt there, by its id."""
        return {self.key_id(key): key for key in table}

    def _addition(self, before: Any, after: Any, now: _Present) -> str | None:
        """Return the notes with what was added at their end, or None if more than that changed."""
        old, new, present = (str(text or "").rstrip() for text in (before, after, now.whole))
        if not new.startswith(old):
            return None
        added = new.removeprefix(old)
        since = str(now.public or "").removeprefix(old)  # an earlier import may have added it
        if since.startswith(added) or f"\n{added.strip()}\n" in f"\n{since}\n":
            return str(now.whole)
        self.changes.append(f"notes: added {_shown(added)}")
        # Only text that ends as it did can be carried on in the same paragraph.
        return (present + added if present == old else f"{present}\n\n{added.strip()}").lstrip()

    def _lists(self, where: str, before: list[Any], after: list[Any], now: _Present) -> list[Any]:
        """Return a merged list. An item that has a name may be changed, and not only replaced."""
        public = _as_list(now.public)
        public += [None] * (len(_as_list(now.whole)) - len(public))
        items = dict(enumerate(map(_Present, _as_list(now.whole), public)))
        merged = {index: item.whole for index, item in items.items()}
        arrivals = dict(enumerate(after))
        departures = []
        for old in before:
            if self._take(arrivals, lambda new, old=old: self._same(old, new)) is None:
                departures.append(old)
            else:
                self._take(items, lambda item, old=old: self._is(item, old))
        for old in departures:
            self._change_item(where, old, arrivals, items, merged)
        # What is left of `items` was added to the file meanwhile, and comes before what arrives.
        result = [item for item in merged.values() if item is not None]
        keeps_places = not items
        for index, new in arrivals.items():
            if self._take(items, lambda item, new=new: self._includes(item.whole, new)) is None:
                result.insert(index if keeps_places else len(result), new)
                self.changes.append(f"{where}: added {_shown(new)}")
        return result

    def _change_item(
        self,
        where: str,
        old: Any,
        arrivals: dict[int, Any],
        items: dict[int, _Present],
        merged: dict[int, Any],
    ) -> None:
        """Deal with an item that didn't come back as it was: it was changed, or removed.

        Its later versions are taken from `arrivals` and `items`, and the result put in `merged`.
        """
        name = _name_of(old)
        arrival = self._take(arrivals, lambda new: bool(name) and _name_of(new) == name)
        present = self._take(items, lambda item: self._is(item, old)) or self._take(
            items, lambda item: bool(name) and _name_of(item.public) == name
        )
        if arrival and present:
            index, item = present
            label = f"{where}: {_as_table(arrival[1]).get('name', name)}: "
            tables = _Present(_as_table(item.whole), _as_table(item.public))
            table = self.tables(label, _as_table(old), _as_table(arrival[1]), tables)
            merged[index] = table["name"] if list(table) == ["name"] else table
        elif arrival:
            self._conflict(where, old, arrival[1], None)
        elif present and self._is(present[1], old):
            merged[present[0]] = None
            self.changes.append(f"{where}: removed {_shown(old)}")
        elif present:
            self._conflict(where, old, None, present[1].public)

    @staticmethod
    def _take(items: dict[int, Any], fits: Callable[..., bool]) -> tuple[int, Any] | None:
        """Remove the first item that fits, and return it with its index."""
        index = next((index for index, item in items.items() if fits(item)), None)
        return None if index is None else (index, items.pop(index))

    def _conflict(self, where: str, before: Any, after: Any, now: Any) -> None:
        """Note that both sides have changed one thing."""
        was = "" if before is None else f" (it was {_shown(before)})"
        self.conflicts.append(
            f"{where} came back as {_shown(after)}{was}, but the file now has {_shown(now)}"
        )

    def _is(self, now: _Present, version: Any) -> bool:
        """Say whether the file has this value, with its secrets or without."""
        return self._same(now.whole, version) or self._same(now.public, version)

    def _same(self, one: Any, other: Any) -> bool:
        return bool(one == other or self._meaning(one) == self._meaning(other))

    def _includes(self, item: Any, other: Any) -> bool:
        """Say whether an item says all that another does, as an advance does that adds a date."""
        whole, part = (self._meaning(_as_table(each)) for each in (item, other))
        if isinstance(whole, dict) and isinstance(part, dict):
            return all(whole.get(key) == value for key, value in part.items())
        return bool(whole == part)

    def _meaning(self, value: Any) -> Any:
        """Return a value in the one form that all ways of writing it share."""
        if isinstance(value, dict):
            entries = ((self.key_id(key), self._meaning(inner)) for key, inner in value.items())
            table = {key: inner for key, inner in entries if inner is not None}
            return table["name"] if list(table) == ["name"] else table or None
        if isinstance(value, list):
            items = [item for item in map(self._meaning, value) if item is not None]
            return items[0] if len(items) == 1 else items or None
        if isinstance(value, datetime.date | datetime.time):
            return str(value)
        return (value.strip() or None) if isinstance(value, str) else value
