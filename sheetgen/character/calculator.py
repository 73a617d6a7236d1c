"""Works out a game's formulas with one character's values, and shows the working."""

from typing import Any

from sheetgen.formulas.formula import Formula
from sheetgen.formulas.operations import Names
from sheetgen.formulas.sums import Money
from sheetgen.formulas.words import in_words, signed
from sheetgen.game.game import Game
from sheetgen.game.ratings import Bounded, Rating


class Calculator:
    """A game and a `scope`, which has the values that formulas may use, by name."""

    def __init__(self, game: Game, scope: dict[str, Any]) -> None:
        self.game, self.scope = game, scope

    def cap(self, rule: Bounded) -> int | None:
        """Return the most that a new character may have, before any shift."""
        always, at_first = self.number(rule.max, rule), self.number(rule.max_at_creation, rule)
        if always is None or at_first is None:
            return at_first if always is None else always
        return min(always, at_first)

    def number(self, formula: Formula | None, owner: Bounded | None = None) -> int | None:
        """Work out a whole number, or return None if there is no formula or it can't be told.

        `owner` is the rating whose formula it is, which says what `parent` means.
        """
        if formula is None:
            return None
        scope = self.scope
        if "parent" in formula.names and isinstance(owner, Rating) and owner.under in scope:
            scope = {name: scope[name] for name in formula.names if name in scope}
            scope["parent"] = self.scope[owner.under]
        return formula.whole(scope) if formula.known(scope) else None

    def working(self, formula: Formula, owner: Bounded | None = None, form: str = "{} {}") -> str:
        """Write a formula with this character's numbers in it. `form` joins a name and a value."""

        def label(name: str) -> str:
            """Return a name's words, with its value if it has one."""
            if name == "parent" and isinstance(owner, Rating) and owner.under:
                name = owner.under
            value, words = self.scope.get(name), self.game.label(name)
            if isinstance(value, tuple):
                rows = (row for row in value if row is not None)
                said = (", ".join(row) if isinstance(row, Names) else _said(row) for row in rows)
                return f"{words} ({', '.join(said) or 'none'})"
            if value is None or callable(value) or words == str(value):
                return words
            return form.format(words, _said(value))

        return in_words(formula, label)


def _said(value: Any) -> str:
    """Write a value from a scope, where any fraction is money."""
    return signed(value) if isinstance(value, int | str) else Money.of(value)
