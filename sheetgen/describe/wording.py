"""A character's fields in words, the same on a sheet, a card and the screen."""

import unicodedata
from typing import NamedTuple

from sheetgen.character.character import Choice
from sheetgen.character.stats import Stats
from sheetgen.describe import grids
from sheetgen.describe.summary import adds_text
from sheetgen.formulas.words import as_modifier, signed
from sheetgen.game import hits
from sheetgen.game.fields import Column, Field
from sheetgen.game.items import Cell, Item, Skill
from sheetgen.language import _, date_text, lowered


class Entry(NamedTuple):
    name: str
    text: str


class Logged(NamedTuple):
    date: str
    change: str
    note: str


def shortened(name: str, room: float) -> str:
    """For a running head, which can't wrap. The whole name is on the first page."""
    for length, letter in enumerate(name):
        is_wide = unicodedata.east_asian_width(letter) in "WF" or letter in "WMЖШЩЮ@mwжшщю%"
        room -= 2 if is_wide else 1.3 if letter.isupper() else 1
        if room < 0:
            return name[:length].rstrip() + "…"
    return name


def cell_text(stats: Stats, cell: Cell | None, column: Column) -> str:
    return "" if cell is None else column.kind.text(cell, column, stats.game)


def cell_about(cell: Cell | None, column: Column) -> str:
    """What the game says of it: a choice's text."""
    return "" if cell is None else column.kind.about(cell, column)


def with_bonus(name: str, bonus: int) -> str:
    return f"{name} {signed(as_modifier(bonus))}"


def target_of(stats: Stats, cell: Cell | Choice | None) -> str:
    """The number to roll against, for a cell that names a rating or for a pick with a bonus."""
    target = stats.line_for(cell).target if isinstance(cell, Skill) else None
    if isinstance(cell, Choice) and (line := stats.lines.get(cell.rating)):
        target = next((own.target for own in line.targets if own.name == cell.name), None)
    return "" if target is None else signed(target)


def thing_in_a_line(stats: Stats, item: Item, field: Field) -> Entry:
    """`2d10 Body, dodge with Athletics`"""
    text = ""
    for key, column in field.columns.items():
        cell = item.cells.get(key)
        if (said := cell_text(stats, cell, column)) and cell != column.default:
            label = (
                "" if column.kind.bare or key in ("note", "skill") else f"{lowered(column.name)} "
            )
            # In a field that only NPCs have, a rating that this one lacks is the players' to roll.
            rated = isinstance(cell, Skill) and (
                field.used_by != "npcs" or key == "skill" or cell.id in stats.character.ratings
            )
            own_roll = f" {target_of(stats, cell)}".rstrip() if rated else ""
            about = f" ({about})" if (about := cell_about(cell, column)) else ""
            text += column.kind.joint + label + said + own_roll + about
    effects = f", {adds_text(stats.game, item.adds)}" if item.adds else ""
    return Entry(item.name, (text + effects).lstrip(", "))


def picked_in_a_line(stats: Stats, picked: Choice) -> Entry:
    parts = [picked.benefit] if picked.benefit else []
    if picked.rating:
        total, slot = target_of(stats, picked), stats.lines.get(picked.rating)
        name = slot.name if slot else stats.game.name_of(picked.rating)
        parts.insert(0, f"{with_bonus(name, picked.bonus)}{total and ' = '}{total}.")
    if picked.adds:
        parts.append(f"{adds_text(stats.game, picked.adds)}.")
    if picked.requires:
        parts.append(_("Requires {condition}.", condition=", ".join(picked.requires)))
    return Entry(picked.name, " ".join(parts))


def packages(stats: Stats) -> dict[str, Entry]:
    """`Career: Hunter`, by the package's id."""
    taken = stats.character.taken
    return {
        package.id: Entry(
            package.name, ", ".join(t.option.name for t in taken if t.package is package)
        )
        for package, *_rest in taken
    }


def exceptions(stats: Stats) -> list[Entry]:
    """What is waived, and why."""
    return [Entry(waiver.name, waiver.reason) for waiver in stats.character.exceptions]


def history(stats: Stats) -> list[Logged]:
    """The advances, in the file's order."""
    log = []
    for advance in stats.character.advances:
        if picked := advance.picked:
            pick = stats.game.picks[picked.pick]
            under = stats.lines.get(picked.rating) if pick.bonus is not None else None
            change = f"{pick.name}: " + (f"{under.name} ({picked.name})" if under else picked.name)
        else:
            change = with_bonus(stats.lines[advance.rating].name, advance.gain)
        log.append(Logged(date_text(advance.date), change, advance.note))
    return log


def hit_grids(stats: Stats) -> list[grids.Grid]:
    """Of what is worn, and of one's own body."""
    game, character, rule = stats.game, stats.character, stats.game.hit_locations
    if not rule:
        return []
    cells = ((game.fields[key], cell) for key, cell in character.cells.items())
    bodies = (hits.own_body(game, field, cell) for field, cell in cells if hits.holds_parts(field))
    worn = character.things.get(rule.armor, ())
    return [grids.hit_bands(rule, armor) for armor in (*worn, *bodies)]
