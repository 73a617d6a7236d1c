"""What is said on the card of a thing: a `[[card]]`, a weapon, a spell."""

import re

from sheetgen.describe.grids import hit_bands
from sheetgen.describe.rows import ThingCell, thing_row
from sheetgen.describe.wording import NamedText
from sheetgen.documents.cards.facts import Facts, Figure
from sheetgen.documents.cards.subjects import OwnedThing
from sheetgen.game.fields import Pick
from sheetgen.language import _
from sheetgen.load.character.items import pick_columns
from sheetgen.load.entries.cards import Card

_STARTS_AS_A_FIGURE = re.compile(r"[-+−$£€]?[dD]?[0-9]")  # as a number or dice do
# The most letters that are set as a tile: of a card's value and its label, and of a game's dice.
_LONGEST_VALUE, _LONGEST_LABEL, _LONGEST_DICE = 7, 12, 14
_LONGEST_CODE = 5
_BENEFIT = "benefit"  # the column that has a pick's own text


def facts_of_card(card: Card) -> Facts:
    """Set a card's short numbers as tiles, and its other values as lines."""
    tiles, entries = [], []
    for label, text in card.values:
        is_short = len(text) <= _LONGEST_VALUE and len(label) <= _LONGEST_LABEL
        if is_short and _STARTS_AS_A_FIGURE.match(text):
            tiles.append(Figure(label, text))
        else:
            entries.append(NamedText(f"{label}:", text))
    return Facts(kinds=[card.type] if card.type else [], tiles=tiles, entries=entries)


def facts_of_thing(thing: OwnedThing) -> Facts:
    """Set a thing's roll, numbers and dice as tiles, and its other columns as lines."""
    game = thing.game
    its_list = game.fields.get(thing.list_id) or game.picks.get(thing.list_id)
    if not its_list:
        return Facts(kinds=[_("Gear")])
    is_pick = isinstance(its_list, Pick)
    columns = pick_columns(game, its_list) if isinstance(its_list, Pick) else its_list.columns
    row = thing_row(thing.owner, thing.item, columns)

    tiles, entries, texts = [], [], []
    for cell in row.cells:
        is_needless_zero = thing.item.cells.get(cell.column.id) == 0 and (
            is_pick or cell.is_default
        )
        if not cell.text or is_needless_zero:
            continue
        if cell.target and thing.owner.character.name:
            tiles.append(Figure(cell.text, cell.target))
        elif _is_figure(cell):
            tiles.append(Figure(cell.column.name, cell.text))
        elif cell.column.id == _BENEFIT or (cell.is_plain and cell.column.kind.free):
            texts.append(NamedText("", cell.text))
        else:
            about = f" ({cell.about})" if cell.about else ""
            entries.append(NamedText(f"{cell.column.name}:", cell.text + about))
    if row.effects:
        entries.append(NamedText(_("Effect") + ":", row.effects))

    rule = game.hit_locations
    return Facts(
        kinds=[its_list.singular or its_list.name],
        tiles=tiles,
        grids=[hit_bands(rule, thing.item)] if rule and rule.armor == its_list.id else [],
        entries=entries + texts,
    )


def _is_figure(cell: ThingCell) -> bool:
    """Whether a cell is a number, short dice or a code such as "M", which are set large."""
    kind = cell.column.kind
    is_dice = kind.bare and _STARTS_AS_A_FIGURE.match(cell.text) is not None
    is_code = kind.free and not cell.is_plain and len(cell.text) <= _LONGEST_CODE
    return kind.numeric or is_code or (is_dice and len(cell.text) <= _LONGEST_DICE)
