"""Reads one character or NPC from its table. What can't be read is reported once, then left be."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from sheetgen.character.character import Character, RatingValue
from sheetgen.formats.nodes import Node, misspelt, sort_keys
from sheetgen.game.game import Game
from sheetgen.load.character.items import ItemReader
from sheetgen.load.character.keys import key_ids, key_names, keys_of
from sheetgen.load.character.packages import grant, read_packages
from sheetgen.load.character.ratings import RatingReader
from sheetgen.load.secrets import BY_THE_GM
from sheetgen.load.spreadsheet.columns import in_own_words
from sheetgen.names import closest, match_key, quoted
from sheetgen.problems import Place, Report, has_errors


class CharacterReader:
    def __init__(self, game: Game, folder: Path, root: Path, *, npc: bool) -> None:
        self.game, self.folder, self.root, self.npc = game, folder, root, npc
        self.report = Report()
        self.unread: set[str] = set()
        self.ratings = RatingReader(self)
        self.extras: list[tuple[str, str]] = []
        self.claims: dict[str, str] = {}  # a row's, of derived values
        self.learned: dict[str, RatingValue] = {}

    def read(self, node: Node) -> Character:
        phrases = tuple(node.phrases())
        if self.npc and node.loose:
            node, self.extras = in_own_words(node, self.game)
        found, parts = self.read_keys(node)
        if "name" not in found and "name" not in self.unread:
            fix = "Fill in that cell" if node.loose else 'Add one: name = "Dave"'
            self.report.error(node.place, f"There is no name. {fix}.")
        if parts.get("rolled") and not self.ratings.dice and not self.unread:
            message = 'Nothing here is dice, so nothing is rolled. Give a rating such as "3d6".'
            self.report.warn(found["rolled"].place, message)
        character = Character(
            **{"name": "", **parts},
            place=node.place,
            root=self.root,
            is_npc=self.npc,
            taken=self.taken,
            ratings=self.ratings.ratings,
            learned=self.learned,
            dice=self.ratings.dice,
            extras=tuple(self.extras),
            places={key: entry.at_key for key, entry in found.items() if not entry.loose},
            unread=frozenset(self.unread),
            phrases=phrases,
        )
        for has in (taken.option.has for taken in self.taken if taken.option.has):
            given = read_granted(self.game, has, self.report)
            character = grant(character, self.game, given, found)
        return character

    def read_keys(self, node: Node) -> tuple[dict[str, Node], dict[str, Any]]:
        """The table's entries by key, and the parts of a Character that they give."""
        self.node, names = node, key_names(self.game, npc=self.npc)
        found, meant = sort_keys(node, names, self.report, self._explain_top)
        self.unread |= meant
        found = {key: entry for key, entry in found.items() if entry.value != ""}
        self.taken = tuple(read_packages(self, found))
        parts: dict[str, Any] = defaultdict(dict)
        keys = (key for key in keys_of(self.game, npc=self.npc).values() if key.id in found)
        # A weapon may name a speciality that an advance teaches.
        for key in sorted(keys, key=lambda k: (k.part not in ("+", "picked"), k.id != "advances")):
            if key.part == "+":  # ratings note for themselves which of them are unread
                key.read(self, found[key.id])
                continue
            with self.reading(key.id):
                value = key.read(self, found[key.id])
                if key.part.endswith("[]"):
                    parts[key.part[:-2]][key.id] = value
                elif key.part == "picked":
                    parts["picked"] = (*parts.get("picked", ()), *value)
                elif key.part != "-":
                    parts[key.id] = value
        return found, parts

    @cached_property
    def items(self) -> ItemReader:
        """Made once the ratings are read, since a cell may name them."""
        own = {key: rated.name for key, rated in self.ratings.ratings.items()}
        for option in (taken.option for taken in self.taken):
            refs = (ref for ref in (*option.base, *option.raises) if "(" in ref.text)
            own = {str(ref): ref.text for ref in refs} | own
        return ItemReader(self.game, self.report, self.explain_landed, own)

    def learn(self, key: str, name: str, group: str, place: Place, kind: str = "") -> str:
        """A speciality, or a rating of the player's own, that an advance is the first to name."""
        new = RatingValue(id=key, name=name, group=group, value=0, place=place, kind=kind)
        self.items.ratings.setdefault(key, name)
        self.items.ids.setdefault(match_key(name), key)
        return self.learned.setdefault(key, new).id

    @contextmanager
    def reading(self, key: str) -> Iterator[None]:
        before = len(self.report)
        with self.report.catching():
            yield
        if has_errors(self.report[before:]):
            self.unread.add(key)

    def _explain_top(self, entry: Node) -> str | None:
        game, names = self.game, key_names(self.game, npc=self.npc)
        key = game.spellings.get(match_key(entry.key))
        if key in game.derived and entry.loose:
            self.claims[key] = entry.as_line()
            return ""
        if key in game.derived:
            return f"{game.name_of(key)} is worked out from the ratings. Remove this line."
        if key:
            return self.ratings.belongs_in_group(key)
        if entry.loose:
            return self._extra(entry, names)
        if match_key(entry.key) in key_ids(game, npc=not self.npc):
            others = "characters" if self.npc else "NPCs, each under [[npc]]"
            return f"{entry.key} is only for {others}. Remove it, or put it in notes."
        if entry.is_table and not closest(entry.key, names):  # a group under a wrong name?
            inner = (game.spellings.get(match_key(child.key), "") for child in entry.value)
            self.unread |= {game.all_ratings[k].group for k in inner if k in game.all_ratings}
        return None

    def _extra(self, entry: Node, names: dict[str, str]) -> str:
        """A spreadsheet may have any columns of its own. They are printed as they are."""
        if not self.npc and entry.value != "" and BY_THE_GM.search(entry.key):
            message = f"{quoted(entry.key)} is left off the sheet, which its player sees."
            self.report.warn(entry.at_key, f"{message} To print it, rename it.")
            return ""
        if (near := misspelt(entry.key, names)) and not self.node.get(near):
            message = f"{quoted(entry.key)} is printed as a line of its own. Did you mean {near}?"
            self.report.warn(entry.at_key, message)
        self.extras += [(entry.key, entry.as_line())] if entry.value != "" else []
        return ""

    def explain_landed(self, entry: Node, table: str = "the table above it") -> str | None:
        """In TOML, a key typed below a [table] header belongs to that table."""
        names, typed = key_names(self.game, npc=self.npc), match_key(entry.key)
        key = next((key for name, key in names.items() if match_key(name) == typed), None)
        if key is None or key in self.game.value_order or entry.loose:
            return None
        self.unread.add(key)
        return landed(entry, table, "this NPC's" if self.npc else "the")


def read_granted(game: Game, has: Node, report: Report) -> Character:
    """What an option `has`, as a character that has nothing else."""
    reader = CharacterReader(game, game.folder, game.folder, npc=False)
    found, parts = reader.read_keys(has)
    packages = (package.id for package in game.all_packages)
    for key in found.keys() & {"game", "name", "portrait", "advances", *packages}:
        reader.report.error(found[key].at_key, f"An option can't give {key}. Remove it.")
    report += reader.report
    given = Character(**{**parts, "name": ""}, place=has.place)
    return replace(given, granted=reader.ratings.ratings)


def landed(entry: Node, table: str, whose: str = "the") -> str:
    return (
        f"{entry.key} landed in {table}, since it comes after that header. "
        f"Move it above {whose} first table."
    )
