"""The kinds of field. Each is one class: it reads a cell, works it out, says it, and gives its
schema. To add a kind, add a class."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from sheetgen.formats.nodes import Node, split
from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import Formula, Scope
from sheetgen.formulas.operations import Names
from sheetgen.formulas.sums import DiceSum
from sheetgen.formulas.words import as_modifier, in_words, signed
from sheetgen.game import json_schema as js
from sheetgen.game.cells import CellReader, as_typed, number_or_text
from sheetgen.game.items import Amount, Cell, Skill
from sheetgen.game.record import by_names, by_names_and_ids
from sheetgen.language import relabelled
from sheetgen.names import closest, match_key, quoted
from sheetgen.problems import Failure

if TYPE_CHECKING:
    from sheetgen.game.fields import Column
    from sheetgen.game.game import Game

KINDS: dict[str, "Kind"] = {}


class Kind(str):
    """What every kind starts from. An instance is its name in game.toml."""

    share = 4.0  # of a table's width
    numeric = False  # set as a figure
    bare = False  # plain without its column's name, in a line of text
    many = False  # a cell is a list
    rolled = False  # a cell names a rating, whose target is printed beside it
    needed = False  # by every item of a list, unless its column has a default
    free = False  # a cell is whatever was typed, of any length
    worked = False  # by the rules, for each character
    joint = ", "  # what comes before it, in a line of text

    def __init_subclass__(cls, name: str) -> None:
        KINDS[name] = cls(name)

    @staticmethod
    def from_node(node: Node) -> "Kind":
        return KINDS[node.choice({name: name for name in KINDS})]

    def faults(self, column: "Column", game: "Game") -> Iterator[str]:
        """Of the column as the game defines it."""
        if column.options:
            yield 'kind = "choice" and options go together.'

    def read(self, node: Node, column: "Column", reader: CellReader) -> Cell:
        return "\n".join(" ".join(line.split()) for line in node.prose().split("\n"))

    def typed(self, text: str) -> Any:
        """What a player typed into a form or a spreadsheet, as a value for a TOML file."""
        return number_or_text(text)

    def relabelled(self, cell: Any, column: "Column") -> Any:
        """One of the game's own cells, as `[labels]` would have it."""
        return cell

    def usual(self, column: "Column") -> Cell | None:
        """What a cell holds if it is left out."""
        return None

    def figures(self, cell: Any) -> list[Any] | None:
        """What a cell gives to formulas, or None if this kind gives nothing."""
        return None

    def effects(self, cell: Any, column: "Column") -> Iterable[tuple[str, str, int]]:
        """The source, the target and the amount of each."""
        return ()

    def worked_out(self, cell: Any, column: "Column", game: "Game", scope: Scope) -> Cell | None:
        return cell  # type: ignore[no-any-return]

    def text(self, cell: Any, column: "Column", game: "Game") -> str:
        return str(cell)

    def about(self, cell: Any, column: "Column") -> str:
        """What the game says of this value."""
        return ""

    def boxes(self, cell: Any, column: "Column", game: "Game") -> dict[str, tuple[str, str]]:
        """The labelled boxes that it takes on a sheet, by the rest of their keys."""
        return {"": (column.name, "" if cell is None else self.text(cell, column, game))}

    def schema(self, column: "Column", game: "Game") -> js.Schema:
        return js.PROSE

    def example(self, column: "Column", game: "Game") -> Any:
        return "..."


class Text(Kind, name="text"):
    free = True

    def typed(self, text: str) -> str:
        return text

    def relabelled(self, cell: str, column: "Column") -> str:
        return relabelled(cell)


class Number(Kind, name="number"):
    share, numeric, needed = 1.9, True, True

    def read(self, node: Node, column: "Column", reader: CellReader) -> Cell:
        return as_typed(node)

    def usual(self, column: "Column") -> Cell | None:
        return column.default

    def figures(self, cell: int | None) -> list[int]:
        return [] if cell is None else [cell]

    def text(self, cell: int, column: "Column", game: "Game") -> str:
        return signed(as_modifier(cell) if column.signed else cell)

    def schema(self, column: "Column", game: "Game") -> js.Schema:
        return js.NUMBER

    def example(self, column: "Column", game: "Game") -> Any:
        return column.default or 0


class Worked(Kind, name="formula"):
    """A formula of the character's values, and of the numbers in its own row."""

    share, numeric, worked = 1.9, True, True
    wanted = 'a number, or a formula such as "con + 2"'

    def read(self, node: Node, column: "Column", reader: CellReader) -> Cell:
        game, text = reader.game, re.sub(r"(?<=[0-9]) (?=[dD][0-9])", "", node.text())
        try:
            formula = Dice(text, node.place)
        except Failure:
            node.refuse(self.wanted)
        lists = [field.columns for field in game.fields.values()]
        row = next((columns for columns in lists if columns.get(column.id) is column), {})
        known = {*game.character_names, *(key for key, c in row.items() if c.kind.needed)}
        for name in formula.names - known:
            if match_key(name) not in game.spellings:
                if not (guess := closest(name, sorted(known))):
                    node.refuse(self.wanted)
                node.fail(f"{node.key} uses the unknown name {name}. Did you mean {guess}?")
        return formula

    def usual(self, column: "Column") -> Cell | None:
        return column.formula or column.default

    def worked_out(self, cell: Any, column: "Column", game: "Game", scope: Scope) -> Cell | None:
        if not isinstance(cell, Formula):
            return cell  # type: ignore[no-any-return]
        values = _values_for(cell, game, scope)
        if None in values.values():
            return None
        return value if isinstance(value := cell({**scope, **values}), str) else cell.rounded(value)

    def text(self, cell: Any, column: "Column", game: "Game") -> str:
        if isinstance(cell, Formula):
            return in_words(cell, game.label)
        return signed(as_modifier(cell) if column.signed else cell)

    def schema(self, column: "Column", game: "Game") -> js.Schema:
        return js.TEXT

    def example(self, column: "Column", game: "Game") -> Any:
        return 0


def _values_for(formula: Formula, game: "Game", scope: Scope) -> dict[str, Any]:
    """In a cell, a value may go by any of its names."""
    return {n: scope.get(n, scope.get(game.spellings.get(match_key(n), ""))) for n in formula.names}


class Damage(Worked, name="dice"):
    share, numeric, bare = 2.4, False, True
    wanted = 'dice such as "2d10" or "1d6 + 2". Anything more can go in a note'

    def usual(self, column: "Column") -> Cell | None:
        return column.formula

    def worked_out(self, cell: Any, column: "Column", game: "Game", scope: Scope) -> Cell | None:
        """A value that this character lacks keeps its name."""
        values = _values_for(cell, game, scope)
        for name in (name for name, value in values.items() if value is None):
            key = game.spellings.get(match_key(name))
            values[name] = DiceSum.part(game.label(key or name))
        try:
            value = cell({**scope, **values})
        except Failure:  # it can't be folded, as in max(1, 1d4 - 2), but it can be said
            return in_words(cell, lambda n: game.label(n) if n[-1] == ")" else f"({values[n]})")
        return value if isinstance(value, str) else signed(value)

    def example(self, column: "Column", game: "Game") -> Any:
        return "1d6"


class Words(Kind, name="list"):
    """With `options`, any number of those."""

    many = True

    def faults(self, column: "Column", game: "Game") -> Iterator[str]:
        yield from ()

    def figures(self, cell: tuple[str, ...] | None) -> list[Names]:
        return [Names(cell or ())]

    def read(self, node: Node, column: "Column", reader: CellReader) -> Cell:
        if options := column.options:
            parts = (part for item in node.items() for part in item._replace(loose=True).items())
            return tuple(options[part.choice(by_names(options))].name for part in parts)
        is_trait = getattr(column, "arrow", "none") != "none" or getattr(column, "effect", "")
        for item in node.items()[:100] if is_trait else ():
            if near := reader.near_rating(item.text()):
                message = f"{quoted(item.text())} is not a rating. Did you mean {near}?"
                reader.report.warn(item.place, message)
        ids = ((item.text(), reader.ids.get(match_key(item.text()), "")) for item in node.items())
        ratings = reader.game.all_ratings  # one that [labels] renames is printed by its new name
        return tuple(ratings[k].name if k in ratings and ratings[k].original else t for t, k in ids)

    def typed(self, text: str) -> list[str]:
        return split(text, ",;")

    def relabelled(self, cell: tuple[str, ...], column: "Column") -> tuple[str, ...]:
        return cell if column.options else tuple(relabelled(str(word)) for word in cell)

    def text(self, cell: tuple[str, ...], column: "Column", game: "Game") -> str:
        return ", ".join(cell)

    def schema(self, column: "Column", game: "Game") -> js.Schema:
        return js.one_or_many(js.TEXT)

    def example(self, column: "Column", game: "Game") -> Any:
        return ["..."]


class OneOf(Kind, name="choice"):
    share = 2.0

    def options(self, column: "Column", game: "Game") -> dict[str, Any]:
        return column.options

    def faults(self, column: "Column", game: "Game") -> Iterator[str]:
        if not column.options:
            yield 'kind = "choice" and options go together.'

    def read(self, node: Node, column: "Column", reader: CellReader) -> Cell:
        return node.choice(by_names(self.options(column, reader.game)))

    def figures(self, cell: str | None) -> list[Names]:
        return [Names([cell] if cell else [])]

    def effects(self, cell: str, column: "Column") -> Iterable[tuple[str, str, int]]:
        option = column.options.get(cell)
        return [(option.name, key, amount) for key, amount in option.adds.items()] if option else ()

    def text(self, cell: str, column: "Column", game: "Game") -> str:
        return str(self.options(column, game)[cell].name)

    def about(self, cell: str, column: "Column") -> str:
        return column.options[cell].about if cell in column.options else ""

    def schema(self, column: "Column", game: "Game") -> js.Schema:
        options = self.options(column, game)
        return js.one_of([option.name for option in options.values()], *by_names(options), *options)

    def example(self, column: "Column", game: "Game") -> Any:
        return next(iter(self.options(column, game)), "...")


class PoolName(OneOf, name="pool"):
    share, bare, joint = 1.8, True, " "
    faults = Kind.faults

    def options(self, column: "Column", game: "Game") -> dict[str, Any]:
        return game.pools


class RatingName(Kind, name="rating"):
    rolled = True

    def read(self, node: Node, column: "Column", reader: CellReader) -> Cell:
        return reader.skill(node)

    def text(self, cell: Skill, column: "Column", game: "Game") -> str:
        return f"{cell.name} ({cell.speciality})" if cell.speciality else cell.name

    def schema(self, column: "Column", game: "Game") -> js.Schema:
        return {**js.TEXT, "examples": [rating.name for rating in game.all_ratings.values()]}

    def example(self, column: "Column", game: "Game") -> Any:
        return next((rating.name for rating in reversed(game.all_ratings.values())), "...")


def amounts_schema(named: dict[str, Any], extra: str) -> js.Schema:
    amount = js.table({"value": js.NUMBER, extra: js.TEXT}, names={"rating": "value"})
    amount |= js.has_key("value", "rating")
    each = dict.fromkeys(named, js.any_of(js.NUMBER, amount))
    return js.any_of({"type": "string"}, js.table(each, names=by_names(named)))


class PerPool(Kind, name="per_pool"):
    share = 3.0

    def read(self, node: Node, column: "Column", reader: CellReader) -> Cell:
        if node.value in (0, "0"):
            return {}
        pools = reader.game.pools
        example = f"5 {next((pool.name for pool in pools.values()), 'Health')}"
        pairs = reader.pairs(node, by_names_and_ids(pools), "note", example)
        return {key: Amount(n, note.text() if note else "") for key, (n, note) in pairs.items()}

    def text(self, cell: dict[str, Amount], column: "Column", game: "Game") -> str:
        return ", ".join(amount.said(game.pools[key].name) for key, amount in cell.items())

    def boxes(self, cell: Any, column: "Column", game: "Game") -> dict[str, tuple[str, str]]:
        said = {key: amount.said() for key, amount in (cell or {}).items()}
        return {key: (pool.name, said.get(key, "")) for key, pool in game.pools.items()}

    def schema(self, column: "Column", game: "Game") -> js.Schema:
        return js.any_of({"const": 0}, amounts_schema(game.pools, "note"))

    def example(self, column: "Column", game: "Game") -> Any:
        return {next(iter(game.pools), "pool"): 5}
