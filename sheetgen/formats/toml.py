"""TOML into nodes. tomli gives the values and judges the syntax; toml-rs gives the places."""

import re
from bisect import bisect_right
from typing import Any

import toml_rs
import tomli

from sheetgen import limits
from sheetgen.formats.nodes import Node, Table
from sheetgen.formats.toml_errors import explain
from sheetgen.problems import Failure, Place, visible


def parse(text: str, name: str) -> Node:
    too_deep = Failure.at(
        Place(name), f"Lists or tables nest past the limit of {limits.NESTING}. Flatten them."
    )
    try:
        data = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise Failure(explain(error, name)) from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        data = None
    level: list[Any] = [data]
    for _ in range(limits.NESTING + 1):  # first, since toml-rs crashes on very deep nesting
        nested = (item for item in level if isinstance(item, dict | list))
        level = [x for item in nested for x in (item.values() if isinstance(item, dict) else item)]
    if level:
        raise too_deep
    if data is None or (places := _places(text)) is None:
        long = re.search(r"[0-9_]{19}|[0-9]e[0-9]{3}", text)
        line = text.count("\n", 0, long.start()) + 1 if long else 1
        message = f"A number or date is past the limit. Ratings go up to {limits.RATING:,}."
        raise Failure.at(Place(name, line), message)
    return _Locator(text, name).node(data, places, "", Place(name))._replace(place=Place(name))


def _places(text: str) -> Any:
    try:
        return toml_rs.load_with_metadata(text, toml_version="1.1.0").meta["nodes"]
    except ValueError:
        return None


class _Locator:
    def __init__(self, text: str, name: str) -> None:
        self.name, self.lines = name, text.split("\n")
        self.headers: dict[str, list[int]] = {}  # the lines of [table] headers, by last key
        for number, line in enumerate(self.lines, 1):
            if header := re.match(r"\s*\[([^\[\]]+)\]\s*(#|$)", line):
                key = header[1].rpartition(".")[2].strip().strip("\"'")
                self.headers.setdefault(key, []).append(number)

    def place(self, meta: dict[str, Any], of: str) -> Place | None:
        line, column = meta.get(f"{of}_line"), meta.get(f"{of}_col", 0)
        if not isinstance(line, int | tuple):
            return None
        if isinstance(line, tuple):
            return Place(self.name, line[0])
        column = column[0] if isinstance(column, tuple) else column
        text = self.lines[line - 1]
        if column > 200:  # no help to a reader, and slow to count on every value of a long line
            return Place(self.name, line)
        return Place(self.name, line, len(text[:200].encode()[:column].decode(errors="replace")))

    def node(self, value: Any, meta: dict[str, Any], key: str, around: Place) -> Node:
        key_place, place = self.place(meta, "key"), self.place(meta, "value")
        inner: Any = meta["value"] if key_place or place else meta
        here = place or key_place or around
        if isinstance(value, list):
            pairs = zip(value, inner, strict=True)
            value = [self.node(item, its, key, here) for item, its in pairs]
        elif isinstance(value, dict):
            value = Table(self.node(v, inner[k], visible(k), here) for k, v in value.items())
            if inner is meta:
                here = self.header(key, value[0].at_key if value else None, around)
        raw = meta.get("value_raw", "") if type(value) in (int, float) else ""
        shown = raw if re.fullmatch(r"\+[0-9.]+|-?[0-9]+\.[0-9]+", raw) else ""
        return Node(value, here, key, key_place, shown=shown)

    def header(self, key: str, first_entry: Place | None, around: Place) -> Place:
        """toml-rs has no place for a [table] header: take the last one before its first entry."""
        lines = self.headers.get(key, [])
        if not first_entry:
            return Place(self.name, lines[0]) if lines else around
        index = bisect_right(lines, first_entry.line)
        return Place(self.name, lines[index - 1]) if index else first_entry
