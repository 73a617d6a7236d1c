"""What the kinds of field are read with: the names that a cell may use, and common shapes."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from sheetgen.formats.nodes import Node, Table, misspelt, sort_keys, split
from sheetgen.formulas.sums import Modifier
from sheetgen.game.items import Skill
from sheetgen.game.vocabulary import Vocabulary
from sheetgen.names import advice, match_key, quoted
from sheetgen.problems import Failure, Report

_NUMBER = r"[-+−–]?[0-9]+%?|[0-9]*[dD][0-9]+(?: ?[-+−–] ?[0-9]+)?"
_AMOUNT = re.compile(
    rf"(?:(?P<number_first>{_NUMBER}) +(?P<name_last>[^()]+?)"  # 5 Body
    rf"|(?P<name>.+?)(?:[ :=]+|(?<=[^\W\d])(?=\+))(?P<number>{_NUMBER}))"  # Body 5, Body+5
    r"(?: *\((?P<brackets>.*)\))?"
)
_BEFORE_SPECIALITY = re.compile(r"[(:]| [-–] ")  # Lore (Herbs), Lore: Herbs, Lore - Herbs
_LONGEST_CELL = 200  # characters that the patterns above are tried on; more would be slow
_misspelt = lru_cache(maxsize=1_000)(misspelt)  # a column of a spreadsheet repeats itself


class CellReader:
    """Reads the parts of cells that name a game's ratings and values."""

    def __init__(
        self,
        game: Vocabulary,
        report: Report,
        explain: Callable[[Node], str | None] = lambda _: None,
        own_ratings: Mapping[str, str] = {},
    ) -> None:
        """`own_ratings` are the names, by id, of those that this character has named itself.
        `explain` may give a better message for an unknown key."""
        self.vocabulary, self.report, self.explain = game, report, explain
        # The name of each rating by its id, and its id by the `match_key` of each of its names.
        self.ratings = {key: r.name for key, r in game.all_ratings.items()} | dict(own_ratings)
        self.ids = {match_key(name): key for key, name in own_ratings.items()}
        self.ids |= {name: key for name, key in game.spellings.items() if key in self.ratings}

    def skill(self, node: Node) -> Skill:
        """Read `Ballistics` or `Ballistics (Handguns)`. A rating's own name may have brackets."""
        text = node.text()
        if key := self.ids.get(match_key(text)):
            return Skill(key, "", node.place, self.ratings[key])
        for sign in _BEFORE_SPECIALITY.finditer(text[:_LONGEST_CELL]):
            if key := self.ids.get(match_key(text[: sign.start()])):
                speciality = text[sign.end() :]
                if sign[0] == "(":
                    speciality = speciality.removesuffix(")")
                if own := self.ids.get(match_key(self.ratings[key] + speciality)):
                    return Skill(own, "", node.place, self.ratings[own])
                return Skill(key, speciality.strip(), node.place, self.ratings[key])
        name = text.partition("(")[0].strip()
        node.fail(f"{quoted(name)} is not a rating here. {advice(name, self.ratings.values())}")

    def near_rating(self, text: str) -> str | None:
        """Return the rating that this is a slip of the finger from. A plural is no slip."""
        typed = match_key(text.partition("(")[0])
        if any(key in self.ids for key in (typed, typed[:-1], match_key(text))):
            return None
        return _misspelt(typed, tuple(self.ratings.values()))

    def value(self, name: str, node: Node) -> str:
        """Return the id of the rating or the derived value that has this name."""
        game = self.vocabulary
        if key := game.spellings.get(match_key(name)) or self.ids.get(match_key(name)):
            return key
        known = [*self.ratings.values(), *(item.name for item in game.derived.values())]
        node.fail(f"{quoted(name)} is not a rating or a derived value. {advice(name, known)}")

    def adds(self, node: Node) -> dict[str, int]:
        """Read effects, by the id of a rating, a group of them, or a derived value."""
        groups = self.vocabulary.ratings.values()
        group_ids = {match_key(name): group.id for group in groups for name in group.names}
        adds = {}
        for entry in amounts(node, "Stealth -10", "value", "note").table(self.report):
            target = group_ids.get(match_key(entry.key)) or self.value(entry.key, entry)
            adds[target] = (entry.get("value") or entry)._replace(key=entry.key).whole()
        return adds

    def pairs(
        self, node: Node, names: Mapping[str, str], extra: str, example: str
    ) -> dict[str, tuple[int, Node | None]]:
        """Read a table whose entries are each a number, or a `value` and the key `extra`."""
        node = amounts(node, example, "value", extra)
        if not node.is_table:
            node.refuse(f"a table, such as {{ {next(iter(names.values()), 'name')} = 5 }}")
        errors_before = len(self.report)
        pairs: dict[str, tuple[int, Node | None]] = {}
        inner_keys = {"value": "value", "rating": "value", extra: extra}
        found, _ = sort_keys(node, names, self.report, self.explain)
        for key, entry in found.items():
            with self.report.catching():
                inner = sort_keys(entry, inner_keys, self.report)[0] if entry.is_table else {}
                value = inner.get("value", entry)._replace(key=entry.key)
                if value.whole() < 0:
                    value.refuse("0 or more")
                pairs[key] = value.whole(), inner.get(extra)
        if len(self.report) > errors_before:
            raise Failure
        return pairs


def as_typed(node: Node) -> int:
    """Read a whole number, which keeps its plus sign if it has one."""
    number = node.whole()
    return Modifier(number) if node.text().startswith("+") else number


def number_or_text(text: str) -> int | str:
    """Return the text as a number, where that changes nothing of it."""
    plain = re.sub("^[−–]", "-", text)
    return int(plain) if re.fullmatch(r"0|-?[1-9][0-9]{0,8}", plain) else text


def table_of(node: Node, cells: Mapping[str, str]) -> Node:
    """Return a table of these cells, as if it had been typed in the node's place."""
    return node._replace(value=Table(Node(text, node.place, key) for key, text in cells.items()))


def amounts(node: Node, example: str, value: str, extra: str) -> Node:
    """Turn text such as `5 Body (hide), Mind 2` into a table. Any other node stays as it is.

    Each name holds its number under the key `value`, and what is in its brackets under `extra`.
    """
    if not isinstance(node.value, str):
        return node
    entries = Table()
    for part in split(node.prose(), ",;"):
        found = _AMOUNT.fullmatch(part) if len(part) <= _LONGEST_CELL else None
        if not found:
            node.fail(f"{quoted(part)} in {node.key} can't be read. Write it like {example}.")
        cells = {value: found["number_first"] or found["number"]}
        if found["brackets"]:
            cells[extra] = found["brackets"]
        entries.append(table_of(Node("", node.place, found["name_last"] or found["name"]), cells))
    return node._replace(value=entries)
