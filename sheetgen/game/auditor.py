"""What is asked of every part of a game: is this name known, is this formula sound."""

from collections.abc import Collection, Iterable

from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import Formula
from sheetgen.formulas.operations import FUNCTIONS
from sheetgen.game.game import Game
from sheetgen.game.record import Ref
from sheetgen.names import advice, match_key, quoted
from sheetgen.problems import Report


class Auditor:
    def __init__(self, game: Game) -> None:
        self.game, self.report = game, Report()

    def refs(self, refs: Iterable[Ref | None], known: Collection[str], what: str) -> None:
        for ref in refs:
            if ref is not None and ref not in known:
                self.report.error(ref.place, f"{quoted(ref)} is not {what}. {advice(ref, known)}")

    def rating_refs(self, refs: Iterable[Ref], *more: str) -> None:
        """Each is a rating, a group or a speciality, or one of `more`."""
        known = [*self.game.ratings, *self.game.all_ratings, *more]
        unknown = (ref for ref in refs if not self.game.ratings_meant(ref))
        self.refs(unknown, known, "a group or a rating")

    def of_character(self, formula: Formula | None, *more: str, dice: bool = False) -> None:
        self.formula(formula, self.game.character_names, *more, dice=dice)
        for name, text in formula.compared if formula else ():
            packages = [package for package in self.game.all_packages if package.id == name]
            options = [option for package in packages for option in package.options.values()]
            if options and not any(
                match_key(text) == match_key(n) for o in options for n in o.names
            ):
                fix = advice(text, (option.name for option in options))
                assert formula
                self.report.error(formula.place, f"{name} has no option {quoted(text)}. {fix}")

    def formula(
        self, formula: Formula | None, known: Collection[str], *more: str, dice: bool = False
    ) -> None:
        if formula is None:
            return
        for name in sorted(n for n in formula.names if n not in known and n not in more):
            options = [*more, *sorted(known), *(f"{function}()" for function in FUNCTIONS)]
            options = [option for option in options if option.endswith(")") == name.endswith(")")]
            with self.report.catching():
                formula.fail(f"uses the unknown name {name}. {advice(name, options)}".rstrip("."))
        with self.report.catching():
            if formula.dice and not (dice or isinstance(formula, Dice)):
                formula.fail("rolls dice, where a number is needed")
            if formula.may_be_fraction():
                formula.fail("can give a fraction. Say how it rounds: floor(), ceil() or round()")
            if isinstance(formula, Dice) and not formula.names:
                _ = formula.weights  # refuses dice that are past the limits
