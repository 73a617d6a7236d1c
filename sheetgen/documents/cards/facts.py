"""What is said of an NPC or a thing, on its card and in a book's stat block."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sheetgen.character.stats import Line, Stats
from sheetgen.describe import wording
from sheetgen.describe.grids import Grid, hit_bands
from sheetgen.describe.summary import adds_text
from sheetgen.describe.wording import Entry
from sheetgen.documents.cards.things import Thing
from sheetgen.formulas.words import signed
from sheetgen.game.fields import Field, Pick
from sheetgen.game.game import Game
from sheetgen.language import _
from sheetgen.load.character.items import pick_columns

FEW = 8  # ratings in a group, for each to be a tile
_FIGURE = re.compile(r"[-+−$£€]?[dD]?[0-9]")  # how a number or dice start


class Figure(NamedTuple):
    """A value with its label."""

    name: str
    text: str
    note: str = ""
    style: str = ""
    each: Sequence[str] = ()  # of a mob's members, if they were rolled


class Facts(NamedTuple):
    kinds: Sequence[str] = ()  # what sort it is, to stand above the name
    pools: Sequence[Figure] = ()
    tiles: Sequence[Figure] = ()
    ratings: Sequence[Figure] = ()  # to run on in a line
    grids: Sequence[Grid] = ()  # of hit bands
    locations: Sequence[Grid] = ()  # whose last column is tracked in play
    traits: Sequence[Figure] = ()  # each with its effect as the note, and its arrow as the style
    entries: Sequence[Entry] = ()


def facts_of(stats: Stats) -> Facts:
    game, npc = stats.game, stats.character
    located = [field for field in tracked(game, npc=npc.is_npc) if field.id in npc.things]
    facts = _numbers(stats, tracks_pools=not located)
    kinds = [entry.text for entry in wording.packages(stats).values()]
    traits, entries = [], list(facts.entries)
    for field in game.fields_of(npc=npc.is_npc):
        said = wording.cell_text(stats, cell := npc.cells.get(field.id), field)
        if said and field.options and not isinstance(cell, tuple):
            meaning = wording.cell_about(cell, field)
            kinds.append(said if meaning and len(said) > 2 else f"{field.name} {said}")
            entries += [Entry(f"{field.name} {said}:", meaning)] if meaning else []
        elif said and (field.effect or field.arrow != "none"):
            traits.append(Figure(field.name, said, field.effect, field.arrow))
        elif said:
            entries.append(Entry(field.name, said))
        for thing in () if field in located else npc.things.get(field.id, ()):
            entries.append(wording.thing_in_a_line(stats, thing, field))
    entries += [wording.picked_in_a_line(stats, picked) for picked in npc.all_picked]
    entries += [Entry(f"{label}:", text) for label, text in npc.extras]
    others = [Entry(_("Gear"), ", ".join(npc.gear)), Entry(_("Player"), npc.player)]
    return facts._replace(
        kinds=kinds,
        grids=wording.hit_grids(stats),
        locations=[_rows_of(stats, field) for field in located],
        traits=traits,
        entries=entries + [entry for entry in others if entry.text],
    )


def rated(line: Line) -> str:
    """With the number to roll against, where that is another."""
    if line.value is None:
        return ""
    differs = line.target is not None and line.target != line.value
    return signed(line.value) + (f" ({line.target})" if differs else "")


def pools_of(stats: Stats) -> list[Figure]:
    lines = ((stats.lines.get(key), number) for key, number in stats.game.pool_numbers.items())
    return [
        Figure(line.name, signed(line.value), line.dice, f"pool-{number}", _each(stats, line))
        for line, number in lines
        if line and line.value is not None
    ]


def tracked(game: Game, *, npc: bool) -> list[Field]:
    """Fixed rows with numbers, the last of which goes down in play: hit locations."""
    fixed = (field for field in game.fields_of(npc=npc) if field.id in game.fixed_rows)
    return [field for field in fixed if any(c.kind.numeric for c in field.columns.values())]


def _each(stats: Stats, line: Line) -> list[str]:
    return [signed(member.lines[line.id].value or 0) for member in stats.members]


def _rows_of(stats: Stats, field: Field) -> Grid:
    items = stats.character.things[field.id]
    used = [c for c in field.columns.values() if any(c.id in item.cells for item in items)]
    columns = sorted(used, key=lambda column: column.kind.numeric)
    rows = [
        [item.name, *(wording.cell_text(stats, item.cells.get(c.id), c) for c in columns)]
        for item in items
    ]
    return Grid(field.name, [field.name, *(column.name for column in columns)], rows, 1)


def _numbers(stats: Stats, *, tracks_pools: bool) -> Facts:
    game, npc = stats.game, stats.character
    pools, tiles, entries = pools_of(stats), [], []
    ratings = [] if npc.base is None else [Figure(_("Base rating"), signed(npc.base))]
    for key, lines in stats.groups.items():
        for line in lines:
            is_own = line.id in npc.ratings or line.id in npc.granted or line.raised
            if line.value is None or not is_own:
                continue
            if line.note:
                entries.append(Entry(f"{line.name} {rated(line)}", line.note))
            elif line.id in game.pools:
                continue
            elif line.rating and len(game.ratings[key].list) <= FEW:
                tiles.append(Figure(line.rating.short or line.name, rated(line), line.dice))
            else:
                ratings.append(Figure(line.name, rated(line), line.dice and f"({line.dice})"))
    for line in stats.derived:
        if line.value is not None and line.id not in game.pools:
            note = f"{line.note} ({line.dice})".strip() if line.dice else line.note
            ratings.append(Figure(game.label(line.id), signed(line.value), note, "derived"))
    if not (tracks_pools or stats.members):
        ratings += [
            pool._replace(note=pool.note and f"({pool.note})", style="derived") for pool in pools
        ]
        pools = []
    return Facts(pools=pools, tiles=tiles, ratings=ratings, entries=entries)


def facts_of_thing(thing: Thing) -> Facts:
    item, stats, rule = thing.item, thing.owner, thing.game.hit_locations
    if not (field := thing.game.fields.get(thing.field) or thing.game.picks.get(thing.field)):
        return labelled(_("Gear"), ())
    tiles, entries, is_pick = [], [], isinstance(field, Pick)
    columns = pick_columns(thing.game, field) if isinstance(field, Pick) else field.columns
    for key, column in columns.items():
        said = wording.cell_text(stats, cell := item.cells.get(key), column)
        if not said or (is_pick and cell == 0):
            continue
        if stats.character.name and (target := wording.target_of(stats, cell)):
            tiles.append(Figure(said, target))
        elif column.kind.numeric or (column.kind.bare and _FIGURE.match(said) and len(said) <= 14):
            tiles.append(Figure(column.name, said))
        else:
            about = wording.cell_about(cell, column)
            entries.append(Entry(f"{column.name}:", f"{said} ({about})" if about else said))
    entries += [Entry(_("Effect") + ":", adds_text(thing.game, item.adds))] if item.adds else []
    grids = [hit_bands(rule, item)] if rule and rule.armor == field.id else []
    return Facts(kinds=[field.singular or field.name], tiles=tiles, grids=grids, entries=entries)


def labelled(kind: str, values: Sequence[tuple[str, str]]) -> Facts:
    """Short numbers are tiles, and the rest are lines."""
    short = [v for v in values if _FIGURE.match(v[1]) and len(v[1]) <= 7 and len(v[0]) <= 12]
    return Facts(
        kinds=[kind] if kind else [],
        tiles=[Figure(*pair) for pair in short],
        entries=[Entry(f"{name}:", text) for name, text in values if (name, text) not in short],
    )
