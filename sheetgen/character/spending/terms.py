"""Budgets that bear on the same ratings, and the terms on which each rating may be raised."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from sheetgen.character.character import Taken
from sheetgen.character.slots import Slot
from sheetgen.character.values import Values
from sheetgen.formulas.formula import as_number
from sheetgen.formulas.sums import Money
from sheetgen.game.budgets import Budget, Choose
from sheetgen.game.packages import Offer
from sheetgen.game.record import record

_HUNDREDTHS = 100


class _Hundredths(float):
    """A sum of money that isn't whole. It prints with both of its decimals."""

    def __str__(self) -> str:
        return f"{float(self):.2f}"

    def __format__(self, spec: str) -> str:
        return format(float(self), f"{spec}.2f" if spec in ("", ",") else spec)


class Payer(NamedTuple):
    """A budget that may raise a rating."""

    budget: int  # its index in the Purview
    rises: tuple[int, ...] = ()  # what each purchase adds; empty if it goes a point at a time
    most: int | None = None  # that it may add in all
    choice: int | None = None  # the index of the "so many of these" that the rating would be in
    is_strict: bool = True  # False if an exception lifts the budget's steps

    def rise(self, purchase: int) -> int:
        """Return what a purchase adds, counting them from 0."""
        return self.rises[min(purchase, len(self.rises) - 1)]


class OfferEntry(NamedTuple):
    """An entry of one of an option's `choices`, as it bears on a rating."""

    offer: int  # its index in the Purview
    ref: str
    figure: int | None = None  # the base that it gives,
    shift: int = 0  # or else what it moves the rating by


@record
class Terms:
    """All that the rules say about how one rating gets its value."""

    slot: Slot
    base: int
    floor: int | None
    cap: int | None
    whole_payers: tuple[Payer, ...]  # whose purchases add several points
    point_payers: tuple[Payer, ...]  # which buy a point at a time
    entries: tuple[OfferEntry, ...]
    shifts: tuple[int, ...]  # each total that its options' fixed and rolled shifts can have
    is_governed: bool  # what is above its base must be paid for; otherwise it may be anything
    needs_teaching: bool  # it is learned, and only a choice can teach it
    forgo: tuple[int, int] | None  # a figure that earns a point, and the budget that gets it

    @property
    def payers(self) -> tuple[Payer, ...]:
        return (*self.whole_payers, *self.point_payers)


class Purview:
    """Some budgets and offers, with the groups and the lists that they have between them.

    Nothing outside it can change how these are paid for, so each is checked by itself.
    """

    def __init__(
        self,
        values: Values,
        keys: set[str],
        budgets: list[Budget],
        offers: list[tuple[Taken, Offer]],
    ) -> None:
        """`keys` are the ids of the groups and the lists."""
        game, waives = values.game, values.character.waives
        self.values, self.keys, self.budgets, self.offers = values, keys, budgets, offers
        self.groups = [group for key, group in game.ratings.items() if key in keys]
        self.choices: list[Choose] = [choice for budget in budgets for choice in budget.choices]
        # Points are counted in hundredths where they are money.
        self.scale = _HUNDREDTHS if any(map(game.is_money, budgets)) else 1
        self.points = [self._points(budget) for budget in budgets]
        self._reach = [{group.id for group in game.groups_of(budget)} for budget in budgets]
        self.waived = [
            any(waives(rule=key) for key in (budget.id, *groups))
            for budget, groups in zip(budgets, self._reach, strict=True)
        ]
        self._mosts = [values.number(budget.most_each) for budget in budgets]
        self._payers: dict[str, list[Payer]] = {}  # by rating
        self._terms: dict[str, Terms | None] = {}

    def _points(self, budget: Budget) -> int:
        """Work out a budget's points, in the units that they are counted in here."""
        if not self.values.game.is_money(budget):
            return budget.points.whole(self.values.scope) * self.scale
        amount = as_number(budget.points(self.values.scope))
        if not isinstance(amount, int | Fraction):
            budget.points.fail(f"gives {amount}, where a number is needed")
        return int(Money.of(amount).amount * self.scale)

    def amount(self, points: int) -> int | float:
        """Turn points as they are counted here into points as a player counts them."""
        return (
            points // self.scale if points % self.scale == 0 else _Hundredths(points / self.scale)
        )

    @cached_property
    def slots(self) -> list[Slot]:
        return [slot for slot in self.values.slots.values() if slot.group in self.keys]

    @cached_property
    def slot_ids(self) -> set[str]:
        return {slot.id for slot in self.slots}

    def cost(self, budget: int, slot: Slot, rating: int) -> int:
        """Return what a budget pays for one purchase that raises a rating from this value."""
        values, price = self.values, self.budgets[budget].price(*slot.ids)
        if not price:
            return self.scale
        scope = {name: values.scope.get(name) for name in price.names}
        points = price.whole(scope | {"rating": rating, "base": values.base_of(slot)})
        if points < 0:
            price.fail(f"gives {points}. A cost is 0 or more")
        return points * self.scale

    def step(self, payer: Payer) -> int:
        """Return the multiple in which a budget buys points of a rating."""
        return self.budgets[payer.budget].step if payer.is_strict else 1

    def terms(self, slot: Slot) -> Terms | None:
        """Return a rating's terms, or None if its base can't be told yet."""
        if slot.id not in self._terms:
            base = self.values.base_of(slot)
            self._terms[slot.id] = None if base is None else self._make_terms(slot, base)
        return self._terms[slot.id]

    def _make_terms(self, slot: Slot, base: int) -> Terms:
        """Gather what the budgets, the offers and any exceptions say of a rating."""
        values, waives = self.values, self.values.character.waives
        is_excused = waives(rating=slot.id)
        payers = self.payers(slot)
        cap = None if is_excused else values.cap(slot.rule)
        is_barred = any(slot.meant_by(budget.not_on) for budget in self.budgets if budget.not_on)
        is_for_options = slot.group in values.game.groups_that_options_govern
        is_closed = is_barred or (is_for_options and bool(slot.rule.base or slot.rule.learned))
        is_governed = bool(payers) or (is_closed and not (is_excused or waives(rule=slot.group)))
        is_always_taught = any(p.choice is None and self.teaches(p) for p in payers)
        is_known = not slot.rule.learned or values.is_granted(slot) or is_always_taught
        figures = (
            (b.forgone_at(*slot.ids), index) for index, b in enumerate(self.budgets) if b.forgo
        )
        shifts = {0}
        for dice in values.shifts(slot):
            shifts = {total + roll for total in shifts for roll in dice.weights}
        return Terms(
            slot=slot,
            base=base,
            floor=None if is_excused else values.floor(slot),
            cap=cap,
            whole_payers=tuple(payer for payer in payers if payer.rises),
            point_payers=tuple(payer for payer in payers if not payer.rises),
            entries=tuple(self._entries(slot, base, cap)),
            shifts=tuple(sorted(shifts)),
            is_governed=is_governed,
            needs_teaching=is_governed and not is_known,
            forgo=next(((n, index) for n, index in figures if n is not None and n < base), None),
        )

    def teaches(self, payer: Payer) -> bool:
        """Tell whether a payer can give a character a rating that must be learned."""
        return not (payer.is_strict and self.budgets[payer.budget].only_learned)

    def payers(self, slot: Slot) -> list[Payer]:
        """List the budgets that may raise a rating, once for each of their lists that has it."""
        if slot.id not in self._payers:
            self._payers[slot.id] = list(self._find_payers(slot))
        return self._payers[slot.id]

    def _find_payers(self, slot: Slot) -> Iterator[Payer]:
        """Yield each budget that covers a rating. With an exception, any for its group does."""
        ids, is_excused = slot.ids, self.values.character.waives(rating=slot.id)
        for index, budget in enumerate(self.budgets):
            if (is_excused or self.waived[index]) and slot.group in self._reach[index]:
                yield Payer(
                    index, () if self.waived[index] else budget.rises(*ids), is_strict=False
                )
                continue
            most = self._mosts[index]
            for choice in budget.ways_to(*ids):
                at = None if choice is None else self.choices.index(choice)
                yield Payer(index, budget.rises(*ids), most and max(0, most), at)

    def _entries(self, slot: Slot, base: int, cap: int | None) -> Iterator[OfferEntry]:
        """Yield the entries that could be taken for a rating: none that it already has."""
        if slot.is_specialised:  # an entry is for one of its specialities
            return
        for index, (_, offer) in enumerate(self.offers):
            for ref, shift in offer.shifts.items():
                if ref in slot.ids:
                    yield OfferEntry(index, ref, shift=shift)
            for key, figure in self._figures(offer, slot, base):
                figure = figure if cap is None else min(figure, cap)
                is_new = slot.rule.learned and not self.values.is_granted(slot)
                if figure > base or (is_new and figure == base):
                    yield OfferEntry(index, key, figure)

    def _figures(self, offer: Offer, slot: Slot, base: int) -> Iterator[tuple[str, int]]:
        """Yield each entry of an offer that would give a rating a new base, and that base."""
        for ref, formula in offer.base.items():
            figure = self.values.number(formula, slot.rule) if ref in slot.ids else None
            if figure is not None:
                yield ref, figure + (self.values.raised_by(slot) or 0)
        yield from ((ref, base + rise) for ref, rise in offer.raises.items() if ref in slot.ids)
