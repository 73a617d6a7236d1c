"""What the options that a character has taken, such as a culture or a career, do to its ratings."""

from collections.abc import Iterator, Sequence
from typing import Any

from sheetgen.character.calculator import Calculator
from sheetgen.character.character import Character, Taken
from sheetgen.character.slots import Slot
from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import Formula
from sheetgen.game.game import Game
from sheetgen.game.packages import Package
from sheetgen.game.record import Ref


class OptionCalculator(Calculator):
    """Works out the bases, raises and shifts that a character's options give."""

    def __init__(self, game: Game, character: Character, scope: dict[str, Any]) -> None:
        super().__init__(game, scope)
        self.character = character
        options = [taken.option for taken in character.taken]
        self._named_by_options = {r for o in options for r in (*o.base, *o.raises, *o.shifts)}

    def sources(self, slot: Slot, how: str) -> Iterator[tuple[Taken, Any]]:
        """Yield each option that names a rating in `base`, `raises` or `shifts`, with its entry."""
        for taken in self._options_naming(slot):
            entries: dict[Ref, Formula] = getattr(taken.option, how)
            if entries:
                yield from (
                    (taken, entries[Ref(key)]) for key in dict.fromkeys(slot.ids) if key in entries
                )

    def _options_naming(self, slot: Slot) -> Sequence[Taken]:
        """Return the options that might change a rating. For most ratings, that is none."""
        return () if self._named_by_options.isdisjoint(slot.ids) else self.character.taken

    def raised_by(self, slot: Slot) -> int | None:
        """Return what options add to a rating's base, or None if that can't be told."""
        rises = [self.number(formula, slot.rule) for _, formula in self.sources(slot, "raises")]
        return None if None in rises else sum(filter(None, rises))

    def shifts(self, slot: Slot) -> list[Dice]:
        """List the amounts, fixed or rolled, by which options move a rating and its range."""
        if not self._options_naming(slot):
            return []
        return [dice for _, dice in self.sources(slot, "shifts")]

    def is_granted(self, slot: Slot) -> bool:
        """Tell whether a package gives it by name, so that it needn't be learned."""
        options = (taken.option for taken in self._options_naming(slot))
        named = any(slot.id in option.base or slot.id in option.raises for option in options)
        return named or slot.id in self.character.granted

    def base_source(self, slot: Slot) -> tuple[str, Formula | None]:
        """Return the name of the option that gives a rating its base, or "", and the formula.

        A later package's base replaces an earlier one's. Of several options from one package, the
        highest stands. Within an option, a rating's own entry stands before its group's.
        """
        last_package, formulas = None, dict[str, Formula]()
        for package, option, _ in self._options_naming(slot):
            if key := next((key for key in slot.ids if key in option.base), None):
                if package is not last_package:
                    last_package, formulas = package, {}
                formulas[option.name] = option.base[Ref(key)]
        if not formulas:
            return "", slot.rule.base
        return max(formulas.items(), key=lambda each: self.number(each[1], slot.rule) or 0)

    def base_formula(self, slot: Slot) -> Formula | None:
        """Return the formula of a rating's base: an option's, or else its own."""
        return self.base_source(slot)[1]

    def miscounted_packages(self) -> Iterator[tuple[Package, int]]:
        """Yield each package from which it has too few options or too many, and how many it has."""
        taken = self.character.taken
        inner = (package for each in taken for package in each.option.packages.values())
        for package in (*self.game.packages.values(), *inner):
            have = sum(each.package is package for each in taken)
            if have != package.count:
                yield package, have
