"""Says, of an account that doesn't add up, which ratings and which budgets are the cause."""

from collections.abc import Iterator
from typing import NamedTuple

from sheetgen.character.spending.ledger import Ledger, Statement
from sheetgen.character.spending.routes import Route
from sheetgen.language import listed


class Cause(NamedTuple):
    text: str
    rating: str = ""  # the id of the one that is at fault, if any one is


def causes_of(ledger: Ledger, statement: Statement) -> list[Cause]:
    """List what an account breaks: ratings that no points could pay for, and then shortages."""
    causes = [Cause(text, key) for key, text in _faults_of_ratings(ledger, statement).items()]
    purview = ledger.purview
    for index, left in enumerate(statement.left):
        if left < 0:
            name, points = purview.budgets[index].name, purview.points[index]
            spent = purview.amount(points - left)
            causes.append(Cause(f"{name}: {spent:,} are spent, of {purview.amount(points):,}."))
    if short := _short_of_points(ledger, statement):
        names = listed(purview.budgets[index].name for index in _exhausted(statement, short))
        owners = listed(filter(None, (owner_name(ledger, key) for key in short))) or "all of this"
        causes.append(Cause(f"There are too few points in {names} for {owners}."))
    return causes


def overspent(ledger: Ledger, statement: Statement) -> dict[int, int]:
    """Return how many points too many each overspent budget has paid, by its index."""
    over = {index: -left for index, left in enumerate(statement.left) if left < 0}
    puzzle = statement.puzzle
    for key in _short_of_points(ledger, statement):
        ways = [way for way in puzzle.ways if puzzle.needs[way.need].owner == key]
        payer = _exhausted(statement, [key])[-1]
        cost = max(way.cost for way in ways if way.purse == payer)
        lacking = cost * statement.sharing.unpaid[key] - max(0, statement.left[payer])
        over[payer] = over.get(payer, 0) + max(1, lacking)
    return over


def owner_name(ledger: Ledger, key: str) -> str:
    """Return the name of a rating or of a list that is paid for, or "" for a refund."""
    values = ledger.purview.values
    named = values.slots.get(key) or values.game.picks.get(key) or values.game.fields.get(key)
    return named.name if named else ""


def _short_of_points(ledger: Ledger, statement: Statement) -> list[str]:
    """List what is unpaid only because the points have run out."""
    at_fault = _faults_of_ratings(ledger, statement)
    return [key for key in statement.sharing.unpaid if key not in at_fault]


def _exhausted(statement: Statement, owners: list[str]) -> list[int]:
    """List the budgets that would pay more for these, if only they had the points."""
    puzzle, paid = statement.puzzle, statement.levels_paid()
    could, would = {}, {}
    for way in puzzle.ways:
        owner = puzzle.needs[way.need].owner
        if owner not in owners:
            continue
        could[way.purse] = True
        is_at_most = way.most is not None and paid[way.purse, owner] >= way.most
        is_shut_out = way.choice is not None and _is_full(statement, way.choice, owner)
        step = puzzle.purses[way.purse].step if way.stepped else 1
        if not is_at_most and not is_shut_out and statement.left[way.purse] < way.cost * step:
            would[way.purse] = True
    return sorted(would or could)


def _is_full(statement: Statement, choice: int, key: str) -> bool:
    """Tell whether a "so many of these" has all its members, without this one."""
    members = statement.sharing.members[choice]
    return key not in members and len(members) >= statement.puzzle.choices[choice]


def _faults_of_ratings(ledger: Ledger, statement: Statement) -> dict[str, str]:
    """Say, by id, why each rating couldn't be paid for however many points there were."""
    sharing, faults = statement.sharing, {}
    for key, route in statement.routes.items():
        if route.faults:
            faults[key] = _fault_of_route(ledger, route)
        elif key in sharing.unpaid or key in sharing.dropped:
            faults[key] = next(_faults_of_points(ledger, statement, route), "")
    return {key: text for key, text in faults.items() if text}


def _untaught(route: Route) -> str:
    return (
        f"{route.terms.slot.name} must be learned, and nothing that this character has teaches it."
    )


def _fault_of_route(ledger: Ledger, route: Route) -> str:
    """Say why no choices and whole purchases come to a rating's value."""
    terms, purview = route.terms, ledger.purview
    name, value = terms.slot.name, ledger.held[terms]
    if not route.excess:
        return _untaught(route)
    if not terms.is_governed or route.excess < 0:
        sources = listed(
            dict.fromkeys(purview.offers[e.offer][0].option.name for e in terms.entries)
        )
        return (
            f"{name} is {value}, which {sources or 'its roll'} can't allow along with the others."
        )
    if not terms.payers and not terms.entries:
        rise = value - terms.base
        return f"{name} is {rise} above its base, but no budget of this character covers it."
    stops = ledger.router.stops(terms)
    if value in stops:
        givers = [purview.offers[entry.offer][0].option.name for entry in terms.entries]
        givers += (purview.budgets[payer.budget].name for payer in terms.payers)
        return f"{name} is {value}, but too little is left of {listed(dict.fromkeys(givers))}."
    below, above = [s for s in stops if s < value], [s for s in stops if s > value]
    nearest = listed(map(str, below[-1:] + above[:1]), "or")
    return f"{name} is {value}, which nothing adds up to. It could be {nearest}."


def _faults_of_points(ledger: Ledger, statement: Statement, route: Route) -> Iterator[str]:
    """Yield each reason, but for a shortage, why a rating's single points can't all be bought."""
    purview, slot, payers = ledger.purview, route.terms.slot, route.terms.point_payers
    is_dropped, rise = slot.id in statement.sharing.dropped, route.end - route.start
    shut = [p for p in payers if p.choice is not None and _is_full(statement, p.choice, slot.id)]
    usable = [payer for payer in payers if payer not in shut]
    if shut and (is_dropped or not usable):
        choice = shut[0].choice or 0
        others = listed(
            sorted(owner_name(ledger, key) for key in statement.sharing.members[choice])
        )
        budget, most = purview.budgets[shut[0].budget], purview.choices[choice].choose
        rule = f"{budget.name} allows only {most} from its list"
        yield f"{rule}, and has {others} besides {slot.name}."
    if is_dropped:
        yield _untaught(route)
    above = f"{slot.name} is {rise} above its base"
    mosts = {purview.budgets[payer.budget].name: payer.most for payer in usable}
    if None not in mosts.values() and sum(filter(None, mosts.values())) < rise:
        gives = listed(f"{most} from {name}" for name, most in mosts.items())
        yield f"{above}, but it can have only {gives}."
    step = min(map(purview.step, usable), default=1)
    if rise % step:
        yield f"{above}, but points go in steps of {step}."
