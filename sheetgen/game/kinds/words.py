"""The kinds of field that hold words: text, lists, choices, and the names of pools and ratings."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from sheetgen.formats.nodes import Node, split
from sheetgen.formulas.operations import Names
from sheetgen.game import json_schema as js
from sheetgen.game.cells import CellReader
from sheetgen.game.columns import ColumnRules
from sheetgen.game.items import Cell, Skill
from sheetgen.game.kinds.base import OPTIONS_NEED_A_CHOICE, Kind
from sheetgen.game.record import Named, by_names
from sheetgen.game.vocabulary import Vocabulary
from sheetgen.language import relabelled
from sheetgen.names import match_key, quoted

_SPELLCHECKED_WORDS = 100  # of one list; the search for a near name is slow


class TextKind(Kind, name="text"):
    free = True

    def typed(self, text: str) -> str:
        return text

    def relabelled(self, cell: str, column: ColumnRules) -> str:
        return relabelled(cell)


class ListKind(Kind, name="list"):
    """Any words; or with `options`, any number of those."""

    many = True

    def faults(self, column: ColumnRules, game: Vocabulary) -> Iterator[str]:
        yield from ()

    def figures(self, cell: tuple[str, ...] | None) -> list[Names]:
        return [Names(cell or ())]

    def read(self, node: Node, column: ColumnRules, reader: CellReader) -> Cell:
        if options := column.options:
            # No option has a comma in it, so "head, body" is two even in a TOML file.
            parts = (part for item in node.items() for part in item._replace(loose=True).items())
            return tuple(options[part.choice(by_names(options))].name for part in parts)
        if column.names_ratings:
            for item in node.items()[:_SPELLCHECKED_WORDS]:
                if near := reader.near_rating(item.text()):
                    message = f"{quoted(item.text())} is not a rating. Did you mean {near}?"
                    reader.report.warn(item.place, message)
        return tuple(_as_printed(item.text(), reader) for item in node.items())

    def typed(self, text: str) -> list[str]:
        return split(text, ",;")

    def relabelled(self, cell: tuple[str, ...], column: ColumnRules) -> tuple[str, ...]:
        return cell if column.options else tuple(relabelled(str(word)) for word in cell)

    def text(self, cell: tuple[str, ...], column: ColumnRules, game: Vocabulary) -> str:
        return ", ".join(cell)

    def schema(self, column: ColumnRules, game: Vocabulary) -> js.Schema:
        return js.one_or_many(js.TEXT)

    def example(self, column: ColumnRules, game: Vocabulary) -> Any:
        return ["..."]


def _as_printed(word: str, reader: CellReader) -> str:
    """Return a word as typed, unless it names a rating that `[labels]` has renamed."""
    rating = reader.vocabulary.all_ratings.get(reader.ids.get(match_key(word), ""))
    return rating.name if rating and rating.original else word


class ChoiceKind(Kind, name="choice"):
    """One of the column's options. A cell is that option's id."""

    share = 2.0

    def options(self, column: ColumnRules, game: Vocabulary) -> Mapping[str, Named]:
        """Return what may be chosen, by id."""
        return column.options

    def faults(self, column: ColumnRules, game: Vocabulary) -> Iterator[str]:
        if not column.options:
            yield OPTIONS_NEED_A_CHOICE

    def read(self, node: Node, column: ColumnRules, reader: CellReader) -> Cell:
        return node.choice(by_names(self.options(column, reader.vocabulary)))

    def figures(self, cell: str | None) -> list[Names]:
        return [Names([cell] if cell else [])]

    def effects(self, cell: str, column: ColumnRules) -> Iterable[tuple[str, str, int]]:
        option = column.options.get(cell)
        return [(option.name, key, amount) for key, amount in option.adds.items()] if option else ()

    def text(self, cell: str, column: ColumnRules, game: Vocabulary) -> str:
        return str(self.options(column, game)[cell].name)

    def about(self, cell: str, column: ColumnRules) -> str:
        return column.options[cell].about if cell in column.options else ""

    def schema(self, column: ColumnRules, game: Vocabulary) -> js.Schema:
        options = self.options(column, game)
        return js.one_of([option.name for option in options.values()], *by_names(options), *options)

    def example(self, column: ColumnRules, game: Vocabulary) -> Any:
        return next(iter(self.options(column, game)), "...")


class PoolKind(ChoiceKind, name="pool"):
    """One of the game's pools, such as the one that an attack harms."""

    share, bare, joint = 1.8, True, " "
    faults = Kind.faults

    def options(self, column: ColumnRules, game: Vocabulary) -> Mapping[str, Named]:
        return game.pools


class RatingKind(Kind, name="rating"):
    """The name of a rating, such as the skill that a weapon is used with."""

    rolled = True

    def read(self, node: Node, column: ColumnRules, reader: CellReader) -> Cell:
        return reader.skill(node)

    def text(self, cell: Skill, column: ColumnRules, game: Vocabulary) -> str:
        return f"{cell.name} ({cell.speciality})" if cell.speciality else cell.name

    def schema(self, column: ColumnRules, game: Vocabulary) -> js.Schema:
        return {**js.TEXT, "examples": [rating.name for rating in game.all_ratings.values()]}

    def example(self, column: ColumnRules, game: Vocabulary) -> Any:
        names = [rating.name for rating in game.all_ratings.values()]
        return names[-1] if names else "..."  # skills come after attributes
