"""Rolls a draft's ratings, and spends its budgets on them."""

import heapq
from collections.abc import Iterator

from sheetgen.character.budgets import cost_of
from sheetgen.character.pregens.draft import Draft
from sheetgen.character.values import Slot
from sheetgen.game.budgets import Budget, Choose
from sheetgen.game.ratings import Group
from sheetgen.game.record import Ref

_MOST_TRAINED = 12  # of a long list of skills; points spread over all of it make nobody good
_LAST_RESORT = 1e-3  # the weight of a rating that gets points only when the rest are full
_OWN_NAMES = 4  # made up for an open group that has points to spend


def roll(draft: Draft, group: Group, budgets: list[Budget]) -> None:
    """Each rating is rolled, or left at its lowest for a budget to raise."""
    values, named = draft.values, draft.named(group)
    paid = {ref for budget in budgets for ref in budget.refs}
    suggested = draft.game.random.roll.get(Ref(group.id), ())
    for index, slot in enumerate({s.id: s for s in (*named, *_usual(draft, group))}.values()):
        dice = slot.rule.roll or (suggested[min(index, len(suggested) - 1)] if suggested else None)
        base, formula = draft.base(slot), values.base_formula(slot)
        low, high = values.number(slot.rule.min, slot.rule), values.cap(slot.rule)
        low = base if low is None else low
        raised = max(0, base - (values.number(formula, slot.rule) or 0))  # by packages
        if slot.meant_by(paid) or (formula and not dice and slot.kind not in draft.pushed):
            if slot.rule.learned and slot.meant_by(paid) and not values.is_granted(slot):
                continue
            value = base
        elif dice:
            tries = range(4 if draft.favours(slot) else 1)
            value = raised + max(dice.roll(draft.random, values.scope) for _ in tries)
        else:
            top = max(draft.game.check_of(group).dice.weights) if high is None else high
            value = round(draft.random.triangular(low, top))
        value = max(low, value) if high is None else min(max(low, value), high)
        draft.slots[slot.id], draft.above[slot.id] = slot, value - base
    draft.settle()


def _usual(draft: Draft, group: Group) -> Iterator[Slot]:
    """The ratings that it has without asking, and those that a requirement may want."""
    for slot in (slot for slot in draft.values.slots.values() if slot.group == group.id):
        is_pushed = slot.id in draft.pushed
        if slot.is_specialised and slot.id == slot.kind:
            if is_pushed and not any(own.kind == slot.id for own in draft.named(group)):
                yield draft.speciality(group.list[slot.id])
        elif is_pushed or not slot.rule.learned or draft.values.is_granted(slot):
            yield slot


class Spending:
    """Gives a budget's points to whichever rating has had least for its weight."""

    def __init__(self, draft: Draft, budget: Budget) -> None:
        self.draft, self.budget = draft, budget
        self.named = {s.id: s for g in draft.game.groups_of(budget) for s in draft.named(g)}
        self.made_up: set[str] = set()
        self.slots: dict[str, Slot] = {}
        for on in sorted(budget.on, key=lambda on: isinstance(on, Choose)):
            self.slots |= {slot.id: slot for slot in self._open_to(on)}

    def spend(self, points: int, spent_on: set[str]) -> None:
        """`spent_on` is what earlier budgets have had the care of, and is added to."""
        draft, budget = self.draft, self.budget
        had = {key: 0 if key in spent_on else draft.above.get(key, 0) for key in self.slots}
        for key, levels in had.items():  # a minimum above the base is not free
            points -= self._cost(self.slots[key], draft.base(self.slots[key]), levels)
        spent_on.update(self.slots)
        weights, added = self._weights(points), dict.fromkeys(self.slots, 0)
        stride = max(5, points // 500) if points >= 50 else 1
        queue = [(stride / weight, key) for key, weight in weights.items()]
        heapq.heapify(queue)
        while points > 0 and queue:
            slot = self.slots[heapq.heappop(queue)[1]]
            now, most = draft.value(slot), draft.values.number(budget.most_each)
            cap = draft.values.cap(slot.rule)
            gain = stride - now % stride if budget.step == 1 else budget.step  # to round numbers
            gain = gain if cap is None else min(gain, cap - now)
            gain = gain if most is None else min(gain, most - had[slot.id] - added[slot.id])
            gain -= gain % budget.step
            while gain > 0 and self._cost(slot, now, gain) > points:
                gain -= budget.step
            if gain > 0 and (cost := self._cost(slot, now, gain)) > 0:
                draft.slots[slot.id] = slot
                draft.above[slot.id] = draft.above.get(slot.id, 0) + gain
                added[slot.id], points = added[slot.id] + gain, points - cost
                heapq.heappush(queue, ((added[slot.id] + stride) / weights[slot.id], slot.id))
        draft.settle()

    def _cost(self, slot: Slot, start: int, levels: int) -> int:
        values, budget = self.draft.values, self.budget
        each = (cost_of(values, budget, slot, rating) for rating in range(start, start + levels))
        return sum(each) if budget.cost else levels

    def _weights(self, points: int) -> dict[str, float]:
        spread = 0.35 if len(self.slots) <= 6 and points >= 50 else 0.75
        weights = {}
        for index, slot in enumerate(self._by_liking(list(self.slots.values()))):
            weight = self.draft.random.uniform(1 - spread, 1 + spread)
            if slot.meant_by(self.draft.pushed):
                weight *= self.draft.random.uniform(2, 20)
            elif slot.id in self.made_up or index >= _MOST_TRAINED:
                weight *= _LAST_RESORT
            elif self.draft.favours(slot):
                weight = 1 + spread * 2
            elif slot.rule.learned and slot.group in self.budget.on and not self._has(slot):
                weight *= _LAST_RESORT  # it has nothing to do with this character's past
            weights[slot.id] = weight
        return weights

    def _has(self, slot: Slot) -> bool:
        return slot.id in self.draft.slots or slot.id in self.named

    def _by_liking(self, slots: list[Slot]) -> list[Slot]:
        """What the concept favours, then what it names, then mostly what is trained already."""
        draft = self.draft

        def liking(slot: Slot) -> tuple[bool, bool, bool, float]:
            chance = draft.random.random() + 0.6 * bool(draft.above.get(slot.id))
            return slot.id not in self.made_up, draft.favours(slot), slot.id in self.named, chance

        return sorted(slots, key=liking, reverse=True)

    def _open_to(self, on: Ref | Choose) -> list[Slot]:
        if isinstance(on, Choose):
            slots = {s.id: s for each in on.of for s in self._open_to(each)}
            return self._by_liking([s for k, s in slots.items() if k not in self.slots])[
                : on.choose
            ]
        held = self.draft.slots
        slots = {s.id: s for s in (*held.values(), *self.named.values()) if s.meant_by([on])}
        slots |= {slot.id: slot for slot in self._new(on, list(slots.values()))}
        barred = self.budget.only_learned
        return [s for key, s in slots.items() if key in held or not (barred and s.rule.learned)]

    def _new(self, ref: Ref, known: list[Slot]) -> Iterator[Slot]:
        """What it could learn, with a speciality or a name wherever one is wanted."""
        draft, game = self.draft, self.draft.game
        for rating in game.ratings_meant(ref):
            group = game.ratings[rating.group]
            if ref not in (rating.id, group.id):
                yield draft.slot(ref.text, group)
            elif not rating.specialised:
                yield draft.values.slots[rating.id]
            elif not any(slot.kind == rating.id for slot in known):
                yield (slot := draft.speciality(rating))
                if rating.id not in (*game.random.specialities, *draft.pushed):
                    self.made_up.add(slot.id)
        if (own_group := game.ratings.get(ref)) and own_group.open:
            most = draft.values.number(own_group.most)
            for number in range(len(known), _OWN_NAMES if most is None else min(most, 100)):
                yield (slot := draft.slot(f"{own_group.singular.title()} {number + 1}", own_group))
                self.made_up.add(slot.id)
