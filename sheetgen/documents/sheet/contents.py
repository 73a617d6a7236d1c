"""Every frame of one sheet, in the default order, with the reminders that stand in them."""

import textwrap

from sheetgen.character.stats import Stats
from sheetgen.describe import wording
from sheetgen.describe.play import lookups, workings
from sheetgen.describe.summary import creation_rules
from sheetgen.documents import prose
from sheetgen.documents.sheet import things
from sheetgen.documents.sheet.fitting import room
from sheetgen.documents.sheet.frames import Frame, Hint, Slot
from sheetgen.documents.sheet.ratings import RatingFrames
from sheetgen.documents.sheet.tables import Column, Lines, Notes, SmallPrint, Table
from sheetgen.game.game import Game
from sheetgen.language import _
from sheetgen.problems import Report
from sheetgen.render.context import Context

# A form field can't run over a page, so longer notes are shared among several.
_FIELD_LETTERS, _FIELD_LINES = 600, 12


def frames_of(context: Context, sheet: Stats, report: Report) -> list[Frame]:
    game, fillable = sheet.game, context.settings.fillable
    frames = [
        *things.packages(sheet),
        *RatingFrames(sheet, fillable=fillable, width=room(context.settings)[0]).frames(),
        *things.frames(sheet, fillable=fillable),
    ]
    frames.sort(key=lambda frame: frame.keys[0] == "gear")
    if sheet.character.gear or "gear" not in game.fields:
        gear = Slot("gear.#" * ("gear" not in game.fields), _("Gear"))
        items = [gear._replace(text=item) for item in sheet.character.gear]
        frames.append(Lines(keys=("gear", "writing"), title=gear.label, slots=items, spare=gear))
    frames.append(_notes(context, sheet, report))
    if waived := [Hint(*entry) for entry in wording.exceptions(sheet)]:
        frames.append(SmallPrint(keys=("exceptions",), title=_("Exceptions"), rules=waived))
    if context.settings.history:
        frames.append(_history(sheet))
    left: list[Hint] = []
    shown = [reminder for reminder in game.reminders if "sheet" in reminder.on]
    for reminder, hint in zip(shown, prose.reminders(game, "sheet", report), strict=True):
        # What explains several frames at once has no one place among them.
        homes = [frame for frame in frames if reminder.beside in frame.keys]
        homes = [frame for frame in homes if frame.keys[0] == reminder.beside][:1] or homes
        (homes[0].hints if len(homes) == 1 else left).append(Hint(*hint))
    frames += [SmallPrint(keys=("reminders",), style="strip", rules=left)] * bool(left)
    return frames if sheet.character.name else [*frames, _creation(game)]


def _history(sheet: Stats) -> Table:
    log = wording.history(sheet)
    heads = [(_("Date"), 6), (_("Change"), 10), (_("Note"), 18)]
    columns = [Column(name, "", [row[n] for row in log], w) for n, (name, w) in enumerate(heads)]
    return Table(keys=("history",), title=_("History"), columns=columns)


def _creation(game: Game) -> SmallPrint:
    rules = [Hint(*rule) for rule in creation_rules(game) + workings(game) + lookups(game)]
    return SmallPrint(keys=("creation",), title=_("Making a character"), rules=rules)


def _notes(context: Context, sheet: Stats, report: Report) -> Notes:
    notes, slot = prose.notes_of(context, sheet.character, report), Slot("notes", _("Notes"))
    keys = ("notes", "writing")
    if not context.settings.fillable:
        return Notes(keys=keys, title=slot.label, slots=[slot], html=prose.as_html(notes))
    lines, pictures = prose.as_lines(notes)
    slots = [slot._replace(text="\n".join(lines))]
    if len(slots[0].text) > _FIELD_LETTERS or len(lines) > _FIELD_LINES:
        wrap = textwrap.TextWrapper(_FIELD_LETTERS, break_on_hyphens=False).wrap
        slots = [Slot("notes.#", slot.label, piece) for line in lines for piece in wrap(line)]
    return Notes(keys=keys, title=slot.label, slots=slots, html=pictures)
