"""The frames that are marked in play: pools, each with a track, and rows of boxes."""

from dataclasses import dataclass, field
from math import ceil
from typing import Any, NamedTuple

from sheetgen.character.values import values_from
from sheetgen.documents.sheet.frames import (
    EDGES,
    SMALL,
    Frame,
    Slot,
    hints_of,
    small_print,
    width_of,
)
from sheetgen.documents.sheet.lists import Ratings
from sheetgen.game.game import Game
from sheetgen.problems import Failure

MOST_PIPS = 120  # a larger pool is written as a number
_FEW = 24  # so many stand beside the pool's number, and are each numbered
_PIP, _TEN = 1.35, 13  # the least room for one, and for a row of ten
_NUMBER = 3.4  # the width of the pool's number


def highest(game: Game) -> dict[str, Any]:
    """For a blank sheet's tracks: with each rating at its cap, or well over its share of points."""
    given: dict[str, int | str] = {}
    try:
        for key, rating in game.all_ratings.items():
            group = game.ratings[rating.group]
            if (cap := rating.max_at_creation or rating.max) and not cap.names:
                given[key] = cap.whole({})
            elif group.budget and not (rating.base or group.budget.points.names):
                given[key] = round(1.6 * group.budget.points.whole({}) / len(group.list))
        return values_from(game, given)
    except Failure:  # nobody has all of these at once, so a formula need not allow for it
        return {}


class Pips(NamedTuple):
    """A track, in tenths of a rem."""

    width: float
    height: float
    pitch: float
    rows: list[tuple[float, int]]  # how far down its middle is, and its length
    numbers: list[tuple[float, float, int]]  # at their middles
    spent: list[tuple[float, float]]


def pips(count: int, left: int, width: float, longest: int, *, in_a_row: bool = False) -> Pips:
    """Few are each numbered. Many come in tens, and only the last of each row is. It is laid
    out as the longest track beside it is."""
    across = 20 if width > 20 * _PIP else 10
    if in_a_row:
        across = longest
    elif longest <= _FEW:
        across = ceil(longest / ceil(longest / max(1, int(width / _PIP))))
    pitch = 10 * min(width / across, 1.8 if longest <= _FEW else 1.5)
    middles = [((n % across + 0.5) * pitch, (n // across + 0.5) * pitch) for n in range(count)]
    rows = [(middles[n][1], min(across, count - n)) for n in range(0, count, across)]
    numbers = [
        (*middle, n)
        for n, middle in enumerate(middles, 1)
        if n <= left and (longest <= _FEW or n % 10 == 0 or n == count)
    ]
    height = ceil((longest if longest > _FEW else count) / across) * pitch
    return Pips(across * pitch, height, pitch, rows, numbers, middles[max(left, 0) :])


@dataclass(kw_only=True, eq=False, repr=False)
class Pool(Frame):
    """A large number, and any ratings that come under it. It may be one that is never spent."""

    kind = "pool"
    most: Slot
    now: Slot | None = None
    count: int = 0  # of its track; with none, there is a box to write the present value in
    left: int = 0
    level_with: int = 0  # the longest track beside it
    about: str = ""
    ticks: list[Slot] = field(default_factory=list)
    lists: list[Ratings] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.least = max([11.5, *(each.least for each in self.lists)])
        self.want = max([15.5, *(each.each + EDGES for each in self.lists)])
        self.is_small, self.stands_alone = not self.lists, bool(self.lists)
        self.appetite = float(self.stands_alone)

    @property
    def is_few(self) -> bool:
        return 0 < self.count <= _FEW and not self.lists

    def is_cramped(self, width: float) -> bool:
        lacks_odds = any(each.modes and not each.has_odds(width - EDGES) for each in self.lists)
        return lacks_odds or width < 13

    def beside(self, width: float) -> float:
        """The width of its lists, if they have room to stand beside its track."""
        return (width - _TEN - 1) * (bool(self.lists) and width > _TEN + max(self.least, 13))

    def track(self, width: float) -> Pips:
        if self.beside(width):
            return pips(self.count, self.left, _TEN, self.count)
        longest = max(self.count, self.level_with)
        return pips(self.count, self.left, width - _NUMBER * self.is_few, longest)

    def body_height(self, width: float) -> float:
        track, beside = self.track(width).height / 10 if self.count else 0, self.beside(width)
        top = max(2.5, track) if self.is_few else 2.8 + track
        top += small_print(hints_of(self.about + "box" * len(self.ticks)), width - beside)
        lists = sum(0.3 + each.body_height(beside or width) for each in self.lists)
        return max(top, lists) if beside else top + lists


def levelled(pools: list[Pool]) -> list[Pool]:
    """Made alike, for standing side by side."""
    lists = [each for pool in pools for each in pool.lists]
    for each in lists:
        each.least = max(other.least for other in lists)
    for pool in pools:
        pool.level_with = max(other.count for other in pools if other.is_few == pool.is_few)
        pool.least, pool.want = max(p.least for p in pools), max(p.want for p in pools)
    return pools


@dataclass(kw_only=True, eq=False, repr=False)
class Boxes(Frame):
    kind = "boxes"
    sets: list[tuple[str, list[Slot]]]  # a ticked box has text
    is_small: bool = True

    def __post_init__(self) -> None:
        """If each name has one box, they are in columns of this width."""
        is_list = all(len(boxes) == 1 for _, boxes in self.sets)
        self.each = is_list * (2.1 + max(width_of(name, SMALL) for name, _ in self.sets))

    def body_height(self, width: float) -> float:
        if self.each:
            return 1.8 * ceil(len(self.sets) / max(1, int(width / self.each)))
        widths = [0.7 + max(width_of(name, SMALL), 1.6 * len(boxes)) for name, boxes in self.sets]
        return 2.9 * ceil(sum(widths) / width)
