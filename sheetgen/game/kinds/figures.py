"""The kinds of field that hold figures: numbers, money, formulas and dice."""

import re
from fractions import Fraction
from typing import Any

from sheetgen.formats.nodes import Node
from sheetgen.formulas.dice import Dice, with_d_for_dice
from sheetgen.formulas.formula import Formula, Scope
from sheetgen.formulas.sums import DiceSum, Money, Number
from sheetgen.formulas.words import as_modifier, in_words, signed
from sheetgen.game import json_schema as js
from sheetgen.game.cells import CellReader, as_typed, number_or_text
from sheetgen.game.columns import ColumnRules
from sheetgen.game.items import Cell
from sheetgen.game.kinds.base import Kind
from sheetgen.game.vocabulary import Vocabulary
from sheetgen.language import decimal_mark
from sheetgen.names import closest, match_key
from sheetgen.problems import Failure

_MONEY = r"[-+−]?(?:[0-9]{1,9}(?:[.,][0-9]{1,2})?|[.,][0-9]{1,2})"
# Nobody divides by dice, so in "4d6/2d6/1d6" each stroke starts another choice of dice.
_BETWEEN_CHOICES = re.compile(r"/(?= *[0-9]*[dD][0-9%])(?![^()]*\))")


def _figure_text(cell: Any, column: ColumnRules, game: Vocabulary) -> str:
    """Return a figure as it is printed: as a modifier, a percentage to roll under, or plainly."""
    text = signed(as_modifier(cell) if column.signed else cell)
    if column.check and isinstance(cell, int) and game.checks[column.check].is_percentile:
        return f"{text}%"
    return text


class NumberKind(Kind, name="number"):
    share, numeric, needed = 1.9, True, True

    def read(self, node: Node, column: ColumnRules, reader: CellReader) -> Cell:
        return as_typed(node)

    def usual(self, column: ColumnRules) -> Cell | None:
        return column.default

    def figures(self, cell: int | None) -> list[int]:
        return [] if cell is None else [cell]

    def text(self, cell: int, column: ColumnRules, game: Vocabulary) -> str:
        return _figure_text(cell, column, game)

    def schema(self, column: ColumnRules, game: Vocabulary) -> js.Schema:
        return js.NUMBER

    def example(self, column: ColumnRules, game: Vocabulary) -> Any:
        return column.default or 0


class MoneyKind(Kind, name="money"):
    """A number that may have hundredths."""

    share, numeric, needed = 2.2, True, True

    def read(self, node: Node, column: ColumnRules, reader: CellReader) -> Cell:
        text = str(node.value) if type(node.value) in (int, float) else node.text()
        if not re.fullmatch(_MONEY, text):
            node.refuse("a sum with two decimals at most, such as 12 or 0.25")
        return Money.of(Fraction(text.replace(",", ".").replace("−", "-")))

    def typed(self, text: str) -> Any:
        if re.fullmatch(r"[0-9]{1,9}[.,][0-9]{1,2}", text):
            return float(text.replace(",", "."))
        return number_or_text(text)

    def usual(self, column: ColumnRules) -> Cell | None:
        return None if column.default is None else Money.of(column.default)

    def figures(self, cell: Money | None) -> list[Number]:
        return [] if cell is None else [cell.amount]

    def text(self, cell: Money, column: ColumnRules, game: Vocabulary) -> str:
        return cell.replace(".", decimal_mark())

    def schema(self, column: ColumnRules, game: Vocabulary) -> js.Schema:
        return {"type": ["number", "string"], "pattern": f"^({_MONEY})?$"}

    def example(self, column: ColumnRules, game: Vocabulary) -> Any:
        return column.default or 0


class FormulaKind(Kind, name="formula"):
    """A formula of the character's values, and of the numbers in its own row."""

    share, numeric, worked = 1.9, True, True
    wanted = 'a number, or a formula such as "con + 2"'

    def read(self, node: Node, column: ColumnRules, reader: CellReader) -> Cell:
        """Read a formula, all of whose names are the game's or its own row's."""
        game = reader.vocabulary
        text = re.sub(r"(?<=[0-9]) (?=[dD][0-9])", "", with_d_for_dice(node.text()))  # 2 d6
        try:
            formula = Dice(text.removesuffix("%") if column.check else text, node.place)
        except Failure:
            node.refuse(self.wanted)
        known = game.names_for_cells(column) if formula.names else set()
        for name in sorted(formula.names - known):
            if match_key(name) in game.spellings:
                continue
            if guess := closest(name, sorted(known)):
                node.fail(f"{node.key} uses the unknown name {name}. Did you mean {guess}?")
            node.refuse(self.wanted)
        return formula

    def usual(self, column: ColumnRules) -> Cell | None:
        return column.formula or column.default

    def worked_out(
        self, cell: Any, column: ColumnRules, game: Vocabulary, scope: Scope
    ) -> Cell | None:
        if not isinstance(cell, Formula):
            return cell  # type: ignore[no-any-return]
        values = _values_for(cell, game, scope)
        if any(value is None for value in values.values()):
            return None
        value = cell({**scope, **values})
        return value if isinstance(value, str) else cell.rounded(value)

    def text(self, cell: Any, column: ColumnRules, game: Vocabulary) -> str:
        if isinstance(cell, Formula):
            return in_words(cell, game.label)
        return _figure_text(cell, column, game)

    def schema(self, column: ColumnRules, game: Vocabulary) -> js.Schema:
        return js.TEXT

    def example(self, column: ColumnRules, game: Vocabulary) -> Any:
        return 0


def _values_for(formula: Formula, game: Vocabulary, scope: Scope) -> dict[str, Any]:
    """Return the value of each name in a cell, or None. There, any of a value's names will do."""
    values = {}
    for name in formula.names:
        key = name if name in scope else game.spellings.get(match_key(name), "")
        values[name] = scope.get(key)
    return values


class DiceKind(FormulaKind, name="dice"):
    """Dice, which may name values; or several choices of them, as in `4d6 / 2d6 / 1d6`."""

    share, numeric, bare = 2.4, False, True
    wanted = 'dice such as "2d10" or "1d6 + 2". Anything more can go in a note'

    def usual(self, column: ColumnRules) -> Cell | None:
        return column.formula

    def worked_out(
        self, cell: Any, column: ColumnRules, game: Vocabulary, scope: Scope
    ) -> Cell | None:
        return " / ".join(_folded(dice, game, scope) for dice in _choices_of(cell))

    def text(self, cell: Any, column: ColumnRules, game: Vocabulary) -> str:
        if isinstance(cell, Formula):
            return " / ".join(in_words(dice, game.label) for dice in _choices_of(cell))
        return super().text(cell, column, game)

    def example(self, column: ColumnRules, game: Vocabulary) -> Any:
        return "1d6"


def _choices_of(dice: Formula) -> list[Formula]:
    """Return each choice of dice in a cell. Most cells have one."""
    texts = _BETWEEN_CHOICES.split(dice.text)
    return [Dice(text, dice.place) for text in texts] if len(texts) > 1 else [dice]


def _folded(dice: Formula, game: Vocabulary, scope: Scope) -> str:
    """Return dice with a character's values put in. A value that it lacks keeps its name."""
    values = _values_for(dice, game, scope)
    for name, value in values.items():
        if value is None:
            values[name] = DiceSum.part(game.label(game.spellings.get(match_key(name), name)))

    def label(name: str) -> str:
        return game.label(name) if name.endswith("()") else f"({values[name]})"

    try:
        result = dice({**scope, **values})
    except Failure:  # it can't be folded, as in max(1, 1d4 - 2), but it can be said
        return in_words(dice, label)
    return result if isinstance(result, str) else signed(result)
