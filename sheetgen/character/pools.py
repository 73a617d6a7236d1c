"""What a character spends in play: how full each pool is, and what rest and harm do to it."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple, Protocol

from sheetgen.character.values import Values
from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import Formula
from sheetgen.game.fields import Pool
from sheetgen.game.items import Item
from sheetgen.names import to_id


class MarkState(NamedTuple):
    """A value that is shown on a pool's track."""

    id: str
    name: str
    value: int


class PoolState(NamedTuple):
    """A pool, a hit location, or a rating that is spent."""

    id: str  # its key in Character.current: "sanity", "locations.chest" or "bonds.old_tutor"
    name: str
    full: int  # what it starts at
    left: int
    least: int
    most: int
    marks: tuple[MarkState, ...] = ()
    rest: Dice | None = None  # the game's rule for what a rest restores


class WorkedOut(Protocol):
    """What these functions need of a `Stats`, which is built from this module."""

    @property
    def values(self) -> Values: ...
    @property
    def pools(self) -> Mapping[str, PoolState]: ...


def pools_of(values: Values, things: Mapping[str, tuple[Item, ...]]) -> dict[str, PoolState]:
    """Return each pool whose size is known, by id. `things` have their cells worked out."""
    pools = (*_named_pools(values), *_row_pools(values, things), *_spent_ratings(values))
    return {pool.id: pool for pool in pools}


def _state(
    values: Values, key: str, name: str, full: int, low: Formula | None, high: Formula | None
) -> PoolState:
    """Return a pool's state from its limits. What is left is never more than it can hold."""
    least, most = _number(values, low, full), _number(values, high, full)
    most = full if most is None else most
    left = values.character.current.get(key, full)
    return PoolState(key, name, full, min(int(left), most), least or 0, most)


def _number(values: Values, formula: Formula | None, full: int, **more: int) -> int | None:
    """Work out one of a pool's formulas, or return None if it has none or that can't be told."""
    if not formula:
        return None
    scope = {**values.scope, "full": full, **more}
    return formula.whole(scope) if formula.known(scope) else None


def _named_pools(values: Values) -> Iterator[PoolState]:
    """Yield the state of each of the game's `[pools]`."""
    for key, pool in values.game.pools.items():
        full = values.scope.get(key)
        if isinstance(full, int):
            state = _state(values, key, values.game.name_of(key), full, pool.min, pool.max)
            yield state._replace(marks=tuple(_marks(values, pool)), rest=pool.rest)


def _marks(values: Values, pool: Pool) -> Iterator[MarkState]:
    """Yield each mark on a pool, where `[current]` has put it or else where it starts."""
    for key in pool.marks:
        value = values.character.current.get(key, values.scope.get(key))
        if isinstance(value, int):
            yield MarkState(key, values.game.name_of(key), value)


def _row_pools(values: Values, things: Mapping[str, tuple[Item, ...]]) -> Iterator[PoolState]:
    """Yield a pool for each row of a field that has a `pool`, such as each hit location."""
    for field in values.game.fields.values():
        if not field.pool:
            continue
        for item in things.get(field.id, ()):
            full = item.numbers.get(field.pool.column)
            if full is not None:
                key = f"{field.id}.{item.id or to_id(item.name)}"
                state = _state(values, key, item.name, full, field.pool.min, None)
                yield state._replace(rest=field.pool.rest)


def _spent_ratings(values: Values) -> Iterator[PoolState]:
    """Yield a pool for each rating in a group that is `spent`."""
    for key, full in values.ratings.items():
        slot = values.slots[key]
        if values.game.ratings[slot.group].spent:
            state = _state(values, f"{slot.group}.{key}", slot.name, full, None, None)
            most = values.ceiling(slot, full)
            left = min(int(values.character.current.get(state.id, full)), most)
            yield state._replace(left=left, most=most)


def after_setting(stats: WorkedOut, key: str, left: int) -> dict[str, int]:
    """Return what `[current]` must say once a pool is set, by key.

    The pool stays within its limits, and a mark that it has fallen to is set again.
    """
    values, pool = stats.values, stats.pools[key]
    left = max(pool.least, min(left, pool.most))
    changes = {key: left}
    for mark in pool.marks:
        if left <= mark.value and left < pool.left:
            reset = values.game.pools[key].marks[mark.id].reset
            again = _number(values, reset, pool.full, **{key: left})
            if again is not None:
                changes[mark.id] = max(pool.least, again)
    return changes


def after_rest(stats: WorkedOut, random: Random) -> dict[str, int]:
    """Return what a rest changes in `[current]`, by key. It restores no pool past its start."""
    values, changes = stats.values, {}

    def restored(dice: Dice | None, full: int) -> int:
        scope = {**values.scope, "full": full}
        if not dice or not dice.known(scope):
            return 0
        return max(0, dice.roll(random, scope))

    for key, pool in stats.pools.items():
        goal = min(pool.full, pool.most)
        if pool.rest and pool.left < goal:
            is_whole = pool.rest.text == "full"  # even from below zero
            changes[key] = goal if is_whole else min(goal, pool.left + restored(pool.rest, goal))
    for track in values.game.tracks.values():
        for row, boxes in track.boxes.items():
            ticked = int(values.character.current.get(f"{track.id}.{row}", 0))
            if track.rest and ticked:
                changes[f"{track.id}.{row}"] = max(0, ticked - restored(track.rest, boxes.count))
    return changes
