"""Estimates how much room a face's panel takes, so that most cards are laid out only once.

Lengths are in points, and the constants follow cards.css. An estimate need only be near: a card
that runs over is set again, and spare room is shared out afterwards.
"""

from functools import lru_cache
from itertools import filterfalse

from sheetgen.describe.rows import LocationTable
from sheetgen.documents.cards.faces import CardFace, is_long_tile
from sheetgen.documents.cards.facts import Figure
from sheetgen.documents.cards.marks import Marks, marks_for
from sheetgen.documents.cards.shape import CardShape
from sheetgen.documents.cards.typefaces import SMALLEST_TYPE, CardType
from sheetgen.documents.measure import POINTS_PER_MM, Typeface, paragraphs

PADDING = 0.7  # rems, from the panel's edge to its text
_SMALL_CARD_REM = 9  # under this, cards.css sets labels in condensed small letters
LEADING, TIGHT_LEADING = 1.18, 1.06

# In ems of the card's type:
_LABEL = 0.76  # the size of a label, unless that is under the smallest
_GAP, _TIGHT_GAP = 0.35, 0.2  # between blocks
_POOL_FIGURE, _TILE_FIGURE, _CROWDED_FIGURE = 1.9, 1.7, 1.55
_WRITING_ROOM, _TIGHT_WRITING_ROOM = 1.3, 0.3  # under a pool's figure
_MEMBER_LINE = 1.45
_TRAIT = 1.25  # the size of a trait's words
_TRAIT_PADDING = 0.3
_ROLL_WIDTH = 2.3  # of the box before an attack
_CELL_PADDING = 0.6
_AIM_LABEL_WIDTH = 4.8
_WOUNDS_WIDTH = 2.2  # of a column to write in

_PADDINGS, _TIGHT_PADDINGS = 1.7, 1.2  # above and below the text together, in PADDINGs
_PLAIN_SHARE = 0.97  # of a line, since text is measured plain and some of it is bold
_MARK_PITCH = 1.1  # rems
_MEMBER_NUMBER_WIDTH = 1.3  # rems
_RULE, _TIGHT_RULE = 0.9, 0.4  # what a table's row has besides its text
_PICTURE_IN_NOTES = 30 * POINTS_PER_MM
_MOST_TILES_ACROSS, _FEWEST_TILES_ACROSS = 7, 2
_TILE_GAP = 1.5
_MOST_MARK_ROWS = 2


class PanelMeasurer:
    """Measures one face's panel, at one width of text."""

    def __init__(self, face: CardFace, shape: CardShape, fonts: CardType, width: float) -> None:
        self.face, self.shape, self.fonts, self.width = face, shape, fonts, width
        self.marks = self._marks()
        self._paragraphs = _running_text(face)
        self._heights: dict[tuple[float, bool], float] = {}

    def height(self, size: float, *, tight: bool) -> float:
        """Return the panel's height in type of this size."""
        if (size, tight) not in self._heights:
            gap = size * (_TIGHT_GAP if tight else _GAP)
            blocks = [
                *self._figure_heights(size, tight),
                *self._table_heights(size, tight),
                *self._text_heights(size, tight),
            ]
            padding = PADDING * self.shape.rem * (_TIGHT_PADDINGS if tight else _PADDINGS)
            self._heights[size, tight] = sum(blocks) + gap * len(blocks) + padding
        return self._heights[size, tight]

    def largest_type(self) -> float:
        """Return the largest size at which nothing that stands side by side has to wrap."""
        face = self.face
        widths = [len(row) * max(map(self._pool_ems, row)) for row in face.pool_rows]
        for row in face.tile_rows(self.tiles_across(SMALLEST_TYPE, tight=False)):
            widths.append(len(row) * max(self._tile_ems(tile) for tile in row))
        for grid in face.facts.grids:
            cells = [cell for row in (grid.head, *grid.rows) for cell in row[1:]]
            column = max(map(self.fonts.narrow.longest_word, cells), default=0) + _CELL_PADDING
            widths.append(_LABEL * (_AIM_LABEL_WIDTH + (len(grid.head) - 1) * column))
        widths += map(self._location_ems, face.locations)
        return self._width_beside_members() / max(widths, default=1)

    def _width_beside_members(self) -> float:
        """Return the width that is left beside the numbers of a mob's members."""
        if self.face.members == 1:
            return self.width
        return self.width - _MEMBER_NUMBER_WIDTH * self.shape.rem

    def _pool_ems(self, pool: Figure) -> float:
        """Return the width of a pool's name and figure. A long name may wrap above its figure."""
        name = _LABEL * self.fonts.label.longest_word(pool.name)
        figure = _POOL_FIGURE * self.fonts.figure.width(pool.text)
        is_stacked = len(pool.name) > len("Health")
        return (max(name, figure) if is_stacked else name + figure) + _CELL_PADDING

    def _tile_ems(self, tile: Figure) -> float:
        name = _LABEL * self.fonts.label.longest_word(tile.name)
        return max(name, _TILE_FIGURE * self.fonts.figure.width(tile.text)) + _CELL_PADDING / 2

    def _location_ems(self, table: LocationTable) -> float:
        rows = [(row.name, *row.words, *row.numbers) for row in table.rows]
        columns = (max(map(self.fonts.narrow.width, cells)) for cells in zip(*rows, strict=True))
        to_write_in = _WOUNDS_WIDTH * max(len(self.face.member_groups[0]), 3)
        return _LABEL * (sum(width + _CELL_PADDING for width in columns) + to_write_in)

    def tiles_across(self, size: float, *, tight: bool) -> int:
        """Return how many tiles fit in a row with no word, figure or dice broken."""
        label, label_size = self._tile_font(tight), _label_size(size)
        widest = 1.0
        for tile in filterfalse(is_long_tile, self.face.facts.tiles):
            widest = max(
                widest,
                label.longest_word(tile.name, label_size),
                self.fonts.figure.width(tile.text, size * _CROWDED_FIGURE),
                self.fonts.condensed.width(tile.note.replace(" ", ""), label_size),
            )
        across = int(self.width / (widest + _TILE_GAP))
        return max(_FEWEST_TILES_ACROSS, min(across, _MOST_TILES_ACROSS))

    def _tile_font(self, tight: bool) -> Typeface:
        """Return the font of a tile's label."""
        if self.shape.rem < _SMALL_CARD_REM:
            return self.fonts.condensed
        return self.fonts.condensed.styled(capitals="all") if tight else self.fonts.label

    def _label_lines(self, tiles: list[Figure], size: float, tight: bool) -> int:
        """Count the lines of the longest label in a row of tiles."""
        font, width = self._tile_font(tight), self.width / len(tiles)
        return max(count_lines(font, tile.name, _label_size(size), width) for tile in tiles)

    def _marks(self) -> list[Marks]:
        """Return each member's marks for the pool that wounds come off, if they all fit."""
        pool = self.face.marked_pool
        if not pool:
            return []
        across = int(self._width_beside_members() / (_MARK_PITCH * self.shape.rem))
        most_rows = _MOST_MARK_ROWS if self.face.members == 1 else 1
        if pool.least < 0:
            most_rows += 1
        each = [
            marks_for(pool, member, across=across, most_rows=most_rows)
            for member in range(self.face.members)
        ]
        return [marks for marks in each if marks] if all(each) else []

    def _figure_heights(self, size: float, tight: bool) -> list[float]:
        """Return the height of each row of pools and of tiles."""
        face, label = self.face, _label_height(size, tight)
        if self.marks:
            mark_rows = [marks.rows * _MARK_PITCH * self.shape.rem for marks in self.marks]
            to_write_in = sum(max(height, size * _MEMBER_LINE) for height in mark_rows)
        elif face.members > 1:
            to_write_in = face.members * size * _MEMBER_LINE
        else:
            to_write_in = size * (_TIGHT_WRITING_ROOM if tight else _WRITING_ROOM)

        def dice(row: list[Figure]) -> float:
            return label if any(figure.note for figure in row) else 0

        heights = [size * _POOL_FIGURE + to_write_in + dice(row) for row in face.pool_rows]
        for row in face.tile_rows(self.tiles_across(size, tight=tight)):
            names = label * self._label_lines(row, size, tight)
            heights.append(names + size * (_CROWDED_FIGURE if tight else _POOL_FIGURE) + dice(row))
        if face.needs_member_lines:
            heights.append(label + to_write_in)
        return heights

    def _table_heights(self, size: float, tight: bool) -> list[float]:
        """Return the height of each table of hit bands or locations."""
        row_counts = [len(grid.rows) for grid in self.face.facts.grids]
        for table in self.face.locations:
            row_counts += [len(table.rows)] * len(self.face.member_groups)
        row = _label_height(size, tight) + (_TIGHT_RULE if tight else _RULE)
        return [(count + 1) * row for count in row_counts]

    def _text_heights(self, size: float, tight: bool) -> list[float]:
        """Return the height of each trait, attack and paragraph."""
        face, fonts = self.face, self.fonts
        heights = [_PICTURE_IN_NOTES] * face.notes.count("<img")
        for trait in face.facts.traits:
            lines = count_lines(fonts.heading, trait.text, size * _TRAIT, self.width - size)
            words = lines * _TRAIT * LEADING * size
            heights.append(_label_height(size, tight) + words + _TRAIT_PADDING * size)

        font = fonts.narrow if tight else fonts.entry
        text_size = size if tight else size * fonts.entry_size
        line = text_size * (TIGHT_LEADING if tight else fonts.entry_leading)
        beside_roll = self.width - _ROLL_WIDTH * text_size
        for attack in face.attacks:
            text = f"{attack.name} {attack.line_after_roll}"
            heights.append(line * count_lines(font, text, text_size, beside_roll))
        for text in self._paragraphs:
            heights.append(line * count_lines(font, text, text_size, self.width * _PLAIN_SHARE))
        return heights


@lru_cache(maxsize=4096)  # a mob's cards, and those made `like` another, say much the same
def count_lines(font: Typeface, text: str, size: float, width: float) -> int:
    """Count the lines that text takes. Much of a card's fits one, which is quicker to find."""
    if text and "\n" not in text and font.width(text, size) <= width:
        return 1
    return font.lines(text, size, width)


def _label_size(size: float) -> float:
    return max(SMALLEST_TYPE, size * _LABEL)


def _label_height(size: float, tight: bool) -> float:
    return _label_size(size) * (TIGHT_LEADING if tight else LEADING)


def _running_text(face: CardFace) -> list[str]:
    """Return the plain text of each paragraph in a face's panel."""
    texts = [face.story, *paragraphs(face.notes)]
    for line in face.rating_lines:
        words = (filter(None, (figure.name, figure.text, figure.note)) for figure in line)
        texts.append(", ".join("\u00a0".join(each) for each in words))
    texts += (f"{entry.name} {entry.text}" for entry in face.facts.entries)
    for secret in face.secrets:
        texts += paragraphs(secret.labelled)
    return [text for text in texts if text]
