"""The party's page: all of a game's characters side by side, for the end of an evening.

Its work is each character's own work, by its file. Nothing is written until it is all saved.
"""

import datetime
from typing import Any

from sheetgen.builder.engine.answering import carry_out
from sheetgen.builder.engine.desk import Desk, Result
from sheetgen.builder.engine.play import evening
from sheetgen.builder.engine.play.frames import marked_blocks
from sheetgen.builder.engine.summary import name_plate
from sheetgen.builder.engine.widgets import Block, Button, Change, Panel, Paragraph, View, for_page
from sheetgen.builder.engine.work import Work
from sheetgen.builder.server.campaign import Campaign, file_query
from sheetgen.builder.server.saving import desk_of, host_for, merge, refreshed
from sheetgen.character.advancing import improvable
from sheetgen.describe import wording
from sheetgen.game.game import Game
from sheetgen.language import _, ngettext
from sheetgen.load.editing.changes import with_advances
from sheetgen.load.editing.present_values import change_in_words, present_values
from sheetgen.problems import Failure, Problem, Report

Party = dict[str, Desk]  # by each character's path


def answer(campaign: Campaign, game: Game, question: dict[str, Any]) -> dict[str, Any]:
    """Answer the party's page, as `engine.answering.answer` does the builder's."""
    report, change = Report(), question.get("change")
    kept = question.get("work") or {}
    if change and change["do"] == "undo":
        kept, change = change["value"] or {}, None
    party = _gather(campaign, game, kept, report)
    said: dict[str, Any] = {}
    try:
        if change and change["do"] == "save":
            merge(campaign, {path: _logged(desk).work for path, desk in _unsaved(party).items()})
            said = {"said": [_("Saved")], "saved_as": "#"}
        if change and change["do"] in ("save", "reload"):
            party = _gather(campaign, game, {}, Report())
        elif change:
            party, said = _changed(party, change)
    except Failure as failure:
        said = {"refusal": [problem.message for problem in failure.problems]}
    work = {path: desk.work.for_page() for path, desk in party.items() if _is_touched(desk.work)}
    view = _view(campaign, game, party, report)
    return {"work": work, "view": view, "is_edit": bool(change) and work != kept, **said}


def _gather(campaign: Campaign, game: Game, kept: dict[str, Any], report: Report) -> Party:
    """Return the game's characters: each as the page left it, or else as its file has it."""
    party = {}
    for member in campaign.members(report):
        if member.game.id != game.id:
            continue
        try:
            party[member.path] = desk_of(campaign, member)
        except Failure as failure:
            report.extend(_named(member.path, failure))
        if member.path in kept:
            work = refreshed(campaign, Work.from_page(kept[member.path]))
            party[member.path] = Desk(host_for(campaign, game), work)
    return party


def _is_touched(work: Work) -> bool:
    return work.keys != work.opened or bool(work.marked)


def _unsaved(party: Party) -> Party:
    return {path: desk for path, desk in party.items() if desk.keys != desk.work.opened}


def _named(name: str, failure: Failure) -> list[Problem]:
    return [each._replace(message=f"{name}: {each.message}") for each in failure.problems]


def _changed(party: Party, change: Change) -> tuple[Party, dict[str, Any]]:
    """Make a change to the member that it names, or else to all who are active, or to none."""
    active = [path for path, desk in party.items() if not desk.character.status]
    results: dict[str, Result] = {}
    for path in [change["member"]] if "member" in change else active:
        try:
            results[path] = carry_out(party[path], change)
        except Failure as failure:
            raise Failure(*_named(party[path].name, failure)) from None
    lines = [f"{r.desk.name}: {', '.join(r.said)}" for r in results.values() if r.said]
    dialog = next((for_page(result.dialog) for result in results.values() if result.dialog), None)
    said = {key: value for key, value in {"said": lines, "dialog": dialog}.items() if value}
    return party | {path: result.desk for path, result in results.items()}, said


def _logged(desk: Desk) -> Desk:
    """Return a character with one line of history for all that was marked on it this evening."""
    before = present_values(desk.with_keys(desk.work.opened).stats)
    now = (value for value in present_values(desk.stats).values() if value.key in before)
    words = [change_in_words(before[v.key], v.now) for v in now if v.now != before[v.key].now]
    entry = {"date": datetime.date.today().isoformat(), "event": ", ".join(words)}
    return desk.with_keys(with_advances(desk.keys, [entry])) if words else desk


def _view(campaign: Campaign, game: Game, party: Party, report: Report) -> dict[str, Any]:
    """Return the screen, as JSON's values. Each member's controls name that member."""
    everyone: list[Block] = [evening.experience_form(game), *evening.rest_buttons(game)]
    members = sorted(party, key=lambda path: bool(party[path].character.status))
    count = len(_unsaved(party))
    footer = [Button(_("Save"), {"do": "save"}, look="main", off="" if count else _("Saved"))]
    if count:
        footer.insert(0, Button(_("Drop my changes"), {"do": "reload"}))
    blocks: list[Block] = [Paragraph(str(problem), "wrong") for problem in report.in_order()]
    blocks += [Panel("everyone", "toolbar", everyone, _("Everyone")), Panel("members", "party", [])]
    status = ngettext("{count} character to save", "{count} characters to save", count)
    view: dict[str, Any] = for_page(
        View(
            "",
            campaign.home.name,
            _("The party"),
            blocks,
            about=_("Mark what happened this evening. No file changes until you save."),
            layout="party",
            status=status if count else "",
            footer=footer,
        )
    )
    panels = [_of_member(for_page(_member_panel(party[path])), path) for path in members]
    view["blocks"][-1]["blocks"] = panels
    return view


def _member_panel(desk: Desk) -> Panel:
    """Return one character: what is marked on it, and folds for all else that may have happened."""
    stats, path = desk.stats, desk.work.path
    blocks: list[Block] = [name_plate(desk)]
    if not desk.character.status:
        if stats.experience:
            name = desk.game.experience.name if desk.game.experience else _("Experience")
            blocks.append(
                Paragraph(_("{name}: {count} left", name=name, count=stats.experience.left))
            )
        blocks.append(Panel("marked", "list", marked_blocks(desk)))
        if lines := improvable(stats):
            chips = [_mark_chip(desk, line.id, f"{line.name} {line.value}") for line in lines]
            rolling = [Panel("chips", "buttons", chips), *evening.improvement(desk)]
            blocks.append(Panel("improvement", "stack", rolling, _("Improvement"), folded=True))
        events = [*evening.event_forms(desk), *evening.stowing(desk), _status_chips(desk)]
        blocks.append(Panel("events", "stack", events, _("What happened"), folded=True))
    else:
        blocks.append(_status_chips(desk))
    earlier = len(desk.with_keys(desk.work.opened).character.advances)
    blocks += [Paragraph(entry.change, "notice") for entry in wording.history(stats)[earlier:]]
    sheet = Button(_("Open"), href=f"/open?{file_query(path)}", spoken=f"{_('Open')}: {desk.name}")
    return Panel(path, "member", [*blocks, Panel("open", "buttons", [sheet])])


def _mark_chip(desk: Desk, key: str, label: str) -> Button:
    return Button(
        label, {"do": "mark", "rating": key}, look="chip", pressed=key in desk.work.marked
    )


def _status_chips(desk: Desk) -> Panel:
    now = desk.character.status or "active"
    labels = {"active": _("Active"), "retired": _("Retired"), "dead": _("Dead")}
    chips = [
        Button(label, {"do": "status", "to": status}, look="chip", pressed=status == now)
        for status, label in labels.items()
    ]
    return Panel("status", "buttons", [] if "status" in desk.game.fields else chips)


def _of_member(value: Any, path: str) -> Any:
    """Return drawn widgets with every change in them aimed at one member."""
    if isinstance(value, list):
        return [_of_member(item, path) for item in value]
    if not isinstance(value, dict):
        return value
    if "do" in value:
        return {**value, "member": path}
    return {key: _of_member(inner, path) for key, inner in value.items()}
