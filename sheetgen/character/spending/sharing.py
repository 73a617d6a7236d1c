"""Shares out what a character has bought among the budgets that could have paid.

A file holds only each rating's total, so a character is legal if any sharing works. Without
choices, steps and costs, that is a flow from needs to purses. With them it is a search: find a
flow, and where it breaks one of those rules, split the bounds so that it can't, and try each part.
The first flow that breaks none leaves the least unpaid and unspent, so it also tells what to move.
"""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from sheetgen.character.spending.flow import Edge, Flow, Network

_BEST_FIRST = 40  # tries at the smallest fix, after which any fix will do
MOST_TRIES = 5_000


class Purse(NamedTuple):
    points: int
    exact: bool
    step: int = 1


class Need(NamedTuple):
    """Some levels of one rating, each of which costs the same as the next."""

    owner: str
    levels: int
    firm: bool = False  # it must be paid in full


class Way(NamedTuple):
    """A purse may pay for a need."""

    purse: int
    need: int
    cost: int = 1  # of a level
    most: int | None = None  # levels for this owner, from this purse
    choice: int | None = None  # the choice that it uses up one of
    stepped: bool = True


class Puzzle(NamedTuple):
    purses: Sequence[Purse]
    needs: Sequence[Need]
    ways: Sequence[Way]
    choices: Sequence[int] = ()  # how many owners each may have
    untaught: dict[str, list[int]] = {}  # owners that must be in one of these choices  # noqa: RUF012


class Sharing(NamedTuple):
    paid: list[int]  # levels, by way
    spent: list[int]  # points, by purse
    unpaid: Counter[str]  # levels, by owner
    members: list[set[str]]  # by choice
    dropped: frozenset[str]  # owners that nothing teaches

    @property
    def is_short(self) -> bool:
        """Tell whether anything is unpaid or untaught."""
        return bool(self.unpaid or self.dropped)


class _State(NamedTuple):
    bounds: dict[Edge, tuple[int, int]]  # on the levels that each edge carries
    held: frozenset[tuple[int, str]] = frozenset()  # a choice, and an owner that is settled in it
    dropped: frozenset[str] = frozenset()

    def within(self, edge: Edge, low: int = 0, high: int | None = None) -> "_State":
        was = self.bounds[edge]
        now = max(was[0], low), was[1] if high is None else min(was[1], high)
        return self._replace(bounds={**self.bounds, edge: now})

    def without(self, edges: Iterable[Edge]) -> "_State":
        return self._replace(bounds=self.bounds | {e: (self.bounds[e][0], 0) for e in edges})


def share(puzzle: Puzzle) -> Sharing | None:
    """None if the firm needs can't be paid, or if it would take too long to tell."""
    search, order, tries_past = _Search(puzzle), count(), 0
    heap: list[tuple[tuple[int, int], int, int, int, _State, Flow]] = []

    def push(state: _State, near: Flow, depth: int) -> None:
        state = search.tightened(state)
        if (flow := search.flow(state, near)) is not None:
            faults = search.least_faults(state, flow)
            rank = (-depth, faults) if tries_past > _BEST_FIRST else (faults, -depth)
            heapq.heappush(heap, (rank, next(order), faults, depth, state, flow))

    push(search.start, dict.fromkeys(search.start.bounds, 0), 0)
    for _ in range(MOST_TRIES):
        if not heap:
            break
        _, _, faults, depth, state, flow = heapq.heappop(heap)
        if (parts := search.split(state, flow)) is None:
            return search.sharing(state, flow)
        tries_past += bool(faults or tries_past)  # by now it is known to be illegal
        if tries_past == _BEST_FIRST + 1:
            heap[:] = sorted(((-each[3], each[2]), *each[1:]) for each in heap)
        for part in parts:
            push(part, flow, depth + 1)
    return None


class _Search:
    """Levels flow from each purse at each of its costs (a tier), through what that tier gives each
    owner (a gift), along the ways, to the needs."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.purses, self.needs, self.ways, self.choices, self.untaught = puzzle
        self.plain = all(way.cost == 1 for way in self.ways)
        self.owners = [self.needs[way.need].owner for way in self.ways]
        self.tiers: list[dict[Edge, int]] = [{} for _ in self.purses]  # each with its cost
        self.gifts: dict[tuple[int, str], dict[Edge, Way]] = {}  # by purse and owner
        self.edges: list[Edge] = []  # by way
        bounds: dict[Edge, tuple[int, int]] = {}
        edge: Edge
        for way, owner in zip(self.ways, self.owners, strict=True):
            tier, levels = f"{way.purse} {way.cost}", self.needs[way.need].levels
            gift = f"{tier} {way.choice} {owner}"
            self.tiers[way.purse]["purses", tier] = way.cost
            self.gifts.setdefault((way.purse, owner), {})[tier, gift] = way
            self.edges.append((gift, way.need))
            for edge in (("purses", tier), (tier, gift), (gift, way.need)):
                bounds[edge] = 0, bounds.get(edge, (0, 0))[1] + levels
        for gifts in self.gifts.values():
            for edge, way in gifts.items():
                most = bounds[edge][1] if way.most is None else min(bounds[edge][1], way.most)
                bounds[edge] = 0, most - (most % self._step(way) if len(gifts) == 1 else 0)
        bounds |= {
            (number, "paid"): (need.levels * need.firm, need.levels)
            for number, need in enumerate(self.needs)
        }
        bounds["paid", "purses"] = 0, sum(need.levels for need in self.needs)
        self.start, self.network = _State(bounds), Network(list(bounds))
        self.steps = [
            min((self._step(way) for way in self.ways if way.purse == purse), default=1)
            for purse in range(len(self.purses))
        ]

    def _step(self, way: Way) -> int:
        return self.purses[way.purse].step if way.stepped else 1

    def tightened(self, state: _State) -> _State:
        """No tier can pay for more than is left once the purse's others have their least."""
        bounds = dict(state.bounds)
        for purse, tiers, step in zip(self.purses, self.tiers, self.steps, strict=True):
            left = max(0, purse.points) - sum(cost * bounds[e][0] for e, cost in tiers.items())
            for edge, cost in tiers.items():
                low, high = bounds[edge]
                high = min(high, low + left // cost) if cost else high
                bounds[edge] = low, high - (high % step if len(tiers) == 1 else 0)
        return state._replace(bounds=bounds)

    def flow(self, state: _State, near: Flow) -> Flow | None:
        """As many levels as can be paid, from the exact purses first."""
        if (flow := self.network.fitted(near, state.bounds)) is not None:
            exact, others = (
                [
                    e
                    for p, own in zip(self.purses, self.tiers, strict=True)
                    if p.exact is it
                    for e in own
                ]
                for it in (True, False)
            )
            self.network.fill(flow, state.bounds, exact, ())
            self.network.fill(flow, state.bounds, others, exact)
        return flow

    def least_faults(self, state: _State, flow: Flow) -> int:
        """No sharing within these bounds leaves less unpaid and unspent."""
        faults = state.bounds["paid", "purses"][1] - flow["paid", "purses"] + len(state.dropped)
        for purse, tiers in zip(self.purses, self.tiers, strict=True):
            # Where nothing costs more than 1, the flow has spent all that can be.
            most = sum(flow[e] if self.plain else c * state.bounds[e][1] for e, c in tiers.items())
            faults += max(0, purse.points - most) if purse.exact else 0
        return faults

    def _gifts(self, choice: int | None = None) -> Iterator[tuple[str, Edge]]:
        """Those made through one choice, or else all of them; each with its owner."""
        for (_, owner), gifts in self.gifts.items():
            yield from ((owner, e) for e, way in gifts.items() if choice in (None, way.choice))

    def _members(self, state: _State, flow: Flow, choice: int) -> set[str]:
        held = {owner for each, owner in state.held if each == choice}
        return held | {owner for owner, edge in self._gifts(choice) if flow[edge]}

    def _holding(self, state: _State, choice: int, owner: str) -> _State:
        held = state.held | {(choice, owner)}
        if sum(each == choice for each, _ in held) == self.choices[choice]:
            state = state.without(e for o, e in self._gifts(choice) if (choice, o) not in held)
        return state._replace(held=held)

    def split(self, state: _State, flow: Flow) -> list[_State] | None:
        """Parts that between them hold every sharing but this one; or None if it breaks no rule."""
        for rule in (
            self._split_teaching,
            self._split_choices,
            self._split_costs,
            self._split_gifts,
        ):
            if (parts := rule(state, flow)) is not None:
                return parts
        return None

    def _split_teaching(self, state: _State, _: Flow) -> list[_State] | None:
        for owner, choices in sorted(self.untaught.items(), key=lambda each: len(each[1])):
            if owner not in state.dropped and not any((c, owner) in state.held for c in choices):
                counts = Counter(choice for choice, _ in state.held)
                some = (c for c in choices if counts[c] < self.choices[c])
                none = state.without(edge for each, edge in self._gifts() if each == owner)
                parts = [self._holding(state, choice, owner) for choice in some]
                return [*parts, none._replace(dropped=state.dropped | {owner})]
        return None

    def _split_choices(self, state: _State, flow: Flow) -> list[_State] | None:
        for choice, most in enumerate(self.choices):
            if len(self._members(state, flow, choice)) > most:
                loose = [(o, e) for o, e in self._gifts(choice) if (choice, o) not in state.held]
                owner = max(loose, key=lambda gift: flow[gift[1]])[0]
                without = state.without(edge for each, edge in loose if each == owner)
                return [self._holding(state, choice, owner), without]
        return None

    def _split_gifts(self, state: _State, flow: Flow) -> list[_State] | None:
        """What one purse gives one owner must be whole steps, and no more than its most."""
        for gifts in self.gifts.values():
            way, total = next(iter(gifts.values())), sum(flow[edge] for edge in gifts)
            if not (odd := total % self._step(way)) and (way.most is None or total <= way.most):
                continue
            loose = [edge for edge in gifts if state.bounds[edge][0] < state.bounds[edge][1]]
            if len(loose) > 1:
                now = flow[loose[0]]
                cuts = ((now, now), (0, now - 1), (now + 1, None))
                return [state.within(loose[0], low, high) for low, high in cuts]
            for edge in loose:
                if way.most is not None and total > way.most:
                    return [state.within(edge, high=flow[edge] - total + way.most)]
                below = flow[edge] - odd
                return [state.within(edge, high=below), state.within(edge, below + self._step(way))]
            return []
        return None

    def _split_costs(self, state: _State, flow: Flow) -> list[_State] | None:
        for purse, tiers in zip(self.purses, self.tiers, strict=True):
            spent = sum(cost * flow[edge] for edge, cost in tiers.items())
            for edge in sorted(tiers, key=tiers.__getitem__, reverse=True):
                now, (low, high) = flow[edge], state.bounds[edge]
                if spent > max(0, purse.points) and now > low:
                    middle = (low + now + 1) // 2
                    return [state.within(edge, middle), state.within(edge, high=middle - 1)]
                if spent < purse.points and purse.exact and now < high and not self.plain:
                    middle = (now + high) // 2
                    return [state.within(edge, middle + 1), state.within(edge, high=middle)]
        return None

    def sharing(self, state: _State, flow: Flow) -> Sharing:
        spent = [sum(cost * flow[edge] for edge, cost in tiers.items()) for tiers in self.tiers]
        unpaid = Counter[str]()
        for number, need in enumerate(self.needs):
            unpaid[need.owner] += need.levels - flow[number, "paid"]
        members = [self._members(state, flow, choice) for choice in range(len(self.choices))]
        return Sharing([flow[edge] for edge in self.edges], spent, +unpaid, members, state.dropped)
