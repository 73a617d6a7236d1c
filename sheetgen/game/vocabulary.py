"""The part of a game that cells are read and printed with.

A Game is one. It is named apart because a game holds its fields' kinds, which therefore can't
import it.
"""

from collections.abc import Mapping
from typing import Protocol

from sheetgen.game.checks import Check
from sheetgen.game.columns import ColumnRules
from sheetgen.game.hit_locations import HitLocations
from sheetgen.game.ratings import Derived, Group, Rating
from sheetgen.game.record import Named


class Vocabulary(Protocol):
    """The names that a cell may use. game.py says what each of these is."""

    @property
    def ratings(self) -> Mapping[str, Group]: ...
    @property
    def all_ratings(self) -> Mapping[str, Rating]: ...
    @property
    def derived(self) -> Mapping[str, Derived]: ...
    @property
    def pools(self) -> Mapping[str, Named]: ...
    @property
    def checks(self) -> Mapping[str, Check]: ...
    @property
    def hit_locations(self) -> HitLocations | None: ...
    @property
    def spellings(self) -> Mapping[str, str]: ...
    def label(self, name: str) -> str: ...
    def names_for_cells(self, column: ColumnRules) -> set[str]: ...
