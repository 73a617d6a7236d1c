"""The other keys of a character that a game may define: fields, picks, pools and tracks."""

from dataclasses import field
from typing import Literal

from sheetgen.formats.nodes import Node
from sheetgen.formulas.formula import Formula
from sheetgen.game.kinds import KINDS, Kind
from sheetgen.game.record import Colour, Named, Ref, record


@record
class Answer(Named):
    """One option of a choice."""

    adds: dict[Ref, int] = field(default_factory=dict)


@record
class Column(Named):
    shorthand = "kind"
    kind: Kind = KINDS["text"]
    default: int | None = None
    min: Formula | None = None
    max: Formula | None = None
    options: dict[str, Answer] = field(default_factory=dict)
    formula: Formula | None = None
    signed: bool = False


@record
class Field(Column):
    singular: str = ""
    used_by: Literal["all", "characters", "npcs"] = "all"
    columns: dict[str, Column] = field(default_factory=dict)
    rows: Node | None = None  # read into Game.rows, once the rest of the game is known
    slots: Formula | None = None
    single: bool = False
    effect: str = ""
    arrow: Literal["none", "up", "down"] = "none"


@record
class Pick(Named):
    singular: str = ""
    of: Ref | None = None
    count: Formula | None = None
    cost: int = 0  # of each, unless it gives its own
    bonus: int | None = None  # if the game fixes it, picks are written Skill (Speciality)


@record
class Pool(Named):
    colour: Colour | None = None


@record
class Boxes(Named):
    shorthand = "count"
    count: int


@record
class Track(Named):
    boxes: dict[str, Boxes] = field(default_factory=dict)
