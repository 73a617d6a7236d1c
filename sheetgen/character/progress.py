"""How far a character is from finished: what the builder and `new --random` ask.

Everything is worked out when it is first asked for, and then kept.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from sheetgen.character.character import Character
from sheetgen.character.completion import completion
from sheetgen.character.findings import all_findings
from sheetgen.character.leeway import Leeway, RatingState, leeway_of
from sheetgen.character.rules.finding import Finding
from sheetgen.character.spending.ledger import Ledger
from sheetgen.character.trials import Trial
from sheetgen.character.values import at_creation
from sheetgen.game.game import Game
from sheetgen.game.packages import Offer


class BudgetState(NamedTuple):
    """One budget of a character. Its points are whole numbers, unless they are money."""

    id: str
    name: str
    points: int | float
    spent: int | float
    left: int | float  # below 0 if it is overspent
    exact: bool
    ratings: tuple[str, ...]  # the ids of those that it may go on, and of such open groups
    pays_for: tuple[str, ...]


class ChoiceState(NamedTuple):
    """One of the `choices` of a character's options."""

    source: str  # the option's name
    offer: Offer
    taken: tuple[str, ...]  # the ids of the ratings that it is taken for
    left: int
    figures: dict[str, int]  # the base, or the shift, that each rating could still be given


class Progress:
    """One character, finished or not, as the rules see it."""

    def __init__(self, game: Game, character: Character) -> None:
        self.game, self.character = game, character
        self.values = at_creation(game, character)
        self._trial, self._leeway = Trial(self.values), leeway_of(self.values)

    @cached_property
    def findings(self) -> list[Finding]:
        """List every rule that it breaks or has yet to meet. A legal character has none."""
        return all_findings(self._trial)

    @property
    def broken(self) -> list[Finding]:
        return [finding for finding in self.findings if not finding.unfinished]

    @cached_property
    def budgets(self) -> list[BudgetState]:
        """List each budget whose points can be told yet."""
        return [state for ledger in self._trial.ledgers for state in _budget_states(ledger)]

    @cached_property
    def choices(self) -> list[ChoiceState]:
        """List the choices that the character's options leave to it."""
        return [state for ledger in self._trial.ledgers for state in _choice_states(ledger)]

    def rating(self, key: str) -> RatingState:
        """Return where a rating stands; for a specialised one or an open group, a new one."""
        return self._leeway.state(key)

    def allows(self, key: str, value: int) -> bool:
        """Tell whether a rating could be given this value, and break nothing by it."""
        return self._leeway.allows(self._leeway.slot(key), value)

    def highest(self, key: str) -> int | None:
        """Return the most that a rating may still rise to, or None if nothing limits it."""
        return self._leeway.highest(key)

    def completion(self, weights: Mapping[str, float] = {}) -> dict[str, int]:
        """Return new values for ratings, by id, that make the choices and spend the points.

        See `completion.completion`. It names no speciality: give it candidates for those.
        """
        return completion(self.values, weights)


def _budget_states(ledger: Ledger) -> Iterator[BudgetState]:
    """Yield the state of each budget in a ledger."""
    purview = ledger.purview
    spent = ledger.statement.spent(purview.points)
    payers = {slot.id: purview.payers(slot) for slot in purview.slots}
    for index, budget in enumerate(purview.budgets):
        ratings = [key for key, own in payers.items() if any(p.budget == index for p in own)]
        ratings += (group.id for group in purview.groups if group.open and group.id in budget.refs)
        points = purview.points[index]
        yield BudgetState(
            id=budget.id,
            name=budget.name,
            points=purview.amount(points),
            spent=purview.amount(spent[index]),
            left=purview.amount(points - spent[index]),
            exact=budget.exact and not purview.waived[index],
            ratings=tuple(ratings),
            pays_for=tuple(budget.pays_for),
        )


def _choice_states(ledger: Ledger) -> Iterator[ChoiceState]:
    """Yield the state of each offer in a ledger."""
    purview, statement = ledger.purview, ledger.statement
    for index, (source, offer) in enumerate(purview.offers):
        routes = statement.routes.items()
        taken = [key for key, route in routes for entry in route.entries if entry.offer == index]
        figures = {}
        for slot in purview.slots:
            terms = purview.terms(Leeway.new_slot(slot) if slot.is_specialised else slot)
            for entry in (e for e in terms.entries if e.offer == index) if terms else ():
                is_used = statement.usage[ledger.router.entry_at[index, entry.ref]]
                route = statement.routes.get(slot.id) if not slot.is_specialised else None
                has_figure = route and any(each.figure is not None for each in route.entries)
                if (offer.repeats or not is_used) and not (has_figure and entry.figure is not None):
                    figures[slot.id] = entry.shift if entry.figure is None else entry.figure
        yield ChoiceState(
            source.option.name, offer, tuple(taken), statement.unchosen[index], figures
        )
