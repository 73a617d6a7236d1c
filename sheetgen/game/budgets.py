"""What a new character may spend, and what it must meet."""

from collections.abc import Iterator

from sheetgen.formulas.formula import Formula
from sheetgen.game.record import Named, Ref, record
from sheetgen.problems import Place


@record
class Choose:
    """At most so many of these get points. Each speciality counts as one."""

    place: Place
    choose: int
    of: tuple[Ref, ...]


@record
class Budget(Named):
    shorthand = "points"
    points: Formula
    on: tuple[Ref | Choose, ...] = ()
    exact: bool = True
    most_each: Formula | None = None
    step: int = 1
    cost: Formula | dict[Ref, Formula] | None = None  # of +1; a table is by rating or group
    pays_for: tuple[Ref, ...] = ()
    only_learned: bool = False

    @property
    def refs(self) -> list[Ref]:
        """All that it may be spent on, by choice or not."""
        return [ref for on in self.on for ref in (on.of if isinstance(on, Choose) else [on])]

    def formulas(self) -> Iterator[Formula]:
        costs = self.cost.values() if isinstance(self.cost, dict) else [self.cost]
        return filter(None, (self.points, self.most_each, *costs))


@record
class Requirement:
    formula: Formula
    says: str
    name: str = ""  # by which an exception waives it
