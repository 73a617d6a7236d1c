"""Reads a character's ratings, and gives their schema."""

import math
import re
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING

from sheetgen import limits
from sheetgen.character.character import RatingValue
from sheetgen.formats.nodes import Node, misspelt, report_twice, sort_keys
from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import DICE
from sheetgen.formulas.sums import Modifier
from sheetgen.game import json_schema as js
from sheetgen.game.cells import amounts, as_typed
from sheetgen.game.ratings import Group
from sheetgen.names import advice, match_key, quoted, to_id, to_title

if TYPE_CHECKING:
    from sheetgen.load.character.reader import CharacterReader

_BRACKETS = re.compile(r"(?s)(.*?[0-9%)]) *\(([^()]*(?:\([^()]*\)[^()]*)*)\)")
_AS_DICE = rf"[-+−–*×x() 0-9]*(?:{DICE}[-+−–*×x() 0-9]*){{1,9}}"


def rating_schema(about: str, *, npc: bool) -> js.Schema:
    return {"description": about, "allOf": [_any_rating(npc=npc)]}


@cache
def _any_rating(*, npc: bool) -> js.Schema:
    pattern = f"^{js.DIGITS}(\\(|$)" + (r"|[dD][0-9%]" if npc else "")
    number = {**js.NUMBER, "pattern": pattern}
    noted = js.table({"rating": number, "note": js.TEXT}, "rating")
    return js.any_of(number, noted)


def group_schema(group: Group, *, npc: bool) -> js.Schema:
    keys = {key: rating_schema(r.about or r.name, npc=npc) for key, r in group.list.items()}
    names = {name: key for key, r in group.list.items() for name in (*r.names, r.short) if name}
    special = [key for key, rating in group.list.items() if rating.specialised]
    any_rating = rating_schema("", npc=npc)
    for key in special:  # language = { french = 40 }
        keys[key] = js.any_of(keys[key], {"type": "object", "additionalProperties": any_rating})
    table = js.table(keys, names=names)
    for name in (name for name, key in names.items() if key in special):
        table["patternProperties"][rf"^{js.spelt(name)}\(.+"] = any_rating
    table["additionalProperties"] = any_rating if group.open else False
    return js.any_of(table, {"type": "string"})


class RatingReader:
    def __init__(self, reader: "CharacterReader") -> None:
        self.reader, self.game, self.report = reader, reader.game, reader.report
        self.unread = reader.unread
        self.ratings: dict[str, RatingValue] = {}
        self.sources: dict[str, Node] = {}
        self.dice: dict[str, Dice] = {}

    def group(self, node: Node, group: Group) -> None:
        example = f"{next(iter(group.list), 'Sailing').title()} 40"
        with self.reader.reading(group.id):
            entries = (node := amounts(node, example, "rating", "note")).table(self.report)
        for entry in entries if node.is_table else ():
            self.rating(entry, group)

    def belongs_in_group(self, key: str) -> str:
        rating = self.game.all_ratings[key]
        if self.reader.node.get(rating.group):
            self.unread.add(key)
            return f"{rating.name} belongs in [{rating.group}]. Move the line there."
        said = rating.group in self.unread
        self.unread.add(rating.group)
        return (
            "" if said else f"{rating.name} needs a header. Add the line [{rating.group}] above it."
        )

    def rating(self, entry: Node, group: Group) -> None:
        game, report = self.game, self.report
        key = game.spellings.get(match_key(entry.key))
        head, _, rest = entry.key.partition("(")
        kind = group.list.get(game.spellings.get(match_key(head), ""))
        is_number = type(entry.value) is int and match_key(entry.key) not in ("count", "base")
        if key in group.list:
            if group.list[key].specialised and entry.is_table and not entry.get("rating"):
                for child in entry.table(report):
                    self.rating(child._replace(key=f"{entry.key} ({to_title(child.key)})"), group)
            else:
                self._rate(entry, group, key, group.list[key].name, key)
        elif key in game.all_ratings:
            if misplaced := self.belongs_in_group(key):
                report.error(entry.at_key, misplaced)
        elif key or to_id(entry.key) in game.numbers:
            self.unread |= {key} if key else set()
            fix = "State it above the first table" if self.reader.npc else "Remove this line"
            report.error(entry.at_key, f"{entry.key} is worked out by the game. {fix}.")
        elif not (group.open and is_number) and (
            message := self.reader.explain_landed(entry, f"[{group.id}]")
        ):
            report.error(entry.at_key, message)
        elif kind and kind.specialised and match_key(rest):
            subject = rest.strip().removesuffix(")").strip()
            own_id = to_id(f"{kind.original or kind.name} {subject}")
            self._rate(entry, group, own_id, f"{kind.name} ({subject})", kind.id)
        elif group.open and to_id(entry.key) in game.fields.keys() - {"attacks"}:
            message = f"The name {entry.key} is taken by the game. Choose another."
            report.error(entry.at_key, message)
        elif entry.key.strip() and (group.open or self._is_own_word(entry, group)):
            self._rate(entry, group, to_id(entry.key), to_title(entry.key), "")
        else:
            self.unread.add(group.id)
            names = [r.name for r in group.list.values() if len(report) < limits.SUGGESTIONS]
            message = f"Unknown {group.singular} {quoted(entry.key)}. {advice(entry.key, names)}"
            report.error(entry.at_key, message)

    def _is_own_word(self, entry: Node, group: Group) -> bool:
        """A list of monsters may have been made for a kindred game, with skills of its own."""
        is_row = self.reader.npc and self.reader.node.loose
        is_taken = to_id(entry.key) in self.game.character_names
        names = (rating.name for rating in group.list.values())
        return is_row and not is_taken and not misspelt(entry.key, names)

    def _rate(self, entry: Node, group: Group, key: str, name: str, kind: str) -> None:
        if (first := self.sources.setdefault(key, entry)) is not entry:
            report_twice(first, entry, self.report)
            self.unread.add(group.id)
            return
        with self.reader.reading(key if key in group.list else group.id):
            number, note = entry, ""
            if entry.is_table:
                inner, meant = sort_keys(entry, ["rating", "note"], self.report)
                if "rating" in meant:
                    return
                number = inner.get("rating", entry)
                note = inner["note"].text() if "note" in inner else ""
            if number.is_table:
                entry.fail(f'{name} has no rating. Write it like {{ rating = 40, note = "..." }}.')
            value, own_note = self.number(number._replace(key=name), key, note)
            rule = group.list.get(kind) or group
            is_total = rule.base and rule.base.text != "0" and not rule.signed
            if isinstance(value, Modifier) and is_total and not self.reader.npc:
                value = int(value)
                message = f"{name} is read as {value} in all, and not as added to its base."
                self.report.warn(number.place, f"{message} Type its total, with no plus sign.")
            can_be_negative = rule.signed or (rule.min and rule.min.text.startswith(("-", "−")))
            if self.reader.npc and value < 0 and not can_be_negative:
                number._replace(key=name).refuse("0 or more")
            self.ratings[key] = RatingValue(
                id=key, name=name, group=group.id, value=value, place=number.place, note=own_note,
                kind=kind,
            )  # fmt: skip

    def number(self, node: Node, key: str, note: str = "") -> tuple[int, str]:
        """`40`, or `40 (a note)`. An NPC's may be `3d6`, or `3d6 (11)` with its own average."""
        if not isinstance(node.value, str):
            return as_typed(node), note
        text, bracket = node.text(), ""
        if len(text) < 2_000 and (noted := _BRACKETS.fullmatch(text)):
            text, bracket = noted[1], noted[2].strip()
        if not (len(text) < 60 and re.fullmatch(_AS_DICE, text.replace("x", "×"))):
            return as_typed(node._replace(value=text)), " ".join(filter(None, (bracket, note)))
        if not self.reader.npc:
            node.fail(
                f"{node.key} is dice, as only an NPC's may be. Roll them, and type the result."
            )
        self.dice[key] = dice = Dice(text.replace("x", "×"), node.place)
        if (stated := bracket or note).isdecimal():
            return node._replace(value=stated).whole(), note if bracket else ""
        average = node._replace(value=math.floor(dice.mean + Fraction(1, 2))).whole()
        return average, " ".join(filter(None, (bracket, note)))
