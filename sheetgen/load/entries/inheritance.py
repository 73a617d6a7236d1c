"""`like = "Bandit"`: an NPC or a card that starts from another in its file."""

from collections import defaultdict

from sheetgen import limits
from sheetgen.formats.nodes import Node, Table
from sheetgen.game.game import Game
from sheetgen.load.entries.entries import Entry
from sheetgen.load.spreadsheet.columns import grouped, without
from sheetgen.names import advice, match_key, quoted
from sheetgen.problems import Failure

CHAIN = 50  # the most steps from one to its first model
_OWN = ("name", "count", "like")  # never inherited


class Models:
    """A file's entries, by name."""

    def __init__(self, entries: list[Entry]) -> None:
        self.named: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        self.misses = 0
        for entry in entries if any(entry.node.get("like") for entry in entries) else []:
            self.named[entry.kind, match_key(_name(entry))].append(entry)

    def chain(self, entry: Entry) -> list[Entry]:
        """This one, the one that it is like, and so on."""
        chain = [entry]
        while entry.kind != "character" and (like := entry.node.get("like")) and like.value != "":
            entry = self._model(entry, like)
            if circle := [n for n, earlier in enumerate(chain) if earlier is entry]:
                members = sorted(chain[circle[0] :], key=lambda each: each.node.place[:2])
                names = ", ".join(quoted(_name(each)) for each in members)
                first = members[0].node.get("like") or like
                first.fail(f"These are like each other, in a circle: {names}. Write one in full.")
            if len(chain) > CHAIN:
                like.fail(f"This chain of likes is past the limit of {CHAIN}. Write one in full.")
            chain.append(entry)
        return chain

    def _model(self, entry: Entry, like: Node) -> Entry:
        wanted, what = like.text(), "NPC" if entry.kind == "npc" else "card"
        namesakes = self.named.get((entry.kind, match_key(wanted)), [])[:3]
        others = [other for other in namesakes if other is not entry]
        if len(others) == 1:
            return others[0]
        if others:
            like.fail(f"More than one {what} is named {quoted(wanted)}. Rename all but one.")
        if namesakes:
            like.fail(f"{quoted(wanted)} can't be like itself. Name another {what}.")
        self.misses += 1
        fix = "Check its name."
        if self.misses * len(self.named) < limits.SUGGESTIONS**2:
            firsts = (first for first, *_ in self.named.values() if first is not entry)
            fix = advice(wanted, (_name(other) for other in firsts if other.kind == entry.kind))
        raise Failure.at(like.place, f"No {what} in this file is named {quoted(wanted)}. {fix}")


def _name(entry: Entry) -> str:
    return name.as_line() if (name := entry.node.get("name")) else ""


def inherited(nodes: list[Node], game: Game | None) -> Node:
    """The first of a chain, with all that it takes from the rest."""
    if game and nodes[1:]:  # so that `body = 40` meets `attributes = { body = 30 }`
        nodes = [grouped(node, game) for node in nodes]
    names = game.spellings if game else {}
    *rest, result = nodes
    for node in reversed(rest):
        result = _merged(without(result, _OWN), node, names)
    return result if game else without(result, ["like"])


def _merged(model: Node, own: Node, names: dict[str, str]) -> Node:
    def key(entry: Node) -> str:
        return match_key(names.get(typed := match_key(entry.key), typed))

    older = {key(entry): entry for entry in model.value}
    order = {name: position for position, name in enumerate(older)}
    entries = []
    for entry in own.value:
        if entry.loose and entry.value == "" and key(entry) in older:
            continue
        old = older.pop(key(entry), None)
        # A table with a name is a thing, such as another suit of armour, and stands alone.
        both = old and old.is_table and entry.is_table and not entry.get("name")
        entries.append(_merged(old, entry, names) if old and both else entry)
    entries += older.values()
    return own._replace(value=Table(sorted(entries, key=lambda e: order.get(key(e), len(order)))))
