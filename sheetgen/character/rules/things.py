"""The rules on a character's fields and things, and on what it has spent of its experience."""

import math
from collections.abc import Iterator

from sheetgen.character.budgets import budgets_of
from sheetgen.character.experience import experience_of, with_prices
from sheetgen.character.lists import items_of, slots_used
from sheetgen.character.rules.finding import Finding, limit_in_words, who
from sheetgen.character.values import Values
from sheetgen.formulas.formula import Formula, as_number
from sheetgen.formulas.sums import Money, Number
from sheetgen.game.fields import Column, Field
from sheetgen.game.items import Cell, Item
from sheetgen.language import _
from sheetgen.names import counted
from sheetgen.problems import Place


def missing_fields(values: Values) -> Iterator[Finding]:
    """Find each field that the rules use or roll, and that the character leaves out."""
    game, character = values.game, values.character
    formulas = (formula for taken in character.taken for formula in taken.option.formulas())
    needed = game.names_in_formulas.union(*(formula.names for formula in formulas))
    for field in game.fields_of(npc=False):
        key, dice = field.id, character.to_roll.get(field.id)
        if key in values.scope or key in character.unread or not (dice or key in needed):
            continue
        if dice:
            example = f"{key} = {dice.lowest}"
            report = f"Roll {dice.text} for {field.name}, and add the result, as in {example}."
        else:
            report = (
                f"The rules need {field.name}. Add it: {key} = {_allowed_value(values, field)}."
            )
        yield Finding(
            place=character.place,
            report=report,
            brief=_("Fill in {names}.", names=field.name),
            unfinished=True,
            keys=(key,),
        )


def _allowed_value(values: Values, field: Field) -> int:
    """Return the whole number nearest to 0 that is within a field's limits."""
    low, high = _bound(values, field.min), _bound(values, field.max)
    value = 0 if high is None else min(0, math.floor(high))
    return value if low is None else max(value, math.ceil(low))


def _bound(values: Values, formula: Formula | None) -> Number | None:
    """Work out a column's `min` or `max`, which for money may have a fraction."""
    if not formula or not formula.known(values.scope):
        return None
    value = as_number(formula(values.scope))
    return formula.whole(values.scope) if isinstance(value, str) else Money.of(value).amount


def field_limits(values: Values) -> Iterator[Finding]:
    """Find each number, in a field or in a thing, that is outside its limits or its dice."""
    game, character = values.game, values.character
    for field in game.fields_of(npc=False):
        cell, place = character.cells.get(field.id), character.place_of(field.id)
        yield from _outside_limits(values, field.id, field.name, field, cell, place)
        dice = character.to_roll.get(field.id)
        if dice and cell is not None and as_number(cell) not in dice.weights:
            cause = f"{field.name} is {cell}, which {dice.text} can't roll. It gives {dice.span}."
            yield Finding(place=place, report=cause, keys=(field.id,), rule=field.id)
        found = [each.thing for each in character.advances if each.holder == field.id]
        for item in (*items_of(game, character, field), *filter(None, found)):
            for key, column in field.columns.items():
                name, cell = f"{item.name}'s {column.name}", item.cells.get(key)
                yield from _outside_limits(values, field.id, name, column, cell, item.place)


def _outside_limits(
    values: Values, key: str, name: str, column: Column, cell: Cell | None, place: Place
) -> Iterator[Finding]:
    """Find that a cell, in the field `key`, is outside its column's `min` and `max`."""
    if not isinstance(cell, int | Money):
        return
    value = as_number(cell)
    for formula, sign, noun in ((column.min, -1, "minimum"), (column.max, 1, "maximum")):
        limit = _bound(values, formula)
        if formula and limit is not None and (value - limit) * sign > 0:
            words = f"the {noun} of {Money.of(limit)}"
            if isinstance(limit, int):
                words = limit_in_words(values, formula, None, noun)
            side, verb = ("above", "Lower") if sign > 0 else ("below", "Raise")
            report = (
                f"{name} is {cell}, {side} {words}. {verb} it by {Money.of(abs(value - limit))}."
            )
            yield Finding(place=place, report=report, keys=(key,), rule=key)
            return


def inventories(values: Values) -> Iterator[Finding]:
    """Find each list that fills more slots than it has ever had. A loss makes nobody illegal."""
    game = values.game
    for field in (field for field in game.fields_of(npc=False) if field.slots):
        stages = (values, values.without_losses, values.now)
        rooms = [room for room in (each.number(field.slots) for each in stages) if room is not None]
        used = slots_used(items_of(game, values.now.holdings, field))
        if rooms and used > max(rooms):
            cause = f"{field.name} fills {counted(used, 'slot')}, of {max(rooms)}."
            yield Finding(
                place=values.character.place_of(field.id),
                report=f"{cause} Drop enough to free {used - max(rooms)}.",
                brief=f"{field.name}: {_('Slots: {count}.', count=max(rooms))}",
                keys=(field.id,),
                rule=field.id,
            )


def unpriced(values: Values) -> Iterator[Finding]:
    """Find each thing or pick that a budget pays for, on terms that its player has made up."""
    game, character = values.game, values.character
    for key in sorted({key for budget in budgets_of(values) for key in budget.pays_for}):
        if key in game.picks:
            picked = (each for each in character.picked if each.pick == key and not each.granted)
            items, usual_cost = [each.item for each in picked if each.item], game.picks[key].cost
        else:
            items, usual_cost = (
                [each for each in character.things.get(key, ()) if not each.granted],
                0,
            )
        for item in items:
            if report := _made_up(item, usual_cost, has_catalogue=key in game.catalogue):
                yield Finding(place=item.place, report=report, keys=(key,), rule=key)


def _made_up(item: Item, usual_cost: int, *, has_catalogue: bool) -> str:
    """Say why a thing's terms can't stand, or return "" if they can."""
    if item.origin == "changed":
        return f"{item.name} is bought as the catalogue has it. Give just its name."
    if item.origin == "catalogue":
        return ""
    fix = "Take one of the game's." if has_catalogue else "Remove it."
    if item.amounts.get("cost", 0) < min(0, usual_cost):
        return f"{item.name} is not in the game's catalogue, so it can't give points. {fix}"
    if has_catalogue and (item.adds or item.numbers.get("bonus")):
        return f"{item.name} is not in the game's catalogue, so its effect has no price. {fix}"
    return ""


def experience(values: Values) -> Iterator[Finding]:
    """Find that a character's advances have cost more experience than it has earned."""
    character = values.character
    if not values.game.experience or "advances" in character.unread:
        return
    priced = with_prices(values)
    total = experience_of(priced)
    if total and total.left < 0:
        cause = (
            f"{who(character)} has spent {total.spent} experience, and has earned {total.earned}."
        )
        fix = f"Log {-total.left} more, or give cost = 0 to advances that were free."
        place = next((each.place for each in reversed(priced) if each.cost), priced[-1].place)
        yield Finding(place=place, report=f"{cause} {fix}", keys=("advances",), rule="experience")
