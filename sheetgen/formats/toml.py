"""Reads TOML text as plain values, or as nodes that know their places.

It uses tomli, since Python's own tomllib reads TOML 1.1 only from Python 3.15.
"""

import math
import re
from bisect import bisect_right
from typing import Any

import tomli

from sheetgen import limits
from sheetgen.formats.nodes import Keys, Node, Table
from sheetgen.formats.toml_errors import explain
from sheetgen.formats.toml_spans import Span, find_spans
from sheetgen.problems import Failure, Place, visible

_LAST_USEFUL_COLUMN = 200  # further along a line, a column is no help to a reader
_SIGNED_OR_DECIMAL = re.compile(r"\+[0-9.]+|-?[0-9]+\.[0-9]+")  # +4 and 1.50 print as typed
_LARGEST_WHOLE = 2**63  # TOML's own limit


def plain(text: str, name: str) -> Keys:
    """Return the values of a TOML text. A fault is reported in a player's words, at its line."""
    try:
        keys = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise Failure(explain(error, name)) from None
    except RecursionError:
        raise _too_deep(name) from None
    except ValueError:  # more digits than Python will read
        raise _too_large(text, name) from None
    _check_limits(keys, text, name)
    return keys


def parse(text: str, name: str) -> Node:
    """Return a TOML text as a table of nodes. `name` is the file's, for their places."""
    keys = plain(text, name)
    locator = _Locator(text, name)
    return Node(locator.entries(keys, find_spans(text)), Place(name))


def _check_limits(keys: Keys, text: str, name: str) -> None:
    """Refuse values that nest too deeply, or that are too large to count with."""
    level: list[Any] = [keys]
    for _ in range(limits.NESTING + 1):
        below: list[Any] = []
        for value in level:
            if isinstance(value, dict):
                below += value.values()
            elif isinstance(value, list):
                below += value
            elif (isinstance(value, int) and abs(value) > _LARGEST_WHOLE) or (
                isinstance(value, float) and math.isinf(value) and "inf" not in text
            ):
                raise _too_large(text, name)
        level = below
    if level:
        raise _too_deep(name)


def _too_deep(name: str) -> Failure:
    message = f"Lists or tables nest past the limit of {limits.NESTING}. Flatten them."
    return Failure.at(Place(name), message)


def _too_large(text: str, name: str) -> Failure:
    """Return the error for a huge number, at the first line that seems to have one."""
    number = re.search(r"[0-9_]{19}|[0-9]e[0-9]{3}", text)
    line = text.count("\n", 0, number.start()) + 1 if number else 1
    message = f"A number is past the limit. Ratings go up to {limits.RATING:,}."
    return Failure.at(Place(name, line), message)


class _Locator:
    """Makes nodes of one text's values, turning their offsets into lines and columns."""

    def __init__(self, text: str, name: str) -> None:
        self.text, self.name = text, name
        self.line_starts = [0, *(line_end.end() for line_end in re.finditer("\n", text))]

    def entries(self, keys: Keys, span: Span) -> Table:
        return Table(self.node(value, span.inner[key], visible(key)) for key, value in keys.items())

    def node(self, value: Any, span: Span, key: str) -> Node:
        """Return one value as a node. An item of a list has its list's key."""
        shown = ""
        if isinstance(value, dict):
            value = self.entries(value, span)
        elif isinstance(value, list):
            value = [self.node(item, span.inner[index], key) for index, item in enumerate(value)]
        elif type(value) in (int, float) and _SIGNED_OR_DECIMAL.fullmatch(
            self.text, span.start, span.end
        ):
            shown = self.text[span.start : span.end]
        place = self.place(span.start)
        if span.style != "value" or self.text.find("\n", span.start, span.end) >= 0:
            place = Place(self.name, place.line)  # it is made of whole lines
        is_keyed = span.style == "value" and span.key_start != span.start
        return Node(
            value, place, key, self.place(span.key_start) if is_keyed else None, shown=shown
        )

    def place(self, offset: int) -> Place:
        line = bisect_right(self.line_starts, offset)
        column = offset - self.line_starts[line - 1] + 1
        return Place(self.name, line, column if column <= _LAST_USEFUL_COLUMN else None)
