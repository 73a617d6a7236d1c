"""Sizes of paper and cards, and lengths as people type them. All are in millimetres."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from sheetgen.names import match_key


class Size(NamedTuple):
    width: float
    height: float

    def turned(self) -> "Size":
        return Size(self.height, self.width)


PAPERS = {
    "a4": Size(210, 297),
    "letter": Size(215.9, 279.4),
    "a5": Size(148, 210),
    "half-letter": Size(139.7, 215.9),
    "b5": Size(176, 250),
}
CARDS = {
    "poker": Size(63.0, 88.0),
    "bridge": Size(57.0, 89.0),
    "mini": Size(44.0, 63.0),
    "square": Size(70.0, 70.0),
    "tarot": Size(70.0, 120.0),
    "index": Size(76.2, 127.0),
}
HALVES = {"a4": "a5", "letter": "half-letter"}
WHOLES = {half: whole for whole, half in HALVES.items()}
MOST_OFFSET = 10
_NUMBER = r"\s*([0-9]{1,4}(?:[.,][0-9]{0,6})?|\.[0-9]{1,6})\s*"
_UNITS = {"mm": 1, "cm": 10, "in": 25.4, '"': 25.4}
_UNIT = f"({'|'.join(_UNITS)})"


def _millimetres(number: str, unit: str | None) -> float:
    return round(float(number.replace(",", ".")) * _UNITS[unit or "mm"], 4)


def length(text: str, least: float, most: float) -> float:
    found = re.fullmatch(rf"{_NUMBER}{_UNIT}?\s*", text.lower())
    if not found or not least <= (mm := _millimetres(found[1], found[2])) <= most:
        raise ValueError(f"a length from {least:g} to {most:g} mm, in mm or in")
    return mm


def _size(text: str, named: Mapping[str, Size]) -> Size | None:
    if found := re.fullmatch(rf"{_NUMBER}{_UNIT}?\s*[x×]{_NUMBER}{_UNIT}\s*", text.lower()):
        width = _millimetres(found[1], found[2] or found[4])
        return Size(width, _millimetres(found[3], found[4]))
    return named.get(text)


def _name(text: str, named: Mapping[str, Size], least: int, most: int, example: str) -> str:
    text = next((name for name in named if match_key(name) == match_key(text)), text)
    if not (size := _size(text, named)):
        raise ValueError(f"{', '.join(named)}, or a size such as {example}")
    if min(size) < least or max(size) > most:
        raise ValueError(f"from {least} to {most} mm each way")
    return text


def paper_name(text: str) -> str:
    return _name(re.sub(r"(?i)^us[ -]?", "", text), PAPERS, 100, 600, "6x9in")


def card_name(text: str) -> str:
    return _name(text, CARDS, 40, 190, "57x89mm")


def size_of(name: str) -> Size:
    """Of a name that `paper_name` or `card_name` has passed."""
    size = _size(name, PAPERS | CARDS)
    assert size
    return size


def offset(text: str) -> tuple[float, float]:
    number = r"\s*([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+))\s*(?:mm)?\s*"
    found = re.fullmatch(f"{number}[,; ]{number}", text.replace("−", "-")[:50])
    if not found or max(abs(float(found[1])), abs(float(found[2]))) > MOST_OFFSET:
        raise ValueError(f"millimetres right and down, each {MOST_OFFSET} at most, as in 1.5,-0.5")
    return float(found[1]), float(found[2])
