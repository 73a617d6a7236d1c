"""How `new --random` makes what the rules leave open. None of it is a rule."""

from dataclasses import field
from typing import TYPE_CHECKING, Any

from sheetgen.formulas.dice import Dice
from sheetgen.game.record import Ref, record
from sheetgen.problems import Place

if TYPE_CHECKING:
    from sheetgen.game.auditor import Auditor


@record
class Concept:
    place: Place
    description: str = ""
    favours: tuple[Ref, ...] = ()
    has: dict[str, Any] = field(default_factory=dict)


@record
class Suggestions:
    names: tuple[str, ...] = ()
    surnames: tuple[str, ...] = ()
    roll: dict[Ref, Dice] = field(default_factory=dict)
    points: dict[Ref, int] = field(default_factory=dict)
    concepts: tuple[Concept, ...] = ()

    def audit(self, audit: "Auditor") -> None:
        audit.refs([*self.roll, *self.points], audit.game.ratings, "a group of ratings")
        for dice in self.roll.values():
            audit.formula(dice, ())
        for concept in self.concepts:
            audit.refs(concept.favours, audit.game.all_ratings, "a rating")
