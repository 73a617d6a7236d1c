"""Shows a number as its XLSX format does: with its sign, unit or decimals, or as a fraction.

Only the plain kinds of format are read. With any other, the number is shown as it is.
"""

import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from sheetgen.formats.grids import FormattedValue

# By their numbers in ECMA-376, part 1, 18.8.30.
BUILT_IN = {
    "1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%",
    "12": "# ?/?", "13": "# ??/??",
}  # fmt: skip
_LONGEST_CODE = 255  # that Excel takes
_LARGEST_EXACT = 1e15  # a spreadsheet keeps 15 digits
_FRACTION = r"(?:[#0?]+\\? )?[#0?]+/[?#]{1,5}(?![?#0-9])"
_DECIMAL = r"[#0?]+(?:,[#0?]+)*(?:\.[#0?]{0,9})?|\.[#0?]{1,9}"
_PIECE = re.compile(
    rf"(?P<digits>General|{_FRACTION}|{_DECIMAL})"
    r'|"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^-\]]*)[^\]]*\]'
    r"|(?P<sign>[-+():!&'~ $£€¥])|(?P<percent>%)|(?P<next_section>;)"
    r"|(?P<unseen>(?i:\[(?:black|blue|cyan|green|magenta|red|white|yellow|color ?[0-9]+)\])|[_*].)"
    r"|(?P<unknown>.)"  # a condition, an exponent, a comma that divides by a thousand, and so on
)


class _FormatToken(NamedTuple):
    kind: str  # the name of its group in _PIECE
    text: str


class _FormatSection(NamedTuple):
    """How a format shows positive numbers, negative ones or zero."""

    before: str
    digits: str  # their pattern, such as #,##0.00
    after: str
    is_percent: bool


def shown(number: float, code: str) -> FormattedValue | float:
    """Return a number with the text that a format code makes of it, or else the plain number."""
    sections = _sections(code)
    section, minus = sections[0], "-" if number < 0 else ""
    if number < 0 and len(sections) > 1:
        section, minus = sections[1], ""
    elif number == 0 and len(sections) > 2:
        section = sections[2]
    if not section or not abs(number) < _LARGEST_EXACT:
        return number
    if section.is_percent:
        number = round(number * 100, 10)
    digits = _digits(abs(number), section.digits)
    return FormattedValue(number, f"{minus}{section.before}{digits}{section.after}".strip())


@lru_cache(maxsize=256)
def _sections(code: str) -> list[_FormatSection | None]:
    """Return the sections of a format code, with None for each that can't be shown faithfully."""
    if len(code) > _LONGEST_CODE or re.search(r"\[[<>=]", code):  # a condition changes them all
        return [None]
    sections: list[list[_FormatToken]] = [[]]
    for found in _PIECE.finditer(code):
        kind = found.lastgroup or "unknown"
        if kind == "next_section":
            sections.append([])
        elif kind != "unseen":
            sections[-1].append(_FormatToken(kind, found[kind]))
    return [_section(pieces) for pieces in sections]


def _section(pieces: list[_FormatToken]) -> _FormatSection | None:
    """Return a section from its pieces, or None unless it is plain and has one run of digits."""
    kinds, texts = [piece.kind for piece in pieces], [piece.text for piece in pieces]
    if kinds.count("digits") != 1 or kinds.count("percent") > 1 or "unknown" in kinds:
        return None
    at = kinds.index("digits")
    return _FormatSection(
        "".join(texts[:at]), texts[at], "".join(texts[at + 1 :]), "percent" in kinds
    )


def _digits(number: float, pattern: str) -> str:
    """Return a number that isn't negative, in a pattern such as 0.00 or # ?/?."""
    if pattern == "General":
        return f"{number:.10g}"
    if "/" in pattern:
        return _as_fraction(number, pattern)
    units, _, decimals = pattern.partition(".")
    rounded = Decimal(f"{number:.15g}").quantize(Decimal(10) ** -len(decimals), ROUND_HALF_UP)
    whole, _, rest = format(rounded, ",f" if "," in units else "f").partition(".")
    rest = rest.rstrip("0").ljust(decimals.count("0"), "0")
    return whole.zfill(units.count("0")) + (f".{rest}" if rest else "")


def _as_fraction(number: float, pattern: str) -> str:
    """Return the nearest fraction whose denominator fits the pattern."""
    places = len(pattern.partition("/")[2])
    fraction = Fraction(number).limit_denominator(10**places - 1)
    parts = divmod(fraction, 1) if " " in pattern else (fraction,)  # a space: 1 1/2, not 3/2
    return " ".join(str(part) for part in parts if part) or "0"
