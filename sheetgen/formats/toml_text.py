"""Values as TOML text, which tomlkit quotes and escapes."""

import textwrap
from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.items import Item

_WIDTH = 96


def key(name: str) -> str:
    return tomlkit.key(name).as_string()


def value(item: Any) -> str:
    """On one line."""
    return _inline(item).as_string()


def lines(table: Mapping[str, Any]) -> str:
    """A `key = value` for each. A long list, and text with line breaks, take several lines."""
    document = tomlkit.document()
    for name, item in table.items():
        if isinstance(item, str) and "\n" in item:
            document[name] = tomlkit.string(item, multiline=True)
        else:
            document[name] = _inline(item)
        if isinstance(item, list):
            document[name].multiline(len(document[name].as_string()) > _WIDTH - len(name))
    return document.as_string()


def comment(text: str) -> str:
    return "".join(f"# {line}\n" for line in textwrap.wrap(text, _WIDTH))


def _inline(item: Any) -> Item:
    if isinstance(item, dict):
        table = tomlkit.inline_table()
        table.update({name: _inline(inner) for name, inner in item.items()})
        return table
    if isinstance(item, list | tuple):
        array = tomlkit.array()
        array.extend(map(_inline, item))
        return array
    made: Item = tomlkit.item(item)
    return made
