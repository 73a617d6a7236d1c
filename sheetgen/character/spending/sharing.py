"""Shares out what a character has bought a point at a time among the budgets that could pay.

Without choices, steps and costs, that is a flow from purses to needs. With them it is a search:
find a flow, and where it breaks one of those rules, split the bounds so that it can't, and try each
part. The first flow that breaks none leaves the least unpaid and unspent, so it also tells what to
move.
"""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

from sheetgen.character.spending.flow import Edge, Flow, Network
from sheetgen.character.spending.puzzle import Puzzle, Sharing, Way

MOST_TRIES = 5_000
# Once a puzzle is known to have no answer, so many tries go to finding the smallest fix. After
# them, any fix will do.
_TRIES_FOR_BEST_FIX = 40
_SOURCE, _SINK = "purses", "paid"  # an edge from the sink to the source closes the network


class _Case(NamedTuple):
    """A part of all the possible sharings: those that keep within some bounds."""

    bounds: dict[Edge, tuple[int, int]]  # on the levels that each edge carries
    held: frozenset[tuple[int, str]] = frozenset()  # a choice, and an owner that is settled in it
    dropped: frozenset[str] = frozenset()  # owners that are given up as untaught

    def within(self, edge: Edge, low: int = 0, high: int | None = None) -> "_Case":
        """Narrow one edge's bounds."""
        was_low, was_high = self.bounds[edge]
        now = max(was_low, low), was_high if high is None else min(was_high, high)
        return self._replace(bounds={**self.bounds, edge: now})

    def without(self, edges: Iterable[Edge]) -> "_Case":
        """Close some edges."""
        return self._replace(bounds=self.bounds | {e: (self.bounds[e][0], 0) for e in edges})


@dataclass(order=True, frozen=True)
class _Lead:
    """A case that is waiting to be tried, with its best flow. The lowest rank goes first."""

    rank: tuple[int, int]
    number: int
    faults: int = field(compare=False)  # no sharing in the case has fewer
    depth: int = field(compare=False)
    case: _Case = field(compare=False)
    flow: Flow = field(compare=False)


def share(puzzle: Puzzle) -> Sharing | None:
    """Return the best sharing; or None if the firm needs can't be paid, or it takes too long."""
    search, numbers = _Search(puzzle), count()
    leads: list[_Lead] = []
    tries_in_vain = 0  # since it became known that there is no answer

    def rank(faults: int, depth: int) -> tuple[int, int]:
        """Put the fewest faults first; or once any fix will do, the deepest case."""
        return (-depth, faults) if tries_in_vain > _TRIES_FOR_BEST_FIX else (faults, -depth)

    def follow(case: _Case, near: Flow, depth: int) -> None:
        """Add a case to the leads, unless no flow fits it."""
        case = search.tightened(case)
        flow = search.best_flow(case, near)
        if flow is not None:
            faults = search.least_faults(case, flow)
            heapq.heappush(
                leads, _Lead(rank(faults, depth), next(numbers), faults, depth, case, flow)
            )

    follow(search.whole, dict.fromkeys(search.whole.bounds, 0), 0)
    for _ in range(MOST_TRIES):
        if not leads:
            break
        lead = heapq.heappop(leads)
        parts = search.split(lead.case, lead.flow)
        if parts is None:
            return search.sharing(lead.case, lead.flow)
        if lead.faults or tries_in_vain:
            tries_in_vain += 1
        if tries_in_vain == _TRIES_FOR_BEST_FIX + 1:
            leads[:] = sorted(replace(each, rank=rank(each.faults, each.depth)) for each in leads)
        for part in parts:
            follow(part, lead.flow, lead.depth + 1)
    return None


class _Search:
    """A puzzle as a network, and the rules that a flow in it may still break.

    Levels flow from the source to a tier, which is one purse at one of its costs; to a gift, which
    is what that tier gives one owner; along a way to a need; and from there to the sink.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.purses, self.needs, self.ways, self.choices, self.untaught = puzzle
        self.all_cost_one = all(way.cost == 1 for way in self.ways)
        self.tiers: list[dict[Edge, int]] = [{} for _ in self.purses]  # the edges in, with costs
        self.gifts: dict[tuple[int, str], dict[Edge, Way]] = {}  # likewise, by purse and owner
        self.way_edges: list[Edge] = []
        mosts: Counter[Edge] = Counter()
        for way in self.ways:
            need = self.needs[way.need]
            tier = f"{way.purse} {way.cost}"
            gift = f"{tier} {way.choice} {need.owner}"
            self.tiers[way.purse][_SOURCE, tier] = way.cost
            self.gifts.setdefault((way.purse, need.owner), {})[tier, gift] = way
            self.way_edges.append((gift, way.need))
            mosts.update(
                dict.fromkeys([(_SOURCE, tier), (tier, gift), (gift, way.need)], need.levels)
            )
        for gifts in self.gifts.values():
            for edge, way in gifts.items():
                most = mosts[edge] if way.most is None else min(mosts[edge], way.most)
                mosts[edge] = most - most % self._step(way) if len(gifts) == 1 else most
        bounds = {edge: (0, most) for edge, most in mosts.items()}
        for number, need in enumerate(self.needs):
            bounds[number, _SINK] = need.levels if need.firm else 0, need.levels
        bounds[_SINK, _SOURCE] = 0, sum(need.levels for need in self.needs)
        self.whole, self.network = _Case(bounds), Network(list(bounds))
        self.least_steps = [
            min((self._step(way) for way in self.ways if way.purse == purse), default=1)
            for purse in range(len(self.purses))
        ]

    def _step(self, way: Way) -> int:
        return self.purses[way.purse].step if way.stepped else 1

    def tightened(self, case: _Case) -> _Case:
        """Hold each tier to what its purse has left, once the purse's tiers have their least."""
        bounds = dict(case.bounds)
        for purse, tiers, step in zip(self.purses, self.tiers, self.least_steps, strict=True):
            left = max(0, purse.points) - sum(cost * bounds[e][0] for e, cost in tiers.items())
            for edge, cost in tiers.items():
                low, high = bounds[edge]
                high = min(high, low + left // cost) if cost else high
                bounds[edge] = low, high - high % step if len(tiers) == 1 else high
        return case._replace(bounds=bounds)

    def best_flow(self, case: _Case, near: Flow) -> Flow | None:
        """Return a flow of as many levels as can be paid, from the exact purses first."""
        flow = self.network.fitted(near, case.bounds)
        if flow is not None:
            pairs = list(zip(self.purses, self.tiers, strict=True))
            exact = [edge for purse, tiers in pairs if purse.exact for edge in tiers]
            others = [edge for purse, tiers in pairs if not purse.exact for edge in tiers]
            self.network.fill(flow, case.bounds, exact, ())
            self.network.fill(flow, case.bounds, others, exact)
        return flow

    def least_faults(self, case: _Case, flow: Flow) -> int:
        """Return an amount unpaid and unspent that no sharing in a case can get below."""
        faults = case.bounds[_SINK, _SOURCE][1] - flow[_SINK, _SOURCE] + len(case.dropped)
        for purse, tiers in zip(self.purses, self.tiers, strict=True):
            if not purse.exact:
                continue
            if self.all_cost_one:  # then the flow has spent all that can be
                most = sum(flow[edge] for edge in tiers)
            else:
                most = sum(cost * case.bounds[edge][1] for edge, cost in tiers.items())
            faults += max(0, purse.points - most)
        return faults

    def _gifts(self, choice: int | None = None) -> Iterator[tuple[str, Edge]]:
        """Yield the gifts made through one choice, or else all of them, each after its owner."""
        for (_, owner), gifts in self.gifts.items():
            yield from ((owner, e) for e, way in gifts.items() if choice in (None, way.choice))

    def _members(self, case: _Case, flow: Flow, choice: int) -> set[str]:
        """Return the owners that use up a place in a choice."""
        held = {owner for each, owner in case.held if each == choice}
        return held | {owner for owner, edge in self._gifts(choice) if flow[edge]}

    def _holding(self, case: _Case, choice: int, owner: str) -> _Case:
        """Settle an owner in a choice, and shut the others out if that fills it."""
        held = case.held | {(choice, owner)}
        if sum(each == choice for each, _ in held) == self.choices[choice]:
            case = case.without(e for o, e in self._gifts(choice) if (choice, o) not in held)
        return case._replace(held=held)

    def split(self, case: _Case, flow: Flow) -> list[_Case] | None:
        """Return parts of a case that shut out this flow and no sharing; or None if it is sound."""
        for rule in (
            self._split_teaching,
            self._split_choices,
            self._split_costs,
            self._split_gifts,
        ):
            parts = rule(case, flow)
            if parts is not None:
                return parts
        return None

    def _split_teaching(self, case: _Case, _flow: Flow) -> list[_Case] | None:
        """Put an untaught owner in each choice that could teach it, or else drop it."""
        for owner, choices in sorted(self.untaught.items(), key=lambda each: len(each[1])):
            if owner not in case.dropped and not any((c, owner) in case.held for c in choices):
                counts = Counter(choice for choice, _ in case.held)
                with_room = (choice for choice in choices if counts[choice] < self.choices[choice])
                unpaid = case.without(edge for each, edge in self._gifts() if each == owner)
                parts = [self._holding(case, choice, owner) for choice in with_room]
                return [*parts, unpaid._replace(dropped=case.dropped | {owner})]
        return None

    def _split_choices(self, case: _Case, flow: Flow) -> list[_Case] | None:
        """Where a choice has too many owners, settle its largest in it, or else shut that out."""
        for choice, most in enumerate(self.choices):
            if len(self._members(case, flow, choice)) > most:
                loose = [(o, e) for o, e in self._gifts(choice) if (choice, o) not in case.held]
                owner, _edge = max(loose, key=lambda gift: flow[gift[1]])
                shut_out = case.without(edge for each, edge in loose if each == owner)
                return [self._holding(case, choice, owner), shut_out] if most else [shut_out]
        return None

    def _split_costs(self, case: _Case, flow: Flow) -> list[_Case] | None:
        """Where a purse's tiers add up to the wrong total, halve the range of the dearest."""
        for purse, tiers in zip(self.purses, self.tiers, strict=True):
            spent = sum(cost * flow[edge] for edge, cost in tiers.items())
            for edge in sorted(tiers, key=tiers.__getitem__, reverse=True):
                now, (low, high) = flow[edge], case.bounds[edge]
                if spent > max(0, purse.points) and now > low:
                    middle = (low + now + 1) // 2
                    return [case.within(edge, middle), case.within(edge, high=middle - 1)]
                if spent < purse.points and purse.exact and now < high and not self.all_cost_one:
                    middle = (now + high) // 2
                    return [case.within(edge, middle + 1), case.within(edge, high=middle)]
        return None

    def _split_gifts(self, case: _Case, flow: Flow) -> list[_Case] | None:
        """Make what one purse gives one owner come to whole steps, and no more than its most."""
        for gifts in self.gifts.values():
            way, total = next(iter(gifts.values())), sum(flow[edge] for edge in gifts)
            odd = total % self._step(way)
            excess = 0 if way.most is None else max(0, total - way.most)
            if not odd and not excess:
                continue
            loose = [edge for edge in gifts if case.bounds[edge][0] < case.bounds[edge][1]]
            if not loose:
                return []
            edge, now = loose[0], flow[loose[0]]
            if len(loose) > 1:  # settle them one by one, until the last decides the total
                cuts = ((now, now), (0, now - 1), (now + 1, None))
                return [case.within(edge, low, high) for low, high in cuts]
            if excess:
                return [case.within(edge, high=now - excess)]
            return [
                case.within(edge, high=now - odd),
                case.within(edge, now - odd + self._step(way)),
            ]
        return None

    def sharing(self, case: _Case, flow: Flow) -> Sharing:
        """Read the answer off a flow that breaks no rule."""
        spent = [sum(cost * flow[edge] for edge, cost in tiers.items()) for tiers in self.tiers]
        unpaid: Counter[str] = Counter()
        for number, need in enumerate(self.needs):
            unpaid[need.owner] += need.levels - flow[number, _SINK]
        members = [self._members(case, flow, choice) for choice in range(len(self.choices))]
        paid = [flow[edge] for edge in self.way_edges]
        return Sharing(paid, spent, +unpaid, members, case.dropped)
