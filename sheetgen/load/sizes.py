"""Sizes of paper and cards, and lengths as people type them. All are in millimetres.

Each reader raises a ValueError that completes "It must be …".
"""

import re
from collections.abc import Iterable, Mapping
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

_SIDES_OF_PAPER = (100, 600)  # the least and the most
_SIDES_OF_A_CARD = (40, 190)
_MM_IN_A_UNIT = {"mm": 1, "cm": 10, "in": 25.4, '"': 25.4}
_UNIT = f"({'|'.join(_MM_IN_A_UNIT)})"
_NUMBER = r"\s*([0-9]{1,4}(?:[.,][0-9]{0,6})?|\.[0-9]{1,6})\s*"
_SIGNED_MM = r"\s*([-+]?(?:[0-9]{1,9}\.?[0-9]{0,9}|\.[0-9]{1,9}))\s*(?:mm)?\s*"


def length(text: str, least: float, most: float) -> float:
    """Read a length such as 3mm or 0.125in."""
    if found := re.fullmatch(rf"{_NUMBER}{_UNIT}?\s*", text.lower()):
        millimetres = _millimetres(*found.groups())
        if least <= millimetres <= most:
            return millimetres
    raise ValueError(f"a length from {least:g} to {most:g} mm, in mm or in")


def offset(text: str) -> tuple[float, float]:
    """Read a shift to the right and down, such as 1.5,-0.5."""
    if found := re.fullmatch(f"{_SIGNED_MM}[,; ]{_SIGNED_MM}", text.replace("−", "-")[:50]):
        right, down = map(float, found.groups())
        if max(abs(right), abs(down)) <= MOST_OFFSET:
            return right, down
    raise ValueError(f"millimetres right and down, each {MOST_OFFSET} at most, as in 1.5,-0.5")


def paper_name(text: str, offered: Iterable[str] = PAPERS) -> str:
    """Read a paper's name or its size, for `size_of`. A refusal names those that are `offered`."""
    wanted = f"{', '.join(offered)}, or a size such as 9x12in"
    return _name(re.sub(r"(?i)^us[ -]?", "", text), PAPERS, _SIDES_OF_PAPER, wanted)


def card_name(text: str) -> str:
    """Read a card's name or its size, for `size_of`."""
    return _name(text, CARDS, _SIDES_OF_A_CARD, f"{', '.join(CARDS)}, or a size such as 57x89mm")


def size_of(name: str) -> Size:
    """Return the size for a name that `paper_name` or `card_name` has given."""
    size = _size(name, PAPERS | CARDS)
    assert size
    return size


def _name(text: str, named: Mapping[str, Size], sides: tuple[int, int], wanted: str) -> str:
    """Return the usual spelling of a size's name, or the text itself if it is a size in figures."""
    name = next((name for name in named if match_key(name) == match_key(text)), text)
    if not (size := _size(name, named)):
        raise ValueError(wanted)
    least, most = sides
    if min(size) < least or max(size) > most:
        raise ValueError(f"from {least} to {most} mm each way")
    return name


def _size(text: str, named: Mapping[str, Size]) -> Size | None:
    """Read a size such as 6x9in or 57mm x 89mm, or look it up by its name."""
    if found := re.fullmatch(rf"{_NUMBER}{_UNIT}?\s*[x×]{_NUMBER}{_UNIT}\s*", text.lower()):
        width, unit_of_width, height, unit = found.groups()
        return Size(_millimetres(width, unit_of_width or unit), _millimetres(height, unit))
    return named.get(text)


def _millimetres(number: str, unit: str | None) -> float:
    return round(float(number.replace(",", ".")) * _MM_IN_A_UNIT[unit or "mm"], 4)
