"""Reads what a random table says of dice: which die it is for, and which rolls a row is for."""

import re
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from sheetgen.formulas.dice import Dice
from sheetgen.problems import Failure, Place

_DIE = r"(\d{0,2})[dwkкд](\d{1,4}|%)( ?[-+] ?\d{1,3})?"  # also German's W6 and Polish's k6
_DIE_AS_HEADING = re.compile(rf"(?i)(?:roll\b\W*)?\(?{_DIE}\)?(?: (?:roll|result))?:?")
_DIE_IN_TEXT = re.compile(rf"(?i)(?<![\w+-]){_DIE}(?!\w)")

_NUMBER = r"(-?[0-9]{1,5})"
_RANGE = re.compile(rf"{_NUMBER}(?: ?(?:-|to|\.\.\.?|…) ?{_NUMBER})?")
_LIST = re.compile(r"[0-9]{1,5}(?: ?(?:,|/|,? ?or) ?[0-9]{1,5})+")
_AT_LEAST = re.compile(rf"(?:≥|>=|(>)) ?{_NUMBER}|{_NUMBER} ?(?:\+|or (?:more|higher))")
_AT_MOST = re.compile(rf"(?:≤|<=|up to|(<)) ?{_NUMBER}|{_NUMBER} ?(?:-|or (?:less|lower|fewer))")


class TableDie(NamedTuple):
    name: str
    weights: dict[int, int]  # the number of ways to roll each result


class RollRange(NamedTuple):
    low: int
    high: int


def die_in_heading(heading: str) -> TableDie | None:
    """Return the die that a column's heading is, as `2d6` or `Roll (d20)`."""
    found = _DIE_AS_HEADING.fullmatch(re.sub(r"(?<=\d) (?=[dD]\d)", "", heading).replace("−", "-"))
    return _die(*found.groups("")) if found else None


def dice_in_text(text: str) -> list[TableDie]:
    """Return the dice that a sentence or a title names."""
    return list(filter(None, (_die(*parts) for parts in _DIE_IN_TEXT.findall(text)[:10])))


@lru_cache(maxsize=100)
def _die(count: str, faces: str, bonus: str) -> TableDie | None:
    """Work out a die's results, if it can be rolled. In d66 and its kin, each die is a digit."""
    name = f"{count}d{faces}{bonus.replace(' ', '')}"
    if digits := re.fullmatch(r"1?d(([468])\2{1,2})", name):
        rolls = product("12345678"[: int(digits[2])], repeat=len(digits[1]))
        return TableDie(name, {int("".join(roll)): 1 for roll in rolls})
    try:
        return TableDie(name, Dice(name.replace("d00", "d100"), Place("")).weights)
    except Failure:
        return None


def read_range(cell: str, lowest: int, highest: int) -> RollRange | None:
    """Read `4`, `5–8`, `3, 4`, `12+` or `3 or less`, for a die with these ends."""
    text = re.sub(r"[‐-―−]", "-", cell).strip(" .)%").lower()

    def number(digits: str) -> int:
        """Zeros stand for the top of a die that is marked so, as in 96-00."""
        return highest if not int(digits) and highest == 10 ** len(digits) else int(digits)

    if found := _RANGE.fullmatch(text):
        low, high = number(found[1]), number(found[2] or found[1])
        return RollRange(low if low <= high else int(found[1]), high)
    if _LIST.fullmatch(text):
        rolls = [number(digits) for digits in re.findall("[0-9]+", text)]
        has_no_gaps = rolls == list(range(rolls[0], rolls[0] + len(rolls)))
        return RollRange(rolls[0], rolls[-1]) if has_no_gaps else None
    if found := _AT_LEAST.fullmatch(text):
        low = int(found[2] or found[3]) + (1 if found[1] else 0)
        return RollRange(low, max(low, highest))
    if found := _AT_MOST.fullmatch(text):
        high = int(found[2] or found[3]) - (1 if found[1] else 0)
        return RollRange(min(lowest, high), high)
    return None
