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
from sheetgen.problems import Place, Secret


@record
class Offer:
    """One of an option's `choices`: the player takes so many of its entries.

    A character's file has no key for them. Which were taken is worked out from its numbers.
    A specialised rating here stands for one speciality, of the player's naming.
    """

    place: Place
    choose: int = 1
    repeats: bool = False  # an entry may be taken more than once
    base: dict[Ref, Formula] = field(default_factory=dict)
    raises: dict[Ref, int] = field(default_factory=dict)
    shifts: dict[Ref, int] = field(default_factory=dict)

    @property
    def refs(self) -> list[Ref]:
        """Return what its entries name."""
        return [*self.base, *self.raises, *self.shifts]

    @property
    def is_fixed(self) -> bool:
        """Tell whether it has one entry, which leaves at most a speciality's name to choose."""
        return self.choose == len(self.refs) == 1


@record
class Option(Named):
    """One of a package's options, with all that it asks and gives."""

    aliases: tuple[str, ...] = ()
    roll: Faces | None = None
    requires: Formula | None = None
    base: dict[Ref, Formula] = field(default_factory=dict)
    raises: dict[Ref, Formula] = field(default_factory=dict)
    shifts: dict[Ref, Dice] = field(default_factory=dict)  # these move a rating's range too
    choices: tuple[Offer, ...] = ()
    numbers: dict[Ref, int] = field(default_factory=dict)
    adds: dict[Ref, int] = field(default_factory=dict)
    has: Node | None = None  # keys of a character, which only its reader can read
    secrets: tuple[Secret, ...] = ()  # the game master's text, taken out of `has`
    budget: Budget | None = None
    packages: "dict[str, Package]" = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        return [*super().names, *self.aliases]

    def formulas(self) -> Iterator[Formula]:
        """Yield every formula in it that may use a character's values."""
        if self.requires:
            yield self.requires
        yield from self.base.values()
        yield from self.raises.values()
        for offer in self.choices:
            yield from offer.base.values()
        if self.budget:
            yield from self.budget.formulas()


@record
class Package(Named):
    count: int = 1
    default: tuple[Ref, ...] = ()
    roll: Dice | None = None
    options: dict[str, Option]

    @property
    def faces(self) -> list[Faces]:
        """Return, for each option, the rolls that give it."""
        return laid_along(self.roll, [(option.roll, None) for option in self.options.values()])

    def option_for(self, roll: int) -> Option | None:
        """Return the option that a result of the package's dice gives."""
        pairs = zip(self.options.values(), self.faces, strict=False)  # no dice, no faces
        return next((option for option, faces in pairs if roll in faces.rolls), None)

    def rolled(self, random: Random) -> Option:
        """Roll the package's dice, and return the option that they give."""
        assert self.roll
        option = self.option_for(self.roll.roll(random))
        assert option  # the audit allows no gaps
        return option

    def with_inner(self) -> Iterator["Package"]:
        """Yield this package, and those that its options hold, however deep."""
        yield self
        for option in self.options.values():
            for inner in option.packages.values():
                yield from inner.with_inner()
