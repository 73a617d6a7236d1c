"""Turns grids and drawings into the blocks that a chapter holds."""

import re
from collections.abc import Sequence

from sheetgen.describe.grids import Grid
from sheetgen.markdown.elements import Element, from_html, new
from sheetgen.markdown.formulas import Blocks
from sheetgen.markdown.tables import table_of

_WORD_AND_MORE = re.compile(r"[^\W\d_]{3}.{3}")  # three letters, with three more characters after


def grid_table(grid: Grid) -> Element:
    """Return a grid as a table, with its numbers to the right and its words to the left."""
    columns = enumerate(zip(*grid.rows, strict=False))
    numeric = {
        index
        for index, texts in columns
        if index >= grid.text_columns and not any(map(_is_words, texts))
    }

    def cells(texts: Sequence[str]) -> list[Element]:
        return [
            new("td", str(text), style="text-align:right") if n in numeric else new("td", str(text))
            for n, text in enumerate(texts)
        ]

    return table_of(cells(grid.head), map(cells, grid.rows), grid.title)


def _is_words(cell: str) -> bool:
    """Say whether a cell is words, and not a figure such as "1d6" or "12 kg"."""
    has_digit = any(map(str.isdecimal, cell))
    return (cell[-1:].isalpha() and not has_digit) or bool(_WORD_AND_MORE.search(cell))


def tables(*grids: Grid) -> Blocks:
    return Blocks.of(*map(grid_table, grids))


def picture(title: str, svg: str) -> Blocks:
    """Return a drawing as a figure with a caption."""
    drawing = from_html(svg)[0]
    drawing.set("viewBox", drawing.attrib.pop("viewbox"))  # the parser knows no capitals
    return Blocks.of(new("figure", drawing, new("figcaption", title), class_="chart"))
