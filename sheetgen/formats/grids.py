"""One tab of a spreadsheet, whatever kind of file it came from."""

from typing import Any, NamedTuple


class Shown(NamedTuple):
    """A cell whose format makes its value look otherwise: 4 as +4, or 3 as 3 gp."""

    value: Any
    text: str

    def __str__(self) -> str:
        return self.text


class FormulaError(str):
    """Such as #REF!, in any language."""

    __slots__ = ()


class Grid(NamedTuple):
    name: str
    rows: list[list[Any]]
    hidden_rows: set[int]  # from 0
    hidden_columns: set[int]

    def merge(self, top: int, bottom: int, column: int) -> None:
        """A cell that is merged down a column belongs to each of its rows."""
        if top >= len(self.rows) or column >= len(self.rows[top]):
            return
        for row in self.rows[top + 1 : bottom + 1]:
            if any(cell != "" for cell in row):
                row += [""] * (column + 1 - len(row))
                row[column] = self.rows[top][column]


class Allowance:
    """Counts down the cells that a workbook may have, before any room is made for them."""

    def __init__(self, cells: int) -> None:
        self.left = cells

    def spend(self, cells: int) -> None:
        self.left -= cells
        if self.left < 0:
            raise OverflowError
