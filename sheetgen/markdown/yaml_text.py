"""Reads YAML as lists, tables and text. No tag builds an object, and no alias multiplies the work.

Every value stays as it was typed, so `010`, `5:6` and `no` don't turn into 8, 306 and False.
"""

import re
from typing import Any

from sheetgen import limits
from sheetgen.problems import Failure, Place, visible

_ALIAS_LETTERS = 200  # the most that an alias repeats
_NO_WORDS = re.compile(r"(?i)true|false|yes|no|on|off|[^a-z]*")  # after which a comment is one
_NUMBER_SIGN = re.compile(r" +#[0-9].*")


def read_yaml(text: str, place: Place, what: str) -> dict[str, Any]:
    """Return the table that a text holds, or an empty one. `what` names the text in messages."""
    import yaml

    open_collections: list[list[Any]] = [[]]  # the items so far of each; a table's go by turns
    anchors: dict[str | None, str] = {}
    text = text.replace("\t", " ")
    lines = text.split("\n")
    try:
        for event in yaml.parse(text, getattr(yaml, "CLoader", yaml.Loader)):
            if isinstance(event, yaml.ScalarEvent):
                value = visible(event.value + _numbered_tail(event, lines))
                open_collections[-1].append(value)
                anchors[event.anchor] = value[:_ALIAS_LETTERS]
            elif isinstance(event, yaml.AliasEvent):
                open_collections[-1].append(anchors.get(event.anchor, ""))
            elif isinstance(event, yaml.CollectionStartEvent):
                open_collections.append([])
            elif isinstance(event, yaml.SequenceEndEvent):
                items = open_collections.pop()
                open_collections[-1].append(items)
            elif isinstance(event, yaml.MappingEndEvent):
                items = open_collections.pop()
                keys, values = map(as_text, items[::2]), items[1::2]
                open_collections[-1].append(dict(zip(keys, values, strict=False)))
            if len(open_collections) > 2 * limits.NESTING:
                raise Failure.at(place, f"{what} nests past the limit of {limits.NESTING}.")
    except yaml.YAMLError as error:
        line = place.line + getattr(getattr(error, "problem_mark", None), "line", 0)
        message = f'{what} can\'t be read. If a value has a colon, quote it: "A: B".'
        raise Failure.at(Place(place.file, line), message) from None
    documents = open_collections[0]
    return documents[0] if documents and isinstance(documents[0], dict) else {}


def _numbered_tail(scalar: Any, lines: list[str]) -> str:
    """Return the end of words such as `Hits #2 in line`, which YAML takes for a comment."""
    end = scalar.end_mark
    if scalar.style or _NO_WORDS.fullmatch(scalar.value) or end.line >= len(lines):
        return ""
    tail = _NUMBER_SIGN.match(lines[end.line], end.column)
    return tail[0].rstrip() if tail else ""


def as_text(value: object) -> str:
    """Return any value of YAML or TOML as text: a list with commas, and a table by its name."""
    if isinstance(value, dict):
        return as_text(value.get("name", ""))
    if isinstance(value, list):
        return ", ".join(filter(None, map(as_text, value)))
    return visible(str(value).lower() if isinstance(value, bool) else str(value))
