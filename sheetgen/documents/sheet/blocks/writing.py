"""Blocks that are written in: labelled lines, a plain list, and notes."""

import textwrap
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from markupsafe import Markup

from sheetgen.describe.sheet.records import FactsFrame, LinesFrame, NotesFrame, SheetSlot
from sheetgen.documents import prose
from sheetgen.documents.measure import paragraphs
from sheetgen.documents.rows import in_rows
from sheetgen.documents.sheet.blocks.block import (
    LINE,
    SIDES,
    Block,
    Growth,
    Workshop,
    growth_of_a_list,
)
from sheetgen.documents.sheet.blocks.tables import NUMBERS_WIDTH, line_height
from sheetgen.documents.sheet.fonts import TextStyle

# A form field can't run over a page, so notes that are longer than this are shared among several.
_FIELD_LETTERS, _FIELD_LINES = 600, 12
_PICTURE_HEIGHT = 12
_BETWEEN_PARAGRAPHS = 0.3


class FactsBlock(Block):
    """Lines that each begin with a label, side by side where there is room."""

    _WIDEST_LABEL = 9  # a longer one wraps
    _NARROWEST_TEXT, _USUAL_TEXT, _WIDEST_TEXT = 4, 6, 26
    _LONGEST_IF_SMALL, _MOST_IF_SMALL = 20, 4  # its longest text, and its count of lines

    def __init__(self, frame: FactsFrame, shop: Workshop) -> None:
        super().__init__(frame, shop)
        self._slots = frame.slots
        labels, font = [slot.label for slot in frame.slots], self.fonts.label
        on_one_line = min(max(map(font.width, labels)), self._WIDEST_LABEL)
        self.label_width = 0.8 + max(on_one_line, font.longest_word(*labels))
        longest = max(self.fonts.entry.width(slot.text) for slot in frame.slots)
        self._each = self.label_width + min(max(longest + 0.6, self._USUAL_TEXT), self._WIDEST_TEXT)
        self.narrowest_body = SIDES + self.label_width + self._NARROWEST_TEXT
        self.best_width = SIDES + self._each
        self.is_small = longest < self._LONGEST_IF_SMALL and len(frame.slots) <= self._MOST_IF_SMALL

    def rows(self, inner: float) -> list[list[SheetSlot | None]]:
        """Return the lines in even rows."""
        return in_rows(self._slots, max(1, int(inner / self._each)))

    def body_height(self, inner: float) -> float:
        height = 0.0
        for row in self.rows(inner):
            room = inner / len(row) - self.label_width
            height += max(line_height(slot.text, room, self.fonts) for slot in row if slot)
        return height


class ListItem(NamedTuple):
    """One place in a plain list."""

    slot: SheetSlot
    number: int = 0  # if the lines are numbered


class LinesBlock(Block):
    """A list, in columns if it is long, and then ruled lines."""

    _NARROWEST_COLUMN, _WIDEST_COLUMN, _MOST_COLUMNS = 11, 24, 3
    _FEWEST_IN_A_COLUMN, _BEST_IN_A_COLUMN = 4, 8

    def __init__(self, frame: LinesFrame, shop: Workshop) -> None:
        super().__init__(frame, shop)
        self.spare, self.takes_more = ListItem(frame.spare), frame.takes_more
        slots = [*frame.slots, *[frame.spare] * frame.empty_lines]
        self._items = [
            ListItem(slot, number if frame.is_numbered else 0)
            for number, slot in enumerate(slots, 1)
        ]
        self._margin = NUMBERS_WIDTH if frame.is_numbered else 0
        widths = sorted(self.fonts.entry.width(slot.text) for slot in frame.slots) or [0]
        usual = widths[len(widths) * 3 // 4] + 1  # so that three items in four have one line
        self._each = self._margin + min(max(usual, self._NARROWEST_COLUMN), self._WIDEST_COLUMN)
        columns = min(ceil(len(slots) / self._BEST_IN_A_COLUMN), self._MOST_COLUMNS)
        self.best_width = max(self.best_width, SIDES + self._each * columns)
        adding = Growth.IS_FOR_WRITING if "writing" in frame.names else Growth.ADDS_LINES
        self.growth = growth_of_a_list(frame.takes_more, adding)

    def rows(self, inner: float) -> list[list[ListItem | None]]:
        """Return the items in rows. They read across, so the list stays in order over any pages."""
        most = ceil(len(self._items) / self._FEWEST_IN_A_COLUMN)
        across = max(1, min(int(inner / self._each + 0.01), most))
        padded: list[ListItem | None] = [*self._items]
        padded += [self.spare if self.takes_more else None] * (-len(padded) % across)
        return [padded[start : start + across] for start in range(0, len(padded), across)]

    def body_height(self, inner: float) -> float:
        height = LINE if self.takes_more else 0
        for row in self.rows(inner):
            room = inner / len(row) - self._margin
            height += max(line_height(item.slot.text, room, self.fonts) for item in row if item)
        return height


class NotesBlock(Block):
    """Text, and room for more. On a form, the last field takes all of that room."""

    narrowest_body, best_width = 12, 20

    def __init__(self, frame: NotesFrame, shop: Workshop) -> None:
        super().__init__(frame, shop)
        self.takes_more, self.empty_lines = frame.takes_more, frame.empty_lines
        self.slots, self.html = [frame.slot], Markup()
        self.growth = Growth.IS_FOR_WRITING if frame.takes_more else Growth.NONE
        if not frame.is_markdown:  # it is a track, which needs only a few words
            self.best_width, self.is_small = 14, True
            self.growth = Growth.ADDS_LINES if frame.takes_more else Growth.NONE
            return
        notes = prose.notes_of(shop.context, shop.character, shop.report)
        if shop.is_form:
            lines, self.html = prose.as_lines(notes)
            self.slots = _as_fields(frame.slot, lines)
        else:
            self.slots, self.html = [replace(frame.slot, text="")], prose.as_html(notes)

    def ruled_lines(self, inner: float) -> int:
        """Count the empty lines to rule after the text, for as many in all as the game asks."""
        return max(self.empty_lines - round(self._text_height(inner) / LINE), 0)

    def _text_height(self, inner: float) -> float:
        typed = sum(self.fonts.entry.height(slot.text, inner) for slot in self.slots)
        return max(typed + html_height(self.html, self.fonts.entry, inner) + 0.4, LINE)

    def body_height(self, inner: float) -> float:
        lines = self.ruled_lines(inner) + (1 if self.takes_more else 0)
        return self._text_height(inner) + LINE * lines


def html_height(html: Markup, font: TextStyle, width: float) -> float:
    """Return about how tall some paragraphs and pictures are."""
    text = sum(font.height(paragraph, width) for paragraph in paragraphs(html))
    return text + _BETWEEN_PARAGRAPHS * html.count("<p") + _PICTURE_HEIGHT * html.count("<img")


def _as_fields(slot: SheetSlot, lines: list[str]) -> list[SheetSlot]:
    """Return notes as one form field, or as several if they are long."""
    whole = "\n".join(lines)
    if len(whole) <= _FIELD_LETTERS and len(lines) <= _FIELD_LINES:
        return [replace(slot, text=whole)]
    wrapper = textwrap.TextWrapper(_FIELD_LETTERS, break_on_hyphens=False)
    pieces = (piece for line in lines for piece in wrapper.wrap(line))
    return [SheetSlot(f"{slot.key}.#", slot.label, piece) for piece in pieces]
