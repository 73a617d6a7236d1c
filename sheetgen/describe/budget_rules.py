"""A budget in sentences: how many points, where they may go, and what each one buys."""

from collections import defaultdict
from collections.abc import Iterator

from sheetgen.describe.phrases import formula_text, is_specialised, ref_name, sentences_of
from sheetgen.formulas.formula import Formula
from sheetgen.formulas.words import as_modifier, signed
from sheetgen.game.budgets import Budget, Choose
from sheetgen.game.game import Game
from sheetgen.language import _, listed, lowered


def budget_rule(game: Game, budget: Budget, *, among: bool = True) -> str:
    """Say a whole budget. `among=False` leaves out what it may be spent on."""
    barred = listed((ref_name(game, ref) for ref in budget.not_on), "or")
    most = budget.most_each and formula_text(game, budget.most_each)
    return sentences_of(
        _how_many(game, budget, among=among),
        barred and _("None may go on {names}.", names=barred),
        *_what_a_point_buys(game, budget),
        most and _("At most {most} to each.", most=most),
        budget.step > 1 and _("They go in steps of {step}.", step=budget.step),
        _prices(game, budget),
        *_ways_to_earn(game, budget),
        budget.only_learned and _("They teach nothing new."),
    )


def spent_on(game: Game, budget: Budget) -> str:
    """List what a budget may be spent on, with each choice after a semicolon."""
    refs = (on for on in (*budget.on, *budget.pays_for) if not isinstance(on, Choose))
    names = [ref_name(game, ref) for ref in refs]
    if not budget.choices:
        return listed(names)
    parts = [", ".join(names), *(_choice_text(game, choice) for choice in budget.choices)]
    return "; ".join(part for part in parts if part)


def _choice_text(game: Game, choice: Choose) -> str:
    """Say "so many of these", for a list, for one group, or for one specialised rating."""
    count = choice.choose
    names = listed((ref_name(game, ref) for ref in choice.of), "or")
    [first, *others] = choice.of
    if not others and first in game.ratings:
        if count == 1:
            return _("any one {rating}", rating=game.ratings[first].singular)
        return _("any {count} {ratings}", count=count, ratings=lowered(names))
    if count == 1:
        return _("one of {names}", names=names) if others else names
    if not others and is_specialised(game, first):
        return _("up to {count} kinds of {name}", count=count, name=names)
    return _("up to {count} of {names}", count=count, names=names)


def _how_many(game: Game, budget: Budget, *, among: bool) -> str:
    """Return the sentence that gives a budget's points."""
    points = formula_text(game, budget.points)
    if not among:
        if budget.exact:
            return _("Share exactly {points} points.", points=points)
        return _("Share up to {points} points.", points=points)
    names = spent_on(game, budget)
    if points == "1" and budget.exact and not budget.choices:
        either = listed((ref_name(game, ref) for ref in (*budget.refs, *budget.pays_for)), "or")
        return _("Spend one point, on {names}.", names=either)
    if not budget.on:  # it is money, which is spent and not shared
        if budget.exact:
            return _("Spend exactly {points} on {names}.", points=points, names=names)
        return _("Spend up to {points} on {names}.", points=points, names=names)
    if budget.exact:
        return _("Share exactly {points} points among {names}.", points=points, names=names)
    return _("Share up to {points} points among {names}.", points=points, names=names)


def _what_a_point_buys(game: Game, budget: Budget) -> Iterator[str]:
    """Yield a sentence for each rate in `buys`. Ratings that have the same rate share one."""
    if not isinstance(budget.buys, dict):
        if budget.buys:
            yield _("Each point buys {rises}.", rises=_rises_text(budget.buys))
        return
    names_by_rate: dict[tuple[int, ...], list[str]] = defaultdict(list)
    for ref, rises in budget.buys.items():
        names_by_rate[rises].append(ref_name(game, ref))
    for rises, names in names_by_rate.items():
        yield _(
            "For {names}, each point buys {rises}.", names=listed(names), rises=_rises_text(rises)
        )


def _rises_text(rises: tuple[int, ...]) -> str:
    """Say what successive purchases add, as in `+5 at first, and then +2`."""
    *first, last = (signed(as_modifier(rise)) for rise in rises)
    if not first:
        return last
    return _("{first} at first, and then {last}", first=", ".join(first), last=last)


def _prices(game: Game, budget: Budget) -> str:
    """Return the sentence that says what a rise costs, or nothing if it is a point."""
    if not budget.cost:
        return ""
    if isinstance(budget.cost, Formula):
        cost = formula_text(game, budget.cost)
    else:
        cost = listed(
            _("{cost} for {name}", cost=formula_text(game, price), name=ref_name(game, ref))
            for ref, price in budget.cost.items()
        )
    if budget.buys:
        return _("Each rise costs {cost}.", cost=cost)
    return _("Each +1 costs {cost}.", cost=cost)


def _ways_to_earn(game: Game, budget: Budget) -> Iterator[str]:
    """Yield a sentence for each rating that a character may go without, to earn a point."""
    for ref, figure in budget.forgo.items():
        if ref in game.ratings:
            name = _("any one {rating}", rating=game.ratings[ref].singular)
        else:
            name = ref_name(game, ref)
        yield _("Take {name} at {figure} to earn a point.", name=name, figure=signed(figure))
