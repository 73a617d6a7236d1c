"""What the makers of every kind of frame share."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sheetgen.character.lines import Line
from sheetgen.character.stats import Stats
from sheetgen.describe.sheet.records import Hint, SheetSlot, TableRow
from sheetgen.formulas.words import signed
from sheetgen.game.layout import FrameOptions

_NUMBERED_LINES = 10  # in a numbered list whose length the game doesn't give


class FreeLines(NamedTuple):
    """The room that a list leaves for writing."""

    lines: int
    takes_more: bool  # it also fills any spare room with lines


def is_blank(stats: Stats) -> bool:
    """Say whether this is a sheet to fill in by hand, which is of a character with no name."""
    return not stats.character.name


def number_text(value: int | str | None) -> str:
    """Return a value as it is printed, which is nothing if it is unknown."""
    return "" if value is None else signed(value)


def about_hints(about: str) -> tuple[Hint, ...]:
    """Return what a game says of something as small print, if it says anything."""
    return (Hint("", about, is_markdown=True),) if about else ()


def value_slot(stats: Stats, line: Line, table: str) -> SheetSlot:
    """Return the place for a rating or a derived value, which is saved in `table`.

    It is fixed once the character is made. So only a blank sheet leaves it to be written in, or
    one on which it could not be worked out.
    """
    derived = stats.game.derived.get(line.id)
    is_constant = derived is not None and not derived.formula.names
    if is_blank(stats) and not is_constant:
        return SheetSlot(f"{table}.{line.id}", line.name)
    if line.value is None:
        return SheetSlot(f"play.{line.id}", line.name)
    return SheetSlot("", line.name, number_text(line.value))


def free_lines(options: FrameOptions, used: int, usual: FreeLines) -> FreeLines:
    """Return the room to leave after `used` lines: as the game asks, or else the usual."""
    if options.numbered and (options.lines or usual.takes_more):  # so no line can be added later
        return FreeLines(max((options.lines or _NUMBERED_LINES) - used, 0), takes_more=False)
    if options.lines is not None and usual.takes_more:  # which brings a line of its own
        return FreeLines(max(options.lines - used - 1, 0), takes_more=True)
    return usual


def without_zeros(
    rows: Sequence[TableRow], zero_is_usual: Sequence[bool], *, is_form: bool = False
) -> tuple[TableRow, ...]:
    """Empty the zeros that say nothing: those that are a column's default, or a column of them.

    A form is read back, so it empties only those that an empty field would mean anyway.
    """
    columns = zip(*(row.cells for row in rows), strict=True)
    are_idle = [
        is_usual or (not is_form and all(_is_zero(cell) or not cell.text for cell in column))
        for is_usual, column in zip(zero_is_usual, columns, strict=False)
    ]

    def emptied(row: TableRow) -> TableRow:
        cells = (
            replace(cell, text="") if is_idle and _is_zero(cell) else cell
            for cell, is_idle in zip(row.cells, are_idle, strict=True)
        )
        return replace(row, cells=tuple(cells))

    return tuple(emptied(row) for row in rows)


def _is_zero(cell: SheetSlot) -> bool:
    return cell.text in ("0", "+0")
