"""Turns a character's table into plain keys, which mean the same when written as TOML."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen.character.stats import Stats
from sheetgen.disk.paths import absolute
from sheetgen.formats import toml_text
from sheetgen.formats.markdown_text import as_markdown
from sheetgen.formats.nodes import Keys, Node
from sheetgen.game.cells import number_or_text
from sheetgen.game.game import Game
from sheetgen.load.character import attack_lines
from sheetgen.load.character.keys import key_ids
from sheetgen.load.entries.checking import character_table
from sheetgen.load.entries.entries import read_entries
from sheetgen.load.entries.game_finder import GameFinder
from sheetgen.load.secrets import as_paragraph, public_keys, take_secrets, with_secrets
from sheetgen.names import match_key
from sheetgen.problems import Report

TEXT_KEYS = ("name", "player", "description", "notes", "note", "portrait")  # even if all digits


class RowKeys(NamedTuple):
    keys: Keys
    claims: dict[str, str]  # what the row says of the values that the game works out


def source_text(sheet: Stats) -> str:
    """Return the TOML that a fillable sheet carries, so that `import` can tell what was changed.

    It has only public keys, and none of the file's comments.
    """
    character, game, report = sheet.character, sheet.game, Report()
    name = character.place.file
    file = Path(name.rpartition("[")[0] if name.endswith("]") else name)  # without its tab
    with report.catching():
        for entry in read_entries(GameFinder(file), report):
            if entry.node.place == character.place:
                is_row = entry.node.loose
                keys = row_keys(entry.node, game, report).keys if is_row else entry.node.plain()
                keys = public_keys(game, by_ids(keys, game))
                return toml_text.lines(with_portrait_moved(keys, file.parent, character.root))
    return ""


def by_ids(keys: Keys, game: Game) -> Keys:
    """Return a character's keys under their ids, however they were spelt, less empty ones."""
    ids = key_ids(game, npc=False)
    return {ids.get(match_key(key), key): value for key, value in keys.items() if value != ""}


def row_keys(row: Node, game: Game, report: Report) -> RowKeys:
    """Return a spreadsheet's row as keys. The game master's text, in any column, goes to `gm`."""
    public, secrets = take_secrets(character_table(row, game), "character", game, report)
    keys, claims = Keys(), {}
    for cell in (cell for cell in public.value if cell.value != ""):
        typed = match_key(cell.key)
        key, value_id = key_ids(game, npc=False).get(typed, cell.key), game.spellings.get(typed, "")
        if value_id in game.derived:
            claims[value_id] = cell.as_line()
        else:
            keys[_unused_name(key, keys)] = _plain_cell(cell, key, game)
    return RowKeys(with_secrets(game, keys, map(as_paragraph, secrets)), claims)


def _unused_name(name: str, table: Keys) -> str:
    """Return a key that the table lacks. Both are written, for `check` to say that it is twice."""
    while name in table:
        name += " "
    return name


def _plain_cell(cell: Node, key: str, game: Game) -> Any:
    """Return a cell as the value that a person would have typed for its key."""
    if cell.is_table:
        table = Keys()
        for entry in cell.value:
            name = _unused_name(game.spellings.get(match_key(entry.key), entry.key), table)
            table[name] = _plain_cell(entry, name, game)
        return table["rating"] if list(table) == ["rating"] else table
    field = game.fields.get(key)
    if field and field.columns:
        items = attack_lines.things(cell, field.columns, game.catalogue.get(key, {}))
        return [item.as_line() for item in items]
    if game.is_a_list(key):
        return [item.plain() if item.is_table else item.as_line() for item in cell.items()]
    if key in TEXT_KEYS:
        return cell.as_line()
    if type(cell.value) is int and not (field and field.kind.free):
        return cell.value
    return field.kind.typed(cell.as_line()) if field else number_or_text(cell.as_line())


def as_list(value: Any) -> list[Any]:
    """Return a new list of a key's items. One value stands for a list of one."""
    if isinstance(value, list):
        return list(value)
    return [value] if value else []


def with_notes(keys: Keys, lines: Sequence[str]) -> Keys:
    """Return the keys with these lines after their notes, as text and not as Markdown."""
    if not lines:
        return keys
    paragraphs = [*map(str, as_list(keys.get("notes"))), as_markdown("\n".join(lines))]
    return keys | {"notes": "\n\n".join(filter(None, paragraphs))}


def with_portrait_moved(keys: Keys, old_folder: Path, new_folder: Path) -> Keys:
    """Return the keys with the same portrait, as it is found from another folder."""
    name = keys.get("portrait")
    if not isinstance(name, str) or "://" in name:
        return keys
    picture = absolute(old_folder / name.replace("\\", "/"))
    if picture.drive == absolute(new_folder).drive:  # no relative path leads to another drive
        picture = Path(os.path.relpath(picture, new_folder))
    return keys | {"portrait": picture.as_posix()}
