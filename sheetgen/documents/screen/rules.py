"""The frames on the screen's panels of rules: reminders, and tables."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from markupsafe import Markup

from sheetgen.character.stats import Stats
from sheetgen.describe import grids, wording
from sheetgen.describe.grids import Grid
from sheetgen.documents import prose
from sheetgen.documents.copyfit import lines, paragraphs
from sheetgen.documents.rows import in_columns
from sheetgen.documents.screen.flow import SMALLEST
from sheetgen.game.game import Game
from sheetgen.problems import Report

_MOST_ROWS = 25  # of a table in one frame


class Frame(NamedTuple):
    title: str
    text: Markup = Markup()
    grid: Grid | None = None
    aims: bool = False  # whether the grid is of hit bands

    def narrowest(self, size: float) -> float:
        return self._ems * max(SMALLEST, size * 0.75) if self.grid else 13 * size

    def table_size(self, size: float, width: float) -> float:
        """A table is a little smaller than the text, and smaller again if it is wide."""
        return round(max(SMALLEST, min(size * 0.9, width / self._ems)), 1)

    @property
    def _ems(self) -> float:
        assert self.grid
        longest = [max(map(len, column)) for column in zip(*self.grid.rows, strict=True)]
        heads = [max(map(len, str(name).split()), default=0) for name in self.grid.head]
        return sum(
            max(min(cell, 14) * 0.56, head * 0.46) + 0.6
            for cell, head in zip(longest, heads, strict=True)
        )

    def height(self, size: float, width: float) -> float:
        title = lines(self.title, size * 0.82, width, 0.68) * size * 1.1 + 22
        count = sum(lines(text, size, width, 0.48) for text in paragraphs(self.text)) * 1.2
        if self.grid:
            size = self.table_size(size, width)
            rows = (" ".join(row) for row in self.grid.rows)
            count += sum(lines(row, size, width) * 1.22 + 0.15 for row in rows)
            count += lines("  ".join(self.grid.head), size, width) * 1.1 + 0.3
        return count * size + title


def rule_frames(game: Game, report: Report) -> list[Frame]:
    tables = [grids.difficulty(check) for check in game.checks.values()]
    tables += [grids.opposed(check) for check in game.checks.values() if check.opposed]
    tables += [grids.repeated(game, repeat) for repeat in game.repeats.values()]
    tables += [grids.lookup(table) for table in game.tables.values()]
    reminders = prose.reminders(game, "screen", report)
    return [*(Frame(title, text) for title, text in reminders), *_in_pieces(tables)]


def hit_frames(game: Game, party: list[Stats]) -> list[Frame]:
    """The bands of each armour, and the party's weapons."""
    if not (rule := game.hit_locations):
        return []
    field, shelf = game.fields[rule.weapons], game.catalogue.get(rule.armor, {}).values()
    worn = [grid for stats in party for grid in wording.hit_grids(stats)]
    armors = {str(grid): grid for grid in (*worn, *(grids.hit_bands(rule, a) for a in shelf))}
    frames = [Frame(grid.title, grid=grid, aims=True) for grid in armors.values()]
    carried = ((s, thing) for s in party for thing in s.character.things.get(field.id, ()))
    weapons = dict.fromkeys(wording.thing_in_a_line(s, thing, field) for s, thing in carried)
    said = Markup().join(Markup("<p><b>{}:</b> {}</p>").format(*weapon) for weapon in weapons)
    return [*frames, Frame(field.name, said)] if frames and said else frames


def _in_pieces(tables: Iterable[Grid]) -> Iterator[Frame]:
    for grid in (_folded(grid) for grid in tables if grid.rows):
        for rows in in_columns(grid.rows, -(-len(grid.rows) // _MOST_ROWS)):
            yield Frame(grid.title, grid=grid._replace(rows=rows))


def _folded(grid: Grid) -> Grid:
    """A long table of short pairs has its second half beside its first."""
    if len(grid.head) != 2 or len(grid.rows) <= 12 or any(len("".join(r)) > 22 for r in grid.rows):
        return grid
    halves = zip_longest(*in_columns(grid.rows, 2), fillvalue=["", ""])
    return Grid(grid.title, [*grid.head] * 2, [[*left, *right] for left, right in halves], 4)
