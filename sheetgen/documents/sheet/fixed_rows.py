"""A field whose rows everyone has. Hit locations get a figure, and room for wounds."""

from dataclasses import dataclass
from typing import Any

from sheetgen.character.stats import Stats
from sheetgen.describe import wording
from sheetgen.documents.sheet.figure import Limb, figure
from sheetgen.documents.sheet.frames import EDGES, Frame, Slot, hints_of, lines_of
from sheetgen.documents.sheet.pools import Pips, pips
from sheetgen.documents.sheet.tables import Column, Table
from sheetgen.formulas.formula import Formula
from sheetgen.formulas.words import signed
from sheetgen.game.fields import Field
from sheetgen.game.items import Item
from sheetgen.language import _, capitalised
from sheetgen.names import to_id

_FIGURE, _NOW, _ROW = 10.6, 3.4, 2
_LABEL = 6  # letters, on the figure


@dataclass(kw_only=True, eq=False, repr=False)
class Locations(Frame):
    kind = "locations"
    columns: list[Column]
    rows: list[list[Slot]]  # the last is for its present value
    tracks: list[tuple[int, int]]  # each row's length and what is left of it, if they have any
    limbs: list[Limb]

    def __post_init__(self) -> None:
        self.widths = [max(column.least, min(column.want, 8)) for column in self.columns]
        self.least = EDGES + sum(self.widths) + _NOW
        self.want = self.least + _FIGURE + 10

    def has_figure(self, width: float) -> bool:
        return width + EDGES >= self.least + _FIGURE

    def track(self, row: int, width: float) -> Pips | None:
        room = width - sum(self.widths) - _FIGURE * self.has_figure(width) - _NOW - 0.8
        longest = max((count for count, _left in self.tracks), default=0)
        if not 0 < longest <= room / 0.9:
            return None
        count, left = self.tracks[row]
        return pips(max(count, 1), min(left, count), room, longest, in_a_row=True)._replace(
            numbers=[]
        )

    def body_height(self, width: float) -> float:
        lines = (max(map(lines_of, (s.text for s in row), self.widths)) for row in self.rows)
        rows = sum(_ROW + 1.2 * (count - 1) for count in lines)
        return max(1.3 + rows, 15 * self.has_figure(width))


def fixed_rows(sheet: Stats, field: Field, *, fillable: bool) -> Frame:
    blank, usual = not sheet.character.name, sheet.game.fixed_rows[field.id]
    items = list(usual.values() if blank else sheet.character.things.get(field.id, ()))

    def slot(item: Item, key: str) -> Slot:
        """What the rules work out is printed, except on a blank sheet."""
        column, cell = field.columns[key], item.cells.get(key)
        name = f"{field.id}.{item.id or to_id(item.name)}.{key}"
        label = f"{item.name}: {column.name}"
        if isinstance(cell, Formula) or (cell is None and column.formula):
            return Slot(f"derived.{name}", label)
        return Slot(f"play.{name}" * (cell is None), label, wording.cell_text(sheet, cell, column))

    keys = [key for key in field.columns if key != "note" or any(key in i.cells for i in items)]
    rows = [[Slot("", "", item.name), *(slot(item, key) for key in keys)] for item in items]
    heads = [(capitalised(field.singular), False)]
    heads += [(field.columns[key].name, field.columns[key].kind.numeric) for key in keys]
    columns = [
        Column(name, "", [row[n].text for row in rows], 3, is_number)
        for n, (name, is_number) in enumerate(heads)
    ]
    firsts = (row[1].text if keys and len(row[1].text) <= _LABEL else "" for row in rows)
    limbs = figure({i.id or to_id(i.name): text for i, text in zip(items, firsts, strict=True)})
    shared: dict[str, Any] = {
        "keys": (field.id,),
        "title": field.name,
        "hints": hints_of(field.about),
    }
    if not limbs:
        return Table(columns=columns, given=rows, takes_more=False, **shared)
    # The last column, if it is a number that the rules work out, is what wounds come off.
    last = field.columns[keys[-1]].kind if keys else None
    is_spent = last and last.worked and last.numeric and not (blank or fillable)
    tracks = []
    for item, row in zip(items, rows, strict=True):
        key = f"{field.id}.{item.id or to_id(item.name)}"
        now, most = sheet.character.current.get(key), item.numbers.get(keys[-1], 0) if keys else 0
        label = _("{name} now", name=item.name)
        row.append(Slot(f"current.{key}", label, "" if now is None else signed(now)))
        tracks.append((most, most if now is None else int(now)))
    return Locations(
        columns=columns, rows=rows, tracks=tracks * bool(is_spent), limbs=limbs, **shared
    )
