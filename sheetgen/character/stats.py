"""A character with everything worked out: what the terminal, the JSON and every page show."""

from dataclasses import field, replace
from functools import cached_property
from random import Random

from sheetgen.character.budgets import Account, accounts
from sheetgen.character.character import Character
from sheetgen.character.experience import Experience, experience_of, with_prices
from sheetgen.character.lines import Line, derived_line, group_lines
from sheetgen.character.lists import items_of, slots_used
from sheetgen.character.pools import PoolState, pools_of
from sheetgen.character.values import Values, at_creation
from sheetgen.character.worked_cells import with_cells_worked_out
from sheetgen.formulas.formula import Formula
from sheetgen.game.game import Game
from sheetgen.game.items import Skill
from sheetgen.game.ratings import Derived
from sheetgen.game.record import record
from sheetgen.names import match_key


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
    groups = {key: group_lines(values, group) for key, group in game.ratings.items()}
    derived = [derived_line(values, item) for item in game.derived.values()]
    present = with_cells_worked_out(values)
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
