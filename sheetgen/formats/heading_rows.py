"""Finds the row of headings in a spreadsheet, and its columns of names and of players."""

from typing import Any

from sheetgen.names import match_key

NPC_NOUNS = ("npc", "monster", "creature", "enemy")
CARD_NOUNS = ("card", "item", "spell", "clue", "condition")
TITLE_ROWS = 100  # how far down the row of headings may be
DASHES = frozenset("-–—−")

_NOUNS = ("character", "pc", *NPC_NOUNS, "title", *CARD_NOUNS)
# The headings that may stand over the names, with the noun in each. The earlier is preferred.
OVER_NAMES = {"name": "", "names": ""} | {
    noun + ending: noun for ending in ("name", "", "s") for noun in _NOUNS
}
OVER_PLAYERS = ("player", "playername", "playersname", "playedby")


def filled_columns(row: list[Any]) -> list[int]:
    """Return the indexes of the cells that hold more than spaces or a dash."""
    return [
        index
        for index, cell in enumerate(row)
        if type(cell) is not str or (cell.strip() and cell.strip() not in DASHES)
    ]


def heading_keys(row: list[Any]) -> list[str]:
    """Return the match key of each cell that is text, and "" for any other."""
    return [match_key(cell) if isinstance(cell, str) else "" for cell in row]


def count_numbers(row: list[Any]) -> int:
    cells = (row[index] for index in filled_columns(row))
    return sum(not isinstance(cell, str) or cell.strip().isdecimal() for cell in cells)


def find_heading_row(rows: list[list[Any]]) -> int | None:
    """Return the index of the row of headings, or None if no row has a heading for names.

    A title or a monster may have such a word in a cell too, so the row with most words wins.
    """

    def words(index: int) -> int:
        return len(filled_columns(rows[index])) - count_numbers(rows[index])

    keys = [heading_keys(row) for row in rows[:TITLE_ROWS]]
    candidates = [index for index, own in enumerate(keys) if OVER_NAMES.keys() & own]
    wordiest = max(candidates, key=words, default=None)
    if wordiest is None or "name" in keys[wordiest]:
        return wordiest
    # A full row whose Type is "item" may outdo the headings above it, which say Name.
    plain = (index for index in range(wordiest) if "name" in keys[index] and words(index) > 2)
    return next(plain, wordiest)
