"""Which steps a game has, in what order, and what is left to do in each."""

from sheetgen.builder.engine.desk import Desk
from sheetgen.builder.engine.steps.lists import GearStep, PickStep, ThingsStep
from sheetgen.builder.engine.steps.packages import PackageStep, packages_on_offer
from sheetgen.builder.engine.steps.person import DetailsStep, PersonStep, plain_fields
from sheetgen.builder.engine.steps.ratings import RatingsStep
from sheetgen.builder.engine.steps.step import CreationStep
from sheetgen.game.game import Game


def steps_of(desk: Desk) -> list[CreationStep]:
    """Return the steps: ratings, with the packages before any that they affect; then the rest."""
    game = desk.game
    steps: list[CreationStep] = [RatingsStep(desk, group) for group in game.ratings.values()]
    affected = _groups_that_options_affect(game)
    first = next((n for n, step in enumerate(steps) if step.id in affected), len(steps))
    steps[first:first] = [PackageStep(desk, package) for package in packages_on_offer(desk)]
    steps += [PickStep(desk, pick) for pick in game.picks.values()]
    if plain_fields(game):
        steps.append(DetailsStep(desk))
    lists = (field for field in game.fields_of(npc=False) if field.columns and not field.rows)
    steps += [ThingsStep(desk, field) for field in lists]
    if "gear" not in game.fields:
        steps.append(GearStep(desk))
    return [*steps, PersonStep(desk)]


def _groups_that_options_affect(game: Game) -> set[str]:
    groups = set(game.groups_that_options_buy)
    for option in game.all_options:
        refs = [*option.base, *option.raises, *option.shifts]
        refs += [ref for offer in option.choices for ref in (*offer.base, *offer.shifts)]
        groups |= {rating.group for ref in refs for rating in game.ratings_meant(ref)}
    return groups
