"""Chooses the frames for a sheet's ratings and derived values."""

from dataclasses import replace

from sheetgen.character.lines import Line
from sheetgen.character.stats import Stats
from sheetgen.describe.sheet.basics import about_hints, is_blank, value_slot
from sheetgen.describe.sheet.fight import values_shown_for_fights
from sheetgen.describe.sheet.pools import pool_frame, values_shown_with_pools
from sheetgen.describe.sheet.rating_rows import GroupRows
from sheetgen.describe.sheet.records import (
    DescribedFrame,
    Frame,
    PoolFrame,
    RatingRow,
    SheetSlot,
    TilesFrame,
)
from sheetgen.game.game import Game
from sheetgen.game.ratings import Group

_MOST_TILES = 8  # more ratings than this make a list
_MOST_TILES_WITH_ABOUTS = 4  # more leave no room to say what each is


def rating_frames(stats: Stats) -> list[Frame]:
    """Return the frames of every group, with the derived values after the first group."""
    game = stats.game
    first, *later = (_group_frames(stats, group) for group in game.ratings.values())
    shown_elsewhere = {*game.sheet.header, *values_shown_with_pools(game)}
    shown_elsewhere |= values_shown_for_fights(game)
    derived = [line for line in stats.derived if line.id not in shown_elsewhere]
    pools = [_pool(stats, line, "derived") for line in derived if line.id in game.pools]
    tiles = [_derived_tile(stats, line) for line in derived if line.id not in game.pools]
    frames = _with_derived_tiles([*first, *pools], tiles)
    return frames + [frame for some in later for frame in some]


def _with_derived_tiles(frames: list[Frame], tiles: list[RatingRow]) -> list[Frame]:
    """Add a frame for the derived values. If there is only one, it joins the ratings' tiles."""
    host = next((frame for frame in frames if isinstance(frame, TilesFrame)), None)
    if host and len(tiles) == 1 and len(host.rows) < _MOST_TILES:
        joined = replace(host, rows=(*host.rows, replace(tiles[0], style="apart")))
        return [joined if frame is host else frame for frame in frames]
    if tiles:
        return [*frames, TilesFrame(names=("derived",), rows=tuple(tiles), is_lesser=True)]
    return frames


def _derived_tile(stats: Stats, line: Line) -> RatingRow:
    return RatingRow(
        id=line.id,
        name=SheetSlot(text=line.name),
        value=value_slot(stats, line, "derived"),
        aside=line.note,
        about=stats.game.derived[line.id].about,
    )


def _group_frames(stats: Stats, group: Group) -> list[Frame]:
    """Return a frame for each rating that is a pool or has others under it, and one for the rest.

    A rating with a frame of its own is listed as well, if there is more to say than fits there.
    """
    game = stats.game
    lines = [
        line
        for line in _shown(stats, group)
        if not _parent_of(game, line) and not _is_in_header(game, line)
    ]
    own_frames = {*game.pools, *_parents(game)}
    frames: list[Frame] = [_pool(stats, line, group.id) for line in lines if line.id in own_frames]
    rest = [line for line in lines if line.id not in own_frames or line.targets or group.columns]

    maker = GroupRows(stats, group)
    hints = about_hints(group.about)
    if rest and group.ladder:
        rows = tuple(maker.row(line, is_described=True) for line in rest)
        names = (group.id, "described")
        frames.append(DescribedFrame(names=names, title=group.name, hints=hints, rows=rows))
        frames.append(maker.as_ladder(rest))
    elif rest and _suits_tiles(maker, rest):
        with_about = len(rest) <= _MOST_TILES_WITH_ABOUTS
        rows = tuple(maker.tile(line, with_about=with_about) for line in rest)
        frames.append(TilesFrame(names=(group.id,), hints=hints, rows=rows))
    elif rest or group.takes_new_names:
        frames.append(maker.as_list(rest, takes_more=group.takes_new_names))
    return frames


def _is_in_header(game: Game, line: Line) -> bool:
    """Say whether the header shows all that there is to say of a rating."""
    is_a_package = any(package.id == line.id for package in game.all_packages)  # which wins
    has_more = line.note or line.targets or line.id in _parents(game)
    return line.id in game.sheet.header and not is_a_package and not has_more


def _suits_tiles(maker: GroupRows, lines: list[Line]) -> bool:
    """Say whether these ratings are few, and need no room for ticks, notes or new values."""
    group = maker.group
    needs_rows = maker.has_ticks or group.takes_new_names or group.spent
    needs_rows |= any(line.note for line in lines)
    return len(lines) <= _MOST_TILES and not needs_rows


def _pool(stats: Stats, line: Line, table: str) -> PoolFrame:
    """Return the frame of a large number, with a list for each group that has ratings under it."""
    lists = []
    for group in stats.game.ratings.values():
        under = [each for each in _shown(stats, group) if _parent_of(stats.game, each) == line.id]
        if under:
            lists.append(GroupRows(stats, group).as_list(under))
    return pool_frame(stats, line, table, tuple(lists))


def _shown(stats: Stats, group: Group) -> list[Line]:
    """Return a group's ratings, but for any specialised one that has no value of its own."""
    return [
        line
        for line in stats.groups[group.id]
        if is_blank(stats)
        or line.value is not None
        or not (line.rating and line.rating.specialised)
    ]


def _parents(game: Game) -> set[str]:
    """Return the ratings that have others drawn under them. Only one level is drawn so."""
    ratings = game.all_ratings
    return {r.under for r in ratings.values() if r.under and not ratings[r.under].under}


def _parent_of(game: Game, line: Line) -> str:
    """Return the id of the rating that this one is drawn under, or else ""."""
    parent = line.rating.under if line.rating else None
    return parent if parent and not game.all_ratings[parent].under else ""
