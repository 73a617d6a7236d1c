"""`[hit_locations]`: the rule for aimed shots. hits.py works out their odds."""

from dataclasses import field

from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import Formula
from sheetgen.game.record import Named, Ref, record
from sheetgen.problems import Place


@record
class HitLocations:
    """Parts are laid end to end along a roll, the aimed one first."""

    place: Place
    dice: Dice
    parts: dict[str, Named]
    total: int = 100
    last: dict[Ref, Ref] = field(default_factory=dict)  # the part that goes last, by the aim
    weapons: Ref
    armor: Ref
    part_roll: Formula
    leeway: Formula
    hits: Formula
    absorption: Formula
    damage: Formula
