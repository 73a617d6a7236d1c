"""Where each key and value stands in a TOML text.

tomli judges the syntax and gives the values, but no positions. This finds them, for messages and
for edits. It trusts that tomli has accepted the text, and so it checks nothing.
"""

import re
from dataclasses import dataclass, field
from typing import Literal

import tomli

_GAP = re.compile(r"(?:[ \t\r\n,]+|#[^\n]*)*+")  # whatever may stand between two entries
_BASIC = r'"(?:[^"\\]++|\\.)*+"'
_KEY_PART = re.compile(rf"[ \t]*([A-Za-z0-9_-]+|{_BASIC}|'[^']*')[ \t]*(\.?)")
_EQUALS = re.compile(r"=[ \t]*")
_SCALAR = re.compile(
    r'(?s)"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}'
    r"|'''.*?'{3,5}"
    rf"|{_BASIC}|'[^']*'"
    r"|[^\s,\]}#]+(?: [0-9]{2}:[^\s,\]}#]+)?"  # a space may part a date from its time
)

# How a value is written:
# - "value": after an equals sign, or as an item between brackets
# - "section": under its own [header] or [[header]]; the whole file counts as one
# - "implied": only as a part of longer names, as `a` is in `a.b = 1` and in `[a.b]`
# - "sections": as a list, each item of which is a [[section]]
Style = Literal["value", "section", "implied", "sections"]


@dataclass(slots=True)
class Span:
    """The offsets of one value in the text, with those of the values inside it."""

    style: Style
    key_start: int  # the last part of its name; for an item of a list, the same as `start`
    entry_start: int  # the whole `a.b = value`, or the header
    start: int  # the value, or the header
    end: int
    last_line_end: int = 0  # of a section: the end of its last `key = value`, or of its header
    inner: dict[str | int, "Span"] = field(default_factory=dict)  # by key, or by index in a list


def find_spans(text: str) -> Span:
    """Return the span of the whole document, which must be valid TOML."""
    root = section = Span("section", 0, 0, 0, 0)
    at = _skip_gap(text, 0)
    while at < len(text):
        if text[at] == "[":
            section = _read_header(text, at, root)
        else:
            section.last_line_end = _read_entry(text, at, section)
        at = _skip_gap(text, section.last_line_end)
    return root


def _skip_gap(text: str, at: int) -> int:
    return _match(_GAP, text, at).end()


def _match(pattern: re.Pattern[str], text: str, at: int) -> re.Match[str]:
    found = pattern.match(text, at)
    assert found, "the text is valid TOML"
    return found


def _read_key(text: str, at: int, table: Span) -> tuple[Span, str, re.Match[str]]:
    """Follow a dotted key down from a table.

    Returns the table that holds its last part, that part's name, and the part as it was matched.
    """
    while True:
        part = _match(_KEY_PART, text, at)
        name = _unquoted(part[1])
        if not part[2]:
            return table, name, part
        if name not in table.inner:
            start = part.start(1)
            table.inner[name] = Span("implied", start, start, start, start)
        table, at = table.inner[name], part.end()
        if table.style == "sections":
            table = table.inner[len(table.inner) - 1]


def _unquoted(key: str) -> str:
    if key[0] == '"' and "\\" in key:
        return str(tomli.loads(f"key = {key}")["key"])
    return key[1:-1] if key[0] in "\"'" else key


def _read_header(text: str, at: int, root: Span) -> Span:
    """Note the [header] or [[header]] that starts here, and return its section."""
    brackets = 2 if text.startswith("[[", at) else 1
    table, name, part = _read_key(text, at + brackets, root)
    end = part.end() + brackets
    section = Span("section", part.start(1), at, at, end, last_line_end=end)
    if brackets == 2:
        items = table.inner.setdefault(name, Span("sections", part.start(1), at, at, at)).inner
        items[len(items)] = section
    else:
        if name in table.inner:  # [a.b] came before [a]
            section.inner = table.inner[name].inner
        table.inner[name] = section
    return section


def _read_entry(text: str, at: int, table: Span) -> int:
    """Note the `key = value` that starts here in its table, and return where it ends."""
    table, name, part = _read_key(text, at, table)
    span = _read_value(text, _match(_EQUALS, text, part.end()).end())
    span.key_start, span.entry_start = part.start(1), at
    table.inner[name] = span
    return span.end


def _read_value(text: str, start: int) -> Span:
    """Return the span of the value that starts here."""
    span = Span("value", start, start, start, start)
    if text[start] not in "[{":
        span.end = _match(_SCALAR, text, start).end()
        return span
    at = _skip_gap(text, start + 1)
    while text[at] not in "]}":
        if text[start] == "{":
            end = _read_entry(text, at, span)
        else:
            item = span.inner[len(span.inner)] = _read_value(text, at)
            end = item.end
        at = _skip_gap(text, end)
    span.end = at + 1
    return span
