"""The head of a sheet: the name, the description, the portrait, and what the game adds to them."""

from typing import NamedTuple

from sheetgen.describe.sheet.records import SheetAccount, SheetSlot
from sheetgen.documents.rows import in_rows
from sheetgen.documents.sheet.blocks.block import LINE, Workshop
from sheetgen.documents.sheet.blocks.tables import line_height

# A longer description goes under the header, across the whole page.
_STORY_LETTERS, _STORY_LINES = 300, 4
_PORTRAIT_WIDTH, _ROOMY_PORTRAIT_WIDTH = 8, 11.5  # with the space beside it
_PORTRAIT_HEIGHT, _PICTURE_HEIGHT = 6.9, 8.1
_NAME_LEADING = 1.12
_NAME_TRIMMINGS = 1.8
_SMALLEST_ON_ONE_LINE = 0.7  # of the name's usual size: one that would be smaller wraps instead
_SMALLEST_NAME = 0.9
_LARGEST_NAME_SHARE = 0.066  # its size, as a share of the width of the page
_NARROWEST_PARTICULAR, _WIDEST_PARTICULAR, _PARTICULAR_PADDING = 6, 22, 1.2


class Particular(NamedTuple):
    """One of the values that the game puts under the name."""

    slot: SheetSlot
    percent: float  # of the page's width


class Header:
    """A sheet's head, measured for a page of one width."""

    def __init__(self, account: SheetAccount, shop: Workshop, width: float) -> None:
        self._account, self._fonts, self._width = account, shop.fonts, width
        self._has_picture = shop.character.portrait is not None
        # A tight sheet has no empty frame for a portrait.
        self.has_portrait = self._has_picture or not shop.is_tight
        self.headline = account.game if account.is_blank else account.name.text
        description = account.description.text
        self.is_a_story = (
            len(description) > _STORY_LETTERS or len(description.splitlines()) > _STORY_LINES
        )
        self.particulars = self._particulars()

    def headline_size(self, *, is_roomy: bool) -> float:
        """Return the size of the name: on one line if that is not too small, and in whole words."""
        face, room = self._fonts.headline.face, self._headline_room(is_roomy=is_roomy)
        usual = min(self._fonts.headline.size, _LARGEST_NAME_SHARE * self._width)
        wrapping = _SMALLEST_ON_ONE_LINE * usual
        on_one_line = face.fitting_size(self.headline, room, usual)
        if on_one_line >= wrapping:
            return wrapping if self._account.is_blank else on_one_line
        in_whole_words = room / max(face.longest_word(self.headline), 1)
        return max(min(wrapping, in_whole_words), _SMALLEST_NAME)

    def _headline_room(self, *, is_roomy: bool) -> float:
        """Return the width that the name may take."""
        beside = self._width
        if self.has_portrait:
            beside -= _ROOMY_PORTRAIT_WIDTH if is_roomy else _PORTRAIT_WIDTH
        return self._fonts.headline_share * beside - _NAME_TRIMMINGS

    def _particulars(self) -> list[list[Particular]]:
        """Set the game's own values in as few rows as they fit in. A longer one gets more room."""
        slots = self._account.header
        rows: list[list[SheetSlot]] = []
        for across in range(len(slots), 0, -1):
            rows = [[slot for slot in row if slot] for row in in_rows(slots, across)]
            if all(sum(map(self._width_for, row)) <= self._width for row in rows):
                break
        return [
            [Particular(s, 100 * self._width_for(s) / sum(map(self._width_for, row))) for s in row]
            for row in rows
        ]

    def _width_for(self, slot: SheetSlot) -> float:
        """Return the width that one of those values needs, for its label or for its text."""
        text = min(self._fonts.entry.width(slot.text), _WIDEST_PARTICULAR)
        label = self._fonts.label.width(slot.label)
        return _PARTICULAR_PADDING + max(_NARROWEST_PARTICULAR, label, text)

    @property
    def height(self) -> float:
        """Return how tall it is, with the portrait at its usual size."""
        account, fonts = self._account, self._fonts
        size, room = self.headline_size(is_roomy=False), self._headline_room(is_roomy=False)
        name_lines = fonts.headline.face.lines(self.headline, size, room + 0.01)
        words = fonts.headline.leading + _NAME_LEADING * size * name_lines
        beside, below = _PORTRAIT_WIDTH + 1 if self.has_portrait else 2.5, 0.0
        if account.is_blank:
            words += 2 * LINE + 0.5
        elif self.is_a_story:
            below = 0.6 + fonts.description.height(account.description.text, self._width)
        else:
            words += fonts.description.height(account.description.text, self._width - beside)
        if account.player.text or account.status:
            words += fonts.description.leading
        for row in self.particulars:
            lines = (line_height(p.slot.text, p.percent * self._width / 100, fonts) for p in row)
            below += 0.4 + fonts.label.leading + max(lines)
        portrait = _PICTURE_HEIGHT if self._has_picture else _PORTRAIT_HEIGHT
        return max(words, portrait if self.has_portrait else 0) + below
