"""Reads a game's lists of things, and their schemas: weapons, hit locations, talents."""

import re
from collections.abc import Mapping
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
from sheetgen.load.spreadsheet import attack_lines
from sheetgen.names import advice, closest, match_key, quoted, to_id
from sheetgen.problems import Failure

_ADDS: js.Schema = {"type": ["object", "string"], "description": "Such as { stealth = -10 }."}


@lru_cache(maxsize=50)
def pick_columns(game: Game, pick: Pick) -> dict[str, Column]:
    kinds = {"bonus": "number", "requires": "list", "benefit": "text", "cost": "number"}
    names: dict[str, str] = {
        "bonus": noted("Bonus"), "requires": noted("Requires"), "benefit": noted("Benefit"),
        "cost": noted("Cost"),
    }  # fmt: skip
    if pick.of:
        key = to_id(original(singular := game.ratings[pick.of].singular))
        kinds, names = {key: "rating", **kinds}, {key: capitalised(singular), **names}
    return {
        key: Column(
            id=key, name=names[key], place=pick.place, kind=KINDS[kind],
            default=pick.cost if key == "cost" else 0,
        )
        for key, kind in kinds.items()
    }  # fmt: skip


def _item_keys(columns: Mapping[str, Column]) -> dict[str, str]:
    return {"name": "name", "adds": "adds"} | by_names_and_ids(columns)


def item_schema(game: Game, key: str, columns: Mapping[str, Column]) -> js.Schema:
    names = [item.name for item in game.catalogue.get(key, {}).values()]
    cells = {name: js.any_of(c.kind.schema(c, game), js.EMPTY) for name, c in columns.items()}
    table = js.table({"name": js.TEXT, "adds": _ADDS, **cells}, names=_item_keys(columns))
    return js.any_of({**js.TEXT, "examples": names}, table)


def field_schema(game: Game, field: Field) -> js.Schema:
    if not field.columns:
        return field.kind.schema(field, game)
    item, rows = item_schema(game, field.id, field.columns), game.fixed_rows.get(field.id, {})
    changes = js.table(dict.fromkeys(rows, item), names={r.name: key for key, r in rows.items()})
    return js.any_of(js.one_or_many(item), *([changes] if rows else []))


class ItemReader(CellReader):
    def field(self, node: Node, field: Field) -> tuple[Item, ...]:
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
        names = {row.name: key for key, row in rows.items()} | {key: key for key in rows}
        changed = dict(rows)
        for key, entry in sort_keys(node, names, self.report, self.explain)[0].items():
            shelf = {match_key(rows[key].name): rows[key]}
            with self.report.catching():
                changed[key] = self.item(entry, field.columns, shelf, rows[key].name)
        return tuple(changed.values())

    def item(
        self, node: Node, columns: Mapping[str, Column], shelf: Mapping[str, Item] = {},
        name: str = "", *, any_name: bool = False,
    ) -> Item:  # fmt: skip
        """One from the catalogue, one defined on the spot, or one of the catalogue's, changed."""
        errors_before = self._errors()
        if not node.is_table and not name:
            if listed_item := from_shelf(shelf, node.text()):
                return replace(listed_item, place=node.place)
            attack = attack_lines.attack(node, columns, self.game)
            if shelf and not (attack or any_name):
                fix = advice(node.text(), (item.name for item in shelf.values()))
                node.fail(
                    f"{quoted(node.text())} is not in the game's catalogue. {fix} "
                    f'Or define it here: {{ name = "...", {next(iter(columns))} = ... }}.'
                )
            node = attack or table_of(node, {"name": node.text()})
        found, meant = sort_keys(node, _item_keys(columns), self.report, self.explain)
        found = {key: entry for key, entry in found.items() if entry.value != ""}
        name = found.pop("name").text() if "name" in found else name
        usual = ((key, column.kind.usual(column)) for key, column in columns.items())
        model = from_shelf(shelf, name) or Item(name=name, place=node.place, id=to_id(name))
        cells: dict[str, Cell] = {
            key: cell for key, cell in usual if cell is not None
        } | model.cells
        needed = [
            key
            for key, column in columns.items()
            if column.kind.needed or column in self.game.lists_in_formulas
        ]
        missing = [key for key in needed if key not in {*cells, *found, *meant}]
        missing += [] if name or "name" in meant else ["name"]
        if missing:
            message = f"{name or 'This entry'} needs {listed(missing)}. Add it."
            self.report.error(node.place, message)
        adds = model.adds
        for key, entry in found.items():
            with self.report.catching():
                if column := columns.get(key):
                    cells[key] = column.kind.read(entry, column, self)
                else:
                    adds = adds | self.adds(entry)
        if self._errors() > errors_before:
            raise Failure
        name = model.name if to_id(name) == model.id != to_id(model.name) else name
        return replace(model, name=name, place=node.place, cells=cells, adds=adds)

    def _errors(self) -> int:
        return len(self.report) and sum(problem.severity == "error" for problem in self.report)

    def choices(self, node: Node, pick: Pick) -> tuple[Choice, ...]:
        nodes, chosen = node.items(), []
        if pick.bonus is not None:  # "A (b), C (d)" is plainly two specialities
            nodes = [part for item in nodes for part in item._replace(loose=True).items()]
        for each in nodes:
            with self.report.catching():
                chosen.append(self.choice(each, pick))
        return tuple(chosen)

    def choice(self, node: Node, pick: Pick) -> Choice:
        if pick.bonus is not None and pick.of:
            return self._speciality(node, pick, pick.of, pick.bonus)
        columns = pick_columns(self.game, pick)
        item = self.item(node, columns, self.game.catalogue.get(pick.id, {}))
        skill = next((cell for cell in item.cells.values() if isinstance(cell, Skill)), None)
        bonus, requires = item.numbers["bonus"], item.cells.get("requires", ())
        if skill and pick.of:
            self._must_be_in(pick.of, skill, node)
        if bool(skill) != bool(bonus):
            both = (
                f"bonus and {next(iter(columns))} go together" if pick.of else "there is no bonus"
            )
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
        )

    def _speciality(self, node: Node, pick: Pick, of: str, bonus: int) -> Choice:
        group, text = self.game.ratings[of], node.text()
        names = [rating.name for rating in group.list.values()]
        if not re.search(r"[(:]| [-–] ", text) or not (skill := self.skill(node)).speciality:
            near = closest(text, names)
            example = f"{near} (Speciality)" if near else f"{group.singular.title()} ({text[:60]})"
            node.fail(
                f"The {pick.singular} {quoted(text)} needs both a {group.singular} and a "
                f'speciality. Write it like "{example}".'
            )
        self._must_be_in(of, skill, node)
        return Choice(
            name=skill.speciality, pick=pick.id, place=node.place, rating=skill.id, bonus=bonus,
            cost=pick.cost,
        )  # fmt: skip

    def _must_be_in(self, of: str, skill: Skill, node: Node) -> None:
        group, rating = self.game.ratings[of], self.game.all_ratings.get(skill.id)
        if rating and rating.group != of:
            names = ", ".join(other.name for other in group.list.values())
            node.fail(f"{rating.name} is not one of the {group.name.lower()}. Use one of: {names}.")
