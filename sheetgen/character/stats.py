"""A character with everything worked out: what the terminal, the JSON and every page show."""

from collections import defaultdict
from dataclasses import field, replace
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any

from sheetgen.character.budgets import Account, accounts
from sheetgen.character.character import Character, Choice
from sheetgen.character.lists import items_of, slots_used
from sheetgen.character.omissions import unworked
from sheetgen.character.specialities import with_its_own_skill
from sheetgen.character.values import Slot, Values, at_creation
from sheetgen.character.workings import derived_working, rating_working
from sheetgen.formulas.formula import Formula
from sheetgen.formulas.sums import Modifier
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
    """A rating, a derived value or a target."""

    id: str
    name: str
    value: int | str | None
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
        """Of success, by mode. They take longer than all the rest, and `check` never asks."""
        if not self.check or not isinstance(self.value, int):
            return {}
        return {mode: chance(self.check, int(self.value), mode) for mode in self.by_mode}

    @property
    def target(self) -> int | str | None:
        """The number to roll against, which is the value unless the check changes it."""
        target = self.by_mode.get("normal", self.value)
        return self.value if target == self.value else target


@record
class Stats:
    game: Game
    character: Character  # with the cells of its fields worked out, and with the fixed rows
    groups: dict[str, tuple[Line, ...]]  # those that are printed
    derived: tuple[Line, ...]  # likewise
    lines: dict[str, Line]  # every value, by id
    accounts: tuple[Account, ...] = ()
    slots: dict[str, tuple[int, int | None]] = field(default_factory=dict)  # used, and in all
    members: tuple["Stats", ...] = ()  # of a mob that is rolled

    @property
    def targets(self) -> list[Line]:
        return [target for line in self.lines.values() for target in line.targets]

    def line_for(self, skill: Skill) -> Line:
        """What is rolled for a skill: the speciality that is named, or else the best."""
        line = self.lines.get(skill.id) or Line(id=skill.id, name=skill.name, value=None)
        own = (each for each in self.lines.values() if each.rating and each.rating.id == skill.id)
        rated = [each for each in own if isinstance(each.value, int)]
        if not skill.speciality:
            return max(rated, key=lambda each: each.value or 0, default=line)
        key = match_key(skill.speciality)
        return next((target for target in line.targets if match_key(target.name) == key), line)


def work_out(game: Game, character: Character) -> Stats:
    start = at_creation(game, character)
    values = start.now
    groups = {key: _group(values, group) for key, group in game.ratings.items()}
    derived = [_derived(values, item) for item in game.derived.values()]
    lists = [own for own in game.fields_of(npc=character.is_npc) if own.slots]
    return Stats(
        game=game,
        character=_with_cells_worked_out(values),
        groups={
            key: tuple(line for line in lines if _is_printed(values, line))
            for key, lines in groups.items()
        },
        derived=tuple(line for line in derived if _is_shown(game.derived[line.id], character)),
        lines={line.id: line for lines in (*groups.values(), derived) for line in lines},
        accounts=() if character.is_npc else tuple(accounts(start)),
        slots={
            own.id: (slots_used(items_of(game, character, own)), values.number(own.slots))
            for own in lists
        },
        members=tuple(
            work_out(game, _member(character, number))
            for number in range(character.count if character.rolled else 0)
        ),
    )


def _is_shown(item: Derived, character: Character) -> bool:
    return item.print and (character.is_npc or item.used_by != "npcs")


def _is_printed(values: Values, line: Line) -> bool:
    """A specialised rating gives way to its specialities, unless it has something of its own."""
    slot = values.slots[line.id]
    is_own = line.id in values.character.ratings or line.id in values.gains or line.targets
    others = (values.slots[key] for key in values.ratings if key != line.id)
    gives_way = slot.is_specialised and not is_own and any(o.kind == line.id for o in others)
    return slot.rule.print is not False and not gives_way


def _member(mob: Character, number: int) -> Character:
    """Its rolls depend on the mob's name and on nothing else in the file."""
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
    tables = (
        game.tables.get(name.removesuffix("()")) for name in item.formula.names if "(" in name
    )
    return item.signed or (item.formula.is_a_call and any(t and t.gives_modifiers for t in tables))


def _derived(values: Values, item: Derived) -> Line:
    character = values.character
    value, dice = values.scope.get(item.id), character.dice.get(item.id)
    if item.used_by == ("characters" if character.is_npc else "npcs"):
        value = character.stated.get(item.id)
    return Line(
        id=item.id,
        name=item.name,
        value=None if value is None else folded(value, sign=_is_modifier(values.game, item)),
        working=derived_working(values, item),
        note=item.unit,
        dice=str(dice({})) if dice else "",
    )


def _group(values: Values, group: Group) -> list[Line]:
    """A rating is followed by its specialities, and those of the player's naming come last."""
    by_kind: dict[str, list[Slot]] = defaultdict(list)
    for slot in values.slots.values():
        if slot.group == group.id and (slot.id in values.ratings or not slot.rule.learned):
            by_kind[slot.kind].append(slot)
    bonuses: dict[str, list[Choice]] = defaultdict(list)
    for picked in values.character.all_picked:
        bonuses[picked.rating].append(picked)
    slots = (slot for kind in (*group.list, "") for slot in by_kind[kind])
    return [_rating(values, group, slot, bonuses[slot.id]) for slot in slots]


def _rating(values: Values, group: Group, slot: Slot, bonuses: list[Choice]) -> Line:
    key, name, rating = slot.id, slot.name, group.list.get(slot.kind)
    if (value := values.ratings.get(key)) is None:
        unrated = tuple(Line(id=key, name=picked.name, value=None) for picked in bonuses)
        return Line(id=key, name=name, value=None, rating=rating, targets=unrated)
    targets = (
        _rolled(values, group, Line(
            id=key,
            name=picked.name,
            value=folded(value + picked.bonus, sign=bool(slot.rule.signed)),
            label=f"{name} ({picked.name})",
            working=f"{name} {value} {'−' if picked.bonus < 0 else '+'} "
            f"{values.game.picks[picked.pick].singular} {abs(picked.bonus)}",
        ))
        for picked in bonuses
        if picked.bonus
    )  # fmt: skip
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
        targets=tuple(targets),
    )
    return _rolled(values, group, line)


def _rolled(values: Values, group: Group, line: Line) -> Line:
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
    game, character = values.game, values.character

    def cells(
        given: dict[str, Cell], columns: dict[str, Any], row: dict[str, int]
    ) -> dict[str, Cell]:
        worked, scope = {}, values.scope | row if row else values.scope
        for key, column in columns.items():
            if (cell := given.get(key, column.kind.usual(column))) is not None:
                worked[key] = column.kind.worked_out(cell, column, game, scope)
        return {key: cell for key, cell in worked.items() if cell is not None}

    def items(own: Field) -> tuple[Item, ...]:
        raw = items_of(game, character, own)
        worked = tuple(
            with_its_own_skill(values, replace(i, cells=cells(i.cells, own.columns, i.numbers)))
            for i in raw
        )
        lost = any(
            isinstance(cell, Formula) and key not in after.cells
            for before, after in zip(raw, worked, strict=True)
            for key, cell in before.cells.items()
        )  # an NPC of a few numbers has no use for everyone's rows, half empty
        return () if lost and character.is_npc and own.id not in character.things else worked

    fields = list(game.fields_of(npc=character.is_npc))
    plain: dict[str, Column] = {f.id: f for f in fields if f.id in character.cells or f.formula}
    lacking = ((item.name, values.working(formula)) for item, formula, _ in unworked(values))
    return replace(
        character,
        cells=cells(character.cells, plain, {}),
        things={own.id: found for own in fields if own.columns and (found := items(own))},
        extras=(*(lacking if character.is_npc else ()), *character.extras),
    )
