"""What is said of an NPC or a character: on its card, in an encounter and in a stat block."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sheetgen.character.lines import Line
from sheetgen.character.stats import Stats
from sheetgen.describe import rows, wording
from sheetgen.describe.grids import Grid
from sheetgen.describe.rows import BLANK, LocationTable, ThingRow
from sheetgen.describe.wording import NamedText
from sheetgen.formulas.words import signed
from sheetgen.game.fields import Field
from sheetgen.language import _

FEW = 8  # ratings in a group, for each to be a tile
DERIVED = "derived"  # the style of a figure that the rules work out
_SHORTEST_KIND = 3  # letters: "Local" can stand alone, but "C" needs to be "Rank C"


class Figure(NamedTuple):
    """A value with its label."""

    name: str
    text: str
    note: str = ""
    style: str = ""  # a class in the stylesheets
    each: Sequence[str] = ()  # of a mob's members, if they were rolled
    id: str = ""
    least: int = 0  # how low a pool can go
    each_least: Sequence[int] = ()


class Facts(NamedTuple):
    """All there is to say of an NPC or a thing, sorted by how it is set."""

    kinds: Sequence[str] = ()  # what sort it is, to stand above the name
    pools: Sequence[Figure] = ()
    tiles: Sequence[Figure] = ()  # large figures, side by side
    ratings: Sequence[Figure] = ()  # to run on in a line
    grids: Sequence[Grid] = ()  # of hit bands
    locations: Sequence[Grid] = ()  # whose last column is tracked in play
    traits: Sequence[Figure] = ()  # each with its effect as the note, and its arrow as the style
    entries: Sequence[NamedText] = ()


def facts_of(stats: Stats) -> Facts:
    """Gather what an NPC's entry says, and what the game shows of every NPC. None is a secret."""
    locations = rows.location_tables(stats)
    tiles, ratings, noted_ratings = _ratings(stats)
    ratings += _derived(stats)
    pools = pools_of(stats)
    if locations and not stats.members:  # wounds go on the locations, so the pools need no room
        ratings += map(in_a_line, pools)
        pools = []
    kinds, traits, field_entries = _fields(stats)
    return Facts(
        kinds=[*(entry.text for entry in wording.packages(stats).values()), *kinds],
        pools=pools,
        tiles=tiles,
        ratings=ratings,
        grids=wording.hit_grids(stats),
        locations=[_as_grid(table) for table in locations],
        traits=traits,
        entries=[*noted_ratings, *field_entries, *_other_entries(stats)],
    )


def rated(line: Line) -> str:
    """Return a value as text, with the number to roll against if that is another: "15 (45)"."""
    if line.value is None:
        return ""
    if line.target is None or line.target == line.value:
        return signed(line.value)
    return f"{signed(line.value)} ({line.target})"


def pools_of(stats: Stats) -> list[Figure]:
    """Return each pool that a character has, at its full size."""
    figures = []
    for key, number in stats.game.pool_numbers.items():
        line = stats.lines.get(key)
        if line and (text := _text_or_blank(line, with_target=False)):
            figures.append(
                Figure(
                    name=line.name,
                    text=text,
                    note=line.dice,
                    style=f"pool-{number}",
                    each=[signed(member.lines[key].value or 0) for member in stats.members],
                    id=key,
                    least=_least(stats, key),
                    each_least=[_least(member, key) for member in stats.members],
                )
            )
    return figures


def _least(stats: Stats, pool: str) -> int:
    return stats.pools[pool].least if pool in stats.pools else 0


def attacks_of(stats: Stats) -> list[ThingRow]:
    """Return the weapons that a character has at hand, and its natural attacks."""
    fields = stats.game.fields_of(npc=stats.character.is_npc)
    return [row for field in fields for row in rows.thing_rows(stats, field) if row.is_attack]


def initiative_of(stats: Stats) -> str:
    """Return a character's initiative as text, or "" if it has none."""
    line = stats.lines.get(stats.game.fight.initiative or "")
    if line and line.value is not None:
        return signed(line.value)
    return BLANK if line and line.is_blank else ""


def actions_of(stats: Stats) -> int:
    """Return how many actions a character has in a round: one, unless the game says otherwise."""
    actions = stats.value_of(stats.game.fight.actions)
    return 1 if actions is None else actions


def in_a_line(figure: Figure, style: str = DERIVED) -> Figure:
    """Return a pool or a tile as it reads in a line of ratings, with its dice in brackets."""
    return figure._replace(note=_bracketed(figure.note), style=style)


def gear_of(stats: Stats) -> NamedText:
    return NamedText(_("Gear"), ", ".join(stats.character.gear))


def as_entry(row: ThingRow) -> NamedText:
    return NamedText(row.title, row.line)


def _text_or_blank(line: Line, *, with_target: bool = True) -> str:
    """Return a value as text; or a blank to write in, if it rests on a cell that wasn't read."""
    if line.value is None:
        return BLANK if line.is_blank else ""
    return rated(line) if with_target else signed(line.value)


def _bracketed(dice: str) -> str:
    """Return dice in brackets, with no space at which a line could break."""
    return f"({dice.replace(' ', '')})" if dice else ""


def _ratings(stats: Stats) -> tuple[list[Figure], list[Figure], list[NamedText]]:
    """Sort the ratings worth saying into tiles, those for a line, and those that have a note."""
    game, base = stats.game, stats.character.base
    tiles, in_line, noted = [], [], []
    if base is not None:
        in_line.append(Figure(_("Base rating"), signed(base)))
    for group_id, lines in stats.groups.items():
        is_small_group = len(game.ratings[group_id].list) <= FEW
        for line in lines:
            text = _text_or_blank(line)
            if not text or not _is_worth_saying(stats, line, group_id):
                continue
            if line.note:
                noted.append(NamedText(f"{line.name} {text}", line.note))
            elif line.id in game.pools:
                continue
            elif line.rating and is_small_group:
                tiles.append(Figure(line.rating.short or line.name, text, line.dice, id=line.id))
            else:
                in_line.append(Figure(line.name, text, _bracketed(line.dice), id=line.id))
    return tiles, in_line, noted


def _is_worth_saying(stats: Stats, line: Line, group_id: str) -> bool:
    """Whether a rating is this character's own, or is one that the game wants of every NPC."""
    game, character = stats.game, stats.character
    if line.id in character.ratings or line.id in character.granted or line.raised:
        return True
    kind = line.rating.id if line.rating else ""
    if line.rating and line.rating.specialised and line.id == kind:
        return False  # a wolf has no use for a combat style that it never learned
    always = {*game.npcs.show, *game.fight.defence, game.fight.initiative, *character.unread}
    return not always.isdisjoint({line.id, kind, group_id})


def _derived(stats: Stats) -> Iterator[Figure]:
    """Yield the values that the rules work out, but for the pools."""
    for line in stats.derived:
        text = _text_or_blank(line, with_target=False)
        if text and line.id not in stats.game.pools:
            note = f"{line.note} {_bracketed(line.dice)}".strip()
            yield Figure(stats.game.label(line.id), text, note, DERIVED, id=line.id)


def _fields(stats: Stats) -> tuple[list[str], list[Figure], list[NamedText]]:
    """Sort the game's fields into kinds such as "Rank C", traits, and entries."""
    character = stats.character
    located = rows.location_fields(stats.game, npc=character.is_npc)
    kinds, traits, entries = [], [], []
    for field in stats.game.fields_of(npc=character.is_npc):
        cell = character.cells.get(field.id)
        said = wording.cell_text(stats, cell, field)
        if said and field.options and not isinstance(cell, tuple):
            stands_alone = wording.cell_about(cell, field) and len(said) >= _SHORTEST_KIND
            kinds.append(said if stands_alone else f"{field.name} {said}")
        elif said and _is_trait(field):
            traits.append(Figure(field.name, said, field.effect, field.arrow))
        elif said:
            entries.append(NamedText(field.name, said))
        if field not in located:
            entries += map(as_entry, rows.thing_rows(stats, field))
    return kinds, traits, entries


def _is_trait(field: Field) -> bool:
    """Whether a field changes how others roll against its owner, as a weakness does."""
    return bool(field.effect) or field.arrow != "none"


def _other_entries(stats: Stats) -> Iterator[NamedText]:
    """Yield the picks, the spreadsheet's own columns, the gear and the player."""
    character = stats.character
    for picked in character.all_picked:  # what a pick requires mattered only when it was taken
        yield wording.picked_in_a_line(stats, replace(picked, requires=()))
    for label, text in character.extras:
        yield NamedText(f"{label}:", text)
    if character.gear:
        yield gear_of(stats)
    if character.player:
        yield NamedText(_("Player"), character.player)


def _as_grid(table: LocationTable) -> Grid:
    head = [table.title, *table.word_heads, *table.number_heads, table.wounds_head]
    body = [[row.name, *row.words, *row.numbers, row.full_text] for row in table.rows]
    return Grid(table.title, head, body, text_columns=1)
