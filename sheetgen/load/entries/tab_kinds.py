"""Decides whether a spreadsheet's rows are characters, NPCs or cards. Nothing else does."""

from collections.abc import Sequence

from sheetgen.formats.heading_rows import CARD_NOUNS, NPC_NOUNS
from sheetgen.formats.spreadsheets import HeadedTab
from sheetgen.game.game import Game
from sheetgen.load.character.keys import key_ids
from sheetgen.load.secrets import EntryKind
from sheetgen.names import match_key

_CARD_TAB_NAMES = {f"{noun}s" for noun in CARD_NOUNS if noun != "card"}  # NPCs go on cards too
_IN_ANY_LIST = {"name", "description", "notes", "gm"}  # headings that a list of places has too


def kinds_of(
    tabs: Sequence[HeadedTab], games: Sequence[Game | None], *, as_characters: bool = False
) -> list[EntryKind | None]:
    """Return what each tab holds, or None for one that is to be skipped. Each has its game.

    `as_characters` takes NPCs for characters, unless some tab has a player column.
    """
    kinds = [_kind_of(tab, game) for tab, game in zip(tabs, games, strict=True)]
    if not any(kinds):  # a bare list of names is NPCs, where there is nothing else to read
        kinds = ["npc" for _ in tabs]
    if as_characters and "character" not in kinds:
        kinds = ["character" if kind == "npc" else kind for kind in kinds]
    return kinds


def _kind_of(tab: HeadedTab, game: Game | None) -> EntryKind | None:
    """Return what a tab says that it holds. The first sign that fits decides."""
    if "player" in tab.headings:
        return "character"
    if tab.noun in NPC_NOUNS:
        return "npc"
    if tab.noun in CARD_NOUNS:
        return "card"
    npc_headings = key_ids(game, npc=True).keys() if game else set[str]()
    has_ratings = game and not tab.headings.isdisjoint({*game.spellings, "base"})
    if has_ratings and tab.headings <= npc_headings:
        return "npc"
    if "text" in tab.headings or match_key(tab.name) in _CARD_TAB_NAMES or _has_card_types(tab):
        return "card"
    if "game" in tab.headings or not (tab.headings - _IN_ANY_LIST).isdisjoint(npc_headings):
        return "npc"
    return None


def _has_card_types(tab: HeadedTab) -> bool:
    """Say whether a tab has a Type column, and each cell in it is a word such as item or clue."""
    cells = (row.node.get("type") for row in tab.rows) if "type" in tab.headings else ()
    types = {match_key(str(cell.value)) for cell in cells if cell and cell.value != ""}
    return bool(types) and types <= set(CARD_NOUNS)
