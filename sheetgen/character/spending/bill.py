"""Turns what is to be bought a point at a time into a puzzle for sharing.py."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from sheetgen.character.lists import items_of
from sheetgen.character.spending.puzzle import Demand, Purse, Puzzle, Way
from sheetgen.character.spending.routes import Route
from sheetgen.character.spending.terms import Purview

_PLENTY = 10**9  # the points of a budget that an exception waives


class Bill:
    """All that is to be bought a point at a time, and the budgets that may pay for each part."""

    def __init__(self, purview: Purview, routes: Iterable[Route]) -> None:
        self.purview = purview
        self.refunds = [0] * len(purview.budgets)
        self.needs: list[Demand] = []
        self.ways: list[Way] = []
        self.untaught: dict[str, list[int]] = {}
        order = {slot.id: index for index, slot in enumerate(purview.slots)}
        for route in sorted(routes, key=lambda each: order.get(each.terms.slot.id, len(order))):
            if route.terms.point_payers:
                self._add_rating(route)
        for key in sorted({key for budget in purview.budgets for key in budget.pays_for}):
            self._add_list(key)

    def puzzle(self, points_used: Sequence[int], places_used: Sequence[int]) -> Puzzle:
        """Make the puzzle, given what whole purchases have used of the budgets and their lists."""
        purview, purses = self.purview, []
        for index, budget in enumerate(purview.budgets):
            points = purview.points[index] + self.refunds[index] - points_used[index]
            is_waived = purview.waived[index]
            purses.append(
                Purse(_PLENTY, False) if is_waived else Purse(points, budget.exact, budget.step)
            )
        places = [c.choose - used for c, used in zip(purview.choices, places_used, strict=True)]
        return Puzzle(purses, self.needs, self.ways, places, self.untaught)

    def _add_rating(self, route: Route) -> None:
        """Add a need for each run of a rating's points that cost the same."""
        purview, slot, payers = self.purview, route.terms.slot, route.terms.point_payers
        if not route.is_taught:
            teachers = (payer.choice for payer in payers if purview.teaches(payer))
            self.untaught[slot.id] = [choice for choice in teachers if choice is not None]

        def costs(rating: int) -> list[int]:
            return [purview.cost(payer.budget, slot, rating) for payer in payers]

        if route.end < route.start:  # it is sold, for what the cheapest budget would have paid
            sold = zip(*map(costs, range(route.end, route.start)), strict=True)
            self._refund(list(dict.fromkeys(p.budget for p in payers)), min(map(sum, sold)))
        elif any(purview.budgets[payer.budget].cost for payer in payers):
            for prices, levels in groupby(range(route.start, route.end), costs):
                self._add_need(route, len(list(levels)), prices)
        elif route.end > route.start:
            self._add_need(route, route.end - route.start, costs(route.start))

    def _add_need(self, route: Route, levels: int, prices: list[int]) -> None:
        """Add some levels of a rating, with what each of its payers would pay for one."""
        for payer, price in zip(route.terms.point_payers, prices, strict=True):
            way = Way(
                payer.budget, len(self.needs), price, payer.most, payer.choice, payer.is_strict
            )
            self.ways.append(way)
        self.needs.append(Demand(route.terms.slot.id, levels))

    def _add_list(self, key: str) -> None:
        """Charge for a list of picks or things, and refund for its flaws."""
        purview = self.purview
        game, character = purview.values.game, purview.values.character
        if key in game.picks:
            picked = (each for each in character.picked if each.pick == key and not each.granted)
            costs = [each.cost * purview.scale for each in picked]
        else:
            items = items_of(game, character, game.fields[key])
            costs = [int(item.price * purview.scale) for item in items if not item.granted]
        payers = [index for index, budget in enumerate(purview.budgets) if key in budget.pays_for]
        self._refund(payers, -sum(cost for cost in costs if cost < 0))
        self._charge(key, sum(cost for cost in costs if cost > 0), payers)

    def _charge(self, owner: str, points: int, payers: list[int], most: int | None = None) -> None:
        """Add points that any of these budgets may pay, up to `most` each."""
        if points:
            self.ways += (Way(payer, len(self.needs), most=most, stepped=False) for payer in payers)
            self.needs.append(Demand(owner, points))

    def _refund(self, payers: list[int], points: int) -> None:
        """Refund points to whichever budgets: give them to each, and charge all for the copies."""
        for payer in payers:
            self.refunds[payer] += points
        self._charge(f"#{len(self.needs)}", points * max(0, len(payers) - 1), payers, points)
