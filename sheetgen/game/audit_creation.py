"""Checks that the rules for making a character agree with the rest of the game."""

from graphlib import CycleError

from sheetgen import limits
from sheetgen.game.auditor import Auditor
from sheetgen.game.budgets import Budget, Choose
from sheetgen.game.packages import Option, Package
from sheetgen.game.ratings import Bounded
from sheetgen.game.tables import gaps_and_overlaps


def ratings(audit: Auditor) -> None:
    game, report = audit.game, audit.report
    for group in game.ratings.values():
        if not group.list and not group.open:
            report.error(group.place, f"{group.name} is empty. Add list or open = true.")
        audit.refs([group.check], game.checks, "a check")
        audit.of_character(group.ladder, "rating", "step")
        audit.of_character(group.most)
        for column in group.columns.values():
            audit.of_character(column.formula, "rating")
        for item in [*group.list.values(), *([group] if group.open else [])]:
            for formula in (item.base, *item.bounds):
                audit.of_character(formula, *(["parent"] if getattr(item, "under", None) else []))
            audit.formula(item.roll, ())
            _bounds(audit, item)
        others = [key for key, rating in game.all_ratings.items() if rating.group != group.id]
        audit.refs((r.under for r in group.list.values()), others, "a rating of another group")
    for derived in game.derived.values():
        audit.of_character(derived.formula, dice=True)
    try:
        _ = game.value_order
    except CycleError as error:
        loop = error.args[1][::-1]
        report.error(
            (
                game.derived.get(loop[0]) or game.all_ratings.get(loop[0]) or game.ratings[loop[0]]
            ).place,
            f"These depend on each other in a cycle: {' -> '.join(loop)}. Break the circle.",
        )


def _bounds(audit: Auditor, item: Bounded) -> None:
    if audit.report or not item.min or item.min.names:
        return
    with audit.report.catching():
        low = item.min.whole({})
        for high in (item.max, item.max_at_creation):
            if high and not high.names and high.whole({}) < low:
                high.fail(f"is below the minimum of {low}. Raise it, or lower min")
        if item.roll and item.roll.mean < low:
            item.roll.fail(f"mostly rolls under the minimum of {low}. Change one of them")


def rules(audit: Auditor) -> None:
    game, report = audit.game, audit.report
    for index, budget in enumerate(game.budgets.values()):
        _budget(audit, budget)
        if index == limits.BUDGETS:
            report.error(budget.place, f"The limit is {index} budgets. Merge some.")
    for package in game.all_packages:
        _package(audit, package)
    for requirement in game.requirements:
        audit.of_character(requirement.formula)
    for pick in game.picks.values():
        audit.refs([pick.of], game.ratings, "a group of ratings")
        audit.of_character(pick.count)
        if pick.bonus is not None and not pick.of:
            report.error(pick.place, 'A bonus needs a group to add to: of = "skills".')


def _budget(audit: Auditor, budget: Budget) -> None:
    game, report = audit.game, audit.report
    for formula in budget.formulas():
        audit.of_character(
            formula, *([] if formula in (budget.points, budget.most_each) else ["rating"])
        )
    audit.rating_refs([*budget.refs, *(budget.cost if isinstance(budget.cost, dict) else ())])
    priced = [key for key, field in game.fields.items() if "cost" in field.columns]
    audit.refs(budget.pays_for, [*game.picks, *priced], "a pick, or a field with a cost column")
    if not budget.on and not budget.pays_for:
        report.error(budget.place, 'Say what it is spent on: on = "skills".')
    if budget.step < 1:
        report.error(budget.place, f"The step is {budget.step}. Make it 1 or more.")
    for choice in (on for on in budget.on if isinstance(on, Choose)):
        if choice.choose < 1 or not choice.of:
            report.error(choice.place, "This chooses nothing. Give 1 or more, and a list in `of`.")


def _package(audit: Auditor, package: Package) -> None:
    report, options = audit.report, list(package.options.values())
    if not 1 <= package.count <= len(options):
        message = f"{package.name} has {len(options)} options, so {package.count} can't be chosen."
        report.error(package.place, f"{message} Add options, or change count.")
    audit.refs(package.default, package.options, f"an option of {package.name}")
    audit.formula(package.roll, ())
    if not package.roll and any(option.roll for option in options):
        report.error(package.place, 'Its options have rolls, so it needs dice: roll = "d6".')
    if package.roll and not report:
        for index, message in gaps_and_overlaps(package.roll, package.faces):
            report.error(options[index].place, message)
    for option in options:
        _option(audit, option)


def _option(audit: Auditor, option: Option) -> None:
    for formula in (option.requires, *option.base.values(), *option.raises.values()):
        audit.of_character(formula)
    audit.rating_refs([*option.base, *option.raises])
    audit.rating_refs(option.adds, *audit.game.derived)
    audit.refs(option.numbers, audit.game.numbers, "one of the game's [numbers]")
    if option.budget:
        _budget(audit, option.budget)
