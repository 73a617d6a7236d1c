"""Lets sheetgen choose what the player hasn't: for the whole character, or for one step."""

from collections.abc import Iterator, Sequence

from sheetgen.builder.engine.desk import Desk, Result, refuse
from sheetgen.builder.engine.keys import names_of, value_of, with_value
from sheetgen.builder.engine.steps.order import steps_of
from sheetgen.builder.engine.steps.packages import packages_on_offer, taken_from
from sheetgen.builder.engine.steps.step import REVIEW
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
    """Finish one step, and those before it that are unfinished, since it may rest on them."""
    finished, steps = desk.with_keys(_finished(desk)), steps_of(desk)
    done = {key for key, tasks in tasks_by_step(desk, steps).items() if not tasks}
    keys = desk.keys
    for step in steps_of(finished):  # which may have more, within an option that was just chosen
        if step.id == change["step"] or step.id not in done:
            for names in _names_of_keys(desk.game, step.owns):
                keys = with_value(keys, names, value_of(finished.keys, names))
        if step.id == change["step"]:
            break
    if keys == desk.keys:
        refuse(_("There is nothing here to choose for you."))
    return Result(desk.with_keys(keys))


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
