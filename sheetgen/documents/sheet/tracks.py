"""Works out where the marks of a track go. sheet-drawings.html draws them, as one picture."""

from collections.abc import Collection, Sequence
from math import ceil
from typing import NamedTuple

MOST_PIPS = 120  # a larger pool is only written as a number
FEW_PIPS = 24  # so many are each numbered, and stand beside the pool's number
NARROWEST_PITCH = 1.35  # from one pip to the next, if it is to hold a number
_WIDEST_PITCH, _WIDEST_PITCH_OF_MANY = 1.8, 1.5


class PipRun(NamedTuple):
    """Pips that lie side by side."""

    x: float  # of the first one's middle
    y: float
    length: int


class Pip(NamedTuple):
    """The middle of one pip, and the value that it stands for. It is drawn as a run of one."""

    x: float
    y: float
    value: int
    length: int = 1


class PipTrack(NamedTuple):
    """A track as it is drawn."""

    width: float
    height: float
    pitch: float
    runs: Sequence[PipRun]
    below_zero: Sequence[PipRun] = ()
    numbered: Sequence[Pip] = ()
    crossed: Sequence[Pip] = ()  # those that are spent
    marked: Sequence[Pip] = ()  # such as a breaking point
    ringed: Sequence[Pip] = ()  # the present value, on a track that isn't crossed off


def pool_track(
    values: range,
    left: int | None,
    width: float,
    *,
    longest: int = 0,
    can_rise: bool = False,
    is_tight: bool = False,
    marks: Collection[int] = (),
) -> PipTrack:
    """Lay out a pip for each of a pool's values, in rows.

    What is above `left` is crossed off, unless the pool `can_rise` past its start: then the present
    value is ringed. Long tracks come in tens. `longest` is the length of the longest track that
    stands beside this one, so that they look alike.
    """
    above = range(max(values.start, 1), values.stop)
    below = range(values.start, min(values.stop, 1))
    longest = max(longest, len(above), 1)
    is_few = longest <= FEW_PIPS
    across = _even_row_length(longest, width) if is_few else _tens_across(width)
    if is_few and across < len(below) <= width / NARROWEST_PITCH:
        across = len(below)  # which then need only one row
    widest = _WIDEST_PITCH if is_few else _WIDEST_PITCH_OF_MANY
    pitch = min(width / across, NARROWEST_PITCH if is_tight else widest)

    runs_below = _runs_ending_at_the_right(len(below), across, pitch)
    runs = _runs(len(above), across, pitch, first_row=len(runs_below))
    middles = _middles([*runs_below, *runs], pitch)
    pips = [Pip(x, y, value) for (x, y), value in zip(middles, values, strict=True)]
    top = values[-1] if left is None or can_rise else left  # the highest that isn't crossed off

    def has_number(value: int) -> bool:
        is_a_milestone = value % 10 == 0 or value == values[-1] or value == values[0] < 0
        return value <= top and value not in marks and (is_few or can_rise or is_a_milestone)

    rows = len(runs_below) + (len(runs) if is_few else ceil(longest / across))
    return PipTrack(
        width=across * pitch,
        height=rows * pitch,
        pitch=pitch,
        runs=runs,
        below_zero=runs_below,
        numbered=[pip for pip in pips if has_number(pip.value)],
        crossed=[pip for pip in pips if pip.value > top],
        marked=[pip for pip in pips if pip.value in marks],
        ringed=[pip for pip in pips if can_rise and pip.value == left],
    )


def _runs(count: int, across: int, pitch: float, first_row: int = 0) -> list[PipRun]:
    """Set so many pips in rows."""
    return [
        PipRun(pitch / 2, (row + 0.5) * pitch, min(across, count - start))
        for row, start in enumerate(range(0, count, across), first_row)
    ]


def _runs_ending_at_the_right(count: int, across: int, pitch: float) -> list[PipRun]:
    """Set so many pips in rows, of which the first is the short one. So 0 comes just before 1."""
    short = count % across
    if not short:
        return _runs(count, across, pitch)
    first = PipRun((across - short + 0.5) * pitch, pitch / 2, short)
    return [first, *_runs(count - short, across, pitch, first_row=1)]


def _middles(runs: Sequence[PipRun], pitch: float) -> list[tuple[float, float]]:
    return [(run.x + index * pitch, run.y) for run in runs for index in range(run.length)]


def _even_row_length(count: int, width: float) -> int:
    """Return how many pips to put in a row, for as few rows as can be, all about as long."""
    rows = ceil(count / max(1, int(width / NARROWEST_PITCH)))
    return ceil(count / rows)


def _tens_across(width: float) -> int:
    return 20 if width >= 20 * NARROWEST_PITCH else 10


class WoundScale(NamedTuple):
    """What the wound marks of all the locations in one table share."""

    above: int  # the most marks that any has before it reaches zero
    below: int  # and after
    width: float

    @property
    def pitch(self) -> float:
        gap = 0.5 if self.below else 0
        return min(self.width / (self.above + self.below + gap), _WIDEST_PITCH_OF_MANY)

    @property
    def zero(self) -> float:
        """Return how far along the marks below zero start."""
        return (self.above + 0.5) * self.pitch


def wound_track(scale: WoundScale, above: int, below: int, wounds: int) -> PipTrack:
    """Lay out one location's marks in a row, with the first so many `wounds` crossed off.

    Every location's marks below zero start at the same place.
    """
    pitch, y = scale.pitch, scale.pitch / 2
    runs = [PipRun(pitch / 2, y, above)] if above else []
    runs_below = [PipRun(scale.zero + pitch / 2, y, below)] if below else []
    struck = _middles([*runs, *runs_below], pitch)[: max(wounds, 0)]
    crossed = [Pip(x, y, above - index) for index, (x, y) in enumerate(struck)]
    return PipTrack(scale.width, pitch, pitch, runs, runs_below, crossed=crossed)


def tally_track(count: int, width: float, pitch: float) -> PipTrack:
    """Lay out so many plain boxes to tick, in as few rows as they need, all about as long."""
    across = ceil(count / ceil(count / max(1, int(width / pitch))))
    runs = _runs(count, across, pitch)
    return PipTrack(across * pitch, len(runs) * pitch, pitch, runs)
