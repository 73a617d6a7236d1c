"""An ISBN's bar code, which is an EAN-13."""

import re
from typing import NamedTuple

_LENGTH = 13
# The widths of each digit's four stripes, which are light and dark by turns.
_STRIPES = ("3211", "2221", "2122", "1411", "1132", "1231", "1114", "1312", "1213", "3112")
# The first digit isn't drawn. It says which of the next six have their stripes reversed.
_REVERSED = (
    "......", "..R.RR", "..RR.R", "..RRR.", ".R..RR",
    ".RR..R", ".RRR..", ".R.R.R", ".R.RR.", ".RR.R.",
)  # fmt: skip
_END_GUARD, _MIDDLE_GUARD = "111", "11111"


class Bar(NamedTuple):
    """A dark stripe. The whole code is 95 wide."""

    start: int
    width: int


def digits_of(isbn: str) -> str:
    """Return the digits of an ISBN as people write it, such as `ISBN-13 978-0-306-40615-7`."""
    return re.sub("(?i)isbn-?13|[^0-9]", "", isbn)


def bars(isbn: str) -> tuple[Bar, ...]:
    """Return the dark stripes, or none if the number isn't a sound ISBN of 13 digits."""
    digits = [int(digit) for digit in digits_of(isbn)]
    if len(digits) != _LENGTH or (sum(digits[::2]) + 3 * sum(digits[1::2])) % 10:
        return ()
    left = "".join(
        _STRIPES[digit][::-1] if mark == "R" else _STRIPES[digit]
        for digit, mark in zip(digits[1:7], _REVERSED[digits[0]], strict=True)
    )
    right = "".join(_STRIPES[digit] for digit in digits[7:])
    widths = [int(width) for width in _END_GUARD + left + _MIDDLE_GUARD + right + _END_GUARD]
    return tuple(Bar(sum(widths[:n]), widths[n]) for n in range(0, len(widths), 2))
