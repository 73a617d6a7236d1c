"""What a new character may spend, and what it must meet."""

from collections.abc import Iterator, Mapping
from dataclasses import field
from functools import cached_property
from typing import TypeVar

from sheetgen.formulas.formula import Formula
from sheetgen.game.record import Named, Ref, record
from sheetgen.problems import Place

T = TypeVar("T")


@record
class Choose:
    """At most so many of these get points. Each speciality counts as one."""

    place: Place
    choose: int
    of: tuple[Ref, ...]


@record
class Budget(Named):
    """Points that a new character spends on ratings, picks or things."""

    shorthand = "points"
    points: Formula
    on: tuple[Ref | Choose, ...] = ()
    not_on: tuple[Ref, ...] = ()
    exact: bool = True
    most_each: Formula | None = None
    step: int = 1
    cost: Formula | dict[Ref, Formula] | None = None  # of one purchase; by rating or group
    buys: tuple[int, ...] | dict[Ref, tuple[int, ...]] = ()  # see `rises`
    forgo: dict[Ref, int] = field(default_factory=dict)  # a figure that earns a point
    pays_for: tuple[Ref, ...] = ()
    only_learned: bool = False

    @property
    def refs(self) -> list[Ref]:
        """Return all that it may be spent on, by choice or not."""
        return [ref for on in self.on for ref in (on.of if isinstance(on, Choose) else [on])]

    @cached_property
    def choices(self) -> list[Choose]:
        """Return the parts of `on` that say "so many of these"."""
        return [on for on in self.on if isinstance(on, Choose)]

    def ways_to(self, *ids: str) -> list[Choose | None]:
        """List the choices through which it may raise a rating, or just None if it needs none.

        `ids` are the rating's own, its kind's and its group's.
        """
        if not self._barred.isdisjoint(ids):
            return []
        if not self._named.isdisjoint(ids):
            return [None]
        return [choice for choice in self.choices if any(key in choice.of for key in ids)]

    @cached_property
    def _named(self) -> set[Ref]:
        return {on for on in self.on if isinstance(on, Ref)}

    @cached_property
    def _barred(self) -> set[Ref]:
        return set(self.not_on)

    def formulas(self) -> Iterator[Formula]:
        """Yield every formula in it."""
        costs = self.cost.values() if isinstance(self.cost, dict) else [self.cost]
        return filter(None, (self.points, self.most_each, *costs))

    def rises(self, *ids: str) -> tuple[int, ...]:
        """Return what each purchase in turn adds to a rating; the last figure repeats.

        An empty result means that the rating is bought a point at a time.
        """
        if isinstance(self.buys, dict):
            return _first_entry(self.buys, ids) or ()
        return self.buys

    def price(self, *ids: str) -> Formula | None:
        """Return the formula for what one purchase costs, or None if that is 1."""
        return _first_entry(self.cost, ids) if isinstance(self.cost, dict) else self.cost

    def forgone_at(self, *ids: str) -> int | None:
        """Return the figure that a rating may take in place of its base, to earn a point."""
        return _first_entry(self.forgo, ids)


def _first_entry(table: Mapping[Ref, T], ids: tuple[str, ...]) -> T | None:
    """Return the entry for the first id that has one."""
    return next((table[Ref(key)] for key in ids if key in table), None)


@record
class Requirement:
    """A condition that a new character must meet."""

    formula: Formula
    says: str
    name: str = ""  # by which an exception waives it
