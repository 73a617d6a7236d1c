"""Splits a file into its characters, NPCs and cards, each as a table that is not yet read."""

from pathlib import Path

from sheetgen.disk.reading import existing, read_text
from sheetgen.formats import toml
from sheetgen.formats.grids import SPREADSHEET_SUFFIXES
from sheetgen.formats.nodes import Node, sort_keys
from sheetgen.load.entries.entry import Entry
from sheetgen.load.entries.game_finder import GameFinder
from sheetgen.load.secrets import EntryKind
from sheetgen.names import closest
from sheetgen.problems import Failure, Place, Report, has_errors

_LISTS: dict[str, EntryKind] = {"npc": "npc", "npcs": "npc", "card": "card", "cards": "card"}


def read_entries(
    games: GameFinder, report: Report, text: str | None = None, *, as_characters: bool = False
) -> list[Entry]:
    """Return the entries of the finder's file. `text` stands in for a TOML file's own.

    `as_characters` is for a spreadsheet of characters that has no player column to say so.
    """
    path = games.path
    if path.suffix.lower() in SPREADSHEET_SUFFIXES:
        from sheetgen.load.entries.rows import read_rows  # most runs read only TOML

        entries = read_rows(games, report, as_characters=as_characters)
    else:
        entries = _from_toml(_parsed(path, text, report), report)
    if all(entry.is_hidden for entry in entries) and not has_errors(report):
        message = "There are no NPCs, cards or characters in this file. Add one."
        report.error(Place(str(path)), message)
    return entries


def _parsed(path: Path, text: str | None, report: Report) -> Node:
    """Return a file as TOML, whatever it is called; or say that its format isn't one of ours."""
    name, suffix = str(path), path.suffix.lower()
    if suffix == ".pdf":
        raise Failure.at(Place(name), "To read a filled-in sheet, run `sheetgen import` on it.")
    if text is None:
        existing(path, Place(name), "file")
    try:
        root = toml.parse(read_text(path, name, report) if text is None else text, name)
        if not root.value:
            root.fail("This file is empty. `sheetgen new GAME` writes a character to start from.")
    except Failure:
        if suffix in (".toml", ".txt", ""):
            raise
        formats = ", ".join((".toml", *SPREADSHEET_SUFFIXES))
        message = f"sheetgen reads characters from {formats}, and not {suffix}. Save it as one."
        raise Failure.at(Place(name), message) from None
    return root


def _from_toml(root: Node, report: Report) -> list[Entry]:
    """Return the one character in a TOML file, or else its NPCs and cards."""
    kinds = [kind for key, kind in _LISTS.items() if root.get(key)]
    # A character has a name, and its game may have a field called card.
    if not kinds or (root.get("name") and "npc" not in kinds):
        return [Entry("character", root, root.get("game"))]
    known = {"game": "game", **_LISTS}
    found, _ = sort_keys(root, known, report, lambda key: _explain_stray(key, kinds[0]))
    game = found.pop("game", None)
    entries = []
    for key, listed in found.items():
        for item in listed.items():
            # An item has its list's key, which would make messages say "in npc".
            node = item._replace(key="") if item.is_table else item
            entries.append(Entry(_LISTS[key], node, node.get("game") or game))
    return entries


def _explain_stray(stray: Node, kind: EntryKind) -> str | None:
    """Say where a key belongs that stands in a deck, outside all of its entries."""
    if closest(stray.key, ["game", *_LISTS]):
        return None  # it is only misspelt
    fix = "Move it under one"
    if stray.is_table:
        fix = f"Write its header as [{kind}.{stray.key}]"
    elif stray.is_list and any(item.is_table for item in stray.value):
        fix = f"Write its header as [[{kind}.{stray.key}]]"
    return f"{stray.key} belongs to no [[{kind}]]. {fix}."
