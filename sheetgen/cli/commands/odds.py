"""The `odds` command."""

from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

import click

from sheetgen.cli.common import as_json, echo_json, game_named
from sheetgen.names import advice, to_id, to_title
from sheetgen.problems import visible
from sheetgen.terminal import echo

if TYPE_CHECKING:
    from sheetgen.game.checks import Check, Odds

_MOST_DIGITS = 20


class _OddsRow(NamedTuple):
    rating: int
    mode: str
    odds: "Odds"  # by outcome


@click.command(context_settings={"ignore_unknown_options": True})  # so that -20 is a target
@click.argument("name", metavar="GAME")
@click.argument("targets", metavar="[TARGET]...", nargs=-1, type=int)
@click.option("--against", type=int, metavar="N", help="The other side's target, when opposed.")
@click.option("--check", "check_id", metavar="ID", help="Which check, in a game with several.")
@as_json
def odds(
    name: str, targets: tuple[int, ...], against: int | None, check_id: str | None, as_json: bool
) -> None:
    """Give exact odds. With no target, the game's difficulty table.

    \b
    Examples:
      sheetgen odds hundred-lite 50 80
      sheetgen odds mayhem 60 --against 40
    """
    game = game_named(name)
    check = game.checks.get(to_id(check_id)) if check_id else game.main_check
    if not check:
        fix = advice(check_id or "", game.checks)
        raise click.UsageError(visible(f"{game.id} has no such check. {fix}"))
    if against is not None and not check.opposed:
        raise click.UsageError(f"{game.id} has no rule for opposed rolls. Drop --against.")
    if any(abs(target) > 10**_MOST_DIGITS for target in (*targets, against or 0)):
        raise click.UsageError(f"A target is past the limit of {_MOST_DIGITS} digits.")
    rows = [
        _row(check, target, mode, against)
        for target in dict.fromkeys(targets or check.table_targets)
        for mode in check.modes
    ]
    if as_json:
        echo_json([_row_json(row, against) for row in rows])
    else:
        echo(game.name if against is None else f"{game.name}, against {against}")
        _print_rows(check, rows, is_opposed=against is not None)


def _row(check: "Check", rating: int, mode: str, against: int | None) -> _OddsRow:
    from sheetgen.game import checks

    if against is None:
        return _OddsRow(rating, mode, checks.odds(check, rating, mode))
    return _OddsRow(rating, mode, checks.opposed_odds(check, rating, against, mode))


def _row_json(row: _OddsRow, against: int | None) -> dict[str, object]:
    other_side = {} if against is None else {"against": against}
    outcomes = {outcome: str(chance) for outcome, chance in row.odds.items()}
    return {"target": row.rating, **other_side, "mode": row.mode, "outcomes": outcomes}


def _print_rows(check: "Check", rows: list[_OddsRow], *, is_opposed: bool) -> None:
    """Print the odds as a table, with only the columns that this check has a use for."""
    from sheetgen.cli.tables import print_table
    from sheetgen.formulas.words import percent

    difficulties = {step.target: step.name for step in check.ladder.values()}
    has_own_targets = any(check.target_for(row.rating, row.mode) != row.rating for row in rows)
    successes = [outcome.id for outcome in check.outcomes.values() if outcome.succeeds]
    table = []
    for rating, mode, chances in rows:
        cells: dict[str, object] = {"Rating": rating} if has_own_targets else {}
        cells["Target"] = check.target_for(rating, mode)
        if difficulties:
            cells["Difficulty"] = difficulties.get(rating, "")
        if len(check.modes) > 1:
            cells["Mode"] = check.modes[mode].name
        for key, chance in chances.items():
            cells[to_title(key) if is_opposed else check.outcomes[key].name] = percent(chance)
        if len(successes) > 1 and not is_opposed:
            cells["Any success"] = percent(sum((chances[key] for key in successes), Fraction()))
        table.append(cells)
    print_table(list(table[0]), [list(cells.values()) for cells in table])
