"""What a column of a field says about its cells, apart from their kind."""

from dataclasses import field

from sheetgen.formulas.formula import Formula
from sheetgen.game.record import Named, Ref, record


@record
class Answer(Named):
    """One option of a choice."""

    adds: dict[Ref, int] = field(default_factory=dict)


@record
class ColumnRules(Named):
    """The keys of a column that its kind reads. `fields.Column` adds the kind itself."""

    default: int | None = None
    min: Formula | None = None
    max: Formula | None = None
    options: dict[str, Answer] = field(default_factory=dict)
    formula: Formula | None = None
    signed: bool = False
    check: Ref | None = None  # its number is a target on this check
    when_stowed: bool = False  # formulas see it even while its thing is stowed, as with a weight

    @property
    def names_ratings(self) -> bool:
        """Tell whether its words are likely to be ratings, as an NPC's strengths are."""
        return False
