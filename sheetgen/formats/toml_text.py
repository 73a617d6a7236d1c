"""Writes plain values as TOML text."""

import datetime
import re
import textwrap
from collections.abc import Mapping
from typing import Any

_WIDTH = 96  # past which a list or a comment is broken into lines
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
_NEEDS_ESCAPE = re.compile(r'["\\\0-\x1f\x7f]')
# Between triple quotes, line breaks and tabs stay, and so does a quote that no other follows.
_NEEDS_ESCAPE_IN_BLOCK = re.compile(r'"(?="|\Z)|[\\\0-\x08\x0b-\x1f\x7f]')


def key(name: str) -> str:
    """Return a key, in quotes if it needs them."""
    return name if _BARE_KEY.fullmatch(name) else _string(name)


def value(item: Any) -> str:
    """Return a value on one line."""
    if isinstance(item, str):
        return _string(item)
    if isinstance(item, bool):
        return "true" if item else "false"
    if isinstance(item, Mapping):
        entries = ", ".join(f"{key(name)} = {value(inner)}" for name, inner in item.items())
        return f"{{ {entries} }}" if entries else "{}"
    if isinstance(item, list | tuple):
        return f"[{', '.join(map(value, item))}]"
    if isinstance(item, datetime.date | datetime.time):
        return item.isoformat()
    return str(int(item)) if isinstance(item, int) else repr(float(item))


def laid_out(item: Any, indent: int = 0) -> str:
    """Return a value as it reads best: a long list, or text with line breaks, on several lines.

    `indent` is the room that its key takes.
    """
    if isinstance(item, str) and "\n" in item:
        return f'"""\n{_NEEDS_ESCAPE_IN_BLOCK.sub(_escaped, item)}"""'
    on_one_line = value(item)
    if isinstance(item, list) and item and indent + len(on_one_line) > _WIDTH:
        return "[\n" + "".join(f"    {value(each)},\n" for each in item) + "]"
    return on_one_line


def lines(table: Mapping[str, Any]) -> str:
    """Return a `key = value` line for each entry of a table."""
    return "".join(f"{key(name)} = {laid_out(item, len(name))}\n" for name, item in table.items())


def comment(text: str) -> str:
    """Return text as comment lines."""
    return "".join(f"# {line}\n" for line in textwrap.wrap(text, _WIDTH))


def in_ascii(toml: str) -> str:
    """Return TOML that this module wrote, with a code in place of each letter outside ASCII."""
    return re.sub(r"[^\0-\x7f]", _escaped, toml)


def _string(text: str) -> str:
    return f'"{_NEEDS_ESCAPE.sub(_escaped, text)}"'


def _escaped(character: re.Match[str]) -> str:
    code = ord(character[0])
    return _ESCAPES.get(character[0]) or (f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}")
