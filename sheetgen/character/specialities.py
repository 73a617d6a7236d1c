"""Which of a character's ratings a thing is rolled with, where the game names only their kind."""

from dataclasses import replace

from sheetgen.character.slots import Slot
from sheetgen.character.values import Values
from sheetgen.game.items import Item, Skill
from sheetgen.names import to_id

_SHORTEST_WORD = 3  # letters; "of" in a speciality's name says nothing about a weapon


def with_its_own_skill(values: Values, item: Item) -> Item:
    """Return a thing whose skill is the speciality that is named after it, if there is one.

    So a Longbow goes with Combat Style (Bow), or with an NPC's own Bow, before any better one.
    """
    chosen = {}
    for key, cell in item.cells.items():
        if isinstance(cell, Skill) and (slots := _named_after(values, item, cell)):
            best = max(slots, key=lambda slot: values.ratings[slot.id])
            chosen[key] = cell._replace(id=best.id)
    return replace(item, cells=item.cells | chosen) if chosen else item


def _named_after(values: Values, item: Item, skill: Skill) -> list[Slot]:
    """List the ratings that could stand for a skill, and whose names end the thing's name."""
    general = values.slots.get(skill.id)
    if skill.speciality or not (general and general.is_specialised):
        return []
    last_word = (item.id or to_id(item.name)).rpartition("_")[2].rstrip("s")

    def is_named(slot: Slot) -> bool:
        words = (word.rstrip("s") for word in slot.id.removeprefix(skill.id).split("_"))
        return any(len(word) >= _SHORTEST_WORD and last_word.endswith(word) for word in words)

    near = (s for s in values.slots.values() if s.group == general.group and s.id in values.ratings)
    return [slot for slot in near if slot.kind in (skill.id, "") and is_named(slot)]
