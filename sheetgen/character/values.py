"""Every rating and derived value of a character, at creation and now."""

from collections import Counter
from typing import Any

from sheetgen.character.character import Character
from sheetgen.formulas.formula import Formula
from sheetgen.formulas.words import in_words, signed
from sheetgen.game.game import Bounded, Game, Rating
from sheetgen.game.hits import parts_of


class Values:
    """A value that can't be worked out, because something it needs is missing, is left out."""

    def __init__(self, game: Game, character: Character, *, advanced: bool = False) -> None:
        self.game, self.character = game, character
        self.scope: dict[str, Any] = {**game.shared, **self._from_fields()}
        self.scope |= {key: rated.value for key, rated in character.ratings.items()}
        self.scope |= character.stated
        self._fill()
        self.gains: Counter[str] = Counter()
        if advanced and character.advances:
            for advance in character.advances:
                self.gains[advance.rating] += advance.gain
            self.scope = {
                key: value + self.gains[key] if key in self.gains else value
                for key, value in self.scope.items()
                if key not in game.derived
            }
            self._fill()

    def _from_fields(self) -> dict[str, Any]:
        scope: dict[str, Any] = {}
        for field in self.game.fields.values():
            if field.id in self.character.unread:
                continue
            if isinstance(number := self.character.cells.get(field.id, field.default), int):
                scope[field.id] = number
            things = self.character.things.get(field.id, ())
            for key, column in field.columns.items():
                scope[f"{field.id}.{key}"] = tuple(
                    [part.value for thing in things for part in parts_of(thing).values()]
                    if column.kind == "parts"
                    else [thing.numbers.get(key, 0) for thing in things]
                )
                if field.single and column.kind == "number":
                    scope[f"{field.id}.{key}"] = sum(scope[f"{field.id}.{key}"])
        return scope

    def _fill(self) -> None:
        for key in self.game.value_order:
            if key in self.scope or key in self.character.unread:
                continue
            if derived := self.game.derived.get(key):
                if derived.formula.known(self.scope):
                    self.scope[key] = derived.formula(self.scope)
                continue
            rating = self.game.all_ratings[key]
            value = self.character.base
            if value is None and rating.group not in self.character.unread:
                value = self.number(rating.base, rating)
            if value is not None:
                self.scope[key] = value

    def rule_for(self, key: str) -> Bounded:
        rated = self.character.ratings.get(key)
        if rated and not rated.kind:
            return self.game.ratings[rated.group]
        return self.game.all_ratings[rated.kind if rated else key]

    def number(self, formula: Formula | None, owner: Bounded | None = None) -> int | None:
        if formula is None:
            return None
        scope = self.scope
        if "parent" in formula.names and isinstance(owner, Rating) and owner.under in scope:
            scope = {name: scope[name] for name in formula.names if name in scope}
            scope["parent"] = self.scope[owner.under]
        return formula.whole(scope) if formula.known(scope) else None

    def working(self, formula: Formula, owner: Bounded | None = None, form: str = "{} {}") -> str:
        """The formula with this character's numbers in it."""

        def label(name: str) -> str:
            if name == "parent" and isinstance(owner, Rating) and owner.under:
                name = owner.under
            value = self.scope.get(name)
            if isinstance(value, tuple):
                return f"{self.game.label(name)} ({', '.join(map(signed, value)) or 'none'})"
            if value is None or name in self.game.shared:
                return self.game.label(name)
            return form.format(self.game.label(name), signed(value))

        return in_words(formula, label)


def values_from(game: Game, given: dict[str, int | str]) -> dict[str, Any]:
    """All that can be worked out from a few values."""
    return Values(game, Character(name="", place=game.place, stated=given)).scope
