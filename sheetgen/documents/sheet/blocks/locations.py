"""Blocks with a figure of a person: hit locations with their wounds, and a suit's hit bands."""

from sheetgen.describe.sheet.records import (
    AimRow,
    HitBandsFrame,
    LocationsFrame,
    SheetSlot,
    TableRow,
)
from sheetgen.documents.sheet.blocks.block import HEAD_ROW, LINE, SIDES, Block, Workshop
from sheetgen.documents.sheet.blocks.tables import column_width, line_height
from sheetgen.documents.sheet.tracks import PipTrack, WoundScale, wound_track
from sheetgen.language import _

_NARROWEST_WOUND = 0.95  # from one mark to the next
_BEST_WOUND = 1.3
_BLANK_WOUNDS = 10  # marks for a location whose hit points are yet to be written in
_WOUNDS_PADDING = 0.9


class LocationsBlock(Block):
    """A row for each location, with a box for its present value and marks for its wounds."""

    FIGURE_WIDTH, FIGURE_HEIGHT = 10.6, 14.8
    _ROW, _WIDEST_COLUMN = 2, 8

    def __init__(self, frame: LocationsFrame, shop: Workshop) -> None:
        super().__init__(frame, shop)
        self.columns, self.rows, self.limbs = frame.columns, frame.rows, frame.limbs
        self._goes_below_zero = frame.goes_below_zero
        self.widths = []
        for index, column in enumerate(frame.columns):
            width = column_width(column, [row.cells[index].text for row in frame.rows], self.fonts)
            self.widths.append(max(width.least, min(width.best, self._WIDEST_COLUMN)))
        self.now_width = max(3, 1 + self.fonts.label.width(_("Now")))
        self._table_width = sum(self.widths) + self.now_width

        marks = [self._marks(row) for row in frame.rows]
        self._most_above = max((above for above, _below in marks), default=0)
        self._most_below = max((below for _above, below in marks), default=0)
        self.narrowest_body = SIDES + self._table_width
        wounds = _BEST_WOUND * max(self._most_above + self._most_below, _BLANK_WOUNDS)
        self.best_width = self.narrowest_body + wounds + (self.FIGURE_WIDTH if self.limbs else 0)

    def _marks(self, row: TableRow) -> tuple[int, int]:
        """Count a location's marks down to zero, and below it. A form has none."""
        if self.shop.is_form or not row.wounds:
            return 0, 0
        if row.wounds.highest is None:
            return _BLANK_WOUNDS, _BLANK_WOUNDS if self._goes_below_zero else 0
        return max(row.wounds.highest, 0), -min(row.wounds.lowest, 0)

    def _room_for_wounds(self, inner: float, *, with_figure: bool) -> float:
        """Return the width that is left for the marks; or 0, if they would be too small to use."""
        room = inner - self._table_width - _WOUNDS_PADDING
        if with_figure:
            room -= self.FIGURE_WIDTH
        count = self._most_above + self._most_below
        return room if count and room >= _NARROWEST_WOUND * (count + 0.5) else 0

    def has_figure(self, inner: float) -> bool:
        """Say whether the figure is drawn. It gives way if that lets the marks in."""
        if not self.limbs or inner < self._table_width + self.FIGURE_WIDTH:
            return False
        marks_fit_beside = self._room_for_wounds(inner, with_figure=True)
        return bool(marks_fit_beside or not self._room_for_wounds(inner, with_figure=False))

    def scale(self, inner: float) -> WoundScale | None:
        """Return the scale of the wound marks, if there is room for them."""
        room = self._room_for_wounds(inner, with_figure=self.has_figure(inner))
        return WoundScale(self._most_above, self._most_below, room) if room else None

    def wounds(self, row: TableRow, scale: WoundScale) -> PipTrack:
        """Return one location's marks."""
        above, below = self._marks(row)
        left = row.wounds.left if row.wounds and row.wounds.highest is not None else None
        return wound_track(scale, above, below, wounds=0 if left is None else above - left)

    def body_height(self, inner: float) -> float:
        label = self.fonts.label
        heads = zip(self.columns, self.widths, strict=True)
        head_lines = max(label.lines(column.name, width - 0.5) for column, width in heads)
        height = HEAD_ROW + label.leading * (head_lines - 1)
        for row in self.rows:
            cells = zip(row.cells, self.widths, strict=True)
            height += max(self._ROW, *(line_height(c.text, w, self.fonts) for c, w in cells))
        return max(height, self.FIGURE_HEIGHT + 0.2 if self.has_figure(inner) else 0)


class HitBandsBlock(Block):
    """For each aim, a bar that is divided among the parts that the roll may find."""

    FIGURE_WIDTH, FIGURE_HEIGHT = 6.8, 9.4
    _ROW, _NARROWEST_BAND, _SLACK_FOR_BANDS = 2.1, 2.9, 8
    _WORN_WIDTH = 9  # of each labelled line about the suit

    def __init__(self, frame: HitBandsFrame, shop: Workshop) -> None:
        super().__init__(frame, shop)
        self.aims, self.limbs = frame.aims, frame.limbs
        self._worn, self.caption = frame.worn, ""
        if frame.worn and frame.worn[0].text and not shop.is_form:  # over the bands, to save a line
            name, *others = frame.worn
            details = (f"{slot.label} {slot.text}" for slot in others if slot.text)
            self._worn, self.caption = (), " · ".join([name.text, *details])

        names = [aim.name for aim in frame.aims]
        label = self.fonts.label
        self.names_width = 0.5 + max(self.fonts.rating.longest_word(*names), label.width(_("Aim")))
        self.heads = {head: 0.8 + label.longest_word(head) for head in (_("Value"), _("Absorbs"))}
        self._band_width = max(self._NARROWEST_BAND, 0.5 + label.longest_word(*names))
        self._words_width = self.names_width + sum(self.heads.values())
        self.narrowest_body = SIDES + self._words_width + self._band_width * len(frame.aims)
        self.best_width = self.narrowest_body + self.FIGURE_WIDTH + self._SLACK_FOR_BANDS

    def worn_lines(self, inner: float) -> list[list[SheetSlot]]:
        """Return the places to write about the suit: on one line, or else on a line each."""
        if inner > self._WORN_WIDTH * len(self._worn):
            return [list(self._worn)] if self._worn else []
        return [[slot] for slot in self._worn]

    def has_figure(self, inner: float) -> bool:
        return bool(self.limbs) and inner + SIDES >= self.narrowest_body + self.FIGURE_WIDTH

    def percentages(self, aim: AimRow, inner: float) -> list[float]:
        """Return the width of each band: in proportion, once each has room for its words."""
        room = inner - self._words_width - (self.FIGURE_WIDTH if self.has_figure(inner) else 0)
        least = min(self._band_width / max(room, 1), 1 / len(aim.bands))
        spare = 1 - least * len(aim.bands)
        rolls = sum(band.length for band in aim.bands) or 1
        return [100 * (least + spare * band.length / rolls) for band in aim.bands]

    def body_height(self, inner: float) -> float:
        table = HEAD_ROW + self._ROW * len(self.aims)
        figure = self.FIGURE_HEIGHT + 0.2 if self.has_figure(inner) else 0
        return LINE * len(self.worn_lines(inner)) + max(table, figure)
