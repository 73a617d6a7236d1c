"""Grids and drawings as the blocks that a chapter holds."""

import re
from collections.abc import Sequence

from sheetgen.describe.grids import Grid
from sheetgen.markdown.elements import Element, from_html, new
from sheetgen.markdown.formulas import Blocks
from sheetgen.markdown.tables import table_of

_WORDS = re.compile(r"^\D+$(?<=[^\W\d_])|[^\W\d_]{3}.{3}")  # not 1d6, nor 12 kg


def grid_table(grid: Grid) -> Element:
    """Numbers stand to the right, and words to the left."""
    words = [any(map(_WORDS.search, column)) for column in zip(*grid.rows, strict=False)]
    numbers = {n for n, has_words in enumerate(words) if n >= grid.text_columns and not has_words}

    def cells(texts: Sequence[str]) -> list[Element]:
        right = {"style": "text-align:right"}
        return [
            new("td", str(text), **(right if n in numbers else {})) for n, text in enumerate(texts)
        ]

    return table_of(cells(grid.head), map(cells, grid.rows), grid.title)


def tables(*grids: Grid) -> Blocks:
    return Blocks.of(*map(grid_table, grids))


def picture(title: str, svg: str) -> Blocks:
    drawing = from_html(svg)[0]
    drawing.set("viewBox", drawing.attrib.pop("viewbox"))  # the parser knows no capitals
    return Blocks.of(new("figure", drawing, new("figcaption", title), class_="chart"))
