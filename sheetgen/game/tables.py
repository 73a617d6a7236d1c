"""A game's tables: those that a value is looked up in, and those that are rolled on."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import NamedTuple

from sheetgen.formats.nodes import Node
from sheetgen.formulas.dice import Dice
from sheetgen.formulas.words import signed
from sheetgen.game.record import Named, record
from sheetgen.problems import Failure, Place


class Faces(NamedTuple):
    """A run of rolls, such as 96-00."""

    low: int
    high: int

    @classmethod
    def from_node(cls, node: Node) -> "Faces":
        number = r"([-−]?[0-9]{1,9})"
        found = re.fullmatch(rf"{number}(?: *(?:[-–—]|to) *{number})?", node.text())
        if not found:
            node.refuse('a roll or a run of them, such as "1-3"')
        ends = (found[1], found[2] or found[1])
        low, high = (100 if end == "00" else int(end.replace("−", "-")) for end in ends)
        return cls(0 if found[1] == "00" and high < 100 else low, high)

    @property
    def rolls(self) -> range:
        return range(self.low, self.high + 1)

    def __str__(self) -> str:
        return signed(self.low) + (f"–{signed(self.high)}" if self.high != self.low else "")


def laid_along(dice: Dice | None, rows: Sequence[tuple[Faces | None, int | None]]) -> list[Faces]:
    """Each row has its own rolls, or an `up_to`, or else the next result of the dice. After an
    `up_to`, a last row with neither takes all that is left."""
    results, laid = list(dice.weights) if dice else [], list[Faces]()
    for index, (own, up_to) in enumerate(rows if results else ()):
        after = laid[-1].high if laid else results[0] - 1
        low = next((result for result in results if result > after), after + 1)
        takes_rest = index == len(rows) - 1 and index and rows[index - 1][1] is not None
        high = max(low, results[-1]) if takes_rest else low
        laid.append(own or Faces(low, high if up_to is None else up_to))
    return laid


def gaps_and_overlaps(dice: Dice, laid: Sequence[Faces]) -> Iterator[tuple[int, str]]:
    """Each with the index of the row to mend."""
    owners: dict[int, int] = {}
    for index, faces in enumerate(laid):
        rolls = [roll for roll in dice.weights if roll in faces.rolls]
        if not rolls:
            yield index, f"{dice.text} never rolls {faces}. It gives {dice.span}."
        if twice := [roll for roll in rolls if roll in owners]:
            other = laid[owners[twice[0]]]
            yield index, f"{faces} overlaps {other}. Give each roll to one row."
        owners |= dict.fromkeys(rolls, index)
    if laid and (gaps := [roll for roll in dice.weights if roll not in owners]):
        run = Faces(gaps[0], next(g for g in gaps if g + 1 not in gaps))
        near = next((i for i, faces in enumerate(laid) if faces.low > run.low), len(laid) - 1)
        yield near, f"No row has a roll of {run} on {dice.text}. Add one, or widen this one."


@record
class Row:
    shorthand = "result"
    place: Place
    roll: Faces | None = None
    up_to: int | None = None
    result: int | str


@record
class Table(Named):
    shorthand = "rows"
    dice: Dice | None = None
    rows: tuple[Row, ...]

    @cached_property
    def faces(self) -> list[Faces]:
        """For each row of a table that has dice."""
        return laid_along(self.dice, [(row.roll, row.up_to) for row in self.rows])

    @property
    def gives_modifiers(self) -> bool:
        return any(re.match(r"\+[0-9dD]", str(row.result)) for row in self.rows)

    def rolled(self, random: Random) -> tuple[int, int | str]:
        assert self.dice
        return (roll := self.dice.roll(random)), self.look_up(roll)

    def look_up(self, *values: object) -> int | str:
        if len(values) != 1 or not isinstance(value := values[0], int | Fraction):
            raise TypeError(f"{self.id}() takes one number")
        for index, row in enumerate(self.rows):
            if row.roll:
                fits = row.roll.low <= value <= row.roll.high
            else:
                top = self.faces[index].high if self.dice else row.up_to
                fits = top is None or value <= top
            if fits:
                return row.result
        raise Failure.at(
            self.rows[-1].place,
            f"{self.name} has no row for {value}. Add one, or drop up_to from the last row.",
        )
