"""Finds dice among other words, in the table's own language too: 2W10, 2k10, 2к10."""

import re

from sheetgen.formulas.dice import with_d_for_dice
from sheetgen.formulas.formula import DICE

# What may be dice among other words. With no count, only a real die's faces will do: K9 is a name.
_MAYBE_DICE = re.compile(
    r"(?<!\w)(?:[0-9]+[^\W\d](?:[0-9]+|%)|[^\W\d](?:3|4|6|8|10|12|20|100|%))(?!\w)"
)
_HAS_DICE = re.compile(rf"(?<!\w){DICE}")


def with_plain_dice(text: str) -> str:
    """Return text with its dice written as 2d10. Text that has such dice is left as it is."""
    if _HAS_DICE.search(text):
        return text
    return _MAYBE_DICE.sub(lambda word: with_d_for_dice(word[0]), text)


def find_dice(text: str) -> re.Match[str] | None:
    """Return the first dice in a text, however they are written."""
    return _HAS_DICE.search(with_plain_dice(text))
