"""Names a draft's specialities and open ratings, and rolls those that no budget pays for."""

from collections import Counter
from collections.abc import Iterator

from sheetgen.character.pregens.belongings import MOST_IN_A_LIST, within
from sheetgen.character.pregens.draft import Draft, as_list
from sheetgen.character.pregens.suggested import budgets_to_spend
from sheetgen.character.rules.ratings import range_of
from sheetgen.character.slots import Slot
from sheetgen.formulas.dice import Dice
from sheetgen.game.budgets import Budget
from sheetgen.game.packages import Offer
from sheetgen.game.ratings import Group, Rating
from sheetgen.game.record import Ref
from sheetgen.game.suggestions import Concept
from sheetgen.names import match_key, to_id

UNNAMED = "Speciality"  # the subject of a speciality for which the game suggests none
_FAVOURED_ROLLS = 4  # a rating that the concept favours gets the best of so many


def ratings_named(concept: Concept, group: Group) -> dict[str, str]:
    """Return the names that a concept gives in one group, each with its note, if any."""
    for key, value in concept.has.items():
        if to_id(key) == group.id:
            if isinstance(value, dict):
                return {str(name): str(note) for name, note in value.items()}
            return dict.fromkeys(map(str, as_list(value)), "")
    return {}


def take_concepts_ratings(draft: Draft) -> None:
    """Give the draft the ratings that its concept names, unless the player has named the like."""
    chosen = {(rating.group, rating.kind) for rating in draft.ratings.values()}
    for group in draft.game.ratings.values():
        for name, note in ratings_named(draft.concept, group).items():
            key, rating = draft.new_rating(name, group)
            if (rating.group, rating.kind) not in chosen:
                draft.ratings.setdefault(key, rating._replace(note=note))


def add_one_of(draft: Draft, rating: Rating) -> str:
    """Give the draft one of the game's ratings, or a new speciality of it, and return its id."""
    group = draft.game.ratings[rating.group]
    if not rating.specialised:
        return draft.add_rating(rating.id, group)
    ideas = draft.game.random.specialities.get(Ref(rating.id), ())
    blanks = (UNNAMED, *(f"{UNNAMED} {n}" for n in range(2, len(draft.ratings) + 2)))
    names = (f"{rating.name} ({s})" for s in (*draft.random.sample(ideas, len(ideas)), *blanks))
    held = {match_key(each.name) for each in draft.ratings.values()}
    return draft.add_rating(next(name for name in names if match_key(name) not in held), group)


def add_next_name(draft: Draft, group: Group) -> str:
    """Give an open group one more rating: the concept's next, or one for the player to rename."""
    held = {match_key(rating.name) for rating in draft.ratings.values()}
    blanks = (f"{group.singular.title()} {n}" for n in range(count_named(draft, group) + 1, 10**6))
    for names in (ratings_named(draft.concept, group), blanks):
        for name in names:
            if match_key(name) not in held:
                return draft.add_rating(name, group)
    raise AssertionError("there are more blanks than ratings")


def count_named(draft: Draft, group: Group) -> int:
    """Count the ratings of an open group that aren't in the game's own list."""
    return sum(rating.group == group.id and not rating.kind for rating in draft.ratings.values())


def name_enough(draft: Draft) -> None:
    """Bring each open group up to the fewest ratings that a new character may have."""
    for group in draft.game.ratings.values():
        least = min(draft.values.number(group.least) or 0, MOST_IN_A_LIST) if group.least else 0
        while count_named(draft, group) < least:
            add_next_name(draft, group)


def is_paid_for(draft: Draft, slot: Slot) -> bool:
    """Tell whether any budget of the draft may raise a rating."""
    return _is_covered(slot, budgets_to_spend(draft.values))


def _is_covered(slot: Slot, budgets: list[Budget]) -> bool:
    return any(
        slot.meant_by(budget.refs) and not slot.meant_by(budget.not_on) for budget in budgets
    )


def limits_of(draft: Draft, key: str) -> tuple[int | None, int | None]:
    """Return the least and the most that a rating may be, and that its dice could give."""
    values = draft.values
    slot = values.slots[key]
    low, high = range_of(values, slot)
    dice = slot.rule.roll
    if not dice or dice.names or is_paid_for(draft, slot):
        return low, high
    every_roll, raised = [dice, *values.shifts(slot)], values.raised_by(slot) or 0
    lowest = raised + sum(each.lowest for each in every_roll)
    highest = raised + sum(each.highest for each in every_roll)
    return within(lowest, low, high), within(highest, low, high)


def roll_ratings(draft: Draft, *, points_are_spent: bool) -> None:
    """Roll each rating that lacks a value and that no budget pays for, a group at a time.

    One whose dice use a rating that is bought must wait until the points are spent.
    """
    for group in draft.game.ratings.values():
        values, rolled = draft.values, {}
        for index, slot in enumerate(_unpaid(draft, group)):
            rating, dice = draft.ratings.get(slot.id), _dice_for(draft, slot, index)
            if rating and rating.value is not None:
                if slot.id not in draft.chosen_ratings:  # an option may have moved its range
                    draft.set_rating(slot.id, _in_range(draft, slot, rating.value))
            elif slot.id in draft.chosen_ratings or not _needs_rolling(draft, slot, dice):
                continue
            elif points_are_spent or not (dice and _uses_bought_ratings(draft, dice)):
                rolled[slot] = _roll(draft, slot, dice)
        for slot, shift in _chosen_shifts(draft, list(rolled)).items():
            rolled[slot] += shift
        for slot, value in rolled.items():
            limits = range_of(values, slot)
            draft.add_rating(slot.name, group)
            draft.set_rating(slot.id, within(value, limits.low, limits.high))


def _unpaid(draft: Draft, group: Group) -> list[Slot]:
    """List the ratings of a group that the draft has or needs, and that no budget may raise."""
    values = draft.values
    budgets = budgets_to_spend(values)

    def is_held(slot: Slot) -> bool:
        is_everyones = not (slot.rule.learned or slot.is_specialised or slot.id != slot.kind)
        return is_everyones or slot.id in draft.ratings or values.is_granted(slot)

    slots = (slot for slot in values.slots.values() if slot.group == group.id)
    return [slot for slot in slots if not _is_covered(slot, budgets) and is_held(slot)]


def _dice_for(draft: Draft, slot: Slot, index: int) -> Dice | None:
    """Return a rating's own dice, or those that [random] suggests for this place in its group."""
    suggested = draft.game.random.roll.get(Ref(slot.group), ())
    return slot.rule.roll or (suggested[min(index, len(suggested) - 1)] if suggested else None)


def _needs_rolling(draft: Draft, slot: Slot, dice: Dice | None) -> bool:
    """Tell whether a rating is left to chance, rather than to its base or to an option's choice."""
    values = draft.values
    if dice or values.shifts(slot):
        return True
    offers = (offer for taken in draft.character.taken for offer in taken.option.choices)
    is_offered = any(slot.meant_by(offer.base) for offer in offers)
    return not (values.base_formula(slot) or values.is_granted(slot) or is_offered)


def _uses_bought_ratings(draft: Draft, dice: Dice) -> bool:
    values = draft.values
    slots = (values.slots[name] for name in dice.names if name in values.slots)
    return not dice.known(values.scope) or any(is_paid_for(draft, slot) for slot in slots)


def _roll(draft: Draft, slot: Slot, dice: Dice | None) -> int:
    """Return a rating's roll, or with no dice a middling value, with what options add to it."""
    values, random = draft.values, draft.random
    shift = sum(each.roll(random) for each in values.shifts(slot))
    if dice:
        if not dice.known(values.scope):
            dice.fail("uses a value that a new character doesn't have")
        tries = _FAVOURED_ROLLS if slot.meant_by(draft.concept.favours) else 1
        best = max(dice.roll(random, values.scope) for _ in range(tries))
        return best + (values.raised_by(slot) or 0) + shift
    if values.base_formula(slot):
        return (values.base_of(slot) or 0) + shift
    high = values.cap(slot.rule)
    if high is None:
        high = max(draft.game.check_of(draft.game.ratings[slot.group]).dice.weights)
    return round(random.triangular(values.floor(slot) or 0, high)) + shift


def _in_range(draft: Draft, slot: Slot, value: int) -> int:
    limits = range_of(draft.values, slot)
    return within(value, limits.low, limits.high)


def _chosen_shifts(draft: Draft, slots: list[Slot]) -> Counter[Slot]:
    """Make the choices, such as "+1 STR or CON", that are all among ratings just rolled."""
    by_id, shifts = {slot.id: slot for slot in slots}, Counter[Slot]()
    for offer in _offers_of_shifts(draft):
        entries = list(offer.shifts.items())
        if all(ref in by_id for ref, _shift in entries):
            if offer.repeats:
                taken = draft.random.choices(entries, k=offer.choose)
            else:
                taken = draft.random.sample(entries, min(offer.choose, len(entries)))
            for ref, shift in taken:
                shifts[by_id[ref]] += shift
    return shifts


def _offers_of_shifts(draft: Draft) -> Iterator[Offer]:
    for taken in draft.character.taken:
        yield from (offer for offer in taken.option.choices if offer.shifts and not offer.base)
