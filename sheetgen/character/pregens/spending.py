"""Spends a draft's points. The rules do the sums; this says what the character cares about."""

from collections import Counter

from sheetgen.character.pregens import ratings
from sheetgen.character.pregens.belongings import MOST_IN_A_LIST
from sheetgen.character.pregens.draft import Draft
from sheetgen.character.pregens.suggested import budgets_to_spend, with_suggested_budgets
from sheetgen.character.progress import Progress
from sheetgen.character.slots import Slot
from sheetgen.character.values import Values
from sheetgen.game.budgets import Budget

_MOST_TRAINED = 12  # of a long list of skills; points spread over all of it make nobody good
_FEWEST_HOBBIES = 3  # trained skills that are on none of its budgets' own lists
_OWN_NAMES = 4  # made up for an open group that has points to spend, and no limit
_LAST_RESORT = 1e-3  # scales the weight of a rating that gets points only when the rest are full
# How far weights stray from 1. A handful of attributes vary less than a list of skills does.
_SPREAD, _SPREAD_OF_A_HANDFUL, _HANDFUL = 0.75, 0.35, 6


def spend_points(draft: Draft) -> None:
    """Make the choices that the draft's options leave, and spend all its budgets."""
    budgets = budgets_to_spend(draft.values)
    wanted = set(draft.ratings)
    _add_candidates(draft, budgets)
    game = with_suggested_budgets(draft.game)
    progress = draft.progress if game is draft.game else Progress(game, draft.character)
    values = draft.values
    raised = {
        key: value
        for key, value in progress.completion(_weights(draft, budgets, wanted)).items()
        if key not in draft.chosen_ratings or _may_rise(draft, values.slots[key])
    }
    for key, rating in list(draft.ratings.items()):
        is_unspent = rating.value is None and key not in {*raised, *draft.chosen_ratings}
        if is_unspent and _is_needless(values, key, wanted):
            del draft.ratings[key]
    for key, value in raised.items():
        draft.add_rating(values.slots[key].name, game.ratings[values.slots[key].group])
        draft.set_rating(key, value)
    draft.chosen_ratings = draft.chosen_ratings - raised.keys()


def _may_rise(draft: Draft, slot: Slot) -> bool:
    """Tell whether a rating that the player gave can be added to, as one that was rolled can't."""
    return ratings.is_paid_for(draft, slot) or draft.ratings[slot.id].value is None


def _is_needless(values: Values, key: str, wanted: set[str]) -> bool:
    """Tell whether a rating that got no points should go: it was only a candidate, or is empty."""
    slot = values.slots[key]
    if values.is_granted(slot):
        return False
    is_empty_speciality = slot.kind not in ("", key) and not values.bases.get(key)
    return key not in wanted or bool(slot.rule.learned) or is_empty_speciality


def _add_candidates(draft: Draft, budgets: list[Budget]) -> None:
    """Name specialities and open ratings wherever points or choices may need somewhere to go."""
    game, values = draft.game, draft.values
    offers = (offer for taken in draft.character.taken for offer in taken.option.choices)
    needed = Counter[str](ref for offer in offers for ref in offer.refs)
    for budget in budgets:
        for ref in budget.refs:
            for rating in game.ratings_meant(ref):
                if ref not in (rating.id, rating.group):  # such as "Lore (Tides)"
                    draft.add_rating(ref.text, game.ratings[rating.group])
                elif not (budget.only_learned and rating.learned):
                    needed[rating.id] = max(needed[rating.id], 1)
    for key, count in needed.items():
        kind = game.all_ratings.get(key)
        if kind and kind.specialised:
            for _ in range(count - sum(each.kind == key for each in draft.ratings.values())):
                ratings.add_one_of(draft, kind)
    for budget in budgets:
        # If all that it may go on is open, it can't be spent until something is named.
        groups = game.groups_of(budget)
        for group in groups if all(group.open and not group.list for group in groups) else ():
            most = values.number(group.most)
            names = _OWN_NAMES if most is None else min(most, MOST_IN_A_LIST)
            while ratings.count_named(draft, group) < names:
                ratings.add_next_name(draft, group)


def _weights(draft: Draft, budgets: list[Budget], wanted: set[str]) -> dict[str, float]:
    """Return how much the character cares about each rating, by id.

    What was set by the player or to meet a condition gets no weight, and so is left as it is.
    """
    values, random = draft.values, draft.random
    listed = {ref for budget in budgets for ref in budget.refs if ref not in draft.game.ratings}
    weights = {}
    for group in draft.game.ratings.values():
        slots = [s for s in values.slots.values() if s.group == group.id and not _is_set(draft, s)]
        spread = _SPREAD_OF_A_HANDFUL if len(slots) <= _HANDFUL else _SPREAD
        trained = _trained(draft, slots, listed | wanted)
        for slot in slots:
            weight = random.uniform(1 - spread, 1 + spread)
            if slot.meant_by(draft.concept.favours):
                weight = 1 + 2 * spread + random.random() * spread / 2
            elif slot.id in wanted and slot.id != slot.kind:
                weight = max(weight, 1 + spread / 2)  # so that it is among the choices
            if slot.id not in wanted and f"({ratings.UNNAMED}" in slot.name:
                weight *= _LAST_RESORT**2
            elif slot not in trained:
                weight *= _LAST_RESORT
            weights[slot.id] = weight * _share_of_a_purchase(slot, budgets)
    return weights


def _is_set(draft: Draft, slot: Slot) -> bool:
    """Tell whether a rating has a value that is meant, rather than being still at its base."""
    if slot.id not in draft.chosen_ratings:
        return slot.id in draft.pinned
    return draft.values.ratings.get(slot.id) != draft.values.bases.get(slot.id)


def _trained(draft: Draft, slots: list[Slot], named: set[str]) -> set[Slot]:
    """Choose which of a group's ratings get points: those that are named or favoured, and a few."""
    named = {*named, *draft.concept.favours}
    trained = {slot for slot in slots if slot.id in named or slot.kind in named}
    others = [s for s in slots if s not in trained and not (s.rule.learned or s.is_specialised)]
    hobbies = max(_FEWEST_HOBBIES, _MOST_TRAINED - len(trained))
    return trained.union(draft.random.sample(others, min(hobbies, len(others))))


def _share_of_a_purchase(slot: Slot, budgets: list[Budget]) -> float:
    """Scale a weight down where a point buys less than it does elsewhere.

    Rises are shared in proportion to weights, so that small ones would take all the points.
    """
    for budget in budgets:
        if isinstance(budget.buys, dict) and (rises := budget.rises(*slot.ids)):
            return rises[-1] / max(max(each) for each in budget.buys.values())
    return 1
