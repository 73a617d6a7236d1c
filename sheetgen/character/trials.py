"""Tries other values for a character's ratings, to see what they would break."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cached_property

from sheetgen.character.budgets import ledgers, ledgers_ignoring
from sheetgen.character.character import Character, RatingValue
from sheetgen.character.rules import findings_of
from sheetgen.character.rules.finding import Finding
from sheetgen.character.slots import Slot
from sheetgen.character.spending.ledger import Ledger
from sheetgen.character.values import Values


def with_ratings(values: Values, new: Mapping[Slot, int], *, follow: bool = False) -> Character:
    """Return the character with these values.

    A rating that is written as points above its base stays so. With `follow`, so is a new one.
    """
    character = values.character
    ratings = dict(character.ratings)
    for slot, value in new.items():
        own = ratings.get(slot.id) or RatingValue(
            id=slot.id,
            name=slot.name,
            group=slot.group,
            kind=slot.kind,
            value=value,
            place=character.place_of(slot.group),
            above_base=0 if follow else None,
        )
        base = None if own.above_base is None else values.base_of(slot)
        shift = sum(dice.lowest for dice in values.shifts(slot))
        points = None if base is None else value - base - shift
        ratings[slot.id] = replace(own, value=value, above_base=points)
    return replace(character, ratings=ratings)


class Trial:
    """How one version of a character stands with the rules. It gives no advice."""

    def __init__(self, values: Values, ignored: Collection[str] = ()) -> None:
        """The `ignored` ratings are candidates, which no budget has to pay for yet."""
        self.values, self.ignored = values, frozenset(ignored)

    def changed(self, new: Mapping[str, int], *, follow: bool = False) -> "Trial":
        """Return the trial of these values for some ratings, by id."""
        slots = {self.values.slots[key]: value for key, value in new.items()}
        character = with_ratings(self.values, slots, follow=follow)
        return Trial(Values(self.values.game, character), self.ignored - new.keys())

    def without(self, keys: Collection[str]) -> "Trial":
        """Return the trial of the character without these ratings."""
        if not keys:
            return self
        character = self.values.character
        ratings = {key: own for key, own in character.ratings.items() if key not in keys}
        return Trial(Values(self.values.game, replace(character, ratings=ratings)), self.ignored)

    @cached_property
    def ledgers(self) -> list[Ledger]:
        return ledgers_ignoring(self.values, self.ignored) if self.ignored else ledgers(self.values)

    @cached_property
    def findings(self) -> list[Finding]:
        """Return what it breaks or lacks, apart from its budgets."""
        return list(findings_of(self.values))

    def ratings_changed_from(self, before: "Trial") -> list[str]:
        """List the ratings that it gives otherwise than an earlier trial that it was made from."""
        old, new = before.values.character.ratings, self.values.character.ratings
        return [key for key in new if new[key] is not old.get(key) and key in self.values.ratings]

    def ledger_like(self, other: Ledger) -> Ledger:
        """Return its ledger for the same groups and lists as another trial's."""
        return next(each for each in self.ledgers if each.purview.keys == other.purview.keys)

    def adds_findings_to(self, before: "Trial") -> bool:
        """Tell whether it breaks or lacks anything that the other doesn't, budgets apart."""
        known = {finding.subject for finding in before.findings}
        return any(finding.subject not in known for finding in self.findings)

    def is_worse_than(self, before: "Trial") -> bool:
        """Tell whether it breaks any rule or budget that the other keeps, or breaks it further."""
        known = {finding.subject for finding in before.findings}
        if any(not f.unfinished and f.subject not in known for f in self.findings):
            return True
        return any(
            ledger.statement.score.broken > before.ledger_like(ledger).statement.score.broken
            for ledger in self.ledgers
        )
