"""Blocks with a line for each rating: a list, descriptions, or a ladder of difficulties."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from sheetgen.describe.sheet.records import DescribedFrame, LadderFrame, RatingRow, RatingsFrame
from sheetgen.documents.rows import in_columns, in_rows
from sheetgen.documents.sheet.blocks.block import (
    HEAD_ROW,
    LINE,
    SIDES,
    TICK,
    Block,
    Growth,
    Workshop,
    growth_of_a_list,
)
from sheetgen.language import _

# One line across a list: a rating for each of its columns, or None where a column has run out.
ListLine = list[RatingRow | None]

_MOST_SPACIOUS = 20  # more ratings than this are set closer
_MOST_IN_ONE_COLUMN = 12  # at a list's best width
_FEWEST_IN_A_COLUMN = 6
_FEWEST_IN_A_LONG_LIST = 8
_MOST_TIGHT_EMPTY_LINES = 7
_DENSE_LINE, _DENSE_SCALE = 1.2, 0.94
_DENSE_LINE_TO_WRITE_ON = 1.4
_NARROWEST_SUBJECT = 2.8  # to write it in, beside its rating
_WRAPPED_LINE = 1.2  # what a second line of a name adds
_COLUMN_GAP = 1
_VALUE_WIDTH, _SMALL_VALUE_WIDTH = 2.9, 2.5
_CELL_PADDING = 0.4
# The room for names: the least, the usual least, that for writing a new one, and the most.
_NARROWEST_NAME, _SHORT_NAME, _WRITTEN_NAME, _LONG_NAME = 4, 5.5, 8, 12
_AROUND_A_PART = 4  # on its page, for the gap, the border and the title, and a line to spare
# Figures of the same size need more, or a 13 and an 88% would read as one number.
_GAP_BEFORE_ODDS, _GAP_AFTER_SMALL_FIGURES = 0.2, 0.6
_ODDS_JOINT = " / "


class RatingsBlock(Block):
    """A list that runs down one column and then the next."""

    def __init__(self, frame: RatingsFrame, shop: Workshop) -> None:
        super().__init__(frame, shop)
        self.heads, self.spare = frame.heads, frame.spare
        self.takes_more = frame.takes_more
        self.rows = list(frame.rows)
        empty_lines = frame.empty_lines
        if shop.is_tight and frame.takes_more and len(frame.rows) > _MOST_SPACIOUS:
            # It keeps a few lines to write on, but not one in every column besides.
            self.takes_more, empty_lines = False, min(empty_lines + 1, _MOST_TIGHT_EMPTY_LINES)
        if frame.spare:
            self.rows += [frame.spare] * empty_lines
        self.is_dense = len(self.rows) > (_MOST_IN_ONE_COLUMN if shop.is_tight else _MOST_SPACIOUS)
        self.has_head = not self.is_dense or len(frame.heads) > 2 or bool(frame.modes)
        self.odds_head = _ODDS_JOINT.join(frame.modes)
        self.value_widths = self._value_widths()
        self.odds_width = self._odds_width()

        self._figures = sum(self.value_widths) + self.odds_width + _CELL_PADDING
        self.has_ticks = any(row.tick for row in [*self.rows, frame.spare] if row)
        if self.has_ticks:
            self._figures += TICK
        longest_word = max(
            self.fonts.rating.longest_word(*(row.name.text for row in self.rows)),
            self.fonts.label.longest_word(frame.heads[0]),
        )
        self.column_width = self._figures + max(longest_word, self._usual_name_width())
        self.narrowest_body = SIDES + self._figures + max(longest_word, _NARROWEST_NAME)
        self.best_width = SIDES + self.column_width
        if len(self.rows) > _MOST_IN_ONE_COLUMN:
            self.best_width += self.column_width + 3 * _COLUMN_GAP
        adding = Growth.ADDS_DENSE_LINES if self.is_dense else Growth.ADDS_LINES
        self.growth = growth_of_a_list(self.takes_more, adding)
        self.is_long = len(self.rows) >= _FEWEST_IN_A_LONG_LIST
        self.is_small = len(self.rows) < _FEWEST_IN_A_COLUMN

    def odds_text(self, row: RatingRow) -> str:
        """Return what stands in the odds column."""
        return _ODDS_JOINT.join(row.odds)

    def _value_widths(self) -> list[float]:
        """Return the width of the column of values, and of each that is worked out from it."""
        label = self.fonts.label
        first = max(_VALUE_WIDTH, _CELL_PADDING + label.width(self.heads[1]))
        others = (_CELL_PADDING + label.longest_word(head) for head in self.heads[2:])
        return [first, *(max(_SMALL_VALUE_WIDTH, width) for width in others)]

    def _odds_width(self) -> float:
        """Return the width of the odds column. It is never dropped: long names wrap instead."""
        if not self.odds_head:
            return 0
        odds = max((self.fonts.hint.width(self.odds_text(row)) for row in self.rows), default=0)
        head = self.fonts.label.width(self.odds_head)
        if head > odds + 1:
            head = self.fonts.label.longest_word(self.odds_head)
        follows_small_figures = len(self.heads) > 2
        gap = _GAP_AFTER_SMALL_FIGURES if follows_small_figures else _GAP_BEFORE_ODDS
        return _CELL_PADDING + max(odds, head) + gap

    def _usual_name_width(self) -> float:
        """Return a width in which nine names in ten have one line, with any subject."""
        widths = sorted(
            self._name_width(row) + (_NARROWEST_SUBJECT + _CELL_PADDING if row.note.key else 0)
            for row in self.rows
        ) or [0]
        usual = min(widths[len(widths) * 9 // 10], _LONG_NAME)
        return max(usual, _WRITTEN_NAME if self.spare else _SHORT_NAME)

    def _name_width(self, row: RatingRow) -> float:
        """Return the width of a rating's name, with its base or its note after it."""
        aside = row.aside or row.note.text
        width = self.fonts.rating.width(row.name.text)
        if self.is_dense and row.style != "raised":  # a raised one is as small, but bold
            width *= _DENSE_SCALE
        return width + self.fonts.hint.width(f" {aside}") if aside else width

    def columns(self, inner: float) -> int:
        """Count the columns that the list has at this width."""
        most = ceil(len(self.rows) / _FEWEST_IN_A_COLUMN)
        if self.spare and len(self.rows) < _MOST_IN_ONE_COLUMN:
            most = 2
        fitting = int((inner + _COLUMN_GAP) / (self.column_width + _COLUMN_GAP))
        return max(1, min(fitting, most))

    def lines(self, inner: float) -> list[ListLine]:
        """Return the lines across the whole list."""
        count = self.columns(inner)
        rows: ListLine = [*self.rows]
        depth = ceil(len(rows) / count)
        for foot in range(depth - 1, len(rows) - 1, depth or 1):
            if self.rows[foot].style == "subhead":  # it moves to the top of the next column
                rows.insert(foot, None)
                if len(rows) > count * depth:
                    rows, depth = [*self.rows], depth + 1
        return self._lines(rows, count, depth)

    def parts(self, inner: float, room: float, page_height: float) -> list[list[ListLine]]:
        """Return the lines of a list that crosses a page, in a part for each page.

        Each part runs down its own columns, so that the list reads in order. `room` is what is left
        of the page on which it starts.
        """
        count = self.columns(inner)
        if count == 1 or not self.rows:
            return [self.lines(inner)]
        parts, rest = [], self.rows
        while rest:
            depth = min(ceil(len(rest) / count), max(int(room / _DENSE_LINE), 1))
            while depth > 1:
                if self._height_of(self._lines(rest, count, depth), inner) <= room - _AROUND_A_PART:
                    break
                depth -= 1
            parts.append(self._lines(rest, count, depth))
            rest, room = rest[count * depth :], page_height
        return parts

    def _lines(self, rows: Sequence[RatingRow | None], count: int, depth: int) -> list[ListLine]:
        """Set the first of these rows in columns of this depth. Spare lines fill the last one."""
        padded: ListLine = [*rows[: count * depth]]
        padded += [self.spare] * (count * depth - len(padded))
        return [list(line) for line in zip(*in_columns(padded, count), strict=True)]

    def names_width(self, inner: float) -> float:
        """Return the room for names in each column."""
        count = self.columns(inner)
        return (inner - _COLUMN_GAP * (count - 1)) / count - self._figures

    def before_subject(self, row: RatingRow, names: float) -> float:
        """Return the width of a name that has room for its subject on the same line, or else 0."""
        width = self._name_width(row) + _CELL_PADDING
        if not row.note.key or names - width < _NARROWEST_SUBJECT:
            return 0
        return width + TICK if self.has_ticks else width

    def _height_of(self, lines: list[ListLine], inner: float) -> float:
        """Return the height of one part of the list."""
        names = self.names_width(inner)
        height = HEAD_ROW if self.has_head else 0
        for line in lines:
            height += max((self._row_height(row, names) for row in line if row), default=0)
        return height

    def _row_height(self, row: RatingRow, names: float) -> float:
        """Return the height of one rating, given the room for its name."""
        height = _DENSE_LINE if self.is_dense else LINE
        if row is self.spare:
            return max(height, _DENSE_LINE_TO_WRITE_ON)
        wrapped = max(ceil(self._name_width(row) / max(names, 1)) - 1, 0)
        if row.note.key and not self.before_subject(row, names):
            wrapped += 1
        return height + _WRAPPED_LINE * wrapped

    def body_height(self, inner: float) -> float:
        return self._height_of(self.lines(inner), inner) + (LINE if self.takes_more else 0)


class DescribedBlock(Block):
    """Ratings that are each put in the player's own words."""

    narrowest_body, best_width = 22, 34
    growth = Growth.SPACES_ITS_ROWS
    _VALUE_WIDTH, _ROW_PADDING = 3.6, 0.95

    def __init__(self, frame: DescribedFrame, shop: Workshop) -> None:
        super().__init__(frame, shop)
        self.rows = frame.rows
        self.names_width = 2 + self.fonts.tile.longest_word(*(row.name.text for row in frame.rows))

    def body_height(self, inner: float) -> float:
        room, font = inner - self.names_width - self._VALUE_WIDTH, self.fonts.entry
        words = (max(font.height(row.note.text, room), font.leading) for row in self.rows)
        return sum(self._ROW_PADDING + height for height in words)


class LadderBlock(Block):
    """A table of targets, with a row for each difficulty."""

    growth = Growth.SPACES_ITS_ROWS
    _NARROWEST_COLUMN, _BEST_COLUMN, _WIDEST_STEP, _ROW = 3, 5.6, 11, 1.3

    def __init__(self, frame: LadderFrame, shop: Workshop) -> None:
        super().__init__(frame, shop)
        self.steps = frame.steps
        self.heads = [_("Base"), *frame.ratings]
        names = (self.fonts.rating.width(step.name) for step in frame.steps)
        widest = max(self.fonts.label.width(_("Difficulty")), *names, 0)
        self.steps_width = 0.6 + min(widest, self._WIDEST_STEP)
        heads = _CELL_PADDING + 0.1 + self.fonts.label.longest_word(*self.heads)
        self.column_width = max(self._NARROWEST_COLUMN, heads)
        self.narrowest_body = SIDES + self.steps_width + self.column_width * len(self.heads)
        best_column = max(self.column_width, self._BEST_COLUMN)
        self.best_width = SIDES + self.steps_width + best_column * len(self.heads)

    def body_height(self, inner: float) -> float:
        return HEAD_ROW + self._ROW * len(self.steps)


def ladder_blocks(frame: LadderFrame, shop: Workshop, width: float) -> list[Block]:
    """Return a ladder as one block, or as several if its ratings don't all fit across the page."""
    whole = LadderBlock(frame, shop)
    most = max(1, int((width - SIDES - whole.steps_width) / whole.column_width) - 1)
    blocks: list[Block] = []
    for indexes in in_rows(range(len(frame.ratings)), most):
        chosen = [index for index in indexes if index is not None]
        part = slice(chosen[0], chosen[-1] + 1)
        steps = tuple(
            replace(step, targets=step.targets[part], possible=step.possible[part])
            for step in frame.steps
        )
        blocks.append(LadderBlock(replace(frame, ratings=frame.ratings[part], steps=steps), shop))
    return blocks
