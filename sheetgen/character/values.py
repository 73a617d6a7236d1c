"""Every rating and derived value of a character: at creation, and after what came later."""

import operator
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from sheetgen.character.character import Advance, Character, Choice, Taken
from sheetgen.character.lists import Effect, effects, names_for_formulas
from sheetgen.formulas.formula import Formula, as_number
from sheetgen.formulas.operations import Names, apply
from sheetgen.formulas.words import in_words, signed
from sheetgen.game.game import Game
from sheetgen.game.packages import Package
from sheetgen.game.ratings import Bounded, Rating
from sheetgen.game.record import Ref


class Slot(NamedTuple):
    """A rating that a character has or may have: one of the game's, or one that it names."""

    id: str
    name: str
    group: str
    kind: str  # the game's rating that this is, or is a speciality of
    rule: Bounded

    @property
    def is_specialised(self) -> bool:
        """As opposed to being one of its specialities."""
        return self.id == self.kind and isinstance(self.rule, Rating) and self.rule.specialised

    def meant_by(self, refs: Iterable[str]) -> bool:
        return any(ref in (self.id, self.kind, self.group) for ref in refs)


class Values:
    """A value that can't be worked out, because something it needs is missing, is left out."""

    def __init__(self, game: Game, character: Character) -> None:
        """At creation, which is what budgets and caps see."""
        self.game, self.character = game, character
        self.start: Values = self
        self.gains: Counter[str] = Counter()
        self.effects: list[Effect] = []
        self._work_out(character.picked)

    def later(self, advances: Iterable[Advance], *, with_effects: bool = False) -> "Values":
        later = object.__new__(Values)
        later.game, later.character, later.start = self.game, self.character, self
        later.slots, later.gains, picked = self.slots, Counter(), list(self.character.picked)
        for advance in advances:
            later.gains[advance.rating] += advance.gain
            picked += [advance.picked] if advance.picked else []
        later.effects = list(effects(self.game, self.character)) if with_effects else []
        if not later.gains and not later.effects:
            return self
        later._work_out(picked)
        return later

    @cached_property
    def now(self) -> "Values":
        """With every advance and effect, which is what pages show."""
        return self.later(self.character.advances, with_effects=True)

    @cached_property
    def without_losses(self) -> "Values":
        return self.later(advance for advance in self.character.advances if advance.gain >= 0)

    def miscounted_packages(self) -> Iterator[tuple[Package, int]]:
        """Those from which it has too few options or too many, with how many it has."""
        taken = self.character.taken
        inner = (package for each in taken for package in each.option.packages.values())
        for package in (*self.game.packages.values(), *inner):
            if (have := sum(each.package is package for each in taken)) != package.count:
                yield package, have

    @cached_property
    def slots(self) -> dict[str, Slot]:
        game, character = self.game, self.character
        slots = {k: Slot(k, r.name, r.group, k, r) for k, r in game.all_ratings.items()}
        for ref in (ref for t in character.taken for ref in (*t.option.base, *t.option.raises)):
            if ref not in slots and ref not in game.ratings:
                [kind] = game.ratings_meant(ref)
                name = f"{kind.name} ({ref.text.partition('(')[2]}"
                slots[ref] = Slot(str(ref), name, kind.group, kind.id, kind)
        for key, own in (character.learned | character.granted | character.ratings).items():
            rule = game.all_ratings.get(own.kind) or game.ratings[own.group]
            slots[key] = Slot(key, own.name, own.group, own.kind, rule)
        return slots

    def _work_out(self, picked: Sequence[Choice]) -> None:
        game, character = self.game, self.character
        self.scope: dict[str, Any] = names_for_formulas(game, character, picked) | game.shared
        for taken in character.taken:
            self.scope.update((str(key), n) for key, n in taken.option.numbers.items())
        for key in game.all_ratings:
            self.scope.pop(key, None)  # a package of this name is still packages.NAME
        self.ratings: dict[str, int] = {}  # each one's own value, if it can be used
        self.bases: dict[str, int] = {}  # with what packages give
        self.cuts: dict[str, int] = {}  # what a base above its cap has lost
        by_kind: dict[str, list[Slot]] = {}
        for slot in self.slots.values():
            by_kind.setdefault(slot.kind, []).append(slot)
        given = {key: own.value for key, own in character.ratings.items()}
        self.scope |= given | character.stated  # a cap may use one that comes later
        for slot in by_kind.get("", ()):
            self._rate(slot)
        for key in game.working_order:
            if key in by_kind:
                self._rate_kind(key, by_kind[key])
            elif key in game.ratings:
                own = (s.id for s in self.slots.values() if s.group == key)
                self.scope[key] = tuple(self.ratings[k] for k in own if k in self.ratings)
            elif key not in character.unread:
                self._derive(key)
        for slot in by_kind.get("", ()):  # again, now that its base can be worked out
            self._rate(slot)

    def _derive(self, key: str) -> None:
        formula, stated = self.game.derived[key].formula, self.character.stated
        if key in stated or formula.known(self.scope):
            value = stated[key] if key in stated else formula(self.scope)
            if change := self.gains[key] + sum(e.amount for e in self.effects_on(key)):
                try:
                    value = apply(operator.add, as_number(value), change)
                except TypeError as error:
                    formula.fail(f"can't have {change} added to it: {error}")
            self.scope[key] = value

    def _rate_kind(self, key: str, slots: list[Slot]) -> None:
        """In a formula, a specialised rating is its best speciality, and an unlearned one is 0."""
        for slot in slots:
            self._rate(slot)
        rule = self.game.all_ratings[key]
        values = [self.ratings[slot.id] for slot in slots if slot.id in self.ratings]
        if key in self.character.stated:
            self.scope[key] = self.character.stated[key]
        elif values or ((rule.specialised or rule.learned) and self._is_read(slots[0])):
            self.scope[key] = max(values, default=0)

    def _is_read(self, slot: Slot) -> bool:
        return not self.character.unread & {slot.id, slot.group}

    def _rate(self, slot: Slot) -> None:
        key, character = slot.id, self.character
        if (base := self._base(slot)) is not None:
            self.bases[key] = base
        if key in character.ratings:
            value: int | None = character.ratings[key].value
        elif (slot.rule.learned and not (key in self.gains or self.is_granted(slot))) or (
            key in character.learned and key not in self.gains
        ):
            return
        elif character.base is not None and key not in character.unread:
            value = character.base
        else:
            has_base = slot.rule.base or self.is_granted(slot) or key in self.gains
            value = self.start.bases.get(key) if has_base and self._is_read(slot) else None
        if value is None:
            return
        if slot.rule.base_follows and base is not None:
            value += base - self.start.bases.get(key, base)
        self.ratings[key] = value + self.gains[key] + sum(e.amount for e in self.effects_on(key))
        if not slot.kind:
            self.scope[key] = self.ratings[key]

    def sources(self, slot: Slot, how: str) -> Iterator[tuple[Taken, Formula]]:
        """The options that give it a `base`, or that `raises` it."""
        for taken in self.character.taken:
            changes: dict[Ref, Formula] = getattr(taken.option, how)
            yield from ((taken, f) for r, f in changes.items() if slot.meant_by([r]))

    def is_granted(self, slot: Slot) -> bool:
        """Whether a package gives it by name, so that it needn't be learned."""
        options = (taken.option for taken in self.character.taken)
        named = any(slot.id in option.base or slot.id in option.raises for option in options)
        return named or slot.id in self.character.granted

    def base_source(self, slot: Slot) -> tuple[str, Formula | None]:
        """The option that gives it its base, if any does, and the formula. A later package's
        replaces an earlier one's. Of several options from one package, the highest stands."""
        sources = [(t.package, t.option.name, f) for t, f in self.sources(slot, "base")]
        last = {name: formula for package, name, formula in sources if package is sources[-1][0]}
        best = max(last, key=lambda name: self.number(last[name], slot.rule) or 0, default="")
        return best, last.get(best, slot.rule.base)

    def base_formula(self, slot: Slot) -> Formula | None:
        return self.base_source(slot)[1]

    def _base(self, slot: Slot) -> int | None:
        formula, granted = self.base_formula(slot), self.character.granted.get(slot.id)
        base = granted.value if granted else self.number(formula, slot.rule) if formula else 0
        rises = [self.number(formula, slot.rule) for _, formula in self.sources(slot, "raises")]
        if base is None or None in rises:
            return None
        base += sum(filter(None, rises))
        if self.start is not self:  # it was cut at creation, or never
            return base - self.start.cuts.get(slot.id, 0)
        cap = (
            None
            if self.character.is_npc or self.character.waives(rating=slot.id)
            else self.cap(slot.rule)
        )
        if cap is not None and 0 <= cap < base:
            self.cuts[slot.id] = base - cap
            return cap
        return base

    def cap(self, rule: Bounded) -> int | None:
        """At creation."""
        caps = (self.number(bound, rule) for bound in (rule.max, rule.max_at_creation))
        return min((cap for cap in caps if cap is not None), default=None)

    def floor(self, slot: Slot) -> int | None:
        """The least that a new character may have."""
        if not slot.rule.min:
            return self.bases.get(slot.id)
        low, cap = self.number(slot.rule.min, slot.rule), self.cap(slot.rule)
        return low if low is None or cap is None else min(low, cap)

    def effects_on(self, key: str) -> list[Effect]:
        """None are on a value that an NPC states outright: a copied stat block has them in it."""
        if key in self.character.stated:
            return []
        slot = self.slots.get(key)
        return [e for e in self.effects if (slot.meant_by([e.target]) if slot else e.target == key)]

    def rule_for(self, key: str) -> Bounded:
        return self.slots[key].rule

    def number(self, formula: Formula | None, owner: Bounded | None = None) -> int | None:
        if formula is None:
            return None
        scope = self.scope
        if "parent" in formula.names and isinstance(owner, Rating) and owner.under in scope:
            scope = {name: scope[name] for name in formula.names if name in scope}
            scope["parent"] = self.scope[owner.under]
        return formula.whole(scope) if formula.known(scope) else None

    def working(self, formula: Formula, owner: Bounded | None = None, form: str = "{} {}") -> str:
        """The formula with this character's numbers in it."""

        def label(name: str) -> str:
            if name == "parent" and isinstance(owner, Rating) and owner.under:
                name = owner.under
            value = self.scope.get(name)
            if isinstance(value, tuple):
                said = (", ".join(v) if isinstance(v, Names) else signed(v) for v in value)
                return f"{self.game.label(name)} ({', '.join(said) or 'none'})"
            if value is None or callable(value) or self.game.label(name) == str(value):
                return self.game.label(name)
            return form.format(self.game.label(name), signed(value))

        return in_words(formula, label)


at_creation = lru_cache(maxsize=4)(Values)  # a character is checked, and then worked out


def values_from(game: Game, given: dict[str, int | str]) -> dict[str, Any]:
    """All that can be worked out from a few values."""
    return Values(game, Character(name="", place=game.place, stated=given)).scope
