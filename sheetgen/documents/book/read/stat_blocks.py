"""A character or an NPC as a stat block."""

import dataclasses
import re

from sheetgen.character.stats import Stats
from sheetgen.documents import prose
from sheetgen.documents.book.figures.blocks import grid_table
from sheetgen.documents.cards.facts import Figure, facts_of
from sheetgen.language import _
from sheetgen.load.secrets import FOR_THE_GM
from sheetgen.markdown.elements import Element, new, replace, select
from sheetgen.markdown.stat_blocks import ACROSS, StatBlock
from sheetgen.problems import Report

# Headings of a spreadsheet's own columns that are as private as its notes.
_PRIVATE = re.compile(f"{FOR_THE_GM.pattern}|note")


def block_of(stats: Stats, report: Report) -> Element:
    """It says what the card says, but for an NPC's notes, which are the game master's."""
    character = stats.character
    public = tuple(line for line in character.extras if not _PRIVATE.search(line[0]))
    facts = facts_of(
        dataclasses.replace(stats, character=dataclasses.replace(character, extras=public))
    )

    def said(figure: Figure) -> str:
        note = figure.note.rstrip(".")
        is_bare = note and not note.startswith("(")
        return f"{figure.text} ({note})" if is_bare else f"{figure.text} {note}".strip()

    block = StatBlock(character.name, [" · ".join(facts.kinds), character.description])
    pools, tiles = ([(f.name, f.text) for f in some] for some in (facts.pools, facts.tiles))
    block.numbers = [pools + tiles] if len(pools + tiles) <= ACROSS else [tiles, pools]
    rolled = (f"{f.name} {f.note}" for f in (*facts.tiles, *facts.pools) if f.note)
    block.lines = [(_("Dice"), ", ".join(text.replace(" ", "\u00a0") for text in rolled))]
    block.lines += [("", ", ".join(f"{f.name}\u00a0{said(f)}" for f in facts.ratings))]
    block.lines += [(figure.name, said(figure)) for figure in facts.traits]
    block.groups = [("", [(name, text) for name, text in facts.entries])]
    element = block.element()
    locations = (grid._replace(title="") for grid in facts.locations)  # the heading says it
    # Straight under the name and the scores, so that no page's end can part them from those.
    first_line = len(select(element, 'p[@class="label" or @class="about"] | table'))
    element[first_line:first_line] = list(map(grid_table, (*facts.grids, *locations)))
    element.extend([] if character.is_npc else notes_of(stats, report))
    return element


def notes_of(stats: Stats, report: Report) -> list[Element]:
    extras = (line for line in stats.character.extras if _PRIVATE.search(line[0]))
    lines = [new("p", new("b", f"{label}:"), f" {text}") for label, text in extras]
    if not (notes := stats.character.notes):
        return lines
    tree = prose.on_paper(notes.text, notes.place, report, stats.game.language)
    for image in list(tree.iter("img")):
        replace(image, image.get("alt", ""))
    return [*tree, *lines]
