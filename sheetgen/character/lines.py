"""Each of a character's values as a page shows it: with its working, its targets and its odds."""

from collections import defaultdict
from dataclasses import field, replace
from fractions import Fraction
from functools import cached_property

from sheetgen.character.character import Choice
from sheetgen.character.slots import Slot
from sheetgen.character.values import Values
from sheetgen.character.workings import derived_working, rating_working
from sheetgen.formulas.sums import Modifier, Money
from sheetgen.formulas.words import folded
from sheetgen.game.checks import Check, chance
from sheetgen.game.game import Game
from sheetgen.game.ratings import Calculated, Derived, Group, Rating
from sheetgen.game.record import record


@record
class Line:
    """A rating, a derived value, or a target: a rating with a talent's bonus."""

    id: str
    name: str
    value: int | str | None  # None if it can't be told
    is_blank: bool = False  # it can't be told because of an unread cell, so is to be written in
    label: str = ""  # a target's full name: Ballistics (Handguns)
    working: str = ""
    note: str = ""
    rating: Rating | None = None
    dice: str = ""  # of which an NPC's value is the average
    raised: bool = False  # above its base
    by_mode: dict[str, int] = field(default_factory=dict)  # the number to roll against
    check: Check | None = None  # if its player rolls it
    columns: dict[str, int] = field(default_factory=dict)  # by name
    ladder: dict[str, int] = field(default_factory=dict)  # by the step's name
    targets: tuple["Line", ...] = ()

    @cached_property
    def odds(self) -> dict[str, Fraction]:
        """Return the chance of success, by mode. It waits to be asked, since it is slow."""
        if not self.check or not isinstance(self.value, int):
            return {}
        return {mode: chance(self.check, int(self.value), mode) for mode in self.by_mode}

    @property
    def target(self) -> int | str | None:
        """Return the number to roll against, which is the value unless the check changes it."""
        target = self.by_mode.get("normal", self.value)
        return self.value if target == self.value else target  # the value may print signed


def _is_modifier(game: Game, item: Calculated) -> bool:
    """Tell whether a value prints with its sign: it says so, or it looks up a table of such."""
    called = (name.removesuffix("()") for name in item.formula.names if name.endswith("()"))
    tables = (game.tables[name] for name in called if name in game.tables)
    return item.signed or (item.formula.is_a_call and any(t.gives_modifiers for t in tables))


def derived_line(values: Values, item: Derived) -> Line:
    """Return a derived value's line. One that is for the other sort of person has no value."""
    character = values.character
    value, dice = values.scope.get(item.id), character.dice.get(item.id)
    if item.used_by == ("characters" if character.is_npc else "npcs"):
        value = character.stated.get(item.id)
    if item.money and isinstance(value, int | Fraction):
        value = Money.of(value)
    elif value is not None:
        value = folded(value, sign=_is_modifier(values.game, item))
    return Line(
        id=item.id,
        name=item.name,
        value=value,
        is_blank=value is None and item.id in values.unknowable,
        working=derived_working(values, item),
        note=item.unit,
        dice=str(dice({})) if dice else "",
    )


def group_lines(values: Values, group: Group) -> list[Line]:
    """List a group's ratings, each before its specialities, and then the player's own."""
    by_kind: dict[str, list[Slot]] = defaultdict(list)
    for slot in values.slots.values():
        is_listed = slot.id == slot.kind and not slot.rule.learned
        is_had = slot.id in values.ratings or slot.id in values.character.ratings
        if slot.group == group.id and (is_listed or is_had):
            by_kind[slot.kind].append(slot)
    picks: dict[str, list[Choice]] = defaultdict(list)
    for picked in values.character.all_picked:
        picks[picked.rating].append(picked)
    slots = (slot for kind in (*group.list, "") for slot in by_kind[kind])
    return [_rating_line(values, group, slot, picks[slot.id]) for slot in slots]


def _rating_line(values: Values, group: Group, slot: Slot, picks: list[Choice]) -> Line:
    """Return a rating's line, with a target for each of the picks that add to it."""
    key, name, rating = slot.id, slot.name, group.list.get(slot.kind)
    value = values.ratings.get(key)
    if value is None:
        unrated = tuple(Line(id=key, name=picked.name, value=None) for picked in picks)
        is_blank = slot.meant_by(values.unknowable)
        return Line(
            id=key, name=name, value=None, is_blank=is_blank, rating=rating, targets=unrated
        )
    own, dice = values.character.ratings.get(key), values.character.dice.get(key)
    line = Line(
        id=key,
        name=name,
        value=folded(value, sign=bool(slot.rule.signed or (own and type(own.value) is Modifier))),
        working=rating_working(values, slot),
        note=own.note if own else "",
        rating=rating,
        dice=str(dice({})) if dice else "",
        raised=bool(own and own.value > values.start.bases.get(key, 0)) or values.gains[key] > 0,
        targets=tuple(_target_line(values, group, slot, pick) for pick in picks if pick.bonus),
    )
    return _with_rolls(values, group, line)


def _target_line(values: Values, group: Group, slot: Slot, picked: Choice) -> Line:
    """Return the line for a rating with a pick's bonus added."""
    value, noun = values.ratings[slot.id], values.game.picks[picked.pick].singular
    sign = "−" if picked.bonus < 0 else "+"
    line = Line(
        id=slot.id,
        name=picked.name,
        value=folded(value + picked.bonus, sign=bool(slot.rule.signed)),
        label=f"{slot.name} ({picked.name})",
        working=f"{slot.name} {value} {sign} {noun} {abs(picked.bonus)}",
    )
    return _with_rolls(values, group, line)


def _with_rolls(values: Values, group: Group, line: Line) -> Line:
    """Add what follows from a line's value: its odds, its columns and its place on the ladder."""
    assert isinstance(line.value, int)
    check, value = values.game.check_of(group), int(line.value)
    columns, ladder = {}, {}
    if group.columns or group.ladder:
        scope = {**values.scope, "rating": value}
        known = (column for column in group.columns.values() if column.formula.known(scope))
        columns = {c.name: folded(c.formula.whole(scope), sign=c.signed) for c in known}
        if group.ladder and group.ladder.known({**scope, "step": 0}):
            ladder = {
                step.name: check.target_for(group.ladder.whole({**scope, "step": step.target}))
                for step in check.ladder.values()
            }
    modes = check.modes if group.rolled and not group.ladder else {}
    rolled = None if values.character.is_npc else check
    by_mode = {mode: check.target_for(value, mode) for mode in modes}
    return replace(line, by_mode=by_mode, check=rolled, columns=columns, ladder=ladder)
