"""The question that sharing.py answers, and its answer, with nothing of games in them.

A level is one point of a rating, which may cost more or less than one point of a purse. An owner
is the rating or the list that is paid for.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Purse(NamedTuple):
    """A budget's points. If it is exact, all must be spent."""

    points: int
    exact: bool
    step: int = 1


class Demand(NamedTuple):
    """Some levels of one rating, each of which costs the same as the next."""

    owner: str
    levels: int
    firm: bool = False  # it must be paid in full


class Way(NamedTuple):
    """A purse may pay for a need."""

    purse: int
    need: int
    cost: int = 1  # of a level
    most: int | None = None  # levels for this owner, from this purse
    choice: int | None = None  # the choice that it uses up one of
    stepped: bool = True  # it goes in the purse's steps


class Puzzle(NamedTuple):
    """Who must be paid for, and by which purses. Purses, needs and choices go by index."""

    purses: Sequence[Purse]
    needs: Sequence[Demand]
    ways: Sequence[Way]
    choices: Sequence[int] = ()  # how many owners each may have
    untaught: Mapping[str, list[int]] = {}  # owners that must be in one of these choices


class Sharing(NamedTuple):
    """An answer to a puzzle, or the nearest thing to one."""

    paid: list[int]  # levels, by way
    spent: list[int]  # points, by purse
    unpaid: Counter[str]  # levels, by owner
    members: list[set[str]]  # by choice
    dropped: frozenset[str]  # owners that nothing teaches

    @property
    def is_short(self) -> bool:
        """Tell whether anything is unpaid or untaught."""
        return bool(self.unpaid or self.dropped)
