"""The ways in which ratings can have got their values, by choices and by whole purchases."""

import math
import operator
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate, product, takewhile
from typing import NamedTuple

from sheetgen import limits
from sheetgen.character.spending.terms import OfferEntry, Payer, Purview, Terms
from sheetgen.problems import Failure

# How much is used of each budget, each "so many of these", each offer and each entry of an offer,
# in that order. `Router` has the index of each.
Usage = tuple[int, ...]
_MOST_WAYS = 50_000  # that are gone through at one step; published games need a few thousand


class Purchase(NamedTuple):
    """All that one budget buys of a rating in whole purchases."""

    payer: Payer
    times: int
    levels: int  # the points of the rating that they add


class Route(NamedTuple):
    """One way for a rating to have its value."""

    terms: Terms
    usage: Usage
    entries: tuple[OfferEntry, ...]  # that are taken; a shift may be there several times
    purchases: tuple[Purchase, ...]
    start: int  # it is bought a point at a time from this value,
    end: int  # to this, which is its value before any shift
    excess: int  # how much too high its value is for this route; below 0, too low
    is_taught: bool

    @property
    def floor_of_purchases(self) -> int:
        """Return the value that its purchases start from: its figure, or else its base."""
        figures = (entry.figure for entry in self.entries if entry.figure is not None)
        return max(figures, default=self.terms.base)

    @property
    def is_stranded(self) -> bool:
        """Tell whether it must be learned, and nothing is left that could teach it."""
        return not self.is_taught and not self.terms.point_payers

    @property
    def faults(self) -> int:
        """Return how far it is from being allowed, whatever the other ratings do."""
        return abs(self.excess) + int(self.is_stranded)


class Combination(NamedTuple):
    """A route for each of several ratings."""

    usage: Usage
    faults: int
    routes: tuple[Route, ...]


class Router:
    """Finds the routes to ratings' values, and the combinations of them that the offers allow.

    A combination may overspend a budget, so that a message can say by how much.
    """

    def __init__(self, purview: Purview) -> None:
        self.purview = purview
        most: list[float] = [float("inf")] * len(purview.budgets)
        self.choice_at = len(most)
        most += (choice.choose for choice in purview.choices)
        self.offer_at = len(most)
        most += (offer.choose for _, offer in purview.offers)
        self.entry_at: dict[tuple[int, str], int] = {}
        for index, (_, offer) in enumerate(purview.offers):
            for ref in offer.refs:
                self.entry_at[index, ref] = len(most)
                most.append(offer.choose if offer.repeats else 1)
        self._most = most
        self.nothing: Usage = (0,) * len(most)
        self._routes: dict[tuple[str, int], list[Route]] = {}

    def routes(self, terms: Terms, value: int) -> list[Route]:
        """List the routes to a value. There is always one, though it may have an `excess`."""
        key = terms.slot.id, value
        if key not in self._routes:
            self._routes[key] = list(self._find_routes(terms, value))
        return self._routes[key]

    def likeliest(self, routes: list[Route]) -> list[Route]:
        """Keep the routes with fewest faults, and one that needs no place in any choice.

        Once something is known to be broken, these are enough to say what.
        """
        fewest = min(route.faults for route in routes)
        kept = [route for route in routes if route.faults == fewest]
        free = (route for route in routes if not any(route.usage[self.choice_at :]))
        fallback = min(free, key=lambda route: route.faults)
        return kept if fallback.faults == fewest else [*kept, fallback]

    def _find_routes(self, terms: Terms, value: int) -> Iterator[Route]:
        """Yield a route for each selection of shifts, each figure, and each set of purchases."""
        # With no choice of shift, a value that is out of range is reported as just that.
        checks_range = len(terms.shifts) > 1 or any(entry.shift for entry in terms.entries)
        for shifted, rolled in product(self._chosen_shifts(terms), terms.shifts):
            made = value - rolled - sum(entry.shift for entry in shifted)
            if terms.forgo and made == terms.forgo[0]:
                yield self._route(terms, shifted, (), made, made, 0)
                continue
            end = _within(made, terms.floor, terms.cap) if checks_range else made
            figures = [e for e in terms.entries if e.figure is not None and e.figure <= end]
            for entries in (shifted, *((*shifted, entry) for entry in figures)):
                yield from self._routes_from(terms, entries, end, made - end)

    def _chosen_shifts(self, terms: Terms) -> Iterator[tuple[OfferEntry, ...]]:
        """Yield each selection of the shifts that are offered for a rating."""
        entries = [entry for entry in terms.entries if entry.shift]
        mosts = [int(self._most[self.entry_at[entry.offer, entry.ref]]) for entry in entries]
        self._refuse_too_many(math.prod(most + 1 for most in mosts) * len(terms.shifts))
        for counts in product(*(range(most + 1) for most in mosts)):
            yield tuple(e for e, times in zip(entries, counts, strict=True) for _ in range(times))

    def _routes_from(
        self, terms: Terms, entries: tuple[OfferEntry, ...], end: int, excess: int
    ) -> Iterator[Route]:
        """Yield the routes that take these entries, with each set of purchases that fits."""
        start = max((e.figure for e in entries if e.figure is not None), default=terms.base)
        if not terms.is_governed:
            yield self._route(terms, entries, (), end, end, excess)
            return
        baskets = list(self._baskets(terms, end - start, is_at_cap=end == terms.cap))
        reached = [
            min(start + sum(p.levels for p in basket), max(start, end)) for basket in baskets
        ]
        for basket, level in zip(baskets, reached, strict=True):
            if terms.point_payers:
                yield self._route(terms, entries, basket, level, end, excess)
            elif (
                level == max(reached) or not basket
            ):  # nothing pays for the rest: come near, or stay
                unpaid = max(0, end - level)
                yield self._route(terms, entries, basket, level, level, excess + unpaid)

    def _baskets(
        self, terms: Terms, gap: int, *, is_at_cap: bool
    ) -> Iterator[tuple[Purchase, ...]]:
        """Yield each set of whole purchases that adds no more than the gap.

        Where the excess is lost, or an exception allows it, the last of them may pass it.
        """
        is_excused = not all(payer.is_strict for payer in terms.whole_payers)
        may_pass = is_excused or (is_at_cap and terms.slot.rule.excess_lost)
        by_payer = [list(_purchases(terms, payer, gap)) for payer in terms.whole_payers]
        self._refuse_too_many(math.prod(map(len, by_payer)))
        for each in product(*by_payer):
            basket = tuple(purchase for purchase in each if purchase)
            if len({purchase.payer.budget for purchase in basket}) < len(basket):
                continue  # it is in two of one budget's lists, and can be bought through only one
            levels = sum(purchase.levels for purchase in basket)
            lasts = [p.payer.rise(p.times - 1) for p in basket if p.times]
            if not lasts or levels <= gap or (may_pass and levels - max(lasts) < gap):
                yield basket

    def _route(
        self,
        terms: Terms,
        entries: tuple[OfferEntry, ...],
        basket: tuple[Purchase, ...],
        start: int,
        end: int,
        excess: int,
    ) -> Route:
        """Make a route, with all that its entries and purchases use."""
        purview, usage = self.purview, list(self.nothing)
        figures = [entry.figure for entry in entries if entry.figure is not None]
        for entry in entries:
            usage[self.offer_at + entry.offer] += 1
            # An entry that may be repeated isn't counted by itself, so that all the ways to share
            # out "80 off these three" have the same usage, and only one of them is kept.
            if not purview.offers[entry.offer][1].repeats:
                usage[self.entry_at[entry.offer, entry.ref]] += 1
        level = max(figures, default=terms.base)
        for payer, times, levels in basket:
            if purview.budgets[payer.budget].cost:
                self._refuse_too_many(times * times)  # each smaller basket is priced too
                starts = accumulate(map(payer.rise, range(times - 1)), initial=level)
                prices = (purview.cost(payer.budget, terms.slot, each) for each in starts)
                usage[payer.budget] += sum(prices) if times else 0
            else:
                usage[payer.budget] += times * purview.scale
            level += levels
            if payer.choice is not None:
                usage[self.choice_at + payer.choice] += 1
        if terms.forgo and start == end == terms.forgo[0]:
            usage[terms.forgo[1]] -= purview.scale
        has_teacher = figures or any(purview.teaches(purchase.payer) for purchase in basket)
        is_taught = not terms.needs_teaching or bool(has_teacher)
        return Route(terms, tuple(usage), entries, basket, start, end, excess, is_taught)

    def stops(self, terms: Terms) -> list[int]:
        """List the values that a rating can have by figures, shifts and whole purchases alone."""
        top = limits.RATING if terms.cap is None else terms.cap
        levels = {terms.base, *(e.figure for e in terms.entries if e.figure is not None)}
        for payer in terms.whole_payers:
            totals = accumulate(map(payer.rise, range(self.most_purchases(payer))))
            room = top - min(levels) + max(payer.rises)
            rises = list(takewhile(partial(operator.ge, room), totals))
            self._refuse_too_many(len(levels) * len(rises))
            reached = {level + rise for level in levels for rise in rises}
            if terms.slot.rule.excess_lost:
                reached = {min(level, top) for level in reached}
            levels |= {level for level in reached if level <= top}
        if terms.forgo:
            levels.add(terms.forgo[0])
        chosen = {sum(e.shift for e in entries) for entries in self._chosen_shifts(terms)}
        return sorted({sum(parts) for parts in product(levels, terms.shifts, chosen)})

    def most_purchases(self, payer: Payer) -> int:
        """Return as many purchases as a budget could ever make, with points earned on the way."""
        budget = self.purview.budgets[payer.budget]
        if budget.cost or budget.pays_for:  # some may be free, or flaws may pay
            return limits.RATING
        earned = len(self.purview.slots) if budget.forgo else 0
        return self.purview.points[payer.budget] // self.purview.scale + earned

    def combinations(self, alternatives: Iterable[Sequence[Route]]) -> list[Combination]:
        """Combine a route for each rating in every way that could make a difference.

        Of those that use the same and leave the same to be bought, one with fewest faults is kept.
        """
        found = {(self.nothing, frozenset[tuple[object, int]]()): Combination(self.nothing, 0, ())}
        for routes in sorted(alternatives, key=len):
            self._refuse_too_many(len(found) * len(routes))
            before, found = found, {}
            for (_, to_buy), combination in before.items():
                for route in routes:
                    if joined := self.joined(combination, route):
                        varies = len(routes) > 1 and route.terms.point_payers
                        key = joined.usage, self._to_buy(to_buy, route) if varies else to_buy
                        if key not in found or joined.faults < found[key].faults:
                            found[key] = joined
        return list(found.values())

    def _refuse_too_many(self, ways: int) -> None:
        """Stop at once, where going through all the ways would take seconds."""
        if ways > _MOST_WAYS:
            message = f"There are over {_MOST_WAYS:,} ways to account for these ratings."
            place = self.purview.values.character.place
            raise Failure.at(place, f"{message} Simplify the game's budgets or choices.")

    def joined(self, combination: Combination, route: Route) -> Combination | None:
        """Add a route to a combination, or return None if that takes too many of some choice."""
        usage = combination.usage
        if route.usage != self.nothing:
            usage = tuple(map(operator.add, usage, route.usage))
            if not all(map(operator.le, usage, self._most)):
                return None
        return Combination(usage, combination.faults + route.faults, (*combination.routes, route))

    def _to_buy(
        self, so_far: frozenset[tuple[object, int]], route: Route
    ) -> frozenset[tuple[object, int]]:
        """Add what a route leaves to be bought a point at a time to what other routes do.

        Points that the same budgets buy with no conditions are all alike, and are only counted.
        """
        payers, counts = route.terms.point_payers, Counter(dict(so_far))
        budgets = [self.purview.budgets[payer.budget] for payer in payers]
        is_plain = all(p.most is None and p.choice is None for p in payers) and not any(
            budget.cost or budget.step > 1 for budget in budgets
        )
        if is_plain and route.is_taught and route.start <= route.end:
            counts[payers] += route.end - route.start
        else:
            counts[route.terms.slot.id, route.start, route.end, route.is_taught] = 1
        return frozenset(counts.items())


def _purchases(terms: Terms, payer: Payer, gap: int) -> Iterator[Purchase | None]:
    """Yield None, and then one purchase, two and so on, until they cover the gap."""
    yield None
    if terms.needs_teaching and payer.choice is not None:
        yield Purchase(payer, 0, 0)  # it is learned as one of the list, and stays at its base
    times = levels = 0
    while levels < gap:
        levels += payer.rise(times)
        times += 1
        if payer.most is not None and min(levels, gap) > payer.most:
            return
        yield Purchase(payer, times, levels)


def _within(value: int, low: int | None, high: int | None) -> int:
    """Return the nearest number between two limits. Where they cross, the lower limit stands."""
    value = value if high is None else min(value, high)
    return value if low is None else max(value, low)
