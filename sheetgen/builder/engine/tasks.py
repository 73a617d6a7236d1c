"""Sorts what is left to do, and what is wrong, by the step in which it can be mended."""

from collections.abc import Sequence
from typing import NamedTuple

from sheetgen.builder.engine.desk import Desk
from sheetgen.builder.engine.steps.step import CreationStep
from sheetgen.language import _


class Task(NamedTuple):
    text: str
    is_fault: bool = False  # a rule is broken, and not merely unmet so far
    rating: str = ""  # the id of the one rating that it is about
    working: str = ""  # the condition that isn't met, with the character's numbers in it


def tasks_by_step(desk: Desk, steps: Sequence[CreationStep]) -> dict[str, list[Task]]:
    """Return each step's tasks, faults first. One that names no step's key goes to the first."""
    tasks: dict[str, list[Task]] = {step.id: [] for step in steps}
    slots = desk.values.slots
    for finding in sorted(desk.progress.findings, key=lambda finding: finding.unfinished):
        groups = {slots[key].group for key in finding.keys if key in slots}
        direct = [step for step in steps if not set(finding.keys).isdisjoint(step.owns)]
        step = [*direct, *(step for step in steps if groups & set(step.owns)), steps[0]][0]
        working = desk.values.working(finding.formula) if finding.formula else ""
        task = Task(finding.message, not finding.unfinished, finding.rating, working)
        tasks[step.id].append(task)
    if not desk.keys.get("name"):
        tasks[steps[-1].id].append(Task(_("Give the character a name.")))
    return tasks
