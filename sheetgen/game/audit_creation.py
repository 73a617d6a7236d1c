"""Checks that the rules for making a character agree with the rest of the game."""

from graphlib import CycleError

from sheetgen import limits
from sheetgen.game.auditor import Auditor
from sheetgen.game.budgets import Budget
from sheetgen.game.packages import Offer, Option, Package
from sheetgen.game.ratings import Bounded, Group
from sheetgen.game.record import Ref
from sheetgen.game.tables import gaps_and_overlaps

_MOST_CHOSEN = 100  # checking goes through each way to share them out


def audit_ratings(audit: Auditor) -> None:
    """Report each mistake in the ratings and the derived values."""
    game = audit.game
    for group in game.ratings.values():
        _audit_group(audit, group)
    for derived in game.derived.values():
        audit.of_character(derived.formula, dice=not derived.money, fraction=derived.money)
    try:
        _ = game.value_order
    except CycleError as error:
        loop = error.args[1][::-1]
        first = game.derived.get(loop[0]) or game.all_ratings.get(loop[0]) or game.ratings[loop[0]]
        message = f"These depend on each other in a cycle: {' -> '.join(loop)}. Break the circle."
        audit.report.error(first.place, message)


def _audit_group(audit: Auditor, group: Group) -> None:
    """Check a group's own keys, and each of its ratings."""
    game, report = audit.game, audit.report
    if not group.list and not group.open:
        report.error(group.place, f"{group.name} is empty. Add list or open = true.")
    if group.least and not group.open:
        report.error(group.least.place, "least counts ratings that players name. Add open = true.")
    audit.refs([group.check], game.checks, "a check")
    audit.of_character(group.ladder, "rating", "step")
    audit.of_character(group.least)
    audit.of_character(group.most)
    for column in group.columns.values():
        audit.of_character(column.formula, "rating")
    others = [key for key, rating in game.all_ratings.items() if rating.group != group.id]
    for rating in group.list.values():
        _audit_bounds(audit, rating, *(["parent"] if rating.under else []))
        audit.refs([rating.under], others, "a rating of another group")
        if group.plain_keys and any(package.id == rating.id for package in game.all_packages):
            message = f"As a plain key, {rating.id} would also be a package. Rename one of them."
            report.error(rating.place, message)
    if group.open:
        _audit_bounds(audit, group)


def _audit_bounds(audit: Auditor, rule: Bounded, *more_names: str) -> None:
    """Check a base, its limits and its dice; and that those with fixed figures leave room."""
    for formula in (rule.base, *rule.bounds):
        audit.of_character(formula, *more_names)
    audit.formula(rule.roll, ())
    if not audit.is_sound or not rule.min or rule.min.names:
        return
    with audit.report.catching():
        low = rule.min.whole({})
        for high in (rule.max, rule.max_at_creation):
            if high and not high.names and high.whole({}) < low:
                high.fail(f"is below the minimum of {low}. Raise it, or lower min")
        if rule.roll and rule.roll.mean < low:
            rule.roll.fail(f"mostly rolls under the minimum of {low}. Change one of them")


def audit_creation_rules(audit: Auditor) -> None:
    """Report each mistake in the budgets, packages, requirements and picks."""
    game, report = audit.game, audit.report
    for index, budget in enumerate(game.budgets.values()):
        _audit_budget(audit, budget)
        if index == limits.BUDGETS:
            report.error(budget.place, f"The limit is {index} budgets. Merge some.")
    for package in game.all_packages:
        _audit_package(audit, package)
    for requirement in game.requirements:
        audit.of_character(requirement.formula)
    for pick in game.picks.values():
        audit.refs([pick.of], game.ratings, "a group of ratings")
        audit.of_character(pick.count)
        if pick.bonus is not None and not pick.of:
            report.error(pick.place, 'A bonus needs a group to add to: of = "skills".')


def _audit_budget(audit: Auditor, budget: Budget) -> None:
    """Check a budget's formulas, what it is spent on, and the sizes of its steps."""
    game, report = audit.game, audit.report
    audit.of_character(budget.points, fraction=game.is_money(budget))
    audit.of_character(budget.most_each)
    costs = budget.cost.values() if isinstance(budget.cost, dict) else [budget.cost]
    for cost in costs:
        audit.of_character(cost, "rating", "base")
    audit.rating_refs([*budget.refs, *budget.not_on])
    for table in (budget.cost, budget.buys, budget.forgo):
        if isinstance(table, dict):
            audit.rating_refs(table)
    priced = [key for key, field in game.fields.items() if "cost" in field.columns]
    audit.refs(budget.pays_for, [*game.picks, *priced], "a pick, or a field with a cost column")
    if not budget.on and not budget.pays_for:
        report.error(budget.place, 'Say what it is spent on: on = "skills".')
    if budget.step < 1:
        report.error(budget.place, f"The step is {budget.step}. Make it 1 or more.")
    if budget.buys and budget.step != 1:
        report.error(budget.place, "buys already makes ratings rise in steps. Remove step.")
    ladders = budget.buys.values() if isinstance(budget.buys, dict) else [budget.buys]
    if any(rise < 1 for ladder in ladders for rise in ladder):
        report.error(budget.place, "Each purchase must raise a rating. Make buys 1 or more.")
    for choice in budget.choices:
        if choice.choose < 1 or not choice.of:
            report.error(choice.place, "This chooses nothing. Give 1 or more, and a list in `of`.")


def _audit_package(audit: Auditor, package: Package) -> None:
    """Check that a package's options can be chosen and rolled, and then each of them."""
    report, options = audit.report, list(package.options.values())
    if not 1 <= package.count <= len(options):
        message = f"{package.name} has {len(options)} options, so {package.count} can't be chosen."
        report.error(package.place, f"{message} Add options, or change count.")
    audit.refs(package.default, package.options, f"an option of {package.name}")
    audit.formula(package.roll, ())
    if not package.roll and any(option.roll for option in options):
        report.error(package.place, 'Its options have rolls, so it needs dice: roll = "d6".')
    if package.roll and audit.is_sound:
        for index, message in gaps_and_overlaps(package.roll, package.faces):
            report.error(options[index].place, message)
    for option in options:
        _audit_option(audit, option)


def _audit_option(audit: Auditor, option: Option) -> None:
    """Check all that an option asks and gives, but for what it `has`."""
    game = audit.game
    for formula in (option.requires, *option.base.values(), *option.raises.values()):
        audit.of_character(formula)
    for dice in option.shifts.values():
        audit.formula(dice, ())
    audit.rating_refs([*option.base, *option.raises, *option.shifts])
    audit.rating_refs(option.adds, *game.derived)
    audit.refs(option.numbers, game.numbers, "one of the game's [numbers]")
    for ref in (*option.raises, *option.shifts, *option.adds):
        if ref.is_unnamed_speciality:
            audit.report.error(ref.place, "A speciality of the player's naming goes in `base`.")
    for ref in option.base:
        _warn_of_every_speciality(audit, ref)
    for offer in option.choices:
        _audit_offer(audit, offer)
    if option.budget:
        _audit_budget(audit, option.budget)


def _warn_of_every_speciality(audit: Auditor, ref: Ref) -> None:
    """Point out that `base = { language = 50 }` gives a character every language."""
    rating = audit.game.all_ratings.get(ref)
    if rating and rating.specialised:
        message = f"This gives every {rating.name} that figure, as many as a player cares to name."
        audit.report.warn(ref.place, f'{message} For just one, write "{rating.name} (…)".')


def _audit_offer(audit: Auditor, offer: Offer) -> None:
    """Check that one of an option's `choices` has one table, with enough in it."""
    game, report = audit.game, audit.report
    audit.rating_refs(offer.refs)
    for formula in offer.base.values():
        audit.of_character(formula)
    if sum(map(bool, (offer.base, offer.raises, offer.shifts))) != 1:
        report.error(offer.place, "A choice lists `base`, `raises` or `shifts`. Give just one.")
    elif offer.choose < 1 or not all(offer.shifts.values()):
        report.error(offer.place, "This chooses nothing. Give 1 or more, and no shift of 0.")
    elif any(rise < 1 for rise in offer.raises.values()):
        report.error(offer.place, "Each of `raises` is 1 or more. To lower a rating, use `shifts`.")
    elif offer.choose > _MOST_CHOSEN:
        report.error(offer.place, f"The limit is {_MOST_CHOSEN} from one choice. Choose fewer.")
    elif offer.choose > len(offer.refs) and not offer.repeats:
        message = f"{offer.choose} can't be chosen from {len(offer.refs)}."
        fix = "List more, or add repeats = true, which lets a group stand for several ratings."
        report.error(offer.place, f"{message} {fix}")
    for ref in offer.refs:
        rating = game.all_ratings.get(ref)
        if ref.is_unnamed_speciality and rating and not rating.specialised:
            message = f"{rating.name} has no specialities."
            report.error(ref.place, f"{message} Drop the brackets, or make it specialised.")
