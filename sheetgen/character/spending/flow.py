"""A flow that goes round a network whose edges each carry between a least and a most."""

from collections import defaultdict, deque
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

Edge = tuple[Hashable, Hashable]  # the node that it comes from, and the one that it goes to
Bounds = Mapping[Edge, tuple[int, int]]  # the least and the most for each edge
Flow = dict[Edge, int]


class _Hop(NamedTuple):
    """A move from one node to the next: with an edge to add flow, or against it to take some."""

    node: Hashable
    edge: Edge
    sign: int  # 1 with the edge, -1 against it


class Network:
    def __init__(self, edges: Sequence[Edge]) -> None:
        self._hops_from: dict[Hashable, list[_Hop]] = defaultdict(list)
        for edge in edges:
            source, target = edge
            self._hops_from[source].append(_Hop(target, edge, 1))
            self._hops_from[target].append(_Hop(source, edge, -1))

    def fitted(self, near: Flow, bounds: Bounds) -> Flow | None:
        """Return a flow within the bounds, made from one that nearly is; or None if there is none.

        Each edge is forced within its bounds, and what that leaves over at one node is then sent
        to a node that it leaves short.
        """
        flow = dict(near)
        spare: dict[Hashable, int] = defaultdict(int)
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
        """Send all that can go along each of `edges`, taking nothing from them or from `kept`."""
        bounds = {**bounds, **{edge: (flow[edge], bounds[edge][1]) for edge in (*edges, *kept)}}
        for edge in edges:
            source, target = edge
            most = bounds[edge][1]
            while room := most - flow[edge]:
                bounds[edge] = flow[edge], flow[edge]  # so that the way back round avoids it
                _, amount = self._push(flow, bounds, target, {source: room}, room)
                if not amount:
                    break
                flow[edge] += amount
            bounds[edge] = flow[edge], flow[edge]

    def _push(
        self, flow: Flow, bounds: Bounds, start: Hashable, ends: Mapping[Hashable, int], most: int
    ) -> tuple[Hashable, int]:
        """Send up to `most` along the shortest path that has room, to one of the `ends`.

        Those say how much each wants. Return the end that was reached and the amount, or 0.
        """
        came_by: dict[Hashable, tuple[Hashable, Edge, int]] = {}  # the node before, and the hop
        queue = deque([(start, most)])
        while queue:
            node, amount = queue.popleft()
            for other, edge, sign in self._hops_from[node]:
                if other in came_by or other == start:
                    continue
                room = bounds[edge][1] - flow[edge] if sign > 0 else flow[edge] - bounds[edge][0]
                if not room:
                    continue
                came_by[other] = node, edge, sign
                if other in ends:
                    end, amount = other, min(amount, room, ends[other])
                    while other != start:
                        other, edge, sign = came_by[other]
                        flow[edge] += sign * amount
                    return end, amount
                queue.append((other, min(amount, room)))
        return start, 0
