"""The party side by side: a column for each character."""

from collections.abc import Iterator
from typing import NamedTuple

from sheetgen.character.stats import Stats
from sheetgen.describe import wording
from sheetgen.documents.copyfit import lines
from sheetgen.formulas.words import signed
from sheetgen.game.game import Game
from sheetgen.language import _

_LABEL = 10  # ems, as in screen.css


class Row(NamedTuple):
    label: str
    cells: list[str]
    kind: str = "rating"  # or heading, target, text

    @property
    def best(self) -> str:
        """What the one who is best at it has, if anybody is better than another."""
        numbers = [int(cell) for cell in self.cells if cell.isdecimal()]
        return str(max(numbers)) if self.kind == "rating" and len(set(numbers)) > 1 else ""


class Rows(NamedTuple):
    """Those that stay together."""

    rows: list[Row]
    cell_width: float  # in ems

    def narrowest(self, size: float) -> float:
        return (_LABEL + self.cell_width * len(self.rows[0].cells)) * size

    def height(self, size: float, width: float) -> float:
        across = (width - _LABEL * size) / len(self.rows[0].cells) - size / 2
        texts = ([lines(cell, size, across) for cell in row.cells] for row in self.rows)
        counts = (
            max(1, lines(row.label, size, _LABEL * size), *cells)
            for row, cells in zip(self.rows, texts, strict=True)
        )
        return sum(count * 1.2 + 0.16 for count in counts) * size


def party_rows(game: Game, party: list[Stats]) -> list[Rows]:
    words = (word for stats in party for word in stats.character.name.split())
    width = min(max(4, 0.68 * max(map(len, words), default=0) + 0.6), 8)
    sections = [(_("Pools"), [list(_values(party, key)) for key in game.pools])]
    for group in game.ratings.values():
        keys = dict.fromkeys(line.id for stats in party for line in stats.groups[group.id])
        sections += [(group.name, [list(_values(party, k)) for k in keys if k not in game.pools])]
    derived = [list(_values(party, key)) for key in game.derived if key not in game.pools]
    sections += [(_("Derived"), derived), (_("Also"), [[row] for row in _others(game, party)])]
    blocks = []
    for title, found in sections:
        for index, rows in enumerate(filter(None, found)):
            heading = [] if index else [Row(title, [""] * len(party), "heading")]
            blocks.append(Rows([*heading, *rows], width))
    return blocks or [Rows([Row("", [""] * len(party))], width)]


def _values(party: list[Stats], key: str) -> Iterator[Row]:
    found, derived = [stats.lines.get(key) for stats in party], party[0].game.derived
    cells = [signed(line.value) if line and line.value is not None else "" for line in found]
    if any(cells):
        yield Row(next(line.name for line in found if line), cells)
    if any(notes := [line.note if line and key not in derived else "" for line in found]):
        yield Row("", notes, "text")
    for name in dict.fromkeys(target.name for line in found if line for target in line.targets):
        held = [[t for t in line.targets if t.name == name] if line else [] for line in found]
        yield Row(name, [signed(some[0].value) if some else "" for some in held], "target")


def _others(game: Game, party: list[Stats]) -> Iterator[Row]:
    for key, pick in game.picks.items():
        held = [[p.name for p in s.character.all_picked if p.pick == key] for s in party]
        if pick.bonus is None and any(held):
            yield Row(pick.name, [", ".join(names) for names in held], "text")
    for field in game.fields_of(npc=False):
        cells = [
            wording.cell_text(stats, stats.character.cells.get(field.id), field)
            or ", ".join(thing.name for thing in stats.character.things.get(field.id, ()))
            for stats in party
        ]
        if any(cells):
            yield Row(field.name, cells, "text")
