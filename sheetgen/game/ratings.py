"""Ratings, their groups, and the values that are derived from them."""

from dataclasses import field
from typing import Literal

from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import Formula
from sheetgen.game.budgets import Budget
from sheetgen.game.record import Named, Ref, record


@record
class Bounded(Named):
    """What a group sets for all of its ratings, and a rating may set for itself.

    On a rating, None means "as its group has it", until loading copies the group's value in.
    """

    base: Formula | None = None
    min: Formula | None = None
    max: Formula | None = None
    max_at_creation: Formula | None = None
    roll: Dice | None = None
    learned: bool | None = None
    print: bool | None = None
    signed: bool | None = None
    base_follows: bool | None = None
    excess_lost: bool | None = None  # a purchase may pass the cap, and is cut to it
    improves: bool | None = None  # False keeps it out of the improvement rule

    @property
    def bounds(self) -> list[Formula]:
        """Return those of its minimum and its two maximums that it has."""
        return [bound for bound in (self.min, self.max, self.max_at_creation) if bound]


@record
class Rating(Bounded):
    """One of a group's list: an attribute or a skill."""

    shorthand = "base"
    group: str = ""
    short: str = ""
    under: Ref | None = None
    specialised: bool = False
    mark: str = ""


@record
class Calculated(Named):
    """A named formula."""

    shorthand = "formula"
    formula: Formula
    signed: bool = False


@record
class Group(Bounded):
    """`[ratings.ID]`: ratings that share their rules, and a table in characters' files."""

    singular: str = ""
    advice: str = ""
    list: dict[str, Rating] = field(default_factory=dict)
    open: bool = False  # players may add ratings of their own naming
    least: Formula | None = None  # how many of those a new character must have,
    most: Formula | None = None  # and may have
    plain_keys: bool = False  # a character may give its ratings without their table
    spent: bool = False  # each of its ratings is also a pool
    budget: Budget | None = None
    rolled: bool = True
    odds: bool = True
    check: Ref | None = None
    columns: dict[str, Calculated] = field(default_factory=dict)
    ladder: Formula | None = None

    @property
    def has_bases(self) -> bool:
        """Tell whether any of its ratings starts above 0."""
        return any(rating.base and rating.base.text != "0" for rating in self.list.values())

    @property
    def takes_new_names(self) -> bool:
        """Tell whether a character may have ratings in it that a blank sheet doesn't list."""
        return self.open or any(r.specialised or r.learned for r in self.list.values())


@record
class Derived(Calculated):
    """A value that is worked out from a character's other values."""

    short: str = ""
    unit: str = ""
    print: bool = True
    used_by: Literal["all", "characters", "npcs"] = "all"
    at_creation: bool = False  # it is worked out once, and doesn't follow later changes
    money: bool = False  # it is kept to hundredths
    aliases: tuple[str, ...] = ()

    @property
    def names(self) -> list[str]:
        return [*super().names, *self.aliases]
