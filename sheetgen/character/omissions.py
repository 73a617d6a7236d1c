"""What a file leaves out or has that breaks no rule, but is likely a slip."""

from collections.abc import Iterator

from sheetgen.character.lists import items_of
from sheetgen.character.values import Values
from sheetgen.game.items import Skill
from sheetgen.game.ratings import Derived
from sheetgen.language import listed
from sheetgen.names import match_key, quoted
from sheetgen.problems import Problem


def unworked(values: Values) -> Iterator[tuple[Derived, list[str]]]:
    """Yield each value for which an NPC gives some inputs and not all, with those that it lacks."""
    game, character = values.game, values.character
    if not character.is_npc or character.unread:
        return
    given = {*character.ratings, *character.stated, *character.cells}
    for item in game.derived.values():
        is_wanted = item.print and item.used_by != "characters"
        if is_wanted and item.id not in values.scope and item.formula.names & given:
            yield item, sorted(item.formula.names - values.scope.keys())


def unworked_warnings(values: Values) -> Iterator[Problem]:
    """Warn of each value that an NPC's card must leave to be worked out at the table."""
    character = values.character
    for item, lacks in unworked(values):
        names = listed(map(values.game.label, lacks))
        message = (
            f"{item.name} needs {names}, which {character.name} lacks, so the card shows how to "
            f"work it out. Give that, or state {item.id}."
        )
        yield Problem(character.place, message, "warning")


def speciality_warnings(values: Values) -> Iterator[Problem]:
    """Warn of each thing that is rolled with a speciality that the character doesn't have."""
    game, character = values.game, values.character
    if character.is_npc or character.unread:
        return
    held = {(picked.rating, match_key(picked.name)) for picked in character.all_picked}
    holdings = values.now.holdings
    items = (item for f in game.fields_of(npc=False) for item in items_of(game, holdings, f))
    for cell in (cell for item in items for cell in item.cells.values()):
        is_special = isinstance(cell, Skill) and cell.speciality
        if (
            is_special
            and isinstance(cell, Skill)
            and (cell.id, match_key(cell.speciality)) not in held
        ):
            message = (
                f"{character.name} doesn't have {quoted(cell.speciality)}, so this rolls plain "
                f"{cell.name}. Check the spelling, or drop the brackets."
            )
            yield Problem(cell.place, message, "warning")
