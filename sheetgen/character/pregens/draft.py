"""A character while it is being made."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any

from sheetgen.character.character import Character, RatingValue
from sheetgen.character.values import Slot, Values
from sheetgen.game.game import Game
from sheetgen.game.ratings import Group, Rating
from sheetgen.game.record import Ref
from sheetgen.game.suggestions import Concept
from sheetgen.names import match_key, to_id

Reader = Callable[[dict[str, Any]], Character]
_DEEPEST_BASE = 6  # bases that rest on other ratings settle a level with each pass


def as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list) else [] if value is None else [value]


@lru_cache(maxsize=4)
def _inputs(game: Game) -> set[str]:
    """The names in every formula that making a character may need."""
    options = (f for o in game.all_options for f in o.formulas() if f is not o.requires)
    rolls = (dice for several in game.random.roll.values() for dice in several)
    parents = {rating.under for rating in game.all_ratings.values() if rating.under}
    return game.names_in_formulas.union(parents, *(f.names for f in (*options, *rolls)))


class Draft:
    """Ratings are held as points above their bases, since a later step may move a base."""

    def __init__(self, game: Game, concept: Concept, random: Random, read: Reader) -> None:
        self.game, self.concept, self.random, self._read = game, concept, random, read
        self.keys = {to_id(key): value for key, value in concept.has.items()}
        self.own = {key: self.keys.pop(key) for key in game.ratings if key in self.keys}
        self.pushed: set[str] = set()  # ratings raised in the hope of meeting a requirement
        self.slots: dict[str, Slot] = {}  # the ratings that go in its file
        self.above: dict[str, int] = {}
        self.character = Character(name="", place=concept.place)
        self.values: Values
        self._last_read: dict[str, Any] | None = None

    def reread(self) -> None:
        """After any change to `keys`."""
        if self.keys != self._last_read:
            self._last_read = dict(self.keys)
            self.character = replace(self._read(self.keys), ratings=self.character.ratings)
            self.values = Values(self.game, self.character)

    def settle(self) -> None:
        """After a change to `slots` or `above`. Most skills affect nothing, and need no work."""
        inputs, had = _inputs(self.game), self.character.ratings
        for _ in range(_DEEPEST_BASE):
            now = {
                key: self.value(s)
                for key, s in self.slots.items()
                if inputs & {key, s.kind, s.group}
            }
            if now == {key: rated.value for key, rated in had.items()}:
                break
            place = self.concept.place
            had = {
                key: RatingValue(
                    id=key, name=s.name, group=s.group, kind=s.kind, value=now[key], place=place
                )
                for key, s in self.slots.items()
                if key in now
            }
            self.character = replace(self.character, ratings=had)
            self.values = Values(self.game, self.character)

    def base(self, slot: Slot) -> int:
        bases = self.values.bases
        if slot.id in bases or slot.kind:
            return bases.get(slot.id, bases.get(slot.kind, 0))
        return self.values.number(slot.rule.base) or 0

    def value(self, slot: Slot) -> int:
        return self.base(slot) + self.above.get(slot.id, 0)

    def favours(self, slot: Slot) -> bool:
        return slot.meant_by((*self.concept.favours, *self.pushed))

    def slot(self, name: str, group: Group) -> Slot:
        """For a rating, a speciality such as "Lore (Herbs)", or a new name in an open group."""
        key = self.game.spellings.get(match_key(name), to_id(name))
        kind = group.list.get(self.game.spellings.get(match_key(name.partition("(")[0]), ""))
        new = Slot(key, name, group.id, kind.id if kind else "", kind or group)
        return self.values.slots.get(key, new)

    def speciality(self, rating: Rating) -> Slot:
        ideas = self.game.random.specialities.get(Ref(rating.id), ["Speciality"])
        name = f"{rating.name} ({self.random.choice(ideas)})"
        return self.slot(name, self.game.ratings[rating.group])

    def named(self, group: Group) -> list[Slot]:
        """The ratings that the concept asks for."""
        return [self.slot(str(name), group) for name in self._names(self.own.get(group.id))]

    def table(self, group: Group) -> dict[str, Any]:
        """The group as its file has it, in the game's order."""
        own, order = self.own.get(group.id), {key: n for n, key in enumerate(group.list)}
        notes = {match_key(k): str(n) for k, n in own.items()} if isinstance(own, dict) else {}
        slots = (slot for slot in self.slots.values() if slot.group == group.id)
        table: dict[str, Any] = {}
        for slot in sorted(slots, key=lambda slot: order.get(slot.kind, len(order))):
            value, note = self.value(slot), notes.get(match_key(slot.id))
            key = slot.id if slot.id in group.list else slot.name
            table[key] = {"rating": value, "note": note} if note else value
        return table

    @staticmethod
    def _names(own: Any) -> Iterable[Any]:
        return own if isinstance(own, dict) else as_list(own)
