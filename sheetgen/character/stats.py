"""A character with everything worked out: what the terminal, the JSON and every page show."""

import re
from collections import defaultdict
from dataclasses import field, replace
from fractions import Fraction

from sheetgen.character.budgets import Account, accounts
from sheetgen.character.character import Character, Choice
from sheetgen.character.values import Values
from sheetgen.formulas.words import signed
from sheetgen.game.checks import chance
from sheetgen.game.game import Game, Group, Rating
from sheetgen.game.items import Skill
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
    odds: dict[str, Fraction] = field(default_factory=dict)  # of success, by mode
    columns: dict[str, int] = field(default_factory=dict)  # by name
    ladder: dict[str, int] = field(default_factory=dict)  # by the step's name
    targets: tuple["Line", ...] = ()


@record
class Stats:
    game: Game
    character: Character
    groups: dict[str, tuple[Line, ...]]
    derived: tuple[Line, ...]
    lines: dict[str, Line]  # all of the above, by id
    accounts: tuple[Account, ...]

    @property
    def targets(self) -> list[Line]:
        return [target for line in self.lines.values() for target in line.targets]

    def line_for(self, skill: Skill) -> Line:
        """What is rolled for a skill: the speciality if the character has it."""
        line = self.lines[skill.id]
        key = match_key(skill.speciality)
        return next((target for target in line.targets if match_key(target.name) == key), line)

    def damage(self, dice: str) -> str:
        """Dice with this character's values in them: `1d6 + damage_bonus` may give `1d6 + 1d4`."""

        def value(found: re.Match[str]) -> str:
            if not (line := self.lines.get(self.game.spellings.get(match_key(found[0]), ""))):
                return found[0]
            return line.name if line.value is None else str(line.value)

        text = re.sub(r"\b[^\W0-9]\w*", value, dice)
        return re.sub(r"\+(\s*)([-−+])", r"\2\1", text).replace("-", "−")


def work_out(game: Game, character: Character) -> Stats:
    values = Values(game, character, advanced=True)
    groups = {key: _group(values, group) for key, group in game.ratings.items()}
    derived = tuple(
        Line(
            id=key,
            name=item.name,
            value=values.scope.get(key),
            working="as stated" if key in character.stated else values.working(item.formula),
            note=item.unit,
        )
        for key, item in game.derived.items()
    )
    return Stats(
        game=game,
        character=character,
        groups=groups,
        derived=derived,
        lines={line.id: line for lines in (*groups.values(), derived) for line in lines},
        accounts=() if character.is_npc else tuple(accounts(Values(game, character))),
    )


def _group(values: Values, group: Group) -> tuple[Line, ...]:
    character = values.character
    own: dict[str, list[str]] = defaultdict(list)  # user-named ratings, by what they specialise
    for key, rated in character.ratings.items():
        if rated.group == group.id and key not in group.list:
            own[rated.kind].append(key)
    bonuses: dict[str, list[Choice]] = defaultdict(list)
    for picked in character.all_picked:
        bonuses[picked.rating].append(picked)
    keys = [key for kind in group.list for key in (kind, *own[kind])] + own[""]
    return tuple(_rating(values, group, key, bonuses[key]) for key in keys)


def _rating(values: Values, group: Group, key: str, bonuses: list[Choice]) -> Line:
    rated = values.character.ratings.get(key)
    rating = group.list.get(rated.kind if rated else key)
    name, value = (rated or group.list[key]).name, values.scope.get(key)
    if value is None:
        unrated = tuple(Line(id=key, name=picked.name, value=None) for picked in bonuses)
        return Line(id=key, name=name, value=None, rating=rating, targets=unrated)
    gain = values.gains[key]
    working = f"{value - gain} at creation" if rated else f"base {signed(value - gain)}"
    if not rated and rating and rating.base and rating.base.names:
        working += f" ({values.working(rating.base, rating)})"
    targets = (
        _rolled(values, group, Line(
            id=key,
            name=picked.name,
            value=value + picked.bonus,
            label=f"{name} ({picked.name})",
            working=f"{name} {value} {'−' if picked.bonus < 0 else '+'} "
            f"{values.game.picks[picked.pick].singular} {abs(picked.bonus)}",
        ))
        for picked in bonuses
        if picked.bonus
    )  # fmt: skip
    line = Line(
        id=key,
        name=name,
        value=value,
        working=working + (f" + advances {gain}" if gain else ""),
        note=rated.note if rated else "",
        rating=rating,
        targets=tuple(targets),
    )
    return _rolled(values, group, line)


def _rolled(values: Values, group: Group, line: Line) -> Line:
    """Add what follows from a line's value: its odds, its columns and its place on the ladder."""
    assert isinstance(line.value, int)
    check = values.game.check_of(group)
    columns, ladder = {}, {}
    if group.columns or group.ladder:
        scope = {**values.scope, "rating": line.value}
        known = (column for column in group.columns.values() if column.formula.known(scope))
        columns = {column.name: column.formula.whole(scope) for column in known}
        if group.ladder and group.ladder.known({**scope, "step": 0}):
            steps = check.ladder.values()
            ladder = {s.name: group.ladder.whole({**scope, "step": s.target}) for s in steps}
    rolled = group.rolled and not group.ladder and not values.character.is_npc
    odds = {mode: chance(check, line.value, mode) for mode in check.modes} if rolled else {}
    return replace(line, odds=odds, columns=columns, ladder=ladder)
