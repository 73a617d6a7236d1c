"""A character with everything worked out: what the terminal, the JSON and every page show."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import field, replace
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any

from sheetgen.character.budgets import Account, accounts
from sheetgen.character.character import Character, Choice
from sheetgen.character.experience import Experience, experience_of, with_prices
from sheetgen.character.lists import items_of, slots_used
from sheetgen.character.omissions import unworked
from sheetgen.character.pools import PoolState, pools_of
from sheetgen.character.specialities import with_its_own_skill
from sheetgen.character.values import Slot, Values, at_creation
from sheetgen.character.workings import derived_working, rating_working
from sheetgen.formulas.formula import Formula
from sheetgen.formulas.sums import Modifier, Money
from sheetgen.formulas.words import folded
from sheetgen.game.checks import Check, chance
from sheetgen.game.fields import Column, Field
from sheetgen.game.game import Game
from sheetgen.game.items import Cell, Item, Skill
from sheetgen.game.ratings import Calculated, Derived, Group, Rating
from sheetgen.game.record import record
from sheetgen.names import match_key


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


@record
class Stats:
    game: Game
    character: Character  # as it is now: its cells worked out, with the fixed rows and its finds
    values: Values  # the numbers behind all this, with every advance and effect
    groups: dict[str, tuple[Line, ...]]  # those that are printed
    derived: tuple[Line, ...]  # likewise
    lines: dict[str, Line]  # every value, by id
    pools: dict[str, PoolState] = field(default_factory=dict)
    experience: Experience | None = None
    slots: dict[str, tuple[int, int | None]] = field(default_factory=dict)  # used, and in all
    members: tuple["Stats", ...] = ()  # of a mob that is rolled

    @cached_property
    def accounts(self) -> tuple[Account, ...]:
        """Return what was spent of each budget at creation."""
        return () if self.character.is_npc else tuple(accounts(self.values.start))

    @property
    def targets(self) -> list[Line]:
        return [target for line in self.lines.values() for target in line.targets]

    def value_of(self, formula: Formula | None) -> int | None:
        """Work out a formula for this character, or return None if it can't be told."""
        return self.values.number(formula)

    def line_for(self, skill: Skill) -> Line:
        """Return what is rolled for a skill: the speciality that is named, or else the best."""
        line = self.lines.get(skill.id) or Line(id=skill.id, name=skill.name, value=None)
        if skill.speciality:
            key = match_key(skill.speciality)
            return next((each for each in line.targets if match_key(each.name) == key), line)
        own = (each for each in self.lines.values() if each.rating and each.rating.id == skill.id)
        rated = [each for each in own if isinstance(each.value, int)]
        return max(rated, key=lambda each: each.value or 0, default=line)


def work_out(game: Game, character: Character) -> Stats:
    """Work out all that can be told of a character, even one that is illegal or unfinished."""
    start = at_creation(game, character)
    values = start.now
    groups = {key: _group_lines(values, group) for key, group in game.ratings.items()}
    derived = [_derived_line(values, item) for item in game.derived.values()]
    present = _with_cells_worked_out(values)
    pools, advances = pools_of(values, present.things), with_prices(start)
    current = {key: pools[key].left if key in pools else n for key, n in character.current.items()}
    inventories = [own for own in game.fields_of(npc=character.is_npc) if own.slots]
    members = range(character.count if character.rolled else 0)
    return Stats(
        game=game,
        character=replace(present, advances=advances, current=current),
        values=values,
        groups={
            key: tuple(line for line in lines if _is_printed(values, line))
            for key, lines in groups.items()
        },
        derived=tuple(line for line in derived if _is_shown(game.derived[line.id], character)),
        lines={line.id: line for lines in (*groups.values(), derived) for line in lines},
        pools=pools,
        experience=experience_of(advances),
        slots={
            own.id: (slots_used(items_of(game, values.holdings, own)), values.number(own.slots))
            for own in inventories
        },
        members=tuple(work_out(game, _member(character, number)) for number in members),
    )


def _is_shown(item: Derived, character: Character) -> bool:
    return item.print and (character.is_npc or item.used_by != "npcs")


def _is_printed(values: Values, line: Line) -> bool:
    """Tell whether a rating is printed.

    A specialised rating gives way to its specialities, unless it has something of its own.
    """
    slot = values.slots[line.id]
    if slot.rule.print is False:
        return False
    is_own = line.id in values.character.ratings or line.id in values.gains or line.targets
    if is_own or not slot.is_specialised:
        return True
    return not any(values.slots[key].kind == line.id != key for key in values.ratings)


def _member(mob: Character, number: int) -> Character:
    """Roll one member of a mob. Its rolls depend on the mob's name, and on nothing else."""
    rolls = {key: d.roll(Random(f"{mob.name}/{number}/{key}")) for key, d in mob.dice.items()}
    return replace(
        mob,
        count=1,
        rolled=False,
        base=rolls.get("base", mob.base),
        ratings={k: replace(own, value=rolls.get(k, own.value)) for k, own in mob.ratings.items()},
        stated={key: rolls.get(key, value) for key, value in mob.stated.items()},
        dice={},
    )


def _is_modifier(game: Game, item: Calculated) -> bool:
    """Tell whether a value prints with its sign: it says so, or it looks up a table of such."""
    called = (name.removesuffix("()") for name in item.formula.names if name.endswith("()"))
    tables = (game.tables[name] for name in called if name in game.tables)
    return item.signed or (item.formula.is_a_call and any(t.gives_modifiers for t in tables))


def _derived_line(values: Values, item: Derived) -> Line:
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


def _group_lines(values: Values, group: Group) -> list[Line]:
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


def _with_cells_worked_out(values: Values) -> Character:
    """Return the character with values put into its cells' formulas, and with the fixed rows."""
    character = values.holdings
    fields = list(values.game.fields_of(npc=character.is_npc))
    plain = {own.id: own for own in fields if own.id in character.cells or own.formula}
    things = {own.id: _worked_items(values, own) for own in fields if own.columns}
    lacking = [(item.name, values.working(item.formula)) for item, _ in unworked(values)]
    return replace(
        character,
        cells=_worked_cells(values, character.cells, plain, {}),
        things={key: items for key, items in things.items() if items},
        extras=(*lacking, *character.extras),
    )


def _worked_items(values: Values, own: Field) -> tuple[Item, ...]:
    """Return a field's things with their cells worked out."""
    character, worked = values.holdings, []
    # An NPC of a few numbers has no use for everyone's rows, half empty. But where a cell of its
    # own was unread, the gaps are there to be written in.
    needs_all = character.is_npc and own.id not in character.things and not character.unread
    for item in items_of(values.game, character, own):
        cells = _worked_cells(values, item.cells, own.columns, item.amounts)
        if needs_all and item.cells.keys() - cells.keys():
            return ()
        worked.append(with_its_own_skill(values, replace(item, cells=cells)))
    return tuple(worked)


def _worked_cells(
    values: Values, given: dict[str, Cell], columns: Mapping[str, Column], row: Mapping[str, Any]
) -> dict[str, Cell]:
    """Work out the cells of one row, leaving out those that can't be told."""
    scope = {**values.scope, **row} if row else values.scope
    worked = {}
    for key, column in columns.items():
        cell = given.get(key, column.kind.usual(column))
        if cell is not None:
            cell = column.kind.worked_out(cell, column, values.game, scope)
        if cell is not None:
            worked[key] = cell
    return worked
