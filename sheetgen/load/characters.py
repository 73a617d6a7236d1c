"""Reads one character or NPC from its table. What can't be read is reported once, then left be."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sheetgen import limits
from sheetgen.character.character import Advance, Character, Choice, RatingValue
from sheetgen.disk.images import find_image
from sheetgen.formats.nodes import Node, report_twice, sort_keys
from sheetgen.game.audit import COMMON_KEYS
from sheetgen.game.game import Game, Group, Pick
from sheetgen.game.items import Skill
from sheetgen.load import shorthand
from sheetgen.load.cells import CellReader
from sheetgen.names import advice, closest, match_key, quoted, to_id, to_title
from sheetgen.problems import Phrase, Report, has_errors


class CharacterReader:
    def __init__(self, game: Game, folder: Path, root: Path, *, npc: bool) -> None:
        self.game, self.folder, self.root, self.npc = game, folder, root, npc
        self.report = Report()
        self.unread: set[str] = set()
        self.ratings: dict[str, RatingValue] = {}
        self.sources: dict[str, Node] = {}  # of the ratings
        self.keys = top_level_keys(game, npc=npc)
        self.key_ids = {match_key(name): key for name, key in self.keys.items()}

    def read(self, node: Node) -> Character:
        game = self.game
        self.groups_given = {key for key in game.ratings if node.get(key)}
        found, meant = sort_keys(node, self.keys, self.report, self._explain_top)
        self.unread |= meant
        found = {key: entry for key, entry in found.items() if entry.value != ""}
        for key, entry in found.items():
            if group := game.ratings.get(key):
                self._group(entry, group)
            elif rating := game.all_ratings.get(key):
                self._rating(entry, game.ratings[rating.group])
        own = {key: rated.name for key, rated in self.ratings.items()}
        self.cells = CellReader(game, self.report, self._explain_landed, own)
        parts = self._plain_parts(found) | self._fields(found)
        picked = [
            picked
            for key, pick in game.picks.items()
            for item in (_picks(found[key], pick) if key in found else [])
            for picked in self._picked(item, key)
        ]
        advances = [*self._advances(found["advances"])] if "advances" in found else []
        if "name" not in found and "name" not in self.unread:
            fix = "Fill in that cell" if node.loose else 'Add one: name = "Dave"'
            self.report.error(node.place, f"There is no name. {fix}.")
        character = Character(
            **{"name": "", **parts},
            place=node.place,
            root=self.root,
            is_npc=self.npc,
            ratings=self.ratings,
            picked=tuple(picked),
            advances=tuple(advances),
            places={key: entry.at_key for key, entry in found.items() if not entry.loose},
            unread=frozenset(self.unread),
            phrases=tuple(node.phrases()),
        )
        if not (self.npc or has_errors(self.report)):
            self._warn_of_unheld_specialities(character)
        return character

    @contextmanager
    def _reading(self, key: str) -> Iterator[None]:
        before = len(self.report)
        with self.report.catching():
            yield
        if len(self.report) > before:
            self.unread.add(key)

    def _explain_top(self, entry: Node) -> str | None:
        key = self.game.spellings.get(match_key(entry.key))
        if key in self.game.derived:
            return f"{self.game.name_of(key)} is worked out from the ratings. Remove this line."
        if key:
            return self._belongs_in_group(key)
        if match_key(entry.key) in map(match_key, top_level_keys(self.game, npc=not self.npc)):
            others = "characters" if self.npc else "NPCs, each under [[npc]]"
            return f"{entry.key} is only for {others}. Remove it, or put it in notes."
        if entry.is_table and not closest(entry.key, self.keys):  # a group under a wrong name?
            inner = (self.game.spellings.get(match_key(child.key), "") for child in entry.value)
            self.unread |= {
                self.game.all_ratings[k].group for k in inner if k in self.game.all_ratings
            }
        return None

    def _belongs_in_group(self, key: str) -> str:
        rating = self.game.all_ratings[key]
        if rating.group in self.groups_given:
            self.unread.add(key)
            return f"{rating.name} belongs in [{rating.group}]. Move the line there."
        said = rating.group in self.unread
        self.unread.add(rating.group)
        return (
            "" if said else f"{rating.name} needs a header. Add the line [{rating.group}] above it."
        )

    def _explain_landed(self, entry: Node, table: str = "the table above it") -> str | None:
        """In TOML, a key typed below a [table] header belongs to that table."""
        key = self.key_ids.get(match_key(entry.key))
        if key is None or key in self.game.value_order or entry.loose:
            return None
        self.unread.add(key)
        return landed(entry, table, "this NPC's" if self.npc else "the")

    def _group(self, node: Node, group: Group) -> None:
        with self._reading(group.id):
            example = f"{next(iter(group.list), 'Sailing').title()} 40"
            node = shorthand.amounts(node, example, "rating", "note")
            entries = node.table(self.report)
        if node.is_table:
            for entry in entries:
                self._rating(entry, group)

    def _rating(self, entry: Node, group: Group) -> None:
        game, report = self.game, self.report
        key = game.spellings.get(match_key(entry.key))
        head, _, rest = entry.key.partition("(")
        kind = group.list.get(game.spellings.get(match_key(head), ""))
        is_number = type(entry.value) is int and match_key(entry.key) not in ("count", "base")
        if key in group.list:
            if group.list[key].specialised and entry.is_table and not entry.get("rating"):
                for child in entry.table(report):
                    self._rating(child._replace(key=f"{entry.key} ({to_title(child.key)})"), group)
            else:
                self._rate(entry, group, key, group.list[key].name, key)
        elif key in game.all_ratings:
            if misplaced := self._belongs_in_group(key):
                report.error(entry.at_key, misplaced)
        elif key or to_id(entry.key) in game.numbers:
            self.unread |= {key} if key else set()
            fix = "State it above the first table" if self.npc else "Remove this line"
            report.error(entry.at_key, f"{entry.key} is worked out by the game. {fix}.")
        elif not (group.open and is_number) and (
            message := self._explain_landed(entry, f"[{group.id}]")
        ):
            report.error(entry.at_key, message)
        elif kind and kind.specialised and match_key(rest):
            name = f"{kind.name} ({rest.strip().removesuffix(')').strip()})"
            self._rate(entry, group, to_id(name), name, kind.id)
        elif group.open and to_id(entry.key) in game.fields:
            report.error(
                entry.at_key, f"The name {entry.key} is taken by the game. Choose another."
            )
        elif group.open and entry.key.strip():
            self._rate(entry, group, to_id(entry.key), to_title(entry.key), "")
        else:
            self.unread.add(group.id)
            names = [r.name for r in group.list.values() if len(report) < limits.SUGGESTIONS]
            message = f"Unknown {group.singular} {quoted(entry.key)}. {advice(entry.key, names)}"
            report.error(entry.at_key, message)

    def _rate(self, entry: Node, group: Group, key: str, name: str, kind: str) -> None:
        if (first := self.sources.setdefault(key, entry)) is not entry:
            report_twice(first, entry, self.report)
            self.unread.add(group.id)
            return
        with self._reading(key if key in group.list else group.id):
            number, note = entry, ""
            if entry.is_table:
                inner, meant = sort_keys(entry, ["rating", "note"], self.report)
                if "rating" in meant:
                    return
                number = inner.get("rating", entry)
                note = inner["note"].text() if "note" in inner else ""
            elif noted := re.fullmatch(r"\s*([0-9]+%?) *\((.*)\)\s*", str(entry.value)):
                number, note = entry._replace(value=noted[1]), entry._replace(value=noted[2]).text()
            number = number._replace(key=name)
            if number.is_table:
                entry.fail(f'{name} has no rating. Write it like {{ rating = 40, note = "..." }}.')
            value, lowest = number.whole(), (group.list.get(kind) or group).min
            if self.npc and value < 0 and not (lowest and lowest.text.startswith(("-", "−"))):
                number.refuse("0 or more")
            self.ratings[key] = RatingValue(
                id=key, name=name, group=group.id, value=value, place=number.place, note=note,
                kind=kind,
            )  # fmt: skip

    def _plain_parts(self, found: dict[str, Node]) -> dict[str, Any]:
        parts: dict[str, Any] = {"stated": {}}
        for key, node in found.items():
            with self._reading(key):
                if key in ("name", "player"):
                    parts[key] = node.text() or node.refuse("more than spaces")
                elif key == "description":
                    parts[key] = node.prose()
                elif key == "notes":
                    parts[key] = Phrase(key, node.prose(), node.place)
                elif key == "portrait":
                    parts[key] = find_image(_path(node), self.folder, self.root, node.place)
                elif key == "gear":
                    parts[key] = tuple(item.text() for item in node.items())
                elif key == "count":
                    parts[key] = max(0, node.whole(limits.MOB)) or node.refuse("1 or more")
                elif key == "base":
                    parts[key] = node.whole() if node.whole() >= 0 else node.refuse("0 or more")
                elif key in self.game.derived:
                    parts["stated"][key] = self._stated(key, node)
        return parts

    def _stated(self, key: str, node: Node) -> int | str:
        """A derived value may be text, such as "+1d4", unless something counts with it."""
        formulas = (derived.formula for derived in self.game.derived.values())
        counts = key in self.game.pools or any(key in formula.names for formula in formulas)
        is_text = re.search(r"[dD][0-9]|^[^0-9]+$", node.text())
        return node.text() if is_text and not counts else node.whole()

    def _fields(self, found: dict[str, Node]) -> dict[str, Any]:
        parts: dict[str, Any] = defaultdict(dict)
        for key, field in self.game.fields.items():
            with self._reading(key):
                if key in found and field.columns:
                    parts["things"][key] = self.cells.things(found[key], field)
                elif key in found:
                    parts["cells"][key] = self.cells.cell(found[key], field)
        return parts

    def _picked(self, node: Node, key: str) -> Iterator[Choice]:
        with self._reading(key):
            yield self.cells.picked(node, self.game.picks[key])

    def _advances(self, node: Node) -> Iterator[Advance]:
        game = self.game
        picks = {to_id(pick.singular): key for key, pick in game.picks.items()}
        known = {to_id(group.singular): "skill" for group in game.ratings.values()}
        known |= {key: key for key in ("skill", "gain", "date", "note", "talent", *picks)}
        picks = {"talent": next(iter(picks.values())), **picks} if picks else {}
        for item in node.items():
            with self.report.catching():
                found, meant = sort_keys(item, known, self.report, self._explain_landed)
                for key in [key for key in ("date", "note") if key in found]:
                    found.pop(key).text()  # the player's own record, which need only be text
                kinds = [key for key in picks if key in found and "gain" not in found]
                if kinds and len(found) == 1:
                    for picked in self._picked(found[kinds[0]], picks[kinds[0]]):
                        yield Advance(place=item.place, picked=picked)
                elif set(found) == {"skill", "gain"}:
                    rating = self._advanced(found["skill"])
                    if (gain := found["gain"].whole()) < 0:
                        found["gain"].refuse("0 or more")
                    yield Advance(place=item.place, rating=rating, gain=gain)
                elif not meant:
                    other = f", or a {[*picks][-1]} alone" if picks else ""
                    item.fail(f"An advance needs a skill and a gain{other}. Give each its own.")

    def _advanced(self, node: Node) -> str:
        if to_id(node.text()) in self.sources.keys() - self.ratings.keys():
            return ""  # its rating is already reported
        skill, rule = self.cells.skill(node), self.game.improvement
        rated = self.ratings.get(skill.id) or self.game.all_ratings[skill.id]
        if skill.speciality and getattr(self.game.all_ratings.get(skill.id), "specialised", False):
            node.fail(f"{node.text()} is new. First add it to [{rated.group}], at its base.")
        if skill.speciality:
            node.fail(f"A gain goes to a whole rating. Write {quoted(rated.name)}.")
        if rule and rated.group not in rule.of:
            node.fail(f"{rated.name} can't improve: only {' and '.join(rule.of)} do. Remove this.")
        return skill.id

    def _warn_of_unheld_specialities(self, character: Character) -> None:
        held = {(picked.rating, match_key(picked.name)) for picked in character.all_picked}
        things = (thing for things in character.things.values() for thing in things)
        cells = (cell for thing in things for cell in thing.cells.values())
        for cell in (cell for cell in cells if isinstance(cell, Skill) and cell.speciality):
            if (cell.id, match_key(cell.speciality)) not in held:
                self.report.warn(
                    cell.place,
                    f"{character.name} doesn't have {quoted(cell.speciality)}, so this rolls plain "
                    f"{self.cells.ratings[cell.id]}. Check the spelling, or drop the brackets.",
                )


def _picks(node: Node, pick: Pick) -> list[Node]:
    """`"A (b), C (d)"` is plainly two specialities."""
    items = node.items()
    return (
        items
        if pick.bonus is None
        else [p for item in items for p in item._replace(loose=True).items()]
    )


def top_level_keys(game: Game, *, npc: bool) -> dict[str, str]:
    """The keys of a character's or an NPC's table, by each of their names."""
    keys = [*COMMON_KEYS, *game.ratings, *game.picks]
    keys.append("count" if npc else "advances")
    if npc and game.npcs.base:
        keys.append("base")
    named = {key: key for key in keys}
    for field in game.fields_of(npc=npc):
        named |= {field.name: field.id, field.id: field.id}
    return named | (game.value_names if npc else {})


def landed(entry: Node, table: str, whose: str = "the") -> str:
    return (
        f"{entry.key} landed in {table}, since it comes after that header. "
        f"Move it above {whose} first table."
    )


def _path(node: Node) -> str:
    if isinstance(node.value, str) and re.search(r"[\0-\x1f]", node.value) and not node.loose:
        what = "a line break" if "\n" in node.value else "a control character"
        node.fail(
            f"A backslash in {node.key} became {what}. "
            "Use / in the path, or put it in 'single quotes'."
        )
    node.text()  # refuses a list or a table; the name itself keeps its spaces as typed
    return str(node.value).strip()
