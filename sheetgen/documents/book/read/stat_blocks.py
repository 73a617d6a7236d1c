"""Sets a character or an NPC as a stat block, which says what its card says."""

import re
from collections.abc import Sequence

from sheetgen.character.stats import Stats
from sheetgen.describe.grids import Grid
from sheetgen.disk import images
from sheetgen.documents import prose
from sheetgen.documents.book.figures.blocks import grid_table
from sheetgen.documents.book.read.edition import Edition
from sheetgen.documents.cards.facts import Figure, facts_of
from sheetgen.language import _
from sheetgen.markdown.elements import Element, extend, new, replace, select, take_content
from sheetgen.markdown.stat_blocks import SCORES_ACROSS, Stat, StatBlock, StatGroup
from sheetgen.problems import Phrase, Report, Secret

_NO_BREAK_SPACE = "\u00a0"
_JOINED_DASH = "–\u2060"  # with a word joiner, so that no line ends inside 19–20


def block_of(stats: Stats, edition: Edition, *, is_compact: bool = False) -> Element:
    """Return a stat block. It has their secrets only in the game master's edition.

    A compact one, for a bestiary, has lines in place of all but its first table.
    """
    character, report = stats.character, edition.report
    block = _numbers_of(stats, is_compact=is_compact)
    if character.portrait:  # in the text itself, since the file is outside the book's folder
        picture = images.printable(character.portrait, character.place, images.PORTRAIT_PIXELS)
        image = new("img", src=picture.data_url, alt=character.name)
        block.insert(1, new("figure", image, class_="picture right", style="width: 28%"))
    if character.notes:
        block.extend(_paragraphs(character.notes, stats, report))
    if not edition.gm:
        report.withhold(character.secrets)
    elif character.secrets:
        secrets = [
            each for secret in character.secrets for each in _labelled(secret, stats, report)
        ]
        block.extend(edition.secret_blocks(secrets, character.place))
    return block


def npc_notes_of(stats: Stats, report: Report) -> list[Element]:
    """Return the paragraphs of an NPC's `notes`, without its other secrets."""
    notes = (secret.text for secret in stats.character.secrets if secret.text.field == "notes")
    return [paragraph for text in notes for paragraph in _paragraphs(text, stats, report)]


def _numbers_of(stats: Stats, *, is_compact: bool) -> Element:
    """Return the block with their name, scores, ratings, hit locations and things."""
    character, facts = stats.character, facts_of(stats)
    block = StatBlock(character.name, about=[" · ".join(facts.kinds), character.description])
    pools = [Stat(pool.name, pool.text) for pool in facts.pools]
    tiles = [Stat(tile.name, tile.text) for tile in facts.tiles]
    block.scores = [pools + tiles] if len(pools + tiles) <= SCORES_ACROSS else [tiles, pools]
    dice = (f"{each.name} {each.note}" for each in (*facts.tiles, *facts.pools) if each.note)
    ratings = (f"{each.name}{_NO_BREAK_SPACE}{_with_note(each)}" for each in facts.ratings)
    block.lines = [
        Stat(_("Dice"), ", ".join(text.replace(" ", _NO_BREAK_SPACE) for text in dice)),
        Stat("", ", ".join(ratings)),
        *(Stat(trait.name, _with_note(trait)) for trait in facts.traits),
    ]
    locations = [grid._replace(title="") for grid in facts.locations]  # their heading says it
    if is_compact:
        block.lines[:0] = map(_in_a_line, locations)
        locations = []
    if is_compact and tiles and len(block.scores) > 1:
        block.lines[:0] = block.scores.pop()
    block.groups = [StatGroup("", [Stat(name, text) for name, text in facts.entries])]
    element = block.element()
    # Straight under the name and the scores, so that no page's end can part them from those.
    first_line = len(select(element, 'p[@class="label" or @class="about"] | table'))
    element[first_line:first_line] = list(map(grid_table, (*facts.grids, *locations)))
    return element


def _in_a_line(grid: Grid) -> Stat:
    """Run hit locations on, as "Head (19–20) 4/6", after a heading of the same form."""
    numeric = {
        index
        for index, column in enumerate(zip(*grid.rows, strict=True))
        if all(re.fullmatch("[-−]?[0-9]*", text) for text in column)
    }

    def said(row: Sequence[str]) -> str:
        others = [text for index, text in enumerate(row) if index and index not in numeric and text]
        numbers = "/".join(text or "–" for index, text in enumerate(row) if index in numeric)
        return " ".join(filter(None, [row[0], f"({', '.join(others)})" if others else "", numbers]))

    rows = (said(row).replace(" ", _NO_BREAK_SPACE).replace("–", _JOINED_DASH) for row in grid.rows)
    return Stat(f"{said(grid.head)}:", " · ".join(rows))


def _with_note(figure: Figure) -> str:
    """Return a figure's value, and after it any note, in brackets."""
    note = figure.note.rstrip(".")
    if note and not note.startswith("("):
        note = f"({note})"
    return f"{figure.text} {note}".strip()


def _paragraphs(text: Phrase, stats: Stats, report: Report) -> list[Element]:
    """Read Markdown from a character's file. Its pictures are only named: they lie elsewhere."""
    tree = prose.on_paper(text.text, text.place, report, stats.game.language)
    for image in list(tree.iter("img")):
        replace(image, image.get("alt", ""))
    return list(tree)


def _labelled(secret: Secret, stats: Stats, report: Report) -> list[Element]:
    """Return a secret's paragraphs, the first of them led by its label."""
    blocks = _paragraphs(secret.text, stats, report)
    if secret.label:
        if not blocks or blocks[0].tag != "p":
            blocks.insert(0, new("p"))
        extend(blocks[0], [new("b", f"{secret.label}:"), " ", *take_content(blocks[0])])
    return blocks
