"""Measures a table's cells, and shares a width among its columns. Lengths are in points."""

import math
from typing import NamedTuple

from sheetgen.documents.measure import Typeface
from sheetgen.markdown.elements import Element, has_class, select
from sheetgen.markdown.tables import slots

_PADDING = 8  # at both sides of a cell together, as in book.css, and a point to spare
_LINE_HEIGHT, _ROW_PADDING = 1.25, 5
_LONGEST_WORD = 11  # ems; a longer one is broken rather than given its way
_COMFORT = 7  # ems that a column of prose should have
_COMFORTABLE_LINES = 3  # a cell that takes no more needs no wider column
_MOST_CELLS = 0.6  # of a column: spare width first goes to keep so many on one line
_TEXTS = ".//text()[not(ancestor::span[@class='footnote'])]"
_LINE_ENDS = ("br", "p", "li", "tr")
_HEAVY = ".//strong | .//b | .//dfn | .//code"


class TableType(NamedTuple):
    """The type that a theme sets tables in."""

    regular: Typeface
    bold: Typeface
    size: float
    small_size: float


class WidthNeed(NamedTuple):
    """The width of a cell or a column, in ems."""

    least: float  # so that no word is broken
    most: float  # so that no line is


class TableMeasure:
    """What a table's cells need."""

    def __init__(self, table: Element, table_type: TableType) -> None:
        """Measure each cell. `cells` holds their needs by rows, and `columns` by columns."""
        self.rows = slots(table)
        has_dice, is_stats = has_class(table, "random"), has_class(table, "stats")
        self.cells: list[list[WidthNeed]] = []
        for row in self.rows:
            needs = []
            for number, cell in enumerate(row):
                is_bold = is_stats or (has_dice and number == 0)  # as book.css has it
                needs.append(_need(cell, table_type, is_bold))
            self.cells.append(needs)
        self.columns = list(zip(*self.cells, strict=True))
        self.needs = [
            WidthNeed(max(need.least for need in column), max(need.most for need in column))
            for column in self.columns
        ]

    def least_width(self, size: float, columns: list[int] | None = None) -> float:
        """Return the width that breaks no word in the table, or in some of its columns."""
        needs = self.needs if columns is None else [self.needs[number] for number in columns]
        return sum(need.least * size + _PADDING for need in needs)

    def usual_width(self, size: float, share: float) -> float:
        """Return the width at which that share of each column's cells are on one line."""
        pairs = zip(self._usual_ems(share), self.needs, strict=True)
        return sum(max(ems, need.least) * size + _PADDING for ems, need in pairs)

    def widths(self, room: float, size: float) -> list[float]:
        """Give each column what it must have. The rest goes first to columns in which most cells
        would wrap, and then to those in which any would."""
        widths = [need.least * size + _PADDING for need in self.needs]
        for wished in (self._usual_ems(_MOST_CELLS), [need.most for need in self.needs]):
            pairs = zip(wished, widths, strict=True)
            wants = [max(0, ems * size + _PADDING - width) for ems, width in pairs]
            for number in sorted(range(len(wants)), key=wants.__getitem__):
                # By square roots, so that a column of long prose doesn't starve the others.
                share = math.sqrt(wants[number]) / (sum(map(math.sqrt, wants)) or 1)
                widths[number] += min(wants[number], max(0, room - sum(widths)) * share)
                wants[number] = 0
        return widths

    def lines(self, room: float, size: float) -> list[int]:
        """Return roughly how many lines each row takes."""
        ems = [(width - _PADDING) / size + 0.01 for width in self.widths(room, size)]
        return [
            max(math.ceil(need.most / width) for need, width in zip(row, ems, strict=True))
            for row in self.cells
        ]

    def heights(self, room: float, size: float) -> list[float]:
        """Return roughly how high each row is."""
        typed = (max(len(list(cell.iter(*_LINE_ENDS))) for cell in row) for row in self.rows)
        lines = map(max, self.lines(room, size), typed)
        return [count * size * _LINE_HEIGHT + _ROW_PADDING for count in lines]

    def _usual_ems(self, share: float) -> list[float]:
        """Return, for each column, the width that keeps that share of its cells on one line."""
        in_order = (sorted(need.most for need in column) for column in self.columns)
        return [ems[int(len(ems) * share)] for ems in in_order]


def _need(cell: Element, table_type: TableType, is_bold: bool) -> WidthNeed:
    """Measure a cell, or its share of one column if it spans several."""
    text = "".join(map(str, select(cell, _TEXTS))) if len(cell) else cell.text or ""
    if cell.find(".//br") is not None or cell.find("p") is not None:
        text = " ".join(map(str, select(cell, _TEXTS)))
    is_bold = is_bold or cell.tag == "th" or bool(len(cell) and select(cell, _HEAVY))
    face = table_type.bold if is_bold else table_type.regular
    words = [word for word in text.replace("\n", " ").split(" ") if word] or ["M"]
    widths = [face.width(word) for word in words]
    most = sum(widths) + face.width(" ") * (len(words) - 1)
    if next(cell.iter("img", "table"), None) is not None:
        most = max(most, _COMFORT * _COMFORTABLE_LINES)
    longest = max(widths)
    if longest > _COMFORT:  # it may have hyphens, or be in a script that has no spaces
        longest = face.longest_word(" ".join(words))
    least = max(min(longest, _LONGEST_WORD), min(most / _COMFORTABLE_LINES, _COMFORT))
    span = int(cell.get("colspan", 1))
    return WidthNeed(least / span, most / span)
