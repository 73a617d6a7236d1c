"""Points spent against a game's budgets.

A file holds only each rating's total, not which budget paid for it. So where budgets overlap, a
character is legal if some way of sharing out the points works. By Hall's theorem, that holds when
no set of budgets is asked for more than it has, and no set of exact ones is left with too little.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from sheetgen.character.values import Values
from sheetgen.game.game import Bounded, Budget
from sheetgen.language import listed
from sheetgen.names import counted
from sheetgen.problems import Problem


class Account(NamedTuple):
    """What must be paid from some budgets."""

    budgets: tuple[Budget, ...]
    points: int
    spent: int

    @property
    def name(self) -> str:
        return listed(budget.name for budget in self.budgets)


def _spending(values: Values) -> tuple[dict[Budget, int], dict[frozenset[Budget], int]]:
    """Each budget's points; and the points spent, by the set of budgets that could have paid."""
    game, character = values.game, values.character
    points = {b: n for b in game.budgets.values() if (n := values.number(b.points)) is not None}
    doubtful = set(game.budgets.values()) - set(points)
    ratings: dict[str, tuple[Bounded, str]] = {
        key: (rating, rating.group)
        for key, rating in game.all_ratings.items()
        if not rating.specialised or key in character.unread
    }
    ratings |= {key: (values.rule_for(key), r.group) for key, r in character.ratings.items()}
    spent: dict[frozenset[Budget], int] = {}
    for key, (rule, group) in ratings.items():
        payers = frozenset(b for b in game.budgets.values() if {rule.id, group} & set(b.on))
        base = values.number(rule.base, rule) if rule.base else 0
        if base is None or key not in values.scope or group in character.unread:
            doubtful |= payers
        else:
            spent[payers] = spent.get(payers, 0) + values.scope[key] - base
    for _ in game.budgets:  # doubt spreads to whatever shares a rating with it
        doubtful.update(*(payers for payers in spent if payers & doubtful))
    return {budget: n for budget, n in points.items() if budget not in doubtful}, spent


def accounts(values: Values) -> list[Account]:
    """One for each budget, or for each set of budgets that share ratings."""
    points, spent = _spending(values)
    joined = [{budget} for budget in points]
    for payers in filter(None, spent):
        if touched := [some for some in joined if some & payers]:
            joined = [some for some in joined if not some & payers] + [set().union(*touched)]
    return [
        Account(
            budgets := tuple(budget for budget in points if budget in some),
            sum(points[budget] for budget in budgets),
            sum(amount for payers, amount in spent.items() if payers & some),
        )
        for some in sorted(joined, key=lambda some: min(map(list(points).index, some)))
    ]


def budget_problems(values: Values) -> Iterator[Problem]:
    points, spent = _spending(values)
    for account in accounts(values):
        sizes = range(len(account.budgets), 0, -1)
        for some in (c for size in sizes for c in combinations(account.budgets, size)):
            total = sum(points[budget] for budget in some)
            must = sum(n for payers, n in spent.items() if payers and payers <= set(some))
            may = sum(n for payers, n in spent.items() if payers & set(some))
            if must > total or (may < total and all(budget.exact for budget in some)):
                yield _problem(values, Account(some, total, must if must > total else may))
                break


def _problem(values: Values, account: Account) -> Problem:
    game, budgets, gap = values.game, account.budgets, account.spent - account.points
    groups = game.groups_of(budgets[0])
    place = values.character.places.get(groups[0].id, values.character.place)
    above = any(group.has_bases for group in groups)
    sums = [values.working(budget.points) for budget in budgets]
    how = "" if sums == [str(account.points)] else f" ({' + '.join(sums)})"
    fix = f"Take off {counted(gap, 'point')}" if gap > 0 else f"Spend {-gap:,} more"
    return Problem(
        place,
        f"{account.name} total {account.spent}{' above their bases' if above else ''}, "
        f"but the budget is {account.points}{how}. {fix}.",
        draftable=True,
    )
