"""A package is a choice that brings several things at once: a culture, a career, a species."""

from collections.abc import Iterator
from dataclasses import field
from random import Random

from sheetgen.formats.nodes import Node
from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import Formula
from sheetgen.game.budgets import Budget
from sheetgen.game.record import Named, Ref, record
from sheetgen.game.tables import Faces, laid_along


@record
class Option(Named):
    roll: Faces | None = None
    requires: Formula | None = None
    base: dict[Ref, Formula] = field(default_factory=dict)
    raises: dict[Ref, Formula] = field(default_factory=dict)
    numbers: dict[Ref, int] = field(default_factory=dict)
    adds: dict[Ref, int] = field(default_factory=dict)
    has: Node | None = None  # keys of a character, which only its reader can read
    budget: Budget | None = None
    packages: "dict[str, Package]" = field(default_factory=dict)

    def formulas(self) -> Iterator[Formula]:
        yield from filter(None, (self.requires, *self.base.values(), *self.raises.values()))
        yield from self.budget.formulas() if self.budget else ()


@record
class Package(Named):
    count: int = 1
    default: tuple[Ref, ...] = ()
    roll: Dice | None = None
    options: dict[str, Option]

    @property
    def faces(self) -> list[Faces]:
        """For each option, the rolls that give it."""
        return laid_along(self.roll, [(option.roll, None) for option in self.options.values()])

    def rolled(self, random: Random) -> Option:
        assert self.roll
        roll, pairs = self.roll.roll(random), zip(self.options.values(), self.faces, strict=True)
        return next(option for option, faces in pairs if roll in faces.rolls)

    def with_inner(self) -> Iterator["Package"]:
        yield self
        for option in self.options.values():
            for inner in option.packages.values():
                yield from inner.with_inner()
