"""One tab of a spreadsheet, whatever kind of file it came from."""

from typing import Any, NamedTuple

TEXT_SUFFIXES = (".csv", ".tsv")
SPREADSHEET_SUFFIXES = (*TEXT_SUFFIXES, ".xlsx", ".xlsm", ".ods")
MOST_COLUMNS = 16_384  # that any spreadsheet has


class FormattedValue(NamedTuple):
    """A cell whose format makes its value look otherwise: 4 as +4, or 3 as 3 gp."""

    value: Any
    text: str

    def __str__(self) -> str:
        return self.text


class FormulaError(str):
    """A cell whose formula has no result. Its text is the error, such as #REF!, in any language."""

    __slots__ = ()


NEVER_WORKED_OUT = FormulaError("never worked out")  # as when a program wrote the file


class CellGrid(NamedTuple):
    """A tab's cells, row by row. An empty cell is "", and a row may stop short."""

    name: str
    rows: list[list[Any]]
    hidden_rows: set[int]  # from 0
    hidden_columns: set[int]

    def merge(self, top: int, bottom: int, column: int) -> None:
        """Copy a cell that is merged down a column into each of its rows that isn't empty."""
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
        """Take so many from what is left, or raise OverflowError."""
        self.left -= cells
        if self.left < 0:
            raise OverflowError
