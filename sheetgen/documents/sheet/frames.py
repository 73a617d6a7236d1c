"""What a sheet is made of: frames, each of which knows how much room it needs.

Lengths are in rem, so that they hold for any size of type. Heights are estimates of what sheet.css
gives. They choose among layouts, and nothing is lost if one is wrong.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil
from typing import ClassVar, NamedTuple

GAP = 0.8  # between frames
EDGES = 1.6  # a frame's border and padding, on both sides together
LINE = 1.65  # a line to write on
SMALL = 0.8  # the smallest type
TO_WRITE_IN = 7  # the appetite of a frame that is there for that
LONGEST_WORD = 22  # letters; a longer one is broken
_WIDTHS = dict.fromkeys(" iljtfrI.,:;'’()", 0.31) | dict.fromkeys("mwMWжшщюЖШЩЮ%", 0.85)  # in ems


class Slot(NamedTuple):
    """A place to write. On a fillable sheet it is a form field, if it has a key."""

    key: str  # as in a character's TOML; the form numbers each `#`
    label: str = ""
    text: str = ""


class Hint(NamedTuple):
    title: str
    text: str


@lru_cache(maxsize=4096)
def _ems(text: str) -> float:
    return sum(
        _WIDTHS.get(c) or (1 if c > "\u2e80" else 0.64 if c.isupper() else 0.55) for c in text
    )


def width_of(text: str, size: float = 1) -> float:
    return _ems(str(text)) * size  # a label is translated as it is made a str


def widest_word(texts: Iterable[str], size: float = 1) -> float:
    """Even in bold, in condensed capitals, or typewritten."""
    words = (word[:LONGEST_WORD] for text in texts for word in str(text).split())
    return max((size * max(1.08 * _ems(word), 0.53 * len(word)) for word in words), default=0)


def lines_of(text: str, width: float, size: float = 1) -> int:
    return sum(ceil(width_of(line, size) / max(width, 1)) or 1 for line in str(text).split("\n"))


def small_print(hints: Iterable[Hint], width: float) -> float:
    return sum(0.2 + 0.96 * lines_of(f"{title}  {text}", width, SMALL) for title, text in hints)


@dataclass(kw_only=True, eq=False, repr=False)
class Frame:
    kind: ClassVar[str]  # its macro in sheet-blocks.html
    keys: tuple[str, ...]  # what a layout may call it, the most particular first
    title: str = ""
    hints: list[Hint] = field(default_factory=list)
    style: str = ""  # more classes
    least: float = 11  # the narrowest that it can be
    want: float = 15  # wide enough for all that it would show
    is_small: bool = False  # it can stand in a stack beside a long list
    is_long: bool = False
    stands_alone: bool = False  # in a row of its own, unless it has a place in one that fits
    appetite: float = 0  # for spare room: 1 if it can space out its rows, more if it can add some

    def body_height(self, width: float) -> float:
        """Inside the frame, at this inner width."""
        raise NotImplementedError

    @property
    def narrowest(self) -> float:
        """With its title on one line, unless that is very long."""
        return max(self.least, min(5 + width_of(self.title, 1.5), 19))

    def is_cramped(self, width: float) -> bool:
        """Too narrow to show all that it would."""
        return width < 0.9 * min(self.want, 34)

    def height(self, width: float) -> float:
        inner = width - EDGES
        return 1 + 1.2 * bool(self.title) + self.body_height(inner) + small_print(self.hints, inner)


def hints_of(*texts: str) -> list[Hint]:
    return [Hint("", text) for text in texts if text]
