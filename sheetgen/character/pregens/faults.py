"""Says what keeps a draft from being legal, how far off it is, and what might be changed."""

from collections.abc import Iterable, Iterator
from math import ceil
from typing import NamedTuple

from sheetgen.character.budgets import budgets_of
from sheetgen.character.pregens.conditions import shortfall
from sheetgen.character.pregens.draft import Draft
from sheetgen.character.rules.finding import Finding
from sheetgen.formulas.formula import Formula
from sheetgen.game.game import Game
from sheetgen.game.ratings import Rating

_BROKEN_RULE = 100  # counts as this much more than its gap, so no condition is met by cheating


class Fault(NamedTuple):
    """One thing that is wrong with a draft."""

    gap: int  # how much a number must change by, to mend it
    inputs: set[str]  # the ids of the values and lists that it rests on
    condition: Formula | None = None  # if it is a requirement


def faults_of(draft: Draft) -> list[Fault]:
    """List a fault for each rule that a draft breaks."""
    faults = []
    for finding in draft.progress.findings:
        if condition := finding.formula:
            gap = shortfall(condition, draft.values.scope)
            faults.append(Fault(gap or 1, _inputs(draft.game, condition.names), condition))
        else:
            names = _names_behind(draft, finding)
            faults.append(Fault(_gap(draft, finding), _inputs(draft.game, names)))
    return faults


def badness(draft: Draft) -> int:
    """Return 0 for a legal draft, and otherwise more the further it is from legal."""
    faults = faults_of(draft)
    broken_rules = len(draft.errors) - sum(fault.condition is not None for fault in faults)
    return sum(fault.gap for fault in faults) + broken_rules * _BROKEN_RULE


def _gap(draft: Draft, finding: Finding) -> int:
    """Return how far the rules' own advice would move ratings, or else how much is overspent."""
    held = draft.values.ratings
    moves = sum(abs(value - held.get(key, 0)) for key, value in finding.fix.items())
    overspent = sum(ceil(-state.left) for state in draft.progress.budgets if state.left < 0)
    return moves or overspent or 1


def _names_behind(draft: Draft, finding: Finding) -> Iterator[str]:
    """Yield the names that set the limit which is broken: a rating's range, or else the budgets."""
    values = draft.values
    if finding.rating in values.slots:
        rule = values.slots[finding.rating].rule
        for formula in filter(None, (rule.base, *rule.bounds)):
            yield from formula.names
        if isinstance(rule, Rating) and rule.under:
            yield rule.under
        return
    budgets = budgets_of(values)
    formulas = [formula for budget in budgets for formula in budget.formulas()]
    formulas += filter(None, (values.slots[key].rule.base for key in draft.chosen_ratings))
    for formula in formulas:
        yield from formula.names


def _inputs(game: Game, names: Iterable[str]) -> set[str]:
    """Return these ids, with all that they rest on through derived values and bases."""
    found: set[str] = set()
    waiting = set(names)
    while waiting:
        name = waiting.pop().partition(".")[0]
        if name not in found:
            found.add(name)
            if name in game.derived:
                waiting |= game.derived[name].formula.names
            elif name in game.all_ratings and (base := game.all_ratings[name].base):
                waiting |= base.names
    return found
