"""The party side by side: a column for each character."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from sheetgen.character.stats import Stats
from sheetgen.describe import wording
from sheetgen.documents.cards.facts import rated, tracked
from sheetgen.documents.copyfit import lines
from sheetgen.documents.screen.flow import SMALLEST
from sheetgen.formulas.words import signed
from sheetgen.game.fields import Column, Field, Track
from sheetgen.game.game import Game
from sheetgen.game.ratings import Group
from sheetgen.language import _

_LABEL = 10  # ems, as in screen.css
_LETTER = 0.68  # ems, in a name


class Row(NamedTuple):
    label: str
    cells: list[str]
    kind: str = "rating"  # or heading, target, text

    @property
    def best(self) -> str:
        """What the one who is best at it has, if anybody is better than another."""
        numbers = [int(cell) for cell in self.cells if cell.isdecimal()]
        return str(max(numbers)) if self.kind == "rating" and len(set(numbers)) > 1 else ""


_Section = tuple[str, list[list[Row]]]


class Rows(NamedTuple):
    """Those that stay together."""

    rows: list[Row]
    cell_width: float  # in ems

    def narrowest(self, size: float) -> float:
        return (_LABEL + self.cell_width * len(self.rows[0].cells)) * size

    def height(self, size: float, width: float) -> float:
        across = (width - _LABEL * size) / len(self.rows[0].cells) - size / 2
        small = {"text": max(SMALLEST, size * 0.82)}
        texts = (
            [lines(c, small.get(row.kind, size), across) for c in row.cells] for row in self.rows
        )
        counts = (
            max(
                1, lines(row.label, size, width if row.kind == "heading" else _LABEL * size), *cells
            )
            for row, cells in zip(self.rows, texts, strict=True)
        )
        return sum(count * 1.2 + 0.16 for count in counts) * size


def party_rows(game: Game, party: list[Stats]) -> list[Rows]:
    words = (word for stats in party for word in stats.character.name.split())
    width = min(max(4, _LETTER * max(map(len, words), default=0) + 0.6), 8)
    states = [list(_values(party, key)) for key in game.pools] + _each(_tracks(game, party))
    sections = [("", _each(_packages(game, party))), (_("Pools"), states)]
    for field in tracked(game, npc=False):
        numbers = [column for column in field.columns.values() if column.kind.numeric]
        title = f"{field.name}: {' / '.join(column.name for column in numbers)}"
        sections.append((title, _each(_locations(party, field, numbers))))
    sections += [section for group in game.ratings.values() for section in _group(party, group)]
    keys = [key for key, one in game.derived.items() if one.print and key not in game.pools]
    sections.append((_("Derived"), [list(_values(party, key)) for key in keys]))
    sections.append((_("Also"), _each(_others(game, party))))
    blocks = []
    for title, found in sections:
        for index, rows in enumerate(filter(None, found)):
            heading = [] if index or not title else [Row(title, [""] * len(party), "heading")]
            blocks.append(Rows([*heading, *rows], width))
    return blocks or [Rows([Row("", [""] * len(party))], width)]


def largest_names(party: list[Stats], size: float, width: float, count: int) -> float:
    """The size of type, in points, above which a word of somebody's name would be broken."""
    words = (word for stats in party for word in stats.character.name.replace("-", "- ").split())
    across = (width - _LABEL * size) / count - size / 2
    return max(SMALLEST, round(across / (_LETTER * max(map(len, words), default=1)), 1))


def by_section(blocks: list[Rows]) -> list[Rows]:
    """The same, with each section kept whole."""
    whole: list[Rows] = []
    for block in blocks:
        if not whole or block.rows[0].kind == "heading":
            whole.append(block._replace(rows=[]))
        whole[-1].rows.extend(block.rows)
    return whole


def pools_now(stats: Stats) -> dict[str, str]:
    """By each one's class in the styles."""
    numbers = stats.game.pool_numbers.items()
    return {f"pool-{n}": _present(stats, key, rated(stats.lines[key])) for key, n in numbers}


def _present(stats: Stats, key: str, whole: str) -> str:
    """What is left of it, if the character's [current] says."""
    left = stats.character.current.get(key)
    if left is None or not whole or signed(left) == whole:
        return whole
    return _("{left} of {whole}", left=signed(left), whole=whole)


def _each(rows: Iterable[Row]) -> list[list[Row]]:
    return [[row] for row in rows if any(row.cells)]


def _packages(game: Game, party: list[Stats]) -> Iterator[Row]:
    taken = [wording.packages(stats) for stats in party]
    for key, name in {key: entry.name for own in taken for key, entry in own.items()}.items():
        yield Row(name, [own[key].text if key in own else "" for own in taken], "text")


def _tracks(game: Game, party: list[Stats]) -> Iterator[Row]:
    def ticked(stats: Stats, track: Track) -> Iterator[str]:
        if said := stats.character.current.get(track.id):
            yield str(said)
        for key, boxes in track.boxes.items():
            if count := stats.character.current.get(f"{track.id}.{key}"):
                yield boxes.name if boxes.count == 1 else f"{boxes.name} {count}"

    for track in game.tracks.values():
        yield Row(track.name, [", ".join(ticked(stats, track)) for stats in party], "text")
    for key, repeat in game.repeats.items():
        counts = (key not in game.pools and s.character.current.get(key) for s in party)
        yield Row(repeat.name, [str(count or "") for count in counts], "text")


def _locations(party: list[Stats], field: Field, numbers: list[Column]) -> Iterator[Row]:
    rows = [{item.name: item for item in s.character.things.get(field.id, ())} for s in party]
    for name in dict.fromkeys(name for own in rows for name in own):
        cells = []
        for stats, item in zip(party, (own.get(name) for own in rows), strict=True):
            said = [wording.cell_text(stats, item.cells.get(c.id), c) for c in numbers if item]
            said[-1:] = [_present(stats, f"{field.id}.{item.id}", said[-1])] if item else []
            cells.append(" / ".join(said))
        yield Row(name, cells)


def _group(party: list[Stats], group: Group) -> list[_Section]:
    """If there are many ratings that only one character has, each one's are listed together."""
    own = [[line for line in s.groups[group.id] if line.id not in s.game.pools] for s in party]
    holders = Counter(line.id for some in own for line in some)
    rare = [
        [line for line in some if holders[line.id] == 1 and not (line.note or line.targets)]
        for some in own
    ]
    if len(party) == 1 or sum(map(len, rare)) <= 2 * len(party):
        rare = []
    listed = {line.id for some in rare for line in some}
    shared = [list(_values(party, key)) for key in holders if key not in listed]
    rows = (
        Row("", [f"{line.name} {rated(line)}" if line else "" for line in some], "text")
        for some in zip_longest(*rare)
    )
    title = _("{group} of their own", group=group.name) if shared else group.name
    return [(group.name, shared), (title, _each(rows))]


def _values(party: list[Stats], key: str) -> Iterator[Row]:
    found, game = [stats.lines.get(key) for stats in party], party[0].game
    cells = [rated(line) if line else "" for line in found]
    if key in game.pools:
        cells = [_present(stats, key, cell) for stats, cell in zip(party, cells, strict=True)]
    if any(cells):
        yield Row(next(line.name for line in found if line), cells)
    if any(notes := [line.note if line and key not in game.derived else "" for line in found]):
        yield Row("", notes, "text")
    for name in dict.fromkeys(target.name for line in found if line for target in line.targets):
        held = [[t for t in line.targets if t.name == name] if line else [] for line in found]
        yield Row(name, [signed(some[0].target or 0) if some else "" for some in held], "target")


def _others(game: Game, party: list[Stats]) -> Iterator[Row]:
    for key, pick in game.picks.items():
        held = [[p.name for p in s.character.all_picked if p.pick == key] for s in party]
        if pick.bonus is None:
            yield Row(pick.name, [", ".join(names) for names in held], "text")
    for field in game.fields_of(npc=False):
        cells = [
            wording.cell_text(stats, stats.character.cells.get(field.id), field)
            or ", ".join(thing.name for thing in stats.character.things.get(field.id, ()))
            for stats in party
        ]
        if field not in tracked(game, npc=False):
            yield Row(field.name, cells, "text")
