"""What a pencil does in play: pools and wounds, boxes on a track, and ticks for improvement."""

import time
from collections.abc import Sequence

from sheetgen.builder.engine.desk import Desk, Result
from sheetgen.builder.engine.keys import whole_number
from sheetgen.builder.engine.widgets import (
    Block,
    Button,
    Change,
    Listing,
    Panel,
    Prose,
    spinner,
    tick_box,
)
from sheetgen.character.pools import PoolState, after_setting
from sheetgen.describe.sheet.records import Gauge, Ticks
from sheetgen.formulas.words import signed
from sheetgen.language import _
from sheetgen.load.editing.present_values import with_present_values

_RUN_SECONDS = 4  # taps on one pool with no longer a pause between them count as one change
_CURRENT = "current."  # how the account of a sheet starts the key of anything that is marked


def gauge_listing(desk: Desk, name: str, note: Prose, gauge: Gauge) -> Listing:
    """Return the line of what a sheet shows as a track: a pool, or a hit location."""
    pool = desk.stats.pools.get(gauge.now.key.removeprefix(_CURRENT))
    return pool_listing(pool, name, note) if pool else Listing(gauge.now.key, name, note)


def pool_listing(pool: PoolState, name: str, note: Prose = "") -> Listing:
    """Return a pool's line, whose spinner stops at its limits."""
    change = {"do": "set_pool", "key": pool.id}
    less, more = Button("−", {**change, "by": -1}), Button("+", {**change, "by": 1})
    if pool.left <= pool.least:
        less = less._replace(off=_("It can’t go any lower."))
    if pool.left >= pool.most:
        more = more._replace(off=_("It is full."))
    drawn = spinner(name, signed(pool.left), less, more, change)
    drawn = drawn._replace(of=_("of {count}", count=pool.most), low=2 * pool.left < pool.full)
    return Listing(pool.id, name, note, spinner=drawn)


def ticks_blocks(sets: Sequence[Ticks]) -> list[Block]:
    """Return a track's rows of boxes; or, if each has only one box, a chip for each."""
    if len(sets) < 2 or any(ticks.count > 1 for ticks in sets):
        return [ticks_listing(ticks) for ticks in sets]
    boxes = (box for ticks in sets for box in _boxes(ticks))
    return [Panel(sets[0].key, "states", [box._replace(look="chip", icon="") for box in boxes])]


def ticks_listing(ticks: Ticks) -> Listing:
    return Listing(ticks.key, ticks.name, beside=_boxes(ticks))


def _boxes(ticks: Ticks) -> list[Button]:
    """Return a row of boxes. A box ticks those before it too, and the last one ticked clears."""
    boxes = []
    for number in range(1, ticks.count + 1):
        wanted = number - 1 if number == ticks.ticked else number
        change = {"do": "set_ticks", "key": ticks.key.removeprefix(_CURRENT), "to": wanted}
        label = f"{ticks.name} {number}" if ticks.count > 1 else ticks.name
        boxes.append(tick_box(label, number <= ticks.ticked, change))
    return boxes


def mark_box(desk: Desk, key: str, label: str) -> Button:
    """Return the box that marks a rating for the improvement roll."""
    return tick_box(label, key in desk.work.marked, {"do": "mark", "rating": key})


def mark(desk: Desk, change: Change) -> Result:
    key, marked = change["rating"], desk.work.marked
    others = [each for each in marked if each != key]
    return Result(desk.with_work(marked=others if key in marked else [*marked, key]))


def set_mode(desk: Desk, change: Change) -> Result:
    return Result(desk.with_work(mode=str(change["to"])))


def set_pool(desk: Desk, change: Change) -> Result:
    """Set what is left of a pool, or with nothing typed fill it.

    A mark that the pool falls to is set again from where the whole loss ends. So each tap of a
    run starts from the character as it was before the first.
    """
    key, run, now = change["key"], desk.work.run, time.time()
    pool = desk.stats.pools[key]
    left = pool.left + change["by"] if "by" in change else whole_number(change["value"])
    is_same_run = run.get("key") == key and run["after"] == desk.keys
    start = desk.with_keys(run["before"]) if is_same_run and now < run["until"] else desk
    changes = after_setting(start.stats, key, pool.full if left is None else left)
    keys = with_present_values(start.stats, start.keys, changes)
    said = tuple(f"{each.name}: {changes[each.id]}" for each in pool.marks if each.id in changes)
    run = {"key": key, "before": start.keys, "after": keys, "until": now + _RUN_SECONDS}
    return Result(desk.with_work(keys=keys, run=run if pool.marks else {}), said)


def set_ticks(desk: Desk, change: Change) -> Result:
    changes = {change["key"]: int(change["to"])}
    return Result(desk.with_keys(with_present_values(desk.stats, desk.keys, changes)))


def write_track(desk: Desk, change: Change) -> Result:
    """Set the text of a track that has no boxes."""
    changes = {change["key"].removeprefix(_CURRENT): str(change["value"]).strip()}
    return Result(desk.with_keys(with_present_values(desk.stats, desk.keys, changes)))


ACTIONS = {
    "mark": mark,
    "mode": set_mode,
    "set_pool": set_pool,
    "set_ticks": set_ticks,
    "write_track": write_track,
}
