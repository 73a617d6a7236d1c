"""What every block has. The lengths here are those of sheet.css.

A height is worked out before the page is laid out, to choose among layouts. Nothing is lost if one
is a little wrong.
"""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from markupsafe import Markup

from sheetgen.character.character import Character
from sheetgen.character.stats import Stats
from sheetgen.describe.sheet.records import Frame, Hint
from sheetgen.documents import prose
from sheetgen.documents.measure import paragraphs
from sheetgen.documents.sheet.fonts import SheetFonts
from sheetgen.problems import Report
from sheetgen.render.context import Context

GAP = 0.8  # between frames
SIDES = 1.55  # a frame's border and padding, at left and right together
LINE = 1.65  # a line to write on
HEAD_ROW = 1.3  # a table's row of heads
TICK = 1.3  # the width of a box to tick, with the space after it
_ENDS = 1.0  # a frame's border and padding, at top and bottom together
_TITLE_TRIMMINGS = 4.1  # the padding and ornaments that a theme may put beside a title
_WIDEST_TITLE = 19  # a longer one takes two lines, rather than widening its frame
_ABOVE_A_HINT = 0.2
_WIDE_ENOUGH_FOR_ANY = 34


class Growth(Enum):
    """What a block can do with spare room. The value is its share of that room."""

    NONE = 0
    SPACES_ITS_ROWS = 1
    ADDS_DENSE_LINES = 1.2
    ADDS_ROWS = 1.8
    ADDS_LINES = 2.5
    IS_FOR_WRITING = 7

    @property
    def adds_lines(self) -> bool:
        """Say whether it can use any amount of room."""
        return self not in (Growth.NONE, Growth.SPACES_ITS_ROWS)


class ShownHint(NamedTuple):
    """A hint with its Markdown made into HTML."""

    title: str
    html: Markup


class Workshop(NamedTuple):
    """What the blocks of one sheet are made with."""

    context: Context
    stats: Stats
    fonts: SheetFonts
    report: Report
    is_tight: bool = False  # lists are set close, to save a page

    @property
    def character(self) -> Character:
        return self.stats.character

    @property
    def is_form(self) -> bool:
        return self.context.settings.fillable

    @property
    def is_blank(self) -> bool:
        return not self.character.name

    def markdown(self, text: str) -> Markup:
        """Return one of the game's own texts as HTML."""
        game = self.stats.game
        return prose.game_text(game, text, game.place, self.report)

    def shown(self, hint: Hint) -> ShownHint:
        """Return a hint as it is printed."""
        game = self.stats.game
        if hint.reminder is not None:
            html = prose.reminder_html(game, game.reminders[hint.reminder], self.report)
        elif hint.is_markdown:
            html = self.markdown(hint.text)
        else:
            html = prose.with_sums_unbroken(Markup.escape(hint.text))
        return ShownHint(hint.title, html)

    def hints_height(self, hints: Iterable[ShownHint], width: float) -> float:
        """Return how tall some small print is."""
        height = 0.0
        for title, html in hints:
            text = "\n".join(paragraphs(html))
            # A title is bold, and perhaps in capitals.
            height += _ABOVE_A_HINT + self.fonts.hint.height(f"{title.upper()}. {text}", width)
        return height


class Block:
    """A frame, measured. Widths are outside its border, unless they are called `inner`."""

    narrowest_body = 11.0
    best_width = 15.0  # enough for all that it would show
    growth = Growth.NONE
    is_small = False  # it can stand in a stack beside a long list
    is_long = False
    stands_alone = False  # in a row of its own, unless it has a place in one that fits
    classes = ""  # for its element

    def __init__(self, frame: Frame, shop: Workshop) -> None:
        self.kind = frame.kind  # the name of its macro in the templates
        self.names, self.title = frame.names, frame.title
        self.shop, self.fonts = shop, shop.fonts
        self.hints = [shop.shown(hint) for hint in frame.hints]

    def body_height(self, inner: float) -> float:
        """Return the height of what lies between the title and the hints."""
        raise NotImplementedError

    def height(self, width: float) -> float:
        """Return the height of the whole frame."""
        inner = width - SIDES
        title_lines = self.fonts.title.lines(self.title, width - _TITLE_TRIMMINGS)
        title = self.fonts.title.leading + LINE * (title_lines - 1) if self.title else 0
        return _ENDS + title + self.body_height(inner) + self.shop.hints_height(self.hints, inner)

    @property
    def narrowest(self) -> float:
        """Return the least width in which no heading is broken in the middle of a word."""
        font = self.fonts.title
        title = max(min(font.width(self.title), _WIDEST_TITLE), font.longest_word(self.title))
        return max(self.narrowest_body, title + _TITLE_TRIMMINGS)

    def is_cramped(self, width: float) -> bool:
        """Say whether it is much too narrow to show all that it would."""
        return width < 0.9 * min(self.best_width, _WIDE_ENOUGH_FOR_ANY)


def growth_of_a_list(takes_more: bool, when_it_does: Growth) -> Growth:
    """Return what a list does with spare room. One of a set length can only space out its rows."""
    return when_it_does if takes_more else Growth.SPACES_ITS_ROWS
