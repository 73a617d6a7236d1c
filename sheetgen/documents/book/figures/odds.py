"""A game's odds, as tables and pictures."""

from sheetgen import limits
from sheetgen.describe import grids
from sheetgen.describe.facts import improvement_of, one_of, whole
from sheetgen.describe.grids import Grid
from sheetgen.describe.summary import dice_text
from sheetgen.documents.book.figures import charts
from sheetgen.documents.book.figures.blocks import picture, tables
from sheetgen.formulas.dice import Dice
from sheetgen.formulas.words import decimal, percent, signed
from sheetgen.game import checks
from sheetgen.game.game import Game
from sheetgen.language import _, lowered


class OddsFigures:
    """Each public method is a function for chapters; docs/books.md lists them."""

    def __init__(self, game: Game, *, ink_saver: bool) -> None:
        self._game, self._check = game, game.main_check
        self._pen = charts.Pen(game.accent or "#27496d", ink_saver=ink_saver)

    def difficulty_table(self, check: str = "") -> str:
        return tables(grids.difficulty(one_of(self._game.checks, check or self._check.id)))

    def outcomes_table(self, *targets: int) -> str:
        whole(*targets)
        check = self._check
        rows = [
            [
                f"{signed(target)}, {lowered(mode.name)}",
                *map(percent, checks.odds(check, target, key).values()),
            ]
            for target in targets or check.table_targets
            for key, mode in check.modes.items()
        ]
        head = [_("Target"), *(outcome.name for outcome in check.outcomes.values())]
        return tables(Grid(_("Chance of each result"), head, rows, 1))

    def opposed_table(self) -> str:
        if not self._check.opposed:
            raise TypeError("this game has no opposed rule")
        return tables(grids.opposed(self._check))

    def repeat_table(self, name: str) -> str:
        return tables(grids.repeated(self._game, one_of(self._game.repeats, name)))

    def odds_curves(self) -> str:
        check, rolls = self._check, self._check.dice.weights
        low, high = min(0, *rolls), max(rolls) + 1
        if min(check.table_targets) < low:  # they are modifiers
            low, high = min(check.table_targets), max(check.table_targets)
        targets = range(low, high + 1)[:: max(1, (high - low) // 102)]
        lines = {
            str(check.modes[key].name): [
                (n, 100 * float(checks.chance(check, n, key))) for n in targets
            ]
            for key in sorted(check.modes, key=lambda key: key != "normal")
        }
        title = _("The chance of success at every target")
        return picture(title, charts.curves(self._pen, title, lines, (_("Target"), _("Success"))))

    def outcome_grid(self, target: int, mode: str = "normal") -> str:
        whole(target)
        rule = one_of(self._check.modes, mode)
        if rule.extra or len(self._check.dice.weights) > 200:
            raise TypeError("a grid needs one roll, with 200 results at most")
        title = _("Every roll against {target}", target=signed(target))
        if rule.id != "normal":
            values = {"target": signed(target), "mode": lowered(rule.name)}
            title = _("Every roll against {target} when it is {mode}", **values)
        return picture(title, charts.outcome_grid(self._pen, title, self._check, target, rule.id))

    def growth_table(self, start: int, *goals: int) -> str:
        whole(start, *goals)
        rule = improvement_of(self._game)
        if not goals or not all(0 < goal - start <= limits.GROWTH for goal in goals):
            raise TypeError(f"each goal must be above the start, by {limits.GROWTH} at most")
        rows = []
        for name, gain in self._gains().items():
            needed = (rule.checks_needed(start, goal, gain) for goal in goals)
            rows.append(
                [
                    name,
                    dice_text(gain),
                    *(_("never") if n is None else decimal(n, 2) for n in needed),
                ]
            )
        head = [_("Rule"), _("Gain"), *(_("To {goal}", goal=goal) for goal in goals)]
        return tables(Grid(_("Checks needed from {start}, on average", start=start), head, rows, 1))

    def growth_chart(self, start: int, count: int = 40) -> str:
        whole(start, count)
        if not 0 < count <= limits.GROWTH:
            raise TypeError(f"it draws 1 to {limits.GROWTH} checks")
        rule = improvement_of(self._game)
        lines = {
            name: list(enumerate(rule.averages(start, gain, count)))
            for name, gain in self._gains().items()
        }
        top = -(-int(max(y for line in lines.values() for _x, y in line) + 1) // 20) * 20
        title = _("How a rating of {start} grows, on average", start=start)
        return picture(
            title, charts.curves(self._pen, title, lines, (_("Checks"), _("Rating")), top, "")
        )

    def _gains(self) -> dict[str, Dice]:
        rule = improvement_of(self._game)
        return {self._game.name: rule.gain[0]} | {a.name: a.gain for a in rule.compare.values()}
