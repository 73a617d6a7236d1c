"""The inputs for one value of a field or of a thing's column, whatever its kind."""

from typing import Any

from sheetgen.builder.engine.desk import Desk, refuse
from sheetgen.builder.engine.widgets import Block, Button, Change, Input, Panel, Paragraph
from sheetgen.formats.nodes import node_of
from sheetgen.formulas.formula import Formula
from sheetgen.game import hits
from sheetgen.game.cells import CellReader
from sheetgen.game.fields import Column
from sheetgen.game.items import BodyPart
from sheetgen.game.kinds.words import ChoiceKind
from sheetgen.language import _
from sheetgen.problems import Report, has_errors


def cell_blocks(desk: Desk, column: Column, cell: Any, change: Change) -> list[Block]:
    """Return what changes a cell: one input, or a button for each word that a list may hold."""
    if not (column.kind.many and column.options):
        return [cell_input(desk, column, cell)._replace(change=change)]
    chips = [
        Button(
            option.name, {**change, "toggle": key}, look="chip", pressed=option.name in (cell or ())
        )
        for key, option in column.options.items()
    ]
    return [Panel(column.id, "buttons", [Paragraph(column.name), *chips])]


def cell_input(desk: Desk, column: Column, cell: Any = None) -> Input:
    """Return an input that shows a cell as it would be typed, and offers what it may hold."""
    game, kind = desk.game, column.kind
    field = Input(str(column.name), as_typed(desk, column, cell), name=column.id)
    if isinstance(kind, ChoiceKind):
        names = [option.name for option in kind.options(column, game).values()]
        return field._replace(type="select", options=names)
    if kind.rolled:
        names = rolled_names(desk)
        own = [field.value] if field.value and field.value not in names else []
        return field._replace(type="select", options=[*own, *names])
    size = "long" if hits.holds_parts(column) or column.id in ("note", "benefit") else ""
    return field._replace(type="number" if kind.numeric else size, hint=_example(desk, column))


def rolled_names(desk: Desk) -> list[str]:
    """Return the name of everything that the character can roll, with its specialities."""
    groups = (group for group in desk.game.ratings.values() if group.rolled)
    lines = (line for group in groups for line in desk.stats.groups[group.id])
    return [each.label or each.name for line in lines for each in (line, *line.targets)]


def changed_cell(desk: Desk, column: Column, cell: Any, change: Change) -> Any:
    """Return the value for a character's file, after one of those inputs has been used."""
    if "toggle" not in change:
        return typed_value(desk, column, change["value"])
    held = {key for key, option in column.options.items() if option.name in (cell or ())}
    return [key for key in column.options if key in held ^ {change["toggle"]}]


def typed_value(desk: Desk, column: Column, text: object) -> Any:
    """Return what was typed for a column as a value for a character's file, or None for nothing.

    What the column can't read is refused with an example, and not in a file's terms.
    """
    typed = str(text).strip()
    if not typed:
        return None
    value, example = column.kind.typed(typed), _example(desk, column)
    if example and not column.kind.rolled:  # a rating's name can be read only with its character
        reader = CellReader(desk.game, Report())
        with reader.report.catching():
            column.kind.read(node_of(value, column.id, column.place), column, reader)
        if has_errors(reader.report):
            refuse(_("{name}: write it like {example}.", name=column.name, example=example))
    return value


def as_typed(desk: Desk, column: Column, cell: Any) -> str:
    """Return a cell as text that reads back as the same cell."""
    if cell is None:
        return ""
    if isinstance(cell, Formula):
        return cell.text
    if hits.holds_parts(column):
        return _parts_text(desk, cell)
    return column.kind.text(cell, column, desk.game)


def _parts_text(desk: Desk, parts: dict[str, BodyPart]) -> str:
    """Return the parts of a suit of armour as `Head 10 (1), Chest 40`."""
    assert desk.game.hit_locations
    named = desk.game.hit_locations.parts
    return ", ".join(
        f"{named[key].name} {part.value}" + (f" ({part.absorbs})" if part.absorbs else "")
        for key, part in parts.items()
    )


def _example(desk: Desk, column: Column) -> str:
    """Return a hint at what a column takes: its options, or what the catalogue has in it."""
    if column.options:
        return ", ".join(option.name for option in column.options.values())
    lists = (field for field in desk.game.fields.values() if column in field.columns.values())
    things = (thing for field in lists for thing in desk.game.catalogue.get(field.id, {}).values())
    cells = (thing.cells[column.id] for thing in things if column.id in thing.cells)
    example = column.kind.example(column, desk.game)
    if isinstance(example, dict):
        example = ", ".join(f"{n} {desk.game.label(key)}" for key, n in example.items())
    usual = "" if column.kind.free or column.kind.many else str(example)
    return as_typed(desk, column, next(cells, None)) or usual
