"""Ratings, their groups, and the values that are derived from them."""

from dataclasses import field
from typing import Literal

from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import Formula
from sheetgen.game.budgets import Budget
from sheetgen.game.record import Named, Ref, record


@record
class Bounded(Named):
    """What a group sets for all of its ratings, and a rating may set for itself."""

    base: Formula | None = None
    min: Formula | None = None
    max: Formula | None = None
    max_at_creation: Formula | None = None
    roll: Dice | None = None
    learned: bool | None = None
    print: bool | None = None
    signed: bool | None = None
    base_follows: bool | None = None

    @property
    def bounds(self) -> list[Formula]:
        return [bound for bound in (self.min, self.max, self.max_at_creation) if bound]


@record
class Rating(Bounded):
    shorthand = "base"
    group: str = ""
    short: str = ""
    under: Ref | None = None
    specialised: bool = False
    mark: str = ""


@record
class Calculated(Named):
    shorthand = "formula"
    formula: Formula
    signed: bool = False


@record
class Group(Bounded):
    singular: str = ""
    advice: str = ""
    list: dict[str, Rating] = field(default_factory=dict)
    open: bool = False
    most: Formula | None = None  # how many of its own naming a new character may have
    budget: Budget | None = None
    rolled: bool = True
    odds: bool = True
    check: Ref | None = None
    columns: dict[str, Calculated] = field(default_factory=dict)
    ladder: Formula | None = None

    @property
    def has_bases(self) -> bool:
        return any(rating.base and rating.base.text != "0" for rating in self.list.values())

    @property
    def takes_new_names(self) -> bool:
        return self.open or any(r.specialised or r.learned for r in self.list.values())


@record
class Derived(Calculated):
    short: str = ""
    unit: str = ""
    print: bool = True
    used_by: Literal["all", "characters", "npcs"] = "all"
