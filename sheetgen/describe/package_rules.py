"""Packages in sentences: which options there are, and what each one asks and gives."""

from collections.abc import Iterator

from sheetgen.describe.budget_rules import budget_rule
from sheetgen.describe.phrases import (
    ANY_SUBJECT,
    adds_text,
    dice_text,
    formula_text,
    is_specialised,
    ref_name,
    sentences_of,
    with_bonus,
)
from sheetgen.formats.nodes import Node
from sheetgen.formulas.formula import Formula
from sheetgen.formulas.words import signed
from sheetgen.game.game import Game
from sheetgen.game.packages import Offer, Option, Package
from sheetgen.language import _, capitalised, listed, relabelled
from sheetgen.names import to_id


def package_rule(game: Game, package: Package) -> str:
    """Say how to choose from a package, with its options by name."""
    share = common_budget_rule(game, package)
    names = [_option_label(game, o, with_points=not share) for o in package.options.values()]
    if package.roll:
        names = [f"{faces} {name}" for faces, name in zip(package.faces, names, strict=True)]
    if package.count == 1:
        choice = _("Choose {names}.", names=listed(names, "or"))
    else:
        choice = _("Choose {count} of {names}.", count=package.count, names=listed(names))
    roll = package.roll and _("Or roll {dice}.", dice=dice_text(package.roll))
    return sentences_of(choice, roll, share, package.about)


def common_budget_rule(game: Game, package: Package) -> str:
    """Say the budget that every option has, if they differ only in what it may be spent on."""
    budgets = (option.budget for option in package.options.values())
    rules = {budget_rule(game, budget, among=False) if budget else "" for budget in budgets}
    return rules.pop() if len(rules) == 1 else ""


def _option_label(game: Game, option: Option, *, with_points: bool) -> str:
    """Return an option's name, perhaps with the size of its budget in brackets."""
    budget = option.budget
    if not (budget and with_points) or budget.buys:  # a point of `buys` needs explaining
        return option.name
    words = {"name": option.name, "points": formula_text(game, budget.points)}
    if budget.most_each:
        most = formula_text(game, budget.most_each)
        return _("{name} ({points} points, {most} at most to each)", most=most, **words)
    return _("{name} ({points} points)", **words)


def option_rule(game: Game, option: Option) -> str:
    """Say all that an option asks and gives, but for its `about`."""
    condition = option.requires and formula_text(game, option.requires)
    gifts = ", ".join(_gifts(game, option))
    return sentences_of(
        condition and _("Requires {condition}.", condition=condition),
        gifts and _("Gives {things}.", things=gifts),
        *(offer_rule(game, offer) for offer in option.choices if not offer.is_fixed),
        option.budget and budget_rule(game, option.budget),
        *(f"{inner.name}: {package_rule(game, inner)}" for inner in option.packages.values()),
    )


def offer_rule(game: Game, offer: Offer) -> str:
    """Say one of the choices that an option leaves to the player."""
    amounts = set(offer.shifts.values())
    if offer.repeats and not (offer.base or offer.raises) and amounts in ({1}, {-1}):
        names = listed((ref_name(game, ref) for ref in offer.shifts), "or")
        if amounts == {1}:
            return _("Add {count} to {names}, shared as you like.", count=offer.choose, names=names)
        return _("Take {count} off {names}, shared as you like.", count=offer.choose, names=names)
    entries = list(_entries(game, offer))
    if offer.choose == 1:
        return _("Choose {names}.", names=listed(entries, "or"))
    choice = _("Choose {count} of {names}.", count=offer.choose, names=listed(entries))
    if not offer.repeats:
        return choice
    if offer.base or offer.raises:  # a rating takes only one of those
        return sentences_of(choice, _("Each may be taken again, for another rating."))
    return sentences_of(choice, _("Each may be taken more than once."))


def _entries(game: Game, offer: Offer) -> Iterator[str]:
    """Yield what an offer has to choose from, such as `Science (…) 40` or `Strength +1`."""

    def name(ref: str) -> str:
        return ref_name(game, ref) + (ANY_SUBJECT if is_specialised(game, ref) else "")

    for ref, base in offer.base.items():
        yield f"{name(ref)} {formula_text(game, base)}"
    for ref, shift in (*offer.raises.items(), *offer.shifts.items()):
        yield with_bonus(name(ref), shift)


def _gifts(game: Game, option: Option) -> Iterator[str]:
    """Yield everything that comes with an option and needs no choosing."""
    for ref, base in option.base.items():
        yield f"{ref_name(game, ref)} {formula_text(game, base)}"
    for offer in option.choices:
        if offer.is_fixed:
            yield from _entries(game, offer)
    for key, number in option.numbers.items():
        yield f"{capitalised(game.label(key))} {signed(number)}"
    for ref, rise in (*option.raises.items(), *option.shifts.items()):
        yield f"{ref_name(game, ref)} {_with_sign(game, rise)}"
    if option.adds:
        yield adds_text(game, option.adds)
    for entry in option.has.value if option.has else ():
        yield from _possessions(game, entry)


def _with_sign(game: Game, rise: Formula) -> str:
    text = formula_text(game, rise)
    return text if text[0] in "−+" else f"+{text}"


def _possessions(game: Game, entry: Node) -> Iterator[str]:
    """Yield the things under one key of an option's `has`. A lone value gets its field's name."""
    field = game.fields.get(to_id(entry.key))
    label = f"{field.name} " if field and not game.is_a_list(field.id) else ""
    for item in entry.items() if entry.is_list else [entry]:
        yield label + relabelled((item.get("name") or item).as_line())
