"""The character so far, as it stands beside every step on a wide screen."""

from sheetgen.builder.engine.desk import Desk
from sheetgen.builder.engine.steps.person import portrait
from sheetgen.builder.engine.widgets import Block, Listing, Panel, Paragraph, Readout, Readouts
from sheetgen.character.lines import Line
from sheetgen.describe.rows import thing_rows
from sheetgen.formulas.words import signed
from sheetgen.game.ratings import Group
from sheetgen.language import _

_MOST_BOXES = 8  # a group with more ratings shows only its best, in a list
_BEST = 6


def subtitle(desk: Desk) -> str:
    """Return the options that the character has taken: `Nomadic, Hunter, Adult`."""
    return ", ".join(taken.option.name for taken in desk.character.taken)


def name_plate(desk: Desk) -> Panel:
    """Return the character's name and options, with its portrait if it has one."""
    lines = [Paragraph(desk.name, "headline"), Paragraph(subtitle(desk), "aside")]
    words = Panel("words", "heading", [line for line in lines if line.text])
    face = portrait(desk)
    return Panel("who", "beside", [face, words] if face.picture or face.address else [words])


def summary(desk: Desk) -> list[Block]:
    """Return the name, the ratings, the derived values, and what is in the character's lists."""
    stats, blocks = desk.stats, list[Block]([name_plate(desk)])
    first, *later = (_group_blocks(desk, group) for group in desk.game.ratings.values())
    blocks += first
    if stats.derived:
        blocks.append(Readouts([readout(desk, line) for line in stats.derived]))
    blocks += [block for some in later for block in some]
    for key, pick in desk.game.picks.items():
        names = [picked.name for picked in stats.character.all_picked if picked.pick == key]
        if names:
            blocks.append(Panel(key, "stack", [Paragraph(", ".join(names))], pick.name))
    for field in desk.game.fields_of(npc=False):
        if stats.character.things.get(field.id) and not field.rows:
            listings = [Listing("", row.title, row.line) for row in thing_rows(stats, field)]
            blocks.append(Panel(field.id, "list", listings, field.name))
    return blocks


def _group_blocks(desk: Desk, group: Group) -> list[Block]:
    """Return a box for each rating of a small group, or else the best of those that were set."""
    lines = desk.stats.groups[group.id]
    if len(group.list) <= _MOST_BOXES and not group.takes_new_names:
        is_short = all(rating.short for rating in group.list.values())
        boxes = Readouts([readout(desk, line) for line in lines])
        return [Panel(group.id, "narrow" if is_short else "stack", [boxes])]
    rated = [line for line in lines if line.raised and isinstance(line.value, int)]
    best = sorted(rated, key=lambda line: line.value or 0, reverse=True)[:_BEST]
    listings = [Listing(line.id, line.name, figure=signed(line.value or 0)) for line in best]
    title = _("Best at") if len(rated) > _BEST else group.name
    return [Panel(group.id, "list", listings, title)] if best else []


def readout(desk: Desk, line: Line) -> Readout:
    """Return a value in a box, under its short name."""
    return Readout(desk.game.label(line.id), "" if line.value is None else signed(line.value))
