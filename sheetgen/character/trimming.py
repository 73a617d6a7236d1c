"""Finds what an overspent character can give up, and still keep the rules that it keeps now."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from sheetgen.character.rules.ratings import range_of
from sheetgen.character.slots import Slot
from sheetgen.character.spending.ledger import Ledger
from sheetgen.character.trials import Trial
from sheetgen.character.values import Values

_MOST_TRIED = 12  # ratings, and likewise things: advice that named more would not be read


class Mending(NamedTuple):
    """Changes to a character that have been tried."""

    after: Trial
    values: dict[str, int]  # the new ones, by rating
    removed: list[str]  # the names of the ratings, picks and things that must go


def trim(trial: Trial, ledger: Ledger, spared: Collection[str]) -> Mending | None:
    """Lower ratings, and then remove picks and things, until a ledger is no longer overspent.

    The `spared` ratings are the last to be lowered. Another ledger is left overspent only if
    nothing else will do, as where every attribute gives points for skills. Return None if no way
    is found that keeps every requirement and range.
    """
    slots = sorted(_bought(ledger), key=lambda slot: slot.id in spared)[:_MOST_TRIED]
    for may_cost_elsewhere in (False, True):
        trimmer = _Trimmer(trial, ledger, may_cost_elsewhere=may_cost_elsewhere)
        trimmer.lower(slots)
        trimmer.remove_purchases()
        if mending := trimmer.result():
            return mending
    return None


def trim_only(trial: Trial, ledger: Ledger, keys: Collection[str]) -> Mending | None:
    """Mend an overspent ledger by lowering just these ratings, or return None if that can't be."""
    trimmer = _Trimmer(trial, ledger, may_cost_elsewhere=False)
    trimmer.lower([slot for slot in _bought(ledger) if slot.id in keys][:_MOST_TRIED])
    return trimmer.result()


def _bought(ledger: Ledger) -> list[Slot]:
    """List the ratings that a ledger pays for, from the one that is furthest above its base."""
    rises = {terms.slot: value - terms.base for terms, value in ledger.held.items() if terms.payers}
    return sorted(rises, key=lambda slot: -rises[slot])


class _Trimmer:
    """Takes things from a character one after another, and keeps each change that helps."""

    def __init__(self, trial: Trial, ledger: Ledger, *, may_cost_elsewhere: bool) -> None:
        self.before, self.now, self.ledger = trial, trial, ledger
        self.may_cost_elsewhere = may_cost_elsewhere
        self.removed: list[str] = []

    def result(self) -> Mending | None:
        """Return the changes so far, or None if they aren't enough."""
        if self._overspent(self.now):
            return None
        changed = self.now.ratings_changed_from(self.before)
        values = {key: self.now.values.ratings[key] for key in changed}
        return Mending(self.now, values, self.removed)

    def lower(self, slots: list[Slot]) -> None:
        """Lower each of these ratings in turn, for as long as points are overspent."""
        for slot in slots:
            if self._overspent(self.now):
                self._lower_one(slot)

    def _lower_one(self, slot: Slot) -> None:
        """Lower a rating by as much as is needed, or else by as much as it can spare."""
        value, low = self.now.values.ratings[slot.id], range_of(self.now.values, slot).low

        def cut_by(points: int) -> Trial:
            return self.now.changed({slot.id: value - points})

        def is_enough_or_too_much(points: int) -> bool:
            after = cut_by(points)
            return not self._is_harmless(after) or not self._overspent(after)

        most = value - (low or 0)
        if most > 0:
            cut = _first(is_enough_or_too_much, most)
            if not self._keep(cut_by(cut)) and cut > 1:
                self._keep(cut_by(cut - 1))

    def remove_purchases(self) -> None:
        """Remove picks and things, for as long as points are overspent.

        Each time it is the cheapest that is enough, or if none is, the dearest.
        """
        for _ in range(_MOST_TRIED):
            if not self._overspent(self.now):
                return
            helpful = [each for each in self._removals() if self._helps(each[1])]
            if not helpful:
                return
            name, self.now = min(helpful, key=lambda each: self._distance(each[1]))
            self.removed.append(name)

    def _removals(self) -> Iterator[tuple[str, Trial]]:
        """Yield the name of each of the last few picks and things, and the trial without it."""
        game, character = self.now.values.game, self.now.values.character
        lists = self.ledger.purview.keys
        picks = [each for each in character.picked if each.pick in lists and not each.granted]
        for pick in picks[-_MOST_TRIED:]:
            others = tuple(each for each in character.picked if each is not pick)
            yield pick.name, Trial(Values(game, replace(character, picked=others)))
        for key in sorted(lists & character.things.keys()):
            for thing in character.things[key][-_MOST_TRIED:]:
                rest = tuple(each for each in character.things[key] if each is not thing)
                without = replace(character, things=character.things | {key: rest})
                yield thing.name, Trial(Values(game, without))

    def _keep(self, after: Trial) -> bool:
        """Go on from a trial if it helps, and tell whether it does."""
        helps = self._helps(after)
        if helps:
            self.now = after
        return helps

    def _helps(self, after: Trial) -> bool:
        return self._is_harmless(after) and self._overspent(after) < self._overspent(self.now)

    def _is_harmless(self, after: Trial) -> bool:
        """Tell whether a trial keeps all the rules that the character kept at first."""
        if after.adds_findings_to(self.before):
            return False
        return self.may_cost_elsewhere or not after.is_worse_than(self.before)

    def _overspent(self, trial: Trial) -> int:
        return trial.ledger_like(self.ledger).statement.score.broken

    def _distance(self, trial: Trial) -> tuple[int, int]:
        """Return the points that a trial overspends, and then those that it leaves unused."""
        return self._overspent(trial), sum(trial.ledger_like(self.ledger).statement.left)


def _first(holds: Callable[[int], bool], most: int) -> int:
    """Return the first number from 1 at which a test starts to hold, or else `most`."""
    return 1 + bisect_left(range(1, most), True, key=holds)
