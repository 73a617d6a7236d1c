"""Guesses how much room text takes, without laying it out. Lengths are in points."""

import re
from math import ceil
from unicodedata import east_asian_width

_LINE_END = re.compile(r"</(?:p|li|tr|h\d)>|<br\b[^>]*>")
_BROAD = "MWmwЖШЩЮМФжшщюмф"


def lines(text: str, size: float, width: float, letter: float = 0.5) -> int:
    """`letter` is the average width of one, in ems."""
    across = max(width / (size * letter), 4)
    lengths = map(_length, text.splitlines())
    return sum(1 + max(ceil((length - across) / (across - 2.5)), 0) for length in lengths)


def name_size(name: str, width: float, wanted: float, letter: float) -> float:
    """No word is broken, and a name takes one line if that needs it only a little smaller."""

    def fitting(text: str) -> float:
        more = sum(0.4 if one in _BROAD else 0.12 * one.isupper() for one in text)
        return width / (letter * (_length(text) + more + 0.5))

    if (on_one_line := fitting(name)) > max(wanted * 0.75, 9):
        return min(wanted, on_one_line)
    return min(wanted, max(min(*map(fitting, name.split(" ")), on_one_line * 2.4), 7))


def paragraphs(html: str) -> list[str]:
    parts = (re.sub("<[^>]*>", "", part).strip() for part in _LINE_END.split(html))
    return list(filter(None, parts))


def _length(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (east_asian_width(c) in "WF") for c in text)
