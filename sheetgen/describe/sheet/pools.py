"""What is marked in play: pools, and tracks of boxes."""

from functools import lru_cache
from typing import Any

from sheetgen.character.stats import Line, Stats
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
    Slot,
    Ticks,
)
from sheetgen.game.fields import Track
from sheetgen.game.game import Game
from sheetgen.game.layout import FrameOptions
from sheetgen.language import _
from sheetgen.names import to_title
from sheetgen.problems import Failure

_POOL_COLOURS = 6  # the styles have --pool-1 to --pool-6
# Where a rating has a budget and no cap, a blank track allows for so many times an even share.
_GENEROUS_SHARE = 1.6


def marked_values(game: Game) -> set[str]:
    """Return the values that are shown on a pool's track, and so need no frame of their own."""
    return {key for options in game.sheet.frames.values() for key in options.marks}


def pool_frame(stats: Stats, line: Line, table: str, lists: tuple[RatingsFrame, ...]) -> PoolFrame:
    """Return the frame of a pool, or of a rating that is never spent but has others under it."""
    game = stats.game
    pool, derived = game.pools.get(line.id), game.derived.get(line.id)
    has_own_name = pool is not None and pool.name != to_title(line.id)
    name = pool.name if pool and has_own_name else line.name
    rule = pool or derived
    options = game.sheet.options_of(line.id)
    return PoolFrame(
        names=(line.id, *(each.names[0] for each in lists), table),
        title=name + (line.rating.mark if line.rating else ""),
        value=value_slot(stats, line, table),
        gauge=_pool_gauge(stats, line, name) if pool else None,
        colour=min(game.pool_numbers[line.id], _POOL_COLOURS) if pool else 0,
        marks=tuple(_mark(stats, stats.lines[key]) for key in options.marks if key in stats.lines),
        about=". ".join(filter(None, [line.note, rule.about if rule else ""])),
        repeats=tuple(
            Ticks(f"current.{key}", repeat.name, repeat.times, _ticked(stats, key))
            for key, repeat in game.repeats.items()
            if repeat.pool == line.id
        ),
        lists=lists,
    )


def gauge(stats: Stats, key: str, name: str, full: object, options: FrameOptions) -> Gauge:
    """Return the gauge of whatever `[current]` has under `key`. It starts `full`, if known."""
    highest = full if isinstance(full, int) else None
    given = stats.character.current.get(key)
    left = given if isinstance(given, int) else highest
    below_zero = (highest or 0) if options.below_zero is True else int(options.below_zero)
    return Gauge(
        now=Slot(f"current.{key}", _("{name} now", name=name), number_text(given)),
        left=None if is_blank(stats) else left,
        highest=highest,
        lowest=-max(below_zero, 0),
    )


def _pool_gauge(stats: Stats, line: Line, name: str) -> Gauge:
    full = highest_values(stats.game).get(line.id) if is_blank(stats) else line.value
    return gauge(stats, line.id, name, full, stats.game.sheet.options_of(line.id))


def _mark(stats: Stats, line: Line) -> Mark:
    """Return a value to show on a track. One that is itself a pool can be changed in play."""
    is_pool = line.id in stats.game.pools
    value = None if is_blank(stats) else stats.character.current.get(line.id, line.value)
    key = f"current.{line.id}" if is_pool else f"derived.{line.id}"
    return Mark(Slot(key, line.name, number_text(value)), value if isinstance(value, int) else None)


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
        slot=Slot(f"current.{track.id}", track.name, text),
        empty_lines=free.count,
        takes_more=free.takes_more,
    )


def _ticked(stats: Stats, key: str) -> int:
    return int(stats.character.current.get(key, 0))
