"""Lets sheetgen choose what the player hasn't: for the whole character, or for one step."""

from sheetgen.builder.engine.desk import Desk, Result, refuse
from sheetgen.builder.engine.steps.order import steps_of
from sheetgen.builder.engine.tasks import tasks_by_step
from sheetgen.builder.engine.widgets import Change
from sheetgen.formats.links import Keys, as_json
from sheetgen.language import _
from sheetgen.names import match_key
from sheetgen.problems import Failure, Place, Problem

REVIEW = "-review"  # the screen after the last step


def finish_character(desk: Desk, _change: Change) -> Result:
    """Make the character legal, keeping all that has been chosen."""
    said = _("Finished. Change whatever you like, or undo it.")
    return Result(desk.with_keys(_finished(desk)), (said,), screen=REVIEW)


def finish_step(desk: Desk, change: Change) -> Result:
    """Finish one step, and those before it that are unfinished, since it may rest on them."""
    finished = desk.with_keys(_finished(desk))
    tasks, started = tasks_by_step(desk, steps_of(desk)), {step.id for step in steps_of(desk)}
    wanted: set[str] = set()
    for step in steps_of(finished):
        if step.id == change["step"] or tasks.get(step.id) or step.id not in started:
            wanted.update(map(match_key, (*step.owns, step.name)))
        if step.id == change["step"]:
            break
    keys = desk.keys | {k: value for k, value in finished.keys.items() if match_key(k) in wanted}
    if keys == desk.keys:
        refuse(_("There is nothing here to choose for you."))
    return Result(desk.with_keys(keys))


def _finished(desk: Desk) -> Keys:
    from sheetgen.load.new.finishing import finish  # a browser starts sooner without it

    keys = {key: value for key, value in desk.keys.items() if key != "portrait"}
    portrait = {key: value for key, value in desk.keys.items() if key == "portrait"}
    try:
        return as_json(finish(desk.game, keys, desk.host.random)) | portrait
    except Failure as failure:
        first = Problem(Place(""), _("Mend this first:"))
        raise Failure(first, *failure.problems) from None


ACTIONS = {"finish": finish_character, "finish_step": finish_step}
