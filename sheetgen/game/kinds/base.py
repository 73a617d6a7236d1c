"""What every kind of field can do, and the list of all kinds."""

from collections.abc import Iterable, Iterator
from typing import Any

from sheetgen.formats.nodes import Node
from sheetgen.formulas.formula import Scope
from sheetgen.game import json_schema as js
from sheetgen.game.cells import CellReader, number_or_text
from sheetgen.game.columns import ColumnRules
from sheetgen.game.items import Cell
from sheetgen.game.vocabulary import Vocabulary

KINDS: dict[str, "Kind"] = {}
OPTIONS_NEED_A_CHOICE = 'kind = "choice" and options go together.'


class Kind(str):
    """What every kind starts from. An instance is the kind's name in game.toml.

    `class Flag(Kind, name="flag")` is all that it takes to list a new one.
    """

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
        """Return the kind that game.toml names."""
        return KINDS[node.choice({name: name for name in KINDS})]

    def faults(self, column: ColumnRules, game: Vocabulary) -> Iterator[str]:
        """Yield a message for each mistake in how the game defines the column."""
        if column.options:
            yield OPTIONS_NEED_A_CHOICE

    def read(self, node: Node, column: ColumnRules, reader: CellReader) -> Cell:
        """Read one cell from a user's file."""
        return "\n".join(" ".join(line.split()) for line in node.prose().split("\n"))

    def typed(self, text: str) -> Any:
        """Turn what a player typed into a form or a spreadsheet into a value for a TOML file."""
        return number_or_text(text)

    def relabelled(self, cell: Any, column: ColumnRules) -> Any:
        """Return a cell from game.toml with its words translated or renamed by the campaign."""
        return cell

    def usual(self, column: ColumnRules) -> Cell | None:
        """Return what a cell holds if it is left out."""
        return None

    def figures(self, cell: Any) -> list[Any] | None:
        """Return what a cell gives to formulas, or None if this kind gives them nothing."""
        return None

    @property
    def is_in_formulas(self) -> bool:
        """Tell whether formulas may use cells of this kind."""
        return self.figures(None) is not None

    def effects(self, cell: Any, column: ColumnRules) -> Iterable[tuple[str, str, int]]:
        """Return the source, the target and the amount of each effect that a cell has."""
        return ()

    def worked_out(
        self, cell: Any, column: ColumnRules, game: Vocabulary, scope: Scope
    ) -> Cell | None:
        """Return a cell with a character's values put in, or None if it lacks one of them."""
        return cell  # type: ignore[no-any-return]

    def text(self, cell: Any, column: ColumnRules, game: Vocabulary) -> str:
        """Return a cell as it is printed."""
        return str(cell)

    def about(self, cell: Any, column: ColumnRules) -> str:
        """Return what the game says of this value."""
        return ""

    def boxes(self, cell: Any, column: ColumnRules, game: Vocabulary) -> dict[str, tuple[str, str]]:
        """Return the label and the text of each box that a cell takes on a sheet.

        Each key is added to the cell's own name, to name that box's field in a PDF form. Most
        cells take one box, whose key is "".
        """
        return {"": (column.name, "" if cell is None else self.text(cell, column, game))}

    def schema(self, column: ColumnRules, game: Vocabulary) -> js.Schema:
        """Return the JSON Schema of what `read` accepts."""
        return js.PROSE

    def example(self, column: ColumnRules, game: Vocabulary) -> Any:
        """Return a value that a starter file may show."""
        return "..."
