"""A character or an NPC as a stat block."""

from sheetgen.character.stats import Line, Stats
from sheetgen.describe import wording
from sheetgen.documents import prose
from sheetgen.documents.book.grids import grid_table
from sheetgen.formulas.words import signed
from sheetgen.language import _
from sheetgen.markdown.elements import Element, replace
from sheetgen.markdown.stat_blocks import StatBlock
from sheetgen.problems import Report

_FEW = 8  # so many ratings of a group are a row of boxes, and more are a line


def block_of(stats: Stats, report: Report) -> Element:
    game, character = stats.game, stats.character
    block = StatBlock(character.name, [character.description])

    def said(line: Line) -> str:
        note = f" ({line.note})" if line.note else ""
        return f"{line.label or line.name}\u00a0{signed(line.value)}{note}"

    for key, lines in stats.groups.items():
        group = game.ratings[key]
        given = [line for line in lines if line.id in character.ratings and line.value is not None]
        if 0 < len(group.list) <= _FEW and not any(line.note for line in given):
            names = ((line.rating and line.rating.short) or line.name for line in given)
            block.numbers.append([*zip(names, (signed(x.value) for x in given), strict=True)])
        elif given:
            block.lines.append((group.name, ", ".join(map(said, given))))
    block.lines += [
        (line.name, f"{signed(line.value)} {line.note}".strip())
        for line in stats.derived
        if line.value is not None
    ]
    entries: list[tuple[str, str]] = []
    for field in game.fields_of(npc=character.is_npc):
        if text := wording.cell_text(stats, character.cells.get(field.id), field):
            block.lines.append((field.name, text))
        things = character.things.get(field.id, ())
        entries += [wording.thing_in_a_line(stats, thing, field) for thing in things]
    block.lines += [(_("Gear"), ", ".join(character.gear))] if character.gear else []
    entries += [wording.picked_in_a_line(stats, picked) for picked in character.picked]
    block.groups.append(("", entries))
    element = block.element()
    element.extend(map(grid_table, wording.hit_grids(stats)))
    if character.is_npc and character.notes:
        notes = prose.on_paper(character.notes.text, character.notes.place, report, game.language)
        for image in list(notes.iter("img")):
            replace(image, image.get("alt", ""))
        element.extend(notes)
    return element
