"""Fills a game's records from the tables of game.toml, led by the records' type hints."""

import re
from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from sheetgen.formats.nodes import Node, Table, report_twice, sort_keys
from sheetgen.formulas.formula import Formula
from sheetgen.game.record import Colour, Named, Ref
from sheetgen.game.tables import Row
from sheetgen.language import relabelled
from sheetgen.names import to_id, to_title
from sheetgen.problems import Failure, Phrase, Report

T = TypeVar("T")
# The records' fields that sheetgen fills in, and that are no keys of game.toml.
_NOT_KEYS = {
    "id", "place", "folder", "group", "shared", "phrases", "labels", "fixed_rows", "original",
    "warnings", "secrets", "cells",
}  # fmt: skip
# The keys whose text is never printed, and so has no other label.
_UNPRINTED = {
    "id", "theme", "language", "used_by", "arrow", "prefer", "keep", "tally_ends", "expect",
}  # fmt: skip
_LARGEST_NUMBER = 10**9
_type_hints: Callable[[type], dict[str, Any]] = cache(get_type_hints)


def fill(cls: type[T], node: Node, report: Report, **given: Any) -> T:
    """Make a record from a table. Report every problem in it, and then fail if there was one.

    The fields in `given` have those values, whatever the table says.
    """
    own_fields = {field.name: field for field in fields(cls)}  # type: ignore[arg-type]
    node = _spelt_out(cls, node)
    errors_before = len(report)
    found, meant = sort_keys(node, [key for key in own_fields if key not in _NOT_KEYS], report)
    if cls is Row and "result" in found and found["result"].is_list:
        given = _cells_of_row(found["result"])
    values = {"place": node.at_key, **given}
    if issubclass(cls, Named):
        values |= {"id": to_id(node.key), "name": to_title(node.key)}
    for key, field in own_fields.items():
        is_required = field.default is MISSING and field.default_factory is MISSING
        if key in found and key not in given:
            with report.catching():
                values[key] = _read(_type_hints(cls)[key], found[key], report)
        elif is_required and key not in values and key not in meant:
            report.error(node.at_key, f"{node.key or 'This file'} needs {key}. Add it.")
    if len(report) > errors_before:
        raise Failure
    return cls(**{key: value for key, value in _relabelled(values).items() if key in own_fields})


def _spelt_out(cls: type, node: Node) -> Node:
    """Turn a bare value into the table that it is short for: its `shorthand`, or its `about`."""
    if node.is_table:
        return node
    key = getattr(cls, "shorthand", "")
    if not key and issubclass(cls, Named) and type(node.value) is str:
        key = "about"
    return node._replace(value=Table([node._replace(key=key)])) if key else node


def _cells_of_row(node: Node) -> dict[str, Any]:
    """Read the list of words in a row of a table that has columns."""
    cells = tuple(relabelled(cell.text()) for cell in node.value)
    return {"cells": cells, "result": " · ".join(filter(None, cells))}


def _relabelled(values: dict[str, Any]) -> dict[str, Any]:
    """Return a record's values with `[labels]` applied to each text that is printed."""
    changed = dict(values)
    for key, value in values.items():
        if type(value) is str and key not in _UNPRINTED:
            label = relabelled(value)
            if label != value:
                changed[key] = label
            if label != value and key == "name":
                changed["original"] = value
        elif isinstance(value, Phrase):
            changed[key] = value._replace(text=relabelled(value.text))
        elif key == "columns" and isinstance(value, tuple):
            changed[key] = tuple(map(relabelled, value))
    return changed


def _read(hint: Any, node: Node, report: Report) -> Any:
    """Read a value as the type that a record's field has."""
    origin, args = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return _read(_type_that_fits(args, node), node, report)
    if origin is Literal:
        return node.choice({option: option for option in args})
    if origin is tuple:
        return tuple(_read_each(args[0], node.items(), report))
    if origin is dict:
        entries = _entries(node, args[1], report)
        keys = [to_id(e.key) if args[0] is str else Ref.at(e.key, e.place) for e in entries]
        return dict(zip(keys, _read_each(args[1], entries, report), strict=True))
    if hint is Node:
        return node
    if hint is Any:
        return node.plain()
    if hasattr(hint, "from_node"):
        return hint.from_node(node)
    if is_dataclass(hint):
        return fill(hint, node, report)  # type: ignore[arg-type]
    return _read_scalar(hint, node)


def _type_that_fits(union: tuple[Any, ...], node: Node) -> Any:
    """Choose the member of a union that has the value's shape, or else the first."""
    hints = [hint for hint in union if hint is not NoneType]
    if node.is_table:
        fitting = [hint for hint in hints if is_dataclass(hint) or get_origin(hint) is dict]
    else:
        fitting = [hint for hint in hints if hint is type(node.value)]
    return (fitting or hints)[0]


def _read_scalar(hint: Any, node: Node) -> Any:
    """Read a switch, a number, a formula, a colour or a text."""
    if hint is bool:
        return node.flag()
    if hint is int:
        return node.whole(_LARGEST_NUMBER)
    if hint is Phrase:
        return Phrase(node.key, node.prose(), node.place)
    text = node.text()
    if issubclass(hint, Formula):
        return hint(re.sub(r"^([0-9]+) ?%$", r"\1", text), node.place)  # "20%" is 20
    if hint is Colour and not Colour.FORM.fullmatch(text):
        node.refuse('a colour such as "#27496d"')
    return hint(text)


def _read_each(hint: Any, nodes: list[Node], report: Report) -> list[Any]:
    """Read several values, and fail only once the problems in all of them are reported."""
    values = []
    for node in nodes:
        with report.catching():
            values.append(_read(hint, node, report))
    if len(values) < len(nodes):
        raise Failure
    return values


def _entries(node: Node, hint: Any, report: Report) -> list[Node]:
    """List a table's entries. Named things may also be a list: of names, or of tables with one."""
    if node.is_table or not (isinstance(hint, type) and issubclass(hint, Named)):
        return node.table(report)
    entries: dict[str, Node] = {}
    for item in node.items():
        name = item.get("name") if item.is_table else item
        if name is None:
            item.fail(f"Each of {node.key} needs a name. Add one.")
        others = [entry for entry in item.value if entry is not name] if item.is_table else []
        entry = Node(Table(others), item.place, name.text())
        first = entries.setdefault(to_id(entry.key), entry)
        if first is not entry:
            report_twice(first, entry, report)
    return list(entries.values())
