"""A flow round a network whose edges each have a least and a most."""

from collections import defaultdict, deque
from collections.abc import Hashable, Mapping, Sequence

Edge = tuple[Hashable, Hashable]  # from, and to
Bounds = Mapping[Edge, tuple[int, int]]
Flow = dict[Edge, int]


class Network:
    def __init__(self, edges: Sequence[Edge]) -> None:
        self.exits: dict[Hashable, list[tuple[Hashable, Edge, int]]] = defaultdict(list)
        for edge in edges:
            self.exits[edge[0]].append((edge[1], edge, 1))
            self.exits[edge[1]].append((edge[0], edge, -1))

    def fitted(self, near: Flow, bounds: Bounds) -> Flow | None:
        """A flow within the bounds, found from one that is nearly so; or None if there is none."""
        flow, spare = dict(near), defaultdict[Hashable, int](int)
        for edge, (low, high) in bounds.items():
            if not low <= flow[edge] <= high:
                if low > high:
                    return None
                flow[edge] = max(low, min(high, near[edge]))
                spare[edge[0]] -= flow[edge] - near[edge]
                spare[edge[1]] += flow[edge] - near[edge]
        for node in list(spare):
            while spare[node] > 0:
                short = {other: -amount for other, amount in spare.items() if amount < 0}
                end, amount = self._push(flow, bounds, node, short, spare[node])
                if not amount:
                    return None
                spare[node] -= amount
                spare[end] += amount
        return flow

    def fill(self, flow: Flow, bounds: Bounds, edges: Sequence[Edge], kept: Sequence[Edge]) -> None:
        """Sends all that it can along `edges`, and takes nothing from them or from `kept`."""
        bounds = {**bounds, **{edge: (flow[edge], bounds[edge][1]) for edge in (*edges, *kept)}}
        for edge in edges:
            most = bounds[edge][1]
            while left := most - flow[edge]:
                bounds[edge] = flow[edge], flow[edge]
                if not (amount := self._push(flow, bounds, edge[1], {edge[0]: left}, left)[1]):
                    break
                flow[edge] += amount
            bounds[edge] = flow[edge], flow[edge]

    def _push(
        self, flow: Flow, bounds: Bounds, start: Hashable, ends: Mapping[Hashable, int], most: int
    ) -> tuple[Hashable, int]:
        """Along the shortest path that has room, to any node that wants some."""
        came: dict[Hashable, tuple[Hashable, Edge, int]] = {}
        queue = deque([(start, most)])
        while queue:
            node, amount = queue.popleft()
            for other, edge, sign in self.exits[node]:
                if other in came or other == start:
                    continue
                room = bounds[edge][1] - flow[edge] if sign > 0 else flow[edge] - bounds[edge][0]
                if not room:
                    continue
                came[other] = node, edge, sign
                if other in ends:
                    end, amount = other, min(amount, room, ends[other])
                    while other != start:
                        other, edge, sign = came[other]
                        flow[edge] += sign * amount
                    return end, amount
                queue.append((other, min(amount, room)))
        return start, 0
