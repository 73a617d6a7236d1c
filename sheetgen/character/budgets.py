"""A character's budgets, sorted into those that must be checked together."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from sheetgen.character.spending.ledger import Ledger
from sheetgen.character.spending.terms import Purview
from sheetgen.character.values import Values
from sheetgen.game.budgets import Budget


class Account(NamedTuple):
    """What was spent of one budget. Only money has fractions."""

    name: str
    points: int | float
    spent: int | float


def budgets_of(values: Values) -> list[Budget]:
    """List the game's budgets, and those of the character's options."""
    own = (taken.option.budget for taken in values.character.taken)
    return [*values.game.budgets.values(), *filter(None, own)]


def accounts(values: Values) -> list[Account]:
    """List what was spent of each budget, where the character has enough for that to be told."""
    found = []
    for ledger in (each for each in ledgers(values) if each.is_certain):
        purview = ledger.purview
        spent = ledger.statement.spent(purview.points)
        for budget, points, used in zip(purview.budgets, purview.points, spent, strict=True):
            found.append(Account(budget.name, purview.amount(points), purview.amount(used)))
    return found


@lru_cache(maxsize=4)  # a character is checked, and then worked out
def ledgers(values: Values) -> list[Ledger]:
    """Return a ledger for each set of budgets and offers that meet in some group or list."""
    return ledgers_ignoring(values, ())


def ledgers_ignoring(values: Values, ignored: Collection[str]) -> list[Ledger]:
    """Return the ledgers as they would be if the character didn't have these ratings."""
    game, character = values.game, values.character
    budgets = budgets_of(values)
    offers = [(taken, offer) for taken in character.taken for offer in taken.option.choices]
    reach = {b: {*(group.id for group in game.groups_of(b)), *b.pays_for} for b in budgets}
    reach_of_offers = {o: {group.id for group in game.groups_named(o.refs)} for _, o in offers}
    governed = [{key} for key in sorted(game.groups_that_options_govern)]
    lacking = (package.id for package, _ in values.miscounted_packages())
    awaits_option = not all(character.waives(rule=key) for key in lacking)
    found = []
    for keys in _merged([*reach.values(), *reach_of_offers.values(), *governed]):
        own = [budget for budget in budgets if reach[budget] & keys]
        known = [budget for budget in own if _can_be_told(values, budget)]
        own_offers = [(taken, offer) for taken, offer in offers if reach_of_offers[offer] & keys]
        is_certain = (
            len(known) == len(own)
            and not (awaits_option and keys & game.groups_that_options_govern)
            and _has_every_rating(values, keys)
        )
        purview = Purview(values, keys, known, own_offers)
        found.append(Ledger(purview, is_certain=is_certain, ignored=ignored))
    return found


def _merged(sets: list[set[str]]) -> list[set[str]]:
    """Join the sets that overlap, each in the place of the first of them."""
    merged: list[set[str]] = []
    for keys in sets:
        overlapping = [each for each in merged if each & keys]
        if not overlapping:
            merged.append(set(keys))
            continue
        first, *others = overlapping
        first.update(keys, *others)
        merged = [each for each in merged if not any(each is other for other in others)]
    return merged


def _can_be_told(values: Values, budget: Budget) -> bool:
    names = {name for formula in budget.formulas() for name in formula.names}
    return names - {"rating", "base"} <= values.scope.keys()


def _has_every_rating(values: Values, keys: set[str]) -> bool:
    """Tell whether these groups and lists are all read, with each base and needed value known."""
    unread = values.character.unread
    for slot in (slot for slot in values.slots.values() if slot.group in keys):
        is_optional = slot.rule.learned or slot.is_specialised or slot.id != slot.kind
        if slot.id in unread or slot.id not in values.bases:
            return False
        if slot.id not in values.ratings and not is_optional:
            return False
    return keys.isdisjoint(unread)
