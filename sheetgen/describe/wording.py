"""A character's cells, picks and history in words, the same on a sheet, a card and the screen."""

from collections.abc import Iterator
from typing import NamedTuple

from sheetgen.character.character import Advance, Choice
from sheetgen.character.stats import Stats
from sheetgen.describe import grids
from sheetgen.describe.phrases import adds_text, sentences_of, with_bonus
from sheetgen.formulas.words import signed
from sheetgen.game import hits
from sheetgen.game.fields import Column
from sheetgen.game.items import Cell, Skill
from sheetgen.language import _, date_text


class NamedText(NamedTuple):
    """A name, and a line about it."""

    name: str
    text: str


class Logged(NamedTuple):
    """One line of a character's history."""

    date: str
    change: str
    note: str


def cell_text(stats: Stats, cell: Cell | None, column: Column) -> str:
    """Return a cell as it prints, or nothing if it is empty."""
    return "" if cell is None else column.kind.text(cell, column, stats.game)


def cell_about(cell: Cell | None, column: Column) -> str:
    """Return what the game says of a cell's value, such as the text of a choice."""
    return "" if cell is None else column.kind.about(cell, column)


def target_of(stats: Stats, cell: Cell | Choice | None) -> str:
    """Return the number to roll against, for a cell that names a rating or a pick with a bonus."""
    target = None
    if isinstance(cell, Skill):
        target = stats.line_for(cell).target
    elif isinstance(cell, Choice) and cell.rating in stats.lines:
        targets = stats.lines[cell.rating].targets
        target = next((own.target for own in targets if own.name == cell.name), None)
    return "" if target is None else signed(target)


def picked_in_a_line(stats: Stats, picked: Choice) -> NamedText:
    """Say what a pick does: its bonus, its own columns, its benefit, its effects and its needs."""
    game, bonus = stats.game, ""
    if picked.rating:
        line, total = stats.lines.get(picked.rating), target_of(stats, picked)
        bonus = with_bonus(line.name if line else game.name_of(picked.rating), picked.bonus)
        bonus += f" = {total}." if total else "."
    cells = ", ".join(_own_cells(stats, picked))
    text = sentences_of(
        bonus,
        cells and f"{cells.removesuffix('.')}.",
        picked.benefit,
        picked.adds and f"{adds_text(game, picked.adds)}.",
        picked.requires and _("Requires {condition}.", condition=", ".join(picked.requires)),
    )
    return NamedText(picked.name, text)


def _own_cells(stats: Stats, picked: Choice) -> Iterator[str]:
    """Yield the cells of the columns that the game gives this kind of pick, such as its traits."""
    for key, column in stats.game.picks[picked.pick].columns.items():
        if said := cell_text(stats, picked.cells.get(key), column):
            yield f"{column.name} {said}" if column.kind.numeric else said


def packages(stats: Stats) -> dict[str, NamedText]:
    """Return each package's name with the options taken from it, by the package's id."""
    taken = stats.character.taken
    entries = {}
    for package in (each.package for each in taken):
        options = (each.option.name for each in taken if each.package is package)
        entries[package.id] = NamedText(package.name, ", ".join(options))
    return entries


def exceptions(stats: Stats) -> list[NamedText]:
    """List what is waived for a character, and why."""
    return [NamedText(waiver.name, waiver.reason) for waiver in stats.character.exceptions]


def history(stats: Stats) -> list[Logged]:
    """List a character's advances, in the order of its file."""
    return [
        Logged(date_text(advance.date), ", ".join(_changes(stats, advance)), advance.note)
        for advance in stats.character.advances
    ]


def _changes(stats: Stats, advance: Advance) -> Iterator[str]:
    """Yield each thing that one advance did."""
    game = stats.game
    if picked := advance.picked:
        pick = game.picks[picked.pick]
        under = stats.lines.get(picked.rating) if pick.bonus is not None else None
        yield f"{pick.name}: " + (f"{under.name} ({picked.name})" if under else picked.name)
    if advance.rating:
        name = stats.lines[advance.rating].name
        yield with_bonus(name, advance.gain) if advance.gain else _("Learned {name}", name=name)
    if advance.event:
        yield advance.event
    if advance.found:
        yield _("Found {name}", name=advance.found)
    if advance.lost:
        yield _("Lost {name}", name=advance.lost)
    if advance.experience:
        name = game.experience.name if game.experience else _("Experience")
        yield with_bonus(name, advance.experience)


def hit_grids(stats: Stats) -> list[grids.Grid]:
    """List the bands of each armour that a character wears, and of its own body."""
    game, character, rule = stats.game, stats.character, stats.game.hit_locations
    if not rule:
        return []
    cells = ((game.fields[key], cell) for key, cell in character.cells.items())
    bodies = (hits.own_body(game, field, cell) for field, cell in cells if hits.holds_parts(field))
    worn = (armor for armor in character.things.get(rule.armor, ()) if not armor.stowed)
    return [grids.hit_bands(rule, armor) for armor in (*worn, *bodies)]
