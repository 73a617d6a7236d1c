"""A game's creation rules in sentences, for the blank sheet, a starter file and the booklet."""

import re
from collections.abc import Iterator, Mapping

from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import Formula
from sheetgen.formulas.words import as_modifier, in_words, signed
from sheetgen.game.budgets import Budget, Choose
from sheetgen.game.fields import Field, Pick
from sheetgen.game.game import Game
from sheetgen.game.packages import Option, Package
from sheetgen.game.ratings import Bounded, Group
from sheetgen.game.record import Ref
from sheetgen.language import _, capitalised, listed, relabelled
from sheetgen.names import to_id

Rules = list[tuple[str, str]]  # each with its title
_FEW_OPTIONS = 6  # more would crowd a blank sheet
_FEW_PRICES = 16


def formula_text(game: Game, formula: Formula, group: Group | None = None) -> str:
    def label(name: str) -> str:
        parents = [r.under for r in group.list.values() if r.under] if group else []
        if name == "parent" and parents:
            return _(
                "its {rating}", rating=game.ratings[game.all_ratings[parents[0]].group].singular
            )
        own = {"roll": _("roll"), "target": _("target"), "rating": _("rating")}
        return own.get(name) or game.label(name)

    return in_words(formula, label)


def dice_text(dice: Dice) -> str:
    def kept(found: re.Match[str]) -> str:
        if found[1].lower() == "h":
            return " " + _("(keep the highest {count})", count=found[2])
        return " " + _("(keep the lowest {count})", count=found[2])

    return re.sub(r"(?i)k([hl])([0-9]+)", kept, dice.text).replace("*", "×")


def sentences_of(*parts: object) -> str:
    return " ".join(str(part) for part in parts if part)


def ref_name(game: Game, ref: str) -> str:
    named = game.all_ratings.get(ref) or game.ratings.get(ref) or game.derived.get(ref)
    named_list = game.picks.get(ref) or game.fields.get(ref)
    return (named or named_list).name if named or named_list else getattr(ref, "text", ref)  # type: ignore[union-attr]


def adds_text(game: Game, adds: Mapping[str, int] | Mapping[Ref, int]) -> str:
    """`Stealth −10, Initiative −2`"""
    return ", ".join(f"{ref_name(game, key)} {signed(as_modifier(n))}" for key, n in adds.items())


def _bounds(game: Game, group: Group, rule: Bounded) -> list[str]:
    low, high = (
        f and formula_text(game, f, group) for f in (rule.min, rule.max_at_creation or rule.max)
    )
    parts = [_("rolled on {dice}", dice=dice_text(rule.roll))] if rule.roll else []
    if low and high:
        return [", ".join([*parts, _("from {low} to {high}", low=low, high=high)])]
    parts += [_("at least {low}", low=low)] if low else []
    return parts + ([_("no higher than {high}", high=high)] if high else [])


def spent_on(game: Game, budget: Budget) -> str:
    def choice(on: Choose) -> str:
        names = listed((ref_name(game, ref) for ref in on.of), "or")
        if on.choose == 1:
            return names
        many = _("up to {count} of {names}", count=on.choose, names=names)
        return many if len(on.of) > 1 else f"{names} × {on.choose}"

    plain = [ref_name(game, on) for on in (*budget.on, *budget.pays_for) if isinstance(on, str)]
    choices = [choice(on) for on in budget.on if isinstance(on, Choose)]
    return "; ".join(filter(None, [", ".join(plain) if choices else listed(plain), *choices]))


def budget_rule(game: Game, budget: Budget, *, among: bool = True) -> str:
    points, names = formula_text(game, budget.points), spent_on(game, budget)
    if among and budget.exact:
        share = _("Share exactly {points} points among {names}.", points=points, names=names)
    elif among:
        share = _("Share up to {points} points among {names}.", points=points, names=names)
    elif budget.exact:
        share = _("Share exactly {points} points.", points=points)
    else:
        share = _("Share up to {points} points.", points=points)
    costs = budget.cost if isinstance(budget.cost, dict) else {}
    cost = listed(f"{formula_text(game, f)} ({ref_name(game, ref)})" for ref, f in costs.items())
    cost = formula_text(game, budget.cost) if isinstance(budget.cost, Formula) else cost
    most = budget.most_each and formula_text(game, budget.most_each)
    return sentences_of(
        share,
        most and _("At most {most} to each.", most=most),
        _("They go in steps of {step}.", step=budget.step) if budget.step > 1 else "",
        cost and _("Each +1 costs {cost}.", cost=cost),
        _("They teach nothing new.") if budget.only_learned else "",
    )


def _is_own(game: Game, budget: Budget) -> bool:
    """Whether it is said under its one group, or needs a rule of its own."""
    return len(game.groups_of(budget)) == 1 and not budget.pays_for


def group_rule(game: Game, group: Group) -> str:
    sentences, usual = [], _bounds(game, group, group)
    if group.open and group.most:
        sentences.append(_("Name up to {count}.", count=formula_text(game, group.most)))
    elif group.open:
        sentences.append(_("Name your own."))
    if special := listed(rating.name for rating in group.list.values() if rating.specialised):
        sentences.append(_("Name a subject for {names}, as many times as you like.", names=special))
    for budget in game.budgets.values():
        if _is_own(game, budget) and game.groups_of(budget) == [group]:
            rule = budget_rule(game, budget, among=budget.on != (group.id,))
            sentences.append(rule if budget.id == group.id else f"{budget.name}: {rule}")
    if each := ([_("at least its base")] if group.has_bases and not group.min else []) + usual:
        sentences.append(_("Each is {limits}.", limits=listed(each)))
    for rating in group.list.values():
        if (its_own := _bounds(game, group, rating)) != usual:
            sentences.append(_("{name} is {limits}.", name=rating.name, limits=listed(its_own)))
    return sentences_of(*sentences, group.advice) or _("Choose them with the game master.")


def pick_rule(game: Game, pick: Pick) -> str:
    count = formula_text(game, pick.count) if pick.count else ""
    if pick.bonus is None or not pick.of:
        choose = count and _("Choose {count}.", count=count)
        shelf = game.catalogue.get(pick.id, {}).values()
        costs = [f"{item.name} {signed(n)}" for item in shelf if (n := item.numbers.get("cost"))]
        prices = f"{_('Cost')}: {', '.join(costs)}." if 0 < len(costs) <= _FEW_PRICES else ""
        return sentences_of(choose, prices, pick.about) or _("Take any number.")
    words = {"rating": game.ratings[pick.of].singular, "bonus": pick.bonus}
    return sentences_of(
        _("Name {count}, each a speciality under one {rating}.", count=count, **words)
        if count
        else _("Name any, each a speciality under one {rating}.", **words),
        _("Where it applies, add {bonus} to the {rating}.", **words),
    )


def package_rule(game: Game, package: Package) -> str:
    """Its options by name, and their budgets if those are alike or few."""
    options = list(package.options.values())
    shares = [o.budget and budget_rule(game, o.budget, among=False) for o in options]
    is_alike = len(set(shares)) == 1

    def named(option: Option) -> str:
        points = option.budget and not is_alike and formula_text(game, option.budget.points)
        most = points and option.budget and option.budget.most_each
        if most:
            return _(
                "{name} ({points} points, {most} at most to each)",
                name=option.name,
                points=points,
                most=formula_text(game, most),
            )
        return (
            _("{name} ({points} points)", name=option.name, points=points)
            if points
            else option.name
        )

    faces = [f"{each} " for each in package.faces] if package.roll else [""] * len(options)
    rolled = (face + named(option) for face, option in zip(faces, options, strict=True))
    names = listed(rolled, "or" if package.count == 1 else "and")
    return sentences_of(
        _("Choose {names}.", names=names)
        if package.count == 1
        else _("Choose {count} of {names}.", count=package.count, names=names),
        package.roll and _("Or roll {dice}.", dice=dice_text(package.roll)),
        shares[0] if is_alike else "",
        package.about,
    )


def option_rule(game: Game, option: Option) -> str:
    """All that it asks and gives, but for its `about`."""
    bases = [f"{ref_name(game, r)} {formula_text(game, f)}" for r, f in option.base.items()]
    bases += [f"{capitalised(game.label(key))} {signed(n)}" for key, n in option.numbers.items()]
    rises = ((ref_name(game, ref), formula_text(game, f)) for ref, f in option.raises.items())
    gives = [*bases, *(f"{name} {'' if by[0] in '−+' else '+'}{by}" for name, by in rises)]
    gives += [adds_text(game, option.adds)] if option.adds else []
    for entry in option.has.value if option.has else ():
        items = entry.items() if type(entry.value) is list else [entry]
        field = game.fields.get(to_id(entry.key))
        label = f"{field.name} " if field and not game.is_a_list(field.id) else ""
        gives += (label + relabelled((item.get("name") or item).as_line()) for item in items)
    return sentences_of(
        option.requires
        and _("Requires {condition}.", condition=formula_text(game, option.requires)),
        _("Gives {things}.", things=", ".join(gives)) if gives else "",
        option.budget and budget_rule(game, option.budget),
        *(f"{inner.name}: {package_rule(game, inner)}" for inner in option.packages.values()),
    )


def field_rule(game: Game, field: Field) -> str:
    low, high, slots = (f and formula_text(game, f) for f in (field.min, field.max, field.slots))
    return sentences_of(
        low and _("At least {low}.", low=low),
        high and _("At most {high}.", high=high),
        slots and _("Slots: {count}.", count=slots),
    )


def _package_rules(game: Game, *, options: bool) -> Iterator[tuple[str, str]]:
    for package in game.packages.values():
        yield package.name, package_rule(game, package)
        if options and len(game.all_options) <= _FEW_OPTIONS:
            rules = ((each.name, option_rule(game, each)) for each in package.options.values())
            yield from (rule for rule in rules if rule[1])


def creation_rules(game: Game, *, options: bool = True) -> Rules:
    """Groups that packages work on come after the packages. A few options are spelt out."""
    later = game.groups_that_options_buy
    groups = [(group, (group.name, group_rule(game, group))) for group in game.ratings.values()]
    first = min((n for n, (group, _rule) in enumerate(groups) if group.id in later), default=0)
    rules = [rule for _group, rule in groups]
    rules[first:first] = _package_rules(game, options=options)
    rules += [(b.name, budget_rule(game, b)) for b in game.budgets.values() if not _is_own(game, b)]
    rules += [(pick.name, pick_rule(game, pick)) for pick in game.picks.values()]
    rules += [(f.name, rule) for f in game.fields_of(npc=False) if (rule := field_rule(game, f))]
    if _changes_ratings(game):
        rules.append(
            (_("Effects"), _("Write each rating without the effects of gear and choices."))
        )
    if game.requirements:
        rules.append((_("Also"), " ".join(requirement.says for requirement in game.requirements)))
    return rules


def _changes_ratings(game: Game) -> bool:
    columns = (c for field in game.fields.values() for c in (field, *field.columns.values()))
    targets = {key for column in columns for one in column.options.values() for key in one.adds}
    targets |= {key for option in game.all_options for key in option.adds}
    things = (item for shelf in game.catalogue.values() for item in shelf.values())
    return bool({key for item in things for key in item.adds}.union(targets) - game.derived.keys())
