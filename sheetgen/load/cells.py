"""Reads the values of a game's own fields: weapons, armour, resistance, talents and the like."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from sheetgen.character.character import Choice
from sheetgen.formats.nodes import Node, sort_keys
from sheetgen.formulas.dice import Dice
from sheetgen.game.game import Column, Field, Game, Pick
from sheetgen.game.items import Amount, Cell, Item, Part, Parts, Skill
from sheetgen.language import listed
from sheetgen.load import shorthand
from sheetgen.names import advice, closest, match_key, quoted, to_id, to_title
from sheetgen.problems import Failure, Report


def pick_columns(game: Game, pick: Pick) -> dict[str, Column]:
    kinds = {"bonus": "number", "requires": "list", "benefit": "text"}
    if pick.of:
        kinds = {to_id(game.ratings[pick.of].singular): "rating", **kinds}
    return {
        key: Column(id=key, name=to_title(key), place=pick.place, kind=kind, default=0)  # type: ignore[arg-type]
        for key, kind in kinds.items()
    }


class CellReader:
    def __init__(
        self,
        game: Game,
        report: Report,
        explain: Callable[[Node], str | None] = lambda _: None,
        own_ratings: Mapping[str, str] | None = None,
    ) -> None:
        self.game, self.report, self.explain = game, report, explain
        self.ratings = {key: r.name for key, r in game.all_ratings.items()} | dict(
            own_ratings or {}
        )
        self.ids = {match_key(name): key for key, name in self.ratings.items()}
        self.ids |= {name: key for name, key in game.spellings.items() if key in self.ratings}
        self.pools = {pool.name: key for key, pool in game.pools.items()}

    def cell(self, node: Node, column: Column) -> Cell:
        match column.kind:
            case "number":
                return node.whole()
            case "dice":
                return self._dice(node)
            case "list":
                return tuple(item.text() for item in node.items())
            case "choice":
                return node.choice({option.name: key for key, option in column.options.items()})
            case "rating":
                return self.skill(node)
            case "pool":
                return node.choice(self.pools)
            case "per_pool" if node.value in (0, "0"):
                return {}
            case "per_pool":
                example = f"5 {next(iter(self.pools), 'Health')}"
                pairs = self._pairs(
                    shorthand.amounts(node, example, "value", "note"), self.pools, "note"
                )
                return {k: Amount(n, more.text() if more else "") for k, (n, more) in pairs.items()}
            case "parts":
                return self._parts(node)
        return node.text()

    def skill(self, node: Node) -> Skill:
        """`Ballistics`, or `Ballistics (Handguns)`. A rating's own name may have brackets too."""
        text = node.text()
        if key := self.ids.get(match_key(text)):
            return Skill(key, "", node.place)
        for sign in re.finditer(r"[(:]| [-–] ", text[:200]):
            if key := self.ids.get(match_key(text[: sign.start()])):
                rest = text[sign.end() :]
                rest = rest.removesuffix(")") if sign[0] == "(" else rest
                return Skill(key, rest.strip(), node.place)
        name = text.partition("(")[0].strip()
        node.fail(f"{quoted(name)} is not a rating here. {advice(name, self.ratings.values())}")

    def _dice(self, node: Node) -> str:
        wanted = 'dice such as "2d10" or "1d6 + 2". Anything more can go in a note'
        text = re.sub(r"(?<=[0-9]) (?=[dD][0-9])", "", node.text())
        try:
            names = Dice(text, node.place).names
        except Failure:
            node.refuse(wanted)
        for name in (name for name in names if match_key(name) not in self.game.spellings):
            if not (guess := closest(name, self.game.value_order)):
                node.refuse(wanted)
            node.fail(f"{node.key} uses the unknown name {name}. Did you mean {guess}?")
        return text

    def _pairs(
        self, node: Node, names: Mapping[str, str], extra: str
    ) -> dict[str, tuple[int, Node | None]]:
        """A table whose entries are each a number, or a `value` and one key more."""
        if not node.is_table:
            node.refuse(f"a table, such as {{ {next(iter(names.values()), 'name')} = 5 }}")
        errors_before, pairs = len(self.report), dict[str, tuple[int, Node | None]]()
        known = {**names, **{key: key for key in names.values()}}
        for key, entry in sort_keys(node, known, self.report, self.explain)[0].items():
            with self.report.catching():
                keys = {"value": "value", "rating": "value", extra: extra}
                inner = sort_keys(entry, keys, self.report)[0] if entry.is_table else {}
                value = inner.get("value", entry)._replace(key=entry.key)
                if (number := value.whole()) < 0:
                    value.refuse("0 or more")
                pairs[key] = number, inner.get(extra)
        if len(self.report) > errors_before:
            raise Failure
        return pairs

    def _parts(self, node: Node) -> Parts:
        rule = self.game.hit_locations
        assert rule
        names = {part.name: key for key, part in rule.parts.items()}
        pairs = self._pairs(
            shorthand.amounts(node, "Head 10 (1)", "value", "absorbs"), names, "absorbs"
        )
        parts = {
            key: Part(pairs[key][0], absorbs.whole() if (absorbs := pairs[key][1]) else 0)
            for key in rule.parts
            if key in pairs and pairs[key][0]
        }
        if gap := (total := sum(part.value for part in parts.values())) - rule.total:
            fix = f"Take off {gap}" if gap > 0 else f"Add {-gap}"
            node.fail(f"The parts total {total}, but they must total {rule.total}. {fix}.")
        return parts

    def things(self, node: Node, field: Field) -> tuple[Item, ...]:
        shelf, things = self.game.catalogue.get(field.id, {}), []
        dice = any(column.kind == "dice" for column in field.columns.values())
        items = node.items(";" if dice else ",;")
        if field.single and len(items) > 1:
            node.fail(f"There are {len(items)} of {field.id}, but only one is allowed. Keep one.")
        for item in (part for given in items for part in shorthand.attacks(given)):
            with self.report.catching():
                things.append(self.thing(item, field.columns, shelf))
        return tuple(things)

    def thing(
        self,
        node: Node,
        columns: Mapping[str, Column],
        shelf: Mapping[str, Item] | None = None,
        name: str = "",
    ) -> Item:
        """One from the catalogue, one defined on the spot, or one of the catalogue's, changed."""
        shelf, errors_before = shelf or {}, len(self.report)
        if not node.is_table and not name:
            if listed_thing := shelf.get(match_key(node.text())):
                return replace(listed_thing, place=node.place)
            attack = shorthand.attack(node, columns, self.game)
            if shelf and not attack:
                fix = advice(node.text(), (thing.name for thing in shelf.values()))
                node.fail(
                    f"{quoted(node.text())} is not in the game's catalogue. {fix} "
                    f'Or define it here: {{ name = "...", {next(iter(columns))} = ... }}.'
                )
            node = attack or shorthand.named(node)
        known = {"name": "name"} | {n: key for key, c in columns.items() for n in (c.name, key)}
        found, meant = sort_keys(node, known, self.report, self.explain)
        found = {key: entry for key, entry in found.items() if entry.value != ""}
        name = found.pop("name").text() if "name" in found else name
        cells: dict[str, Cell] = {
            key: c.default
            for key, c in columns.items()
            if c.kind == "number" and c.default is not None
        }
        cells |= shelf[match_key(name)].cells if match_key(name) in shelf else {}
        needed = [key for key, column in columns.items() if column.kind in ("number", "parts")]
        missing = [key for key in needed if key not in {*cells, *found, *meant}]
        missing += [] if name or "name" in meant else ["name"]
        if missing:
            self.report.error(
                node.place, f"{name or 'This entry'} needs {listed(missing)}. Add it."
            )
        for key, entry in found.items():
            with self.report.catching():
                cells[key] = self.cell(entry, columns[key])
        if len(self.report) > errors_before:
            raise Failure
        return Item(name=name, place=node.place, cells=cells)

    def picked(self, node: Node, pick: Pick) -> Choice:
        if pick.bonus is not None and pick.of:
            return self._speciality(node, pick, pick.of, pick.bonus)
        columns = pick_columns(self.game, pick)
        thing = self.thing(node, columns, self.game.catalogue.get(pick.id))
        skill = next((cell for cell in thing.cells.values() if isinstance(cell, Skill)), None)
        bonus, requires = thing.numbers["bonus"], thing.cells.get("requires", ())
        if skill and pick.of:
            self._must_be_in(pick.of, skill, node)
        if bool(skill) != bool(bonus):
            both = (
                f"bonus and {next(iter(columns))} go together" if pick.of else "there is no bonus"
            )
            node.fail(f"In {thing.name}, {both}. Give both or neither.")
        assert isinstance(requires, tuple)
        return Choice(
            name=thing.name,
            pick=pick.id,
            place=node.place,
            rating=skill.id if skill else "",
            bonus=bonus,
            requires=tuple(map(str, requires)),
            benefit=str(thing.cells.get("benefit", "")),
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
            name=skill.speciality, pick=pick.id, place=node.place, rating=skill.id, bonus=bonus
        )

    def _must_be_in(self, of: str, skill: Skill, node: Node) -> None:
        group, rating = self.game.ratings[of], self.game.all_ratings.get(skill.id)
        if rating and rating.group != of:
            names = ", ".join(other.name for other in group.list.values())
            node.fail(f"{rating.name} is not one of the {group.name.lower()}. Use one of: {names}.")
