"""What a character has bought, and which of its budgets could have paid for each thing."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from sheetgen.character.lists import items_of
from sheetgen.character.spending.sharing import MOST_TRIES, Need, Purse, Puzzle, Way, share
from sheetgen.character.values import Slot, Values
from sheetgen.game.budgets import Budget, Choose
from sheetgen.problems import Failure

_PLENTY = 10**9


class Account(NamedTuple):
    name: str
    points: int
    spent: int


def budgets_of(values: Values) -> list[Budget]:
    """The game's, and those of the character's options."""
    own = (taken.option.budget for taken in values.character.taken)
    return [*values.game.budgets.values(), *filter(None, own)]


def cost_of(values: Values, budget: Budget, slot: Slot, rating: int) -> int:
    """Of raising it from `rating` by one."""
    cost = budget.cost
    if isinstance(cost, dict):
        by_id = {str(ref): formula for ref, formula in cost.items()}
        cost = next((by_id[key] for key in (slot.id, slot.kind, slot.group) if key in by_id), None)
    if not cost:
        return 1
    points = cost.whole({name: values.scope.get(name) for name in cost.names} | {"rating": rating})
    return points if points >= 0 else cost.fail(f"gives {points}. A cost is 0 or more")


@lru_cache(maxsize=4)
def spendings(values: Values) -> list["Spending"]:
    """One for each set of budgets that meet in a group, unless something in it can't be told."""
    game = values.game
    by_option = game.groups_that_options_buy
    sets: list[tuple[set[str], list[Budget]]] = [({key}, []) for key in sorted(by_option)]
    for budget in (budgets := budgets_of(values)):
        keys, own = {*(group.id for group in game.groups_of(budget)), *budget.pays_for}, [budget]
        for other in [other for other in sets if other[0] & keys]:
            sets.remove(other)
            keys, own = keys | other[0], own + other[1]
        sets.append((keys, sorted(own, key=budgets.index)))
    sets.sort(key=lambda each: budgets.index(each[1][0]) if each[1] else len(budgets))
    lacking = (package.id for package, _ in values.miscounted_packages())
    unsure = set() if all(values.character.waives(rule=key) for key in lacking) else by_option
    return [
        Spending(values, own, keys)
        for keys, own in sets
        if not keys & unsure and _can_be_told(values, own, keys)
    ]


def _can_be_told(values: Values, budgets: list[Budget], keys: set[str]) -> bool:
    names = {name for budget in budgets for f in budget.formulas() for name in f.names}
    return (
        names - {"rating"} <= values.scope.keys()
        and not any(
            slot.id in values.character.unread
            or slot.id not in values.bases
            or not (slot.id in values.ratings or slot.rule.learned or slot.is_specialised)
            for slot in values.slots.values()
            if slot.group in keys
        )
        and not keys & values.character.unread
    )


def accounts(values: Values) -> list[Account]:
    return [account for spending in spendings(values) for account in spending.accounts()]


class Spending:
    """Some budgets, all that they might pay for, and the best way to share it out."""

    def __init__(self, values: Values, budgets: list[Budget], keys: set[str]) -> None:
        self.values, self.budgets, waives = values, budgets, values.character.waives
        self.groups = [group for key, group in values.game.ratings.items() if key in keys]
        self.points = [budget.points.whole(values.scope) for budget in budgets]
        mosts = (values.number(budget.most_each) for budget in budgets)
        self.mosts = [most and max(0, most) for most in mosts]
        self.reach = [{group.id for group in values.game.groups_of(b)} for b in budgets]
        self.waived = [
            any(waives(rule=key) for key in (budget.id, *groups))
            for budget, groups in zip(budgets, self.reach, strict=True)
        ]
        self.choices = [on for budget in budgets for on in budget.on if isinstance(on, Choose)]
        self.refunds = [0] * len(budgets)
        self.needs: list[Need] = []
        self.ways: list[Way] = []
        self.untaught: dict[str, list[int]] = {}
        by_option = values.game.groups_that_options_buy
        for slot in values.slots.values():
            if slot.group in keys and slot.id in values.character.ratings:
                has_base = slot.rule.base or slot.rule.learned
                self._add_rating(slot, governed=bool(has_base) and slot.group in by_option)
        for key in sorted({key for budget in budgets for key in budget.pays_for}):
            self._add_list(key)
        purses = [
            Purse(_PLENTY, False) if waived else Purse(points + more, budget.exact, budget.step)
            for budget, points, more, waived in zip(
                budgets, self.points, self.refunds, self.waived, strict=True
            )
        ]
        self.purses, limits = purses, [choice.choose for choice in self.choices]
        sharing = share(Puzzle(purses, self.needs, self.ways, limits, self.untaught))
        if sharing and sharing.unpaid.keys() - values.slots.keys():
            # A rating is easier to lower by a few points than a talent is.
            needs = [need._replace(firm=need.owner not in values.slots) for need in self.needs]
            sharing = share(Puzzle(purses, needs, self.ways, limits, self.untaught)) or sharing
        if not sharing:
            message = f"{MOST_TRIES:,} tries found no way to share out these points, nor a fix."
            raise Failure.at(values.character.place, f"{message} Simplify the game's budgets.")
        self.sharing = sharing

    def offers(self, slot: Slot) -> Iterator[Way]:
        """Each way in which a budget may raise this rating, but for its need and its cost."""
        excused = self.values.character.waives(rating=slot.id)
        for index, budget in enumerate(self.budgets):
            if (excused or self.waived[index]) and slot.group in self.reach[index]:
                yield Way(index, 0, stepped=False)
            elif slot.meant_by(on for on in budget.on if not isinstance(on, Choose)):
                yield Way(index, 0, most=self.mosts[index])
            else:
                for on in (on for on in budget.on if isinstance(on, Choose)):
                    if slot.meant_by(on.of):
                        yield Way(index, 0, most=self.mosts[index], choice=self.choices.index(on))

    def _add_rating(self, slot: Slot, *, governed: bool) -> None:
        values, offers = self.values, list(self.offers(slot))
        base, value = values.bases[slot.id], values.ratings[slot.id]
        waives = values.character.waives
        if not offers and (not governed or waives(rating=slot.id) or waives(rule=slot.group)):
            return
        if slot.rule.learned and not values.is_granted(slot):
            teachers = [w for w in offers if not (w.stepped and self.budgets[w.purse].only_learned)]
            if all(way.choice is not None for way in teachers):
                self.untaught[slot.id] = [w.choice for w in teachers if w.choice is not None]

        def costs(rating: int) -> list[int]:
            return [cost_of(values, self.budgets[way.purse], slot, rating) for way in offers]

        if value < base:
            sold = [sum(each) for each in zip(*map(costs, range(value, base)), strict=True)]
            self._refund(list(dict.fromkeys(way.purse for way in offers)), min(sold, default=0))
        priced = any(self.budgets[way.purse].cost for way in offers)
        runs = groupby(range(base, value), costs if priced else lambda _: [1] * len(offers))
        for prices, levels in runs:
            need = len(self.needs)
            self.needs.append(Need(slot.id, len(list(levels))))
            self.ways += (
                w._replace(need=need, cost=c) for w, c in zip(offers, prices, strict=True)
            )

    def _add_list(self, key: str) -> None:
        game, character = self.values.game, self.values.character
        if key in game.picks:
            costs = [p.cost for p in character.picked if p.pick == key and not p.granted]
        else:
            items = items_of(game, character, game.fields[key])
            costs = [item.total("cost") for item in items if not item.granted]
        payers = [index for index, budget in enumerate(self.budgets) if key in budget.pays_for]
        self._refund(payers, -sum(cost for cost in costs if cost < 0))
        self._charge(key, sum(cost for cost in costs if cost > 0), payers)

    def _charge(self, owner: str, points: int, payers: list[int], most: int | None = None) -> None:
        if points:
            self.ways += (Way(payer, len(self.needs), 1, most, None, False) for payer in payers)
            self.needs.append(Need(owner, points))

    def _refund(self, payers: list[int], points: int) -> None:
        """To any of them: so give it to each, and charge them all for the copies."""
        for payer in payers:
            self.refunds[payer] += points
        self._charge(f"#{len(self.needs)}", points * max(0, len(payers) - 1), payers, points)

    def accounts(self) -> Iterator[Account]:
        """What can't be paid for is charged to the first budget that might have."""
        spent = [spent - back for spent, back in zip(self.sharing.spent, self.refunds, strict=True)]
        for index, need in enumerate(self.needs):
            own = [
                (w, n) for w, n in zip(self.ways, self.sharing.paid, strict=True) if w.need == index
            ]
            for way, _ in own[:1]:
                spent[way.purse] += way.cost * (need.levels - sum(levels for _, levels in own))
        return map(Account, (budget.name for budget in self.budgets), self.points, spent)
