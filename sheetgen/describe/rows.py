"""A character's things as rows of words: weapons, armour, attacks and hit locations.

Cards, the screen and the terminal all set out these same rows, each in its own way.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sheetgen.character.stats import Stats
from sheetgen.describe import wording
from sheetgen.describe.summary import adds_text
from sheetgen.formulas.words import signed
from sheetgen.game.fields import Column, Field
from sheetgen.game.game import Game
from sheetgen.game.items import Cell, Item, Skill
from sheetgen.language import _, lowered
from sheetgen.names import to_id

BLANK = "____"  # stands for a value that couldn't be read, and is to be written in

# Columns that every game may have, which need no label in a line of text.
_SKILL, _CHANCE, _DAMAGE, _NOTE = "skill", "chance", "damage", "note"


class ThingCell(NamedTuple):
    """What a thing has in one column."""

    column: Column
    text: str  # empty, if it has nothing
    target: str = ""  # the number that its owner rolls against, if the cell names a rating
    about: str = ""  # what the game says of this value
    is_default: bool = False
    is_plain: bool = False  # whether it makes sense without its column's name

    @property
    def is_roll(self) -> bool:
        """Whether it gives the number to roll against when the thing is used."""
        is_chance = self.column.id == _CHANCE and bool(self.text) and not self.is_default
        return is_chance or bool(self.target)

    @property
    def is_damage(self) -> bool:
        return self.column.id == _DAMAGE or self.column.kind == "dice"

    @property
    def is_harm(self) -> bool:
        """Whether it is the damage, the pool that this comes off, or a roll made in its place."""
        return self.is_damage or self.column.kind == "pool" or bool(self.column.check)

    @property
    def phrase(self) -> str:
        """The cell as part of a line, such as "size M" or "Firearms 60"."""
        label = "" if self.is_plain else lowered(self.column.name)
        about = f"({self.about})" if self.about else ""
        return " ".join(filter(None, [label, self.text, self.target, about]))


class ThingRow(NamedTuple):
    """One thing, with a cell for each column of its list."""

    name: str
    cells: tuple[ThingCell, ...]
    effects: str = ""  # what it adds to ratings: "Stealth −10"
    is_stowed: bool = False

    @property
    def title(self) -> str:
        """Its name, and whether it is stowed."""
        return _("{name} (stowed)", name=self.name) if self.is_stowed else self.name

    @property
    def roll(self) -> str:
        """The number that its owner rolls against to use it, if there is one."""
        return next((cell.target or cell.text for cell in self.cells if cell.is_roll), "")

    @property
    def is_attack(self) -> bool:
        """Whether it is at hand, and its list is one of things that do damage."""
        return not self.is_stowed and any(cell.is_damage for cell in self.cells)

    @property
    def line(self) -> str:
        """All that there is to say of it but its name: "2d10 Body, dodge with Athletics"."""
        return _joined(self.cells, self.effects)

    @property
    def line_after_roll(self) -> str:
        """The same without its roll, for a place where that stands apart."""
        roll = next((cell for cell in self.cells if cell.is_roll), None)
        return _joined((cell for cell in self.cells if cell is not roll), self.effects)

    @property
    def harm(self) -> str:
        """Only what a hit with it does: "2d10 Body", or "lethality 10%"."""
        return _joined(cell for cell in self.cells if cell.is_harm)

    @property
    def details(self) -> str:
        """What is the same of it in anybody's hands: "size M, range 10/20"."""
        return _joined((c for c in self.cells if not (c.is_harm or c.is_roll)), self.effects)


def _joined(cells: Iterable[ThingCell], effects: str = "") -> str:
    """Run cells together in a line, leaving out those that say nothing."""
    said = (cell for cell in cells if cell.text and not cell.is_default)
    text = "".join(cell.column.kind.joint + cell.phrase for cell in said)
    if effects:
        text += f", {effects}"
    return text.lstrip(", ")


class LocationRow(NamedTuple):
    """One place where a character can be hit. Its numbers are None where they aren't known."""

    name: str
    words: tuple[str, ...]  # such as the roll that hits it
    numbers: tuple[str, ...]  # such as its armour
    full: int | None  # its hit points
    left: int | None
    least: int = 0

    @property
    def full_text(self) -> str:
        return BLANK if self.full is None else signed(self.full)

    @property
    def span(self) -> str:
        """Its hit points, and how far they can fall if that is below zero: "5 to −5"."""
        return span_text(self.full_text, self.least)


class LocationTable(NamedTuple):
    """A character's hit locations, with the headings of the columns."""

    title: str
    word_heads: tuple[str, ...]
    number_heads: tuple[str, ...]
    wounds_head: str
    rows: tuple[LocationRow, ...]


def span_text(full: str, least: int) -> str:
    """Say a pool's size, with its lowest value if that is below zero."""
    return _("{low} to {high}", low=full, high=signed(least)) if least < 0 else full


def thing_rows(stats: Stats, field: Field) -> list[ThingRow]:
    """Return a row for each thing that a character has in one list."""
    # In a list that only NPCs have, a rating that this one lacks is the players' to roll.
    return [
        thing_row(stats, item, field.columns, players_may_roll=field.used_by == "npcs")
        for item in stats.character.things.get(field.id, ())
    ]


def thing_row(
    stats: Stats, item: Item, columns: Mapping[str, Column], *, players_may_roll: bool = False
) -> ThingRow:
    """Put one thing into words, with its owner's numbers."""

    def is_owners_roll(key: str, cell: Cell | None) -> bool:
        if not isinstance(cell, Skill):
            return False
        return not players_may_roll or key == _SKILL or cell.id in stats.character.ratings

    cells = []
    for key, column in columns.items():
        cell = item.cells.get(key)
        is_only_text = column.kind.free and columns.keys() <= {key, _NOTE}  # an ability's effect
        cells.append(
            ThingCell(
                column=column,
                text=wording.cell_text(stats, cell, column),
                target=wording.target_of(stats, cell) if is_owners_roll(key, cell) else "",
                about=wording.cell_about(cell, column),
                is_default=cell == column.default,
                is_plain=column.kind.bare or key in (_SKILL, _NOTE) or is_only_text,
            )
        )
    return ThingRow(item.name, tuple(cells), adds_text(stats.game, item.adds), item.stowed)


def location_fields(game: Game, *, npc: bool) -> list[Field]:
    """Return the lists whose rows everyone has, and that have a number which goes down in play."""
    return [
        field
        for field in game.fields_of(npc=npc)
        if field.id in game.fixed_rows and any(c.kind.numeric for c in field.columns.values())
    ]


def location_tables(stats: Stats) -> list[LocationTable]:
    """Return a character's hit locations, if the game has any."""
    fields = location_fields(stats.game, npc=stats.character.is_npc)
    return [_location_table(stats, field) for field in fields if field.id in stats.character.things]


def _location_table(stats: Stats, field: Field) -> LocationTable:
    """Sort a list's columns into words, numbers and wounds. One that no row fills is left out."""
    items = stats.character.things[field.id]
    numeric = [column for column in field.columns.values() if column.kind.numeric]
    wounds = field.columns[field.pool.column] if field.pool else numeric[-1]
    filled = {key for item in items for key in item.cells}
    words = [c for c in field.columns.values() if not c.kind.numeric and c.id in filled]
    numbers = [c for c in numeric if c is not wounds and (c.id in filled or c.formula)]

    def row(item: Item) -> LocationRow:
        """Put one location into words, with what is left of its hit points."""

        def text(column: Column) -> str:
            return wording.cell_text(stats, item.cells.get(column.id), column)

        pool = stats.pools.get(f"{field.id}.{item.id or to_id(item.name)}")
        full = item.numbers.get(wounds.id)
        return LocationRow(
            name=item.name,
            words=tuple(map(text, words)),
            numbers=tuple(text(column) or BLANK for column in numbers),
            full=full,
            left=pool.left if pool else full,
            least=pool.least if pool else 0,
        )

    return LocationTable(
        title=field.name,
        word_heads=tuple(column.name for column in words),
        number_heads=tuple(column.name for column in numbers),
        wounds_head=wounds.name,
        rows=tuple(map(row, items)),
    )
