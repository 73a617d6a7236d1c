"""A game's creation rules in sentences, for the blank sheet, a starter file and the booklet.

Other packages take every such rule from here. Those of budgets and packages have their own files.
"""

from collections.abc import Iterator

from sheetgen.describe.budget_rules import budget_rule, spent_on
from sheetgen.describe.package_rules import offer_rule, option_rule, package_rule
from sheetgen.describe.phrases import (
    Rules,
    adds_text,
    dice_text,
    formula_text,
    ref_name,
    sentences_of,
)
from sheetgen.formulas.formula import Formula
from sheetgen.formulas.words import signed
from sheetgen.game.budgets import Budget
from sheetgen.game.fields import Field, Pick
from sheetgen.game.game import Game
from sheetgen.game.ratings import Bounded, Group
from sheetgen.language import _, listed

__all__ = [
    "Rules", "adds_text", "belongs_to_a_group", "budget_rule", "creation_rules", "dice_text",
    "field_rule",
    "formula_text", "group_rule", "offer_rule", "option_rule", "package_rule", "pick_rule",
    "ref_name", "sentences_of", "spent_on",
]  # fmt: skip

# More than these would crowd a blank sheet.
_MOST_OPTIONS_SPELT_OUT = 6
_MOST_PRICES_LISTED = 16


def creation_rules(game: Game, *, options: bool = True) -> Rules:
    """List the steps of making a character, in the order that a player takes them.

    With `options`, a game that has only a few also gets a rule for each.
    """
    groups = list(game.ratings.values())
    needing_packages = (n for n, group in enumerate(groups) if _follows_packages(game, group))
    split = next(needing_packages, 0)
    rules = [(group.name, group_rule(game, group)) for group in groups]
    rules[split:split] = _package_rules(game, options=options)
    for budget in game.budgets.values():
        if not belongs_to_a_group(game, budget):
            rules.append((budget.name, budget_rule(game, budget)))
    rules += ((pick.name, pick_rule(game, pick)) for pick in game.picks.values())
    for field in game.fields_of(npc=False):
        if rule := field_rule(game, field):
            rules.append((field.name, rule))
    if _has_effects_on_ratings(game):
        rule = _("Write each rating without the effects of gear and choices.")
        rules.append((_("Effects"), rule))
    if game.requirements:
        rules.append((_("Also"), " ".join(requirement.says for requirement in game.requirements)))
    return rules


def group_rule(game: Game, group: Group) -> str:
    """Say how a new character gets the ratings of one group."""
    specialised = listed(rating.name for rating in group.list.values() if rating.specialised)
    rule = sentences_of(
        group.open and _how_many_to_name(game, group),
        specialised
        and _("Name a subject for {names}, as many times as you like.", names=specialised),
        *_own_budget_rules(game, group),
        *_limit_rules(game, group),
        group.advice,
    )
    if rule:
        return rule
    if _follows_packages(game, group):
        return _("Start from what your choices give.")
    return _("Choose them with the game master.")


def pick_rule(game: Game, pick: Pick) -> str:
    """Say how a new character chooses from a list such as talents."""
    count = formula_text(game, pick.count) if pick.count else ""
    if count == "0":
        return pick.about or _("A new character has none.")
    if pick.bonus is None or not pick.of:
        choose = count and _("Choose {count}.", count=count)
        return sentences_of(choose, _price_list(game, pick), pick.about) or _("Take any number.")
    words = {"rating": game.ratings[pick.of].singular, "bonus": pick.bonus}
    if count:
        naming = _("Name {count}, each a speciality under one {rating}.", count=count, **words)
    else:
        naming = _("Name any, each a speciality under one {rating}.", **words)
    return sentences_of(naming, _("Where it applies, add {bonus} to the {rating}.", **words))


def field_rule(game: Game, field: Field) -> str:
    """Say a field's limits, or nothing if it has none."""
    return sentences_of(
        field.roll and _("Roll {dice}.", dice=dice_text(field.roll)),
        field.min and _("At least {low}.", low=formula_text(game, field.min)),
        field.max and _("At most {high}.", high=formula_text(game, field.max)),
        field.slots and _("Slots: {count}.", count=formula_text(game, field.slots)),
    )


def _package_rules(game: Game, *, options: bool) -> Iterator[tuple[str, str]]:
    """Yield a rule for each package, followed by one for each option if the game has few."""
    spells_out = options and len(game.all_options) <= _MOST_OPTIONS_SPELT_OUT
    for package in game.packages.values():
        yield package.name, package_rule(game, package)
        for option in package.options.values() if spells_out else ():
            if rule := option_rule(game, option):
                yield option.name, rule


def _follows_packages(game: Game, group: Group) -> bool:
    """Tell whether options give a group its points or its bases, and so must be chosen first."""
    based = game.groups_named(ref for option in game.all_options for ref in option.base)
    return group.id in game.groups_that_options_buy or group in based


def belongs_to_a_group(game: Game, budget: Budget) -> bool:
    """Tell whether a budget is said under its one group, rather than as a step of its own."""
    return len(game.groups_of(budget)) == 1 and not budget.pays_for


def _own_budget_rules(game: Game, group: Group) -> Iterator[str]:
    """Yield the rules of the budgets that are spent on this group alone."""
    for budget in game.budgets.values():
        if belongs_to_a_group(game, budget) and game.groups_of(budget) == [group]:
            rule = budget_rule(game, budget, among=budget.on != (group.id,))
            yield rule if budget.id == group.id else f"{budget.name}: {rule}"


def _how_many_to_name(game: Game, group: Group) -> str:
    """Say how many ratings of their own naming a player gives an open group."""
    least = group.least and formula_text(game, group.least)
    most = group.most and formula_text(game, group.most)
    if least and least == most and least.isdecimal():
        return _("Name {count}.", count=least)
    if least and least == most:
        return _("Name as many as {count}.", count=least)
    if least and most:
        return _("Name from {low} to {high}.", low=least, high=most)
    if least:
        return _("Name at least {count}.", count=least)
    return _("Name up to {count}.", count=most) if most else _("Name your own.")


def _limit_rules(game: Game, group: Group) -> Iterator[str]:
    """Yield the dice and limits that a group's ratings share, and then each one's exceptions."""
    shared = _limits(game, group, group)
    if group.open and group.base and group.base.text != "0":
        yield _starting_rule(game, group, group.base)
    elif group.has_bases and not group.min:
        yield _("Each is {limits}.", limits=listed([_("at least its base"), *shared]))
    elif shared:
        yield _("Each is {limits}.", limits=listed(shared))
    for rating in group.list.values():
        own = _limits(game, group, rating)
        if own != shared:
            yield _("{name} is {limits}.", name=rating.name, limits=listed(own))
    if group.excess_lost and not group.open:
        yield _("What would go past the limit is lost.")


def _starting_rule(game: Game, group: Group, base: Formula) -> str:
    """Say where the ratings of an open group start, since no list shows their base."""
    start = formula_text(game, base, group)
    cap = group.max_at_creation or group.max
    if not cap:
        return _("Each starts at {base}.", base=start)
    high = formula_text(game, cap, group)
    if high == start:
        return _("Each starts at {base}, and can go no higher.", base=start)
    return _("Each starts at {base}, and can go up to {high}.", base=start, high=high)


def _limits(game: Game, group: Group, rule: Bounded) -> list[str]:
    """List the phrases that complete "Each is…", for a group or for one of its ratings."""
    cap = rule.max_at_creation or rule.max
    low = rule.min and formula_text(game, rule.min, group)
    high = cap and formula_text(game, cap, group)
    if low and low == high:
        return [_("equal to {value}", value=low)]
    phrases = [_("rolled on {dice}", dice=dice_text(rule.roll))] if rule.roll else []
    if low and high:
        return [", ".join([*phrases, _("from {low} to {high}", low=low, high=high)])]
    if low:
        phrases.append(_("at least {low}", low=low))
    if high:
        phrases.append(_("no higher than {high}", high=high))
    return phrases


def _price_list(game: Game, pick: Pick) -> str:
    """List what the catalogue's picks cost, or nothing if they are free or too many."""
    prices = []
    for item in game.catalogue.get(pick.id, {}).values():
        if cost := item.numbers.get("cost"):
            # A level's name ends in a number, which its price must not run into.
            form = "{} ({})" if item.family else "{} {}"
            prices.append(form.format(item.name, signed(cost)))
    if not 0 < len(prices) <= _MOST_PRICES_LISTED:
        return ""
    return f"{_('Cost')}: {', '.join(prices)}."


def _has_effects_on_ratings(game: Game) -> bool:
    """Tell whether anything that a character may choose or carry `adds` to a rating."""
    targets: set[str] = set()
    for field in game.fields.values():
        for column in (field, *field.columns.values()):
            targets.update(*(answer.adds for answer in column.options.values()))
    targets.update(*(option.adds for option in game.all_options))
    for shelf in game.catalogue.values():
        targets.update(*(item.adds for item in shelf.values()))
    return bool(targets - game.derived.keys())
