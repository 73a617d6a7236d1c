"""A character's fields in words, the same on a sheet, a card and the screen."""

import unicodedata
from typing import NamedTuple

from sheetgen.character.character import Choice
from sheetgen.character.stats import Stats
from sheetgen.describe import grids
from sheetgen.formulas.words import signed
from sheetgen.game.game import Column, Field
from sheetgen.game.items import Amount, Cell, Item, Skill


class Entry(NamedTuple):
    name: str
    text: str


def shortened(name: str, room: float) -> str:
    """For a running head, which can't wrap. The whole name is on the first page."""
    for length, letter in enumerate(name):
        is_wide = unicodedata.east_asian_width(letter) in "WF" or letter in "WMЖШЩЮ@mwжшщю%"
        room -= 2 if is_wide else 1.3 if letter.isupper() else 1
        if room < 0:
            return name[:length].rstrip() + "…"
    return name


def amount(given: Amount, of: str = "") -> str:
    return f"{given.value} {of}".rstrip() + (f" ({given.note})" if given.note else "")


def cell_text(sheet: Stats, cell: Cell | None, column: Column) -> str:
    game = sheet.game
    if isinstance(cell, Skill):
        name = sheet.lines[cell.id].name
        return f"{name} ({cell.speciality})" if cell.speciality else name
    if isinstance(cell, dict):
        amounts = {key: given for key, given in cell.items() if isinstance(given, Amount)}
        return ", ".join(amount(given, game.pools[key].name) for key, given in amounts.items())
    if isinstance(cell, tuple):
        return ", ".join(map(str, cell))
    if isinstance(cell, str) and column.kind in ("pool", "choice"):
        return (game.pools if column.kind == "pool" else column.options)[cell].name
    if isinstance(cell, str) and column.kind == "dice":
        return sheet.damage(cell)
    return "" if cell is None else signed(cell)


def with_bonus(name: str, bonus: int) -> str:
    return f"{name} {'−' if bonus < 0 else '+'}{abs(bonus)}"


def target_of(sheet: Stats, cell: Cell | None) -> str:
    value = sheet.line_for(cell).value if isinstance(cell, Skill) else None
    return "" if value is None else signed(value)


def thing_in_a_line(sheet: Stats, thing: Item, field: Field) -> Entry:
    """`2d10 Body, dodge with Athletics`"""
    text = ""
    for key, column in field.columns.items():
        cell = thing.cells.get(key)
        if (said := cell_text(sheet, cell, column)) and cell != column.default:
            bare = column.kind in ("dice", "pool") or key in ("note", "skill")
            label = "" if bare else f"{column.name.lower()} "
            # In a field that only NPCs have, a rating that this one lacks is the players' to roll.
            rated = isinstance(cell, Skill) and (
                field.used_by != "npcs" or cell.id in sheet.character.ratings
            )
            own_roll = f" {target_of(sheet, cell)}" if rated else ""
            text += (" " if column.kind == "pool" else ", ") + label + said + own_roll
    return Entry(thing.name, text.lstrip(", "))


def picked_in_a_line(sheet: Stats, picked: Choice) -> Entry:
    parts = [picked.benefit] if picked.benefit else []
    if picked.rating:
        line = sheet.lines[picked.rating]
        total = f" = {signed(line.value + picked.bonus)}" if isinstance(line.value, int) else ""
        parts.insert(0, f"{with_bonus(line.name, picked.bonus)}{total}.")
    if picked.requires:
        parts.append(f"Requires {', '.join(picked.requires)}.")
    return Entry(picked.name, " ".join(parts))


def hit_grids(sheet: Stats, only: str = "") -> list[grids.Grid]:
    """Of what is worn, and of one's own body; or of the one field that is named."""
    game, character, rule = sheet.game, sheet.character, sheet.game.hit_locations
    if not rule:
        return []
    columns = game.fields[rule.armor].columns
    bare: dict[str, Cell] = {k: c.default or 0 for k, c in columns.items() if c.kind == "number"}
    armors: dict[str, tuple[Item, ...]] = {rule.armor: character.things.get(rule.armor, ())}
    for key, cell in character.cells.items():
        if (field := game.fields[key]).kind == "parts":
            armors[key] = (Item(name=field.name, place=character.place, cells=bare | {key: cell}),)
    chosen = (armor for key, some in armors.items() if only in ("", key) for armor in some)
    return [grids.hit_bands(rule, armor) for armor in chosen]
