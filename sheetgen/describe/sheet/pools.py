"""What is marked in play: pools, and tracks of boxes."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from sheetgen.character.lines import Line
from sheetgen.character.stats import Stats
from sheetgen.character.values import values_from
from sheetgen.describe.sheet.basics import (
    FreeLines,
    about_hints,
    free_lines,
    is_blank,
    number_text,
    value_slot,
)
from sheetgen.describe.sheet.records import (
    BoxesFrame,
    Frame,
    Gauge,
    Mark,
    NotesFrame,
    PoolFrame,
    RatingsFrame,
    SheetSlot,
    Ticks,
)
from sheetgen.formulas.formula import Formula
from sheetgen.game.fields import Pool, Track
from sheetgen.game.game import Game
from sheetgen.language import _
from sheetgen.names import to_title
from sheetgen.problems import Failure

_POOL_COLOURS = 6  # the styles have --pool-1 to --pool-6
# Where a rating has a budget and no cap, a blank track allows for so many times an even share.
_GENEROUS_SHARE = 1.6


def values_shown_with_pools(game: Game) -> set[str]:
    """Return the pools' marks and limits, which need no tile of their own."""
    marks = {key for pool in game.pools.values() for key in pool.marks}
    return marks | {pool.max.text for pool in game.pools.values() if pool.max}


def pool_frame(stats: Stats, line: Line, table: str, lists: tuple[RatingsFrame, ...]) -> PoolFrame:
    """Return the frame of a pool, or of a rating that is never spent but has others under it."""
    game = stats.game
    pool, derived = game.pools.get(line.id), game.derived.get(line.id)
    has_own_name = pool is not None and pool.name != to_title(line.id)
    name = pool.name if pool and has_own_name else line.name
    rule = pool or derived
    return PoolFrame(
        names=(line.id, *(each.names[0] for each in lists), table),
        title=name + (line.rating.mark if line.rating else ""),
        value=value_slot(stats, line, table),
        gauge=_pool_gauge(stats, pool, name) if pool else None,
        limit=_limit(stats, pool) if pool else None,
        colour=min(game.pool_numbers[line.id], _POOL_COLOURS) if pool else 0,
        marks=tuple(_mark(stats, key) for key in pool.marks) if pool else (),
        about=". ".join(filter(None, [line.note, rule.about if rule else ""])),
        repeats=tuple(
            Ticks(f"current.{key}", repeat.name, repeat.times, _ticked(stats, key))
            for key, repeat in game.repeats.items()
            if repeat.pool == line.id
        ),
        lists=lists,
    )


def gauge(stats: Stats, key: str, name: str, full: int | None = None) -> Gauge:
    """Return the gauge of what `[current]` has under `key`.

    `full` is what it starts at, for one of which the game has made no pool.
    """
    given = stats.character.current.get(key)
    now = SheetSlot(f"current.{key}", _("{name} now", name=name), number_text(given))
    state = None if is_blank(stats) else stats.pools.get(key)
    if state:
        return Gauge(now, state.left, highest=state.most, lowest=min(state.least, 0))
    return Gauge(now, left=given if isinstance(given, int) else full, highest=full)


def _pool_gauge(stats: Stats, pool: Pool, name: str) -> Gauge:
    """Return a pool's gauge. A blank sheet's is long enough for any new character."""
    own = gauge(stats, pool.id, name)
    if not is_blank(stats):
        return own
    generous = highest_values(stats.game)
    full = generous.get(pool.id)
    # A limit may fall as a rating rises, so it is also tried with every rating at its base.
    tops = [full, _worked_out(pool.max, generous, full)]
    tops.append(_worked_out(pool.max, stats.values.scope, full))
    highest = max((top for top in tops if isinstance(top, int)), default=None)
    return replace(own, highest=highest, lowest=min(_worked_out(pool.min, generous, full) or 0, 0))


def _worked_out(formula: Formula | None, values: Mapping[str, Any], full: object) -> int | None:
    """Return one of a pool's limits, if it has that limit and these values are enough for it."""
    scope = {**values, "full": full} if isinstance(full, int) else dict(values)
    try:
        return formula.whole(scope) if formula and formula.known(scope) else None
    except Failure:  # they are nobody's real values
        return None


def _limit(stats: Stats, pool: Pool) -> SheetSlot | None:
    """Return how far a pool can rise, if the game gives that apart from where it starts."""
    if not pool.max:
        return None
    named = stats.lines.get(pool.max.text)
    label, state = named.name if named else _("Max"), stats.pools.get(pool.id)
    if state and not is_blank(stats):
        return SheetSlot("", label, number_text(state.most))
    return SheetSlot(f"derived.{pool.id}_limit", label)


def _mark(stats: Stats, key: str) -> Mark:
    """Return a value that is shown on a pool's track, as it is now."""
    line = stats.lines[key]
    value = None if is_blank(stats) else stats.character.current.get(key, line.value)
    slot = SheetSlot(f"current.{key}", line.name, number_text(value))
    return Mark(slot, value if isinstance(value, int) else None)


@lru_cache(maxsize=8)
def highest_values(game: Game) -> dict[str, Any]:
    """Work out every value with each rating as high as a new character is likely to have it."""
    given: dict[str, int | str] = {}
    try:
        for key, rating in game.all_ratings.items():
            group, cap = game.ratings[rating.group], rating.max_at_creation or rating.max
            if cap and not cap.names:
                given[key] = cap.whole({})
            elif group.budget and not (rating.base or group.budget.points.names):
                even_share = group.budget.points.whole({}) / len(group.list)
                given[key] = round(_GENEROUS_SHARE * even_share)
        return values_from(game, given)
    except Failure:  # nobody has all of these at once, so a formula need not allow for it
        return {}


def track_frame(stats: Stats, track: Track) -> Frame:
    """Return a track's boxes, or lines to write on if it has none."""
    names, hints = (track.id,), about_hints(track.about)
    if track.boxes:
        sets = []
        for box_id, boxes in track.boxes.items():
            key = f"{track.id}.{box_id}"
            sets.append(Ticks(f"current.{key}", boxes.name, boxes.count, _ticked(stats, key)))
        return BoxesFrame(names=names, title=track.name, hints=hints, sets=tuple(sets))
    text = str(stats.character.current.get(track.id, ""))
    free = free_lines(stats.game.sheet.options_of(track.id), 0, FreeLines(0, takes_more=True))
    return NotesFrame(
        names=names,
        title=track.name,
        hints=hints,
        slot=SheetSlot(f"current.{track.id}", track.name, text),
        empty_lines=free.lines,
        takes_more=free.takes_more,
    )


def _ticked(stats: Stats, key: str) -> int:
    return int(stats.character.current.get(key, 0))
