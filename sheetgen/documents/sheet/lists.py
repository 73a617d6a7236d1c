"""The frames that show ratings: as tiles, in a list, described, or along a ladder."""

from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from sheetgen.documents.rows import in_columns, in_rows
from sheetgen.documents.sheet.frames import (
    EDGES,
    LINE,
    SMALL,
    Frame,
    Slot,
    lines_of,
    widest_word,
    width_of,
)

DENSE = 20  # more ratings than this are set closer
_ODDS = 2.3  # the width of one mode's odds


class Entry(NamedTuple):
    """A rating, a derived value or a target, as it is printed."""

    name: Slot
    value: Slot
    note: Slot = Slot("")
    aside: str = ""
    columns: tuple[Slot, ...] = ()
    odds: str = ""
    tick: Slot | None = None
    style: str = ""

    @property
    def words(self) -> str:
        """A note that is to be written in has a line of its own."""
        return self.name.text + self.aside + ("\n" if self.note.key else self.note.text)


def _evened(needs: list[float], width: float) -> list[float]:
    wide = sorted(needs)
    while len(wide) > 1 and wide[-1] > width / len(wide):
        width -= wide.pop()
    return [max(need, width / len(wide)) for need in needs]


@dataclass(kw_only=True, eq=False, repr=False)
class Packages(Frame):
    kind = "packages"
    entries: list[Entry]

    def __post_init__(self) -> None:
        self.want, self.is_small = EDGES + 14 * len(self.entries), len(self.entries) == 1

    def rows(self, width: float) -> list[list[Entry | None]]:
        return in_rows(self.entries, max(1, int(width / 9)))

    def body_height(self, width: float) -> float:
        def tall(entry: Entry, each: float) -> float:
            aside = lines_of(entry.aside, each, SMALL) if entry.aside else 0
            return 1 + 1.5 * lines_of(entry.value.text, each, 1.4) + aside

        return sum(max(tall(e, width / len(row)) for e in row if e) for row in self.rows(width))


@dataclass(kw_only=True, eq=False, repr=False)
class Tiles(Frame):
    kind = "tiles"
    entries: list[Entry]

    def __post_init__(self) -> None:
        self.size = 1 if self.style == "lesser" else 1.12  # of the names, allowing for capitals
        needs = sorted(map(self.need, self.entries))
        self.least, self.want = EDGES + sum(needs[-2:]), EDGES + sum(needs) + len(needs) / 2

    def need(self, entry: Entry) -> float:
        words = widest_word([entry.name.text], self.size), widest_word([entry.aside], SMALL)
        return 0.5 + max(3.8, *words, min(width_of(entry.value.text, 2.4), 9))

    def rows(self, width: float) -> list[list[tuple[Entry, float]]]:
        """As few as can be, and each tile's width. They are equal, but for any that needs more."""
        for across in range(len(self.entries), 0, -1):
            rows = [list(filter(None, row)) for row in in_rows(self.entries, across)]
            if all(sum(map(self.need, row)) <= width for row in rows):
                break
        return [list(zip(row, self._widths(row, width), strict=True)) for row in rows]

    def _widths(self, row: list[Entry], width: float) -> list[float]:
        """If there is room, each name is on one line."""
        whole = [
            max(self.need(entry), 0.4 + width_of(entry.name.text, self.size * 1.05))
            for entry in row
        ]
        return _evened(whole if sum(whole) <= width else list(map(self.need, row)), width)

    def body_height(self, width: float) -> float:
        def tall(entry: Entry, each: float) -> float:
            aside = lines_of(entry.aside, each, SMALL) if entry.aside else 0
            name = 1.1 * lines_of(entry.name.text, each, 1.1)
            return name + 2.6 + aside + 1.4 * len(entry.columns)

        return sum(max(tall(*tile) for tile in row) for row in self.rows(width))


@dataclass(kw_only=True, eq=False, repr=False)
class Ratings(Frame):
    """One table, whose lines run down one column and then the next."""

    kind = "ratings"
    entries: list[Entry]
    heads: list[str]  # over the names, the values and each worked-out column
    modes: list[str] = field(default_factory=list)  # whose odds are given, where there is room
    spare: Entry | None = None  # a line to add a rating on

    def __post_init__(self) -> None:
        names = [entry.name.text for entry in self.entries]
        self.widths = [max(2.5, 0.5 + widest_word([head], SMALL)) for head in self.heads[1:]]
        self.widths[0] = max(2.9, 0.3 + width_of(self.heads[1], SMALL))
        figures = sum(self.widths) + 1.3 * any(e.tick for e in self.entries)
        widths = sorted(width_of(e.name.text) + width_of(e.aside, SMALL) for e in self.entries)
        usual = widths[len(names) * 9 // 10] if names else 0
        self.odds_width = max(_ODDS * len(self.modes), widest_word(self.modes, SMALL))
        self.is_dense, self.figures = len(names) > DENSE, figures
        self.least = EDGES + figures + max(widest_word(names), 4)
        self.each = figures + max(min(usual, 12), widest_word(names), 8 if self.spare else 5.5)
        self.each += self.odds_width
        self.want = EDGES + (2 * self.each + 3 if len(names) > 12 else self.each + 0.1)
        self.has_head = not self.is_dense or len(self.heads) > 2 or bool(self.modes)
        self.appetite = (1.2 if self.is_dense else 2.5) if self.spare else 1
        self.is_long = len(names) >= 8
        self.is_small = len(names) < 6

    def across(self, width: float) -> int:
        most = 2 if self.spare and len(self.entries) < 12 else ceil(len(self.entries) / 6)
        return max(1, min(int((width + 1) / (self.each + 1)), most))

    def has_odds(self, width: float) -> bool:
        return bool(self.modes) and width >= self.least - EDGES + self.odds_width

    def rows(self, width: float) -> list[list[Entry | None]]:
        count = self.across(width)
        entries = [*self.entries, *[self.spare] * (-len(self.entries) % count)]
        return [list(row) for row in zip(*in_columns(entries, count), strict=True)]

    def body_height(self, width: float) -> float:
        room = width / self.across(width) - self.figures - self.odds_width * self.has_odds(width)
        pitch = 1.2 if self.is_dense else LINE
        lines = [max(lines_of(e.words, room, 0.9) for e in row if e) for row in self.rows(width)]
        return (
            1.3 * self.has_head
            + sum(pitch + 1.1 * (n - 1) for n in lines)
            + LINE * bool(self.spare)
        )


@dataclass(kw_only=True, eq=False, repr=False)
class Described(Frame):
    """Ratings that are each put in the player's own words."""

    kind = "described"
    entries: list[Entry]
    least: float = 22
    want: float = 34
    appetite: float = 1

    def __post_init__(self) -> None:
        self.names = 2 + widest_word((entry.name.text for entry in self.entries), 1.2)

    def body_height(self, width: float) -> float:
        return sum(1 + 1.2 * lines_of(e.note.text, width - 12, 1.1) for e in self.entries)


@dataclass(kw_only=True, eq=False, repr=False)
class Numbers(Frame):
    """A table of figures, with a word to head each row."""

    kind = "numbers"
    heads: list[str]
    rows: list[tuple[str, list[tuple[Slot, str]]]]  # each figure has a class
    appetite: float = 1

    def __post_init__(self) -> None:
        self.words = 0.6 + min(max(width_of(word, 0.95) for word, _ in self.rows), 11)
        self.least = EDGES + self.words + (len(self.heads) - 1) * 3
        self.want = self.least + (len(self.heads) - 1) * 2.6

    def body_height(self, width: float) -> float:
        return 1.4 + 1.3 * len(self.rows)
