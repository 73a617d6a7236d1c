"""Reads a game's lists of things, and gives their schemas: weapons, hit locations, talents."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache

from sheetgen.character.character import Choice
from sheetgen.formats.nodes import Node, sort_keys
from sheetgen.game import json_schema as js
from sheetgen.game.cells import CellReader, table_of
from sheetgen.game.fields import Column, Field, Pick
from sheetgen.game.game import Game
from sheetgen.game.items import Cell, Item, Skill, from_shelf
from sheetgen.game.kinds import KINDS
from sheetgen.game.record import by_names_and_ids
from sheetgen.language import capitalised, listed, noted, original
from sheetgen.load.character import attack_lines
from sheetgen.names import advice, closest, match_key, quoted, to_id
from sheetgen.problems import Failure, Report

# The keys that any thing may have besides its columns. A column of the same name wins.
_ANY_THING: dict[str, js.Schema] = {
    "name": js.TEXT,
    "adds": {"type": ["object", "string"], "description": "Such as { stealth = -10 }."},
    "stowed": js.FLAG,
}
_PLAYERS_OWN = ("count", "note")  # columns in which a thing may differ from the catalogue's freely


@lru_cache(maxsize=50)
def pick_columns(game: Game, pick: Pick) -> dict[str, Column]:
    """Return the columns of a pick's entries: those that all picks have, and then its own."""

    def column(key: str, name: str, kind: str, default: int = 0) -> Column:
        return Column(id=key, name=name, place=pick.place, kind=KINDS[kind], default=default)

    columns = [
        column("bonus", noted("Bonus"), "number"),
        column("requires", noted("Requires"), "list"),
        column("benefit", noted("Benefit"), "text"),
        column("cost", noted("Cost"), "number", pick.cost),
    ]
    if pick.of:
        singular = game.ratings[pick.of].singular
        columns.insert(0, column(to_id(original(singular)), capitalised(singular), "rating"))
    usual = {each.id: each for each in columns}
    return usual | {key: each for key, each in pick.columns.items() if key not in usual}


def _item_keys(columns: Mapping[str, Column]) -> dict[str, str]:
    return {key: key for key in _ANY_THING} | by_names_and_ids(columns)


def item_schema(game: Game, key: str, columns: Mapping[str, Column]) -> js.Schema:
    """Return the schema of one thing in the list with this id: a name, or a table."""
    names = [item.name for item in game.catalogue.get(key, {}).values()]
    cells = {name: js.any_of(c.kind.schema(c, game), js.EMPTY) for name, c in columns.items()}
    table = js.table({**_ANY_THING, "gm": js.SECRET, **cells}, names=_item_keys(columns))
    return js.any_of({**js.TEXT, "examples": names}, table)


def field_schema(game: Game, field: Field) -> js.Schema:
    """Return the schema of a field: one cell, a list of things, or changes to its fixed rows."""
    if not field.columns:
        return field.kind.schema(field, game)
    item, rows = item_schema(game, field.id, field.columns), game.fixed_rows.get(field.id, {})
    changes = js.table(dict.fromkeys(rows, item), names={r.name: key for key, r in rows.items()})
    return js.any_of(js.one_or_many(item), *([changes] if rows else []))


class ItemReader(CellReader):
    """Reads things and picks. A `shelf` is the part of the catalogue that is for one list."""

    def __init__(
        self,
        game: Game,
        report: Report,
        explain: Callable[[Node], str | None] = lambda _: None,
        own_ratings: Mapping[str, str] = {},
    ) -> None:
        super().__init__(game, report, explain, own_ratings)
        self.game = game

    def field(self, node: Node, field: Field) -> tuple[Item, ...]:
        """Read all the things in a field that has columns."""
        rows = self.game.fixed_rows.get(field.id, {})
        if rows and node.is_table and not node.get("name"):
            return self._changed_rows(node, field, rows)
        shelf, items = self.game.catalogue.get(field.id, {}), []
        nodes = attack_lines.things(node, field.columns, shelf)
        if field.single and len(nodes) > 1:
            node.fail(f"There are {len(nodes)} of {field.id}, but only one is allowed. Keep one.")
        for each in nodes:
            with self.report.catching():  # anything at all may be gear
                items.append(self.item(each, field.columns, shelf, any_name=field.id == "gear"))
        return tuple(items)

    def _changed_rows(self, node: Node, field: Field, rows: dict[str, Item]) -> tuple[Item, ...]:
        """Return the rows that everyone has, with the cells that this table changes."""
        names = {row.name: key for key, row in rows.items()} | {key: key for key in rows}
        changed = dict(rows)
        for key, entry in sort_keys(node, names, self.report, self.explain)[0].items():
            shelf = {match_key(rows[key].name): rows[key]}
            with self.report.catching():
                changed[key] = self.item(entry, field.columns, shelf, rows[key].name)
        return tuple(changed.values())

    def item(
        self,
        node: Node,
        columns: Mapping[str, Column],
        shelf: Mapping[str, Item] = {},
        name: str = "",
        *,
        any_name: bool = False,
    ) -> Item:
        """Read a thing: the catalogue's by name, the catalogue's with changes, or a new one.

        `name` is for a table that has none. With `any_name`, a bare name needn't be on the shelf.
        """
        errors_before = self._errors()
        if not node.is_table and not name:
            if listed_item := from_shelf(shelf, node.text()):
                return replace(listed_item, place=node.place)
            node = self._as_table(node, columns, {} if any_name else shelf)
        found, meant = sort_keys(node, _item_keys(columns), self.report, self.explain)
        found = {key: entry for key, entry in found.items() if entry.value != ""}
        name = found.pop("name").text() if "name" in found else name
        model = from_shelf(shelf, name)
        item = model or Item(name=name, place=node.place, id=to_id(name), origin="own")
        usual = {key: column.kind.usual(column) for key, column in columns.items()}
        cells = {key: cell for key, cell in usual.items() if cell is not None} | item.cells
        missing = [key for key in self._needed(columns) if key not in {*cells, *found, *meant}]
        if not name and "name" not in meant:
            missing.append("name")
        if missing:
            self.report.error(
                node.place, f"{name or 'This entry'} needs {listed(missing)}. Add it."
            )
        is_by_key = to_id(name) == item.id != to_id(item.name)  # so print the name from [labels]
        item = replace(item, name=item.name if is_by_key else name, place=node.place, cells=cells)
        item = self._with_keys(item, found, columns)
        if self._errors() > errors_before:
            raise Failure
        if model and self._differs(item, model, columns):
            return replace(item, origin="changed")
        return item

    def _as_table(
        self, node: Node, columns: Mapping[str, Column], shelf: Mapping[str, Item]
    ) -> Node:
        """Turn a line of text into a thing's table: an attack's parts, or else just its name."""
        if attack := attack_lines.attack(node, columns, self.game, self.report):
            return attack
        if shelf:
            fix = advice(node.text(), (item.name for item in shelf.values()))
            node.fail(
                f"{quoted(node.text())} is not in the game's catalogue. {fix} "
                f'Or define it here: {{ name = "...", {next(iter(columns))} = ... }}.'
            )
        return table_of(node, {"name": node.text()})

    def _needed(self, columns: Mapping[str, Column]) -> list[str]:
        in_formulas = self.game.lists_in_formulas
        return [key for key, c in columns.items() if c.is_required or c in in_formulas]

    def _with_keys(self, item: Item, found: dict[str, Node], columns: Mapping[str, Column]) -> Item:
        """Return a thing with the cells, the effects and the stowing that its table gives."""
        cells: dict[str, Cell] = dict(item.cells)
        adds, stowed = item.adds, item.stowed
        for key, entry in found.items():
            with self.report.catching():
                if column := columns.get(key):
                    cells[key] = column.kind.read(entry, column, self)
                elif key == "stowed":
                    stowed = entry.flag()
                else:
                    adds = adds | self.adds(entry)
        return replace(item, cells=cells, adds=adds, stowed=stowed)

    def _differs(self, item: Item, model: Item, columns: Mapping[str, Column]) -> bool:
        """Tell whether a thing would print other figures or effects than the catalogue's."""

        def printed(thing: Item) -> dict[str, str]:
            cells = ((columns[k], cell) for k, cell in thing.cells.items() if k not in _PLAYERS_OWN)
            return {c.id: c.kind.text(cell, c, self.game) for c, cell in cells if not c.kind.free}

        return item.adds != model.adds or printed(item) != printed(model)

    def _errors(self) -> int:
        return sum(problem.severity == "error" for problem in self.report)

    def choices(self, node: Node, pick: Pick) -> tuple[Choice, ...]:
        """Read all of a pick's list."""
        nodes, chosen = node.items(), []
        if pick.bonus is not None:  # "A (b), C (d)" is plainly two specialities
            nodes = [part for item in nodes for part in item._replace(loose=True).items()]
        for each in nodes:
            with self.report.catching():
                chosen.append(self.choice(each, pick))
        return tuple(chosen)

    def choice(self, node: Node, pick: Pick) -> Choice:
        """Read one entry of a pick's list."""
        if pick.bonus is not None and pick.of:
            return self._speciality(node, pick, pick.of, pick.bonus)
        columns = pick_columns(self.game, pick)
        item = self.item(node, columns, self.game.catalogue.get(pick.id, {}))
        rating_key = next(iter(columns))  # if the pick is `of` a group
        skill = item.cells.get(rating_key)
        skill = skill if isinstance(skill, Skill) else None
        bonus, requires = item.numbers["bonus"], item.cells.get("requires", ())
        if skill and pick.of:
            self._must_be_in(pick.of, skill, node)
        if bool(skill) != bool(bonus):
            both = f"bonus and {rating_key} go together" if pick.of else "there is no bonus"
            node.fail(f"In {item.name}, {both}. Give both or neither.")
        assert isinstance(requires, tuple)
        return Choice(
            name=item.name,
            pick=pick.id,
            place=node.place,
            rating=skill.id if skill else "",
            bonus=bonus,
            requires=tuple(map(str, requires)),
            benefit=str(item.cells.get("benefit", "")),
            cost=item.numbers["cost"],
            adds=item.adds,
            item=item,
        )

    def _speciality(self, node: Node, pick: Pick, of: str, bonus: int) -> Choice:
        """Read a pick that is written `Skill (Speciality)`, with the skill from the group `of`."""
        group, text = self.game.ratings[of], node.text()
        skill = self.skill(node) if re.search(r"[(:]| [-–] ", text) else None
        if not skill or not skill.speciality:
            near = closest(text, (rating.name for rating in group.list.values()))
            example = f"{near} (Speciality)" if near else f"{group.singular.title()} ({text[:60]})"
            node.fail(
                f"The {pick.singular} {quoted(text)} needs both a {group.singular} and a "
                f'speciality. Write it like "{example}".'
            )
        self._must_be_in(of, skill, node)
        return Choice(
            name=skill.speciality,
            pick=pick.id,
            place=node.place,
            rating=skill.id,
            bonus=bonus,
            cost=pick.cost,
        )

    def _must_be_in(self, of: str, skill: Skill, node: Node) -> None:
        """Refuse one of the game's ratings that isn't in the group `of`."""
        group, rating = self.game.ratings[of], self.game.all_ratings.get(skill.id)
        if rating and rating.group != of:
            names = ", ".join(other.name for other in group.list.values())
            node.fail(f"{rating.name} is not one of the {group.name.lower()}. Use one of: {names}.")
