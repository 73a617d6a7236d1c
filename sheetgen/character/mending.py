"""Looks for a few changes to a character's ratings that would make its points add up.

Each is tried before it is offered, so following one never breaks another rule.
"""

from collections import Counter
from collections.abc import Collection, Iterator

from sheetgen.character.completion import filled
from sheetgen.character.spending.ledger import LEGAL, Ledger, Statement
from sheetgen.character.trials import Trial
from sheetgen.character.trimming import Mending, trim, trim_only

_FEW_POINTS = 15  # up to so many that are left, it helps to be told just where to put them
_FEW_RATINGS = 3  # and so many rises are quick to read
_FIRST_COME = 100  # each rating weighs so many times the next, and so takes all that it can
_RATINGS_TRIED = 8


def mend(trial: Trial, ledger: Ledger, spared: Collection[str]) -> Mending | None:
    """Take off what a ledger can't pay for, and spend what is left if that is little.

    The `spared` ratings, which conditions rest on, are lowered only if that does no harm. Return
    None if something is broken, and no way is found to mend it that keeps the other rules.
    """
    is_broken = ledger.statement.score.broken
    if is_broken and (mending := _meeting_conditions(trial, ledger)):
        return mending
    lowered = _lowered(trial, ledger, spared) if is_broken else (trial, [])
    if not lowered:
        return trim(trial, ledger, spared)
    after, removed = lowered
    after = _topped_up(trial, ledger, after) or after
    values = {key: after.values.ratings[key] for key in after.ratings_changed_from(trial)}
    return Mending(after, values, [trial.values.slots[key].name for key in removed])


def _too_high(trial: Trial) -> set[str]:
    """Return the names in those unmet conditions that spending more would not meet."""
    unmet = (each.formula for each in trial.findings if each.formula and not each.unfinished)
    return {name for formula in unmet for name in formula.names}


def _meeting_conditions(trial: Trial, ledger: Ledger) -> Mending | None:
    """Take the points off ratings that are too high for a condition, if that mends both faults."""
    names = _too_high(trial)
    mending = trim_only(trial, ledger, names) if names else None
    return mending if mending and len(mending.after.findings) < len(trial.findings) else None


def _lowered(
    trial: Trial, ledger: Ledger, spared: Collection[str]
) -> tuple[Trial, list[str]] | None:
    """Return a trial in which the ledger has nothing broken, and the ratings that had to go."""
    ratings = trial.values.ratings
    for statement in _accounts(ledger, spared):
        untaught = (key for key, route in statement.routes.items() if route.is_stranded)
        removed = sorted({*statement.sharing.dropped, *untaught})
        for cuts in _cuts(ledger, statement):
            new = {key: ratings[key] - cut for key, cut in cuts.items() if key not in removed}
            after = trial.changed(new).without(removed)
            if not after.ledger_like(ledger).statement.score.broken and _is_safe(after, trial):
                return after, removed
    return None


def _is_safe(after: Trial, before: Trial) -> bool:
    return not after.adds_findings_to(before) and not after.is_worse_than(before)


def _accounts(ledger: Ledger, spared: Collection[str]) -> Iterator[Statement]:
    """Yield the best account; and then the best that pays for the spared ratings first."""
    yield ledger.statement
    if spared:
        yield ledger.best(ledger.held, firm=spared)


def _cuts(ledger: Ledger, statement: Statement) -> Iterator[dict[str, int]]:
    """Yield ways to change ratings, each by how much it is lowered, so that nothing is unpaid."""
    routes = statement.routes
    cuts = {key: route.excess + statement.sharing.unpaid[key] for key, route in routes.items()}
    cuts = {key: cut for key, cut in cuts.items() if cut}
    owed = {budget: -left for budget, left in enumerate(statement.left) if left < 0}
    if owed:
        yield from (cuts | more for more in _purchases_taken_back(ledger, statement, owed, cuts))
        return
    # A value that lies between two whole purchases may have been meant as the higher.
    rises = {}
    for key, route in routes.items():
        value = ledger.held[route.terms]
        stops = ledger.router.stops(route.terms) if route.excess > 0 else []
        if higher := [stop for stop in stops if stop > value]:
            rises[key] = higher[0] - value
    to_nearer = {key: -rise for key, rise in rises.items() if rise <= cuts[key]}
    if to_nearer:
        yield cuts | to_nearer
    yield cuts


def _purchases_taken_back(
    ledger: Ledger, statement: Statement, owed: dict[int, int], cuts: dict[str, int]
) -> Iterator[dict[str, int]]:
    """Yield cuts that repay what each budget owes, starting from each purchase in turn."""
    bought = [
        (route, purchase)
        for route in statement.routes.values()
        for purchase in route.purchases
        if purchase.payer.budget in owed
    ]
    bought.sort(key=lambda each: each[1].times)
    for first in range(len(bought)):
        still_owed, taken_back, more = Counter(owed), Counter[str](), {}
        for route, (payer, times, _levels) in (*bought[first:], *bought[:first]):
            slot = route.terms.slot
            top = route.floor_of_purchases + sum(each.levels for each in route.purchases)
            while times and still_owed[payer.budget] > 0:
                times -= 1
                taken_back[slot.id] += payer.rise(times)
                level = top - taken_back[slot.id]
                still_owed[payer.budget] -= ledger.purview.cost(payer.budget, slot, level)
                more[slot.id] = cuts.get(slot.id, 0) + route.start - level
        yield more


def _topped_up(before: Trial, ledger: Ledger, trial: Trial) -> Trial | None:
    """Spend what a trial has left on a few ratings, or return None to leave that to the player.

    It is done for a few single points, and for those that lowering has just set free.
    """
    own = trial.ledger_like(ledger)
    score, left = own.statement.score, own.statement.left
    is_little = score.unspent <= _FEW_POINTS and not any(b.buys for b in own.purview.budgets)
    is_freed = score.unspent <= ledger.statement.score.broken
    if not score.unspent or score.unchosen or not (is_little or is_freed):
        return None
    # Ratings that have these budgets' points already come first. Those that were just lowered, or
    # that are too high for a condition, don't come at all.
    paid = {key for (budget, key), n in own.statement.levels_paid().items() if n and left[budget]}
    barred = {*trial.ratings_changed_from(before), *_too_high(trial)}
    keys = [slot.id for slot in own.purview.slots if slot.id in trial.values.ratings]
    keys = sorted((key for key in keys if key not in barred), key=lambda key: key not in paid)
    weights = {k: _FIRST_COME ** (_RATINGS_TRIED - n) for n, k in enumerate(keys[:_RATINGS_TRIED])}
    spent = filled(trial, own, weights, only_exact=True)
    raised = spent.ratings_changed_from(trial)
    # A file would have them as totals, which don't follow a change in their bases.
    after = trial.changed({key: spent.values.ratings[key] for key in raised})
    is_done = after.ledger_like(ledger).statement.score == LEGAL and len(raised) <= _FEW_RATINGS
    return after if is_done and barred.isdisjoint(raised) and _is_safe(after, before) else None
