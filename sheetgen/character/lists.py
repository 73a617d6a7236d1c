"""What a character carries and has chosen, as formulas see it; and the effects of all that."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from sheetgen.character.character import Advance, Character, Choice
from sheetgen.formulas.operations import Names
from sheetgen.game.fields import Column, Field
from sheetgen.game.game import Game
from sheetgen.game.items import Cell, Item
from sheetgen.names import match_key

_ALWAYS_COUNTED = ("slots", "count", "cost")  # columns that stowing a thing doesn't change


class Effect(NamedTuple):
    source: str
    target: str  # a rating, a group or a derived value
    amount: int


def items_of(game: Game, character: Character, field: Field) -> tuple[Item, ...]:
    """Return a character's things in a field, or else the rows that everyone has."""
    if field.id in character.things and (character.things[field.id] or not field.rows):
        return character.things[field.id]
    usual = {} if field.id in character.unread else game.fixed_rows.get(field.id, {})
    return tuple(usual.values())


def slots_used(items: Sequence[Item]) -> int:
    """Count the slots that things fill. One with no `slots` column fills one."""
    return sum(item.total("slots", 1) for item in items)


def after_finds_and_losses(
    game: Game, character: Character, advances: Iterable[Advance]
) -> Character:
    """Return a character with the things and the gear that it has after these advances."""
    changes = [each for each in advances if (each.found or each.lost) and each.holder]
    if not changes:
        return character
    things, gear = dict(character.things), list(character.gear)
    for advance in changes:
        field = game.fields.get(advance.holder)
        if field and advance.thing:
            kept = () if field.single else things.get(field.id, ())
            things[field.id] = (*kept, advance.thing)
        elif field:
            things[field.id] = _without_one(things.get(field.id, ()), advance.lost)
        elif advance.found:
            gear.append(advance.found)
        elif advance.holder == "gear" and advance.lost in gear:
            gear.remove(advance.lost)
    return replace(character, things=things, gear=tuple(gear))


def _without_one(items: tuple[Item, ...], name: str) -> tuple[Item, ...]:
    """Take away the first thing of this name, or one from its count."""
    for index, item in enumerate(items):
        if match_key(item.name) == match_key(name):
            left = item.numbers.get("count", 1) - 1
            fewer = [replace(item, cells=item.cells | {"count": left})] if left > 0 else []
            return (*items[:index], *fewer, *items[index + 1 :])
    return items


def names_for_formulas(
    game: Game, character: Character, picked: Sequence[Choice]
) -> dict[str, Any]:
    """Return what formulas see of a character's options, picks and fields, by name.

    A name is left out if its value can't be told, because the file lacks it or it is unread.
    """
    scope: dict[str, Any] = {"gear": Names(character.gear)}
    for key, pick in game.picks.items():
        own = [choice for choice in picked if choice.pick == key]
        scope[key] = Names((choice.name for choice in own), (choice.family for choice in own))
        scope[f"{key}.cost"] = tuple(choice.cost for choice in own)
        scope |= _columns(key, pick.columns, [choice.item for choice in own if choice.item])
    for key in {package.id for package in game.all_packages} - character.unread:
        options = [taken.option for taken in character.taken if taken.package.id == key]
        chosen = Names((option.id for option in options), (n for o in options for n in o.names))
        scope |= {key: chosen, f"packages.{key}": chosen}
    for key, field in game.fields.items():
        if field.columns:
            items = items_of(game, character, field)
            scope[key] = Names((i.name for i in items), (i.family for i in items if i.family))
            scope |= _columns(key, field.columns, items, is_single=field.single)
        elif figures := field.kind.figures(_cell_of(character, field)):
            scope[key] = figures[0] if len(figures) == 1 else tuple(figures)
    lists = {key: names for key, names in scope.items() if isinstance(names, Names)}
    if character.unread.isdisjoint(lists):
        scope["has()"] = partial(_has, list(lists.values()))  # a lambda could not be pickled
    return {name: v for name, v in scope.items() if name.partition(".")[0] not in character.unread}


def _has(lists: list[Names], name: str) -> bool:
    return any(names == name for names in lists)


def _cell_of(character: Character, field: Field) -> Cell | None:
    """Return a field's cell or its default. One that is still to be rolled has no default."""
    usual = None if field.id in character.to_roll else field.kind.usual(field)
    return character.cells.get(field.id, usual)


def _columns(
    owner: str, columns: Mapping[str, Column], items: Sequence[Item], *, is_single: bool = False
) -> dict[str, Any]:
    """Return each column of a list, by a name such as `gear.slots`.

    A row that doesn't count, as a stowed thing's doesn't, holds None.
    """
    scope: dict[str, Any] = {}
    for key, column in columns.items():
        if not column.kind.is_in_formulas:
            continue
        values: list[Any] = []
        for item in items:
            counts = not item.stowed or column.when_stowed or key in _ALWAYS_COUNTED
            figures = column.kind.figures(item.cells.get(key)) or [None]
            values += (figure if counts else None for figure in figures)
        is_one_number = is_single and column.kind.numeric
        scope[f"{owner}.{key}"] = sum(filter(None, values)) if is_one_number else tuple(values)
    return scope


def effects(game: Game, character: Character) -> Iterator[Effect]:
    """Yield every `adds` of a character's options, picks, things and chosen answers."""
    for taken in character.taken:
        yield from (Effect(taken.option.name, *add) for add in taken.option.adds.items())
    for choice in character.all_picked:
        yield from (Effect(choice.name, *add) for add in choice.adds.items())
    for key, field in game.fields.items():
        cells: list[tuple[Cell, Column]] = []
        if key in character.cells:
            cells.append((character.cells[key], field))
        for item in items_of(game, character, field):
            if not item.stowed:
                yield from (Effect(item.name, *add) for add in item.adds.items())
                cells += ((cell, field.columns[column]) for column, cell in item.cells.items())
        for cell, column in cells:
            yield from (Effect(*effect) for effect in column.kind.effects(cell, column))


def targets_in_doubt(game: Game, character: Character) -> set[str]:
    """Return the values that an unread key might have had an effect on."""
    targets: set[str] = set()
    for key in character.unread:
        for item in game.catalogue.get(key, {}).values():
            targets.update(item.adds)
        if field := game.fields.get(key):
            for column in (field, *field.columns.values()):
                targets.update(ref for option in column.options.values() for ref in option.adds)
    return targets
