"""Chooses the blocks that suit a game's sheet. sheet.html has a macro for each kind."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from sheetgen.documents.play import wording
from sheetgen.rules.checks import Mode
from sheetgen.rules.game import Field, Game, Group, Pick, Track
from sheetgen.rules.hits import parts_of
from sheetgen.rules.sheet import Line, Sheet
from sheetgen.rules.summary import say
from sheetgen.rules.working import signed

T = TypeVar("T")
_MOST_TILES = 8
_WIDTHS = {"text": 4, "list": 4, "rating": 4, "per_pool": 3, "choice": 2, "dice": 2, "pool": 1.8}


class Block(NamedTuple):
    kind: str
    values: dict[str, Any]


class Heading(NamedTuple):
    name: str
    share: float  # of the table's width
    style: str = "line"


class OddsColumn(NamedTuple):
    modes: list[Mode]
    width: float  # in rem


def odds_column(game: Game, group: Group) -> OddsColumn:
    modes = [mode for key, mode in game.check_of(group).modes.items() if key != "normal"]
    if not (group.rolled and 0 < len(modes) < 5):
        return OddsColumn([], 0)
    longest = max(len(word) for mode in modes for word in mode.name.split())
    return OddsColumn(modes, round(max(0.5 + 2.2 * len(modes), 3.2, 0.42 * min(longest, 16)), 2))


def in_rows(items: Sequence[T], most: int) -> list[list[T | None]]:
    """Rows of equal length, as few and as full as can be."""
    rows = -(-len(items) // most) or 1
    width = -(-len(items) // rows) or 1
    padded = [*items, *[None] * (rows * width - len(items))]
    return [padded[start : start + width] for start in range(0, len(items), width)]


def in_columns(items: Sequence[T], count: int) -> list[Sequence[T]]:
    height = -(-len(items) // count)
    return [items[index * height : (index + 1) * height] for index in range(count)]


def sections(game: Game) -> list[str]:
    usual = [*game.ratings, "derived", *game.picks, *game.tracks, *game.fields]
    if len(game.ratings) > 1 and game.derived:  # what is derived follows the first ratings
        usual.insert(1, "derived")
    return list(dict.fromkeys([*game.sheet, *usual]))


class Blocks:
    def __init__(self, sheet: Sheet, *, blank: bool, large: bool) -> None:
        self.sheet, self.game, self.blank, self.large = sheet, sheet.game, blank, large
        self.parents = {rating.under for rating in self.game.all_ratings.values() if rating.under}

    def __iter__(self) -> Iterator[Block]:
        game = self.game
        for key in sections(game):
            if key == "derived":
                yield from self._derived()
            elif key in game.ratings:
                yield from self._group(game.ratings[key])
            elif key in game.picks:
                yield from self._pick(game.picks[key])
            elif key in game.tracks:
                yield from self._tracks(game.tracks[key])
            elif game.fields[key].used_by != "npcs":
                yield from self._field(game.fields[key])

    def _group(self, group: Group) -> Iterator[Block]:
        lines = [
            line for line in self.sheet.groups[group.id] if not (line.rating and line.rating.under)
        ]
        if heads := [line for line in lines if line.id in self.parents]:
            yield from self._families(heads)
        lines = [line for line in lines if line.id not in self.parents]
        lines = [
            line
            for line in lines
            if self.blank
            or line.value is not None
            or not line.rating
            or not line.rating.specialised
        ]
        if pools := [line for line in lines if line.id in self.game.pools]:
            yield Block("pools", {"rows": in_rows(pools, 2 if self.large else 3)})
        lines = [line for line in lines if line not in pools or line.targets or group.columns]
        ticked = bool(self.game.improvement and group.id in self.game.improvement.of)
        named = group.open or any(rating.specialised for rating in group.list.values())
        if not lines and not named:
            return
        if group.ladder:
            steps = list(self.game.check_of(group).ladder.values())
            yield Block("described", {"group": group, "lines": lines, "ticked": ticked})
            tables = in_rows(lines, 3 if self.large else 6)
            yield from (
                Block("ladder", {"steps": steps, "lines": list(filter(None, some))})
                for some in tables
            )
        elif len(lines) <= _MOST_TILES and not (
            ticked or named or any(line.note for line in lines)
        ):
            rows = in_rows(lines, 4 if self.large else _MOST_TILES)
            yield Block("tiles", {"group": group, "rows": rows})
        else:
            spare = (4 if self.blank else 2) if named else 0
            count = min(3 if len(lines) > 20 else 2, self._side_by_side(group))
            padded = [*lines, *[None] * (spare and spare + -(len(lines) + spare) % count)]
            columns = in_columns(padded, count)
            yield Block("ratings", {"group": group, "columns": columns, "ticked": ticked})

    def _side_by_side(self, group: Group) -> int:
        """How many of its tables fit across the page, in the widths of sheet.css."""
        longest = max(
            (len(word) for r in group.list.values() for word in r.name.split()), default=9
        )
        odds = 0 if self.blank else odds_column(self.game, group).width
        needed = 2.6 + 0.55 * min(longest, 16) + 3.1 + 2.5 * len(group.columns) + odds
        return max(1, int((31 if self.large else 53.5) // needed))

    def _families(self, heads: list[Line]) -> Iterator[Block]:
        """Each rating above those that come under it."""
        families = []
        for head in heads:
            lists = []
            for key, lines in self.sheet.groups.items():
                if under := [
                    line for line in lines if line.rating and line.rating.under == head.id
                ]:
                    ticked = bool(self.game.improvement and key in self.game.improvement.of)
                    lists.append((self.game.ratings[key], under, ticked))
            families.append((head, lists))
        fitting = [self._side_by_side(group) for _, lists in families for group, _, _ in lists]
        yield Block("families", {"rows": in_rows(families, min(1 if self.large else 3, *fitting))})

    def _derived(self) -> Iterator[Block]:
        game, most = self.game, 2 if self.large else 4
        pools = [line for line in self.sheet.derived if line.id in game.pools]
        others = [line for line in self.sheet.derived if line.id not in game.pools]
        if pools and len(self.sheet.derived) <= most:
            pools, others = pools + others, []
        if pools:
            yield Block("pools", {"rows": in_rows(pools, most)})
        if others:
            yield Block("tiles", {"group": None, "rows": in_rows(others, 3 if self.large else 6)})

    def _tracks(self, track: Track) -> Iterator[Block]:
        """Those with no boxes to tick stand side by side."""
        bare = [other for other in self.game.tracks.values() if not other.boxes]
        if track.boxes:
            yield Block("track", {"track": track})
        elif track is bare[0]:
            yield Block("tracks", {"rows": in_rows(bare, 2 if self.large else 4)})

    def _pick(self, pick: Pick) -> Iterator[Block]:
        game, group = self.game, self.game.ratings[pick.of] if pick.of else None
        if pick.bonus is not None and not self.blank:
            return  # each stands under its rating
        head = [Heading(pick.singular, 3.5)]
        if group:
            head += [
                Heading(group.singular + ", bonus" * (pick.bonus is None), 2.8),
                Heading(game.check_of(group).heading, 1.9, "number"),
            ]
        head += [Heading("Benefit", 5), Heading("Requires", 2.5)] if pick.bonus is None else []
        rows = []
        for picked in (
            picked for picked in self.sheet.character.all_picked if picked.pick == pick.id
        ):
            row, line = [picked.name], self.sheet.lines.get(picked.rating)
            if line and isinstance(line.value, int):
                row += [
                    f"{line.name} {picked.bonus:+}".replace("-", "−"),
                    signed(line.value + picked.bonus),
                ]
            rows.append(
                row
                + [""] * (len(head) - 2 - len(row))
                + [picked.benefit, ", ".join(picked.requires)]
            )
        count = say(game, pick.count) if pick.count else ""
        wanted = min(int(count), 12) if count.isdecimal() else 6
        yield self._table(pick.name, head, rows, wanted if self.blank else 2)

    def _field(self, field: Field) -> Iterator[Block]:
        sheet, character = self.sheet, self.sheet.character
        rule, things = self.game.hit_locations, character.things.get(field.id, ())
        if rule and field.id == rule.armor:
            grids = wording.hit_grids(sheet)
            entries = (wording.thing_in_a_line(sheet, thing, field) for thing in things)
            worn = "; ".join(", ".join(filter(None, entry)) for entry in entries)
            parts = [rule.parts[key].name for key in rule.parts if key in self._usual_parts()]
            yield Block("armor", {"field": field, "grids": grids, "worn": worn, "parts": parts})
        elif field.kind == "per_pool":
            cell = character.cells.get(field.id)
            amounts: Mapping[str, Any] = cell if isinstance(cell, dict) else {}
            said = {
                pool.name: wording.amount(amounts[key]) if key in amounts else ""
                for key, pool in self.game.pools.items()
            }
            yield Block(
                "facts",
                {"title": field.name, "rows": in_rows(list(said.items()), 1 if self.large else 3)},
            )
        elif not field.columns:
            text = wording.say(sheet, character.cells.get(field.id, field.default), field)
            if field.kind != "parts":
                yield Block("facts", {"title": "", "rows": [[(field.name, text)]]})
        else:
            yield self._things(field)

    def _usual_parts(self) -> set[str]:
        """Those of the catalogue's armour, for a table left empty."""
        rule = self.game.hit_locations
        assert rule
        shelf = self.game.catalogue.get(rule.armor, {}).values()
        return {part for armor in shelf for part in parts_of(armor)} or set(rule.parts)

    def _things(self, field: Field) -> Block:
        things = self.sheet.character.things.get(field.id, ())
        noted = any("note" in thing.cells for thing in things)
        columns = {key: c for key, c in field.columns.items() if key != "note" or noted}
        head, rows = [Heading("Name", 4)], [[thing.name] for thing in things]
        for key, column in columns.items():
            style = "number" if column.kind == "number" else "line"
            head.append(Heading(column.name, _WIDTHS.get(column.kind, 1.9), style))
            head += [Heading(self.game.main_check.heading, 1.9, "number")] * (
                column.kind == "rating"
            )
            for thing, row in zip(things, rows, strict=True):
                row.append(wording.say(self.sheet, thing.cells.get(key), column))
                row += [wording.target_of(self.sheet, thing.cells.get(key))] * (
                    column.kind == "rating"
                )
        return self._table(
            field.name, head, rows, int(not rows) if field.single else max(1, 3 - len(rows))
        )

    def _table(self, title: str, head: list[Heading], rows: list[list[str]], spare: int) -> Block:
        total = sum(heading.share for heading in head)
        head = [heading._replace(share=round(100 * heading.share / total, 2)) for heading in head]
        rows = [*rows, *[[""] * len(head)] * (min(spare, 1) if self.large and rows else spare)]
        # Too many columns for the page: each row becomes a few labelled lines.
        stacked = len(head) > (4 if self.large else 9)
        labelled = [in_rows(list(zip(head, row, strict=True)), 4) for row in rows]
        return Block(
            "stacked" if stacked else "table",
            {"title": title, "head": head, "rows": labelled if stacked else rows},
        )
