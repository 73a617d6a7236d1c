"""Blocks whose few items stand side by side: packages, and large numbers."""

from typing import NamedTuple

from markupsafe import Markup

from sheetgen.describe.sheet.records import PackagesFrame, RatingRow, TilesFrame
from sheetgen.documents.measure import paragraphs
from sheetgen.documents.rows import in_rows
from sheetgen.documents.sheet.blocks.block import SIDES, Block, Workshop

_BEST_PACKAGE_WIDTH = 14
_NARROWEST_PACKAGE = 7.8
_PACKAGE_PADDING = 1.2
_CHOICE_SCALE = 1.3  # how much larger a package's choice is set than other entries
_CHOICE_LEADING = 1.5

_CELL_PADDING = 0.4
_TILE_PADDING = 0.6  # with a theme's spacing between tiles
_NARROWEST_TILE = 3.8
_WIDEST_FIGURE = 9  # a longer value wraps
_FIGURE_HEIGHT, _LESSER_FIGURE_HEIGHT = 2.7, 2.4
_COLUMN_HEIGHT = 1.45  # of each line under a tile's number, such as its half
_MOST_IN_A_SMALL_BLOCK = 4


class Tile(NamedTuple):
    """One item, with the small print under it."""

    row: RatingRow
    caption: Markup
    width: float = 0

    @property
    def caption_text(self) -> str:
        return " ".join(paragraphs(self.caption))


def _tile_of(row: RatingRow, shop: Workshop) -> Tile:
    """Return a row as a tile, captioned with its aside and its `about`."""
    parts = [row.aside, shop.markdown(row.about)]
    return Tile(row, Markup(" · ").join(part for part in parts if part))


class PackagesBlock(Block):
    """Each package's name, over the option that was taken."""

    def __init__(self, frame: PackagesFrame, shop: Workshop) -> None:
        super().__init__(frame, shop)
        self.tiles = [_tile_of(row, shop) for row in frame.rows]
        labels = self.fonts.label.longest_word(*(row.value.label for row in frame.rows))
        choices = self.fonts.rating.longest_word(*(row.value.text for row in frame.rows))
        self._each = _PACKAGE_PADDING + max(_NARROWEST_PACKAGE, labels, _CHOICE_SCALE * choices)
        self.narrowest_body = SIDES + self._each
        self.best_width = SIDES + _BEST_PACKAGE_WIDTH * len(frame.rows)
        self.is_small = len(frame.rows) == 1

    def rows(self, inner: float) -> list[list[Tile]]:
        """Return the packages in even rows, each with its width."""
        padded = in_rows(self.tiles, max(1, int(inner / self._each)))
        rows = [[tile for tile in row if tile] for row in padded]
        return [[tile._replace(width=inner / len(row)) for tile in row] for row in rows]

    def body_height(self, inner: float) -> float:
        return sum(max(map(self._height_of, row)) for row in self.rows(inner))

    def _height_of(self, tile: Tile) -> float:
        room, value = tile.width - _PACKAGE_PADDING, tile.row.value
        choice_lines = max(1, self.fonts.rating.lines(value.text, room / _CHOICE_SCALE))
        label = self.fonts.label.height(value.label, room)
        caption = self.fonts.hint.height(tile.caption_text, room)
        return label + _CHOICE_LEADING * choice_lines + caption


class TilesBlock(Block):
    """Large numbers, each under its name."""

    def __init__(self, frame: TilesFrame, shop: Workshop) -> None:
        super().__init__(frame, shop)
        self.is_lesser = frame.is_lesser
        self.classes = "lesser" if frame.is_lesser else ""
        self._name_font = self.fonts.lesser if frame.is_lesser else self.fonts.tile
        tiles = [_tile_of(row, shop) for row in frame.rows]
        self._tiles = [tile._replace(width=self._least_width(tile)) for tile in tiles]
        widths = sorted(tile.width for tile in self._tiles)
        self.narrowest_body = SIDES + sum(widths[-2:])
        self.best_width = SIDES + sum(width + _TILE_PADDING for width in widths)
        self.is_small = frame.is_lesser and len(tiles) <= _MOST_IN_A_SMALL_BLOCK

    def _least_width(self, tile: Tile) -> float:
        """Return the width in which no word of a tile is broken."""
        name = self._name_font.longest_word(tile.row.name.text)
        small_print = self.fonts.hint.longest_word(tile.caption_text)
        columns = self.fonts.rating.longest_word(*(slot.label for slot in tile.row.columns))
        figure = min(self.fonts.figure.width(tile.row.value.text), _WIDEST_FIGURE)
        return _TILE_PADDING + max(_NARROWEST_TILE, name, small_print, columns, figure)

    def rows(self, inner: float) -> list[list[Tile]]:
        """Return the tiles in as few rows as they fit in, each with its width."""
        rows = []
        for across in range(len(self._tiles), 0, -1):
            rows = [[tile for tile in row if tile] for row in in_rows(self._tiles, across)]
            if all(sum(tile.width for tile in row) <= inner for row in rows):
                break
        return [self._widened(row, inner) for row in rows]

    def _widened(self, row: list[Tile], inner: float) -> list[Tile]:
        """Share a row's width among its tiles. If there is room, each name has one line."""
        least = [tile.width for tile in row]
        on_one_line = [
            max(tile.width, _TILE_PADDING + self._name_font.width(tile.row.name.text))
            for tile in row
        ]
        widths = _as_even_as_possible(on_one_line if sum(on_one_line) <= inner else least, inner)
        return [tile._replace(width=width) for tile, width in zip(row, widths, strict=True)]

    def body_height(self, inner: float) -> float:
        return sum(self._row_height(row) for row in self.rows(inner))

    def _row_height(self, row: list[Tile]) -> float:
        names = max(
            self._name_font.height(tile.row.name.text, tile.width - _CELL_PADDING) for tile in row
        )
        below = max(
            self.fonts.hint.height(tile.caption_text, tile.width - _CELL_PADDING)
            + _COLUMN_HEIGHT * len(tile.row.columns)
            for tile in row
        )
        return names + (_LESSER_FIGURE_HEIGHT if self.is_lesser else _FIGURE_HEIGHT) + below


def _as_even_as_possible(needs: list[float], width: float) -> list[float]:
    """Share out a width equally, except that none gets less than it needs."""
    sharing = sorted(needs)
    while len(sharing) > 1 and sharing[-1] > width / len(sharing):
        width -= sharing.pop()
    return [max(need, width / len(sharing)) for need in needs]
