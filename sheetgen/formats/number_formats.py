"""A number as an XLSX format shows it: with its sign, unit, decimals, or as a fraction."""

import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import lru_cache

from sheetgen.formats.grids import Shown

# By their numbers in ECMA-376, part 1, 18.8.30.
BUILT_IN = {
    "1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%",
    "12": "# ?/?", "13": "# ??/??",
}  # fmt: skip
_PIECE = re.compile(
    r"(?P<digits>General|(?:[#0?]+\\? )?[#0?]+/[0-9?#]+|[#0?][#0?,]*(?:\.[#0?]*)?|\.[#0?]+)"
    r'|"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^-\]]*)[^\]]*\]'
    r"|\[[^\]]*\]|[_*].|(?P<sign>.)"
)


def shown(number: float, code: str) -> Shown | float:
    """A format that is past this, with conditions or several runs of digits, is left off."""
    sections = _sections(code)
    index = 1 if number < 0 and len(sections) > 1 else 2 if number == 0 and len(sections) > 2 else 0
    if not (section := sections[index]) or not abs(number) < 1e15:
        return number
    before, digits, after, is_percent = section
    number = round(number * 100, 10) if is_percent else number
    minus = "-" if number < 0 and index == 0 else ""
    return Shown(number, f"{minus}{before}{_digits(abs(number), digits)}{after}".strip())


@lru_cache(maxsize=256)
def _sections(code: str) -> list[tuple[str, str, str, bool] | None]:
    """For positive numbers, negative ones and zero: the digits' pattern, and the words around."""
    sections: list[list[tuple[str | None, str]]] = [[]]
    for piece in _PIECE.finditer(code[:255]):
        if piece["sign"] == ";":
            sections.append([])
        elif piece.lastgroup:
            sections[-1].append((piece.lastgroup, piece[piece.lastgroup]))
    return [None] if re.search(r"\[[<>=]", code) else list(map(_section, sections))


def _section(pieces: list[tuple[str | None, str]]) -> tuple[str, str, str, bool] | None:
    runs = [n for n, (kind, _) in enumerate(pieces) if kind == "digits"]
    if len(runs) != 1:
        return None
    texts, [at] = [text for _, text in pieces], runs
    return "".join(texts[:at]), texts[at], "".join(texts[at + 1 :]), ("sign", "%") in pieces


def _digits(number: float, pattern: str) -> str:
    if pattern == "General":
        return f"{number:.10g}"
    if below := pattern.partition("/")[2][:5]:
        fraction = Fraction(number).limit_denominator(10 ** len(below) - 1)
        whole, part = divmod(fraction, 1) if " " in pattern else (0, fraction)
        return " ".join(str(each) for each in (whole, part) if each) or "0"
    units, _, decimals = pattern.partition(".")
    rounded = Decimal(f"{number:.15g}").quantize(Decimal(10) ** -len(decimals[:9]), ROUND_HALF_UP)
    whole_text, _, rest = format(rounded, ",f" if "," in units else "f").partition(".")
    rest = rest.rstrip("0").ljust(decimals.count("0"), "0")
    return whole_text.zfill(units.count("0")) + (f".{rest}" if rest else "")
