"""What is asked of every part of a game: is this name known, and is this formula sound."""

from collections.abc import Collection, Iterable

from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import Formula
from sheetgen.formulas.operations import FUNCTIONS
from sheetgen.game.game import Game
from sheetgen.game.record import Ref
from sheetgen.names import advice, match_key, quoted
from sheetgen.problems import Report, has_errors


class Auditor:
    """Gathers a game's mistakes in `report`. Whatever is None is taken as left out, and passes."""

    def __init__(self, game: Game) -> None:
        self.game, self.report = game, Report()

    @property
    def is_sound(self) -> bool:
        """Tell whether there is no error yet, so that dice can safely be worked out."""
        return not has_errors(self.report)

    def refs(self, refs: Iterable[Ref | None], known: Collection[str], what: str) -> None:
        """Report each reference that isn't known. `what` says what it should be: "a pool"."""
        for ref in refs:
            if ref is not None and ref not in known:
                self.report.error(ref.place, f"{quoted(ref)} is not {what}. {advice(ref, known)}")

    def rating_refs(self, refs: Iterable[Ref], *more: str) -> None:
        """Report each that isn't a rating, a group, a speciality or one of `more`."""
        known = [*self.game.ratings, *self.game.all_ratings, *more]
        unknown = (ref for ref in refs if not self.game.ratings_meant(ref))
        self.refs(unknown, known, "a group or a rating")

    def value_refs(self, refs: Iterable[Ref | None]) -> None:
        """Report each that isn't a rating or a derived value."""
        self.refs(refs, [*self.game.all_ratings, *self.game.derived], "a rating or derived value")

    def of_character(
        self, formula: Formula | None, *more: str, dice: bool = False, fraction: bool = False
    ) -> None:
        """Check a formula that may use a character's values, and the names in `more`."""
        if formula is None:
            return
        self.formula(formula, self.game.character_names, *more, dice=dice, fraction=fraction)
        for name, text in formula.compared:
            packages = [package for package in self.game.all_packages if package.id == name]
            options = [option for package in packages for option in package.options.values()]
            spellings = {match_key(each) for option in options for each in option.names}
            if options and match_key(text) not in spellings:
                fix = advice(text, (option.name for option in options))
                self.report.error(formula.place, f"{name} has no option {quoted(text)}. {fix}")

    def formula(
        self,
        formula: Formula | None,
        known: Collection[str],
        *more: str,
        dice: bool = False,
        fraction: bool = False,
    ) -> None:
        """Check that a formula uses only these names, and gives a whole number.

        `dice` lets its value be dice, and `fraction` lets it go unrounded.
        """
        if formula is None:
            return
        for name in sorted(n for n in formula.names if n not in known and n not in more):
            options = [*more, *sorted(known), *(f"{function}()" for function in FUNCTIONS)]
            alike = [option for option in options if option.endswith(")") == name.endswith(")")]
            with self.report.catching():
                formula.fail(f"uses the unknown name {name}. {advice(name, alike)}".rstrip("."))
        with self.report.catching():
            if formula.dice and not (dice or isinstance(formula, Dice)):
                formula.fail("rolls dice, where a number is needed")
            if not fraction and formula.may_be_fraction():
                formula.fail("can give a fraction. Say how it rounds: floor(), ceil() or round()")
            if isinstance(formula, Dice) and not formula.names:
                _ = formula.weights  # refuses dice that are past the limits
