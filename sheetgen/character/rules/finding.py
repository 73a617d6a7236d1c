"""A rule that a character breaks, or has yet to meet."""

from dataclasses import field

from sheetgen.character.character import Character
from sheetgen.character.values import Values
from sheetgen.formulas.formula import Formula
from sheetgen.game.ratings import Bounded
from sheetgen.game.record import record
from sheetgen.problems import Place


@record
class Finding:
    place: Place
    report: str  # for the terminal: its cause, and how to mend the file
    brief: str = ""  # for a player, in the table's language, if `report` won't do
    unfinished: bool = False  # it needs only something more to be done, and nothing undone
    keys: tuple[str, ...] = ()  # the ids of the groups, packages, lists and values that it is about
    rule: str = ""  # an exception may waive it by this,
    rating: str = ""  # or by this
    formula: Formula | None = None  # the condition that isn't met
    fix: dict[str, int] = field(default_factory=dict)  # the values that `report` advises, by rating

    @property
    def message(self) -> str:
        """Return the words for someone who doesn't see the character's file."""
        return self.brief or self.report

    @property
    def subject(self) -> tuple[object, ...]:
        """Return what stays the same about it while a character's numbers change."""
        return self.rule, self.rating, self.keys, self.formula, self.unfinished

    def is_waived_by(self, character: Character) -> bool:
        return character.waives(rule=self.rule, rating=self.rating)


def who(character: Character) -> str:
    """Return the subject of a sentence about a character, which may have no name yet."""
    return character.name or "This one"


def limit_in_words(values: Values, formula: Formula, owner: Bounded | None, noun: str) -> str:
    """Say a limit and where it comes from: "the maximum of 18", or "Body (40)"."""
    number = values.number(formula, owner)
    if not formula.names:
        return f"the {noun} of {number}"
    text = values.working(formula, owner, "{} ({})")
    return text if text.endswith(f" ({number})") else f"the {noun} of {number} ({text})"
