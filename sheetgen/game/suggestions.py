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
    names: tuple[str, ...] = ()
    favours: tuple[Ref, ...] = ()
    has: dict[str, Any] = field(default_factory=dict)


@record
class Suggestions:
    names: tuple[str, ...] = ()
    surnames: tuple[str, ...] = ()
    roll: dict[Ref, tuple[Dice, ...]] = field(default_factory=dict)
    points: dict[Ref, int] = field(default_factory=dict)
    specialities: dict[Ref, tuple[str, ...]] = field(default_factory=dict)
    tables: dict[Ref, Ref] = field(default_factory=dict)  # by a character's key
    concepts: tuple[Concept, ...] = ()
    npcs: tuple[Concept, ...] = ()

    def audit(self, audit: "Auditor") -> None:
        game = audit.game
        audit.refs([*self.roll, *self.points], game.ratings, "a group of ratings")
        for dice in (dice for several in self.roll.values() for dice in several):
            audit.of_character(dice)
        specialised = [key for key, rating in game.all_ratings.items() if rating.specialised]
        audit.refs(self.specialities, specialised, "a specialised rating")
        keys = ["description", "notes", "gear", *game.fields, *game.picks]
        audit.refs(self.tables, keys, "a key that a table can fill")
        rolled = [key for key, table in game.tables.items() if table.dice]
        audit.refs(self.tables.values(), rolled, "a table with dice")
        for concept in (*self.concepts, *self.npcs):
            audit.rating_refs(concept.favours)
