"""Chooses how a sheet shows its ratings and derived values. sheet-blocks.html draws each kind."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sheetgen.character.stats import Line, Stats
from sheetgen.documents.rows import in_columns, in_rows
from sheetgen.game.checks import Mode
from sheetgen.game.game import Game, Group

_MOST_TILES = 8
_LONGEST_WORD = 16  # letters; a longer one is broken


class Block(NamedTuple):
    kind: str  # the name of its macro
    values: dict[str, Any]


class OddsColumn(NamedTuple):
    modes: list[Mode]
    width: float  # in rem


def odds_column(game: Game, group: Group) -> OddsColumn:
    modes = [mode for key, mode in game.check_of(group).modes.items() if key != "normal"]
    if not (group.rolled and 0 < len(modes) < 5):
        return OddsColumn([], 0)
    longest = min(_LONGEST_WORD, max(len(word) for mode in modes for word in mode.name.split()))
    return OddsColumn(modes, round(max(0.5 + 2.2 * len(modes), 3.2, 0.42 * longest), 2))


class RatingBlocks:
    def __init__(self, sheet: Stats, *, blank: bool, large: bool) -> None:
        self.sheet, self.game, self.blank, self.large = sheet, sheet.game, blank, large
        ratings = self.game.all_ratings
        # Only one level is drawn beneath another. Deeper ratings stay with their own group.
        parents = {rating.under for rating in ratings.values() if rating.under}
        self.heads = {key for key in parents if not ratings[key].under}

    def group(self, group: Group) -> Iterator[Block]:
        """A head or a pool has a box. It is listed too, if there is more to say than fits."""
        lines = [line for line in self._shown(group) if self._head_of(line) is None]
        heads = [line for line in lines if line.id in self.heads]
        pools = [line for line in lines if line.id in self.game.pools and line not in heads]
        boxed = {line.id for line in heads + pools if not (line.targets or group.columns)}
        rest = [line for line in lines if line.id not in boxed]
        if heads:
            yield self._families(heads)
        if pools:
            yield Block("pools", {"rows": in_rows(pools, 2 if self.large else 3)})
        if rest and group.ladder:
            yield from self._ladder(group, rest)
        elif rest and self._suits_tiles(group, rest):
            rows = in_rows(rest, 4 if self.large else _MOST_TILES)
            yield Block("tiles", {"group": group, "rows": rows})
        elif rest or group.takes_new_names:
            yield self._list(group, rest)

    def derived(self) -> Iterator[Block]:
        lines, most = self.sheet.derived, 2 if self.large else 4
        pools = [line for line in lines if line.id in self.game.pools]
        others = [line for line in lines if line not in pools]
        if pools and len(lines) <= most:
            pools, others = pools + others, []
        if pools:
            yield Block("pools", {"rows": in_rows(pools, most)})
        if others:
            yield Block("tiles", {"group": None, "rows": in_rows(others, 3 if self.large else 6)})

    def _shown(self, group: Group) -> list[Line]:
        """All but a specialised rating that has no value of its own."""
        return [
            line
            for line in self.sheet.groups[group.id]
            if self.blank or line.value is not None or not (line.rating and line.rating.specialised)
        ]

    def _head_of(self, line: Line) -> str | None:
        return line.rating.under if line.rating and line.rating.under in self.heads else None

    def _is_ticked(self, group: Group) -> bool:
        return bool(self.game.improvement and group.id in self.game.improvement.of)

    def _suits_tiles(self, group: Group, lines: list[Line]) -> bool:
        needs_a_row = self._is_ticked(group) or group.takes_new_names
        return len(lines) <= _MOST_TILES and not (needs_a_row or any(line.note for line in lines))

    def _families(self, heads: list[Line]) -> Block:
        """Each head above the ratings that come under it."""
        families, across = [], 1 if self.large else 3
        for head in heads:
            lists = []
            for group in self.game.ratings.values():
                if under := [line for line in self._shown(group) if self._head_of(line) == head.id]:
                    lists.append((group, under, self._is_ticked(group)))
                    across = min(across, self._tables_across(group))
            families.append((head, lists))
        return Block("families", {"rows": in_rows(families, across)})

    def _ladder(self, group: Group, lines: list[Line]) -> Iterator[Block]:
        check = self.game.check_of(group)
        yield Block("described", {"group": group, "lines": lines, "ticked": self._is_ticked(group)})
        everything = [each for line in lines for each in (line, *line.targets)]
        for some in in_rows(everything, 3 if self.large else 6):
            yield Block("ladder", {"check": check, "lines": list(filter(None, some))})

    def _list(self, group: Group, lines: list[Line]) -> Block:
        count = min(3 if len(lines) > 20 else 2, self._tables_across(group))
        rows: list[Line | None] = [*lines]
        if group.takes_new_names:
            rows += [None] * (4 if self.blank else 2)
            rows += [None] * (-len(rows) % count)
        columns = in_columns(rows, count)
        return Block(
            "ratings", {"group": group, "columns": columns, "ticked": self._is_ticked(group)}
        )

    def _tables_across(self, group: Group) -> int:
        """How many of its tables fit across the page. The widths are those of sheet.css, in rem."""
        words = (word for rating in group.list.values() for word in rating.name.split())
        name = 2.6 + 0.55 * min(max(map(len, words), default=9), _LONGEST_WORD)
        odds = 0 if self.blank else odds_column(self.game, group).width
        page = 31 if self.large else 53.5
        return max(1, int(page // (name + 3.1 + 2.5 * len(group.columns) + odds)))
