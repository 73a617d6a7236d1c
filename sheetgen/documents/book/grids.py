"""A grid of a game's numbers as a table."""

from collections.abc import Sequence

from sheetgen.describe.grids import Grid
from sheetgen.markdown.elements import Element, new
from sheetgen.markdown.tables import table_of


def grid_table(grid: Grid) -> Element:
    def cells(texts: Sequence[str]) -> list[Element]:
        right = {"style": "text-align:right"}
        return [
            new("td", t, **({} if n < grid.text_columns else right)) for n, t in enumerate(texts)
        ]

    return table_of(cells(grid.head), map(cells, grid.rows), grid.title)
