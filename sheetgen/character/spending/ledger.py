"""The best account that can be given of how some budgets were spent."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from sheetgen.character.spending.bill import Bill
from sheetgen.character.spending.puzzle import Puzzle, Sharing
from sheetgen.character.spending.routes import Combination, Route, Router, Usage
from sheetgen.character.spending.sharing import MOST_TRIES, share
from sheetgen.character.spending.terms import Purview, Terms
from sheetgen.problems import Failure


class Score(NamedTuple):
    """How far an account is from legal. All three are 0 for a legal one; the lowest is best."""

    broken: int  # points that are overspent, or that nothing may pay for
    unchosen: int  # entries that are still to be taken from offers
    unspent: int


LEGAL = Score(0, 0, 0)


class Statement(NamedTuple):
    """One account of a character's spending."""

    score: Score
    usage: Usage
    routes: dict[str, Route]  # by rating
    puzzle: Puzzle  # what was bought a point at a time,
    sharing: Sharing  # and who paid for it
    refunds: list[int]  # by budget, from flaws and from ratings below their bases
    unchosen: list[int]  # by offer

    @property
    def left(self) -> list[int]:
        """Return each budget's points that are left; below 0 if whole purchases overspend it."""
        pairs = zip(self.puzzle.purses, self.sharing.spent, strict=True)
        return [purse.points - spent for purse, spent in pairs]

    def levels_paid(self) -> Counter[tuple[int, str]]:
        """Count the points of each rating that each budget has bought one at a time."""
        paid: Counter[tuple[int, str]] = Counter()
        for way, levels in zip(self.puzzle.ways, self.sharing.paid, strict=True):
            paid[way.purse, self.puzzle.needs[way.need].owner] += levels
        return paid

    def spent(self, points: Sequence[int]) -> list[int]:
        """Return what each budget has spent, given their points.

        What can't be paid for is charged to the first budget that might have paid.
        """
        whole = self.usage[: len(points)]
        spent = [a + b - c for a, b, c in zip(whole, self.sharing.spent, self.refunds, strict=True)]
        unpaid = [need.levels for need in self.puzzle.needs]
        for way, levels in zip(self.puzzle.ways, self.sharing.paid, strict=True):
            unpaid[way.need] -= levels
        for way in self.puzzle.ways:
            spent[way.purse] += way.cost * unpaid[way.need]
            unpaid[way.need] = 0
        return spent


class Ledger:
    """What a character has bought within one purview, and the best way to account for it."""

    def __init__(
        self, purview: Purview, *, is_certain: bool = True, ignored: Collection[str] = ()
    ) -> None:
        """Unless it `is_certain`, the character lacks something that could change the account.
        The `ignored` ratings count as not yet had."""
        self.purview, self.is_certain, self.router = purview, is_certain, Router(purview)
        values = purview.values
        self.held: dict[Terms, int] = {}  # the value of each rating that the file gives
        for slot in purview.slots:
            is_held = slot.id in values.character.ratings and slot.id not in ignored
            if is_held and slot.id in values.ratings and (terms := purview.terms(slot)):
                self.held[terms] = values.ratings[slot.id]

    @cached_property
    def statement(self) -> Statement:
        """Return the best account of the character as it is."""
        return self.best(self.held)

    @cached_property
    def needs_sharing(self) -> bool:
        """Tell whether anything here is, or could be, bought a point at a time."""
        purview = self.purview
        if any(b.pays_for or not b.buys for b in purview.budgets) or any(purview.waived):
            return True
        ids = [slot.ids for slot in purview.slots]
        ids += (("", "", group.id) for group in purview.groups if group.open)
        return any(
            not budget.rises(*each) and any(ref in each for ref in budget.refs)
            for budget in purview.budgets
            for each in ids
        )

    def combinations(self, held: Mapping[Terms, int], *, sound: bool) -> list[Combination]:
        """List the ways to reach these values: all that are `sound`, or else the likeliest."""
        found = (self.router.routes(terms, value) for terms, value in held.items())
        if sound:
            return self.router.combinations([r for r in own if not r.faults] for own in found)
        return self.router.combinations(map(self.router.likeliest, found))

    def best(
        self, held: Mapping[Terms, int], *, only_broken: bool = False, firm: Collection[str] = ()
    ) -> Statement:
        """Return the best account of these ratings and of the character's lists.

        With `only_broken`, any account that breaks nothing will do, which is quicker. If points
        are short, the `firm` ratings are paid for first.
        """
        sound = self._best_of(
            self.combinations(held, sound=True), only_broken=only_broken, firm=firm
        )
        has_faulty = any(r.faults for each in held.items() for r in self.router.routes(*each))
        if sound and not (sound.score.broken and has_faulty):
            return sound
        best = self._best_of(
            self.combinations(held, sound=False), only_broken=only_broken, firm=firm
        )
        assert best  # every rating has a route that takes nothing
        return best

    def _best_of(
        self, combinations: list[Combination], *, only_broken: bool, firm: Collection[str]
    ) -> Statement | None:
        """Return the best account that has one of these combinations, if there are any."""
        combinations.sort(key=self._score_of_purchases)
        if not self.needs_sharing:
            del combinations[1:]
        best = None
        for combination in combinations:
            hope = Score(combination.faults, sum(self._unchosen(combination.usage)), 0)
            if best and (best.score <= hope or (only_broken and not best.score.broken)):
                continue
            statement = self._statement(combination, only_broken=only_broken, firm=firm)
            if not best or _preference(statement) < _preference(best):
                best = statement
        return best

    def broken_by(self, combination: Combination) -> int:
        """Add a combination's faults to the points by which its whole purchases overspend."""
        pairs = zip(combination.usage, self.purview.points, strict=False)
        return combination.faults + sum(used - points for used, points in pairs if used > points)

    def _score_of_purchases(self, combination: Combination) -> tuple[Score, list[int]]:
        """Score a combination as if nothing were bought a point at a time.

        The list breaks ties, so that a small budget is used up before a large one, and is the
        last to be called overspent.
        """
        purview, usage = self.purview, combination.usage
        left = [points - used for points, used in zip(purview.points, usage, strict=False)]
        unspent = sum(max(0, n) for n, b in zip(left, purview.budgets, strict=True) if b.exact)
        by_size = [abs(n) for _, n in sorted(zip(purview.points, left, strict=True))]
        return Score(self.broken_by(combination), sum(self._unchosen(usage)), unspent), by_size

    def _unchosen(self, usage: Usage) -> list[int]:
        """Count the entries still to be taken from each offer, unless its package is waived."""
        waives, taken_so_far = self.purview.values.character.waives, usage[self.router.offer_at :]
        return [
            0 if waives(rule=taken.package.id) else offer.choose - count
            for (taken, offer), count in zip(self.purview.offers, taken_so_far, strict=False)
        ]

    def _statement(
        self, combination: Combination, *, only_broken: bool, firm: Collection[str]
    ) -> Statement:
        """Share out what a combination leaves to be bought, and score the whole."""
        usage, bill = combination.usage, Bill(self.purview, combination.routes)
        puzzle = bill.puzzle(usage, usage[self.router.choice_at : self.router.offer_at])
        sharing = self._shared(puzzle, only_broken=only_broken, firm=firm)
        broken = combination.faults + sharing.unpaid.total() + len(sharing.dropped)
        unspent = 0
        for purse, spent, used in zip(puzzle.purses, sharing.spent, usage, strict=False):
            if purse.points < 0 and (purse.exact or used > 0):
                broken -= purse.points
            elif purse.exact:
                unspent += purse.points - spent
        unchosen = self._unchosen(usage)
        routes = {route.terms.slot.id: route for route in combination.routes}
        score = Score(broken, sum(unchosen), unspent)
        return Statement(score, usage, routes, puzzle, sharing, bill.refunds, unchosen)

    def _shared(self, puzzle: Puzzle, *, only_broken: bool, firm: Collection[str]) -> Sharing:
        """Share out a puzzle: legally if that can be, or else with all paid for if that can."""
        lenient = puzzle._replace(purses=[purse._replace(exact=False) for purse in puzzle.purses])
        sharing = share(lenient if only_broken else puzzle)
        if sharing and sharing.is_short and not only_broken:
            other = share(lenient)
            if other and not other.is_short:
                return other
            # A rating is easier to lower by a few points than a talent is.
            slots = self.purview.values.slots
            owners = {owner for owner in sharing.unpaid if owner not in slots or owner in firm}
            if owners:
                needs = [
                    n._replace(firm=n.owner not in slots or n.owner in firm) for n in puzzle.needs
                ]
                sharing = share(puzzle._replace(needs=needs)) or sharing
        if not sharing:
            message = f"{MOST_TRIES:,} tries found no way to share out these points, nor a fix."
            place = self.purview.values.character.place
            raise Failure.at(place, f"{message} Simplify the game's budgets.")
        return sharing


def _preference(statement: Statement) -> tuple[Score, int]:
    """Sort accounts by their scores, and then by how few ratings they blame."""
    return statement.score, len(statement.sharing.unpaid)
