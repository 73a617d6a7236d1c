"""A game's tables: to look a value up in, to roll on, or only to read."""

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
        """Read `6` or `"1-3"`. On percentile dice 00 is 100, unless a run starts from it."""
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
    """Return the rolls that give each row, from its own `roll` and its `up_to`.

    A row with neither takes the next result of the dice; or, if it is the last and follows an
    `up_to`, all that are left.
    """
    if not dice:
        return []
    results = list(dice.weights)
    laid: list[Faces] = []
    follows_up_to = False
    for number, (own, up_to) in enumerate(rows, 1):
        taken = laid[-1].high if laid else results[0] - 1
        low = next((result for result in results if result > taken), taken + 1)
        if own:
            laid.append(own)
        elif up_to is not None:
            laid.append(Faces(low, up_to))
        elif follows_up_to and number == len(rows):
            laid.append(Faces(low, max(low, results[-1])))
        else:
            laid.append(Faces(low, low))
        follows_up_to = up_to is not None
    return laid


def gaps_and_overlaps(dice: Dice, laid: Sequence[Faces]) -> Iterator[tuple[int, str]]:
    """Yield a message for each fault in how rows cover the dice, after the row's index."""
    owners: dict[int, int] = {}  # the index of the row that has each roll
    for index, faces in enumerate(laid):
        rolls = [roll for roll in dice.weights if roll in faces.rolls]
        if not rolls:
            yield index, f"{dice.text} never rolls {faces}. It gives {dice.span}."
        if twice := [roll for roll in rolls if roll in owners]:
            other = laid[owners[twice[0]]]
            yield index, f"{faces} overlaps {other}. Give each roll to one row."
        owners |= dict.fromkeys(rolls, index)
    gaps = [roll for roll in dice.weights if roll not in owners]
    if laid and gaps:
        run = Faces(gaps[0], next(gap for gap in gaps if gap + 1 not in gaps))
        near = next((i for i, faces in enumerate(laid) if faces.low > run.low), len(laid) - 1)
        yield near, f"No row has a roll of {run} on {dice.text}. Add one, or widen this one."


@record
class Row:
    """A row of a table. Its `result` is one value, or in a table with columns, a list of them."""

    shorthand = "result"
    place: Place
    roll: Faces | None = None
    up_to: int | None = None
    result: int | str  # with columns, the cells in one line
    cells: tuple[str, ...] = ()


@record
class GameTable(Named):
    """`[tables.ID]`."""

    shorthand = "rows"
    dice: Dice | None = None
    columns: tuple[str, ...] = ()  # the headings of a table of words
    rows: tuple[Row, ...]

    @cached_property
    def faces(self) -> list[Faces]:
        """Return the rolls that give each row, if the table has dice."""
        return laid_along(self.dice, [(row.roll, row.up_to) for row in self.rows])

    @property
    def gives_modifiers(self) -> bool:
        """Tell whether any result is written with a plus, so that all should print signed."""
        return any(re.match(r"\+[0-9dD]", str(row.result)) for row in self.rows)

    def rolled(self, random: Random) -> tuple[int, int | str]:
        """Roll on the table, and return the roll and its result."""
        assert self.dice
        roll = self.dice.roll(random)
        return roll, self.look_up(roll)

    def look_up(self, *values: object) -> int | str:
        """Return the result for one number. A formula calls this, perhaps wrongly."""
        value = values[0] if len(values) == 1 else None
        if not isinstance(value, int | Fraction):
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
