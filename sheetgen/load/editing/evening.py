"""The end of an evening, for one character: its keys go in, and its new keys come out.

It needs no disk, so `advance` and the builder share it.
"""

import datetime
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from sheetgen.character.advancing import Change, Method, RequestError, add_pick, change_ratings
from sheetgen.character.pools import after_rest
from sheetgen.character.stats import Stats
from sheetgen.formats.nodes import Keys, Node
from sheetgen.formulas.words import as_modifier, signed
from sheetgen.game.game import Game
from sheetgen.language import _
from sheetgen.load.character import attack_lines
from sheetgen.load.editing.changes import with_advances
from sheetgen.load.editing.field_values import field_named, with_field_set
from sheetgen.load.editing.present_values import (
    Setting,
    change_in_words,
    changes_for,
    key_as_spelt,
    present_values,
    read_amount,
    read_setting,
    with_present_values,
)
from sheetgen.load.entries.checking import check_character
from sheetgen.problems import Failure, Place, Report


class Evening(NamedTuple):
    """What happened to a character. It is applied in this order."""

    experience: int | str = 0  # earned: a number, or a sum such as "3 + experience_modifier"
    ratings: Sequence[str] = ()  # by name or id, to be changed by `method`
    method: Method = Method()
    picks: Sequence[str] = ()
    found: Sequence[str] = ()
    lost: Sequence[str] = ()
    settings: Sequence[str] = ()  # such as "sanity=61", "sanity-=1d6" or "luck=full"
    rests: int = 0
    status: str = ""  # "dead", "retired" or "active"
    cost: int | None = None  # of each rating and pick, in place of the game's price
    note: str = ""
    date: datetime.date | str = ""

    @property
    def is_empty(self) -> bool:
        things = (*self.ratings, *self.picks, *self.found, *self.lost, *self.settings)
        return not (things or self.experience or self.rests or self.status)


class Ended(NamedTuple):
    keys: Keys
    said: list[str]  # each thing that happened, in words


def end_evening(game: Game, keys: Keys, evening: Evening, random: Random, name: str = "") -> Ended:
    """Return a character's keys after an evening. Those that it doesn't touch stay as they were.

    It fails if anything can't be done, or would break a rule. `name` is the file's, for messages.
    """
    log = _Logbook(game, keys, evening, name)
    if evening.experience:
        log.add(_experience(game, read_amount(log.stats, str(evening.experience), random)))
    if evening.ratings:
        changes = change_ratings(log.stats, evening.ratings, evening.method, random)
        log.add(*changes, cost=evening.cost)
    log.add(*(add_pick(log.stats, pick) for pick in evening.picks), cost=evening.cost)
    # In one step, so that a swap never has both things count against a limit.
    log.add(*(_found(game, thing) for thing in evening.found), *map(_lost, evening.lost))
    for setting in evening.settings:
        log.set(read_setting(setting, log.place), random)
    if evening.rests:
        log.rest(evening.rests, random)
    if evening.status:
        log.set_status(evening.status)
    return log.close()


def _experience_name(game: Game) -> str:
    return game.experience.name if game.experience else _("Experience")


def _experience(game: Game, earned: int) -> Change:
    said = f"{_experience_name(game)} {signed(as_modifier(earned))}"
    return Change(said, {"experience": earned} if earned else {})


def _lost(name: str) -> Change:
    return Change(_("Lost {name}", name=name), {"lost": name})


def _found(game: Game, text: str) -> Change:
    """Return a thing that was found. One written as an attack, `Gaff 1d6`, joins the weapons."""
    thing: str | Keys = text
    for field in game.fields_of(npc=False):
        is_list = field.columns and not field.rows
        if is_list and attack_lines.attack(Node(text, game.place), field.columns, game):
            thing = {field.id: text}
            break
    return Change(_("Found {name}", name=text), {"found": thing})


class _Logbook:
    """A character's keys as they change. They are checked again after each step."""

    def __init__(self, game: Game, keys: Keys, evening: Evening, name: str) -> None:
        self.game, self.keys, self.evening, self.place = game, keys, evening, Place(name)
        self.said: list[str] = []
        self.events: list[str] = []  # what changed with no entry of its own
        self.has_entries = False
        checked = check_character(game, keys, name)
        if not checked.stats:
            raise Failure(*checked.problems)
        self.stats: Stats = checked.stats
        self.experience_at_start = checked.stats.experience
        self.old_errors = {problem.message for problem in checked.problems}

    def add(self, *changes: Change, cost: int | None = None) -> None:
        """Log changes, each with the evening's date and note."""
        self.said += (change.said for change in changes)
        entries = [self._dated(change.advance, cost) for change in changes if change.advance]
        if entries:
            self.has_entries = True
            self._update(with_advances(self.keys, entries))

    def set(self, setting: Setting, random: Random) -> None:
        """Change a present value or a field. The log gets one entry for all of an evening's."""
        if field := field_named(self.game, setting.name):
            keys, said = with_field_set(self.stats, self.keys, field, setting, random)
            self.said.append(said)
            self.events.append(said)
            self._update(keys)
        else:
            self._set_present_values(changes_for(self.stats, setting, random))

    def _set_present_values(self, changes: dict[str, int | str]) -> None:
        """Write these changes under `[current]`, and say each."""
        before = present_values(self.stats)
        changed = [key for key, new in changes.items() if new != before[key].now]
        words = [change_in_words(before[key], changes[key]) for key in changed]
        self.said += words or [f"{before[key].name}: {before[key].now}" for key in changes]
        self.events += words
        self._update(with_present_values(self.stats, self.keys, {k: changes[k] for k in changed}))

    def rest(self, times: int, random: Random) -> None:
        """Restore what so many rests do. That happens between all evenings, so it isn't logged."""
        before = present_values(self.stats)
        rules = [pool.rest for pool in self.stats.pools.values()]
        if not any([*rules, *(track.rest for track in self.game.tracks.values())]):
            message = f"{self.game.name} doesn't say what a rest restores. Give --set NAME=full."
            raise RequestError.at(self.place, message)
        for _each in range(times):
            if changes := after_rest(self.stats, random):
                self._update(with_present_values(self.stats, self.keys, changes))
        after = present_values(self.stats).values()
        words = [change_in_words(before[v.key], v.now) for v in after if v.now != before[v.key].now]
        self.said.append(_("Rested") + (f": {', '.join(words)}" if words else ""))

    def set_status(self, status: str) -> None:
        """Mark the character as dead or retired, or as active again."""
        if "status" in self.game.fields:
            message = f"{self.game.name} has a status of its own. Edit that in the file."
            raise RequestError.at(self.place, message)
        words = {"dead": _("Dead"), "retired": _("Retired"), "active": _("Active")}[status]
        self.said.append(words)
        if status != (self.stats.character.status or "active"):
            self.events.append(words)
            key = key_as_spelt(self.keys, "status")
            others = {typed: value for typed, value in self.keys.items() if typed != key}
            self._update(others if status == "active" else self.keys | {key: status})

    def close(self) -> Ended:
        """Log what had no entry of its own, and return the result."""
        event = ", ".join(self.events)
        if not event and self.evening.note and self.said and not self.has_entries:
            event = self.said[0]  # so that the note has an entry to stand in
        if event:
            self._update(with_advances(self.keys, [self._dated({"event": event})]))
        now = self.stats.experience
        if now and now != self.experience_at_start:
            name = _experience_name(self.game)
            self.said.append(_("{name}: {count} left", name=name, count=now.left))
        return Ended(self.keys, self.said)

    def _dated(self, entry: Keys, cost: int | None = None) -> Keys:
        """Return an entry with the evening's date first, and its note last."""
        dated: Keys = {"date": self.evening.date} if self.evening.date else {}
        dated |= {key: value for key, value in entry.items() if key != "note"}
        if cost is not None:
            dated["cost"] = cost
        if note := "; ".join(filter(None, (self.evening.note, entry.get("note")))):
            dated["note"] = note
        return dated

    def _update(self, keys: Keys) -> None:
        """Take new keys, unless they have an error that the character didn't have before."""
        checked = check_character(self.game, keys, self.place.file)
        errors = [p for p in checked.problems if p.severity == "error"]
        new = Report(
            p._replace(place=self.place) for p in errors if p.message not in self.old_errors
        )
        if new or not checked.stats:
            raise Failure(*(new or errors))
        self.keys, self.stats = keys, checked.stats
