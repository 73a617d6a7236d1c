"""What can be done to ratings while a character is made."""

from bisect import bisect_left
from functools import partial

from sheetgen.builder.engine.desk import Desk, Result, refuse
from sheetgen.builder.engine.keys import whole_number
from sheetgen.builder.engine.rating_keys import new_slot, with_new_rating, with_rating
from sheetgen.builder.engine.widgets import Change
from sheetgen.character.leeway import RatingState
from sheetgen.character.slots import Slot
from sheetgen.language import _

STRIDES = (1, 5, 10)  # how far a + may go
_NARROW = 30  # a rating with no wider a range than this goes up by ones


def is_wide(desk: Desk, state: RatingState) -> bool:
    """Say whether a rating has so far to go, a point at a time, that a + may take it several."""
    low = state.low or 0
    if state.high is not None and state.high - low <= _NARROW:
        return False
    points = [budget.points for budget in desk.progress.budgets if budget.name in state.budgets]
    return not points or max(points) > _NARROW


def can_remove(desk: Desk, slot: Slot) -> bool:
    """Say whether this is a rating that the player added, and that a character needn't have."""
    is_added = slot.id != slot.kind or bool(slot.rule.learned)
    return is_added and slot.id in desk.character.ratings and not desk.values.is_granted(slot)


def rate(desk: Desk, change: Change) -> Result:
    """Set a rating to what was typed, or move it by a − or a +.

    A typed number may break a rule, which the screen then points out. A + never does.
    """
    slot = desk.values.slots.get(change["rating"])
    if not slot:  # it was removed by an earlier tap
        return Result(desk)
    if "by" not in change:
        return Result(with_rating(desk, slot, whole_number(change["value"])))
    state = desk.progress.rating(slot.id)
    if change["by"] > 0:
        return Result(with_rating(desk, slot, _higher(desk, state)))
    if state.down is None:
        return Result(with_rating(desk, slot, None) if can_remove(desk, slot) else desk)
    value = _lower(desk, state, state.down)
    own = desk.character.ratings.get(slot.id)
    is_usual = value == state.base and slot.rule.base and not can_remove(desk, slot)
    return Result(with_rating(desk, slot, None if is_usual and not (own and own.note) else value))


def _higher(desk: Desk, state: RatingState) -> int:
    """Return the value after a +: a stride further, or as much of one as the rules allow."""
    if state.up is None:
        refuse(state.why_not)
    start = (state.base or 0) if state.value is None else state.value
    if state.up > start + 1 or not is_wide(desk, state) or desk.work.stride == 1:
        return state.up
    further = range(state.up + 1, start + desk.work.stride + 1)
    allows = partial(desk.progress.allows, state.id)
    if further and allows(further[-1]):
        return further[-1]
    return state.up + bisect_left(further, True, key=lambda value: not allows(value))


def _lower(desk: Desk, state: RatingState, down: int) -> int:
    """Return the value after a −, given the next one down that the rules allow."""
    if state.value != down + 1 or not is_wide(desk, state):
        return down
    is_above_base = state.base is not None and down >= state.base
    stops = (state.low, state.base if is_above_base else None)
    return max(down + 1 - desk.work.stride, *(stop for stop in stops if stop is not None), 0)


def set_stride(desk: Desk, change: Change) -> Result:
    return Result(desk.with_work(stride=STRIDES[STRIDES.index(change["to"])]))


def set_note(desk: Desk, change: Change) -> Result:
    """Put a rating in the player's own words. One with no number yet gets its lowest."""
    slot = desk.values.slots[change["rating"]]
    state = desk.progress.rating(slot.id)
    value = (state.low or 0) if state.value is None else state.value
    return Result(with_rating(desk, slot, value, note=str(change["value"]).strip()))


def name_rating(desk: Desk, change: Change) -> Result:
    """Add a speciality, or a rating of the player's own naming: at its base, unless told."""
    owner, values = change["owner"], change["values"]
    words = " ".join(str(values["name"]).split())
    slot = new_slot(desk, owner, words)
    if not words:
        refuse(_("Give it a name."))
    if slot.id in desk.values.slots or slot.id in desk.game.character_names:
        refuse(_("There is already one called {name}.", name=slot.name))
    state = desk.progress.rating(owner)
    if state.up is None and not slot.kind and not slot.rule.base:
        refuse(state.why_not)
    value = change.get("figure", whole_number(values.get("rating", "")))
    if value is None and slot.rule.base and slot.rule.base.names:
        return Result(with_new_rating(desk, slot))
    usual = max(state.low or 0, state.base or 0)
    return Result(with_rating(desk, slot, usual if value is None else value))


def roll_group(desk: Desk, change: Change) -> Result:
    """Roll each rating of a group that has dice, and keep it within its limits."""
    slots = [slot for slot in desk.values.slots.values() if slot.group == change["group"]]
    rolled, said = desk, []
    for slot in slots:
        state = desk.progress.rating(slot.id)
        if state.roll and not (slot.is_specialised or slot.rule.learned):
            value = state.roll.roll(desk.host.random, rolled.values.scope) + _raised_by(desk, slot)
            value = value if state.low is None else max(value, state.low)
            value = value if state.high is None else min(value, state.high)
            rolled = with_rating(rolled, slot, value)
            said.append(f"{desk.game.label(slot.id)} {value}")
    return Result(rolled, (", ".join(said),))


def swap(desk: Desk, change: Change) -> Result:
    """Exchange two ratings' rolls. What an option adds to either stays where it is."""
    by_name = {own.name: own for own in desk.character.ratings.values()}
    one, other = (by_name[change["values"][key]] for key in ("one", "other"))
    first, second = desk.values.slots[one.id], desk.values.slots[other.id]
    difference = _added_to(desk, first) - _added_to(desk, second)
    half_done = with_rating(desk, first, other.value + difference)
    return Result(with_rating(half_done, second, one.value - difference))


def _raised_by(desk: Desk, slot: Slot) -> int:
    """Return how far the character's options have raised a rating's base."""
    usual = desk.values.number(slot.rule.base, slot.rule) or 0
    return max(0, desk.values.bases.get(slot.id, usual) - usual)


def _added_to(desk: Desk, slot: Slot) -> int:
    """Return all that the character's options add to a rating's roll, other than more dice."""
    shifts = (desk.values.number(shift) for shift in desk.values.shifts(slot) if not shift.dice)
    return _raised_by(desk, slot) + sum(filter(None, shifts))


ACTIONS = {
    "rate": rate,
    "stride": set_stride,
    "note": set_note,
    "name_rating": name_rating,
    "roll_group": roll_group,
    "swap": swap,
}
