"""Says why a character's points don't add up, and what would mend that.

A change is named only once it has been tried, and found to mend the fault and break nothing else.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from sheetgen.character.completion import filled
from sheetgen.character.leeway import Leeway
from sheetgen.character.rules.finding import Finding
from sheetgen.character.spending.causes import causes_of, overspent, owner_name
from sheetgen.character.spending.ledger import Ledger, Score, Statement
from sheetgen.character.trials import Trial
from sheetgen.game.budgets import Budget
from sheetgen.game.record import Ref
from sheetgen.language import _, listed
from sheetgen.names import counted

_FEW_POINTS = 15  # up to so many that are left, it helps to be told just where to put them
_FEW_RATINGS = 3  # and so many rises are quick to read
_LEGAL = Score(0, 0, 0)


def budget_findings(trial: Trial, ledger: Ledger) -> Iterator[Finding]:
    """Yield what is wrong with one ledger: each choice still to make, and one fault of points.

    Points that are short here and left over there are one mistake, and so one finding.
    """
    if not ledger.is_certain or ledger.statement.score == _LEGAL:
        return
    yield from _choices_to_make(ledger)
    if ledger.statement.score.broken or ledger.statement.score.unspent:
        yield _Adviser(trial, ledger).finding()


def is_a_total(ledger: Ledger) -> bool:
    """Tell whether there is one budget, whose points may go anywhere, so that a total says all."""
    purview, statement = ledger.purview, ledger.statement
    if len(purview.budgets) != 1 or purview.choices or purview.offers:
        return False
    [budget] = purview.budgets
    is_free = not budget.most_each and budget.step == 1 and not budget.buys
    has_strays = statement.sharing.dropped or any(r.faults for r in statement.routes.values())
    return is_free and not has_strays


def _choices_to_make(ledger: Ledger) -> Iterator[Finding]:
    """Find each offer from which too few entries are taken."""
    purview, values = ledger.purview, ledger.purview.values
    for index, unchosen in enumerate(ledger.statement.unchosen):
        if not unchosen:
            continue
        taken, offer = purview.offers[index]
        names = listed(_open_entries(ledger, index), "or")
        groups = values.game.groups_named(offer.refs)
        if offer.is_fixed and offer.base and "(…)" in names:
            fix = f"Add it to [{groups[0].id}], with a name in its brackets."
            report = f"{taken.option.name} has {names}. {fix}"
            brief = _("Fill in {names}.", names=names)
        else:
            many = f"{unchosen} more" if unchosen < offer.choose else str(unchosen)
            fix = f"Choose {many} of: {names}."
            report = f"{taken.option.name} takes {offer.choose} from its list. {fix}"
            brief = _("Choose {count} of {names}.", count=unchosen, names=names)
        yield Finding(
            place=values.character.place_of(groups[0].id),
            report=report,
            brief=f"{taken.option.name}: {brief}",
            unfinished=True,
            keys=tuple(group.id for group in groups),
            rule=taken.package.id,
        )


def _open_entries(ledger: Ledger, index: int) -> Iterator[str]:
    """Yield each entry of an offer that may still be taken, in words: "Forensics 40"."""
    values, offer = ledger.purview.values, ledger.purview.offers[index][1]
    for ref in offer.refs:
        if offer.repeats or not ledger.statement.usage[ledger.router.entry_at[index, ref]]:
            slot = values.slots.get(ref)
            name = f"{slot.name} (…)" if slot and slot.is_specialised else _name(ledger, ref)
            if ref in offer.base:
                yield f"{name} {values.number(offer.base[ref], slot.rule if slot else None)}"
            else:
                yield f"{name} {offer.shifts[ref]:+}".replace(" -", " −")


def _name(ledger: Ledger, ref: Ref) -> str:
    game = ledger.purview.values.game
    return game.ratings[ref].name if ref in game.ratings else owner_name(ledger, ref) or ref.text


class _Adviser:
    """Makes the finding for a ledger's points."""

    def __init__(self, trial: Trial, ledger: Ledger) -> None:
        self.trial, self.ledger, self.purview = trial, ledger, ledger.purview
        self.values, self.statement = ledger.purview.values, ledger.statement
        pairs = zip(self.statement.puzzle.purses, self.statement.left, strict=True)
        self.left = {n: left for n, (purse, left) in enumerate(pairs) if purse.exact and left > 0}

    @cached_property
    def leeway(self) -> Leeway:
        return Leeway(self.values)

    def finding(self) -> Finding:
        purview, character = self.purview, self.values.character
        home = purview.groups[0].id if purview.groups else purview.budgets[0].pays_for[0]
        causes = causes_of(self.ledger, self.statement)
        blamed = [cause.rating for cause in causes if cause.rating in character.ratings]
        fix: dict[str, int] = {}
        if is_a_total(self.ledger):
            report = self._total()
        else:
            fix, words = self._fix()
            report = " ".join([*(cause.text for cause in causes), *self._points_left(), words])
        # Waiving one budget lets it pay for anything, which is enough if no other has points left.
        at_fault = self.left or overspent(self.ledger, self.statement)
        ids = {purview.budgets[n].id for n in at_fault} or {b.id for b in purview.budgets[-1:]}
        if purview.offers and not purview.budgets:
            ids = {purview.offers[0][0].package.id}
        is_out_of_range = bool(blamed) and not self.statement.routes[blamed[0]].terms.is_governed
        return Finding(
            place=character.ratings[blamed[0]].place if blamed else character.place_of(home),
            report=report.strip(),
            brief=self._brief() or report.strip(),
            unfinished=not self.statement.score.broken,
            keys=tuple(sorted(purview.keys)),
            rule="" if is_out_of_range else ids.pop() if len(ids) == 1 else home,
            rating=blamed[0] if is_out_of_range else "",
            fix=fix,
        )

    def _brief(self) -> str:
        """Say, for a player, which budgets have points left or are overspent."""
        purview, said = self.purview, []
        over = overspent(self.ledger, self.statement)
        for index, points in (over or ({} if self.statement.score.broken else self.left)).items():
            words = {"budget": purview.budgets[index].name, "points": purview.amount(points)}
            if over:
                said.append(_("{budget}: {points} too many spent.", **words))
            else:
                said.append(_("{budget}: {points} left to spend.", **words))
        return " ".join(said)

    def _total(self) -> str:
        """Compare the total with the one budget."""
        purview = self.purview
        [budget], [points], [spent] = (
            purview.budgets,
            purview.points,
            self.statement.spent(purview.points),
        )
        gap, whole = purview.amount(abs(spent - points)), purview.amount(points)
        working = self.values.working(budget.points)
        how = "" if working == str(whole) else f" ({working})"
        if budget.cost or budget.pays_for:
            total = f"{budget.name} cost {purview.amount(spent)}"
        else:
            above = " above their bases" if any(g.has_bases for g in purview.groups) else ""
            total = f"{budget.name} total {spent}{above}"
        fix = f"Take off {_points(gap)}" if spent > points else f"Spend {gap:,} more"
        limits = self._limits_of_conditions() if spent < points else ""
        return f"{total}, but the budget is {whole}{how}. {fix}. {limits}"

    def _points_left(self) -> Iterator[str]:
        for index, left in self.left.items():
            whole = _points(self.purview.amount(self.purview.points[index]))
            name = self.purview.budgets[index].name
            yield f"{name} has {self.purview.amount(left):,} of its {whole} left."

    def _fix(self) -> tuple[dict[str, int], str]:
        """Return the new values that mend the fault, if a few do, and the advice in words."""
        lowered = self._lowered()
        if lowered is None:
            over = overspent(self.ledger, self.statement)
            points = self.purview.amount(sum(over.values()))
            return {}, f"Take off {_points(points)}." if points else ""
        after, gone = lowered
        mended = self._topped_up(after) or after
        fix = {
            key: value
            for key, value in mended.values.ratings.items()
            if mended.values.character.ratings.get(key)
            is not self.values.character.ratings.get(key)
            and value != self.values.ratings.get(key)
        }
        score = mended.ledger_like(self.ledger).statement.score
        words = self._changes_in_words(fix, gone)
        if score.unspent:
            words += " " + _Adviser(mended, mended.ledger_like(self.ledger)).where_points_may_go()
        return fix, words.strip()

    def _lowered(self) -> tuple[Trial, list[str]] | None:
        """Take off what can't be paid for, and return the trial and the ratings that must go.

        Return None if no way is found that keeps the other rules.
        """
        if not self.statement.score.broken:
            return self.trial, []
        for statement in self._accounts_to_try():
            gone = [*statement.sharing.dropped]
            gone += (
                key for key, route in statement.routes.items() if route.faults > abs(route.excess)
            )
            for cuts in self._cuts(statement):
                new = {
                    k: self.values.ratings[k] - n for k, n in cuts.items() if n and k not in gone
                }
                after = self.trial.changed(new).without(gone)
                is_mended = not after.ledger_like(self.ledger).statement.score.broken
                if (
                    is_mended
                    and not after.adds_findings_to(self.trial)
                    and not after.is_worse_than(self.trial)
                ):
                    return after, sorted(gone)
        return None

    def _accounts_to_try(self) -> Iterator[Statement]:
        """Yield the best account; and then one that spares the ratings that conditions rest on."""
        yield self.statement
        names = self.leeway.names_in_conditions
        firm = [slot.id for slot in self.purview.slots if slot.id in names or slot.kind in names]
        if firm:
            yield self.ledger.best(self.ledger.held, firm=firm)

    def _cuts(self, statement: Statement) -> Iterator[Counter[str]]:
        """Yield ways to lower ratings so that an account has nothing unpaid."""
        cuts = Counter({key: route.excess for key, route in statement.routes.items()})
        cuts.update({k: n for k, n in statement.sharing.unpaid.items() if k in statement.routes})
        over = {index: -left for index, left in enumerate(statement.left) if left < 0}
        if not over:
            yield cuts
            return
        # Whole purchases are taken back one at a time, from each rating in turn as the first.
        bought = [(key, p) for key, route in statement.routes.items() for p in route.purchases]
        bought = [(key, p) for key, p in bought if p.payer.budget in over and p.times]
        bought.sort(key=lambda each: each[1].times)
        for first in range(len(bought)):
            owed, own_cuts = dict(over), cuts.copy()
            for key, (payer, times, _levels) in (*bought[first:], *bought[:first]):
                route = statement.routes[key]
                level = route.floor_of_purchases + sum(p.levels for p in route.purchases)
                while times and owed[payer.budget] > 0:
                    times -= 1
                    level -= payer.rise(times)
                    owed[payer.budget] -= self.purview.cost(payer.budget, route.terms.slot, level)
                    own_cuts[key] = cuts[key] + route.start - level
            yield own_cuts

    def _topped_up(self, trial: Trial) -> Trial | None:
        """Spend what is left on a few ratings, or return None if that is for the player to do."""
        ledger = trial.ledger_like(self.ledger)
        statement = ledger.statement
        if not statement.score.unspent or statement.score.unchosen:
            return None
        is_move = bool(self.statement.score.broken)
        is_little = statement.score.unspent <= _FEW_POINTS and not any(
            b.buys for b in self.purview.budgets
        )
        if not (is_little or (is_move and statement.score.unspent <= self.statement.score.broken)):
            return None
        # Those that have the budget's points already come first, and each takes all that it can.
        paid = {
            key
            for (budget, key), n in statement.levels_paid().items()
            if n and statement.left[budget]
        }
        kept = [
            k for k, value in trial.values.ratings.items() if value == self.values.ratings.get(k)
        ]
        order = sorted(
            (k for k in kept if k in ledger.purview.slot_ids), key=lambda k: k not in paid
        )
        weights = {key: 1000.0 ** -min(rank, 1) * 0.5**rank for rank, key in enumerate(order[:8])}
        after = filled(trial, ledger, {k: w * 1e9 for k, w in weights.items()}, only_exact=True)
        before = trial.values.character.ratings
        changed = [
            k for k, own in after.values.character.ratings.items() if own is not before.get(k)
        ]
        # A file would have them as totals, which wouldn't follow a change in their bases.
        after = trial.changed({key: after.values.ratings[key] for key in changed})
        is_done = (
            after.ledger_like(ledger).statement.score == _LEGAL and len(changed) <= _FEW_RATINGS
        )
        is_safe = not after.adds_findings_to(self.trial) and not after.is_worse_than(trial)
        return after if is_done and is_safe else None

    def _changes_in_words(self, fix: dict[str, int], gone: list[str]) -> str:
        values, slots = self.values, self.values.slots
        moves = {k: value - values.ratings.get(k, values.bases[k]) for k, value in fix.items()}
        off = {slots[key].name: -move for key, move in moves.items() if move < 0}
        on = {slots[key].name: move for key, move in moves.items() if move > 0}
        if len(off) == len(on) == 1 and not gone and [*off.values()] == [*on.values()]:
            [(source, points)], [target] = off.items(), on
            return f"Move {counted(points, 'point')} from {source} to {target}."
        steps = [f"remove {slots[key].name}" for key in gone]
        steps += (f"lower {name} by {points}" for name, points in off.items())
        steps += (f"raise {name} by {points}" for name, points in on.items())
        return f"{'Move them' if off and on else 'To mend it'}: {listed(steps)}." if steps else ""

    def where_points_may_go(self) -> str:
        """Say what each budget that has points left may still go on."""
        said = []
        for index in self.left:
            budget = self.purview.budgets[index]
            names = listed(self._open_to(budget), "or")
            most = self.values.number(budget.most_each)
            each = "" if most is None else f", {most} at most to each"
            said.append(
                f"{budget.name} may go on {names}{each}."
                if names
                else f"{budget.name} has nothing left to go on."
            )
        return " ".join([*said, self._limits_of_conditions()]).strip()

    def _open_to(self, budget: Budget) -> Iterator[str]:
        """Yield the names of the groups and lists in a budget, and of its ratings that can rise."""
        game = self.values.game
        for ref in dict.fromkeys(budget.refs):
            if ref in game.ratings:
                barred = listed(
                    _name(self.ledger, each)
                    for each in budget.not_on
                    if each in game.ratings[ref].list
                )
                yield game.ratings[ref].name.lower() + (f" (but not {barred})" if barred else "")
            elif ref not in self.values.slots or self.leeway.state(ref).up is not None:
                yield _name(self.ledger, ref)
        yield from (owner_name(self.ledger, key).lower() for key in budget.pays_for)

    def _limits_of_conditions(self) -> str:
        """Say how far each rating may rise, of those that a requirement holds back."""
        said = []
        for slot in self.purview.slots:
            if slot.id in self.leeway.names_in_conditions and slot.id in self.values.ratings:
                highest = self.leeway.highest(slot.id)
                if highest is not None and self.leeway.condition_broken(slot, highest + 1):
                    said.append(f"{slot.name} can't go above {highest}.")
        return " ".join(said)


def _points(amount: float) -> str:
    return f"{amount:,} point{'' if amount == 1 else 's'}"
