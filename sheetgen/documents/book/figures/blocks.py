"""Grids and drawings as the blocks that a chapter holds."""

from collections.abc import Sequence

from sheetgen.describe.grids import Grid
from sheetgen.markdown.elements import Element, from_html, new
from sheetgen.markdown.formulas import Blocks
from sheetgen.markdown.tables import table_of


def grid_table(grid: Grid) -> Element:
    def cells(texts: Sequence[str]) -> list[Element]:
        right = {"style": "text-align:right"}
        return [
            new("td", t, **({} if n < grid.text_columns else right)) for n, t in enumerate(texts)
        ]

    return table_of(cells(grid.head), map(cells, grid.rows), grid.title)


def tables(*grids: Grid) -> Blocks:
    return Blocks.of(*map(grid_table, grids))


def picture(title: str, svg: str) -> Blocks:
    drawing = from_html(svg)[0]
    drawing.set("viewBox", drawing.attrib.pop("viewbox"))  # the parser knows no capitals
    return Blocks.of(new("figure", drawing, new("figcaption", title), class_="chart"))
