"""A character's table as plain keys, which can be written as TOML and mean the same there."""

import os
import re
from pathlib import Path
from typing import Any

from sheetgen.character.stats import Stats
from sheetgen.disk.paths import absolute
from sheetgen.formats import toml_text
from sheetgen.formats.nodes import Node, misspelt
from sheetgen.game.cells import number_or_text
from sheetgen.game.game import Game
from sheetgen.load.character.keys import key_ids, key_names
from sheetgen.load.character_files import as_table
from sheetgen.load.entries.entries import read_entries
from sheetgen.load.secrets import BY_THE_GM, public_keys
from sheetgen.load.spreadsheet import attack_lines
from sheetgen.names import match_key
from sheetgen.problems import Report, visible

Keys = dict[str, Any]
TEXTS = ("name", "player", "description", "notes", "note", "portrait")  # even if they are digits
_MARKDOWN = re.compile(
    r"(?m)[\\*`\[<~|]|\b_|_\b|%(?=%)|=(?==)|\{(?=[{%#])|&(?=#?\w+;)|\^(?=\w)|^[#>]|^[-:](?=[-:])"
)


def source_text(sheet: Stats) -> str:
    """What a fillable sheet carries of its character, so that `import` can start from that.
    Comments stay behind: they may be the game master's secrets."""
    character, report = sheet.character, Report()
    name = character.place.file
    file = Path(name.rpartition("[")[0] if name.endswith("]") else name)  # without its tab
    with report.catching():
        for entry in read_entries(file, report):
            if entry.node.place == character.place:
                keys, _, _ = keys_of(as_table([entry], sheet.game), sheet.game)
                return toml_text.lines(
                    with_portrait_moved(public_keys(sheet.game, keys), file.parent, character.root)
                )
    return ""


def keys_of(node: Node, game: Game) -> tuple[Keys, dict[str, str], list[str]]:
    """By their ids; and apart from them, what a row says of values that the game works out, and
    the game master's own columns. Any other that means nothing to the game joins the notes."""
    known, ids = key_names(game, npc=False), key_ids(game, npc=False)
    keys, claims, strays, asides = Keys(), {}, [], []
    for entry in (entry for entry in node.value if entry.value != ""):
        key = ids.get(match_key(entry.key), "")
        if not entry.loose:
            keys[key or entry.key] = entry.plain()
        elif (derived := game.spellings.get(match_key(entry.key))) in game.derived:
            claims[derived or ""] = entry.as_line()
        elif not key and BY_THE_GM.search(entry.key):
            asides.append(visible(f"{entry.key}: {entry.as_line()}"))
        elif (key or misspelt(entry.key, known)) and (key or entry.key) not in keys:
            keys[key or entry.key] = _from_cell(entry, key, game)
        else:
            strays.append(f"{entry.key}: {entry.as_line()}")
    return with_notes(keys, strays), claims, asides


def _from_cell(cell: Node, key: str, game: Game) -> Any:
    if cell.is_table:
        inner = dict[str, Node]()
        for entry in cell.value:
            name = game.spellings.get(match_key(entry.key), entry.key)
            while name in inner:  # both are written, for `check` to say that it is given twice
                name += " "
            inner[name] = entry
        values = {name: _from_cell(entry, name, game) for name, entry in inner.items()}
        return values["rating"] if [*values] == ["rating"] else values
    field = game.fields.get(key)
    if field and field.columns:
        items = attack_lines.things(cell, field.columns, game.catalogue.get(key, {}))
        return [item.as_line() for item in items]
    if game.is_a_list(key):
        return [item.as_line() for item in cell.items()]
    if key in TEXTS:
        return cell.as_line()
    if type(cell.value) is int and not (field and field.kind.free):
        return cell.value
    return (field.kind.typed if field else number_or_text)(cell.as_line())


def with_notes(keys: Keys, lines: list[str]) -> Keys:
    """With these lines after its notes. They were typed as text, so they aren't to be Markdown."""
    earlier = keys.get("notes", [])
    paragraphs = [*(earlier if isinstance(earlier, list) else [earlier]), as_text("\n".join(lines))]
    return keys | {"notes": "\n\n".join(filter(None, map(str, paragraphs)))} if lines else keys


def as_text(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", re.sub(r"(?m)^[ \t]+", "", text))


def with_portrait_moved(keys: Keys, old: Path, new: Path) -> Keys:
    """With the same portrait, as it is found from another folder."""
    if not isinstance(name := keys.get("portrait"), str) or "://" in name:
        return keys
    picture = absolute(old / name.replace("\\", "/"))
    if picture.drive == absolute(new).drive:
        picture = Path(os.path.relpath(picture, new))
    return keys | {"portrait": picture.as_posix()}
