"""The steps that take a draft to a legal character."""

from collections.abc import Collection, Iterator
from random import Random

from sheetgen.character.budgets import budgets_of
from sheetgen.character.pregens import belongings, ratings, spending
from sheetgen.character.pregens.draft import Draft
from sheetgen.character.pregens.packages import take_packages
from sheetgen.character.pregens.steering import steer
from sheetgen.game.packages import Option

# Steering goes only downhill, so a draft can be stuck where a fresh start would not be.
_STARTS = 8
_TRIALS = 400  # of changes, in all: a few seconds, after which the rules are taken to be unmeetable


def build(start: Draft, used: Collection[Option] = ()) -> Draft:
    """Finish a draft, avoiding options that are `used`. If it can't be, the result has `errors`."""
    failed, trials = [], iter(range(_TRIALS))
    for _ in range(_STARTS):
        finished = _build_once(start.branch(), used, trials)
        if not finished.errors:
            return finished
        failed.append(finished)
    return min(failed, key=lambda draft: len(draft.errors))


def _build_once(draft: Draft, used: Collection[Option], trials: Iterator[object]) -> Draft:
    """Make the choices that are left to chance, and steer them towards a legal character."""
    take_packages(draft, used)
    belongings.take_concepts_keys(draft)
    belongings.roll_tables(draft)
    belongings.equip(draft)
    ratings.take_concepts_ratings(draft)
    # Each trial of a change spends its points with the same luck, so that trials can be compared.
    seed = draft.random.random()
    return steer(draft, lambda trial: _settle(trial, Random(seed)), trials)


def _settle(draft: Draft, random: Random) -> Draft:
    """Fill in whatever a draft lacks, and return a copy with its points spent."""
    take_packages(draft)
    belongings.fill_fields(draft)
    ratings.name_enough(draft)
    ratings.roll_ratings(draft, points_are_spent=False)
    belongings.keep_fields_in_range(draft)

    finished = draft.branch()
    finished.random = random
    picks = draft.game.picks
    for budget in budgets_of(finished.values):
        for key in budget.pays_for:
            if key in picks:
                belongings.take_picks(finished, picks[key])
        if budget.pays_for:
            belongings.shop(finished, budget)
    spending.spend_points(finished)
    ratings.roll_ratings(finished, points_are_spent=True)
    belongings.keep_fields_in_range(finished)
    for pick in picks.values():  # these may go by the finished ratings
        belongings.take_picks(finished, pick)
    return finished
