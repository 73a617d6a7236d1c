"""Prints tables in the terminal, with their text wrapped to fit."""

import re
import shutil
import sys
import textwrap
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple
from unicodedata import combining, east_asian_width

import click

from sheetgen.problems import visible
from sheetgen.terminal import echo

_MOST_WIDTH = 100
_LEAST_TEXT_WIDTH = 32  # a column of words isn't squeezed below this
_GAP = "  "
_FIGURE = re.compile(r"[-+−<>0-9.%]*")


class _TerminalColumn(NamedTuple):
    head: str
    cells: list[str]

    @property
    def has_figures(self) -> bool:
        return all(_FIGURE.fullmatch(cell) for cell in self.cells)

    @property
    def natural_width(self) -> int:
        """The width at which no cell wraps. A heading may, between its words."""
        return max(map(_width_of, [*self.cells, *self.head.split()]), default=0)


def print_wrapped(text: str) -> None:
    """Print a paragraph within the terminal's width. Its later lines are indented."""
    for paragraph in visible(text).split("\n"):
        first, *later = _wrapped(paragraph, _room() - len(_GAP))
        echo("\n".join([first, *(_GAP + line for line in later)]))


def print_table(head: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Print a table and a blank line. One too wide goes on below, with its first column again."""
    first, *others = (
        _TerminalColumn(visible(name), [" ".join(visible(str(row[index])).split()) for row in rows])
        for index, name in enumerate(head)
    )
    part = [first]
    for column in others:
        if len(part) > 1 and _total(_widths([*part, column])) > _room():
            _print_columns(part)
            part = [first]
        part.append(column)
    _print_columns(part)


def _room() -> int:
    is_terminal = sys.stdout.isatty()
    return min(shutil.get_terminal_size().columns, _MOST_WIDTH) if is_terminal else _MOST_WIDTH


def _total(widths: list[int]) -> int:
    return sum(widths) + len(_GAP) * (len(widths) - 1)


def _widths(columns: list[_TerminalColumn]) -> list[int]:
    """Return each column's width, with the widest ones narrowed until the table fits, if it can."""
    widths = [min(column.natural_width, _MOST_WIDTH) for column in columns]
    room = _room()
    while _total(widths) > room and max(widths) > _LEAST_TEXT_WIDTH:
        widths[widths.index(max(widths))] -= 1
    for index, column in enumerate(columns):  # with room to spare, headings need not wrap
        lacking = _width_of(column.head) - widths[index]
        if 0 < lacking <= room - _total(widths):
            widths[index] += lacking
    return widths


def _print_columns(columns: list[_TerminalColumn]) -> None:
    """Print columns side by side, with figures to the right."""
    widths, to_the_right = _widths(columns), [column.has_figures for column in columns]

    def lines_of(row: Sequence[str]) -> list[str]:
        cells = [_wrapped(cell, width) for cell, width in zip(row, widths, strict=True)]
        pieces = zip_longest(*cells, fillvalue="")
        return [_GAP.join(map(_padded, line, widths, to_the_right)).rstrip() for line in pieces]

    for line in lines_of([column.head for column in columns]):
        click.secho(line, bold=True)
    click.echo("─" * _total(widths))
    for row in zip(*(column.cells for column in columns), strict=True):
        click.echo("\n".join(lines_of(row)))
    click.echo()


def _wrapped(text: str, width: int) -> list[str]:
    """Break text into lines no wider than this, even if some of its letters are double width."""
    if _width_of(text) <= width:
        return [text]
    lines = textwrap.wrap(text, max(width, 1))
    if any(_width_of(line) > width for line in lines):
        lines = textwrap.wrap(text, max(width // 2, 1))
    return lines or [""]


def _padded(text: str, width: int, to_the_right: bool) -> str:
    padding = " " * (width - _width_of(text))
    return padding + text if to_the_right else text + padding


def _width_of(text: str) -> int:
    """Count the terminal's cells that text takes: two for a Chinese letter, none for an accent."""
    if text.isascii():
        return len(text)
    return sum(2 if east_asian_width(c) in "WF" else 1 for c in text if not combining(c))
