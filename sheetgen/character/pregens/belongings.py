"""Fills in what a draft has besides ratings and packages: fields, things and picks."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from sheetgen.character.pregens.draft import Draft, as_list, name_of
from sheetgen.formulas.formula import Formula
from sheetgen.formulas.sums import Number
from sheetgen.game.budgets import Budget
from sheetgen.game.fields import Column, Field, Pick
from sheetgen.game.items import Item, from_shelf
from sheetgen.names import match_key, to_id

MOST_IN_A_LIST = 100  # whatever a formula asks for
_RANGE_OF_A_GUESS = 9  # above its minimum, for a number that has no maximum
_MOST_TOTALS = 10_000  # to remember while looking for things that cost an exact sum


def take_concepts_keys(draft: Draft) -> None:
    """Give the draft the concept's gear, weapons and so on, wherever the player has chosen none."""
    game = draft.game
    filled_in_later = {*game.ratings, *(package.id for package in game.all_packages)}
    filled_in_later |= {key for key, pick in game.picks.items() if pick.count}
    for key, value in draft.concept.has.items():
        if to_id(key) not in filled_in_later:
            draft.keys.setdefault(to_id(key), value)


def roll_tables(draft: Draft) -> None:
    """Roll on each table that fills a key. The result joins a list, or fills an empty key."""
    game = draft.game
    tables = {key: key for key in game.fields if key in game.tables and game.tables[key].dice}
    tables |= {str(key): str(table) for key, table in game.random.tables.items()}
    for key, table in tables.items():
        if key not in draft.chosen_keys:
            _roll, result = game.tables[table].rolled(draft.random)
            if game.is_a_list(key):
                draft.add_to_list(key, result)
            else:
                draft.keys.setdefault(key, result)


def equip(draft: Draft) -> None:
    """Give one thing from each catalogue that is free, in a game with no concepts to say what."""
    game = draft.game
    for field in () if game.random.concepts else game.fields_of(npc=False):
        shelf = list(game.catalogue.get(field.id, {}).values())
        has_some = field.id in draft.chosen_keys or field.id in draft.character.things
        if shelf and not (has_some or field.rows or "cost" in field.columns):
            name = draft.random.choice(shelf).name
            if field.single:
                draft.keys[field.id] = name
            else:
                draft.add_to_list(field.id, name)


def fill_fields(draft: Draft) -> None:
    """Roll what options grant as dice, and give a value to each field that a formula needs."""
    game, character = draft.game, draft.character
    for key, dice in character.to_roll.items():
        if key not in draft.chosen_keys and draft.keys.get(key) not in dice.weights:
            draft.keys[key] = dice.roll(draft.random)
    formulas = (formula for taken in character.taken for formula in taken.option.formulas())
    needed = game.names_in_formulas.union(*(formula.names for formula in formulas))
    for field in game.fields_of(npc=False):
        is_single_value = not (field.columns or field.kind.many)
        lacks_one = field.default is None and field.id not in {*draft.keys, *character.cells}
        if field.id in needed and is_single_value and lacks_one:
            draft.keys[field.id] = guess(draft, field)


def keep_fields_in_range(draft: Draft) -> None:
    """Bring the draft's own numbers within limits that may rest on its ratings."""
    for field in draft.game.fields_of(npc=False):
        value = draft.keys.get(field.id)
        if type(value) is int and field.id not in draft.chosen_keys:
            low, high = draft.values.number(field.min), draft.values.number(field.max)
            draft.keys[field.id] = within(value, low, high)


def within(value: int, low: int | None, high: int | None) -> int:
    """Return the nearest number between two limits, either of which may be missing."""
    value = value if low is None else max(value, low)
    return value if high is None else min(value, high)


def guess(draft: Draft, column: Column) -> Any:
    """Return any value that a field or a column allows."""
    if column.options:
        return draft.random.choice(list(column.options.values())).name
    if not column.kind.numeric:
        return column.kind.example(column, draft.game)
    high = draft.values.number(column.max)
    low = draft.values.number(column.min)
    if low is None:
        low = within(1, None, high)
    return draft.random.randint(low, low + _RANGE_OF_A_GUESS if high is None else max(low, high))


def made_up_thing(draft: Draft, field: Field, number: int | None = None) -> Any:
    """Return an item for a list, with a name for the player to replace.

    With `number`, that is the value of each of its numbers.
    """
    name = f"{field.singular.title()} {len(as_list(draft.keys.get(field.id))) + 1}"
    if field.options and not field.columns:
        return guess(draft, field)
    if not field.columns:
        return name
    thing: dict[str, Any] = {"name": name}
    for key, column in field.columns.items():
        if column.is_required or column in draft.game.lists_in_formulas:
            is_given = number is not None and column.kind.numeric
            thing[key] = number if is_given else guess(draft, column)
    return thing


def on_offer(draft: Draft, key: str) -> list[Item]:
    """List, in a random order, the entries of a catalogue that the draft could take next."""
    shelf, character = draft.game.catalogue.get(key, {}), draft.character
    names = [picked.name for picked in character.all_picked]
    names += (thing.name for thing in character.things.get(key, ()))
    held = {match_key(name) for name in names}
    families = {item.family for name in names if (item := from_shelf(shelf, name)) and item.family}
    items = [
        item
        for item in shelf.values()
        if match_key(item.name) not in held
        and item.family not in families
        and (key not in draft.game.picks or _meets_requirements(draft, item, held))
    ]
    return draft.random.sample(items, len(items))


def _meets_requirements(draft: Draft, pick: Item, held: set[str]) -> bool:
    """Tell whether the draft has the other picks, and meets the conditions, that one requires."""
    for needed in map(str, as_list(pick.cells.get("requires"))):
        if match_key(needed) in held:
            continue
        if not re.search("[<>=≤≥]", needed):
            return False
        condition, scope = Formula(needed, pick.place), draft.values.scope
        if not (condition.known(scope) and condition(scope)):
            return False
    return True


def take_picks(draft: Draft, pick: Pick) -> None:
    """Bring a list of picks up to the number that a new character has."""
    count = draft.values.number(pick.count) or 0
    ideas = _concepts_picks(draft, pick)
    while len(as_list(draft.keys.get(pick.id))) < min(count, MOST_IN_A_LIST):
        held = [match_key(name_of(each)) for each in as_list(draft.keys.get(pick.id))]
        idea = next((each for each in ideas if match_key(name_of(each)) not in held), None)
        draft.add_to_list(pick.id, idea or next_pick(draft, pick))


def _concepts_picks(draft: Draft, pick: Pick) -> list[Any]:
    """List the concept's picks, with specialities under high ratings likeliest to come first."""

    def merit(idea: Any) -> float:
        under = to_id(name_of(idea).partition("(")[0])
        return draft.random.uniform(1, 1.6) * draft.values.ratings.get(under, 1)

    ideas = (as_list(value) for key, value in draft.concept.has.items() if to_id(key) == pick.id)
    return sorted(next(ideas, []), key=merit, reverse=True)


def next_pick(draft: Draft, pick: Pick) -> str:
    """Return one more pick: from the catalogue, or else with a name for the player to replace."""
    if items := on_offer(draft, pick.id):
        return items[0].name
    taken = len(as_list(draft.keys.get(pick.id)))
    name = f"{pick.singular.capitalize()} {taken + 1}"
    values = draft.values
    under = [key for key in values.ratings if values.slots[key].group == pick.of]
    if pick.bonus is None or not under:
        return name
    under.sort(key=lambda key: -values.ratings[key])
    return f"{values.slots[under[taken % len(under)]].name} ({name})"


def shop(draft: Draft, budget: Budget) -> None:
    """Buy picks and things from the catalogue, with a budget that pays for them."""
    game = draft.game
    lists = [
        str(key) for key in budget.pays_for if not (key in game.picks and game.picks[key].count)
    ]
    if budget.exact and not budget.on:  # nothing else can use up what is left
        shelf = [(key, item) for key in lists for item in on_offer(draft, key)]
        for index in _exact_purchase([item for _key, item in shelf], _left(draft, budget)):
            draft.add_to_list(shelf[index][0], shelf[index][1].name)
        return
    lists = [key for key in lists if key not in draft.keys]
    # A budget that also buys ratings keeps most of its points for those.
    for _ in range(draft.random.randint(0, 3) if budget.on else draft.random.randint(2, 6)):
        left = _left(draft, budget)
        affordable = [(k, i) for k in lists for i in on_offer(draft, k) if i.price <= left]
        if affordable:
            key, item = draft.random.choice(affordable)
            draft.add_to_list(key, item.name)


def _left(draft: Draft, budget: Budget) -> Number:
    """Return what is left of a budget, or 0 if that can't yet be told."""
    left = next((state.left for state in draft.progress.budgets if state.id == budget.id), 0)
    return Fraction(str(left))  # money comes as a float, which must not lose its exact hundredths


def _exact_purchase(items: Sequence[Item], total: Number) -> Iterator[int]:
    """Yield the indexes of items that cost exactly `total`, with one of a family at most."""
    families: dict[object, list[int]] = {}
    for index, item in enumerate(items):
        families.setdefault(item.family or index, []).append(index)
    ways: dict[Number, list[int]] = {0: []}  # to reach each sum
    for family in families.values():
        if total in ways or len(ways) > _MOST_TOTALS:
            break
        for cost, way in list(ways.items()):
            for index in family:
                ways.setdefault(cost + items[index].price, [*way, index])
    yield from ways.get(total, ())
