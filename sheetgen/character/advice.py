"""Says why a character's points don't add up, and what would mend that."""

from collections.abc import Iterator

from sheetgen.character.leeway import leeway_of
from sheetgen.character.mending import mend
from sheetgen.character.rules.finding import Finding
from sheetgen.character.spending.causes import causes_of, overspent, owner_name
from sheetgen.character.spending.ledger import LEGAL, Ledger
from sheetgen.character.trials import Trial
from sheetgen.character.trimming import Mending, trim
from sheetgen.game.budgets import Budget, Choose
from sheetgen.game.record import Ref
from sheetgen.language import _, listed
from sheetgen.names import counted

# Ends advice to take off points, where no way to do that has been found.
_UNTRIED = ", and check again: another rule may need what they went on"


def budget_findings(trial: Trial, ledger: Ledger, *, with_cuts: bool = True) -> Iterator[Finding]:
    """Yield what is wrong with one ledger: each choice still to make, and one fault of points.

    Points that are short here and left over there are one mistake, and so one finding. Without
    `with_cuts`, a total that is too high doesn't say what to take the points off.
    """
    if not ledger.is_certain or ledger.statement.score == LEGAL:
        return
    yield from _choices_to_make(ledger)
    if ledger.statement.score.broken or ledger.statement.score.unspent:
        yield _Adviser(trial, ledger).finding(with_cuts=with_cuts)


def is_a_total(ledger: Ledger) -> bool:
    """Tell whether there is one budget, whose points may go anywhere, so that a total says all."""
    purview, statement = ledger.purview, ledger.statement
    if len(purview.budgets) != 1 or purview.choices or purview.offers:
        return False
    [budget] = purview.budgets
    is_free = not budget.most_each and budget.step == 1 and not budget.buys
    has_strays = statement.sharing.dropped or any(r.faults for r in statement.routes.values())
    return is_free and not has_strays


def next_step(trial: Trial, ledger: Ledger) -> str:
    """Say, as part of a sentence, what would balance a ledger that is just a total."""
    purview = ledger.purview
    [budget], [points] = purview.budgets, purview.points
    [spent] = ledger.statement.spent(purview.points)
    gap = _points(purview.amount(abs(spent - points)))
    if spent > points:
        return f"take {gap} off {budget.name}{_Adviser(trial, ledger).example_of_cuts()}"
    return f"spend {gap} more on {budget.name}"


def _choices_to_make(ledger: Ledger) -> Iterator[Finding]:
    """Find each offer from which too few entries are taken."""
    purview, values = ledger.purview, ledger.purview.values
    for index, unchosen in enumerate(ledger.statement.unchosen):
        if not unchosen:
            continue
        taken, offer = purview.offers[index]
        names = listed(_open_entries(ledger, index), "or")
        groups = values.game.groups_named(offer.refs)
        if offer.is_fixed and "(…)" in names:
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
                yield f"{name} {(offer.raises | offer.shifts)[ref]:+}".replace(" -", " −")


def _name(ledger: Ledger, ref: Ref) -> str:
    """Return the name to print for a group, a rating or a speciality that the game refers to."""
    game = ledger.purview.values.game
    return game.ratings[ref].name if ref in game.ratings else owner_name(ledger, ref) or ref.text


class _Adviser:
    """Makes the finding for a ledger's points."""

    def __init__(self, trial: Trial, ledger: Ledger) -> None:
        self.trial, self.ledger, self.purview = trial, ledger, ledger.purview
        self.values, self.statement = ledger.purview.values, ledger.statement
        self.leeway = leeway_of(self.values)
        pairs = zip(self.statement.puzzle.purses, self.statement.left, strict=True)
        self.left = {n: left for n, (purse, left) in enumerate(pairs) if purse.exact and left > 0}

    def finding(self, *, with_cuts: bool) -> Finding:
        """Return the causes and the fix, at the rating that is to blame if there is one."""
        purview, character = self.purview, self.values.character
        home = purview.groups[0].id if purview.groups else purview.budgets[0].pays_for[0]
        causes = causes_of(self.ledger, self.statement)
        blamed = [cause.rating for cause in causes if cause.rating in character.ratings]
        fix: dict[str, int] = {}
        if is_a_total(self.ledger):
            report = self._total(with_cuts=with_cuts)
        else:
            fix, words = self._fix()
            report = " ".join([*(cause.text for cause in causes), *self._points_left(), words])
        # A rating that no budget governs is at fault only for its range, which is its own to waive.
        is_out_of_range = bool(blamed) and not self.statement.routes[blamed[0]].terms.is_governed
        return Finding(
            place=character.ratings[blamed[0]].place if blamed else character.place_of(home),
            report=report.strip(),
            brief=self._brief(),
            unfinished=not self.statement.score.broken,
            keys=tuple(sorted(purview.keys)),
            rule="" if is_out_of_range else self._budget_to_waive() or home,
            rating=blamed[0] if is_out_of_range else "",
            fix=fix,
        )

    def _budget_to_waive(self) -> str:
        """Return the id of the one budget that an exception would need to waive, if one will do.

        A waived budget pays for anything, which is enough if no other has points left.
        """
        budgets = self.purview.budgets
        at_fault = self.left or overspent(self.ledger, self.statement)
        ids = {budgets[index].id for index in at_fault} or {each.id for each in budgets[-1:]}
        return ids.pop() if len(ids) == 1 else ""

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

    def _total(self, *, with_cuts: bool) -> str:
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
        if spent > points and with_cuts:
            fix += self.example_of_cuts()
        limits = self._limits_of_conditions() if spent < points else ""
        return f"{total}, but the budget is {whole}{how}. {fix}. {limits}"

    def example_of_cuts(self) -> str:
        """Name a way to take off the points that breaks no requirement, to end a sentence."""
        mending = trim(self.trial, self.ledger, self._in_conditions())
        steps = self._steps(mending) if mending else []
        return f": for example, {listed(steps)}" if steps else _UNTRIED

    def _in_conditions(self) -> list[str]:
        """List the ids of the ledger's ratings that some condition rests on."""
        names = self.leeway.names_in_conditions
        return [slot.id for slot in self.purview.slots if {slot.id, slot.kind} & names]

    def _points_left(self) -> Iterator[str]:
        """Yield a sentence for each budget that must be spent and isn't."""
        for index, left in self.left.items():
            whole = _points(self.purview.amount(self.purview.points[index]))
            name = self.purview.budgets[index].name
            yield f"{name} has {self.purview.amount(left):,} of its {whole} left."

    def _fix(self) -> tuple[dict[str, int], str]:
        """Return the new values that mend the fault, if a few do, and the advice in words."""
        mending = mend(self.trial, self.ledger, self._in_conditions())
        if not mending:
            points = self.purview.amount(sum(overspent(self.ledger, self.statement).values()))
            return {}, f"Take off {_points(points)}{_UNTRIED}." if points else ""
        words = self._changes_in_words(mending)
        ledger = mending.after.ledger_like(self.ledger)
        if ledger.statement.score.unspent:
            words += " " + _Adviser(mending.after, ledger).where_points_may_go()
        return mending.values, words.strip()

    def _changes_in_words(self, mending: Mending) -> str:
        """Say in a sentence what to remove, and which ratings to lower and to raise."""
        off, on = self._moves(mending)
        if len(off) == len(on) == 1 and not mending.removed and [*off.values()] == [*on.values()]:
            [(source, points)], [target] = off.items(), on
            return f"Move {counted(points, 'point')} from {source} to {target}."
        steps = self._steps(mending)
        return f"{'Move them' if off and on else 'To mend it'}: {listed(steps)}." if steps else ""

    def _steps(self, mending: Mending) -> list[str]:
        """List each change as an order: "lower Climb by 5"."""
        off, on = self._moves(mending)
        steps = [f"remove {name}" for name in mending.removed]
        steps += (f"lower {name} by {points}" for name, points in off.items())
        steps += (f"raise {name} by {points}" for name, points in on.items())
        return steps

    def _moves(self, mending: Mending) -> tuple[dict[str, int], dict[str, int]]:
        """Return the points that come off each rating, and those that go on, by its name."""
        values, off, on = self.values, {}, {}
        for key, value in mending.values.items():
            move = value - values.ratings.get(key, values.bases[key])
            if move < 0:
                off[values.slots[key].name] = -move
            elif move > 0:
                on[values.slots[key].name] = move
        return off, on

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
        for on in budget.on:
            if isinstance(on, Choose):
                names = [name for ref in on.of for name in self._name_if_open(budget, ref)]
                if len(on.of) == 1 and on.of[0] in self.values.game.ratings:
                    yield f"{on.choose} of the {names[0]}"
                elif len(names) > on.choose:
                    yield f"{on.choose} of ({', '.join(names)})"
                else:
                    yield from names
            else:
                yield from self._name_if_open(budget, on)
        yield from (owner_name(self.ledger, key).lower() for key in budget.pays_for)

    def _name_if_open(self, budget: Budget, ref: Ref) -> Iterator[str]:
        """Yield the name of a group, or of a rating unless it can rise no further."""
        game = self.values.game
        if ref in game.ratings:
            group = game.ratings[ref]
            barred = listed(group.list[key].name for key in budget.not_on if key in group.list)
            yield group.name.lower() + (f" (but not {barred})" if barred else "")
        elif ref not in self.values.slots or self.leeway.state(ref).up is not None:
            yield _name(self.ledger, ref)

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
