"""Names a draft's specialities and open ratings, and rolls those that no budget pays for."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, count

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
    blanks = chain([UNNAMED], (f"{UNNAMED} {number}" for number in count(2)))
    subjects = chain(draft.random.sample(ideas, len(ideas)), blanks)
    return _add_first_new(draft, (f"{rating.name} ({subject})" for subject in subjects), group)


def add_next_name(draft: Draft, group: Group) -> str:
    """Give an open group one more rating: the concept's next, or one for the player to rename."""
    numbers = count(count_named(draft, group) + 1)
    blanks = (f"{group.singular.title()} {number}" for number in numbers)
    return _add_first_new(draft, chain(ratings_named(draft.concept, group), blanks), group)


def _add_first_new(draft: Draft, names: Iterator[str], group: Group) -> str:
    """Give the draft the first of these names that it lacks, and return that rating's id."""
    held = {match_key(rating.name) for rating in draft.ratings.values()}
    return draft.add_rating(next(name for name in names if match_key(name) not in held), group)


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
        rolled = {}
        for index, slot in enumerate(_unpaid(draft, group)):
            if slot.id in draft.chosen_ratings:
                continue
            held = draft.ratings.get(slot.id)
            dice = _dice_for(draft, slot, index)
            if held and held.value is not None:  # another option may have moved its range
                rolled[slot] = held.value
            elif _needs_rolling(draft, slot, dice):
                must_wait = dice and not points_are_spent and _uses_bought_ratings(draft, dice)
                if not must_wait:
                    rolled[slot] = _roll(draft, slot, dice)
        fresh = [slot for slot in rolled if slot.id not in draft.character.ratings]
        shifts, values = _chosen_shifts(draft, fresh), draft.values
        for slot, value in rolled.items():
            low, high = range_of(values, slot)
            draft.add_rating(slot.name, group)
            draft.set_rating(slot.id, within(value + shifts[slot], low, high))


def _unpaid(draft: Draft, group: Group) -> list[Slot]:
    """List the ratings of a group that the draft has or needs, and that no budget may raise."""
    values = draft.values
    budgets = budgets_to_spend(values)

    def is_held(slot: Slot) -> bool:
        is_everyones = not (slot.rule.learned or slot.is_specialised or slot.id != slot.kind)
        return is_everyones or slot.id in draft.ratings or values.is_granted(slot)

    slots = (slot for slot in values.slots.values() if slot.group == group.id)
    return [slot for slot in slots if is_held(slot) and not _is_covered(slot, budgets)]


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
    is_offered = any(slot.meant_by([*offer.base, *offer.raises]) for offer in offers)
    return not (values.base_formula(slot) or values.is_granted(slot) or is_offered)


def _uses_bought_ratings(draft: Draft, dice: Dice) -> bool:
    """Tell whether dice name a value that may change, or first be known, when points are spent."""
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
    """Yield the choices of the draft's options that only shift ratings, and set no base."""
    for taken in draft.character.taken:
        yield from (offer for offer in taken.option.choices if offer.refs == list(offer.shifts))
