"""Shows a character's budgets: a meter for each, and its tag on whatever it may pay for."""

from collections.abc import Iterable, Sequence

from sheetgen.builder.engine.desk import Desk
from sheetgen.builder.engine.widgets import Meter, Tag
from sheetgen.character.progress import BudgetState
from sheetgen.language import _

_COLOURS = 4  # builder.css has --budget-1 to --budget-4


def label_of(desk: Desk, budget: BudgetState) -> str:
    """Return a budget's name. One that is only named after its option takes its package's."""
    for taken in desk.character.taken:
        own = taken.option.budget
        if own and own.name == budget.name == taken.option.name and taken.package.count == 1:
            return str(taken.package.name)
    return str(budget.name)


def budgets_for(desk: Desk, keys: Sequence[str]) -> list[BudgetState]:
    """Return the budgets that may be spent on any of these groups or lists."""
    slots = desk.values.slots

    def reach(budget: BudgetState) -> set[str]:
        groups = (slots[key].group if key in slots else key for key in budget.ratings)
        return {*groups, *budget.pays_for}

    return [budget for budget in desk.progress.budgets if not reach(budget).isdisjoint(keys)]


def meters(desk: Desk, budgets: Iterable[BudgetState]) -> list[Meter]:
    """Return a meter for each of these budgets."""
    return [
        Meter(
            name=label_of(desk, budget),
            text=what_is_left(budget.left),
            spent=budget.spent,
            points=budget.points,
            colour=_colour(desk, budget),
            over=budget.left < 0,
        )
        for budget in budgets
    ]


def what_is_left(points: float) -> str:
    if points < 0:
        return _("{count} too many", count=-points)
    return _("{count} left", count=points) if points else _("All spent")


def tags(desk: Desk, names: Sequence[str]) -> list[Tag]:
    """Return a tag for each budget that has one of these names. Its first word may be enough."""
    every = desk.progress.budgets
    labels = [label_of(desk, budget) for budget in every]
    first_words = [label.partition(" ")[0] for label in labels]
    if len(set(first_words)) == len(labels):
        labels = first_words
    pairs = zip(every, labels, strict=True)
    return [Tag(label, _colour(desk, budget)) for budget, label in pairs if budget.name in names]


def _colour(desk: Desk, budget: BudgetState) -> int:
    """Return a budget's colour, which stays the same as others come and go with packages."""
    game = desk.game
    paying = (p for p in game.all_packages if any(each.budget for each in p.options.values()))
    owners = list(dict.fromkeys([*game.budgets, *(package.id for package in paying)]))
    owner = budget.id
    for package, option, _place in desk.character.taken:
        if option.budget and option.budget.name == budget.name:
            owner = package.id
    return owners.index(owner) % _COLOURS + 1 if owner in owners else 1
