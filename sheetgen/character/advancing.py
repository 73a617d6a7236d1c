"""Runs a game's improvement rule on a character's marked skills."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from sheetgen.character.character import Character
from sheetgen.character.values import Values
from sheetgen.game.game import Game


class Attempt(NamedTuple):
    id: str
    name: str
    rating: int
    roll: int | None  # None for training
    passed: bool
    earned: int
    gain: int  # what is left of that under the cap


def attempts(
    game: Game, character: Character, keys: Sequence[str], rolls: Sequence[int | None],
    gains: Sequence[int], random: Random,
) -> Iterator[Attempt]:  # fmt: skip
    """One for each rating. `gains` are those that the player rolled or chose, in order of need.

    It goes by the character's own numbers: armour that hampers a skill doesn't help to learn it.
    """
    rule, given = game.improvement, iter(gains)
    values = Values(game, character).later(character.advances)
    assert rule
    for key, roll in zip(keys, rolls, strict=True):
        rating, slot = values.ratings[key], values.slots[key]
        passed = roll is not None and rule.improves(rating, roll, values.scope)
        if roll is None:
            earned = rule.training
        elif passed:
            earned = max(0, next(given, rule.gain[0].roll(random)))
        else:
            earned = max(0, rule.otherwise.roll(random)) if rule.otherwise else 0
        cap = None if character.waives(rating=key) else values.number(slot.rule.max, slot.rule)
        gain = earned if cap is None else max(0, min(earned, cap - rating))
        yield Attempt(key, slot.name, rating, roll, passed, earned, gain)
