"""Every rating and derived value of a character: at creation, and after what came later."""

import operator
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from sheetgen.character.character import Advance, Character
from sheetgen.character.lists import (
    Effect,
    after_finds_and_losses,
    effects,
    names_for_formulas,
    targets_in_doubt,
)
from sheetgen.character.options import OptionCalculator
from sheetgen.character.slots import Slot, slots_of
from sheetgen.formulas.formula import as_number
from sheetgen.formulas.operations import apply
from sheetgen.formulas.sums import Money
from sheetgen.game.game import Game
from sheetgen.game.ratings import Derived


class Values(OptionCalculator):
    """A character's numbers at one time. One that needs something missing is left out.

    `Values(game, character)` is as at creation, which is what budgets and caps see. Its `now` has
    every advance and effect, which is what pages show.
    """

    def __init__(
        self,
        game: Game,
        character: Character,
        start: "Values | None" = None,
        advances: Sequence[Advance] = (),
        *,
        with_effects: bool = False,
    ) -> None:
        """The last three are for `later` to give."""
        self.start: Values = start or self
        self.slots: dict[str, Slot] = start.slots if start else slots_of(game, character)
        self.changes: dict[str, list[int]] = defaultdict(list)  # each value's gains and losses
        for advance in advances:
            if advance.rating:
                self.changes[advance.rating].append(advance.gain)
        self.gains = Counter({key: sum(changes) for key, changes in self.changes.items()})
        # The character with the things and the picks that it has at this time.
        so_far = replace(character, advances=tuple(advances)) if character.advances else character
        self.holdings = after_finds_and_losses(game, so_far, advances)
        self.effects: list[Effect] = list(effects(game, self.holdings)) if with_effects else []
        self._in_doubt = targets_in_doubt(game, character) if with_effects else set()
        self.ratings: dict[str, int] = {}  # each one's own value, if it has one
        self.bases: dict[str, int] = {}  # with what packages give
        self.cuts: dict[str, int] = {}  # what a base above its cap has lost
        picked = self.holdings.all_picked
        super().__init__(game, character, names_for_formulas(game, self.holdings, picked))
        self._work_out()

    def later(self, advances: Iterable[Advance], *, with_effects: bool = False) -> "Values":
        """Return the values after these advances, and perhaps with the effects of gear."""
        advances = tuple(advances)
        has_effects = with_effects and (
            self.character.unread or any(effects(self.game, self.character))
        )
        if not advances and not has_effects:
            return self
        return Values(self.game, self.character, self, advances, with_effects=with_effects)

    @cached_property
    def now(self) -> "Values":
        """Return the values with every advance and effect."""
        return self.later(self.character.advances, with_effects=True)

    @cached_property
    def without_losses(self) -> "Values":
        """Return the values as they would be if nothing had ever been lost."""
        advances = self.character.advances
        return self.later(each for each in advances if each.gain >= 0 and not each.lost)

    @cached_property
    def unknowable(self) -> set[str]:
        """Return the ids of the unread keys, and of every value that depends on one."""
        game, ids = self.game, {*self.character.unread, *self._in_doubt}
        for key in game.value_order if ids else ():
            slot = self.slots.get(key)
            formula = self.base_formula(slot) if slot else game.derived[key].formula
            needs = {name.partition(".")[0] for name in formula.names} if formula else set()
            if key not in self.scope and (needs & ids or (slot and slot.group in ids)):
                ids.add(key)
        return ids

    # Working everything out.

    def _work_out(self) -> None:
        """Fill in the scope, the ratings and their bases."""
        game, character = self.game, self.character
        self.scope |= game.shared
        for taken in character.taken:
            self.scope.update((str(key), n) for key, n in taken.option.numbers.items())
        for key in game.all_ratings:
            self.scope.pop(key, None)  # a package of this name is still packages.NAME
        # A cap may use a rating that comes later in the order.
        given = (own for own in character.ratings.values() if own.above_base is None)
        self.scope |= {own.id: own.value for own in given}
        self.scope |= character.stated
        by_kind: dict[str, list[Slot]] = defaultdict(list)
        for slot in self.slots.values():
            by_kind[slot.kind].append(slot)
        for key in game.working_order:
            if key in game.all_ratings:
                self._rate_kind(key, by_kind[key])
            elif key in game.ratings:
                self._rate_group(key, by_kind[""])
            elif key not in character.unread:
                self._derive(game.derived[key])
        for slot in by_kind[""]:  # again, in case its base uses something that uses its group
            self._rate(slot)

    def _rate_kind(self, key: str, slots: list[Slot]) -> None:
        """Rate one of the game's ratings, and its specialities.

        In a formula, a specialised rating is its best speciality, and an unlearned one is 0.
        """
        for slot in slots:
            self._rate(slot)
        rule = self.game.all_ratings[key]
        values = [self.ratings[slot.id] for slot in slots if slot.id in self.ratings]
        if key in self.character.stated:
            self.scope[key] = self.character.stated[key]
        elif values or ((rule.specialised or rule.learned) and self._is_read(slots[0])):
            self.scope[key] = max(values, default=0)
        else:
            self.scope.pop(key, None)

    def _rate_group(self, key: str, players_own: list[Slot]) -> None:
        """Rate those of a group that the player has named, and give formulas the whole group."""
        for slot in players_own:
            if slot.group == key:
                self._rate(slot)
        if key not in self.character.unread:
            ids = [slot.id for slot in self.slots.values() if slot.group == key]
            self.scope[key] = tuple(self.ratings[each] for each in ids if each in self.ratings)
            self.scope[f"{key}.excess"] = sum(self.start.cuts.get(each, 0) for each in ids)

    def _rate(self, slot: Slot) -> None:
        """Work out one rating's base and its value, as far as they can be told."""
        key, base = slot.id, self._base(slot)
        if base is not None:
            self.bases[key] = base
        value = self._at_creation(slot)
        if value is None or (self._in_doubt and slot.meant_by(self._in_doubt)):
            return
        if self.start is not self:
            lowest = None if slot.may_be_negative else min(0, value)
            if slot.rule.base_follows and base is not None:
                value += base - self.start.bases.get(key, base)
            value = self._changed(key, value, lowest)
            value = min(value, self.ceiling(slot, value))
        self.ratings[key] = value
        if not slot.kind:
            self.scope[key] = value

    def _at_creation(self, slot: Slot) -> int | None:
        """Return what a rating started at, or None if the character lacks it at this time."""
        key, character = slot.id, self.character
        own, base = character.ratings.get(key), self.start.bases.get(key)
        if own and own.above_base is None:
            return own.value
        if base is not None and self._named_by_options:
            base += sum(dice.lowest for dice in self.shifts(slot))
        if own:
            return None if base is None else base + (own.above_base or 0)
        is_given = key in self.gains or self.is_granted(slot)
        is_speciality = slot.kind not in ("", key)  # here only because something names it
        if (slot.rule.learned or is_speciality) and not is_given:
            return None
        if (key in character.learned and key not in self.gains) or not self._is_read(slot):
            return None
        if character.base is not None:
            return character.base
        return base if slot.rule.base or is_given else None

    def _changed(self, key: str, value: int, lowest: int | None) -> int:
        """Apply a value's advances in turn, and then its effects. A loss stops at `lowest`."""
        for change in (*self.changes.get(key, ()), sum(e.amount for e in self.effects_on(key))):
            value += change
            if lowest is not None:
                value = max(value, lowest)
        return value

    def _derive(self, item: Derived) -> None:
        """Work out a derived value, if all that it needs is known."""
        key, formula, stated = item.id, item.formula, self.character.stated
        if key in stated:
            value: Any = stated[key]
        elif key in self._in_doubt:
            return
        elif item.at_creation and self.start is not self:
            value = self.start.scope.get(key)
        else:
            value = formula(self.scope) if formula.known(self.scope) else None
        if value is None:
            return
        change = self.gains[key] + sum(effect.amount for effect in self.effects_on(key))
        if key in self.game.pools and isinstance(value, int):
            value = self._changed(key, value, min(0, value))
        elif change:
            try:
                value = apply(operator.add, as_number(value), change)
            except TypeError as error:
                formula.fail(f"can't have {change} added to it: {error}")
        if not isinstance(value, int | str):  # a fraction, which only money may be
            value = Money.of(value).amount if item.money else formula.rounded(value)
        self.scope[key] = value

    def _is_read(self, slot: Slot) -> bool:
        return self.character.unread.isdisjoint((slot.id, slot.group))

    def _base(self, slot: Slot) -> int | None:
        """Return a rating's base, with what options raise it by, and cut to its cap."""
        formula = slot.rule.base
        raised: int | None = 0
        if self._options_naming(slot):
            formula, raised = self.base_formula(slot), self.raised_by(slot)
        granted = self.character.granted.get(slot.id)
        if granted:
            base: int | None = granted.value
        else:
            base = self.number(formula, slot.rule) if formula else 0
        if base is None or raised is None:
            return None
        base += raised
        if self.start is not self:  # it was cut at creation, or never
            return base - self.start.cuts.get(slot.id, 0)
        is_exempt = self.character.is_npc or self.character.waives(rating=slot.id)
        cap = None if is_exempt else self.cap(slot.rule)
        if cap is not None and 0 <= cap < base:
            self.cuts[slot.id] = base - cap
            return cap
        return base

    # Bases, limits and effects.

    def base_of(self, slot: Slot) -> int | None:
        """Return a rating's base, even if the character has yet to name that rating."""
        return self.bases.get(slot.id) if slot.id in self.slots else self._base(slot)

    def floor(self, slot: Slot) -> int | None:
        """Return the least that a new character may have, before any shift."""
        if not slot.rule.min:
            return self.base_of(slot)
        low, cap = self.number(slot.rule.min, slot.rule), self.cap(slot.rule)
        return low if low is None or cap is None else min(low, cap)

    def ceiling(self, slot: Slot, default: int) -> int:
        """Return the `max` that a rating falls with, as a bond does with CHA, or else the default.

        Only those that are spent do. For any other, a loss elsewhere takes nothing away.
        """
        is_bound = self.game.ratings[slot.group].spent and not self.character.waives(rating=slot.id)
        most = self.number(slot.rule.max, slot.rule) if is_bound else None
        return default if most is None else most

    def effects_on(self, key: str) -> list[Effect]:
        """List the effects on a value. One that an NPC states has none: they are already in it."""
        if not self.effects or key in self.character.stated:
            return []
        ids = self.slots[key].ids if key in self.slots else (key,)
        return [effect for effect in self.effects if effect.target in ids]


@lru_cache(maxsize=4)  # a character is checked, and then worked out
def at_creation(game: Game, character: Character) -> Values:
    """Return a character's values at creation."""
    return Values(game, character)


def values_from(game: Game, given: dict[str, int | str]) -> dict[str, Any]:
    """Return all that can be worked out from a few values."""
    return Values(game, Character(name="", place=game.place, stated=given)).scope


def fill_in_totals(game: Game, character: Character) -> None:
    """Give each rating that is written as `{ points = 20 }` its `value`, as reading's last step.

    It changes the character's own table, so that checking can use the same Values again.
    """
    pending = [own for own in character.ratings.values() if own.above_base is not None]
    totals = at_creation(game, character).ratings if pending else {}
    for own in pending:
        character.ratings[own.id] = replace(own, value=totals.get(own.id, own.value))
