"""Finishes a character's ratings: takes the choices that remain, and spends its points."""

from collections.abc import Mapping

from sheetgen.character.rules.ratings import range_of
from sheetgen.character.spending.filling import Filler
from sheetgen.character.spending.ledger import Ledger
from sheetgen.character.spending.room import Room
from sheetgen.character.trials import Trial
from sheetgen.character.values import Values

_MOST_ROUNDS = 200  # of planning, for one ledger; nearly all need one or two


def completion(values: Values, weights: Mapping[str, float]) -> dict[str, int]:
    """Return new values, by id, that finish the ratings as far as that breaks no rule.

    Nothing is lowered. Ratings get points in proportion to their weights; one with none is a last
    resort. One that is written `{ points = 0 }` is a candidate, which needn't be learned.
    """
    own = values.character.ratings
    start = Trial(values, [key for key in own if own[key].above_base == 0])
    trial = _raised_to_floors(start)
    order = values.game.working_order

    def turn(ledger: Ledger) -> int:
        """Put a ledger after those for the ratings that its bases and points may depend on."""
        return max((order.index(group.id) for group in ledger.purview.groups), default=len(order))

    for ledger in sorted(trial.ledgers, key=turn):
        trial = filled(trial, ledger, weights)
    return {key: trial.values.ratings[key] for key in trial.ratings_changed_from(start)}


def _raised_to_floors(trial: Trial) -> Trial:
    """Give each rating that a budget pays for at least its minimum."""
    values, floors = trial.values, {}
    for purview in (ledger.purview for ledger in trial.ledgers):
        for slot in purview.slots:
            terms, value = purview.terms(slot), values.ratings.get(slot.id)
            is_optional = slot.rule.learned or slot.is_specialised or slot.id != slot.kind
            if not terms or not terms.payers or (is_optional and value is None):
                continue
            low = range_of(values, slot).low or 0
            is_forgone = terms.forgo and value == terms.forgo[0]
            if value is None or (value < low and not is_forgone and not slot.is_specialised):
                floors[slot.id] = low
    return trial.changed(floors) if floors else trial


def filled(
    trial: Trial, like: Ledger, weights: Mapping[str, float], *, only_exact: bool = False
) -> Trial:
    """Return a trial with one ledger's choices taken and its points spent, as far as can be."""
    ceilings: dict[str, int] = {}
    for _ in range(_MOST_ROUNDS):
        ledger = trial.ledger_like(like)
        score, filler = ledger.statement.score, Filler(ledger, weights, ceilings)
        if score.unchosen:
            filler.take_choices()
        if not filler.plan:
            filler.spend_points(only_exact=only_exact)
        if filler.plan:
            trial = _with_plan(trial, filler.plan, ceilings)
        elif score.unspent and (further := _one_step_further(trial, filler, ceilings)):
            trial = further
        else:
            break
    return trial


def _with_plan(trial: Trial, plan: dict[str, list[int]], ceilings: dict[str, int]) -> Trial:
    """Carry out a plan. If that breaks a rule, keep what doesn't, and note where to stop."""
    whole = trial.changed({key: steps[-1] for key, steps in plan.items()}, follow=True)
    if not whole.is_worse_than(trial):
        return whole
    for key, steps in plan.items():
        for value in reversed(steps):
            attempt = trial.changed({key: value}, follow=True)
            if not attempt.is_worse_than(trial):
                trial = attempt
                break
            ceilings[key] = value - 1
    return trial


def _one_step_further(trial: Trial, filler: Filler, ceilings: dict[str, int]) -> Trial | None:
    """Find a rise that is possible only if other points are shared out anew, and make it."""
    ledger, room = filler.ledger, Room(filler.ledger)
    for terms in filler.candidates:
        key, limits = terms.slot.id, range_of(trial.values, terms.slot)
        for value in room.values_to_try(terms, filler.value(terms), 1) if terms.payers else ():
            if value in limits and value <= ceilings.get(key, value) and room.allows(terms, value):
                attempt = trial.changed({key: value}, follow=True)
                is_nearer = attempt.ledger_like(ledger).statement.score < ledger.statement.score
                if is_nearer and not attempt.is_worse_than(trial):
                    return attempt
    return None
