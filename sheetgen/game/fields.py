"""The other keys of a character that a game may define: fields, picks, pools and tracks."""

from dataclasses import field
from typing import Literal

from sheetgen.formats.nodes import Node
from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import Formula
from sheetgen.game.columns import ColumnRules
from sheetgen.game.kinds import KINDS, Kind
from sheetgen.game.record import Colour, Named, Ref, record
from sheetgen.problems import Place


@record
class Column(ColumnRules):
    """One column of a list of things, such as a weapon's damage."""

    shorthand = "kind"
    kind: Kind = KINDS["text"]

    @property
    def is_required(self) -> bool:
        """Tell whether every thing has a cell in it, so that its row's formulas may use it."""
        return self.kind.needed and not self.check


@record
class RowPool:
    """Makes a pool of each of a field's rows, as with hit points by location."""

    shorthand = "column"
    place: Place
    column: Ref  # which holds the full value
    min: Formula | None = None
    rest: Dice | None = None


@record
class Field(Column):
    """`[fields.ID]`: a character's key that holds one cell, or with columns, a list of things."""

    singular: str = ""
    used_by: Literal["all", "characters", "npcs"] = "all"
    columns: dict[str, Column] = field(default_factory=dict)
    rows: Node | None = None  # read into Game.fixed_rows, once the rest of the game is known
    pool: RowPool | None = None
    roll: Dice | None = None  # which a new character rolls for it; its file holds the result
    slots: Formula | None = None
    single: bool = False
    effect: str = ""
    arrow: Literal["none", "up", "down"] = "none"

    @property
    def names_ratings(self) -> bool:
        return self.arrow != "none" or bool(self.effect)


@record
class Pick(Named):
    """`[picks.ID]`: a list that a character chooses, such as talents."""

    singular: str = ""
    of: Ref | None = None
    count: Formula | None = None
    cost: int = 0  # of each, unless it gives its own
    bonus: int | None = None  # if the game fixes it, picks are written Skill (Speciality)
    columns: dict[str, Column] = field(default_factory=dict)  # besides those that all picks have


@record
class PoolMark(Named):
    """A value that is shown on a pool's track, such as a breaking point. Its id is the value's."""

    reset: Formula | None = None  # its new value, once the pool has fallen to it


@record
class Pool(Named):
    """A rating or a derived value that is spent in play. Its formulas see that value as `full`."""

    colour: Colour | None = None
    min: Formula | None = None
    max: Formula | None = None
    rest: Dice | None = None
    marks: dict[str, PoolMark] = field(default_factory=dict)


@record
class Boxes(Named):
    """One row of a track."""

    shorthand = "count"
    count: int


@record
class Track(Named):
    """Boxes to tick, or with none, room to write."""

    boxes: dict[str, Boxes] = field(default_factory=dict)
    rest: Dice | None = None  # how many of each row's ticks a rest clears
