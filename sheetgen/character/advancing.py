"""Runs a game's improvement rule on a character's marked skills."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from sheetgen.character.character import Character
from sheetgen.character.values import Values
from sheetgen.game.game import Game


class Attempt(NamedTuple):
    name: str
    rating: int
    roll: int | None  # None for training
    earned: int
    gain: int  # what is left of that under the cap


def attempts(
    game: Game, character: Character, keys: Sequence[str], rolls: Sequence[int | None],
    gains: Sequence[int], random: Random,
) -> Iterator[Attempt]:  # fmt: skip
    """One for each rating. `gains` are those that the player rolled or chose, in order of need."""
    rule, values, given = game.improvement, Values(game, character, advanced=True), iter(gains)
    assert rule
    for key, roll in zip(keys, rolls, strict=True):
        rated, rating = character.ratings.get(key), values.scope[key]
        bounds = values.rule_for(key)
        if roll is None:
            earned = rule.training
        elif rule.improves(rating, roll):
            earned = max(0, next(given, rule.gain[0].roll(random)))
        else:
            earned = 0
        cap = values.number(bounds.max, bounds)
        gain = earned if cap is None else max(0, min(earned, cap - rating))
        yield Attempt((rated or bounds).name, rating, roll, earned, gain)
