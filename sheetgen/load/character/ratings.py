"""Reads a character's ratings, and gives their schema."""

import math
import re
from fractions import Fraction
from functools import cache

from sheetgen import limits
from sheetgen.character.character import RatingValue
from sheetgen.character.slots import Slot
from sheetgen.formats.nodes import Node, misspelt, report_twice, sort_keys
from sheetgen.formulas.dice import Dice, with_d_for_dice
from sheetgen.formulas.formula import DICE
from sheetgen.formulas.sums import Modifier
from sheetgen.game import json_schema as js
from sheetgen.game.cells import amounts, as_typed
from sheetgen.game.ratings import Group
from sheetgen.game.record import Ref
from sheetgen.load.character.state import ReaderState
from sheetgen.names import advice, match_key, quoted, to_id, to_title

_WITH_BRACKETS = re.compile(r"(?s)(.*?[0-9%)]) *\(([^()]*(?:\([^()]*\)[^()]*)*)\)")  # 40 (a note)
_ONLY_DICE = re.compile(rf"[-+−–*×() 0-9]*(?:{DICE}[-+−–*×() 0-9]*){{1,9}}")
# The most characters that each of those patterns is tried on, since both can backtrack.
_LONGEST_NOTED, _LONGEST_DICE = 2_000, 60


def rating_schema(about: str, *, npc: bool) -> js.Schema:
    """Return the schema of one rating, with this description."""
    return {"description": about, "allOf": [_any_rating(npc=npc)]}


@cache  # one object, so that the schema can refer to it instead of repeating it
def _any_rating(*, npc: bool) -> js.Schema:
    pattern = f"^{js.DIGITS}(\\(|$)" + (r"|[dD][0-9%]" if npc else "")
    number = {**js.NUMBER, "pattern": pattern}
    table = js.table({"rating": number, "points": js.NUMBER, "note": js.TEXT})
    return js.any_of(number, table | js.has_key("rating", "points"))


def group_schema(group: Group, *, npc: bool) -> js.Schema:
    """Return the schema of a group's table."""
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
    """Gathers one character's `ratings`, and the `dice` of an NPC's that are averages."""

    def __init__(self, state: ReaderState) -> None:
        self.state, self.game, self.report = state, state.game, state.report
        self.ratings: dict[str, RatingValue] = {}
        self.sources: dict[str, Node] = {}  # where each is given, even one that can't be read
        self.dice: dict[str, Dice] = {}

    def group(self, node: Node, group: Group) -> None:
        """Read a group's table, or its line of text: `Sailing 40, Swim 30`."""
        example = f"{next(iter(group.list), 'Sailing').title()} 40"
        entries = []
        with self.state.reading(group.id):
            entries = amounts(node, example, "rating", "note").table(self.report)
        for entry in entries:
            self.rating(entry, group)

    def belongs_in_group(self, key: str) -> str:
        """Return the message for a rating that is outside its table, or "" if that is said."""
        rating, unread = self.game.all_ratings[key], self.state.unread
        if self.state.node.get(rating.group):
            unread.add(key)
            return f"{rating.name} belongs in [{rating.group}]. Move the line there."
        if rating.group in unread:
            return ""
        unread.add(rating.group)
        return f"{rating.name} needs a header. Add the line [{rating.group}] above it."

    def rating(self, entry: Node, group: Group) -> None:
        """Read one entry of a group's table, or report why it can't be there."""
        key = self.game.spellings.get(match_key(entry.key), "")
        if rating := group.list.get(key):
            is_one = not entry.is_table or entry.get("rating") or entry.get("points")
            if rating.specialised and Ref.at(entry.key, entry.place).is_unnamed_speciality:
                self.state.unread.add(group.id)
                question = f"Which {rating.name} is it?"
                self.report.error(entry.at_key, f"{question} Put its name in the brackets.")
            elif is_one or not rating.specialised:
                self._rate(entry, Slot(key, rating.name, group.id, key, rating))
            else:  # language = { french = 40 }
                for child in entry.table(self.report):
                    self.rating(child._replace(key=f"{entry.key} ({to_title(child.key)})"), group)
            return
        message = self._misplaced(entry, group, key)
        if message is None and (slot := self._own_slot(entry, group)):
            self._rate(entry, slot)
        elif message is None:
            self.state.unread.add(group.id)
            self.report.error(entry.at_key, self._unknown(entry, group))
        elif message:
            self.report.error(entry.at_key, message)

    def _misplaced(self, entry: Node, group: Group, key: str) -> str | None:
        """Return a message if an entry is something else of the game's, or None if it isn't."""
        game, state = self.game, self.state
        if key in game.all_ratings:
            is_plain = game.ratings[game.all_ratings[key].group].plain_keys
            landed = state.explain_landed(entry, f"[{group.id}]") if is_plain else None
            return landed or self.belongs_in_group(key)
        if key or to_id(entry.key) in game.numbers:
            if key:
                state.unread.add(key)
            fix = "State it above the first table" if state.npc else "Remove this line"
            return f"{entry.key} is worked out by the game. {fix}."
        is_number = type(entry.value) is int and match_key(entry.key) not in ("count", "base")
        is_own_name = group.open and (is_number or match_key(entry.key) == "status")
        if not is_own_name and (landed := state.explain_landed(entry, f"[{group.id}]")):
            return landed
        if group.open and to_id(entry.key) in game.fields.keys() - {"attacks"}:
            return f"The name {entry.key} is taken by the game. Choose another."
        return None

    def _own_slot(self, entry: Node, group: Group) -> Slot | None:
        """Return the speciality, or the rating of the player's naming, that an entry gives."""
        head, _, rest = entry.key.partition("(")
        kind = group.list.get(self.game.spellings.get(match_key(head), ""))
        if kind and kind.specialised and match_key(rest):
            subject = rest.strip().removesuffix(")").strip()
            key = to_id(f"{kind.original or kind.name} {subject}")
            return Slot(key, f"{kind.name} ({subject})", group.id, kind.id, kind)
        if entry.key.strip() and (group.open or self._is_own_word(entry, group)):
            return Slot(to_id(entry.key), to_title(entry.key), group.id, "", group)
        return None

    def _is_own_word(self, entry: Node, group: Group) -> bool:
        """Tell whether this is a skill that a spreadsheet of NPCs brings from a kindred game."""
        is_row = self.state.npc and self.state.node.loose
        is_taken = to_id(entry.key) in self.game.character_names
        names = (rating.name for rating in group.list.values())
        return is_row and not is_taken and not misspelt(entry.key, names)

    def _unknown(self, entry: Node, group: Group) -> str:
        """Return the message for a name that isn't in a group. It may be a speciality's."""
        unknown = f"Unknown {group.singular} {quoted(entry.key)}."
        for sign in re.finditer(r"\s*[:/,]\s*|\s+[-–]\s+|[\s_-]+", entry.key[:_LONGEST_DICE]):
            kind = group.list.get(self.game.spellings.get(match_key(entry.key[: sign.start()]), ""))
            subject = entry.key[sign.end() :]
            if kind and kind.specialised and subject:
                return f'{unknown} Did you mean "{kind.name} ({to_title(subject)})"?'
        has_time = len(self.report) < limits.SUGGESTIONS
        names = [rating.name for rating in group.list.values()] if has_time else []
        return f"{unknown} {advice(entry.key, names)}"

    def _rate(self, entry: Node, slot: Slot) -> None:
        """Read a rating's value: a number, or a table with its `rating` or its `points`."""
        first = self.sources.setdefault(slot.id, entry)
        if first is not entry:
            report_twice(first, entry, self.report)
            self.state.unread.add(slot.group)
            return
        with self.state.reading(slot.id if slot.id == slot.kind else slot.group):
            parts = {"rating": entry}
            if entry.is_table:
                parts, meant = sort_keys(entry, ["rating", "points", "note"], self.report)
                if meant & {"rating", "points"}:
                    return
            note = parts.pop("note").text() if "note" in parts else ""
            if len(parts) > 1:
                entry.fail(f"{slot.name} has both a rating and points. Keep one.")
            number = next(iter(parts.values()), entry)._replace(key=slot.name)
            if number.is_table:
                example = '{ rating = 40, note = "..." }'
                entry.fail(f"{slot.name} has no rating. Write it like {example}.")
            if "points" in parts:
                value = number.whole()
            else:
                value, note = self.number(number, slot.id, note)
                value = self._as_total(value, number, slot)
            self.ratings[slot.id] = RatingValue(
                id=slot.id,
                name=slot.name,
                group=slot.group,
                value=value,
                place=number.place,
                note=note,
                kind=slot.kind,
                above_base=value if "points" in parts else None,
            )

    def _as_total(self, value: int, node: Node, slot: Slot) -> int:
        """Return a rating's total. Warn of a plus sign, and refuse an NPC's that is below 0."""
        rule = slot.rule
        has_base = rule.base and rule.base.text != "0" and not rule.signed
        if isinstance(value, Modifier) and has_base and not self.state.npc:
            value = int(value)
            message = f"{slot.name} is read as {value} in all, and not as added to its base."
            fix = "Type its total, with no plus sign."
            if not node.loose:
                fix += f" To add it to the base, write {{ points = {value} }}."
            self.report.warn(node.place, f"{message} {fix}")
        if self.state.npc and value < 0 and not slot.may_be_negative:
            node.refuse("0 or more")
        return value

    def number(self, node: Node, key: str, note: str = "") -> tuple[int, str]:
        """Read `40` or `40 (a note)`, and return the number and its whole note.

        An NPC's may be `3d6`, which gives its average, or `3d6 (11)` with an average of its own.
        """
        if not isinstance(node.value, str):
            return as_typed(node), note
        text, brackets = node.text(), ""
        if len(text) < _LONGEST_NOTED and (noted := _WITH_BRACKETS.fullmatch(text)):
            text, brackets = noted[1], noted[2].strip()
        whole_note = " ".join(filter(None, (brackets, note)))
        as_dice = with_d_for_dice(text.replace("x", "×"))
        if len(text) >= _LONGEST_DICE or not _ONLY_DICE.fullmatch(as_dice):
            return as_typed(node._replace(value=text)), whole_note
        if not self.state.npc:
            fix = "Roll them, and type the result."
            node.fail(f"{node.key} is dice, as only an NPC's may be. {fix}")
        dice = self.dice[key] = Dice(as_dice, node.place)
        if (brackets or note).isdecimal():
            return node._replace(value=brackets or note).whole(), note if brackets else ""
        return node._replace(value=math.floor(dice.mean + Fraction(1, 2))).whole(), whole_note
