"""Sets one of a game's own fields in play: a list of disorders, a purse, a line of text."""

from random import Random

from sheetgen.character.stats import Stats
from sheetgen.formats.nodes import Keys
from sheetgen.formulas.words import as_modifier, signed
from sheetgen.game.fields import Field
from sheetgen.game.game import Game
from sheetgen.load.editing.present_values import Setting, key_as_spelt, read_amount
from sheetgen.names import advice, match_key, quoted
from sheetgen.problems import Failure, Place


def field_named(game: Game, name: str) -> Field | None:
    """Return the character's field of this name, if it holds a value that a player writes."""
    for field in game.fields_of(npc=False):
        is_written = not (field.columns or field.formula)
        if is_written and match_key(name) in map(match_key, (field.singular, *field.names)):
            return field
    return None


def with_field_set(
    stats: Stats, keys: Keys, field: Field, setting: Setting, random: Random
) -> tuple[Keys, str]:
    """Return a character's keys with a field changed, and the change in words.

    It starts from the value on the sheet, since what a file states replaces what packages give.
    """
    key = key_as_spelt(keys, field.id, *field.names)
    now, place = stats.character.cells.get(field.id), stats.character.place
    said = f"{field.name}: {setting.sign.replace('-', '−')}{setting.amount}"
    if not setting.sign:
        return keys | {key: field.kind.typed(setting.amount)}, said
    if field.kind.many:
        words = [str(word) for word in now] if isinstance(now, tuple) else []
        return keys | {key: _changed_list(field, words, setting, place)}, said
    number = (field.default or 0) if now is None else now
    if not (field.kind.numeric and isinstance(number, int)):
        raise Failure.at(place, f"{field.name} can only be replaced. Write {field.id}=...")
    amount = read_amount(stats, setting.amount, random)
    change = amount if setting.sign == "+" else -amount
    said = f"{field.name} {signed(as_modifier(change))} ({signed(number + change)})"
    return keys | {key: number + change}, said


def _changed_list(field: Field, words: list[str], setting: Setting, place: Place) -> list[str]:
    """Return a list of words with one added, or taken away."""
    if setting.sign == "+":
        return [*words, setting.amount]
    kept = [word for word in words if match_key(word) != match_key(setting.amount)]
    if kept == words:
        fix = advice(setting.amount, words) if words else "It is empty."
        raise Failure.at(place, f"{field.name} has no {quoted(setting.amount)}. {fix}")
    return kept
