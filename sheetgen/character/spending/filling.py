"""Rises that would take a character's remaining choices and use up its points."""

import heapq
from collections import Counter
from collections.abc import Mapping

from sheetgen.character.spending.ledger import Ledger
from sheetgen.character.spending.terms import OfferEntry, Payer, Terms

_LAST_RESORT = 1e-6  # the weight of a rating that is given none
_ROUND = 5  # a budget of many points brings ratings to multiples of this, as players do
_MANY_POINTS = 50


class Filler:
    """Plans rises on top of a ledger's account. It knows budgets and caps, but no other rules.

    `plan` holds each raised rating's values in turn, so that a caller can take only the first few.
    """

    def __init__(
        self, ledger: Ledger, weights: Mapping[str, float], ceilings: Mapping[str, int]
    ) -> None:
        """Ratings get points in proportion to their `weights`, and stay under their `ceilings`."""
        self.ledger, self.purview, self.statement = ledger, ledger.purview, ledger.statement
        self.weights, self.ceilings = weights, ceilings
        self.plan: dict[str, list[int]] = {}
        own = self.purview.values.character.ratings
        slots = (s for s in self.purview.slots if not s.is_specialised or s.id in own)
        found = (terms for terms in map(self.purview.terms, slots) if terms)
        self.candidates = sorted(found, key=lambda terms: -self.weight(terms))
        self._paid = self.statement.levels_paid()  # by budget and rating
        self._times: Counter[tuple[int, str]] = Counter()  # whole purchases, likewise
        self._members = [set(members) for members in self.statement.sharing.members]
        for key, route in self.statement.routes.items():
            for payer, times, levels in route.purchases:
                self._times[payer.budget, key] += times
                self._paid[payer.budget, key] += levels
                if payer.choice is not None:
                    self._members[payer.choice].add(key)

    def weight(self, terms: Terms) -> float:
        return self.weights.get(terms.slot.id) or _LAST_RESORT

    def value(self, terms: Terms) -> int:
        """Return a rating's value so far in the plan."""
        if steps := self.plan.get(terms.slot.id):
            return steps[-1]
        return self.ledger.held.get(terms, terms.base + terms.shifts[0])

    def _cap(self, terms: Terms) -> int | None:
        """Return a rating's cap, with the shifts that it has in the account."""
        if terms.cap is None:
            return None
        route = self.statement.routes.get(terms.slot.id)
        chosen = sum(entry.shift for entry in route.entries) if route else 0
        return terms.cap + terms.shifts[0] + chosen

    def _fits(self, terms: Terms, value: int) -> bool:
        limits = (self._cap(terms), self.ceilings.get(terms.slot.id))
        return all(limit is None or value <= limit for limit in limits)

    def take_choices(self) -> None:
        """Plan to take what is still to be taken from each offer, for the heaviest ratings."""
        router, usage = self.ledger.router, list(self.statement.usage)
        for index, unchosen in enumerate(self.statement.unchosen):
            offer = self.purview.offers[index][1]
            for terms in self.candidates:
                for entry in (each for each in terms.entries if each.offer == index):
                    at = router.entry_at[index, entry.ref]
                    while (
                        unchosen and (offer.repeats or not usage[at]) and self._take(terms, entry)
                    ):
                        unchosen -= 1
                        usage[at] += 1

    def _take(self, terms: Terms, entry: OfferEntry) -> bool:
        """Plan to take an entry for a rating, and tell whether that can be."""
        key, now = terms.slot.id, self.value(terms)
        route = self.statement.routes.get(key)
        if entry.figure is None:
            value = now + entry.shift
            if value < 0 or value > self.ceilings.get(key, value):
                return False
        else:
            if key in self.plan or (route and any(e.figure is not None for e in route.entries)):
                return False
            figure = entry.figure + terms.shifts[0]
            value = figure if now <= figure else now + entry.figure - terms.base
            if not self._fits(terms, value):
                return False
        self.plan.setdefault(key, []).append(value)
        return True

    def spend_points(self, *, only_exact: bool = False) -> None:
        """Plan to spend what is left of each budget, starting with those that have least choice."""
        budgets = self.purview.budgets
        order = [n for n, b in enumerate(budgets) if not self.purview.waived[n]]
        order.sort(key=lambda n: (budgets[n].only_learned, len(self._payable(n))))
        for index in order:
            if budgets[index].exact or not only_exact:
                self._spend(index, self.statement.left[index])

    def _payable(self, budget: int) -> list[tuple[Terms, Payer]]:
        """List the ratings that a budget can raise, filling its lists with the heaviest."""
        members, found = [set(each) for each in self._members], []
        for terms in self.candidates:
            key = terms.slot.id
            is_known = terms in self.ledger.held or key in self.plan
            is_known = (
                is_known
                or not terms.slot.rule.learned
                or self.purview.values.is_granted(terms.slot)
            )
            own = [payer for payer in terms.payers if payer.budget == budget]
            for payer in sorted(
                own, key=lambda p: p.choice is not None and key not in members[p.choice]
            ):
                if not is_known and not self.purview.teaches(payer):
                    continue
                if payer.choice is not None and key not in members[payer.choice]:
                    is_full = (
                        len(members[payer.choice]) >= self.purview.choices[payer.choice].choose
                    )
                    if is_full or not self._fits(terms, self.value(terms) + 1):
                        continue
                    members[payer.choice].add(key)
                found.append((terms, payer))
                break
        return found

    def _spend(self, budget: int, points: int) -> None:
        """Give each next rise to the rating that has had least for its weight."""
        payable = self._payable(budget)
        is_large = self.purview.points[budget] >= _MANY_POINTS * self.purview.scale
        stride = _ROUND if is_large else 1
        queue = []
        for number, (terms, payer) in enumerate(payable):
            had = (
                self.value(terms) - terms.base if payer.rises else self._paid[budget, terms.slot.id]
            )
            queue.append(((had + (payer.rises or [stride])[0]) / self.weight(terms), number))
        heapq.heapify(queue)
        while points > 0 and queue:
            turn, number = heapq.heappop(queue)
            terms, payer = payable[number]
            before = self.value(terms)
            cost = self._buy(terms, payer, points, stride)
            if cost is not None:
                points -= cost
                rise = max(self.value(terms) - before, (payer.rises or [1])[0])
                heapq.heappush(queue, (turn + rise / self.weight(terms), number))

    def _buy(self, terms: Terms, payer: Payer, points: int, stride: int) -> int | None:
        """Plan a rating's next rise and return its cost, or return None if it can't rise."""
        key, now, cap = terms.slot.id, self.value(terms), self._cap(terms)
        if terms.forgo and now == terms.forgo[0] + terms.shifts[0]:
            return None  # the player has chosen to go without
        if payer.rises:
            rise = payer.rise(self._times[payer.budget, key])
            is_cut = terms.slot.rule.excess_lost and cap is not None and now < cap < now + rise
            sizes = [cap - now if is_cut and cap is not None else rise]
        else:
            step = self.purview.step(payer)
            sizes = [step] if step > 1 else list(range(stride - now % stride, 0, -1))
        for levels in sizes:
            ratings = [now] if payer.rises else range(now, now + levels)
            cost = sum(self.purview.cost(payer.budget, terms.slot, n) for n in ratings)
            is_within = payer.most is None or self._paid[payer.budget, key] + levels <= payer.most
            if 0 < cost <= points and is_within and self._fits(terms, now + levels):
                self.plan.setdefault(key, []).append(now + levels)
                self._paid[payer.budget, key] += levels
                self._times[payer.budget, key] += 1
                if payer.choice is not None:
                    self._members[payer.choice].add(key)
                return cost
        return None
