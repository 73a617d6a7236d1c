"""What is logged in a character's history: improvement, experience, finds and losses, and rest."""

import datetime
import re
from typing import Any

from sheetgen.builder.engine.desk import Desk, Result, refuse
from sheetgen.builder.engine.keys import whole_number
from sheetgen.builder.engine.steps.list_actions import entries_of
from sheetgen.builder.engine.widgets import (
    Block,
    Button,
    Change,
    EntryForm,
    Input,
    Listing,
    Panel,
    Paragraph,
)
from sheetgen.character.advancing import Method, improvable
from sheetgen.character.lines import Line
from sheetgen.describe import wording
from sheetgen.formats.links import as_json
from sheetgen.game.game import Game
from sheetgen.language import _, capitalised, listed
from sheetgen.problems import Failure


def evening_panels(desk: Desk) -> list[Panel]:
    """Return the sheet's last frames, which a browser doesn't print."""
    panels = []
    if improvable(desk.stats):
        panels.append(Panel("improvement", "screen", improvement(desk), _("Improvement")))
    events: list[Block] = [*rest_buttons(desk.game), *event_forms(desk), *stowing(desk)]
    panels.append(Panel("events", "screen", events, _("What happened")))
    if history := wording.history(desk.stats):
        listings = [
            Listing("", entry.change, " · ".join(filter(None, (entry.date, entry.note))))
            for entry in reversed(history)
        ]
        log = Panel("log", "list", listings, _("History"), folded=True)
        panels.append(Panel("history", "screen", [log]))
    return panels


def improvement(desk: Desk) -> list[Block]:
    """Return what makes the improvement roll for the ratings that are ticked."""
    rule, marked = desk.game.improvement, [line.name for line in _marked(desk)]
    assert rule
    none_marked = _("Tick whatever may improve, and then roll here.")
    label = _("Roll to improve") if rule.dice else _("Improve")
    roll = Button(label, {"do": "improve"}, icon="dice", off="" if marked else none_marked)
    inputs = []
    if rule.dice:
        inputs.append(Input(_("Your own rolls, if any"), name="rolls"))
    return [Paragraph(listed(marked) or none_marked, "aside"), EntryForm("improve", inputs, roll)]


def rest_buttons(game: Game) -> list[Block]:
    """Return the button for a rest, if the game says what one restores."""
    rules = [pool.rest for pool in game.pools.values()]
    rules += [track.rest for track in game.tracks.values()]
    rules += [field.pool.rest for field in game.fields.values() if field.pool]
    return [Panel("rest", "buttons", [Button(_("Rest"), {"do": "rest"})])] if any(rules) else []


def event_forms(desk: Desk) -> list[Block]:
    """Return a form for each kind of thing that can be logged."""
    game, character = desk.game, desk.stats.character
    lists = [field.id for field in game.fields_of(npc=False) if field.columns and not field.rows]
    on_offer = [thing.name for key in lists for thing in game.catalogue.get(key, {}).values()]
    held = [thing.name for key in lists for thing in character.things.get(key, ())]
    lines = [line for group in desk.stats.groups.values() for line in group]
    rating = Input(
        _("A rating that rose or fell"),
        name="rating",
        options=[line.name for line in lines],
        needed=True,
    )
    forms = [
        _form("found", Input(_("Found"), options=on_offer)),
        _form("lost", Input(_("Lost"), type="select", options=[*held, *character.gear])),
        _form("gain", rating, Input(_("Gain"), hint="+3, −5", type="number")),
    ]
    for pick in game.picks.values():
        names = [item.name for item in game.catalogue.get(pick.id, {}).values()]
        hint = f"{lines[-1].name} (…)" if pick.bonus is not None and lines else ""
        field = Input(capitalised(str(pick.singular)), options=names, hint=hint)
        forms.append(_form("pick", field, pick=pick.id))
    if game.experience:
        forms.insert(0, experience_form(game))
    return list(forms)


def stowing(desk: Desk) -> list[Block]:
    """Return a chip for each of the character's own things, which stows it or takes it out."""
    chips: list[Block] = []
    for key, things in desk.character.things.items():
        own = () if desk.game.fields[key].rows else things[: len(entries_of(desk, key))]
        for index, thing in enumerate(own):
            change = {"do": "stow", "list": key, "index": index}
            chips.append(Button(thing.name, change, look="chip", pressed=thing.stowed))
    return [Panel("stowing", "buttons", [Paragraph(_("Stowed")), *chips])] if chips else []


def experience_form(game: Game) -> EntryForm:
    name = game.experience.name if game.experience else _("Experience")
    return _form("experience", Input(name, type="number"))


def _form(event: str, *inputs: Input, **details: str) -> EntryForm:
    """Return a form that logs one event. Its last input has the event's own value."""
    last = inputs[-1]._replace(name="value", needed=True)
    label = f"{_('Log')}: {last.label}"
    submit = Button(_("Log"), {"do": "log", "event": event, **details}, spoken=label)
    return EntryForm(" ".join([event, *details.values()]), [*inputs[:-1], last], submit)


def _marked(desk: Desk) -> list[Line]:
    return [line for line in improvable(desk.stats) if line.id in desk.work.marked]


def improve(desk: Desk, change: Change) -> Result:
    """Make the improvement roll for each ticked rating, clear the ticks, and show how it went."""
    values, rule = change.get("values", {}), desk.game.improvement
    assert rule
    marked = [line.id for line in _marked(desk)]
    typed = re.split(r"[,;\s]+", values.get("rolls", ""))
    rolls = [roll for roll in map(whole_number, typed) if roll is not None]
    needed = 1 if rule.one_roll else len(marked)
    if rolls and len(rolls) != needed:
        refuse(_("Type {count} here, or none to have them rolled.", count=needed))
    result = _after(desk, ratings=marked, method=Method(rolls=rolls))
    report = Panel("improved", "stack", [Paragraph(line) for line in result.said], _("Improvement"))
    return Result(result.desk.with_work(marked=[]), dialog=report)


def rest(desk: Desk, _change: Change) -> Result:
    return _after(desk, rests=1)


def log(desk: Desk, change: Change) -> Result:
    """Log what one of the forms holds."""
    values = change["values"]
    value = str(values["value"]).strip()
    match change["event"]:
        case "found":
            return _after(desk, found=[value])
        case "lost":
            return _after(desk, lost=[value])
        case "experience":
            return _after(desk, experience=whole_number(value) or 0)
        case "pick":
            return _after(desk, picks=[f"{change['pick']}={value}"])
    method = Method(gains=[whole_number(value) or 0], no_roll=True)
    return _after(desk, ratings=[str(values["rating"])], method=method)


def set_status(desk: Desk, change: Change) -> Result:
    """Mark a character as dead, as retired or as active."""
    return _after(desk, status=change["to"])


def _after(desk: Desk, **happened: Any) -> Result:
    """Return a character after one thing has happened to it today."""
    from sheetgen.load.editing.evening import Evening, end_evening  # a browser starts sooner

    if not desk.keys.get("name"):
        refuse(_("Give the character a name."))
    evening = Evening(**happened, date=datetime.date.today())
    try:
        ended = end_evening(desk.game, desk.keys, evening, desk.host.random)
    except Failure:
        rule, experience = desk.game.experience, desk.stats.experience
        if not (rule and experience):
            raise
        # If it could be done for nothing, then all that it lacks is experience.
        end_evening(desk.game, desk.keys, evening._replace(cost=0), desk.host.random)
        left = _("{name}: {count} left", name=rule.name, count=experience.left)
        refuse(f"{_('That costs too much.')} {left}")
    return Result(desk.with_keys(as_json(ended.keys)), tuple(ended.said))


ACTIONS = {"improve": improve, "rest": rest, "log": log, "status": set_status}
