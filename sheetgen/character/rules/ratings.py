"""The rules on each rating by itself: that it is given, and is within its range."""

from collections.abc import Iterator
from typing import NamedTuple

from sheetgen.character.budgets import budgets_of, ledgers
from sheetgen.character.rules.finding import Finding, limit_in_words, who
from sheetgen.character.slots import Slot
from sheetgen.character.values import Values
from sheetgen.language import _, listed


class Range(NamedTuple):
    """The values that a new character's rating may have. None is no limit."""

    low: int | None
    high: int | None

    def __contains__(self, value: object) -> bool:
        assert isinstance(value, int)
        return (self.low is None or value >= self.low) and (self.high is None or value <= self.high)


def range_of(values: Values, slot: Slot) -> Range:
    """Return a rating's range at creation, as wide as its options' shifts could make it."""
    low, high = values.floor(slot), values.cap(slot.rule)
    least, most = _shifts(values, slot)
    if not least and not most:
        return Range(low, high)
    top = values.number(slot.rule.max, slot.rule)  # which no shift moves
    if high is not None:
        high = _shifted(slot, high, most)
        high = high if top is None else min(high, top)
    if low is not None:
        low = _shifted(slot, low, least)
    return Range(low if low is None or high is None else min(low, high), high)


def _shifted(slot: Slot, limit: int, shift: int) -> int:
    """Move one of a rating's limits, but not below 0 unless the rating may be negative."""
    return limit + shift if slot.may_be_negative else max(limit + shift, min(0, limit))


def _shifts(values: Values, slot: Slot) -> tuple[int, int]:
    """Return the least and the most that a character's options could move a rating by."""
    least = sum(dice.lowest for dice in values.shifts(slot))
    most = sum(dice.highest for dice in values.shifts(slot))
    for offer in (offer for taken in values.character.taken for offer in taken.option.choices):
        for shift in (shift for ref, shift in offer.shifts.items() if ref in slot.ids):
            furthest = shift * (offer.choose if offer.repeats else 1)
            least, most = least + min(0, furthest), most + max(0, furthest)
    return least, most


def is_forgone(values: Values, slot: Slot, value: int) -> bool:
    """Tell whether a value is the figure below its base that a rating takes to earn a point."""
    least, most = _shifts(values, slot)
    figures = (budget.forgone_at(*slot.ids) for budget in budgets_of(values))
    return value >= 0 and any(n is not None and least <= value - n <= most for n in figures)


def missing_ratings(values: Values) -> Iterator[Finding]:
    """Find each group that lacks ratings that have no base."""
    game, character = values.game, values.character
    for group in game.ratings.values():
        absent = [r for key, r in group.list.items() if _is_missing(values, values.slots[key])]
        if not absent or {group.id, "base"} & character.unread:
            continue
        fix = f"Add to [{group.id}]"
        if character.is_npc or group.plain_keys:
            fix = f"Give it a {absent[0].id}"
        if character.is_npc and game.npcs.base:
            fix += ", or a base for everything"
        names = [rating.name for rating in absent]
        yield Finding(
            place=character.place_of(group.id),
            report=f"{who(character)} has no {listed(names, 'or')}. {fix}.",
            brief=_("Fill in {names}.", names=listed(names)),
            unfinished=True,
            keys=(group.id,),
        )


def _is_missing(values: Values, slot: Slot) -> bool:
    """Tell whether a rating must be given, and isn't."""
    character = values.character
    if character.is_npc and not slot.meant_by(values.game.npcs.need):
        return False
    if slot.id in values.scope or slot.id in character.unread or slot.id in character.ratings:
        return False
    return not (
        slot.rule.base or slot.rule.learned or slot.is_specialised or values.is_granted(slot)
    )


def limits_at_creation(values: Values) -> Iterator[Finding]:
    """Find each rating that is outside its range."""
    character = values.character
    for key, value in values.ratings.items():
        slot, own = values.slots[key], character.ratings.get(key)
        limits = range_of(values, slot)
        if (slot.is_specialised and not own) or value in limits:
            continue
        is_low = limits.low is not None and value < limits.low
        if is_low and is_forgone(values, slot, value):
            continue
        limit = limits.low if is_low else limits.high
        assert limit is not None
        mended = _nearest_allowed(values, slot, limit, is_low=is_low)
        if is_low:
            cause = f"{slot.name} is {value}, below {_floor_in_words(values, slot, limit)}."
            fix, brief = f"Raise it by {mended - value}", _("At least {low}.", low=limit)
        else:
            cause = f"{slot.name} is {value}, above {_cap_in_words(values, slot, limit)}."
            fix, brief = f"Lower it by {value - mended}", _("At most {high}.", high=limit)
            if any("parent" in bound.names for bound in slot.rule.bounds):
                fix += f" or raise {values.game.label(getattr(slot.rule, 'under', ''))}"
        yield Finding(
            place=own.place if own else character.place_of(slot.group),
            report=f"{cause} {fix}.",
            brief=f"{slot.name}: {brief}",
            unfinished=is_low and (not own or own.above_base == 0),
            keys=(slot.group,),
            rating=key,
            fix={key: mended},
        )


def _nearest_allowed(values: Values, slot: Slot, limit: int, *, is_low: bool) -> int:
    """Return a limit, or for a rating that only rises by whole purchases, their nearest to it."""
    for ledger in ledgers(values):
        terms = ledger.purview.terms(slot) if slot.group in ledger.purview.keys else None
        if terms and terms.whole_payers and not terms.point_payers:
            stops = ledger.router.stops(terms)
            if is_low:
                return min((stop for stop in stops if stop >= limit), default=limit)
            below = [stop for stop in stops if stop <= limit]
            value, rise = values.ratings[slot.id], terms.whole_payers[0].rises[-1]
            return max(
                [stop for stop in below if (value - stop) % rise == 0] or below, default=limit
            )
    return limit


def _floor_in_words(values: Values, slot: Slot, low: int) -> str:
    """Say a lower limit and where it comes from: "the base of 20 (DEX (10) × 2)"."""
    formula = slot.rule.min or values.base_formula(slot)
    noun = "base" if low and not slot.rule.min and low == values.bases[slot.id] else "minimum"
    if formula and values.number(formula, slot.rule) == low:
        return limit_in_words(values, formula, slot.rule, noun)
    return f"the {noun} of {low}"


def _cap_in_words(values: Values, slot: Slot, high: int) -> str:
    """Say an upper limit and where it comes from."""
    for formula in (slot.rule.max_at_creation, slot.rule.max):
        if formula and values.number(formula, slot.rule) == high:
            return limit_in_words(values, formula, slot.rule, "maximum")
    return f"the maximum of {high}"


def caps_after_advances(start: Values) -> Iterator[Finding]:
    """Find each rating that its gains take past the highest that its `max` has ever been."""
    character = start.character
    last_gains = {advance.rating: advance for advance in character.advances if advance.gain > 0}
    if not last_gains:
        return
    now = start.later(character.advances)
    for key, advance in last_gains.items():
        rule = now.slots[key].rule if key in now.ratings else None
        if not rule or not rule.max:
            continue
        stages = (start, start.without_losses, now)
        caps = {stage.number(rule.max, rule): stage for stage in stages}
        cap = max((each for each in caps if each is not None), default=None)
        # Only its own gains count: a base that follows another rating may pass the cap.
        value = start.ratings.get(key, start.bases.get(key, 0)) + now.gains[key]
        if cap is not None and start.ratings.get(key, 0) <= cap < value:
            limit = limit_in_words(caps[cap], rule.max, rule, "maximum")
            cause = f"Advances take {now.slots[key].name} to {value}, above {limit}."
            report = f"{cause} Lower the gains by {value - cap}."
            yield Finding(place=advance.place, report=report, keys=("advances",), rating=key)
