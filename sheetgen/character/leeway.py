"""How far each of a character's ratings may move, with the others as they are."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from sheetgen import limits
from sheetgen.character.budgets import ledgers
from sheetgen.character.rules import choices
from sheetgen.character.rules.finding import Finding
from sheetgen.character.rules.ratings import Range, is_forgone, range_of
from sheetgen.character.slots import Slot
from sheetgen.character.spending.room import Room
from sheetgen.character.spending.terms import Terms
from sheetgen.character.trials import with_ratings
from sheetgen.character.values import Values
from sheetgen.formulas.dice import Dice
from sheetgen.language import _, listed

_NEW = "?"  # ends the id of a rating that the player hasn't named yet


class RatingState(NamedTuple):
    """Where a rating stands while a character is made. None is unknown, or no limit."""

    id: str
    name: str
    group: str
    value: int | None
    base: int | None
    low: int | None
    high: int | None
    roll: Dice | None  # with its shifts added
    budgets: tuple[str, ...]  # the names of those that may pay for it
    up: int | None  # the next value that breaks nothing; if it has no value, the lowest
    down: int | None
    why_not: str  # why it can't go up, in the table's language


class Leeway:
    """Answers for one character. A value is allowed if it is within its range, if the budgets
    can pay for it, and if it breaks no condition that now holds.

    What it does to other ratings' bases isn't held against it: that is for the player to mend.
    """

    def __init__(self, values: Values) -> None:
        self.values = values
        self._rooms: dict[str, Room] = {}  # by group
        self._ranges: dict[str, Range] = {}
        self._states: dict[str, RatingState] = {}

    def slot(self, key: str) -> Slot:
        """Return a rating's slot; or for a specialised rating or an open group, a new one's."""
        values = self.values
        if key in values.game.ratings:
            group = values.game.ratings[key]
            return Slot(key + _NEW, group.name, key, "", group)
        slot = values.slots[key]
        is_generic = slot.is_specialised and key not in values.character.ratings
        return self.new_slot(slot) if is_generic else slot

    @staticmethod
    def new_slot(specialised: Slot) -> Slot:
        """Return the slot of a speciality that the player hasn't named yet."""
        return specialised._replace(id=specialised.id + _NEW)

    def state(self, key: str) -> RatingState:
        """Return where a rating stands."""
        if key not in self._states:
            self._states[key] = self._find_state(key)
        return self._states[key]

    def _find_state(self, key: str) -> RatingState:
        """Work out a rating's limits, its budgets, and its next value each way."""
        values, slot = self.values, self.slot(key)
        value, (low, high) = values.ratings.get(slot.id), self._range(slot)
        room, terms = self._room_and_terms(slot)
        budgets = (
            [room.purview.budgets[p.budget].name for p in terms.payers] if room and terms else []
        )
        higher = self._values_to_try(slot, 1)
        up = next((each for each in higher if self.allows(slot, each)), None)
        lower = self._values_to_try(slot, -1) if value is not None else []
        return RatingState(
            id=key,
            name=slot.name,
            group=slot.group,
            value=value,
            base=values.base_of(slot),
            low=low,
            high=high,
            roll=_shifted_roll(values, slot),
            budgets=tuple(dict.fromkeys(budgets)),
            up=up,
            down=next((each for each in lower if self.allows(slot, each)), None),
            why_not="" if up is not None else self._why_not(slot, higher),
        )

    def highest(self, key: str) -> int | None:
        """Return the most that a rating may rise to, or None if nothing limits it."""
        slot = self.slot(key)
        room, terms = self._room_and_terms(slot)
        now = self.values.ratings.get(slot.id)
        starts = [each for each in self._values_to_try(slot, 1) if self.allows(slot, each)]
        if not starts:
            return self.values.base_of(slot) if now is None else now
        steps = {1}
        if room and terms and terms.is_governed:
            steps = {room.purview.step(payer) for payer in terms.point_payers}
        best = max(self._furthest(slot, start, sorted(steps, reverse=True)) for start in starts)
        return None if best == limits.RATING else best

    def _furthest(self, slot: Slot, value: int, steps: list[int]) -> int:
        """Return how far a rating can go on from an allowed value, by each size of step in turn."""
        for step in steps:
            leap = step  # it doubles while that is allowed, and is then halved back to one step
            while value + leap <= limits.RATING and self.allows(slot, value + leap):
                value, leap = value + leap, leap * 2
            while leap > step:
                leap //= 2
                if value + leap <= limits.RATING and self.allows(slot, value + leap):
                    value += leap
        return value

    def allows(self, slot: Slot, value: int) -> bool:
        """Tell whether a rating could be given this value."""
        now, limits_of_slot = self.values.ratings.get(slot.id), self._range(slot)
        if value not in limits_of_slot and not is_forgone(self.values, slot, value):
            return False
        room, terms = self._room_and_terms(slot)
        if room and not (terms and room.allows(terms, value)):
            return False
        is_rise = now is None or value > now
        return not (is_rise and self.condition_broken(slot, value))

    def _range(self, slot: Slot) -> Range:
        if slot.id not in self._ranges:
            is_excused = self.values.character.waives(rating=slot.id)
            self._ranges[slot.id] = Range(None, None) if is_excused else range_of(self.values, slot)
        return self._ranges[slot.id]

    def _room_and_terms(self, slot: Slot) -> tuple[Room | None, Terms | None]:
        """Return the room and the terms for a rating, if any budget or offer bears on its group."""
        if slot.group not in self._rooms:
            for ledger in ledgers(self.values):
                if slot.group in ledger.purview.keys:
                    self._rooms |= dict.fromkeys(ledger.purview.keys, Room(ledger))
        room = self._rooms.get(slot.group)
        return room, room.purview.terms(slot) if room else None

    def _values_to_try(self, slot: Slot, direction: int) -> list[int]:
        """List the values that might come next, nearest first: up for 1, and down for -1."""
        values, (low, high) = self.values, self._range(slot)
        value, first = values.ratings.get(slot.id), []
        if value is None:
            value = max(values.base_of(slot) or 0, low or 0)
            first = [value]
        elif direction > 0 and low is not None and value < low:
            first = [low]
        elif direction < 0 and high is not None and value > high:
            first = [high]
        room, terms = self._room_and_terms(slot)
        further = (
            room.values_to_try(terms, value, direction) if room and terms else [value + direction]
        )
        return sorted({*first, *further}, reverse=direction < 0)

    def condition_broken(self, slot: Slot, value: int) -> Finding | None:
        """Return a condition or a count that this value would break, and that isn't broken now."""
        is_new_name = not slot.kind and slot.id not in self.values.ratings
        if not is_new_name and not slot.meant_by(self.names_in_conditions):
            return None
        after = Values(self.values.game, with_ratings(self.values, {slot: value}))
        broken = _broken_conditions(after)
        return next((each for each in broken if each.subject not in self._broken_now), None)

    @cached_property
    def _broken_now(self) -> set[tuple[object, ...]]:
        return {finding.subject for finding in _broken_conditions(self.values)}

    @cached_property
    def names_in_conditions(self) -> set[str]:
        """Return the ratings and groups that the character's conditions use, however indirectly."""
        game, character = self.values.game, self.values.character
        formulas = [requirement.formula for requirement in game.requirements]
        formulas += filter(None, (taken.option.requires for taken in character.taken))
        names = {name for formula in formulas for name in formula.names}
        if any(choice.requires for choice in character.picked):
            return {*game.ratings}
        for key in reversed(game.value_order):
            if key in names:
                slot = self.values.slots.get(key)
                formula = self.values.base_formula(slot) if slot else game.derived[key].formula
                names |= formula.names if formula else set()
        return names

    def _why_not(self, slot: Slot, tried: list[int]) -> str:
        """Say why a rating can't have any of the higher values that were tried."""
        values, high = self.values, self._range(slot).high
        room, terms = self._room_and_terms(slot)
        within = [value for value in tried if high is None or value <= high]
        if room and not terms:
            base = values.base_formula(slot)
            lacking = sorted(base.names - values.scope.keys()) if base else []
            return _("Fill in {names}.", names=listed(map(values.game.label, lacking)))
        if within and (finding := self.condition_broken(slot, within[0])):
            return finding.message
        if not room or not terms or (terms.payers and not within and high is not None):
            return _("At most {high}.", high=high)
        if not terms.payers:
            return _("No points can go on this.")
        purview, statement = room.purview, room.statement
        for payer in terms.payers:
            name = purview.budgets[payer.budget].name
            if statement.left[payer.budget] <= 0:
                continue
            if payer.choice is not None and slot.id not in statement.sharing.members[payer.choice]:
                count = purview.choices[payer.choice].choose
                return _("{budget} allows only {count} from its list.", budget=name, count=count)
            if terms.needs_teaching and slot.id not in values.ratings:
                return f"{name}: {_('They teach nothing new.')}"
            if payer.most is not None:
                return f"{name}: {_('At most {most} to each.', most=payer.most)}"
        names = dict.fromkeys(purview.budgets[payer.budget].name for payer in terms.payers)
        return _("Too few points are left in {budgets}.", budgets=listed(names))


@lru_cache(maxsize=4)  # advice and the builder ask the same things of one character
def leeway_of(values: Values) -> Leeway:
    return Leeway(values)


def _broken_conditions(values: Values) -> list[Finding]:
    rules = (choices.packages, choices.requirements, choices.counts, choices.picks_requirements)
    found = (finding for rule in rules for finding in rule(values))
    return [f for f in found if not f.unfinished and not f.is_waived_by(values.character)]


def _shifted_roll(values: Values, slot: Slot) -> Dice | None:
    """Return the dice that make a rating, with its options' shifts added to them."""
    roll, shifts = slot.rule.roll, values.shifts(slot)
    if not roll or not shifts:
        return roll
    texts = (
        f"({each.text})" if each.text[0] in "-−" and each.dice else each.text for each in shifts
    )
    return Dice(" + ".join([roll.text, *texts]).replace("+ -", "- "), roll.place)
