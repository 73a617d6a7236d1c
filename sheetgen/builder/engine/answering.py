"""The one function behind the page: a character and a change go in, and a screen comes out."""

from typing import Any

from sheetgen.builder.engine import exchange, finishing, screens
from sheetgen.builder.engine.desk import Action, Desk, Host, Result
from sheetgen.builder.engine.play import evening, marking
from sheetgen.builder.engine.rating_keys import keeping_points
from sheetgen.builder.engine.steps import list_actions, offers, packages, person, rating_actions
from sheetgen.builder.engine.widgets import Change, for_page
from sheetgen.builder.engine.work import Work
from sheetgen.problems import Failure

# Going back to one of these may move the bases of ratings that already have points in them.
_CREATION: dict[str, Action] = {
    **rating_actions.ACTIONS,
    **offers.ACTIONS,
    **packages.ACTIONS,
    **list_actions.ACTIONS,
    **person.ACTIONS,
}
_OTHERS: dict[str, Action] = {
    **finishing.ACTIONS,
    **exchange.ACTIONS,
    **marking.ACTIONS,
    **evening.ACTIONS,
}


def answer(host: Host, question: dict[str, Any]) -> dict[str, Any]:
    """Return what the page is to keep, draw and say. Call it while speaking the table's language.

    The question has the `work` that the last answer gave, or none for a new character; any
    `change` to make to it; and the `screen` to draw. The page keeps all the state.
    """
    kept, change = question.get("work"), question.get("change")
    desk = Desk(host, Work.from_page(kept) if kept else exchange.new_work(host))
    screen, refusal = str(question.get("screen", "")), []
    try:
        result = carry_out(desk, change) if change else Result(desk)
        view = screens.view_of(result.desk, result.screen or screen)
    except Failure as failure:
        result, refusal = Result(desk), [problem.message for problem in failure.problems]
        view = screens.view_or_faults(desk, screen)
    parts = {
        "work": result.desk.work.for_page(),
        "view": for_page(view),
        "said": list(result.said),
        "refusal": refusal,
        "dialog": for_page(result.dialog),
        "download": result.download,
        "saved_as": result.saved_as,
        "same_as": result.same_as,
        "is_edit": result.desk.work.differs_from(desk.work),
    }
    return {name: part for name, part in parts.items() if part}


def carry_out(desk: Desk, change: Change) -> Result:
    """Make a change. One that would leave keys which can't be read is refused, with the reason."""
    name = change["do"]
    result = (desk.host.actions.get(name) or _CREATION.get(name) or _OTHERS[name])(desk, change)
    if result.desk.keys is desk.keys:
        return result
    if name in _CREATION:
        result = result._replace(desk=keeping_points(desk, result.desk))
    if result.desk.misreadings:
        raise Failure(*result.desk.misreadings)
    return result
