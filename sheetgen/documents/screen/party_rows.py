"""What the screen says of the party: rows of a table that has a column for each character."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from markupsafe import Markup

from sheetgen.character.lines import Line
from sheetgen.character.stats import Stats
from sheetgen.describe import wording
from sheetgen.describe.rows import LocationRow, location_fields, location_tables, thing_rows
from sheetgen.documents.cards.facts import FEW, rated
from sheetgen.formulas.words import signed
from sheetgen.game.fields import Field, Track
from sheetgen.game.game import Game
from sheetgen.game.ratings import Group
from sheetgen.language import _

_LISTED_TOGETHER = 10  # ratings that only one character has, in one cell
_LEAST_SHARED = 3  # ratings that are the same for everyone, to be worth one row for them all


class PartyRow(NamedTuple):
    """One row. A heading has no cells, and nor has a row whose `wide` text runs across them."""

    label: str
    cells: Sequence[str] = ()
    kind: Literal["rating", "target", "text", "heading", "wide", "secret"] = "rating"
    wide: Markup = Markup()

    @property
    def best(self) -> str:
        """The cell of whoever is best at a rating, if anybody is better than another."""
        numbers = {int(cell) for cell in self.cells if cell.isdecimal()}
        return str(max(numbers)) if self.kind == "rating" and len(numbers) > 1 else ""


class PartySection(NamedTuple):
    """Rows under one heading. Each group of them, such as a skill and its notes, stays together."""

    title: str
    groups: list[list[PartyRow]]


def party_sections(game: Game, party: Sequence[Stats]) -> list[PartySection]:
    """Return all that the party has to show, but for its secrets."""
    on_tracks = {mark.id for stats in party for pool in stats.pools.values() for mark in pool.marks}
    derived = [
        key
        for key, value in game.derived.items()
        if value.print and key not in game.pools and key not in on_tracks
    ]
    pools = [[*_value_rows(party, key), *_mark_rows(party, key)] for key in game.pools]
    sections = [
        PartySection("", _each_alone(_package_rows(party))),
        PartySection(_("Pools"), pools + _each_alone(_track_rows(game, party))),
        *_location_sections(party),
        *(section for group in game.ratings.values() for section in _group_sections(party, group)),
        PartySection(_("Derived"), [list(_value_rows(party, key)) for key in derived]),
        PartySection(_("Also"), _each_alone(_other_rows(game, party))),
    ]
    filled = (PartySection(title, list(filter(None, groups))) for title, groups in sections)
    return [section for section in filled if section.groups]


def _each_alone(rows: Iterable[PartyRow]) -> list[list[PartyRow]]:
    """Make a group of each row that has anything in it."""
    return [[row] for row in rows if any(row.cells)]


def _left_of(left: int | None, whole: int | None) -> str:
    """Say what is left of a pool: "3 of 6", or just "6" if it is whole."""
    if whole is None:
        return ""
    if left is None or left == whole:
        return signed(whole)
    return _("{left} of {whole}", left=signed(left), whole=signed(whole))


def _value_text(stats: Stats, line: Line | None) -> str:
    """Return a character's value, or what is left of it if it is spent in play."""
    if not line:
        return ""
    keys = (line.id, *(f"{group}.{line.id}" for group in stats.groups))
    pool = next((stats.pools[key] for key in keys if key in stats.pools), None)
    if not pool or pool.left == pool.full:
        return rated(line)
    return _left_of(pool.left, pool.most)


def _value_rows(party: Sequence[Stats], key: str) -> Iterator[PartyRow]:
    """Yield a value's row, then one for its notes, and one for each speciality under it."""
    lines = [stats.lines.get(key) for stats in party]
    held = [line for line in lines if line]
    cells = [_value_text(stats, line) for stats, line in zip(party, lines, strict=True)]
    if any(cells):
        yield PartyRow(held[0].name, cells)
    if key not in party[0].game.derived and any(line.note for line in held):
        yield PartyRow("", [line.note if line else "" for line in lines], "text")
    targets = [{one.name: one for one in line.targets} if line else {} for line in lines]
    for name in dict.fromkeys(name for own in targets for name in own):
        cells = [signed(own[name].target or 0) if name in own else "" for own in targets]
        yield PartyRow(name, cells, "target")


def _mark_rows(party: Sequence[Stats], key: str) -> Iterator[PartyRow]:
    """Yield a row for each value that is shown on a pool's track, as it stands now."""
    marks = [
        {mark.name: signed(mark.value) for mark in stats.pools[key].marks}
        if key in stats.pools
        else {}
        for stats in party
    ]
    yield from _rows_by_label(marks, "target")


def _rows_by_label(
    cells: list[dict[str, str]], kind: Literal["rating", "target", "text"]
) -> Iterator[PartyRow]:
    """Yield a row for each label that anybody has, given each character's cells by label."""
    for label in dict.fromkeys(label for own in cells for label in own):
        yield PartyRow(label, [own.get(label, "") for own in cells], kind)


def _package_rows(party: Sequence[Stats]) -> Iterator[PartyRow]:
    taken = [{one.name: one.text for one in wording.packages(stats).values()} for stats in party]
    return _rows_by_label(taken, "text")


def _track_rows(game: Game, party: Sequence[Stats]) -> Iterator[PartyRow]:
    """Yield what is ticked on each track, and how far each repeated roll has gone."""
    for track in game.tracks.values():
        yield PartyRow(track.name, [", ".join(_ticked(stats, track)) for stats in party], "text")
    for key, repeat in game.repeats.items():
        if key not in game.pools:
            counts = [str(stats.character.current.get(key) or "") for stats in party]
            yield PartyRow(repeat.name, counts, "text")


def _ticked(stats: Stats, track: Track) -> Iterator[str]:
    """Yield the name of each of a track's rows that has a tick, with how many if it has room."""
    current = stats.character.current
    if said := current.get(track.id):
        yield str(said)
    for key, boxes in track.boxes.items():
        if count := current.get(f"{track.id}.{key}"):
            yield boxes.name if boxes.count == 1 else f"{boxes.name} {count}"


def _location_sections(party: Sequence[Stats]) -> Iterator[PartySection]:
    """Yield the hit locations, each cell with its numbers in a row: "2 / 3 of 6"."""

    def cell(row: LocationRow) -> str:
        return " / ".join([*row.numbers, _left_of(row.left, row.full)])

    everyones = [{table.title: table for table in location_tables(stats)} for stats in party]
    for title, table in {title: t for own in everyones for title, t in own.items()}.items():
        cells = [
            {row.name: cell(row) for row in own[title].rows} if title in own else {}
            for own in everyones
        ]
        heads = " / ".join([*table.number_heads, table.wounds_head])
        yield PartySection(f"{title}: {heads}", _each_alone(_rows_by_label(cells, "rating")))


def _group_sections(party: Sequence[Stats], group: Group) -> list[PartySection]:
    """Return a group's ratings. If many belong to one character only, each one's are listed."""
    everyones = [
        [line for line in stats.groups[group.id] if line.id not in stats.game.pools]
        for stats in party
    ]
    holders = Counter(line.id for lines in everyones for line in lines)
    their_own = [
        [line for line in lines if holders[line.id] == 1 and _can_be_listed(line)]
        for lines in everyones
    ]
    are_few = not group.open and sum(map(len, their_own)) <= len(party)
    if len(party) == 1 or are_few:
        their_own = [[] for _stats in party]
    listed = {line.id for lines in their_own for line in lines}
    shared = [list(_value_rows(party, key)) for key in holders if key not in listed]
    if len(party) > 1 and len(group.list) > FEW:
        shared = _with_the_alike_in_one_row(shared)

    columns = [
        [f"{line.name}\u00a0{_value_text(stats, line)}" for line in lines]
        for stats, lines in zip(party, their_own, strict=True)
    ]
    lists = (
        PartyRow("", ["\n".join(own[start : start + _LISTED_TOGETHER]) for own in columns], "text")
        for start in range(0, max(map(len, columns)), _LISTED_TOGETHER)
    )
    title = _("{group} of their own", group=group.name) if shared else group.name
    return [PartySection(group.name, shared), PartySection(title, _each_alone(lists))]


def _can_be_listed(line: Line) -> bool:
    """Whether a rating needs no rows under it, and isn't just a kind that has no speciality yet."""
    is_bare_kind = line.rating and line.rating.specialised and line.rating.id == line.id
    return not (line.note or line.targets or (is_bare_kind and not line.raised))


def _with_the_alike_in_one_row(groups: list[list[PartyRow]]) -> list[list[PartyRow]]:
    """Gather the ratings at which nobody differs into a last row, since they need no comparing."""

    def is_alike(row: PartyRow) -> bool:
        # Whoever has a speciality has no cell for its kind, which still starts from the same 0.
        return len(set(row.cells)) == 1 or set(row.cells) == {"", "0"}

    alike = [rows for rows in groups if len(rows) == 1 and is_alike(rows[0])]
    if len(alike) < _LEAST_SHARED:
        return groups
    said = ", ".join(f"{row.label}\u00a0{max(row.cells)}" for [row] in alike)
    others = [rows for rows in groups if rows not in alike]
    return [*others, [PartyRow(_("Everyone"), kind="wide", wide=Markup.escape(said))]]


def _other_rows(game: Game, party: Sequence[Stats]) -> Iterator[PartyRow]:
    """Yield the picks and the fields by name. Picks that give a bonus are under their rating."""
    for key, pick in game.picks.items():
        if pick.bonus is None:
            cells = [
                ", ".join(one.name for one in stats.character.all_picked if one.pick == key)
                for stats in party
            ]
            yield PartyRow(pick.name, cells, "text")
    located = location_fields(game, npc=False)
    for field in game.fields_of(npc=False):
        if field not in located:
            yield PartyRow(field.name, [_field_text(stats, field) for stats in party], "text")


def _field_text(stats: Stats, field: Field) -> str:
    """Return a field's value, or the names of its things."""
    cell = stats.character.cells.get(field.id)
    said = (
        "\n".join(map(str, cell)) if type(cell) is tuple else wording.cell_text(stats, cell, field)
    )
    return said or ", ".join(row.title for row in thing_rows(stats, field))
