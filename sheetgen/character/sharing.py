"""Shares out what a character has bought among the budgets that could have paid.

A file holds only each rating's total, so a character is legal if any sharing works. Without
choices, steps and costs, that is a flow from needs to purses. With them it is a search: find a
flow, and where it breaks one of those rules, split the bounds so that it can't, and try each part.
The first flow that breaks none leaves the least unpaid and unspent, so it also tells what to move.
"""

import heapq
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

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


Tier = tuple[int, int]  # a purse, and one of its costs
Bounds = dict[int | Tier, tuple[int, int]]  # on the levels through a way, or through a tier


class _State(NamedTuple):
    bounds: Bounds
    held: frozenset[tuple[int, str]] = frozenset()  # a choice, and an owner that is settled in it
    dropped: frozenset[str] = frozenset()

    def within(self, key: int | Tier, low: int = 0, high: int | None = None) -> "_State":
        was = self.bounds[key]
        now = max(was[0], low), was[1] if high is None else min(was[1], high)
        return self._replace(bounds={**self.bounds, key: now})


def share(puzzle: Puzzle) -> Sharing | None:
    """None if it would take too long to tell."""
    search, order, tries_past = _Search(puzzle), count(), 0
    heap: list[tuple[tuple[int, int], int, int, int, _State, list[int]]] = []

    def push(state: _State, depth: int) -> None:
        if (paid := search.flow(state)) is not None:
            faults = search.least_faults(state, paid)
            rank = (-depth, faults) if tries_past > _BEST_FIRST else (faults, -depth)
            heapq.heappush(heap, (rank, next(order), faults, depth, state, paid))

    push(search.start(), 0)
    for _ in range(MOST_TRIES):
        _, _, faults, depth, state, paid = heapq.heappop(heap)
        if (parts := search.split(state, paid)) is None:
            return search.sharing(state, paid)
        tries_past += bool(faults or tries_past)  # by now it is known to be illegal
        if tries_past == _BEST_FIRST + 1:
            heap[:] = sorted(((-each[3], each[2]), *each[1:]) for each in heap)
        for part in parts:
            push(part, depth + 1)
    return None


class _Search:
    def __init__(self, puzzle: Puzzle) -> None:
        self.purses, self.needs, self.ways, self.choices, self.untaught = puzzle
        self.owners = [self.needs[way.need].owner for way in self.ways]
        self.plain = all(way.cost == 1 for way in self.ways)
        self.of_need: list[list[int]] = [[] for _ in self.needs]
        self.of_tier: dict[Tier, list[int]] = {}
        self.of_pair: dict[tuple[int, str], list[int]] = {}  # by purse and owner
        for index, way in enumerate(self.ways):
            self.of_need[way.need].append(index)
            self.of_tier.setdefault((way.purse, way.cost), []).append(index)
            self.of_pair.setdefault((way.purse, self.owners[index]), []).append(index)
        self.tiers = [
            sorted((tier for tier in self.of_tier if tier[0] == purse), reverse=True)
            for purse in range(len(self.purses))
        ]

    def start(self) -> _State:
        bounds: Bounds = {}
        for (purse, _), ways in self.of_pair.items():
            for index in ways:
                way, step = self.ways[index], self.purses[purse].step
                high = min(n for n in (self.needs[way.need].levels, way.most) if n is not None)
                bounds[index] = 0, high - (high % step if way.stepped and len(ways) == 1 else 0)
        for tier, ways in self.of_tier.items():
            bounds[tier] = 0, sum(bounds[index][1] for index in ways)
        return _State(bounds)

    def _room(self, state: _State) -> dict[Tier, int]:
        """The most levels that each tier can pay for, once the others have their least."""
        room = {}
        for purse, tiers in zip(self.purses, self.tiers, strict=True):
            left = max(0, purse.points) - sum(tier[1] * state.bounds[tier][0] for tier in tiers)
            for tier in tiers:
                low, high = state.bounds[tier]
                room[tier] = min(high, low + left // tier[1]) if tier[1] else high
                if len(tiers) == 1 and all(self.ways[i].stepped for i in self.of_tier[tier]):
                    room[tier] -= room[tier] % purse.step
        return room

    def flow(self, state: _State) -> list[int] | None:
        """As many levels as can be paid, from the exact purses first."""
        bounds, room = state.bounds, self._room(state)
        paid = [bounds[index][0] for index in range(len(self.ways))]
        left = [
            n.levels - sum(paid[i] for i in own)
            for n, own in zip(self.needs, self.of_need, strict=True)
        ]
        through = {tier: sum(paid[i] for i in own) for tier, own in self.of_tier.items()}
        if any(low > high for low, high in bounds.values()) or min(left, default=0) < 0:
            return None
        if any(max(through[tier], bounds[tier][0]) > room[tier] for tier in room):
            return None
        least = {tier: bounds[tier][0] for tier in room}
        exact = {tier: room[tier] if self.purses[tier[0]].exact else least[tier] for tier in room}
        for limit in (least, exact, room):
            for tier in room:
                while through[tier] < limit[tier] and (
                    more := self._augment(tier, limit[tier] - through[tier], bounds, paid, left)
                ):
                    through[tier] += more
            if limit is least and any(through[tier] < least[tier] for tier in room):
                return None
        return paid

    def _augment(
        self, tier: Tier, most: int, bounds: Bounds, paid: list[int], left: list[int]
    ) -> int:
        """Has a tier pay more, perhaps by taking over from one that then pays for another need."""
        queue, seen = deque([(tier, most, list[tuple[int, int]]())]), {tier}
        while queue:
            here, amount, path = queue.popleft()
            for index in self.of_tier[here]:
                need, can = self.ways[index].need, min(amount, bounds[index][1] - paid[index])
                if can and left[need]:
                    left[need] -= (can := min(can, left[need]))
                    for way, sign in (*path, (index, 1)):
                        paid[way] += sign * can
                    return can
                for other in self.of_need[need] if can else ():
                    there, back = (
                        (self.ways[other].purse, self.ways[other].cost),
                        paid[other] - bounds[other][0],
                    )
                    if back and there not in seen:
                        seen.add(there)
                        queue.append((there, min(can, back), [*path, (index, 1), (other, -1)]))
        return 0

    def least_faults(self, state: _State, paid: list[int]) -> int:
        """No sharing within these bounds leaves less unpaid and unspent."""
        room, faults = self._room(state), sum(n.levels for n in self.needs) - sum(paid)
        for purse, tiers in zip(self.purses, self.tiers, strict=True):
            most = sum(tier[1] * room[tier] for tier in tiers)
            if self.plain:  # then the flow has spent all that can be
                most = sum(paid[index] for tier in tiers for index in self.of_tier[tier])
            faults += max(0, purse.points - most) if purse.exact else 0
        return faults + len(state.dropped)

    def _members(self, state: _State, paid: list[int]) -> list[set[str]]:
        members: list[set[str]] = [set() for _ in self.choices]
        used = ((w.choice, o) for w, o, n in zip(self.ways, self.owners, paid, strict=True) if n)
        for choice, owner in (*state.held, *used):
            if choice is not None:
                members[choice].add(owner)
        return members

    def _barred(self, state: _State, ways: Iterator[int]) -> _State:
        return state._replace(bounds=state.bounds | {i: (state.bounds[i][0], 0) for i in ways})

    def _holding(self, state: _State, choice: int, owner: str) -> _State:
        held = state.held | {(choice, owner)}
        if sum(each == choice for each, _ in held) == self.choices[choice]:
            full = (i for i, w in enumerate(self.ways) if w.choice == choice)
            state = self._barred(state, (i for i in full if (choice, self.owners[i]) not in held))
        return state._replace(held=held)

    def split(self, state: _State, paid: list[int]) -> list[_State] | None:
        """Parts that between them hold every sharing but this one; or None if it breaks no rule."""
        for rule in (
            self._split_teaching,
            self._split_choices,
            self._split_pairs,
            self._split_costs,
        ):
            if (parts := rule(state, paid)) is not None:
                return parts
        return None

    def _split_teaching(self, state: _State, paid: list[int]) -> list[_State] | None:
        for owner, choices in self.untaught.items():
            if owner not in state.dropped and not any((c, owner) in state.held for c in choices):
                counts = Counter(choice for choice, _ in state.held)
                none = self._barred(state, (i for i, o in enumerate(self.owners) if o == owner))
                some = [
                    self._holding(state, c, owner) for c in choices if counts[c] < self.choices[c]
                ]
                return [*some, none._replace(dropped=state.dropped | {owner})]
        return None

    def _split_choices(self, state: _State, paid: list[int]) -> list[_State] | None:
        for choice, members in enumerate(self._members(state, paid)):
            if len(members) > self.choices[choice]:
                own = [i for i, way in enumerate(self.ways) if way.choice == choice]
                loose = (i for i in own if (choice, self.owners[i]) not in state.held)
                owner = self.owners[max(loose, key=paid.__getitem__)]
                without = self._barred(state, (i for i in own if self.owners[i] == owner))
                return [self._holding(state, choice, owner), without]
        return None

    def _split_pairs(self, state: _State, paid: list[int]) -> list[_State] | None:
        """What one purse gives one owner must be whole steps, and no more than its most."""
        for (purse, _), ways in self.of_pair.items():
            way, total = self.ways[ways[0]], sum(paid[index] for index in ways)
            step = self.purses[purse].step if way.stepped else 1
            if total % step == 0 and (way.most is None or total <= way.most):
                continue
            if len(ways) == 1:
                below = total - total % step
                return [state.within(ways[0], high=below), state.within(ways[0], below + step)]
            for index in (i for i in ways if state.bounds[i][0] < state.bounds[i][1]):
                now = paid[index]
                cuts = ((0, now - 1), (now, now), (now + 1, None))
                return [state.within(index, low, high) for low, high in cuts]
            return []
        return None

    def _split_costs(self, state: _State, paid: list[int]) -> list[_State] | None:
        room = self._room(state)
        for purse, tiers in zip(self.purses, self.tiers, strict=True):
            through = {tier: sum(paid[i] for i in self.of_tier[tier]) for tier in tiers}
            spent = sum(tier[1] * levels for tier, levels in through.items())
            for tier, now in through.items():
                if spent > max(0, purse.points) and now > state.bounds[tier][0]:
                    return [state.within(tier, now), state.within(tier, high=now - 1)]
                if spent < purse.points and purse.exact and now < room[tier] and not self.plain:
                    return [state.within(tier, now + 1), state.within(tier, high=now)]
        return None

    def sharing(self, state: _State, paid: list[int]) -> Sharing:
        spent, unpaid = [0] * len(self.purses), Counter[str]()
        for need in self.needs:
            unpaid[need.owner] += need.levels
        for way, owner, levels in zip(self.ways, self.owners, paid, strict=True):
            spent[way.purse] += way.cost * levels
            unpaid[owner] -= levels
        return Sharing(paid, spent, +unpaid, self._members(state, paid), state.dropped)
