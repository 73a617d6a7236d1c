"""What the kinds of field are read with: the names that a cell may use, and common shapes."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from sheetgen.formats.nodes import Node, Table, misspelt, sort_keys, split
from sheetgen.formulas.sums import Modifier
from sheetgen.game.items import Skill
from sheetgen.names import advice, match_key, quoted
from sheetgen.problems import Failure, Report

if TYPE_CHECKING:
    from sheetgen.game.game import Game

_NUMBER = r"[-+−–]?[0-9]+%?|[0-9]*[dD][0-9]+(?: ?[-+−–] ?[0-9]+)?"
_AMOUNT = re.compile(
    rf"(?:({_NUMBER}) +([^()]+?)|(.+?)(?:[ :=]+|(?<=[^\W\d])(?=\+))({_NUMBER}))(?: *\((.*)\))?"
)
_LONGEST_AMOUNT = 200
_misspelt = lru_cache(maxsize=1_000)(misspelt)  # a column of a spreadsheet repeats itself


class CellReader:
    def __init__(
        self,
        game: "Game",
        report: Report,
        explain: Callable[[Node], str | None] = lambda _: None,
        own_ratings: Mapping[str, str] = {},
    ) -> None:
        self.game, self.report, self.explain = game, report, explain
        self.ratings = {key: r.name for key, r in game.all_ratings.items()} | dict(own_ratings)
        self.ids = {match_key(name): key for key, name in own_ratings.items()}
        self.ids |= {name: key for name, key in game.spellings.items() if key in self.ratings}

    def skill(self, node: Node) -> Skill:
        """`Ballistics`, or `Ballistics (Handguns)`. A rating's own name may have brackets too."""
        text = node.text()
        if key := self.ids.get(match_key(text)):
            return Skill(key, "", node.place, self.ratings[key])
        for sign in re.finditer(r"[(:]| [-–] ", text[:200]):
            if key := self.ids.get(match_key(text[: sign.start()])):
                rest = text[sign.end() :]
                rest = (rest.removesuffix(")") if sign[0] == "(" else rest).strip()
                if own := self.ids.get(match_key(self.ratings[key] + rest)):
                    return Skill(own, "", node.place, self.ratings[own])
                return Skill(key, rest, node.place, self.ratings[key])
        name = text.partition("(")[0].strip()
        node.fail(f"{quoted(name)} is not a rating here. {advice(name, self.ratings.values())}")

    def near_rating(self, text: str) -> str | None:
        """The rating that this is a slip of the finger from. A plural is no slip."""
        typed = match_key(text.partition("(")[0])
        if any(key in self.ids for key in (typed, typed[:-1], match_key(text))):
            return None
        return _misspelt(typed, tuple(self.ratings.values()))

    def value(self, name: str, node: Node) -> str:
        """The id of a rating or a derived value."""
        if key := self.game.spellings.get(match_key(name)) or self.ids.get(match_key(name)):
            return key
        known = [*self.ratings.values(), *(item.name for item in self.game.derived.values())]
        node.fail(f"{quoted(name)} is not a rating or a derived value. {advice(name, known)}")

    def adds(self, node: Node) -> dict[str, int]:
        """By the id of a rating, a group of them, or a derived value."""
        groups = {match_key(n): key for key, g in self.game.ratings.items() for n in g.names}
        return {
            groups.get(match_key(entry.key)) or self.value(entry.key, entry): (
                (entry.get("value") or entry)._replace(key=entry.key).whole()
            )
            for entry in amounts(node, "Stealth -10", "value", "note").table(self.report)
        }

    def pairs(
        self, node: Node, names: Mapping[str, str], extra: str, example: str
    ) -> dict[str, tuple[int, Node | None]]:
        """A table whose entries are each a number, or a `value` and one key more."""
        if not (node := amounts(node, example, "value", extra)).is_table:
            node.refuse(f"a table, such as {{ {next(iter(names.values()), 'name')} = 5 }}")
        errors_before, pairs = len(self.report), dict[str, tuple[int, Node | None]]()
        for key, entry in sort_keys(node, names, self.report, self.explain)[0].items():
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


def as_typed(node: Node) -> int:
    """A whole number, which keeps its plus sign if it has one."""
    return Modifier(number) if (number := node.whole()) >= 0 and node.text()[:1] == "+" else number


def number_or_text(text: str) -> int | str:
    """A number, where that changes nothing of it."""
    plain = re.sub("^[−–]", "-", text)
    return int(plain) if re.fullmatch(r"0|-?[1-9][0-9]{0,8}", plain) else text


def table_of(node: Node, cells: Mapping[str, str]) -> Node:
    return node._replace(value=Table(Node(text, node.place, key) for key, text in cells.items()))


def amounts(node: Node, example: str, value: str, extra: str) -> Node:
    """`5 Body (hide), Mind 2`. Each number goes under the key `value`, and its brackets `extra`."""
    if not isinstance(node.value, str):
        return node
    entries = Table()
    for part in split(node.prose(), ",;"):
        if len(part) > _LONGEST_AMOUNT or not (found := _AMOUNT.fullmatch(part)):
            node.fail(f"{quoted(part)} in {node.key} can't be read. Write it like {example}.")
        name, number = found[2] or found[3], found[1] or found[4]
        cells = {value: number, extra: found[5]} if found[5] else {value: number}
        entries.append(table_of(Node("", node.place, name), cells))
    return node._replace(value=entries)
