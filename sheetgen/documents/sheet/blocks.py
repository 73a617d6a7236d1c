"""A sheet's blocks in order, and those for picks, tracks and fields."""

from collections.abc import Iterator
from typing import NamedTuple

from sheetgen.character.character import Choice
from sheetgen.character.stats import Stats
from sheetgen.describe import wording
from sheetgen.documents.rows import in_rows
from sheetgen.documents.sheet.rating_blocks import Block, RatingBlocks
from sheetgen.formulas.words import signed
from sheetgen.game.game import Field, Game, Pick, Track
from sheetgen.game.hits import HitLocations, parts_of
from sheetgen.game.items import Amount

_SHARES = {"text": 4, "list": 4, "rating": 4, "per_pool": 3, "choice": 2, "dice": 2, "pool": 1.8}
_NUMBER_SHARE = 1.9


class Column(NamedTuple):
    name: str
    share: float  # of the table's width
    cells: list[str]
    style: str = "line"


def _sections(game: Game) -> list[str]:
    usual = [*game.ratings, "derived", *game.picks, *game.tracks, *game.fields]
    if len(game.ratings) > 1 and game.derived:  # what is derived follows the first ratings
        usual.insert(1, "derived")
    return list(dict.fromkeys([*(key for key in game.sheet.names() if key in usual), *usual]))


class Blocks:
    def __init__(self, sheet: Stats, *, blank: bool, large: bool) -> None:
        self.sheet, self.game, self.blank, self.large = sheet, sheet.game, blank, large
        self.ratings = RatingBlocks(sheet, blank=blank, large=large)

    def __iter__(self) -> Iterator[Block]:
        game = self.game
        for key in _sections(game):
            if key == "derived":
                yield from self.ratings.derived()
            elif key in game.ratings:
                yield from self.ratings.group(game.ratings[key])
            elif key in game.picks:
                yield from self._pick(game.picks[key])
            elif key in game.tracks:
                yield from self._tracks(game.tracks[key])
            elif game.fields[key].used_by != "npcs":
                yield self._field(game.fields[key])

    def _tracks(self, track: Track) -> Iterator[Block]:
        """Those with no boxes to tick stand side by side."""
        bare = [other for other in self.game.tracks.values() if not other.boxes]
        if track.boxes:
            yield Block("track", {"track": track})
        elif track is bare[0]:
            yield Block("tracks", {"rows": in_rows(bare, 2 if self.large else 4)})

    def _pick(self, pick: Pick) -> Iterator[Block]:
        if pick.bonus and not self.blank:
            return  # each is a target, which stands under its rating
        held = [picked for picked in self.sheet.character.all_picked if picked.pick == pick.id]
        columns = [Column(pick.singular, 3.5, [picked.name for picked in held])]
        if pick.of:
            group, rolls = self.game.ratings[pick.of], [self._roll(picked) for picked in held]
            name = f"{group.singular}, bonus" if pick.bonus is None else group.singular
            heading = self.game.check_of(group).heading
            columns.append(Column(name, 2.8, [bonus for bonus, _ in rolls]))
            columns.append(Column(heading, _NUMBER_SHARE, [total for _, total in rolls], "number"))
        if pick.bonus is None:
            columns.append(Column("Benefit", 5, [picked.benefit for picked in held]))
            columns.append(Column("Requires", 2.5, [", ".join(picked.requires) for picked in held]))
        count = min(pick.count.whole({}), 12) if pick.count and not pick.count.names else 6
        yield self._table(pick.name, columns, count if self.blank else 2)

    def _roll(self, picked: Choice) -> tuple[str, str]:
        line = self.sheet.lines.get(picked.rating)
        if not line or not isinstance(line.value, int):
            return "", ""
        return wording.with_bonus(line.name, picked.bonus), signed(line.value + picked.bonus)

    def _field(self, field: Field) -> Block:
        rule = self.game.hit_locations
        cell = self.sheet.character.cells.get(field.id, field.default)
        if rule and (field.id == rule.armor or field.kind == "parts"):
            return self._armor(rule, field)
        if field.columns:
            return self._things(field)
        if field.kind != "per_pool":
            text = wording.cell_text(self.sheet, cell, field)
            return Block("facts", {"title": "", "rows": [[(field.name, text)]]})
        given = {key: cell.get(key) if isinstance(cell, dict) else None for key in self.game.pools}
        pairs = [
            (
                self.game.pools[key].name,
                wording.amount(amount) if isinstance(amount, Amount) else "",
            )
            for key, amount in given.items()
        ]
        return Block("facts", {"title": field.name, "rows": in_rows(pairs, 1 if self.large else 3)})

    def _armor(self, rule: HitLocations, field: Field) -> Block:
        things = self.sheet.character.things.get(field.id, ())
        entries = (wording.thing_in_a_line(self.sheet, thing, field) for thing in things)
        shelf = self.game.catalogue.get(rule.armor, {}).values()
        usual = {part for armor in shelf for part in parts_of(armor)} or set(rule.parts)
        values = {
            "field": field,
            "grids": wording.hit_grids(self.sheet, field.id),
            "worn": "; ".join(", ".join(filter(None, entry)) for entry in entries),
            "parts": [part.name for key, part in rule.parts.items() if key in usual],  # if no grids
        }
        return Block("armor", values)

    def _things(self, field: Field) -> Block:
        sheet, things = self.sheet, self.sheet.character.things.get(field.id, ())
        columns = [Column("Name", 4, [thing.name for thing in things])]
        for key, column in field.columns.items():
            cells = [thing.cells.get(key) for thing in things]
            if key == "note" and not any(cells):
                continue
            texts = [wording.cell_text(sheet, cell, column) for cell in cells]
            style = "number" if column.kind == "number" else "line"
            columns.append(
                Column(column.name, _SHARES.get(column.kind, _NUMBER_SHARE), texts, style)
            )
            if column.kind == "rating":
                headings = {self.game.check_of(g).heading for g in self.game.ratings.values()}
                heading = headings.pop() if len(headings) == 1 else "Rating"
                targets = [wording.target_of(sheet, cell) for cell in cells]
                columns.append(Column(heading, _NUMBER_SHARE, targets, "number"))
        spare = 1 - len(things) if field.single else max(1, 3 - len(things))
        return self._table(field.name, columns, spare)

    def _table(self, title: str, columns: list[Column], spare: int) -> Block:
        total = sum(column.share for column in columns)
        head = [column._replace(share=round(100 * column.share / total, 2)) for column in columns]
        rows = [list(row) for row in zip(*(column.cells for column in columns), strict=True)]
        rows += [[""] * len(head)] * (min(spare, 1) if self.large and rows else spare)
        if len(head) <= (4 if self.large else 9):
            return Block("table", {"title": title, "head": head, "rows": rows})
        # Too many columns for the page: each row becomes a few labelled lines.
        things = [in_rows(list(zip(head, row, strict=True)), 4) for row in rows]
        return Block("stacked", {"title": title, "things": things})
