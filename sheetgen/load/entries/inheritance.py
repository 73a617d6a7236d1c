"""`like = "Bandit"`: an NPC or a card that starts from another in its file, or in the bestiary."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from sheetgen import limits
from sheetgen.formats.nodes import Node, Table
from sheetgen.game.game import Game
from sheetgen.load.character.keys import LIKE, keys_of
from sheetgen.load.entries.entry import Entry
from sheetgen.load.spreadsheet.columns import grouped
from sheetgen.names import advice, match_key, quoted

LONGEST_CHAIN = 50  # of steps from an entry to its first model
_ENOUGH_NAMESAKES = 3  # to tell that a name is ambiguous: the entry itself, and two others
_NEVER_INHERITED = ("name", "count", "like")


def bestiary_entries(game: Game) -> list[Entry]:
    """Return the creatures of a game's bestiary, as if they were a deck's NPCs."""
    return [Entry("npc", table._replace(key=""), None) for table in game.bestiary.values()]


class Models:
    """The entries that a `like` may name."""

    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        self.misses = 0  # the likes that have named nothing, for each of which we sought a guess

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], list[Entry]]:
        """The entries by their kind and the match key of their name."""
        named: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        for entry in self.entries:
            named[entry.kind, match_key(_name(entry))].append(entry)
        return named

    def chain(self, entry: Entry, game: Game | None) -> list[Entry]:
        """Return this entry, the one that it is like, and so on.

        A name that no other entry has is looked for in the bestiary of `game`.
        """
        chain = [entry]
        while like := _like(chain[-1], game):
            model = self._find(chain[-1], like)
            if not model:
                return chain + self._from_bestiary(chain[-1], like, game)
            _refuse_circle(chain, model, like)
            chain.append(model)
        return chain

    def _namesakes(self, entry: Entry, like: Node) -> list[Entry]:
        """Return the first entries that have the name in a `like`, and are of this entry's kind."""
        return self._by_name.get((entry.kind, match_key(like.text())), [])[:_ENOUGH_NAMESAKES]

    def _find(self, entry: Entry, like: Node) -> Entry | None:
        """Return the one other entry that a `like` names, or None if there is none."""
        others = [other for other in self._namesakes(entry, like) if other is not entry]
        if len(others) > 1:
            name = quoted(like.text())
            like.fail(f"More than one {_noun(entry)} is named {name}. Rename all but one.")
        return others[0] if others else None

    def _from_bestiary(self, entry: Entry, like: Node, game: Game | None) -> list[Entry]:
        """Return the chain of the creature that is named, or fail for want of any model."""
        creatures = _bestiary(game) if game and entry.kind == "npc" else Models([])
        if creatures is not self and (creature := creatures._find(entry, like)):
            # A creature's picture is in its game's folder, where a deck may not look.
            chain = creatures.chain(creature, game)
            return [each._replace(node=each.node.without("portrait")) for each in chain]
        name, noun = quoted(like.text()), _noun(entry)
        if self._namesakes(entry, like):
            like.fail(f"{name} can't be like itself. Name another {noun}.")
        self.misses += 1
        fix = "Check its name."
        if self.misses * len(self.entries) < limits.SUGGESTIONS**2:  # the search is slow
            others = (other for other in (*self.entries, *creatures.entries) if other is not entry)
            fix = advice(
                like.text(), (_name(other) for other in others if other.kind == entry.kind)
            )
        where = "this file or the bestiary" if creatures.entries else "this file"
        like.fail(f"No {noun} in {where} is named {name}. {fix}")


@lru_cache(maxsize=20)
def _bestiary(game: Game) -> Models:
    return Models(bestiary_entries(game))


def bestiary_chains(game: Game) -> Iterator[list[Entry]]:
    """Yield the chain of likes of each creature in a game's bestiary."""
    models = _bestiary(game)
    return (models.chain(creature, game) for creature in models.entries)


def _like(entry: Entry, game: Game | None) -> Node | None:
    """Return an entry's `like`, unless it has none, or that is one of its game's own keys."""
    like = entry.node.get("like")
    if entry.kind == "character" or not like or like.value == "":
        return None
    is_games_own = game and entry.kind == "npc" and keys_of(game, npc=True)["like"] is not LIKE
    return None if is_games_own else like


def _refuse_circle(chain: list[Entry], model: Entry, like: Node) -> None:
    """Fail if one more model would close a circle, or make the chain too long."""
    for start, earlier in enumerate(chain):
        if earlier is model:
            # In the file's order, so that each of them gives the very same message.
            members = sorted(chain[start:], key=lambda member: member.node.place[:2])
            names = ", ".join(quoted(_name(member)) for member in members)
            first = members[0].node.get("like") or like
            first.fail(f"These are like each other, in a circle: {names}. Write one in full.")
    if len(chain) > LONGEST_CHAIN:
        like.fail(f"This chain of likes is past the limit of {LONGEST_CHAIN}. Write one in full.")


def _name(entry: Entry) -> str:
    name = entry.node.get("name")
    return name.as_line() if name else ""


def _noun(entry: Entry) -> str:
    return "NPC" if entry.kind == "npc" else "card"


def inherited(tables: list[Node], game: Game | None) -> Node:
    """Return the first of a chain's tables, with all that it takes from the rest.

    A card has no game. An NPC's ratings end in their groups, so that `body = 40` meets
    `attributes = { body = 30 }`.
    """
    if len(tables) == 1 and not (game and tables[0].loose):
        return tables[0] if game else tables[0].without("like")
    result = Node(Table(), tables[-1].place)
    for table in reversed(tables):
        model = result.without(*_NEVER_INHERITED)
        if game:
            model, table = _without_ratings(model, table.value, game), grouped(table, game)
        result = _merged(model, table, game)
    return result if game else result.without("like")


def _key_id(entry: Node, game: Game | None) -> str:
    typed = match_key(entry.key)
    return match_key(game.spellings.get(typed, typed)) if game else typed


def _without_ratings(model: Node, cells: Iterable[Node], game: Game) -> Node:
    """Return a model without each rating that these cells fill in, if only with a dash."""
    filled = (cell for cell in cells if cell.loose and (cell.value != "" or cell.is_dash))
    ids = {_key_id(cell, game) for cell in filled} - set(map(match_key, game.ratings))
    kept = []
    for entry in model.value:
        if entry.key in game.ratings and entry.is_table:
            kept.append(entry.with_entries(e for e in entry.value if _key_id(e, game) not in ids))
        elif not (match_key(entry.key) in game.spellings and _key_id(entry, game) in ids):
            kept.append(entry)
    return model.with_entries(kept)


def _merged(model: Node, own: Node, game: Game | None) -> Node:
    """Return a table with the model's entries that it lacks, in the model's order."""
    older = {_key_id(entry, game): entry for entry in model.value}
    order = {key: position for position, key in enumerate(older)}
    entries = []
    for entry in own.value:
        key = _key_id(entry, game)
        if entry.loose and entry.value == "" and not entry.is_dash and key in older:
            continue  # an empty cell inherits
        old = older.pop(key, None)
        # A table with a name is a thing, such as another suit of armour, and stands alone.
        if old and old.is_table and entry.is_table and not entry.get("name"):
            entries.append(_merged(old, entry, game))
        else:
            entries.append(entry)
    entries += older.values()
    return own.with_entries(sorted(entries, key=lambda e: order.get(_key_id(e, game), len(order))))
