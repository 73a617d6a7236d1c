"""Whether a character's budgets would allow one of its ratings to have another value."""

from collections.abc import Hashable, Sequence
from functools import cached_property

from sheetgen.character.spending.ledger import Ledger
from sheetgen.character.spending.puzzle import Way
from sheetgen.character.spending.routes import Combination, Route
from sheetgen.character.spending.terms import Payer, Terms


class Room:
    """Answers exactly, and for the usual questions without sharing everything out again."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger, self.purview, self.statement = ledger, ledger.purview, ledger.statement
        self._others: dict[Terms | None, list[Combination]] = {}
        self._answers: dict[Hashable, bool] = {}

    def values_to_try(self, terms: Terms, value: int, direction: int) -> list[int]:
        """List the values that a rating could have next, nearest first: up for 1, down for -1."""
        steps = [self.purview.step(payer) for payer in terms.point_payers]
        if not terms.is_governed:
            steps = [1]
        near = {value + direction * step for step in range(1, max(steps, default=0) + 1)}
        stops = self.ledger.router.stops(terms) if terms.is_governed else []
        every = {*near, *stops}
        if direction < 0 and terms.is_governed:
            every.add(value - 1)  # the game may let it be under its base
            if terms.point_payers and len(stops) > 1:  # single points may follow any of those
                every.update(range(stops[0], value))
        return sorted((n for n in every if (n - value) * direction > 0), reverse=direction < 0)

    def allows(self, terms: Terms, value: int) -> bool:
        """Tell whether a rating could have this value, with no more broken than there is now."""
        ledger, broken = self.ledger, self.statement.score.broken
        if not ledger.needs_sharing:
            routes = ledger.router.routes(terms, value)
            return any(self._fits(terms, route) for route in routes if route.faults <= broken)
        answer = self._quick_answer(terms, value)
        if answer is not None:
            return answer
        if not broken and all(route.faults for route in ledger.router.routes(terms, value)):
            return False
        # Ratings that aren't had yet, and that have the same terms, get the same answer.
        has_costs = any(self.purview.budgets[payer.budget].cost for payer in terms.payers)
        is_typical = terms not in ledger.held and not (terms.entries or terms.forgo or has_costs)
        is_typical = is_typical and not terms.whole_payers and terms.shifts == (0,)
        alike = terms.payers, terms.needs_teaching, value - terms.base
        question = alike if is_typical else (terms, value)
        if question not in self._answers:
            after = ledger.best(ledger.held | {terms: value}, only_broken=True)
            self._answers[question] = after.score.broken <= broken
        return self._answers[question]

    def _fits(self, terms: Terms, route: Route) -> bool:
        """Tell whether the other ratings leave enough for a route of whole purchases."""
        ledger, broken = self.ledger, self.statement.score.broken
        question = terms if terms in ledger.held else None, route.usage, route.faults
        if question not in self._answers:
            joined = (ledger.router.joined(others, route) for others in self._without(terms))
            self._answers[question] = any(ledger.broken_by(c) <= broken for c in joined if c)
        return self._answers[question]

    def _without(self, terms: Terms) -> list[Combination]:
        """Return the combinations of routes for all the other ratings."""
        held = self.ledger.held
        key = terms if terms in held else None
        if key not in self._others:
            others = {each: value for each, value in held.items() if each is not terms}
            self._others[key] = self.ledger.combinations(
                others, sound=not self.statement.score.broken
            )
        return self._others[key]

    def _quick_answer(self, terms: Terms, value: int) -> bool | None:
        """Answer from the present account, for points that are bought one at a time.

        Return None if only a new account can tell.
        """
        if terms.whole_payers or terms.entries or terms.forgo or terms.shifts != (0,):
            return None
        if not terms.is_governed:
            return True
        now = self.ledger.held.get(terms, terms.base)
        if value < now:
            is_stepped = any(self.purview.step(payer) > 1 for payer in terms.point_payers)
            return True if value >= terms.base and not is_stepped and self._is_plain else None
        if now < terms.base:
            return None
        if any(self._can_pay(payer, terms, now, value) for payer in terms.point_payers):
            return True
        return False if self._is_plain and self._is_hopeless(terms, value - now) else None

    def _can_pay(self, payer: Payer, terms: Terms, now: int, value: int) -> bool:
        """Tell whether a budget can pay for a rise, with the account left much as it is."""
        key, purview = terms.slot.id, self.purview
        is_known = not terms.needs_teaching or terms in self.ledger.held
        if key in self.statement.sharing.dropped or not (is_known or purview.teaches(payer)):
            return False
        if not self._may_add(payer, key, value - now):
            return False
        cost = sum(purview.cost(payer.budget, terms.slot, n) for n in range(now, value))
        if cost <= max(0, self._left[payer.budget]):
            return True
        return cost == 1 and self._is_plain and payer.budget in self._can_free_a_point

    def _is_hopeless(self, terms: Terms, rise: int) -> bool:
        """Tell whether it is plain that no account could allow a rise."""
        key, is_new = terms.slot.id, terms not in self.ledger.held
        if is_new and terms.needs_teaching and self._has_no_teacher(terms):
            return True
        if rise > sum(max(0, left) for left in self._left):
            return True
        if all(payer.most is not None for payer in terms.point_payers):
            above_base = self.ledger.held.get(terms, terms.base) + rise - terms.base
            if above_base > sum(payer.most or 0 for payer in terms.point_payers):
                return True
        payers = (
            p for p in terms.point_payers if p.most is None or self._paid[p.budget, key] < p.most
        )
        return rise > 0 and not any(payer.budget in self._might_free_a_point for payer in payers)

    def _has_no_teacher(self, terms: Terms) -> bool:
        """Tell whether each list that could teach a rating is full of others that need a place."""
        puzzle, members = self.statement.puzzle, self.statement.sharing.members
        teachers = (payer.choice for payer in terms.point_payers if self.purview.teaches(payer))
        lists = [choice for choice in teachers if choice is not None]
        for choice in lists:  # it grows by the lists that their members could move to
            for member in members[choice]:
                lists += (each for each in puzzle.untaught.get(member, ()) if each not in lists)
        pupils = {key for choice in lists for key in members[choice] if key in puzzle.untaught}
        return len(pupils) >= sum(puzzle.choices[choice] for choice in set(lists))

    def _may_add(self, payer: Payer, key: str, levels: int) -> bool:
        """Tell whether a budget's steps, its most and its list let it add this to a rating."""
        if levels % self.purview.step(payer):
            return False
        if payer.most is not None and self._paid[payer.budget, key] + levels > payer.most:
            return False
        if payer.choice is None:
            return True
        members = self.statement.sharing.members[payer.choice]
        return key in members or len(members) < self.statement.puzzle.choices[payer.choice]

    @cached_property
    def _left(self) -> list[int]:
        return self.statement.left

    @cached_property
    def _paid(self) -> dict[tuple[int, str], int]:
        return self.statement.levels_paid()

    @cached_property
    def _is_plain(self) -> bool:
        """Tell whether every point costs 1, and each rating has just one route."""
        ledger, budgets = self.ledger, self.purview.budgets
        has_one_route = all(len(ledger.router.routes(*each)) == 1 for each in ledger.held.items())
        return has_one_route and self.purview.scale == 1 and not any(b.cost for b in budgets)

    @cached_property
    def _can_free_a_point(self) -> set[int]:
        """Return budgets that are sure to be able to find a point, with the lists as they are."""
        puzzle, members = self.statement.puzzle, self.statement.sharing.members
        if any(purse.step > 1 for purse in puzzle.purses):
            return set()
        owners = [need.owner for need in puzzle.needs]
        usable = (w for w in puzzle.ways if w.choice is None or owners[w.need] in members[w.choice])
        return self._budgets_that_find_a_point(list(usable))

    @cached_property
    def _might_free_a_point(self) -> set[int]:
        """Return budgets that could find a point if steps and lists were no hindrance."""
        return self._budgets_that_find_a_point(self.statement.puzzle.ways)

    def _budgets_that_find_a_point(self, ways: Sequence[Way]) -> set[int]:
        """Return those that have a point left, or can hand a payment over to one that finds one."""
        needs, paid = self.statement.puzzle.needs, self._paid
        found = {index for index, left in enumerate(self._left) if left > 0}
        while True:
            payable = set()
            for way in ways:
                owner = needs[way.need].owner
                if way.purse in found and (way.most is None or paid[way.purse, owner] < way.most):
                    payable.add(owner)
            relieved = {budget for (budget, owner), n in paid.items() if n and owner in payable}
            if relieved <= found:
                return found
            found |= relieved
