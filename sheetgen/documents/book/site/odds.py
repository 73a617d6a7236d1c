"""The odds page. Every answer is worked out here, exactly; its script only looks them up."""

from fractions import Fraction
from typing import NamedTuple

from sheetgen.describe import grids
from sheetgen.formulas.words import percent, signed
from sheetgen.game import checks
from sheetgen.game.checks import Check
from sheetgen.game.game import Game
from sheetgen.language import _, capitalised

_REACH = 200  # how far from the first value the others may lie
_EVENS = Fraction(501, 1000)  # a little over, so that the likelier of two values is the nearer


class OddsAnswer(NamedTuple):
    """The chances at one value, in one mode."""

    target: str  # the number to roll against
    success: str
    outcomes: list[str]
    widths: list[float]  # of the outcomes' bars, in percent


class OddsTool(NamedTuple):
    """One check, with its answer for every value that a reader may type in."""

    check: Check
    label: str  # what the reader types in
    converts: bool  # whether some mode rolls against another number than that
    start: int  # the value that the page opens with
    answers: dict[int, list[OddsAnswer]]  # by value, one for each mode
    grid: grids.Grid


def odds_tools(game: Game) -> list[OddsTool]:
    """Return what the odds page shows for each of a game's checks."""
    return [_tool(game, check) for check in game.checks.values()]


def _tool(game: Game, check: Check) -> OddsTool:
    """Work out a check's answers, around the value of its table that is nearest to evens."""
    start = min(check.table_targets, key=lambda value: abs(checks.chance(check, value) - _EVENS))
    ends = [0, *check.dice.weights, *check.table_targets]
    low = max(min(ends), start - _REACH)
    high = min(max(ends) + len(check.dice.weights) // 2, start + _REACH)
    answers = {
        value: [_answer(check, value, mode) for mode in check.modes]
        for value in range(low, high + 1)
    }
    converts = any(mode.target for mode in check.modes.values())
    label = _rating_name(game, check) if converts else check.heading
    grid = grids.difficulty(check)
    head = [label if n == grid.text_columns else name for n, name in enumerate(grid.head)]
    return OddsTool(check, label, converts, start, answers, grid._replace(head=head))


def _answer(check: Check, value: int, mode: str) -> OddsAnswer:
    odds = checks.odds(check, value, mode).values()
    return OddsAnswer(
        signed(check.target_for(value, mode)),
        percent(checks.chance(check, value, mode)),
        list(map(percent, odds)),
        [round(float(chance) * 100, 1) for chance in odds],
    )


def _rating_name(game: Game, check: Check) -> str:
    """Return what the game calls the ratings that a check is rolled on."""
    names = [
        capitalised(group.singular)
        for group in game.ratings.values()
        if group.rolled and group.singular and (group.check or game.main_check.id) == check.id
    ]
    return " / ".join(names) if 0 < len(names) < 3 else _("Rating")
