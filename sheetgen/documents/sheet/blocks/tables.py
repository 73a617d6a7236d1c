"""The block for a table of things."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from sheetgen.describe.sheet.records import SheetSlot, TableColumn, TableFrame, TableRow
from sheetgen.documents.rows import in_rows
from sheetgen.documents.sheet.blocks.block import (
    HEAD_ROW,
    LINE,
    SIDES,
    Block,
    Growth,
    Workshop,
    growth_of_a_list,
)
from sheetgen.documents.sheet.fonts import SheetFonts
from sheetgen.documents.sheet.tracks import PipTrack, tally_track

NUMBERS_WIDTH = 2.3  # of the column that numbers the lines
_PADDING = 0.5  # after each cell
_WRITTEN_LETTER = 0.5  # the width of one, in pencil
_NARROWEST_CELL, _WIDEST_CELL = 1.8, 24
_WIDEST_WHOLE_WORD = 12  # in a cell; a longer one is broken, rather than upsetting the table
_SHORT_HEAD, _SHORT_CELL = 3, 4.2  # what is no wider, such as 1d6 + 1, stays on one line
_NUMBER_SCALE = 1.2  # how much larger numbers are set than words
_WIDEST_SMALL_BLOCK = 14
_STACKED_CELL_WIDTH, _STACKED_CELL_HEIGHT = 7, 2.4
# Boxes for uses or ammunition. A greater number is only written.
_MOST_BOXES, _BOXES_ACROSS, _BOX_PITCH = 40, 10, 0.95
_BOXES_ON_AN_EMPTY_LINE = 6  # of a blank sheet
_BOXES_NUMBER_WIDTH = 1.7


class ColumnWidth(NamedTuple):
    """Three widths of a column, each at least as great as the one before."""

    least: float  # in which no word is broken
    unwrapped: float  # in which each of its cells has one line
    best: float  # with room to write in


class TableLine(NamedTuple):
    """One row as it is drawn."""

    cells: Sequence[SheetSlot]
    number: str = ""  # of the slot or slots that it takes
    classes: str = ""

    @property
    def is_empty(self) -> bool:
        return not any(cell.text for cell in self.cells)

    @property
    def length(self) -> int:
        """Count its letters. A very long row may be broken across pages."""
        return sum(len(cell.text) for cell in self.cells)


def column_width(column: TableColumn, texts: Sequence[str], fonts: SheetFonts) -> ColumnWidth:
    """Measure a column from its head and its cells. No word of its head is ever broken."""
    scale = _NUMBER_SCALE if column.is_number else 1
    to_write_in = _WRITTEN_LETTER * column.letters
    cells = min(scale * fonts.entry.longest_word(*texts), _WIDEST_WHOLE_WORD)
    short_cells = (width for width in map(fonts.entry.width, texts) if width <= _SHORT_CELL)
    head = fonts.label.width(column.name)
    if head > _SHORT_HEAD:
        head = fonts.label.longest_word(column.name)
    words = max(head, cells, *short_cells)
    least = _PADDING + 0.1 + max(words, to_write_in / 2, _NARROWEST_CELL)
    longest = scale * max((fonts.entry.width(text) for text in texts), default=0)
    unwrapped = max(least, min(longest + _PADDING + 0.1, _WIDEST_CELL))
    return ColumnWidth(least, unwrapped, max(unwrapped + _PADDING, to_write_in))


def line_height(text: str, width: float, fonts: SheetFonts) -> float:
    """Return the height of a line to write on, with this text wrapped on it."""
    more_lines = max(fonts.entry.lines(text, width - _PADDING) - 1, 0)
    return LINE + fonts.entry.leading * more_lines


class TableBlock(Block):
    """A table. If it has too many columns for its width, each row becomes a few labelled lines."""

    def __init__(self, frame: TableFrame, shop: Workshop) -> None:
        super().__init__(frame, shop)
        self.columns, self.is_numbered = frame.columns, frame.is_numbered
        self.takes_more = frame.takes_more
        self.has_boxes = any(map(self.draws_boxes, frame.columns))
        self.lines = self._lines_of(frame)
        self._widths = [self._measured(index, frame.rows) for index in range(len(frame.columns))]
        self._margins = SIDES + (NUMBERS_WIDTH if frame.is_numbered else 0)
        self.narrowest_body = self._margins + sum(width.least for width in self._widths)
        self.best_width = self._margins + sum(width.best for width in self._widths)
        self.growth = growth_of_a_list(frame.takes_more, Growth.ADDS_ROWS)
        self.is_small = self.best_width < _WIDEST_SMALL_BLOCK and "writing" not in frame.names

    def _lines_of(self, frame: TableFrame) -> list[TableLine]:
        """Return the rows that have things in them, and then the empty ones."""
        empty = [SheetSlot(column.key, f"{frame.title}: {column.name}") for column in frame.columns]
        lines, used = [], 0
        for row in (*frame.rows, *[TableRow(tuple(empty))] * frame.empty_lines):
            number = _slot_numbers(used + 1, row.slots) if frame.is_numbered else ""
            lines.append(TableLine(row.cells, number, "stowed" if row.is_stowed else ""))
            used += max(row.slots, 0)
        if frame.takes_more:
            lines.append(TableLine(empty, classes="spare"))
        return lines

    def _measured(self, index: int, rows: Sequence[TableRow]) -> ColumnWidth:
        """Measure one column, with room for its boxes if it has any."""
        column, texts = self.columns[index], [row.cells[index].text for row in rows]
        width = column_width(column, texts, self.fonts)
        if not self.draws_boxes(column):
            return width
        most = max([_BOXES_ON_AN_EMPTY_LINE if self.shop.is_blank else 0, *map(_box_count, texts)])
        across = ceil(most / ceil(most / _BOXES_ACROSS)) if most else 0
        room = _PADDING + _BOXES_NUMBER_WIDTH + _BOX_PITCH * across + 0.05
        return ColumnWidth(*(max(each, room) for each in width))

    def draws_boxes(self, column: TableColumn) -> bool:
        """Say whether a column's numbers come with boxes. On a form, the number is retyped."""
        return column.has_boxes and not self.shop.is_form

    def boxes(self, line: TableLine, index: int, width: float) -> PipTrack | None:
        """Return the boxes that go in one cell, if any."""
        if not self.draws_boxes(self.columns[index]):
            return None
        count = _box_count(line.cells[index].text)
        if line.is_empty and self.shop.is_blank:
            count = _BOXES_ON_AN_EMPTY_LINE
        room = width - _PADDING - _BOXES_NUMBER_WIDTH
        return tally_track(count, room, _BOX_PITCH) if count else None

    def is_stacked(self, inner: float) -> bool:
        """Say whether the columns can't stand side by side."""
        return inner + SIDES < self.narrowest_body - 0.01

    def widths(self, inner: float) -> list[float]:
        """Share out the width: first so that cells don't wrap, and then as room to write in."""
        room = inner + SIDES - self._margins
        least, unwrapped, best = (list(each) for each in zip(*self._widths, strict=True))
        if room >= sum(best):
            return [width * room / sum(best) for width in best]
        low, high = (unwrapped, best) if room >= sum(unwrapped) else (least, unwrapped)
        part = max(room - sum(low), 0) / max(sum(high) - sum(low), 0.01)
        return [a + part * (b - a) for a, b in zip(low, high, strict=True)]

    def stacked(self, line: TableLine, inner: float) -> list[list[tuple[str, SheetSlot] | None]]:
        """Return a row's cells, each with its column's name, in as many lines as they need."""
        names = [column.name for column in self.columns]
        each = max(_STACKED_CELL_WIDTH, _PADDING + self.fonts.label.longest_word(*names))
        if line.number:
            names[0] = f"{line.number}. {names[0]}"
        return in_rows(list(zip(names, line.cells, strict=True)), max(1, int(inner / each)))

    def body_height(self, inner: float) -> float:
        if self.is_stacked(inner):
            rows = (len(self.stacked(line, inner)) for line in self.lines)
            return sum(0.5 + _STACKED_CELL_HEIGHT * count for count in rows)
        widths, label = self.widths(inner), self.fonts.label
        heads = zip(self.columns, widths, strict=True)
        head_lines = max(label.lines(column.name, width - _PADDING) for column, width in heads)
        head = HEAD_ROW + label.leading * max(head_lines - 1, 0)
        return head + sum(self._height_of(line, widths) for line in self.lines)

    def _height_of(self, line: TableLine, widths: list[float]) -> float:
        """Return the height of a row's tallest text or boxes."""
        heights = []
        for index, (cell, width) in enumerate(zip(line.cells, widths, strict=True)):
            boxes = self.boxes(line, index, width)
            heights.append(line_height(cell.text, width, self.fonts))
            heights.append(boxes.height + 0.5 if boxes else 0)
        return max(heights)


def _box_count(text: str) -> int:
    """Return how many boxes a cell's number is drawn as: none, if it is too great."""
    return int(text) if text.isdecimal() and int(text) <= _MOST_BOXES else 0


def _slot_numbers(first: int, count: int) -> str:
    """Return the numbers of the slots that a thing takes: `3`, `3–4`, or none for a trifle."""
    if count < 1:
        return ""
    return str(first) if count == 1 else f"{first}–{first + count - 1}"
