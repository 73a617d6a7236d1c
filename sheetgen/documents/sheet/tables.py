"""The frames that are written in: tables of things, labelled lines, and plain ruled ones."""

from dataclasses import dataclass, field
from itertools import groupby
from math import ceil
from typing import NamedTuple

from markupsafe import Markup

from sheetgen.documents.rows import in_rows
from sheetgen.documents.sheet.frames import (
    EDGES,
    LINE,
    SMALL,
    TO_WRITE_IN,
    Frame,
    Hint,
    Slot,
    lines_of,
    small_print,
    widest_word,
    width_of,
)

_ENTRY = 1.08  # how wide what is written in may be, beside other text


def _tall(slot: Slot, width: float) -> float:
    return LINE + 1.15 * (lines_of(slot.text, width, _ENTRY) - 1)


class Column(NamedTuple):
    name: str
    key: str  # of its fields
    cells: list[str]
    room: float  # to write in
    is_number: bool = False

    @property
    def least(self) -> float:
        words = widest_word([self.name], SMALL), widest_word(self.cells, _ENTRY)
        return 0.7 + max(*words, self.room / 2, 1.6)

    @property
    def want(self) -> float:
        longest = max((width_of(cell, _ENTRY) for cell in self.cells), default=0)
        return max(self.least, self.room, min(longest + 1.1, 24))


@dataclass(kw_only=True, eq=False, repr=False)
class Table(Frame):
    """With too many columns for its width, each row becomes a few labelled lines."""

    kind = "table"
    columns: list[Column]
    given: list[list[Slot]] = field(default_factory=list)  # if each cell has a key of its own
    empty_rows: int = 0
    takes_more: bool = True

    def __post_init__(self) -> None:
        self.least = EDGES + sum(column.least for column in self.columns)
        self.want = EDGES + sum(column.want for column in self.columns)
        self.appetite = 1.8 if self.takes_more else 1
        self.is_small = self.want < 14 and "writing" not in self.keys
        self.spare = [Slot(c.key, f"{self.title}: {c.name}") for c in self.columns]
        self.rows = (
            self.given
            or [
                [slot._replace(text=text) for slot, text in zip(self.spare, row, strict=True)]
                for row in zip(*(column.cells for column in self.columns), strict=True)
            ]
            + [self.spare] * self.empty_rows
        )

    def is_stacked(self, width: float) -> bool:
        return width + EDGES < self.least - 0.01

    def widths(self, width: float) -> list[float]:
        if width + EDGES >= self.want:
            return [column.want * width / (self.want - EDGES) for column in self.columns]
        part = max(width + EDGES - self.least, 0) / max(self.want - self.least, 0.01)
        return [column.least + part * (column.want - column.least) for column in self.columns]

    def stacked(self, row: list[Slot], width: float) -> list[list[tuple[Column, Slot] | None]]:
        return in_rows(list(zip(self.columns, row, strict=True)), max(1, int(width / 7)))

    def body_height(self, width: float) -> float:
        rows = self.rows + [self.spare] * self.takes_more
        if self.is_stacked(width):
            return sum(0.5 + 2.7 * len(self.stacked(row, width)) for row in rows)
        widths = self.widths(width)
        return 1.3 + sum(max(map(_tall, row, widths)) for row in rows)


@dataclass(kw_only=True, eq=False, repr=False)
class Facts(Frame):
    """Lines that each begin with a label."""

    kind = "facts"
    slots: list[Slot]

    def __post_init__(self) -> None:
        self.label = 0.7 + min(max(width_of(slot.label, 1) for slot in self.slots), 9)
        longest = max(width_of(slot.text, _ENTRY) for slot in self.slots)
        self.each = self.label + min(max(longest + 0.5, 6), 26)
        self.least, self.want = EDGES + self.label + 4, EDGES + self.each
        self.is_small = longest < 20 and len(self.slots) < 5

    def rows(self, width: float) -> list[list[Slot | None]]:
        return in_rows(self.slots, max(1, int(width / self.each)))

    def body_height(self, width: float) -> float:
        rows = self.rows(width)
        return sum(max(_tall(s, width / len(row) - self.label) for s in row if s) for row in rows)


@dataclass(kw_only=True, eq=False, repr=False)
class Lines(Frame):
    """A list, in columns if it is long, and ruled lines for as far as there is room."""

    kind = "lines"
    slots: list[Slot]
    spare: Slot | None
    appetite: float = TO_WRITE_IN

    def __post_init__(self) -> None:
        usual = sorted(width_of(slot.text, _ENTRY) for slot in self.slots) or [0]
        self.each = min(max(usual[len(usual) * 3 // 4] + 1, 11), 24)
        self.want = EDGES + max(self.each * min(ceil(len(self.slots) / 8), 3), 14)

    def rows(self, width: float) -> list[list[Slot | None]]:
        across = max(1, min(int(width / self.each + 0.01), ceil(len(self.slots) / 4)))
        padded = [*self.slots, *[self.spare] * (-len(self.slots) % across)]
        return [padded[start : start + across] for start in range(0, len(padded), across)]

    def body_height(self, width: float) -> float:
        rows = self.rows(width)
        written = sum(max(_tall(s, width / len(row)) for s in row if s) for row in rows)
        return written + LINE * bool(self.spare)


@dataclass(kw_only=True, eq=False, repr=False)
class Notes(Frame):
    """Text, and room for more. On a fillable sheet, the last field takes all of that room."""

    kind = "notes"
    slots: list[Slot]
    html: Markup = field(default_factory=Markup)
    appetite: float = TO_WRITE_IN
    least: float = 12
    want: float = 26

    def body_height(self, width: float) -> float:
        text = "\n".join(slot.text for slot in self.slots) or self.html.striptags()
        breaks = sum(map(self.html.count, ("<br", "<p", "<li", "<tr")))
        lines = lines_of(text, width, _ENTRY) + 0.6 * breaks + 10 * self.html.count("<img")
        return 1.25 * lines + 0.4 + LINE


@dataclass(kw_only=True, eq=False, repr=False)
class SmallPrint(Frame):
    """Rules, in columns."""

    kind = "small_print"
    rules: list[Hint]
    least: float = 13
    stands_alone: bool = True

    def columns(self, width: float) -> list[tuple[list[Hint], float]]:
        """Each with its share of the width. They are all about as tall."""
        lengths = [len(rule.title + rule.text) + 25 for rule in self.rules]
        count = min(len(self.rules), max(1, int(width / (12.5 if len(lengths) < 7 else 16))))
        places, done = list[int](), 0
        for length in lengths:
            middle = (done + length / 2) / sum(lengths)
            places.append(len(places) if count == len(lengths) else int(middle * count))
            done += length
        columns = []
        for _, numbers in groupby(range(len(places)), places.__getitem__):
            some = list(numbers)
            columns.append(([self.rules[n] for n in some], sum(lengths[n] for n in some)))
        even = sum(lengths) / len(columns) / 3  # keeps a short rule's column from being a sliver
        return [(rules, (n + even) / (sum(lengths) + even * len(columns))) for rules, n in columns]

    def body_height(self, width: float) -> float:
        return max(small_print(rules, part * width - 1) for rules, part in self.columns(width))
