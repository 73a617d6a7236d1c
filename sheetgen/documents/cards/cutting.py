"""Where cards lie on the paper, and where to cut. In millimetres, from the lower left corner."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sheetgen.load.settings import Settings
from sheetgen.load.sizes import Size, size_of
from sheetgen.render.weasy.pdf.impose import Line, Side, Spot

UNPRINTED = 6.4  # at the paper's edge: many printers can't reach the last quarter of an inch
MARK_LENGTH = 3.5  # of a crop mark
_MARK_GAP = 1  # between a crop mark and the art
_FOLD_DASH = 1  # each of the two pieces of a fold's mark

# The measuring bar shows whether the printer has scaled the page.
BAR_LENGTH = 50
_BAR_ROOM = 3  # across it, with the words beside it
_BAR_INSET = 6.5  # from the art to the bar, which clears the crop marks
_BAR_INDENT = 3  # from the unprinted edge to its start
_TICK_EVERY = 10
_TICK_REACH = 0.9  # to each side of the bar
_WORDS_GAP = 2  # between the bar and its words


class Point(NamedTuple):
    x: float
    y: float


class CardSpots(NamedTuple):
    """The pages of one card, which are yet to be given their places."""

    front: Spot
    back: Spot | None = None


class CardGrid(NamedTuple):
    """The rows and columns of pieces on a sheet of paper.

    A piece is what is cut out: a card, or a front and its back that are then folded.
    """

    settings: Settings
    paper: Size
    columns: int
    rows: int

    @classmethod
    def fullest(cls, settings: Settings) -> "CardGrid":
        """Return the grid that holds the most: on upright paper, unless more fit on it turned."""
        upright = size_of(settings.paper)
        pitch = _pitch(settings)
        grids = []
        for paper in (upright, upright.turned()):
            for bar_beside, bar_below in ((0, _BAR_ROOM), (_BAR_ROOM, 0)):
                columns = (paper.width - 2 * (UNPRINTED + bar_beside)) // pitch.width
                rows = (paper.height - 2 * (UNPRINTED + bar_below)) // pitch.height
                grids.append(cls(settings, paper, int(columns), int(rows)))
        return max(grids, key=lambda grid: grid.capacity)

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    @property
    def card(self) -> Size:
        return size_of(self.settings.size)

    @property
    def piece(self) -> Size:
        return _piece(self.settings)

    @property
    def bleed(self) -> float:
        return self.settings.bleed or 0

    @property
    def margins(self) -> Point:
        """The distances from the paper's edges to the art, which is centred."""
        pitch = _pitch(self.settings)
        return Point(
            (self.paper.width - self.columns * pitch.width) / 2,
            (self.paper.height - self.rows * pitch.height) / 2,
        )

    @property
    def is_bar_at_side(self) -> bool:
        """Whether the measuring bar runs up the left margin. It takes whichever is the wider."""
        return self.margins.x > self.margins.y

    @property
    def bar_start(self) -> Point:
        """Where the measuring bar begins."""
        across = max(max(self.margins) - _BAR_INSET, UNPRINTED + _BAR_ROOM / 2)
        along = UNPRINTED + _BAR_INDENT
        return Point(across, along) if self.is_bar_at_side else Point(along, across)

    @property
    def room_beside_bar(self) -> float:
        """The length that is left for words, after the measuring bar."""
        edge = self.paper.height if self.is_bar_at_side else self.paper.width
        return edge - 2 * UNPRINTED - _BAR_INDENT - BAR_LENGTH - _WORDS_GAP

    def sides(self, cards: Sequence[CardSpots], label: Spot) -> list[Side]:
        """Set out one sheet of paper: its front, with the bar's label, and its back if any."""
        fronts, backs, outlines = [], [], []
        for index, card in enumerate(cards):
            row, column = divmod(index, self.columns)
            x, y = self._corner(column, self.rows - 1 - row)
            if card.back and self.settings.backs == "fold":
                fronts.append(self._placed(card.front, x, y, fold="right"))
                fronts.append(self._placed(card.back, x + self.card.width, y, fold="left"))
            else:
                fronts.append(self._placed(card.front, x, y))
                if card.back:
                    backs.append(self._placed_behind(card.back, x, y))
            if not (self.settings.ink_saver or self.bleed):  # cards that touch need a line between
                outlines.append((x, y, *self.piece))

        marks = self._crop_marks()
        front = Side([*fronts, label], [*marks, *self._bar()], outlines)
        if self.settings.backs != "duplex":
            return [front]
        right, up = self._shift_of_backs
        shifted = [(x1 + right, y1 + up, x2 + right, y2 + up) for x1, y1, x2, y2 in marks]
        return [front, Side(backs, shifted)]

    def _corner(self, column: int, row: int) -> Point:
        """Return the lower left corner of a piece. Rows count up from the foot of the paper."""
        pitch = _pitch(self.settings)
        return Point(
            self.margins.x + self.bleed + column * pitch.width,
            self.margins.y + self.bleed + row * pitch.height,
        )

    def _placed(self, spot: Spot, x: float, y: float, fold: str = "") -> Spot:
        """Put a face at a corner, with its bleed on every side but that of the fold."""
        left = 0 if fold == "left" else self.bleed
        right = 0 if fold == "right" else self.bleed
        width, height = self.card
        window = (x - left, y - self.bleed, left + width + right, height + 2 * self.bleed)
        return spot._replace(x=x, y=y, window=window)

    @property
    def _is_turned_head_over_heels(self) -> bool:
        """Whether the printer's flip swaps the top and the foot of the page.

        It does on the short edge; and the top of paper that lies on its side is its long edge.
        """
        lies_on_its_side = self.paper.width > self.paper.height
        return (self.settings.flip == "short") != lies_on_its_side

    @property
    def _shift_of_backs(self) -> Point:
        """How far the backs move on their page. The user measures it with the backs upright."""
        right, down = self.settings.back_offset
        return Point(-right, down) if self._is_turned_head_over_heels else Point(right, -down)

    def _placed_behind(self, back: Spot, x: float, y: float) -> Spot:
        """Put a back where it will lie behind the front that has this corner."""
        if self._is_turned_head_over_heels:
            back = back._replace(upside_down=True)
            y = self.paper.height - y - self.card.height
        else:
            x = self.paper.width - x - self.card.width
        return self._placed(back, x + self._shift_of_backs.x, y + self._shift_of_backs.y)

    def _crop_marks(self) -> list[Line]:
        """Return a mark for both ends of each cut and fold.

        A fold's mark is broken in two, so that nobody cuts there.
        """
        lefts = [self._corner(column, 0).x for column in range(self.columns)]
        bottoms = [self._corner(0, row).y for row in range(self.rows)]
        side = _marks_inset(self.margins.x, has_bar=self.is_bar_at_side)
        foot = _marks_inset(self.margins.y, has_bar=not self.is_bar_at_side)
        marks = []
        for x in _cuts(lefts, self.piece.width):
            marks += marks_down(self.paper, x, foot)
        if self.settings.backs == "fold":
            for left in lefts:
                for inset in (foot, foot + MARK_LENGTH - _FOLD_DASH):
                    marks += marks_down(self.paper, left + self.card.width, inset, _FOLD_DASH)
        for y in _cuts(bottoms, self.piece.height):
            marks += marks_across(self.paper, y, side)
        return marks

    def _bar(self) -> Iterator[Line]:
        """Yield the measuring bar, and its ticks."""
        x, y = self.bar_start
        ticks = range(0, BAR_LENGTH + 1, _TICK_EVERY)
        if self.is_bar_at_side:
            yield x, y, x, y + BAR_LENGTH
            yield from ((x - _TICK_REACH, y + at, x + _TICK_REACH, y + at) for at in ticks)
        else:
            yield x, y, x + BAR_LENGTH, y
            yield from ((x + at, y - _TICK_REACH, x + at, y + _TICK_REACH) for at in ticks)


def marks_down(paper: Size, x: float, inset: float, length: float = MARK_LENGTH) -> list[Line]:
    """Return the marks at the foot and the top of a cut that runs down the paper."""
    top = paper.height - inset
    return [(x, inset, x, inset + length), (x, top, x, top - length)]


def marks_across(paper: Size, y: float, inset: float) -> list[Line]:
    """Return the marks at the left and the right of a cut that runs across the paper."""
    right = paper.width - inset
    return [(inset, y, inset + MARK_LENGTH, y), (right, y, right - MARK_LENGTH, y)]


def _marks_inset(margin: float, *, has_bar: bool) -> float:
    """Return how far from the paper's edge the crop marks in a margin start.

    In a narrow margin they slide inward along the cut, to where a printer can reach.
    """
    least = UNPRINTED + _BAR_ROOM if has_bar else UNPRINTED
    return max(margin - _MARK_GAP - MARK_LENGTH, least)


def _cuts(starts: list[float], length: float) -> list[float]:
    """Return where to cut along one axis. Pieces that touch share a cut."""
    return sorted({round(start + edge, 4) for start in starts for edge in (0, length)})


def _piece(settings: Settings) -> Size:
    """Return the size of what is cut out."""
    card = size_of(settings.size)
    return Size(2 * card.width, card.height) if settings.backs == "fold" else card


def _pitch(settings: Settings) -> Size:
    """Return the room that each piece takes on the paper, with its bleed."""
    piece, bleed = _piece(settings), settings.bleed or 0
    return Size(piece.width + 2 * bleed, piece.height + 2 * bleed)
