"""A game's odds, as tables and pictures."""

from sheetgen import limits
from sheetgen.describe import grids
from sheetgen.describe.facts import improvement_of, look_up, require_opposed, require_whole
from sheetgen.describe.grids import Grid
from sheetgen.describe.phrases import dice_text
from sheetgen.documents.book.figures import charts
from sheetgen.documents.book.figures.blocks import picture, tables
from sheetgen.formulas.dice import Dice
from sheetgen.formulas.words import decimal, percent, signed
from sheetgen.game import checks
from sheetgen.game.game import Game
from sheetgen.language import _, lowered

_USUAL_ACCENT = "#27496d"
_POINTS_ON_A_CURVE = 102  # enough for every target of a d100, from 0 to 101
_MOST_TILES = 200  # in a grid of rolls
_SCALE_STEP = 20  # a growth chart ends at a multiple of this, so that its quarters are round


class OddsFigures:
    """Each public method is a function for chapters. docs/books.md lists them."""

    def __init__(self, game: Game, *, ink_saver: bool) -> None:
        self._game, self._check = game, game.main_check
        self._pen = charts.Pen(game.accent or _USUAL_ACCENT, ink_saver=ink_saver)

    def difficulty_table(self, check: str = "") -> str:
        """Show the odds at each target, for the main check or a named one."""
        return tables(grids.difficulty(look_up(self._game.checks, check or self._check.id)))

    def outcomes_table(self, *targets: int) -> str:
        """Show the chance of every outcome, at these targets and in each mode."""
        require_whole(*targets)
        check, rows = self._check, []
        for target in targets or check.table_targets:
            for key, mode in check.modes.items():
                chances = checks.odds(check, target, key).values()
                rows.append([f"{signed(target)}, {lowered(mode.name)}", *map(percent, chances)])
        head = [_("Target"), *(outcome.name for outcome in check.outcomes.values())]
        return tables(Grid(_("Chance of each result"), head, rows, 1))

    def opposed_table(self) -> str:
        """Show the chance of winning an opposed roll."""
        require_opposed(self._check)
        return tables(grids.opposed(self._check))

    def repeat_table(self, name: str) -> str:
        """Show how a repeated check ends."""
        return tables(grids.repeated(self._game, look_up(self._game.repeats, name)))

    def odds_curves(self) -> str:
        """Draw the chance of success at every target, with a curve for each mode."""
        check, rolls = self._check, self._check.dice.weights
        low, high = min(0, *rolls), max(rolls) + 1
        if min(check.table_targets) < low:  # they are modifiers
            low, high = min(check.table_targets), max(check.table_targets)
        targets = range(low, high + 1, max(1, (high - low) // _POINTS_ON_A_CURVE))
        lines = {}
        for key in sorted(check.modes, key=lambda key: key != "normal"):
            curve = [(target, 100 * float(checks.chance(check, target, key))) for target in targets]
            lines[str(check.modes[key].name)] = curve
        title = _("The chance of success at every target")
        axes = charts.Axes(_("Target"), _("Success"))
        return picture(title, charts.curves(self._pen, title, lines, axes))

    def outcome_grid(self, target: int, mode: str = "normal") -> str:
        """Draw every roll against one target."""
        require_whole(target)
        rule = look_up(self._check.modes, mode)
        if rule.extra or len(self._check.dice.weights) > _MOST_TILES:
            raise TypeError(f"a grid needs one roll, with {_MOST_TILES} results at most")
        if rule.id == "normal":
            title = _("Every roll against {target}", target=signed(target))
        else:
            words = {"target": signed(target), "mode": lowered(rule.name)}
            title = _("Every roll against {target} when it is {mode}", **words)
        return picture(title, charts.outcome_grid(self._pen, title, self._check, target, rule.id))

    def growth_table(self, start: int, *goals: int) -> str:
        """Show how many improvement checks it takes to reach each goal."""
        require_whole(start, *goals)
        rule = improvement_of(self._game)
        if not goals or not all(0 < goal - start <= limits.GROWTH for goal in goals):
            raise TypeError(f"each goal must be above the start, by {limits.GROWTH} at most")
        rows = []
        for name, gain in self._gains().items():
            needed = (rule.checks_needed(start, goal, gain) for goal in goals)
            cells = (_("never") if count is None else decimal(count, 2) for count in needed)
            rows.append([name, dice_text(gain), *cells])
        head = [_("Rule"), _("Gain"), *(_("To {goal}", goal=goal) for goal in goals)]
        return tables(Grid(_("Checks needed from {start}, on average", start=start), head, rows, 1))

    def growth_chart(self, start: int, count: int = 40) -> str:
        """Draw how a rating grows, on average, over so many improvement checks."""
        require_whole(start, count)
        if not 0 < count <= limits.GROWTH:
            raise TypeError(f"it draws 1 to {limits.GROWTH} checks")
        rule = improvement_of(self._game)
        averages = {name: rule.averages(start, gain, count) for name, gain in self._gains().items()}
        highest = max(max(line) for line in averages.values())
        top = (int(highest) // _SCALE_STEP + 1) * _SCALE_STEP
        lines = {name: list(enumerate(line)) for name, line in averages.items()}
        title = _("How a rating of {start} grows, on average", start=start)
        axes = charts.Axes(_("Checks"), _("Rating"), top, unit="")
        return picture(title, charts.curves(self._pen, title, lines, axes))

    def _gains(self) -> dict[str, Dice]:
        """Return the game's own gain, and those that it is compared with, by name."""
        rule = improvement_of(self._game)
        others = {other.name: other.gain for other in rule.compare.values()}
        return {self._game.name: rule.gain[0]} | others
