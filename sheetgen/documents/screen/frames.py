"""The frames on a panel of rules, and their sizes. Lengths are in points, and follow screen.css."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from markupsafe import Markup

from sheetgen.describe.grids import Grid
from sheetgen.documents.cards.faces import even_rows
from sheetgen.documents.cards.heights import count_lines
from sheetgen.documents.measure import paragraphs
from sheetgen.documents.screen.panels import SMALLEST_TYPE, ScreenType, small_size

_FRAME_HEIGHT = 19  # its borders, its padding and the space above it
_MOST_ROWS_WHOLE = 12  # a longer table may go on in the next column
_FEWEST_ROWS = 3  # that it takes there, or leaves behind

# In ems.
_NARROWEST_TEXT = 13
_LARGEST_TABLE, _SMALLEST_TABLE = 0.9, 0.75  # a table's type, beside the panel's
_CELL_PADDING = 0.5
_ROW_PADDING = 0.14
_PARAGRAPH_GAP = 0.25
_WIDEST_UNWRAPPED = 8  # a table is too narrow if a shorter cell has to wrap
_SENTENCE = 24  # a table with a cell wider than this in its last column is set as a list


@dataclass(frozen=True)
class TextBlock:
    """A frame of running text, such as a reminder."""

    title: str
    html: Markup
    fonts: ScreenType
    kind = "text"

    def narrowest(self, size: float) -> float:
        return _NARROWEST_TEXT * size

    def height(self, size: float, width: float) -> float:
        fonts, text_size = self.fonts, size * self.fonts.text_size
        # Bold words are wider than the plain ones that are measured.
        lines = [
            count_lines(fonts.text, text, text_size, width * 0.97) for text in self._paragraphs
        ]
        gaps = (len(lines) - 1) * _PARAGRAPH_GAP * size
        return _title_height(self.title, fonts, size, width) + fonts.height(sum(lines), size) + gaps

    def repeated_head(self, size: float, width: float) -> float:
        return 0

    @cached_property
    def _paragraphs(self) -> list[str]:
        return paragraphs(self.html)


@dataclass(frozen=True)
class TableShape:
    """A whole table with the widths of its columns, in ems, which all its blocks share."""

    grid: Grid
    fonts: ScreenType
    is_of_aims: bool

    @cached_property
    def is_a_list(self) -> bool:
        """Whether its rows end in sentences, which take less room run in than in a column."""
        widest = max(self.fonts.text.width(row[-1]) for row in self.grid.rows)
        return len(self.grid.head) > 1 and widest > _SENTENCE

    @cached_property
    def _least(self) -> list[float]:
        """Each column's width, if only long cells and headings wrap."""
        font = self.fonts.bold
        widths = []
        for head, *cells in zip(self.grid.head, *self.grid.rows, strict=True):
            words = (
                max(font.longest_word(c), min(font.width(c), _WIDEST_UNWRAPPED)) for c in cells
            )
            widths.append(max(font.longest_word(str(head)), *words) + _CELL_PADDING)
        return widths

    @cached_property
    def _most(self) -> list[float]:
        """Each column's width, if nothing wraps."""
        columns = zip(self.grid.head, *self.grid.rows, strict=True)
        widest = (max(self.fonts.bold.width(str(cell)) for cell in cells) for cells in columns)
        return [width + _CELL_PADDING for width in widest]

    def narrowest(self, size: float) -> float:
        if self.is_a_list:
            return _NARROWEST_TEXT * size
        return sum(self._least) * self.fonts.text_size * max(SMALLEST_TYPE, size * _SMALLEST_TABLE)

    def type_size(self, size: float, width: float) -> float:
        """Return the size of its type: a little under the panel's, and less if it is wide."""
        fitting = size if self.is_a_list else width / sum(self._least) / self.fonts.text_size
        return round(max(SMALLEST_TYPE, min(size * _LARGEST_TABLE, fitting)), 1)

    def shares(self, size: float, width: float) -> list[float]:
        """Return each column's share of the width. Spare room goes first to those that wrap."""
        spare = width / (self.type_size(size, width) * self.fonts.text_size) - sum(self._least)
        wanted = sum(self._most) - sum(self._least)
        given = min(max(spare, 0) / wanted, 1) if wanted > 0 else 0
        pairs = zip(self._least, self._most, strict=True)
        widths = [least + (most - least) * given for least, most in pairs]
        return [each / sum(widths) for each in widths]

    def rows_height(self, rows: Sequence[Sequence[str]], size: float, width: float) -> float:
        """Return the height of some of its rows."""
        fonts, own_size = self.fonts, self.type_size(size, width)
        text_size = own_size * fonts.text_size
        if self.is_a_list:
            lines = sum(
                count_lines(fonts.text, "  ".join(row), text_size, width * 0.95) for row in rows
            )
        else:
            widths = [
                share * width - _CELL_PADDING * text_size for share in self.shares(size, width)
            ]
            lines = sum(
                max(
                    count_lines(fonts.text, str(cell), text_size, across)
                    for cell, across in zip(row, widths, strict=True)
                )
                for row in rows
            )
        return fonts.height(lines, own_size) + len(rows) * _ROW_PADDING * size


@dataclass(frozen=True)
class RuleRows:
    """Some rows of a table, which stay in one column."""

    shape: TableShape
    rows: Sequence[Sequence[str]]
    is_first: bool  # of its table

    @property
    def kind(self) -> str:
        return "list" if self.shape.is_a_list else "table"

    @property
    def title(self) -> str:
        return self.shape.grid.title

    def narrowest(self, size: float) -> float:
        return self.shape.narrowest(size)

    def height(self, size: float, width: float) -> float:
        head = self._head_height(size, width) if self.is_first else 0
        return head + self.shape.rows_height(self.rows, size, width)

    def repeated_head(self, size: float, width: float) -> float:
        return 0 if self.is_first else self._head_height(size, width)

    def _head_height(self, size: float, width: float) -> float:
        shape = self.shape
        has_headings = not shape.is_a_list or len(shape.grid.head) > 2
        headings = shape.rows_height([shape.grid.head], size, width) if has_headings else 0
        return _title_height(self.title, shape.fonts, size, width) + headings


RuleBlock = TextBlock | RuleRows


def table_blocks(grid: Grid, fonts: ScreenType, *, is_of_aims: bool = False) -> list[RuleRows]:
    """Return a table as one block, or a long one as several."""
    shape = TableShape(grid, fonts, is_of_aims)
    most_whole = 2 * _FEWEST_ROWS if shape.is_a_list else _MOST_ROWS_WHOLE
    if is_of_aims or len(grid.rows) <= most_whole:
        return [RuleRows(shape, grid.rows, is_first=True)]
    first, middle = grid.rows[:_FEWEST_ROWS], grid.rows[_FEWEST_ROWS:-_FEWEST_ROWS]
    pieces = [first, *even_rows(middle, 1), grid.rows[-_FEWEST_ROWS:]]
    return [RuleRows(shape, rows, is_first=rows is first) for rows in pieces]


def as_frames(blocks: list[RuleBlock]) -> list[RuleBlock]:
    """Join the blocks of each table in a column, so that they share one frame."""
    frames: list[RuleBlock] = []
    for block in blocks:
        above = frames[-1] if frames else None
        if isinstance(block, RuleRows) and isinstance(above, RuleRows) and not block.is_first:
            frames[-1] = replace(above, rows=[*above.rows, *block.rows])
        else:
            frames.append(block)
    return frames


def _title_height(title: str, fonts: ScreenType, size: float, width: float) -> float:
    """Return the height of a frame with only its title in it."""
    small = small_size(size)
    return count_lines(fonts.heading, title, small, width) * small * 1.2 + _FRAME_HEIGHT
