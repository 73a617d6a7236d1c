"""What a character's advances have cost in experience, and how much it has left."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sheetgen.character.character import Advance, Character
from sheetgen.character.values import Values, at_creation
from sheetgen.game.game import Game


class Experience(NamedTuple):
    earned: int
    spent: int
    left: int


def price_of(game: Game, character: Character, advance: Advance) -> int:
    """Return what one more advance would cost, whether or not the character logs experience."""
    earlier = character.advances
    gains = [each.gain for each in earlier if each.rating == advance.rating]
    return _price(at_creation(game, character), advance, earlier, sum(gains) if gains else None)


def with_prices(start: Values) -> tuple[Advance, ...]:
    """Return a character's advances, each with the `cost` that was paid for it.

    The game's prices apply from the first entry that earns experience. So a table that doesn't
    count it, or starts to in mid-campaign, owes nothing.
    """
    priced: list[Advance] = []
    gained: dict[str, int] = {}  # so far, by rating
    is_counting = False
    for advance in start.character.advances:
        is_counting = is_counting or bool(advance.experience)
        cost = advance.cost or 0
        if is_counting:
            cost = _price(start, advance, priced, gained.get(advance.rating))
        gained[advance.rating] = gained.get(advance.rating, 0) + advance.gain
        priced.append(replace(advance, cost=cost))
    return tuple(priced)


def experience_of(priced: Sequence[Advance]) -> Experience | None:
    """Add up a log that has its prices, or return None if it never mentions experience."""
    if not any(advance.experience or advance.cost for advance in priced):
        return None
    earned = sum(advance.experience for advance in priced)
    spent = sum(advance.cost or 0 for advance in priced)
    return Experience(earned, spent, earned - spent)


def _price(start: Values, advance: Advance, earlier: Sequence[Advance], gained: int | None) -> int:
    """Return an advance's own cost, or else the game's price for it after the earlier ones.

    `gained` is what those have added to its rating, or None if none of them names it.
    """
    game, rule = start.game, start.game.experience
    if advance.cost is not None or not rule:
        return advance.cost or 0
    formula, own = None, {}
    slot = start.slots.get(advance.rating)
    if advance.picked:
        formula = next((f for key, f in rule.picks.items() if key == advance.picked.pick), None)
        own = {"cost": advance.picked.cost}
    elif advance.rating and advance.gain >= 0:
        if slot and game.improvement and not game.can_improve(slot.rule, slot.group):
            return 0
        if advance.rating in game.derived:
            return 0
        is_new = advance.rating not in start.ratings and gained is None
        formula = (rule.learn if is_new else None) or rule.improve
        before = start.ratings.get(advance.rating, start.bases.get(advance.rating, 0))
        base = start.bases.get(advance.rating, 0)
        own = {"rating": max(0, before + (gained or 0)), "base": base, "gain": advance.gain}
    if not formula:
        return 0
    scope = {**game.shared, **own}
    if not formula.known(scope):  # it uses the character's values, as they were at the time
        scope = start.later(earlier).scope | own
    return formula.whole(scope) if formula.known(scope) else 0
