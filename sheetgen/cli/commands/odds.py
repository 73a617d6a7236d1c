import click

from sheetgen.cli.common import as_json, echo_json, game_named
from sheetgen.names import advice, to_id


@click.command(context_settings={"ignore_unknown_options": True})  # so that -20 is a target
@click.argument("name", metavar="GAME")
@click.argument("targets", metavar="[TARGET]...", nargs=-1, type=int)
@click.option("--against", type=int, metavar="N", help="The other side's target, when opposed.")
@click.option("--check", "key", metavar="ID", help="Which check, in a game with several.")
@as_json
def odds(
    name: str, targets: tuple[int, ...], against: int | None, key: str | None, as_json: bool
) -> None:
    """Give exact odds. With no target, the game's difficulty table.

    \b
    Examples:
      sheetgen odds hundred-lite 50 80
      sheetgen odds mayhem 60 --against 40
    """
    from sheetgen.cli import answers
    from sheetgen.game import checks

    game = game_named(name)
    if not (rule := game.checks.get(to_id(key)) if key else game.main_check):
        raise click.UsageError(f"{game.id} has no such check. {advice(key or '', game.checks)}")
    if against is not None and not rule.opposed:
        raise click.UsageError(f"{game.id} has no rule for opposed rolls. Drop --against.")
    if any(abs(target) > 10**20 for target in (*targets, against or 0)):
        raise click.UsageError("A target is past the limit of 20 digits.")
    rows = {
        (target, mode): checks.odds(rule, target, mode)
        if against is None
        else checks.opposed_odds(rule, target, against, mode)
        for target in targets or rule.table_targets
        for mode in rule.modes
    }
    if as_json:
        echo_json(answers.odds_json(rows, against))
    else:
        answers.print_odds(game, rule, rows, against)
