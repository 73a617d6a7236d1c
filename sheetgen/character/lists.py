"""What a character carries and has chosen, as formulas see it; and the effects of all that."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sheetgen.character.character import Character, Choice
from sheetgen.formulas.operations import Names
from sheetgen.game.fields import Field
from sheetgen.game.game import Game
from sheetgen.game.items import Item


class Effect(NamedTuple):
    source: str
    target: str  # a rating, a group or a derived value
    amount: int


def items_of(game: Game, character: Character, field: Field) -> tuple[Item, ...]:
    """Its own, or else the rows that everyone has."""
    usual = game.fixed_rows.get(field.id, {}).values()
    return character.things.get(field.id) or tuple(usual)


def slots_used(items: Sequence[Item]) -> int:
    return sum(item.total("slots", 1) for item in items)


def names_for_formulas(
    game: Game, character: Character, picked: Sequence[Choice]
) -> dict[str, Any]:
    """One that can't be told, since the file lacks it or it has an error, is left out."""
    scope: dict[str, Any] = {"gear": Names(character.gear)}
    scope |= {key: Names(p.name for p in picked if p.pick == key) for key in game.picks}
    for key in {package.id for package in game.all_packages} - character.unread:
        options = [taken.option for taken in character.taken if taken.package.id == key]
        chosen = Names((option.id for option in options), (n for o in options for n in o.names))
        scope |= {key: chosen, f"packages.{key}": chosen}
    for field in game.fields.values():
        if field.columns:
            scope |= _columns(field, items_of(game, character, field))
        elif figures := field.kind.figures(character.cells.get(field.id, field.kind.usual(field))):
            scope[field.id] = figures[0] if len(figures) == 1 else tuple(figures)
    lists = [names for names in scope.values() if isinstance(names, Names)]
    scope["has()"] = lambda name: any(names == name for names in lists)
    return {name: v for name, v in scope.items() if name.partition(".")[0] not in character.unread}


def _columns(field: Field, items: Sequence[Item]) -> dict[str, Any]:
    scope: dict[str, Any] = {field.id: Names(item.name for item in items)}
    for key, column in field.columns.items():
        if column.kind.figures(None) is not None:
            rows = (column.kind.figures(item.cells.get(key)) or () for item in items)
            values = tuple(figure for row in rows for figure in row)
            scope[f"{field.id}.{key}"] = (
                sum(values) if field.single and column.kind.numeric else values
            )
    return scope


def effects(game: Game, character: Character) -> Iterator[Effect]:
    for taken in character.taken:
        yield from (Effect(taken.option.name, *add) for add in taken.option.adds.items())
    for choice in character.all_picked:
        yield from (Effect(choice.name, *add) for add in choice.adds.items())
    for key, field in game.fields.items():
        cells = [(character.cells[key], field)] if key in character.cells else []
        for item in items_of(game, character, field):
            yield from (Effect(item.name, *add) for add in item.adds.items())
            cells += ((cell, field.columns[column]) for column, cell in item.cells.items())  # type: ignore[misc]
        for cell, column in cells:
            yield from (Effect(*effect) for effect in column.kind.effects(cell, column))
