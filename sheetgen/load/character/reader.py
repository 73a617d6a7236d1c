"""Reads one character or NPC from its table. What can't be read is reported once, then left be."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from sheetgen import limits
from sheetgen.character.character import Character, Taken
from sheetgen.character.values import fill_in_totals
from sheetgen.disk.images import find_image
from sheetgen.formats.nodes import Node, node_of, sort_keys
from sheetgen.formulas.dice import Dice, with_d_for_dice
from sheetgen.formulas.formula import DICE
from sheetgen.game.cells import as_typed
from sheetgen.game.fields import Field
from sheetgen.game.game import Game
from sheetgen.load.character.advances import AdvanceReader, with_losses_found
from sheetgen.load.character.current import read_current
from sheetgen.load.character.exceptions import read_exceptions
from sheetgen.load.character.items import ItemReader
from sheetgen.load.character.keys import STATUSES, Key, key_ids, key_names, keys_of
from sheetgen.load.character.packages import grant, read_packages, with_rolls_to_make
from sheetgen.load.character.ratings import RatingReader
from sheetgen.load.character.state import ReaderState
from sheetgen.names import closest, match_key
from sheetgen.problems import Phrase, Place, Report, Secret

_NOT_GRANTED = ("game", "name", "portrait", "advances", "status")  # by an option's `has`


class CharacterReader:
    """Reads one table. Its problems end in `report`."""

    def __init__(self, game: Game, folder: Path, root: Path, *, npc: bool) -> None:
        """A portrait is looked for from `folder`, and must be under `root`."""
        self.game, self.folder, self.root, self.npc = game, folder, root, npc
        self.report = Report()
        self.claims: dict[str, str] = {}  # the derived values that a character's row states

    def read(self, node: Node) -> Character:
        """Return as much of the character as can be read, with what its options give it."""
        game, phrases = self.game, tuple(node.phrases())
        table = _TableReader(self, node)
        character = table.read()
        if "name" not in table.found and "name" not in character.unread:
            fix = "Fill in that cell" if node.loose else 'Add one: name = "Dave"'
            self.report.error(node.place, f"There is no name. {fix}.")
        if character.rolled and not character.dice and not character.unread:
            message = 'Nothing here is dice, so nothing is rolled. Give a rating such as "3d6".'
            self.report.warn(table.found["rolled"].place, message)
        character = replace(character, phrases=phrases)
        options = (taken.option for taken in character.taken)
        grants = [read_granted(game, option.has, self.report) for option in options if option.has]
        for given in grants:
            character = grant(character, game, given, table.found)
        if not self.npc:
            character = with_rolls_to_make(character, game, grants, table.found)
        if any(advance.lost for advance in character.advances):
            character = with_losses_found(game, character, self.report)
        if secrets := tuple(dict.fromkeys(_secrets_from_the_game(character))):
            character = replace(character, secrets=secrets)
        with self.report.catching():
            fill_in_totals(game, character)
        return character


def read_keys_of(
    game: Game, keys: Mapping[str, Any], *, npc: bool = False
) -> tuple[Character, Report]:
    """Read a character from plain values, such as tomllib gives, and return its problems too."""
    reader = CharacterReader(game, Path(), Path(), npc=npc)
    return reader.read(node_of(dict(keys), "", Place(""))), reader.report


def read_granted(game: Game, has: Node, report: Report) -> Character:
    """Read what an option `has`, as a character that has nothing else."""
    reader = CharacterReader(game, game.folder, game.folder, npc=False)
    table = _TableReader(reader, has, is_grant=True)
    given = table.read()
    for key, entry in table.found.items():
        its_key = keys_of(game, npc=False)[key]
        if its_key.sort == "package" or (its_key.sort == "common" and key in _NOT_GRANTED):
            reader.report.error(entry.at_key, f"An option can't give {key}. Remove it.")
    report += reader.report
    return replace(given, name="", ratings={}, granted=given.ratings)


class _TableReader:
    """Reads the keys of one table, and gathers the parts of a Character that they give."""

    def __init__(self, reader: CharacterReader, node: Node, *, is_grant: bool = False) -> None:
        game, npc = reader.game, reader.npc
        self.reader, self.game, self.node, self.is_grant = reader, game, node, is_grant
        self.state = ReaderState(game, node, key_ids(game, npc=npc), reader.report, npc=npc)
        self.ratings = RatingReader(self.state)
        self.found: dict[str, Node] = {}  # the table's entries, by the ids of their keys
        self.taken: tuple[Taken, ...] = ()
        self.parts: dict[str, Any] = {"name": "", "picked": ()}  # by the Character's field
        self.parts |= {"cells": {}, "things": {}, "stated": {}, "to_roll": {}}

    def read(self) -> Character:
        """Return the character that the table's own keys give."""
        game, state, npc = self.game, self.state, self.reader.npc
        found, meant = sort_keys(self.node, key_names(game, npc=npc), state.report, self._explain)
        state.unread |= meant
        self.found = {key: entry for key, entry in found.items() if entry.value != ""}
        self.taken = read_packages(state, self.found)
        keys = [key for key in keys_of(game, npc=npc).values() if key.id in self.found]
        for key in sorted(keys, key=_reading_order):
            self._read_key(key, self.found[key.id])
        return Character(
            **self.parts,
            place=self.node.place,
            root=self.reader.root,
            is_npc=npc,
            is_row=self.node.loose,
            taken=self.taken,
            ratings=self.ratings.ratings,
            dice=self.ratings.dice,
            places={key: entry.at_key for key, entry in self.found.items() if not entry.loose},
            unread=frozenset(state.unread),
        )

    @cached_property
    def items(self) -> ItemReader:
        """Make the reader of things. That waits for the ratings, since a cell may name them."""
        own = {key: rated.name for key, rated in self.ratings.ratings.items()}
        for option in (taken.option for taken in self.taken):
            specialities = (ref for ref in (*option.base, *option.raises) if "(" in ref.text)
            own = {str(ref): ref.text for ref in specialities} | own
        return ItemReader(self.game, self.state.report, self.state.explain_landed, own)

    def _read_key(self, key: Key, node: Node) -> None:
        """Read one entry into the part of the character that it is for."""
        game, parts = self.game, self.parts
        if key.sort == "group":  # ratings note for themselves which of them are unread
            self.ratings.group(node, game.ratings[key.id])
        elif key.sort == "rating":
            self.ratings.rating(node, game.ratings[game.all_ratings[key.id].group])
        elif key.sort != "package":
            with self.state.reading(key.id):
                if key.sort == "derived":
                    parts["stated"][key.id] = self._stated(key.id, node)
                elif key.sort == "pick":
                    parts["picked"] += self.items.choices(node, game.picks[key.id])
                elif key.sort == "field":
                    self._read_field(game.fields[key.id], node)
                elif key.id not in ("game", "like"):  # which were used before it came here
                    parts[key.id] = self._common(key.id, node)

    def _read_field(self, field: Field, node: Node) -> None:
        """Read a field's things or its cell. In what an option has, an amount may be dice."""
        is_amount = field.kind.numeric and not field.kind.worked
        if field.columns:
            self.parts["things"][field.id] = self.items.field(node, field)
        elif self.is_grant and is_amount and re.search(DICE, str(node.value)):
            dice = self.parts["to_roll"][field.id] = Dice(node.text(), node.place)
            _ = dice.weights  # refuses names, and dice that are past the limits
        else:
            self.parts["cells"][field.id] = field.kind.read(node, field, self.items)

    def _common(self, key: str, node: Node) -> Any:
        """Return the value of one of the keys that every game has."""
        reader, state = self.reader, self.state
        match key:
            case "name" | "player":
                return node.text() or node.refuse("more than spaces")
            case "description":
                return node.prose()
            case "notes":
                return Phrase("notes", node.prose(), node.place)
            case "portrait":
                return find_image(node.file_name(), reader.folder, reader.root, node.place)
            case "gear":
                return tuple(_one_text(item) for item in node.items())
            case "status":
                status = node.choice({name: name for name in STATUSES})
                return "" if status == "active" else status
            case "count":
                return max(0, node.whole(limits.MOB)) or node.refuse("1 or more")
            case "base":
                base, _note = self.ratings.number(node, "base")
                return base if base >= 0 else node.refuse("0 or more")
            case "rolled":
                return node.flag()
            case "advances":
                advances = AdvanceReader(state, self.ratings, self.items)
                self.parts["learned"] = advances.learned
                return advances.read(node)
            case "exceptions":
                return read_exceptions(state, self.items, node)
        assert key == "current"
        ratings = self.ratings.ratings | self.parts.get("learned", {})
        return read_current(state, node, ratings, self.parts["things"])

    def _stated(self, key: str, node: Node) -> int | str:
        """Read an NPC's derived value. It may be text, such as "+1d4", unless formulas use it."""
        formulas = (derived.formula for derived in self.game.derived.values())
        is_counted = key in self.game.pools or any(key in formula.names for formula in formulas)
        text = node.text()
        as_dice = with_d_for_dice(text)
        if not re.search(r"[dD][0-9]|^[^0-9]+$", as_dice):
            return as_typed(node)
        if re.match(r"[-+−–][0-9]*[dD]", as_dice):  # a modifier, which is added as dice
            return as_dice
        return self.ratings.number(node, key)[0] if is_counted else text

    def _explain(self, entry: Node) -> str | None:
        """Return a message for a key that the table can't have, or None to call it unknown."""
        game, npc = self.game, self.reader.npc
        key = game.spellings.get(match_key(entry.key))
        if key in game.derived and entry.loose:
            self.reader.claims[key] = entry.as_line()
            return ""
        if key in game.derived:
            return f"{game.name_of(key)} is worked out from the ratings. Remove this line."
        if key:
            return self.ratings.belongs_in_group(key)
        if match_key(entry.key) in key_ids(game, npc=not npc):
            others = "characters" if npc else "NPCs, each under [[npc]]"
            return f"{entry.key} is only for {others}. Remove it, or put it in notes."
        if entry.is_table and not closest(entry.key, key_names(game, npc=npc)):
            # It may be a group under a wrong name, and then that group isn't missing too.
            inner = (game.spellings.get(match_key(child.key), "") for child in entry.value)
            self.state.unread |= {game.all_ratings[k].group for k in inner if k in game.all_ratings}
        return None


def _secrets_from_the_game(character: Character) -> Iterator[Secret]:
    """Yield the game master's text that comes with a character's options, things and picks."""
    for taken in character.taken:
        yield from taken.option.secrets
    items = [item for items in character.things.values() for item in items]
    items += filter(None, (choice.item for choice in character.all_picked))
    items += filter(None, (advance.thing for advance in character.advances))
    for item in items:
        yield from item.secrets


def _reading_order(key: Key) -> int:
    """Put first what other keys may name: a weapon may name a skill that an advance teaches."""
    if key.sort in ("group", "rating"):
        return 0
    if key.sort == "pick":
        return 1
    return {"advances": 2, "current": 4}.get(key.id, 3)


def _one_text(node: Node) -> str:
    """Read text that may have several lines, but isn't a list."""
    node.text()  # refuses a list
    return node.prose()
