"""Treats the points that `[random]` suggests as budgets, so that they are spent in the same way."""

from dataclasses import replace
from functools import lru_cache

from sheetgen.character.budgets import budgets_of
from sheetgen.character.values import Values
from sheetgen.formulas.formula import Formula
from sheetgen.game.budgets import Budget
from sheetgen.game.game import Game


@lru_cache(maxsize=8)
def with_suggested_budgets(game: Game) -> Game:
    """Return the game with a budget, which needn't all be spent, for each suggestion of points."""
    suggested = {
        f"random.{group}": Budget(
            id=f"random.{group}",
            name=group,
            place=group.place,
            points=Formula(str(points), group.place),
            on=(group,),
            exact=False,
        )
        for group, points in game.random.points.items()
    }
    return replace(game, budgets=game.budgets | suggested) if suggested else game


def budgets_to_spend(values: Values) -> list[Budget]:
    """List a character's budgets, and those that are only suggested."""
    suggested = with_suggested_budgets(values.game).budgets.values()
    return list(dict.fromkeys([*budgets_of(values), *suggested]))
