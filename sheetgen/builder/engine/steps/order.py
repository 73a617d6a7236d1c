"""Which steps a game has, in what order, and what is left to do in each."""

from itertools import groupby

from sheetgen.builder.engine.desk import Desk
from sheetgen.builder.engine.steps.combined import CombinedStep
from sheetgen.builder.engine.steps.lists import GearStep, PickStep, ThingsStep
from sheetgen.builder.engine.steps.packages import PackageStep, packages_on_offer
from sheetgen.builder.engine.steps.person import DetailsStep, PersonStep, plain_fields
from sheetgen.builder.engine.steps.ratings import RatingsStep
from sheetgen.builder.engine.steps.step import CreationStep
from sheetgen.game.fields import Pick
from sheetgen.game.game import Game
from sheetgen.game.ratings import Group

_FEW_RATINGS = 2


def steps_of(desk: Desk) -> list[CreationStep]:
    """Return the steps: ratings, with the packages before any that they affect; then the rest."""
    game = desk.game
    steps = _rating_steps(desk)
    affected = _groups_that_options_affect(game)
    first = next((n for n, step in enumerate(steps) if affected & set(step.owns)), len(steps))
    steps[first:first] = [PackageStep(desk, package) for package in packages_on_offer(desk)]
    steps += [PickStep(desk, pick) for pick in game.picks.values() if _is_open(desk, pick)]
    if plain_fields(game):
        steps.append(DetailsStep(desk))
    lists = (field for field in game.fields_of(npc=False) if field.columns and not field.rows)
    steps += [ThingsStep(desk, field) for field in lists]
    if "gear" not in game.fields:
        steps.append(GearStep(desk))
    return [*steps, PersonStep(desk)]


def _rating_steps(desk: Desk) -> list[CreationStep]:
    """Return a step for each group of ratings, or one for each run of small groups."""
    steps: list[CreationStep] = []
    for is_small, groups in groupby(desk.game.ratings.values(), key=_is_small):
        run = [RatingsStep(desk, group) for group in groups]
        steps += [CombinedStep(run)] if is_small and len(run) > 1 else run
    return steps


def _is_open(desk: Desk, pick: Pick) -> bool:
    """Say whether a pick needs a step. One of which a new character has none comes only in play."""
    is_held = any(picked.pick == pick.id for picked in desk.character.picked)
    return is_held or desk.values.number(pick.count) != 0


def _is_small(group: Group) -> bool:
    is_rolled = any(rating.roll for rating in group.list.values())
    return len(group.list) <= _FEW_RATINGS and not is_rolled


def _groups_that_options_affect(game: Game) -> set[str]:
    """Return the ids of the groups in which some option buys, sets or shifts a rating."""
    groups = set(game.groups_that_options_buy)
    for option in game.all_options:
        refs = [*option.base, *option.raises, *option.shifts]
        refs += [ref for offer in option.choices for ref in offer.refs]
        groups |= {rating.group for ref in refs for rating in game.ratings_meant(ref)}
    return groups
