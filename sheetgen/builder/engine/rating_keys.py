"""Writes a rating into a character's keys, in the place and the form that its file has it."""

from typing import Any

from sheetgen.builder.engine.desk import Desk
from sheetgen.builder.engine.keys import names_of, spelling, table_of, value_of, with_value
from sheetgen.character.slots import Slot
from sheetgen.formats.links import Keys
from sheetgen.names import to_id

_PARTS = ("rating", "points", "note")  # of a rating that is written as a table


def with_rating(desk: Desk, slot: Slot, value: int | None, note: str | None = None) -> Desk:
    """Return the desk with a rating set, or with no value taken out. Its note stays unless given.

    Where its base depends on other ratings it is written as points, so that it follows that base.
    """
    return desk.with_keys(_with_entry(desk, desk.keys, slot, _entry(desk, slot, value, note)))


def keeping_points(before: Desk, after: Desk) -> Desk:
    """Return `after` with each rating moved as its base has, so that its points stay the same.

    That is for going back to change a characteristic or a package. A rating that was itself
    changed, or that is written as points, needs nothing.
    """
    keys = after.keys
    for key, own in after.character.ratings.items():
        earlier = before.character.ratings.get(key)
        old_base, new_base = before.values.bases.get(key), after.values.bases.get(key)
        is_untouched = earlier and earlier.value == own.value and own.above_base is None
        if is_untouched and old_base is not None and new_base not in (None, old_base):
            slot = after.values.slots[key]
            value = own.value + after.values.bases[key] - old_base
            keys = _with_entry(after, keys, slot, _entry(after, slot, value, None))
    return after if keys is after.keys else after.with_keys(keys)


def _entry(desk: Desk, slot: Slot, value: int | None, note: str | None) -> Any:
    """Return a rating as a file writes it."""
    if value is None:
        return None
    own, values = desk.character.ratings.get(slot.id), desk.values
    note = (own.note if own else "") if note is None else note
    formula, base = values.base_formula(slot), values.bases.get(slot.id)
    entry: Keys = {"rating": value}
    if formula and formula.names and base is not None and value >= base:
        entry = {"points": value - base}
    if note:
        return {**entry, "note": note}
    return entry.get("rating", entry)


def with_new_rating(desk: Desk, slot: Slot) -> Desk:
    """Return the desk with a rating that it didn't have, at its base."""
    return desk.with_keys(_with_entry(desk, desk.keys, slot, {"points": 0}))


def _with_entry(desk: Desk, keys: Keys, slot: Slot, entry: Any) -> Keys:
    """Put a rating's entry in its group's table, or at the top if the game keeps it there."""
    group = desk.game.ratings[slot.group]
    table = _group_table(desk, keys, slot)
    names = names_of(slot.rule) if slot.id == slot.kind else [_file_name(desk, slot), slot.id]
    if group.plain_keys and slot.id == slot.kind and spelling(table, names) is None:
        return with_value(keys, names, entry)
    return with_value(keys, names_of(group), with_value(table, names, entry))


def _group_table(desk: Desk, keys: Keys, slot: Slot) -> Keys:
    """Return a group's table, in which this rating would be an entry of its own.

    A file may write a group as one line of text, and a rating's specialities as a table within it.
    """
    group = desk.game.ratings[slot.group]
    if isinstance(value_of(keys, names_of(group)), str):
        own = (each for each in desk.character.ratings.values() if each.group == group.id)
        slots = ((desk.values.slots[each.id], each.value) for each in own)
        return {_file_name(desk, each): _entry(desk, each, value, None) for each, value in slots}
    table = table_of(keys, names_of(group))
    within = table_of(table, names_of(slot.rule)) if slot.kind else {}
    if not within or spelling(within, _PARTS):
        return table
    kind = slot.rule.original or slot.rule.name
    apart = {f"{kind} ({subject})": entry for subject, entry in within.items()}
    return with_value(table, names_of(slot.rule), None) | apart


def _file_name(desk: Desk, slot: Slot) -> str:
    """Return a rating's name as game.toml would have it, whatever the table's language."""
    rule = desk.game.all_ratings.get(slot.kind)
    if rule and rule.original:
        return rule.original + slot.name.removeprefix(rule.name)
    return slot.name


def new_slot(desk: Desk, owner: str, words: str) -> Slot:
    """Return a speciality of the rating with this id, or a rating named in the group with it."""
    game = desk.game
    if rating := game.all_ratings.get(owner):
        key = to_id(f"{rating.original or rating.name} {words}")
        return Slot(key, f"{rating.name} ({words})", rating.group, rating.id, rating)
    return Slot(to_id(words), words, owner, "", game.ratings[owner])
