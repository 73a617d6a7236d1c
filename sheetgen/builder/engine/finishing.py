"""Lets sheetgen choose what the player hasn't: for the whole character, or for one step."""

from collections.abc import Iterator, Sequence

from sheetgen.builder.engine.desk import Desk, Result
from sheetgen.builder.engine.keys import names_of, value_of, with_value
from sheetgen.builder.engine.steps.order import steps_of
from sheetgen.builder.engine.steps.packages import PackageStep, packages_on_offer, taken_from
from sheetgen.builder.engine.steps.step import REVIEW, CreationStep
from sheetgen.builder.engine.tasks import tasks_by_step
from sheetgen.builder.engine.widgets import Change
from sheetgen.formats.links import Keys, as_json
from sheetgen.game.game import Game
from sheetgen.game.record import Named
from sheetgen.language import _
from sheetgen.problems import Failure, Place, Problem


def finish_character(desk: Desk, _change: Change) -> Result:
    """Make the character legal, keeping all that has been chosen."""
    said = _("Finished. Change whatever you like, or undo it.")
    return Result(desk.with_keys(_finished(desk)), (said,), screen=REVIEW)


def finish_step(desk: Desk, change: Change) -> Result:
    """Finish one step, and of the unfinished ones before it, those that it rests on."""
    finished = desk.with_keys(_finished(desk))
    done = {key for key, tasks in tasks_by_step(desk, steps_of(desk)).items() if not tasks}
    steps = steps_of(finished)  # which may be more, within an option that was just chosen
    index = [step.id for step in steps].index(change["step"])
    step, undone = steps[index], [each for each in steps[:index] if each.id not in done]
    after = _with_steps(desk, finished, [*(e for e in undone if _rests_on(step, e)), step])
    if after.misreadings or len(after.progress.broken) > len(desk.progress.broken):
        after = _with_steps(desk, finished, [*undone, step])  # as when a weapon names a speciality
    if after.keys == desk.keys:
        return Result(desk, (_("There is nothing here to choose for you."),))
    return Result(after)


def _rests_on(step: CreationStep, earlier: CreationStep) -> bool:
    """Say whether a step has ratings whose points, bases or limits may come from an earlier one."""
    game = step.game
    groups = [game.ratings[key] for key in step.owns if key in game.ratings]
    if isinstance(earlier, PackageStep):
        return bool(groups)
    rules = [rule for group in groups for rule in (group, *group.list.values())]
    formulas = (formula for rule in rules for formula in (rule.base, *rule.bounds) if formula)
    names = {name for formula in formulas for name in formula.names}
    names.update(rating.under or "" for group in groups for rating in group.list.values())
    return any(game.all_ratings[name].group in earlier.owns for name in names & {*game.all_ratings})


def _with_steps(desk: Desk, finished: Desk, steps: Sequence[CreationStep]) -> Desk:
    """Return a character with what a finished one has in some steps."""
    keys = desk.keys
    for names in _names_of_keys(desk.game, [key for step in steps for key in step.owns]):
        keys = with_value(keys, names, value_of(finished.keys, names))
    return desk.with_keys(keys)


def _names_of_keys(game: Game, ids: Sequence[str]) -> Iterator[list[str]]:
    """Yield the names of each key in which a file may hold what these ids stand for."""
    records: dict[str, Named] = {**game.ratings, **game.picks, **game.fields}
    records |= {package.id: package for package in game.all_packages}
    for key in ids:
        yield names_of(records[key]) if key in records else [key]
        if key in game.ratings and game.ratings[key].plain_keys:
            yield from map(names_of, game.ratings[key].list.values())


def _finished(desk: Desk) -> Keys:
    """Return the keys of a legal character that has all that this one has."""
    from sheetgen.load.new.finishing import finish  # a browser starts sooner without it

    keys = {key: value for key, value in desk.keys.items() if key != "portrait"}
    portrait = {key: value for key, value in desk.keys.items() if key == "portrait"}
    for package in packages_on_offer(desk):  # a default has been shown as chosen, and so stays
        options = [option.original or option.name for option in taken_from(desk, package)]
        if options and not value_of(keys, names_of(package)):
            keys[package.id] = options[0] if package.count == 1 else options
    try:
        return as_json(finish(desk.game, keys, desk.host.random)) | portrait
    except Failure as failure:
        first = Problem(Place(""), _("Mend this first:"))
        raise Failure(first, *failure.problems) from None


ACTIONS = {"finish": finish_character, "finish_step": finish_step}
