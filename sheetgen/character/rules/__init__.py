"""The rules that a character is held to, apart from its budgets. Each yields Findings."""

from collections.abc import Iterator

from sheetgen.character.rules import choices, ratings, things
from sheetgen.character.rules.finding import Finding
from sheetgen.character.values import Values

_FOR_ALL = (ratings.missing_ratings, choices.picks_requirements)
_FOR_CHARACTERS = (
    things.missing_fields,
    choices.packages,
    ratings.limits_at_creation,
    choices.counts,
    things.field_limits,
    things.inventories,
    things.unpriced,
    ratings.caps_after_advances,
    choices.requirements,
    things.experience,
)


def findings_of(values: Values) -> Iterator[Finding]:
    """Yield all that a character breaks or lacks, but for its budgets and what it is excused."""
    character = values.character
    for rule in _FOR_ALL if character.is_npc else (*_FOR_ALL, *_FOR_CHARACTERS):
        yield from (finding for finding in rule(values) if not finding.is_waived_by(character))
