"""Fills a record from a table, led by the record's type hints."""

import re
from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from sheetgen.formats.nodes import Node, Table, report_twice, sort_keys
from sheetgen.formulas.formula import Formula
from sheetgen.game.record import Colour, Named, Ref
from sheetgen.language import relabelled
from sheetgen.names import to_id, to_title
from sheetgen.problems import Failure, Phrase, Report

T = TypeVar("T")
# Filled in by sheetgen.
_NOT_KEYS = {
    "id", "place", "folder", "group", "shared", "phrases", "labels", "fixed_rows", "original",
}  # fmt: skip
_UNPRINTED = {
    "id", "theme", "language", "used_by", "arrow", "prefer", "keep", "tally_ends", "expect",
}  # fmt: skip
_LARGEST = 10**9
_types: Callable[[type], dict[str, Any]] = cache(get_type_hints)


def fill(cls: type[T], node: Node, report: Report, **given: Any) -> T:
    """Reports every problem in the table, and then fails if there was one."""
    hints = {field.name: field for field in fields(cls)}  # type: ignore[arg-type]
    shorthand = getattr(cls, "shorthand", None)
    if not node.is_table and (shorthand or (issubclass(cls, Named) and type(node.value) is str)):
        node = node._replace(value=Table([node._replace(key=shorthand or "about")]))
    errors_before = len(report)
    found, meant = sort_keys(node, [key for key in hints if key not in _NOT_KEYS], report)
    values = {"place": node.at_key, **given}
    if issubclass(cls, Named):
        values |= {"id": to_id(node.key), "name": to_title(node.key)}
    for key, field in hints.items():
        if key in found and key not in given:
            with report.catching():
                values[key] = read(_types(cls)[key], found[key], report)
        elif field.default is field.default_factory is MISSING and key not in {*values, *meant}:
            report.error(node.at_key, f"{node.key or 'This file'} needs {key}. Add it.")
    if len(report) > errors_before:
        raise Failure
    for key, text in list(values.items()):  # any text that is printed may have another label
        if type(text) is str and key not in _UNPRINTED and (label := relabelled(text)) != text:
            values |= {key: label, "original": text} if key == "name" else {key: label}
        elif isinstance(text, Phrase):
            values[key] = text._replace(text=relabelled(text.text))
    return cls(**{key: value for key, value in values.items() if key in hints})


def read(hint: Any, node: Node, report: Report) -> Any:
    origin, args = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        kinds = [kind for kind in args if kind is not NoneType]
        tables = [kind for kind in kinds if is_dataclass(kind) or get_origin(kind) is dict]
        fitting = tables if node.is_table else [kind for kind in kinds if kind is type(node.value)]
        return read((fitting or kinds)[0], node, report)
    if origin is Literal:
        return node.choice({option: option for option in args})
    if origin is tuple:
        return tuple(_each(args[0], node.items(), report))
    if origin is dict:
        entries = _entries(node, args[1], report)
        keys = [to_id(e.key) if args[0] is str else Ref.at(e.key, e.place) for e in entries]
        return dict(zip(keys, _each(args[1], entries, report), strict=True))
    if hint is Node:
        return node
    if hint is Any:
        return node.plain()
    if hasattr(hint, "from_node"):
        return hint.from_node(node)
    if is_dataclass(hint):
        return fill(hint, node, report)  # type: ignore[arg-type]
    return _scalar(hint, node)


def _scalar(hint: Any, node: Node) -> Any:
    if hint is bool:
        return node.flag()
    if hint is int:
        return node.whole(_LARGEST)
    if hint is Phrase:
        return Phrase(node.key, node.prose(), node.place)
    text = node.text()
    if issubclass(hint, Formula):
        return hint(re.sub(r"^([0-9]+) ?%$", r"\1", text), node.place)
    if hint is Colour and not Colour.FORM.fullmatch(text):
        node.refuse('a colour such as "#27496d"')
    return hint(text)


def _each(hint: Any, nodes: list[Node], report: Report) -> list[Any]:
    values = []
    for node in nodes:
        with report.catching():
            values.append(read(hint, node, report))
    if len(values) < len(nodes):
        raise Failure
    return values


def _entries(node: Node, hint: Any, report: Report) -> list[Node]:
    """Named things may also be a list: of bare names, or of tables that each have a name."""
    if node.is_table or not (isinstance(hint, type) and issubclass(hint, Named)):
        return node.table(report)
    entries: dict[str, Node] = {}
    for item in node.items():
        name = item.get("name") if item.is_table else item
        if name is None:
            item.fail(f"Each of {node.key} needs a name. Add one.")
        rest = (
            Table(entry for entry in item.value if entry is not name) if item.is_table else Table()
        )
        entry = Node(rest, item.place, name.text())
        if (first := entries.setdefault(to_id(entry.key), entry)) is not entry:
            report_twice(first, entry, report)
    return list(entries.values())
