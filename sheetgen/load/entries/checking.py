"""Reads one character or NPC against its game, checks it and works it out. It needs no disk."""

from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen.character.character import Character
from sheetgen.character.creation import broken_rules
from sheetgen.character.stats import Stats, work_out
from sheetgen.disk.paths import campaign_of
from sheetgen.formats import toml
from sheetgen.formats.nodes import KeyPath, Keys, Node, Table
from sheetgen.game.game import Game
from sheetgen.load.character.reader import CharacterReader
from sheetgen.load.secrets import take_secrets
from sheetgen.load.spreadsheet.columns import grouped, joined
from sheetgen.load.spreadsheet.own_words import OwnWords, set_aside
from sheetgen.load.spreadsheet.stated_values import slips
from sheetgen.problems import Place, Report, has_errors


class CheckedCharacter(NamedTuple):
    """A character or an NPC, with its numbers and its problems."""

    character: Character
    stats: Stats | None  # None if something can't be read. One that only breaks a rule has them
    problems: Report
    paths: dict[Place, KeyPath]  # the key at each place, if it was given as plain keys


def check_character(
    game: Game, source: str | Keys, name: str = "character.toml", folder: Path | None = None
) -> CheckedCharacter:
    """Read and check a player's character, from its TOML text or its plain keys.

    `name` is the file's, for messages. The portrait is looked for only if a `folder` is given.
    """
    paths: dict[Place, KeyPath] = {}
    node = toml.parse(source, name) if isinstance(source, str) else _numbered(source, name, paths)
    if folder is None:
        node, folder = node.without("portrait"), Path()
        root = folder
    else:
        root = campaign_of(folder) or folder
    return check_entry(game, node, folder, root, npc=False)._replace(paths=paths)


def character_table(node: Node, game: Game) -> Node:
    """Return a player's character with its keys as in TOML, even if it is a spreadsheet's row."""
    return grouped(joined(node, game, npc=False), game, with_slips=True) if node.loose else node


def check_entry(game: Game, node: Node, folder: Path, root: Path, *, npc: bool) -> CheckedCharacter:
    """Read and check a table. Its pictures are found from `folder`, and must be under `root`."""
    reader = CharacterReader(game, folder, root, npc=npc)
    public, secrets = take_secrets(node, "npc" if npc else "character", game, reader.report)
    words = OwnWords([], set())
    if npc and public.loose:
        public, words = set_aside(public, game, reader.report)
    character = reader.read(public)
    character = replace(
        character,
        secrets=(*secrets, *character.secrets),
        extras=tuple(words.lines),
        unread=character.unread | (words.blanks - character.ratings.keys()),
    )
    problems, stats = Report(reader.report), None
    with problems.catching():
        problems += broken_rules(game, character)
        if not has_errors(reader.report.as_draft()):
            stats = work_out(game, character)
            problems += slips(stats, reader.claims, node.place)
    return CheckedCharacter(character, stats, problems.in_order(), {})


def _numbered(keys: Keys, name: str, paths: dict[Place, KeyPath]) -> Node:
    """Return plain keys as nodes, each as if on a line of its own, and note those in `paths`."""
    lines = count(1)

    def node(value: Any, key: str, path: KeyPath) -> Node:
        place = Place(name, next(lines))
        paths[place] = path
        if isinstance(value, dict):
            value = Table(node(inner, own, (*path, own)) for own, inner in value.items())
        elif isinstance(value, list):
            value = [node(item, key, (*path, index)) for index, item in enumerate(value)]
        return Node(value, place, key)

    return node(keys, "", ())
