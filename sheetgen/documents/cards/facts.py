"""What is said of an NPC or a thing, on its card and in a book's stat block."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sheetgen.character.stats import Stats
from sheetgen.describe import wording
from sheetgen.describe.grids import Grid, hit_bands
from sheetgen.describe.wording import Entry
from sheetgen.documents.cards.things import Thing
from sheetgen.formulas.words import signed
from sheetgen.language import _

FEW = 8  # ratings in a group, for each to be a tile


class Figure(NamedTuple):
    """A value with its label."""

    name: str
    text: str
    note: str = ""
    style: str = ""


class Facts(NamedTuple):
    kinds: Sequence[str] = ()  # what sort it is, to stand above the name
    pools: Sequence[Figure] = ()
    tiles: Sequence[Figure] = ()
    ratings: Sequence[Figure] = ()  # to run on in a line
    grids: Sequence[Grid] = ()
    traits: Sequence[Figure] = ()  # each with its effect as the note, and its arrow as the style
    entries: Sequence[Entry] = ()


def facts_of(stats: Stats) -> Facts:
    game, npc = stats.game, stats.character
    facts = _numbers(stats)
    traits, kinds, entries = [], [], list(facts.entries)
    for field in game.fields_of(npc=npc.is_npc):
        said = wording.cell_text(stats, npc.cells.get(field.id), field)
        if said and field.kind == "choice":
            meaning = field.options[str(npc.cells[field.id])].about
            kinds.append(said if meaning and len(said) > 2 else f"{field.name} {said}")
            entries += [Entry(f"{field.name} {said}:", meaning)] if meaning else []
        elif said and (field.effect or field.arrow != "none"):
            traits.append(Figure(field.name, said, field.effect, field.arrow))
        elif said:
            entries.append(Entry(field.name, said))
        entries += [wording.thing_in_a_line(stats, t, field) for t in npc.things.get(field.id, ())]
    entries += [wording.picked_in_a_line(stats, picked) for picked in npc.picked]
    others = [Entry(_("Gear"), ", ".join(npc.gear)), Entry(_("Player"), npc.player)]
    entries += [entry for entry in others if entry.text]
    grids = wording.hit_grids(stats)
    return facts._replace(kinds=kinds, grids=grids, traits=traits, entries=entries)


def pools_of(stats: Stats) -> list[Figure]:
    lines = ((stats.lines.get(key), number) for key, number in stats.game.pool_numbers.items())
    return [
        Figure(line.name, signed(line.value), style=f"pool-{number}")
        for line, number in lines
        if line and line.value is not None
    ]


def _numbers(stats: Stats) -> Facts:
    game, npc = stats.game, stats.character
    tiles, entries = [], []
    ratings = [] if npc.base is None else [Figure(_("Base rating"), signed(npc.base))]
    for key, line in stats.lines.items():
        if line.value is None:
            continue
        value = signed(line.value)
        if key in game.derived and key not in game.pools:
            ratings.append(Figure(line.name, value, line.note))
        elif key in npc.ratings and line.note:
            entries.append(Entry(f"{line.name} {value}", line.note))
        elif key not in npc.ratings or key in game.pools:
            continue
        elif line.rating and len(game.ratings[line.rating.group].list) <= FEW:
            tiles.append(Figure(line.rating.short or line.name, value))
        else:
            ratings.append(Figure(line.name, value))
    return Facts(pools=pools_of(stats), tiles=tiles, ratings=ratings, entries=entries)


def facts_of_thing(thing: Thing) -> Facts:
    item, stats, rule = thing.item, thing.owner, thing.game.hit_locations
    if not (field := thing.game.fields.get(thing.field)):
        return labelled(_("Gear"), ())
    values = []
    for key, column in field.columns.items():
        if said := wording.cell_text(stats, cell := item.cells.get(key), column):
            target = wording.target_of(stats, cell) if stats.character.name else ""
            values.append((said, target) if target else (column.name, said))
    grids = [hit_bands(rule, item)] if rule and rule.armor == field.id else []
    return labelled(field.singular or field.name, values)._replace(grids=grids)


def labelled(kind: str, values: Sequence[tuple[str, str]]) -> Facts:
    """Short numbers are tiles, and the rest are lines."""
    short = [v for v in values if re.fullmatch(r"(?=.*\d).{1,7}", v[1]) and len(v[0]) <= 12]
    return Facts(
        kinds=[kind] if kind else [],
        tiles=[Figure(*pair) for pair in short],
        entries=[Entry(f"{name}:", text) for name, text in values if (name, text) not in short],
    )
