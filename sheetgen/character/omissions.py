"""What a file leaves out that the rules need, and what it has that is likely a slip."""

from collections.abc import Iterator

from sheetgen.character.lists import items_of
from sheetgen.character.values import Values
from sheetgen.game.items import Skill
from sheetgen.game.ratings import Derived
from sheetgen.language import listed
from sheetgen.names import match_key, quoted
from sheetgen.problems import Place, Problem


def missing(values: Values) -> Iterator[tuple[Place, str]]:
    game, character = values.game, values.character
    for group in game.ratings.values():
        absent = [
            rating
            for key, rating in group.list.items()
            if not character.is_npc or values.slots[key].meant_by(game.npcs.need)
            if not (key in values.scope or key in character.unread or rating.base)
            and not (rating.specialised or rating.learned or values.is_granted(values.slots[key]))
        ]
        if absent and not {group.id, "base"} & character.unread:
            fix = f"Give it a {absent[0].id}" if character.is_npc else f"Add to [{group.id}]"
            if character.is_npc and game.npcs.base:
                fix += ", or a base for everything"
            names = listed((rating.name for rating in absent), "or")
            message = f"{character.name or 'This one'} has no {names}. {fix}."
            yield character.place_of(group.id), message
    formulas = (formula for taken in character.taken for formula in taken.option.formulas())
    needs = game.names_in_formulas | {name for formula in formulas for name in formula.names}
    for field in () if character.is_npc else game.fields_of(npc=False):
        if field.id in needs and field.id not in values.scope and field.id not in character.unread:
            yield character.place, f"The rules need {field.name}. Add it: {field.id} = 0."


def unworked(values: Values) -> Iterator[tuple[Derived, list[str]]]:
    """Each value for which the file gives some inputs and not others, with those that it lacks."""
    game, character = values.game, values.character
    if not character.is_npc or character.unread:
        return
    given = {*character.ratings, *character.stated, *character.cells}
    for item in game.derived.values():
        is_wanted = item.print and item.used_by != "characters"
        if is_wanted and item.id not in values.scope and item.formula.names & given:
            yield item, sorted(item.formula.names - values.scope.keys())


def warnings(values: Values) -> Iterator[Problem]:
    game, character = values.game, values.character
    if character.unread:
        return
    for item, lacks in unworked(values) if character.is_npc else ():
        message = (
            f"{item.name} needs {listed(map(game.label, lacks))}, which {character.name} lacks, so "
            f"the card shows how to work it out. Give that, or state {item.id}."
        )
        yield Problem(character.place, message, "warning")
    held = {(picked.rating, match_key(picked.name)) for picked in character.all_picked}
    items = (item for f in game.fields_of(npc=False) for item in items_of(game, character, f))
    cells = (cell for item in items for cell in item.cells.values() if isinstance(cell, Skill))
    for cell in () if character.is_npc else cells:
        if cell.speciality and (cell.id, match_key(cell.speciality)) not in held:
            message = (
                f"{character.name} doesn't have {quoted(cell.speciality)}, so this rolls plain "
                f"{cell.name}. Check the spelling, or drop the brackets."
            )
            yield Problem(cell.place, message, "warning")
    for key, left in character.current.items():
        if (
            isinstance(most := values.now.scope.get(key), int)
            and isinstance(left, int)
            and left > most
        ):
            message = f"{game.label(key)} is now {left}, above its full {most}. Is that meant?"
            yield Problem(character.place_of("current"), message, "warning")
