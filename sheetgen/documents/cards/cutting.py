"""Where cards lie on the paper, and where to cut. In millimetres, from the lower left corner."""

from collections.abc import Iterator
from typing import NamedTuple

from sheetgen.load.measures import size_of
from sheetgen.load.settings import Settings
from sheetgen.render.weasy.impose import Side, Spot

BAR = 50
_MARGIN = 6  # that most printers can't reach, plus room for a crop mark
_MARK = (1.0, 4.5)  # from and to, outside the cards
Line = tuple[float, float, float, float]


class Layout(NamedTuple):
    settings: Settings
    paper: tuple[float, float]
    card: tuple[float, float]
    columns: int  # of cards, or of fronts with their backs beside them
    rows: int

    @classmethod
    def of(cls, settings: Settings) -> "Layout":
        """On upright paper, unless more fit on it turned."""
        card, upright = size_of(settings.size), size_of(settings.paper)
        width = card[0] * (2 if settings.backs == "fold" else 1)
        layouts = [
            cls(
                settings,
                paper,
                card,
                int((paper[0] - 2 * _MARGIN) // width),
                int((paper[1] - 2 * _MARGIN) // card[1]),
            )
            for paper in (upright, (upright[1], upright[0]))
        ]
        return max(layouts, key=lambda layout: layout.capacity)

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    @property
    def across(self) -> int:
        return self.columns * (2 if self.settings.backs == "fold" else 1)

    @property
    def margins(self) -> tuple[float, float]:
        (width, height), (card_width, card_height) = self.paper, self.card
        return (width - self.across * card_width) / 2, (height - self.rows * card_height) / 2

    @property
    def bar_at_side(self) -> bool:
        return self.margins[0] > self.margins[1]

    @property
    def bar_start(self) -> tuple[float, float]:
        """The measuring bar runs along the wider margin, beyond the crop marks."""
        x, y = self.margins
        return (x - 6.5, y + 3) if self.bar_at_side else (x + 3, y - 6.5)

    def sides(self, label: int, cards: list[tuple[int, int | None]]) -> Iterator[Side]:
        """One sheet of paper. Cards are the page numbers of their fronts and backs."""
        (left, bottom), (width, height) = self.margins, self.card
        step = self.across // self.columns
        fronts, backs = [], []
        for index, (front, back) in enumerate(cards):
            row, column = divmod(index, self.columns)
            x, y = left + column * step * width, bottom + (self.rows - 1 - row) * height
            fronts.append(Spot(front, x, y))
            if back is not None and self.settings.backs == "fold":
                fronts.append(Spot(back, x + width, y))
            elif back is not None:
                backs.append(self._behind(Spot(back, x, y)))
        outlines = [
            (spot.x, spot.y, width * step, height)
            for spot in fronts[::step]
            if not self.settings.ink_saver
        ]
        yield Side([*fronts, Spot(label)], [*self._crop_marks(0, 0), *self._bar()], outlines)
        if self.settings.backs == "duplex":
            right, down = self.settings.back_offset
            yield Side(backs, list(self._crop_marks(right, -down)))

    def _behind(self, spot: Spot) -> Spot:
        right, down = self.settings.back_offset
        if self.settings.flip == "long":
            return Spot(spot.page, self.paper[0] - spot.x - self.card[0] + right, spot.y - down)
        return Spot(spot.page, spot.x + right, self.paper[1] - spot.y - self.card[1] - down, True)

    def _crop_marks(self, right: float, up: float) -> Iterator[Line]:
        """A fold's mark is broken in two, so that nobody cuts there."""
        left, bottom = self.margins[0] + right, self.margins[1] + up
        far, top = left + self.across * self.card[0], bottom + self.rows * self.card[1]
        for column in range(self.across + 1):
            x, fold = left + column * self.card[0], self.across > self.columns and column % 2
            for near, away in [(1.0, 2.0), (3.5, 4.5)] if fold else [_MARK]:
                yield from [(x, bottom - near, x, bottom - away), (x, top + near, x, top + away)]
        for row in range(self.rows + 1):
            y, (near, away) = bottom + row * self.card[1], _MARK
            yield from [(left - near, y, left - away, y), (far + near, y, far + away, y)]

    def _bar(self) -> Iterator[Line]:
        x, y = self.bar_start
        for along, across, to, over in [
            (0, 0, BAR, 0),
            *((n, -0.9, n, 0.9) for n in range(0, BAR + 1, 10)),
        ]:
            if self.bar_at_side:
                yield x + across, y + along, x + over, y + to
            else:
                yield x + along, y + across, x + to, y + over
