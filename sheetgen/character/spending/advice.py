"""Why some points can't be shared out, and a change that would make it possible."""

from collections import Counter
from collections.abc import Iterator

from sheetgen.character.budgets import Spending, cost_of
from sheetgen.character.values import Slot
from sheetgen.language import listed
from sheetgen.names import counted
from sheetgen.problems import Place

Fault = tuple[Place, str, str]  # where, what, and the rule that would waive it


def budget_faults(spending: Spending) -> Iterator[Fault]:
    """One at most, since points that are short here and left over there are one mistake."""
    sharing, character = spending.sharing, spending.values.character
    left = {
        index: purse.points - spent
        for index, (purse, spent) in enumerate(zip(spending.purses, sharing.spent, strict=True))
        if purse.exact and purse.points != spent
    }
    over = [*dict.fromkeys([*sharing.unpaid, *sorted(sharing.dropped)])]
    if not over and not left:
        return
    reasons = {key: reason for key in over if (reason := _reason(spending, key))}
    home = spending.groups[0].id if spending.groups else spending.budgets[0].pays_for[0]
    place = next((character.ratings[key].place for key in reasons), character.place_of(home))
    if not reasons and is_a_total(spending):
        yield place, _total(spending), spending.budgets[0].id
        return
    causes = list(dict.fromkeys(reasons.values()))
    if short := [key for key in over if key not in reasons]:
        ways = (way for way in spending.ways if spending.needs[way.need].owner in short)
        payers = listed(dict.fromkeys(spending.budgets[way.purse].name for way in ways))
        names = listed(filter(None, (_name(spending, key) for key in short))) or "all of this"
        causes.append(f"There are too few points in {payers} for {names}.")
    for index, points in left.items():
        name, whole = spending.budgets[index].name, spending.points[index]
        causes.append(f"{name} has {points:,} of its {counted(whole, 'point')} left.")
    # Waiving one budget lets it pay for anything, which is enough if no other has points left.
    ids = {spending.budgets[index].id for index in left} or {b.id for b in spending.budgets[-1:]}
    rule = ids.pop() if len(ids) == 1 else home
    yield place, " ".join([*causes, _fix(spending, over, left)]), rule


def is_a_total(spending: Spending) -> bool:
    """Whether any points may go anywhere, so that a total says all."""
    is_free = all(not budget.most_each and budget.step == 1 for budget in spending.budgets)
    return len(spending.budgets) == 1 and is_free and not spending.choices


def _total(spending: Spending) -> str:
    [(name, points, spent)] = spending.accounts()
    working, gap = spending.values.working(spending.budgets[0].points), spent - points
    above = " above their bases" if any(group.has_bases for group in spending.groups) else ""
    priced = spending.budgets[0].cost or spending.budgets[0].pays_for
    how = "" if working == str(points) else f" ({working})"
    fix = f"Take off {counted(gap, 'point')}" if gap > 0 else f"Spend {-gap:,} more"
    total = f"{name} cost {spent}" if priced else f"{name} total {spent}{above}"
    return f"{total}, but the budget is {points}{how}. {fix}."


def _name(spending: Spending, key: str) -> str:
    game = spending.values.game
    named = spending.values.slots.get(key) or game.picks.get(key) or game.fields.get(key)
    return named.name if named else ""


def _reason(spending: Spending, key: str) -> str:
    """Why a rating can't be paid for, if it isn't just that the points have run out."""
    values, sharing = spending.values, spending.sharing
    if not (slot := values.slots.get(key)):
        return ""
    offers, rise = list(spending.offers(slot)), values.ratings[key] - values.bases[key]
    full = [
        way
        for way in offers
        if way.choice is not None
        and key not in sharing.members[way.choice]
        and len(sharing.members[way.choice]) >= spending.choices[way.choice].choose
    ]
    usable = [way for way in offers if way not in full]
    if full and (key in sharing.dropped or not usable):
        members = sharing.members[choice := full[0].choice or 0]
        others = listed(sorted(_name(spending, member) for member in members))
        most, budget = spending.choices[choice].choose, spending.budgets[full[0].purse]
        return (
            f"{budget.name} allows only {most} from its list, and has {others} besides {slot.name}."
        )
    if key in sharing.dropped:
        return f"{slot.name} must be learned, and nothing that this character has teaches it."
    if not usable:
        return f"{slot.name} is {rise} above its base, but no budget of this character covers it."
    mosts = {way.purse: way.most for way in usable}
    if None not in mosts.values() and sum(filter(None, mosts.values())) < rise:
        gives = listed(f"{most} from {spending.budgets[i].name}" for i, most in mosts.items())
        return f"{slot.name} is {rise} above its base, but it can have only {gives}."
    step = min(spending.budgets[way.purse].step if way.stepped else 1 for way in usable)
    if rise % step:
        return f"{slot.name} is {rise} above its base, but points go in steps of {step}."
    return ""


def _fix(spending: Spending, over: list[str], left: dict[int, int]) -> str:
    sharing, slots = spending.sharing, spending.values.slots
    gone = [_name(spending, key) for key in over if key in sharing.dropped]
    off = {key: n for key, n in sharing.unpaid.items() if key not in sharing.dropped}
    on, stuck = _top_up(spending, over, left)
    if len(off) == len(on) == 1 and not (gone or stuck) and [*off.values()] == [*on.values()]:
        [(source, points)], [target] = off.items(), on
        if source in slots:
            between = f"from {slots[source].name} to {slots[target].name}"
            return f"Move {counted(points, 'point')} {between}."
    steps = [f"remove {name}" for name in gone]
    for key, points in off.items():
        name = _name(spending, key)
        steps.append(
            f"lower {name} by {points}"
            if key in slots
            else f"spend {points} less{name and ' on '}{name}"
        )
    steps += (f"raise {slots[key].name} by {levels}" for key, levels in on.items())
    steps += [f"spend {stuck:,} more, on something new if need be"] if stuck else []
    return f"{'Move them' if off and on else 'To mend it'}: {listed(steps)}."


def _top_up(spending: Spending, over: list[str], left: dict[int, int]) -> tuple[Counter[str], int]:
    """Rises that would use up what is left; and the points that find no place."""
    values, sharing = spending.values, spending.sharing
    members, rises, stuck = [set(each) for each in sharing.members], Counter[str](), 0
    paid = Counter[tuple[int, str]]()
    for way, levels in zip(spending.ways, sharing.paid, strict=True):
        paid[way.purse, spending.needs[way.need].owner] += levels

    def is_known(slot: Slot) -> bool:
        return slot.id in values.ratings and slot.id not in sharing.dropped

    slots = [s for s in values.slots.values() if s.id in values.bases and s.id not in over]
    slots = [s for s in slots if not s.is_specialised or s.id in values.character.ratings]
    for index, points in left.items():
        budget = spending.budgets[index]
        for slot in sorted(slots, key=lambda s: (not paid[index, s.id], not is_known(s))):
            for way in (way for way in spending.offers(slot) if way.purse == index):
                chosen = members[way.choice] if way.choice is not None else {slot.id}
                is_full = (
                    slot.id not in chosen
                    and len(chosen) >= spending.choices[way.choice or 0].choose
                )
                if is_full or (budget.only_learned and not is_known(slot)):
                    continue
                cap, step = values.cap(slot.rule), budget.step
                while points > 0:
                    now = values.ratings.get(slot.id, values.bases[slot.id]) + rises[slot.id]
                    cost = sum(cost_of(values, budget, slot, now + n) for n in range(step))
                    is_most = way.most is not None and paid[index, slot.id] + step > way.most
                    if not 0 < cost <= points or is_most or (cap is not None and now + step > cap):
                        break
                    points -= cost
                    rises[slot.id] += step
                    paid[index, slot.id] += step
                    chosen.add(slot.id)
        stuck += points
    return +rises, stuck
