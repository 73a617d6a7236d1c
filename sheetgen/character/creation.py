"""Checks a character against its game's rules, for the terminal. Each fault gives one problem."""

from collections.abc import Iterator

from sheetgen.character.character import Character
from sheetgen.character.findings import all_findings
from sheetgen.character.omissions import speciality_warnings, unworked_warnings
from sheetgen.character.rules.finding import Finding
from sheetgen.character.stats import work_out
from sheetgen.character.trials import Trial
from sheetgen.character.values import Values, at_creation
from sheetgen.game.game import Game
from sheetgen.names import quoted
from sheetgen.problems import Problem


def broken_rules(game: Game, character: Character) -> list[Problem]:
    """Return a character's warnings, and an error for each rule that it breaks or has to meet."""
    values = at_creation(game, character)
    findings = all_findings(Trial(values))
    problems = [*unworked_warnings(values), *speciality_warnings(values)]
    problems += _overfull_pools(game, character)
    can_have_exceptions = not character.is_npc and not character.is_row
    waivable = [f for f in findings if (f.rule or f.rating) and can_have_exceptions]
    first = min(waivable, key=lambda each: (each.unfinished, each.place.line), default=None)
    for finding in findings:
        message = finding.report
        if finding is first:  # once is enough to show how
            message += " " + _how_to_waive(values, finding)
        problems.append(
            Problem(finding.place, message, draftable=True, unfinished=finding.unfinished)
        )
    return problems


def _how_to_waive(values: Values, finding: Finding) -> str:
    """Say how to write the exception that would allow what a finding is about."""
    line = f'rule = "{finding.rule}"'
    if finding.rating:
        line = f"rating = {quoted(values.slots[finding.rating].name)}"
    return f"To allow it, add [[exceptions]] with {line} and a reason."


def _overfull_pools(game: Game, character: Character) -> Iterator[Problem]:
    """Warn of each present value that is more than its pool can hold."""
    if not character.current or character.unread:
        return
    for key, pool in work_out(game, character).pools.items():
        left = character.current.get(key)
        if isinstance(left, int) and left > pool.most:
            limit = f"its {'full' if pool.most == pool.full else 'maximum of'} {pool.most}"
            message = f"{pool.name} is now {left}, above {limit}, and so counts as {pool.most}."
            yield Problem(character.place_of("current"), f"{message} Lower it.", "warning")
