"""Sets what a character has left or has ticked, which its file keeps under `[current]`."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from sheetgen.character.advancing import RequestError
from sheetgen.character.pools import after_setting
from sheetgen.character.stats import Stats
from sheetgen.formats.nodes import Keys, Node
from sheetgen.formulas.dice import Dice, with_d_for_dice
from sheetgen.formulas.words import as_modifier, signed
from sheetgen.game.game import Game
from sheetgen.game.record import Named
from sheetgen.names import advice, match_key, quoted
from sheetgen.problems import Failure, Place

_SETTING = re.compile(r"(?s)(?P<name>[^=]+?) *(?P<sign>[-+−]?)= *(?P<amount>.*)")


class Setting(NamedTuple):
    """One thing to set, such as `sanity-=1d6`."""

    name: str
    sign: str  # "+" to add, "-" to take away, or "" to replace
    amount: str


class PlayValue(NamedTuple):
    """Something that changes in play: a pool, a mark on one, a row of boxes, or a line of text."""

    key: str  # as in Character.current: "sanity", "locations.chest" or "wounds.minor"
    name: str
    now: int | str
    usual: int | str  # what it is when the file says nothing
    boxes: int | None = None


def present_values(stats: Stats) -> dict[str, PlayValue]:
    """Return all that `[current]` may hold for this character, by key."""
    return {value.key: value for value in _present_values(stats)}


def _present_values(stats: Stats) -> Iterator[PlayValue]:
    """Yield the repeated checks, the pools with their marks, and the tracks."""
    game, current = stats.game, stats.character.current
    for key, repeat in game.repeats.items():
        yield PlayValue(key, repeat.name, current.get(key, 0), 0, repeat.times)
    for key, pool in stats.pools.items():
        yield PlayValue(key, pool.name, pool.left, pool.full)
        for mark in pool.marks:
            yield PlayValue(mark.id, mark.name, mark.value, stats.values.scope.get(mark.id, ""))
    for key, track in game.tracks.items():
        if not track.boxes:
            yield PlayValue(key, track.name, current.get(key, ""), "")
        for row, boxes in track.boxes.items():
            name = boxes.name if len(track.boxes) > 1 else track.name
            yield PlayValue(f"{key}.{row}", name, current.get(f"{key}.{row}", 0), 0, boxes.count)


def read_setting(text: str, place: Place) -> Setting:
    """Split `sanity=61`, `sanity-=1d6` or `luck=full` into its parts."""
    found = _SETTING.fullmatch(text.strip())
    if not found:
        message = f"{quoted(text)} sets nothing. Write NAME=7, NAME-=1d6, NAME+=2 or NAME=full."
        raise RequestError.at(place, message)
    return Setting(found["name"], found["sign"].replace("−", "-"), found["amount"])


def changes_for(stats: Stats, setting: Setting, random: Random) -> dict[str, int | str]:
    """Return what a setting changes in `[current]`, by key."""
    value = _named(stats, setting.name)
    is_text = value.usual == "" and value.key in stats.game.tracks
    if is_text and not setting.sign:
        return {value.key: setting.amount}
    if match_key(setting.amount) == "full" and value.key in stats.pools:
        number = stats.pools[value.key].full
    else:
        number = read_amount(stats, setting.amount, random)
    if setting.sign:
        now = Node(value.now or 0, stats.character.place, value.name).whole()
        number = now + number if setting.sign == "+" else now - number
    if value.key in stats.pools:
        return dict(after_setting(stats, value.key, number))
    return {value.key: number if value.boxes is None else max(0, min(number, value.boxes))}


def _named(stats: Stats, name: str) -> PlayValue:
    """Return the one present value that goes by this name, or by these words of its name."""
    values, typed = present_values(stats).values(), match_key(name)
    wanted = {typed, match_key(stats.game.spellings.get(typed, typed))}
    found = [value for value in values if wanted & _match_keys(value)]
    if not found and _words(name):
        found = [value for value in values if _words(name) <= _words(value.name)]
    if len(found) != 1:
        names = [value.name for value in found or values]
        fix = f"Say which: {', '.join(names)}." if found else advice(name, names)
        how_many = "more than one" if found else "no"
        message = f"{stats.character.name} has {how_many} pool or track called {quoted(name)}."
        raise Failure.at(stats.character.place, f"{message} {fix}")
    return found[0]


def _match_keys(value: PlayValue) -> set[str]:
    """Return the match keys of a value's name, of its dotted key, and of each part of that."""
    return set(map(match_key, (value.name, value.key, *value.key.split("."))))


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", name.casefold()))


def read_amount(stats: Stats, amount: str, random: Random) -> int:
    """Return a number, or the result of dice, which may use the character's values."""
    with suppress(Failure):
        dice = Dice(with_d_for_dice(amount), stats.character.place)
        if dice.known(stats.values.scope):
            return dice.roll(random, stats.values.scope)
    message = f"{quoted(amount)} is not a number or dice. Write it like 4, or 1d6."
    raise RequestError.at(stats.character.place, message)


def change_in_words(value: PlayValue, new: int | str) -> str:
    """Return one change as the history shows it: Sanity −4 (61)."""
    if isinstance(new, int) and isinstance(value.now, int):
        return f"{value.name} {signed(as_modifier(new - value.now))} ({signed(new)})"
    return f"{value.name}: {new or '–'}"


def with_present_values(stats: Stats, keys: Keys, changes: Mapping[str, int | str]) -> Keys:
    """Return a character's keys with these changes under `[current]`.

    A pool that is full again leaves the file, so that it follows any later rise.
    """
    values = present_values(stats)
    written: dict[str, int | str | None] = {}
    for key, new in changes.items():
        is_usual = key in values and new == values[key].usual
        written[key] = None if is_usual else new
    return with_current(stats.game, keys, written)


def with_current(game: Game, keys: Keys, changes: Mapping[str, int | str | None]) -> Keys:
    """Return a character's keys with these values, by dotted key, under `[current]`.

    None removes one. Each keeps the spelling that it has in the file.
    """
    table_key = key_as_spelt(keys, "current")
    current = dict(keys.get(table_key) or {})
    for dotted, value in changes.items():
        head, _, row = dotted.partition(".")
        key = key_as_spelt(current, head, *_other_names(game, head))
        if row and isinstance(current.get(key, {}), dict):  # one row may stand bare: wounds = 2
            rows = dict(current.get(key, {}))
            _put(rows, key_as_spelt(rows, row, *_row_names(game, head, row)), value)
            _put(current, key, rows or None)
        else:
            _put(current, key, value)
    return keys | {table_key: current} if current or table_key in keys else keys


def _put(table: Keys, key: str, value: Any) -> None:
    """Set a key, or with None remove it."""
    if value is None:
        table.pop(key, None)
    else:
        table[key] = value


def key_as_spelt(table: Keys, *names: str) -> str:
    """Return the table's own key for something that has these names, or else the first of them."""
    wanted = set(map(match_key, names))
    return next((key for key in table if match_key(key) in wanted), names[0])


def _other_names(game: Game, key: str) -> list[str]:
    owners: list[Mapping[str, Named]] = [game.tracks, game.repeats, game.fields, game.ratings]
    names = [name for owner in owners if key in owner for name in owner[key].names]
    return names + [name for name, value_id in game.value_names.items() if value_id == key]


def _row_names(game: Game, key: str, row: str) -> list[str]:
    rows = game.tracks[key].boxes if key in game.tracks else game.fixed_rows.get(key, {})
    return [rows[row].name] if row in rows else []
