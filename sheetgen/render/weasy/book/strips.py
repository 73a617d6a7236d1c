"""The slices of a book's text that pages are made up from. Lengths are in CSS pixels.

Where to end a column is decided by cost, which is counted in empty columns: to leave a fifth of a
column empty costs 0.2, and a break whose penalty is 0.2 is as bad as that.
"""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

# The penalty for a stranded heading or line. It is more than any gap, so it is a last resort.
AVOID = 1.5
Forced = Literal["", "column", "page"]


class Band(NamedTuple):
    """A stretch across the page that has one number of columns."""

    name: str
    columns: int
    is_whole: bool = False  # it isn't divided between pages, unless it is longer than one


@dataclass(slots=True)
class Strip:
    """What can't be divided between columns: a line, a row of a table, a picture or a short box."""

    content: Any  # for whoever pastes it up
    band: Band
    height: float
    space: float = 0  # above it, unless it starts a column
    penalty: float = 0  # for ending a column before it
    entry_penalty: float = 0  # for dividing an entry or a box there, which is waived to save a hole
    forced: Forced = ""  # what must end before it
    restart: float = 0  # the height of the labels and frames over it, if it resumes the text
    closing: float = 0  # the height of the frames under it, if it ends a column
    reach: float = 0  # how far below its top a picture beside it ends
    notes: float = 0  # the height of its footnotes
    give: float = 0  # how much it may shrink, if it is a picture
    grid_offset: float | None = None  # from its top to that of a line that belongs on the grid
    opens_block: bool = True
    is_line: bool = False  # of ordinary text, which may be closed up a little
    stretches: bool = False  # the space above it may grow, to fill a column
    unit: str = ""  # names the strips that wait for the next column together
    opens_unit: bool = False
    is_barrier: bool = False  # nothing waits past it
    opens_chapter: bool = False  # so a gap before it is no hole
    is_in_entry: bool = False
    is_resumed: bool = False  # it is parted from what came before it in the text

    def resumed(self, space: float) -> "Strip":
        """Return a copy that starts afresh, with `space` above it if something else is there."""
        return replace(self, is_resumed=True, space=space, penalty=0, entry_penalty=0, forced="")


class Placed(NamedTuple):
    """A strip in its column."""

    strip: Strip
    top: float  # from the top of the page's text, and below anything that it restarts with
    height: float

    @property
    def bottom(self) -> float:
        return self.top + max(self.height, self.strip.reach)


class StripColumn(NamedTuple):
    """The strips that stand in one column of a page."""

    number: int  # in its band, from 0
    strips: list[Placed]

    @property
    def band(self) -> Band:
        return self.strips[0].strip.band

    @property
    def bottom(self) -> float:
        """Where it ends, with any floating picture and the frames that close under it."""
        pictures = [placed.bottom for placed in self.strips if placed.strip.reach]
        last = self.strips[-1]
        return max(last.bottom, *pictures, 0) + last.strip.closing

    def lowered(self, drop: float) -> "StripColumn":
        """Return the column with all its strips moved down."""
        return self._replace(strips=[each._replace(top=each.top + drop) for each in self.strips])


class Filled(NamedTuple):
    """What comes of filling a column, a band or a page."""

    columns: list[StripColumn]
    rest: list[Strip]  # what is left for later
    cost: float  # of the gaps and the breaks
    blocked_by: Strip | None = None  # the first strip that found no room
    penalty: float = 0  # the part of the cost that is for the breaks

    @property
    def bottom(self) -> float:
        return max((column.bottom for column in self.columns), default=0)

    @property
    def placed(self) -> list[Placed]:
        return [placed for column in self.columns for placed in column.strips]

    @property
    def notes(self) -> float:
        """The height of the footnotes of all that is placed."""
        return sum(placed.strip.notes for placed in self.placed)


class TextFrame(NamedTuple):
    """The room that a page has for text."""

    depth: float
    leading: float  # from one line of text to the next
    limit: float  # how much of the depth may be used
    over_notes: float = 0  # the space and the rule above a page's footnotes
    squeeze: float = 1  # of the leading: under 1 the text is closed up, and over 1 it is opened
    strictness: float = 1  # how much of an entry's penalty counts

    @property
    def pitch(self) -> float:
        """From one line to the next, on this page."""
        return self.leading * self.squeeze
