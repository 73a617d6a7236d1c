"""The marks that stand for a pool's points, to be struck out in play."""

from math import ceil
from typing import NamedTuple

from sheetgen.documents.cards.facts import Figure


class MarkRun(NamedTuple):
    """Marks side by side. Its place is counted in marks, from the top left."""

    column: float
    row: int
    length: int
    is_below_zero: bool


class Marks(NamedTuple):
    """A pool's marks, which card-marks.html draws."""

    runs: list[MarkRun]

    @property
    def columns(self) -> float:
        return max(run.column + run.length for run in self.runs)

    @property
    def rows(self) -> int:
        return self.runs[-1].row + 1


_GAP_AT_ZERO = 0.5  # of a mark


def marks_for(pool: Figure, member: int = 0, *, across: int, most_rows: int) -> Marks | None:
    """Set out a mark for each point of a pool, and then each below zero, `across` to a row.

    Return None if that takes more than `most_rows`, or the pool's size isn't a number.
    """
    text = pool.each[member] if pool.each else pool.text
    if not text.isdecimal() or int(text) == 0:
        return None
    above = int(text)
    below = max(0, -(pool.each_least[member] if pool.each else pool.least))
    if below and above + _GAP_AT_ZERO + below <= across:
        return Marks([MarkRun(0, 0, above, False), MarkRun(above + _GAP_AT_ZERO, 0, below, True)])

    if ceil(above / across) + ceil(below / across) > most_rows:
        return None
    longest = max(above, below)
    width = ceil(longest / ceil(longest / across))  # so that the rows are of nearly equal length
    runs: list[MarkRun] = []
    for count, is_below_zero in ((above, False), (below, True)):
        for start in range(0, count, width):
            runs.append(MarkRun(0, len(runs), min(width, count - start), is_below_zero))
    return Marks(runs)
