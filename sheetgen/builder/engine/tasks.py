"""Sorts what is left to do, and what is wrong, by the step in which it can be mended."""

from collections.abc import Sequence
from typing import NamedTuple

from sheetgen.builder.engine.desk import Desk
from sheetgen.builder.engine.steps.step import CreationStep
from sheetgen.character.rules.finding import Finding
from sheetgen.language import _


class Task(NamedTuple):
    text: str
    is_fault: bool = False  # a rule is broken, and not merely unmet so far
    rating: str = ""  # the id of the one rating that it is about
    working: str = ""  # the condition that isn't met, with the character's numbers in it


def tasks_by_step(desk: Desk, steps: Sequence[CreationStep]) -> dict[str, list[Task]]:
    """Return each step's tasks, faults first."""
    tasks: dict[str, list[Task]] = {step.id: [] for step in steps}
    for finding in sorted(desk.progress.findings, key=lambda finding: finding.unfinished):
        tasks[_step_about(desk, finding.keys, steps).id] += tasks_for(desk, finding)
    if not desk.keys.get("name"):
        tasks[steps[-1].id].append(Task(_("Give the character a name.")))
    return tasks


def tasks_for(desk: Desk, finding: Finding) -> list[Task]:
    """Return a finding as a task; or, if it has only a long report, each rating to be lowered."""
    values, lowerings = desk.values, []
    for key, most in () if finding.brief or finding.unfinished else finding.fix.items():
        if most < values.ratings.get(key, most):
            text = f"{values.slots[key].name}: {_('At most {high}.', high=most)}"
            lowerings.append(Task(text, is_fault=True, rating=key))
    working = values.working(finding.formula) if finding.formula else ""
    return lowerings or [Task(finding.message, not finding.unfinished, finding.rating, working)]


def _step_about(desk: Desk, keys: Sequence[str], steps: Sequence[CreationStep]) -> CreationStep:
    """Return the first step that sets one of these keys, or else one of these ratings."""
    slots = desk.values.slots
    groups = [slots[key].group for key in keys if key in slots]
    for wanted in (keys, groups):
        for step in steps:
            if any(key in step.owns for key in wanted):
                return step
    return steps[0]
