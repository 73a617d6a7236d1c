"""Checks a character against its game's rules. Each broken rule gives one problem."""

import re
from collections.abc import Iterator
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from sheetgen.character.spending.advice import Fault, budget_faults, is_a_total
from sheetgen.character.budgets import Spending, spendings
from sheetgen.character.character import Character, Choice
from sheetgen.character.lists import items_of, slots_used
from sheetgen.character.omissions import missing, warnings
from sheetgen.character.values import Values, at_creation
from sheetgen.formulas.formula import Formula
from sheetgen.game.game import Game
from sheetgen.game.ratings import Bounded
from sheetgen.names import advice, closest, counted, match_key, quoted
from sheetgen.problems import Place, Problem


class Broken(NamedTuple):
    place: Place
    message: str
    rule: str = ""  # an exception may waive it by this,
    rating: str = ""  # or by this
    mended: int | None = None  # the nearest value of that rating which would do


def broken_rules(game: Game, character: Character) -> list[Problem]:
    values = at_creation(game, character)
    broken = [*(Broken(*fault) for fault in missing(values)), *_requirements_of_picks(values)]
    if not character.is_npc:
        for rule in (_packages, _bounds, _counts, _fields, _caps, _requirements):
            broken += rule(values)
        broken += _budgets(values, broken)
    problems = list(warnings(values))
    for place, message, rule_id, rating, _ in broken:
        if not character.waives(rule=rule_id, rating=rating):
            how = (
                f"rating = {quoted(values.slots[rating].name)}" if rating else f'rule = "{rule_id}"'
            )
            waiver = f" To allow it, add [[exceptions]] with {how} and a reason."
            can_be_waived = (rule_id or rating) and not character.is_npc
            problems.append(Problem(place, message + waiver * bool(can_be_waived), draftable=True))
    return problems


def _budgets(values: Values, others: list[Broken]) -> Iterator[Broken]:
    """Advice on which points to move is for when each rating is within its limits, so that all
    the fixes agree. A plain total names no rating, and stays as the file has it."""

    def faults(some: list[Spending], *, totals: bool) -> list[Fault]:
        return [f for one in some if is_a_total(one) == totals for f in budget_faults(one)]

    character, spent = values.character, spendings(values)
    moves = faults(spent, totals=False)
    mended = {
        key: replace(character.ratings[key], value=value)
        for *_, key, value in others
        if value is not None and key in character.ratings and not character.waives(rating=key)
    }
    if moves and mended:
        after = Values(values.game, replace(character, ratings=character.ratings | mended))
        proviso = " This counts each rating as mended."
        moves = [
            (place, message + proviso * ((place, message, rule) not in moves), rule)
            for place, message, rule in faults(spendings(after), totals=False)
        ]
    return (Broken(*fault) for fault in (*faults(spent, totals=True), *moves))


def _who(character: Character) -> str:
    return character.name or "This one"


def _packages(values: Values) -> Iterator[Broken]:
    character = values.character
    for package, have in values.miscounted_packages():
        if package.id not in character.unread:
            names = ", ".join(option.name for option in list(package.options.values())[:40])
            fix = f"Remove {have - package.count}"
            if have < package.count:
                many = "one" if package.count == 1 else package.count
                fix = f"Set {package.id} to {many} of: {names}"
            message = (
                f"{_who(character)} has {have or 'no'} {package.name}, and needs {package.count}."
            )
            yield Broken(character.place_of(package.id), f"{message} {fix}.", package.id)
    for package, option, place in character.taken:
        if (needs := option.requires) and needs.known(values.scope) and not needs(values.scope):
            message = f"{option.name} requires {values.working(needs)}, which is not so."
            yield Broken(place, f"{message} Meet that, or choose another.", package.id)


def _limit(values: Values, formula: Formula, rule: Bounded | None, what: str) -> str:
    number = values.number(formula, rule)
    if not formula.names:
        return f"the {what} of {number}"
    text = values.working(formula, rule, "{} ({})")
    return text if text.endswith(f" ({number})") else f"the {what} of {number} ({text})"


def _bounds(values: Values) -> Iterator[Broken]:
    character = values.character
    for key, value in values.ratings.items():
        slot, own = values.slots[key], character.ratings.get(key)
        if slot.is_specialised and not own:
            continue
        rule, place = slot.rule, own.place if own else character.place_of(slot.group)
        if (low := values.floor(slot)) is not None and value < low:
            formula = rule.min or values.base_formula(slot)
            what = "base" if low and not rule.min else "minimum"
            is_whole_story = formula and values.number(formula, rule) == low
            limit = (
                _limit(values, formula, rule, what)
                if formula and is_whole_story
                else f"the {what} of {low}"
            )
            message = f"{slot.name} is {value}, below {limit}. Raise it by {low - value}."
            yield Broken(place, message, rating=key, mended=low)
        elif (cap := values.cap(rule)) is not None and value > cap:
            highs = (high for high in (rule.max_at_creation, rule.max) if high)
            high = next(high for high in highs if values.number(high, rule) == cap)
            under = getattr(rule, "under", "")
            other = f" or raise {values.game.label(under)}" if "parent" in high.names else ""
            message = f"{slot.name} is {value}, above {_limit(values, high, rule, 'maximum')}."
            message += f" Lower it by {value - cap}{other}."
            yield Broken(place, message, rating=key, mended=cap)


def _counts(values: Values) -> Iterator[Broken]:
    character = values.character
    for key, pick in values.game.picks.items():
        wanted = values.number(pick.count)
        have = sum(picked.pick == key and not picked.granted for picked in character.picked)
        if (
            wanted is not None
            and have != (wanted := max(0, wanted))
            and key not in character.unread
        ):
            fix = f"Remove {have - wanted}" if have > wanted else f"Add {wanted - have} to {key}"
            has = f"{_who(character)} has {counted(have, pick.singular, pick.name.lower())}"
            yield Broken(
                character.place_of(key), f"{has}, but a new character has {wanted}. {fix}.", key
            )
    for key, group in values.game.ratings.items():
        have = sum(own.group == key and not own.kind for own in character.ratings.values())
        if (most := values.number(group.most)) is not None and have > most:
            has = f"{_who(character)} has {counted(have, group.singular, group.name.lower())}"
            message = f"{has}, but a new character has {most} at most. Remove {have - most}."
            yield Broken(character.place_of(key), message, key)


def _fields(values: Values) -> Iterator[Broken]:
    game, character = values.game, values.character
    for field in game.fields_of(npc=False):
        items, place = items_of(game, character, field), character.place_of(field.id)
        numbers = [(field.name, field, character.cells.get(field.id), place)]
        numbers += (
            (f"{item.name}'s {column.name}", column, item.cells.get(key), item.place)  # type: ignore[misc]
            for item in items
            for key, column in field.columns.items()
        )
        for name, column, cell, where in numbers:
            low, high = values.number(column.min), values.number(column.max)
            if column.min and low is not None and isinstance(cell, int) and cell < low:
                message = f"{name} is {cell}, below {_limit(values, column.min, None, 'minimum')}."
                yield Broken(where, f"{message} Raise it by {low - cell}.", field.id)
            elif column.max and high is not None and isinstance(cell, int) and cell > high:
                message = f"{name} is {cell}, above {_limit(values, column.max, None, 'maximum')}."
                yield Broken(where, f"{message} Lower it by {cell - high}.", field.id)
        # What it carries is checked against its best, since a loss makes nobody illegal.
        rooms = [
            n
            for each in (values, values.without_losses, values.now)
            if (n := each.number(field.slots)) is not None
        ]
        if rooms and (used := slots_used(items)) > max(rooms):
            message = f"{field.name} fills {counted(used, 'slot')}, of {max(rooms)}."
            yield Broken(place, f"{message} Drop enough to free {used - max(rooms)}.", field.id)


def _caps(start: Values) -> Iterator[Broken]:
    character = start.character
    stages = (start, start.without_losses, now := start.later(character.advances))
    for key, advance in {a.rating: a for a in character.advances if a.gain > 0}.items():
        if key not in now.ratings or not (rule := now.slots[key].rule).max:
            continue
        caps = {n: each for each in stages if (n := each.number(rule.max, rule)) is not None}
        # Only its own gains count: a base that follows another rating may pass the cap.
        value = start.ratings.get(key, start.bases.get(key, 0)) + now.gains[key]
        if caps and start.ratings.get(key, 0) <= (cap := max(caps)) < value:
            limit = _limit(caps[cap], rule.max, rule, "maximum")
            message = f"Advances take {now.slots[key].name} to {value}, above {limit}."
            yield Broken(advance.place, f"{message} Lower the gains by {value - cap}.", rating=key)


def _requirements(values: Values) -> Iterator[Broken]:
    for key, requirement in values.game.requirements_by_id.items():
        if requirement.formula.known(values.scope) and not requirement.formula(values.scope):
            message = f"{requirement.says} This is not so: {values.working(requirement.formula)}."
            yield Broken(values.character.place, message, key)


def _requirements_of_picks(values: Values) -> Iterator[Broken]:
    character = values.character
    seen: set[tuple[str, str, str]] = set()
    held: dict[str, Choice] = {match_key(picked.name): picked for picked in character.all_picked}
    for picked in character.all_picked:
        under = picked.rating if values.game.picks[picked.pick].bonus is not None else ""
        if (identity := (picked.pick, under, match_key(picked.name))) in seen:
            message = f"{picked.name} is taken twice. Choose another for one of them."
            yield Broken(picked.place, message)
        seen.add(identity)
        for needed in () if picked.granted or picked.pick in character.unread else picked.requires:
            if match_key(needed) not in held and re.search("[<>=≤≥]", needed):
                yield from _condition(values, picked, Formula(needed, picked.place))
            elif match_key(needed) not in held:
                guess = closest(needed, (other.name for other in character.all_picked[:100]))
                fix = f"Did you mean {guess}?" if guess else f"Add it to {picked.pick}."
                message = f"{picked.name} requires {quoted(needed)}, which {character.name} lacks."
                yield Broken(picked.place, f"{message} {fix}", picked.pick)
    try:
        TopologicalSorter({key: map(match_key, p.requires) for key, p in held.items()}).prepare()
    except CycleError as error:
        loop = [held[key] for key in error.args[1]]
        names = " -> ".join(picked.name for picked in reversed(loop))
        message = f"These require each other in a circle: {names}. Drop one requirement."
        yield Broken(loop[0].place, message)


def _condition(start: Values, picked: Choice, formula: Formula) -> Iterator[Broken]:
    """One that was taken in play goes by the advances too, but by no loss."""
    for name in sorted(formula.names - start.game.character_names):
        fix = advice(name, sorted(start.game.character_names))
        formula.fail(f"uses the unknown name {name}. {fix}".rstrip("."))
    values = start if picked in start.character.picked else start.without_losses
    if formula.known(values.scope) and not formula(values.scope):
        message = f"{picked.name} requires {values.working(formula)}, which is not so."
        yield Broken(picked.place, f"{message} Meet that, or choose another.", picked.pick)
