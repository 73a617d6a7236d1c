"""A character while it is being built."""

from collections.abc import Callable, Iterable
from copy import copy
from random import Random
from typing import Any, NamedTuple

from sheetgen.character.character import Character
from sheetgen.character.progress import Progress
from sheetgen.character.values import Values
from sheetgen.game.game import Game
from sheetgen.game.ratings import Group
from sheetgen.game.suggestions import Concept
from sheetgen.names import match_key, to_id
from sheetgen.problems import Problem

Keys = dict[str, Any]  # a character's file, as plain values
Reader = Callable[[Keys], tuple[Character, list[Problem]]]


def as_list(value: Any) -> list[Any]:
    """Return a key's value as a new list, since one value may stand where a list is expected."""
    if isinstance(value, list | tuple):
        return list(value)
    return [] if value is None else [value]


def name_of(thing: Any) -> str:
    """Return the name of one item of a list, which is either that name or a table."""
    return str(thing.get("name", "") if isinstance(thing, dict) else thing)


class DraftRating(NamedTuple):
    """A rating that a draft has, or that its points may yet go on."""

    name: str
    group: str
    kind: str  # the game's rating that this is, or is a speciality of; empty if it is neither
    value: int | None = None  # None if it is `points` above its base, whatever that becomes
    points: int = 0
    note: str = ""


class Draft:
    """A character's keys so far, and which of them are the player's and so must be kept."""

    def __init__(self, game: Game, concept: Concept, random: Random, read: Reader) -> None:
        self.game, self.concept, self.random = game, concept, random
        self.keys: Keys = {}  # all but the ratings, by id
        self.ratings: dict[str, DraftRating] = {}
        self.chosen_keys: Keys = {}
        self.chosen_ratings: set[str] = set()
        self.pinned: set[str] = set()  # ratings that were set to meet a condition
        self._read = read
        self._last_read: tuple[Keys, dict[str, DraftRating]] | None = None

    def branch(self) -> "Draft":
        """Return a copy that can be changed. The two share lists, so replace those whole."""
        other = copy(self)
        other.keys, other.ratings, other.pinned = {**self.keys}, {**self.ratings}, {*self.pinned}
        return other

    def file_keys(self) -> Keys:
        """Return the keys as a file has them, with a table for each group."""
        keys = dict(self.keys)
        for group in self.game.ratings.values():
            table = self._table(key for key, r in self.ratings.items() if r.group == group.id)
            entries = {name: _entry(self.ratings[key]) for name, key in table.items()}
            is_plain = group.plain_keys and not group.takes_new_names
            keys |= entries if is_plain else {group.id: entries}
        return keys

    def finished_keys(self) -> Keys:
        """Return the keys with every rating listed: as points if its base can move, or else whole.

        The player's own stay in the form that they were given.
        """
        values, listing = self.values, self.branch()
        for key, value in values.ratings.items():
            slot = values.slots[key]
            if key in self.chosen_ratings or (slot.is_specialised and key not in self.ratings):
                continue
            listing.add_rating(slot.name, self.game.ratings[slot.group])
            formula, base = values.base_formula(slot), values.bases.get(key)
            can_move = formula and formula.names - self.game.shared.keys()
            if can_move and base is not None and value >= base and not values.shifts(slot):
                listing.ratings[key] = listing.ratings[key]._replace(
                    value=None, points=value - base
                )
            else:
                listing.set_rating(key, value)
        return listing.file_keys()

    def totals(self, ids: list[str]) -> Keys:
        """Return a table of some ratings, each as its whole value rather than as points."""
        values, listing = self.values, self.branch()
        for key in ids:
            slot = values.slots[key]
            listing.add_rating(slot.name, self.game.ratings[slot.group])
            listing.set_rating(key, values.ratings[key])
        return {name: _entry(listing.ratings[key]) for name, key in listing._table(ids).items()}

    def _table(self, ids: Iterable[str]) -> dict[str, str]:
        """Return ratings' ids by the keys that a file gives them, in the game's order."""
        known = self.game.all_ratings
        order = {kind: position for position, kind in enumerate(known)}
        ordered = sorted(ids, key=lambda key: order.get(self.ratings[key].kind, len(order)))
        return {key if key in known else self.ratings[key].name: key for key in ordered}

    @property
    def progress(self) -> Progress:
        """Return what the rules make of the draft as it is now."""
        self._refresh()
        return self._progress

    @property
    def errors(self) -> list[Problem]:
        """List all that keeps the draft from being legal."""
        findings = [Problem(each.place, each.message) for each in self.progress.findings]
        return [p for p in self._reading_problems if p.severity == "error"] + findings

    @property
    def character(self) -> Character:
        return self.progress.character

    @property
    def values(self) -> Values:
        return self.progress.values

    def _refresh(self) -> None:
        """Read the keys again, if they have changed."""
        if self._last_read != (self.keys, self.ratings):
            self._last_read = dict(self.keys), dict(self.ratings)
            character, self._reading_problems = self._read(self.file_keys())
            self._progress = Progress(self.game, character)

    def new_rating(self, name: str, group: Group) -> tuple[str, DraftRating]:
        """Return a rating at its base, after its id.

        The name may be a rating's, a speciality such as "Lore (Herbs)", or new to an open group.
        """
        spellings = self.game.spellings
        key = spellings.get(match_key(name), "")
        if key in group.list:
            return key, DraftRating(group.list[key].name, group.id, key)
        head, _bracket, subject = name.partition("(")
        kind = group.list.get(spellings.get(match_key(head), ""))
        if kind:
            key = to_id(f"{kind.original or kind.name} {subject}")
            return key, DraftRating(name, group.id, kind.id)
        return to_id(name), DraftRating(name, group.id, "")

    def add_rating(self, name: str, group: Group) -> str:
        """Give the draft a rating at its base, unless it has it already, and return its id."""
        key, rating = self.new_rating(name, group)
        self.ratings.setdefault(key, rating)
        return key

    def set_rating(self, key: str, value: int) -> None:
        self.ratings[key] = self.ratings[key]._replace(value=value)

    def add_to_list(self, key: str, thing: Any) -> None:
        self.keys[key] = [*as_list(self.keys.get(key)), thing]


def _entry(rating: DraftRating) -> int | Keys:
    """Return a rating as a file writes it."""
    if rating.value is not None and not rating.note:
        return rating.value
    entry: Keys = {"points": rating.points} if rating.value is None else {"rating": rating.value}
    return entry | {"note": rating.note} if rating.note else entry
