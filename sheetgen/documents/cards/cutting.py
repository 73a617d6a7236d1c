"""Where cards lie on the paper, and where to cut. In millimetres, from the lower left corner."""

from collections.abc import Iterator
from typing import NamedTuple

from sheetgen.load.settings import Settings
from sheetgen.load.sizes import Size, size_of
from sheetgen.render.weasy.pdf.impose import Line, Side, Spot

BAR = 50
UNPRINTED = 6.4  # at the paper's edge: many printers can't reach the last quarter of an inch
_BAR_ROOM = 3  # for the measuring bar and its words
_MARK, _GAP = 3.5, 1  # a crop mark's length, and its distance from the art


class Layout(NamedTuple):
    """A piece is what is cut out: a card, or a front and its back that are then folded."""

    settings: Settings
    paper: Size
    columns: int
    rows: int

    @classmethod
    def of(cls, settings: Settings) -> "Layout":
        """On upright paper, unless more fit on it turned."""
        upright = size_of(settings.paper)
        width, height = cls(settings, upright, 0, 0).pitch
        layouts = [
            cls(
                settings,
                paper,
                int((paper.width - 2 * (UNPRINTED + beside)) // width),
                int((paper.height - 2 * (UNPRINTED + below)) // height),
            )
            for paper in (upright, upright.turned())
            for beside, below in ((0, _BAR_ROOM), (_BAR_ROOM, 0))
        ]
        return max(layouts, key=lambda layout: layout.capacity)

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    @property
    def card(self) -> Size:
        return size_of(self.settings.size)

    @property
    def bleed(self) -> float:
        return self.settings.bleed or 0

    @property
    def piece(self) -> Size:
        return Size(self.card.width * (2 if self.settings.backs == "fold" else 1), self.card.height)

    @property
    def pitch(self) -> Size:
        return Size(self.piece.width + 2 * self.bleed, self.piece.height + 2 * self.bleed)

    @property
    def margins(self) -> tuple[float, float]:
        """From the paper's edge to the art."""
        (width, height), pitch = self.paper, self.pitch
        return (width - self.columns * pitch.width) / 2, (height - self.rows * pitch.height) / 2

    @property
    def bar_at_side(self) -> bool:
        return self.margins[0] > self.margins[1]

    @property
    def bar_start(self) -> tuple[float, float]:
        """The measuring bar runs along the wider margin, beyond the crop marks."""
        across = max(max(self.margins) - 6.5, UNPRINTED + _BAR_ROOM / 2)
        along = UNPRINTED + 3
        return (across, along) if self.bar_at_side else (along, across)

    @property
    def label_room(self) -> float:
        """From the end of the bar."""
        return self.paper[self.bar_at_side] - 2 * UNPRINTED - BAR - 5

    @property
    def tumbles(self) -> bool:
        """Whether the printer turns the page head over heels. The top of turned paper is its long
        edge."""
        return (self.settings.flip == "short") != (self.paper.width > self.paper.height)

    def sides(self, label: int, cards: list[list[Spot]]) -> Iterator[Side]:
        """One sheet of paper. A card is its front, and perhaps its back, yet to be placed."""
        fronts, backs, outlines = [], [], []
        folds = self.settings.backs == "fold"
        for index, (front, *back) in enumerate(cards):
            row, column = divmod(index, self.columns)
            x, y = self._corner(column, self.rows - 1 - row)
            fronts.append(self._placed(front, x, y, right=not folds))
            if folds:
                fronts.append(self._placed(back[0], x + self.card.width, y, left=False))
            elif back:
                backs.append(self._behind(back[0], x, y))
            if not (self.settings.ink_saver or self.bleed):
                outlines.append((x, y, *self.piece))
        yield Side([*fronts, Spot(label)], [*self._crop_marks(), *self._bar()], outlines)
        if self.settings.backs == "duplex":
            right, up = self._shift
            marks = [(a + right, b + up, c + right, d + up) for a, b, c, d in self._crop_marks()]
            yield Side(backs, marks)

    def _corner(self, column: int, row: int) -> tuple[float, float]:
        (left, bottom), (width, height) = self.margins, self.pitch
        return left + self.bleed + column * width, bottom + self.bleed + row * height

    def _placed(
        self, spot: Spot, x: float, y: float, left: bool = True, right: bool = True
    ) -> Spot:
        """With its bleed, of which there is none at a fold."""
        (width, height), bleed = self.card, self.bleed
        window = x - bleed * left, y - bleed, width + bleed * (left + right), height + 2 * bleed
        return spot._replace(x=x, y=y, window=window)

    @property
    def _shift(self) -> tuple[float, float]:
        """Of the backs on their page. The user measures it with the backs upright."""
        right, down = self.settings.back_offset
        return (-right, down) if self.tumbles else (right, -down)

    def _behind(self, spot: Spot, x: float, y: float) -> Spot:
        if self.tumbles:
            y = self.paper.height - y - self.card.height
        else:
            x = self.paper.width - x - self.card.width
        x, y = x + self._shift[0], y + self._shift[1]
        return self._placed(spot._replace(upside_down=self.tumbles), x, y)

    def _crop_marks(self) -> Iterator[Line]:
        """In a narrow margin they slide inward along the cut, to where a printer can reach.
        A fold's mark is broken in two, so that nobody cuts there."""
        width, height = self.paper
        left, low = (
            max(margin - _GAP - _MARK, UNPRINTED + _BAR_ROOM * has_bar)
            for margin, has_bar in zip(
                self.margins, (self.bar_at_side, not self.bar_at_side), strict=True
            )
        )
        starts = [self._corner(column, 0)[0] for column in range(self.columns)]
        cuts = {round(x + edge, 4) for x in starts for edge in (0, self.piece.width)}
        strokes = [(x, low, low + _MARK) for x in sorted(cuts)]
        for x in starts if self.settings.backs == "fold" else ():
            strokes += [(x + self.card.width, low + n, low + n + 1) for n in (0, _MARK - 1)]
        for x, start, end in strokes:
            yield from [(x, start, x, end), (x, height - start, x, height - end)]
        starts = [self._corner(0, row)[1] for row in range(self.rows)]
        for y in sorted({round(y + edge, 4) for y in starts for edge in (0, self.piece.height)}):
            yield from [(left, y, left + _MARK, y), (width - left, y, width - left - _MARK, y)]

    def _bar(self) -> Iterator[Line]:
        x, y = self.bar_start
        ticks = [(n, -0.9, n, 0.9) for n in range(0, BAR + 1, 10)]
        for along, across, to, over in [(0, 0, BAR, 0), *ticks]:
            if self.bar_at_side:
                yield x + across, y + along, x + over, y + to
            else:
                yield x + along, y + across, x + to, y + over
