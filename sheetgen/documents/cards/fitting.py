"""Guesses how large a card's type and picture can be, so that most cards are laid out only once.
Lengths are in points. The guess need only be near: spare room is shared out afterwards."""

import re
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from sheetgen.documents.cards.faces import Face
from sheetgen.load.measures import CARDS, Size
from sheetgen.render import css
from sheetgen.render.context import Context
from sheetgen.render.styles import styles
from sheetgen.render.weasy.impose import POINTS

SMALLEST = 7
_LETTER = 0.5  # its average width in ems
_LEADING = 1.18
_RIM, _PADDING = 0.72, 0.7  # in rems, from the cut to the panel and from there to the text
_BESIDE = 0.38  # of the width, for a picture that is beside the name
_LINE_END = re.compile(r"</(?:p|li|tr|h\d)>|<br\b[^>]*>")


class Fit(NamedTuple):
    type: float
    name: int
    style: str  # roomy, snug or tight
    picture: str  # above, beside, none, or an emblem in its place
    picture_height: int  # at least
    height: float  # of it all, as guessed

    @property
    def key(self) -> str:
        """The same for all that can share their styles."""
        return f"{self.type * 4:.0f}-{self.name}-{self.picture}-{self.picture_height}"


class Shape(NamedTuple):
    size: Size
    capital: float  # the average width of a name's letters, in ems

    @classmethod
    def of(cls, context: Context, size: Size) -> "Shape":
        said = css.variables(s.text for s in styles(context, ["cards.css"])).get("name-width", "")
        return cls(size, float(said) if re.fullmatch(r"0?\.[1-9][0-9]*", said) else 0.6)

    @property
    def scale(self) -> float:
        poker = CARDS["poker"]
        return float((self.size.width * self.size.height / poker.width / poker.height) ** 0.4)

    @property
    def rem(self) -> float:
        return round(10 * self.scale, 2)

    @property
    def rim(self) -> float:
        """In millimetres."""
        return round(_RIM * self.rem / POINTS, 2)

    @property
    def width(self) -> float:
        return self.size.width * POINTS - 2 * (_RIM + _PADDING) * self.rem

    @property
    def room(self) -> float:
        return self.size.height * POINTS - 2 * _RIM * self.rem


def fits(face: Face, shape: Shape, *, is_back: bool = False) -> Iterator[Fit]:
    """From the best, if it has room, down to the tightest."""
    largest = round((14 if face.kind == "thing" else 11.5) * shape.scale * 4) / 4
    sizes = [quarters / 4 for quarters in range(int(largest * 4), SMALLEST * 4 - 1, -1)]
    body = _Body(face, shape)
    if not face.picture:
        for name in (2.6, 2.1):
            yield body.fit(largest, name, "emblem", 7.4 * shape.rem)
        for name in (3.2, 2.8, 2.4, 2.1):
            yield body.fit(largest, name)
        yield from (body.fit(size, 1.9) for size in sizes)
    else:
        whole = min(shape.width * face.picture.tallness, shape.room * 0.55)
        crops_little = face.kind == "thing" or is_back or whole * 0.55 < shape.room * 0.3
        for size in sizes if shape.room > shape.width * 0.8 else ():
            share = (size - SMALLEST) / (largest - SMALLEST)
            if share > 0.1 or (crops_little and face.picture.tallness < 1) or is_back:
                least = 0.55 if crops_little else 0.66
                yield body.fit(size, 1.8, "above", whole * (least + (1 - least) * share))
        upright = min(shape.width * _BESIDE * face.picture.tallness, shape.room * 0.4)
        yield from (
            body.fit(size, 1.7, "beside", upright * size / 10)
            for size in sizes
            if size <= 10 * shape.scale
        )
    yield body.fit(SMALLEST, 1.6, "beside" if face.picture else "none", 3 * shape.rem, "tight")


def name_size(name: str, width: float, wanted: float, capital: float) -> float:
    """No word is broken, and a name takes one line if that needs it only a little smaller."""
    longest = max(map(len, name.split()), default=1)
    on_one_line = width / (capital * max(len(name), 1))
    if on_one_line > wanted * 0.75:
        return min(wanted, on_one_line)
    return min(wanted, max(min(width / (capital * longest), on_one_line * 2.4), 9))


def lines(text: str, size: float, width: float, letter: float = _LETTER) -> int:
    across = max(width / (size * letter), 4)
    return sum(
        ceil((len(line) - across) / (across - 2.5)) + 1 if len(line) > across else 1
        for line in text.splitlines()
    )


def paragraphs(html: str) -> list[str]:
    parts = (re.sub("<[^>]*>", "", part).strip() for part in _LINE_END.split(html))
    return list(filter(None, parts))


class _Body:
    """The sums follow cards.css."""

    def __init__(self, face: Face, shape: Shape) -> None:
        self.face, self.shape = face, shape
        ratings = ", ".join(f"{r.name} {r.text} {r.note}".strip() for r in face.facts.ratings)
        said = [
            face.story,
            ratings,
            *(f"{entry.name} {entry.text}" for entry in face.facts.entries),
        ]
        self.paragraphs = [*filter(None, said), *paragraphs(face.notes)]

    def fit(
        self, size: float, name: float, picture: str = "none", least: float = 0, style: str = ""
    ) -> Fit:
        face, shape = self.face, self.shape
        style = style or ("roomy" if size >= 9.25 else "snug")
        width = shape.width * (1 - _BESIDE if picture == "beside" else 1)
        title = face.name + (f" ×{face.members}" if face.members > 1 else "")
        name = name_size(title, width, name * size, shape.capital)
        head = lines(title, name, width, shape.capital) * name * 1.08 + shape.rem * 0.9
        head += lines(face.description, size * 0.95, width) * size * _LEADING
        head += 12 if face.kicker or face.kind == "npc" else 0
        head = max(head, least) if picture == "beside" else head + least
        height = head + self._panel(size, tight=style == "tight")
        return Fit(size, int(name), style, picture, int(least), height)

    def _panel(self, size: float, *, tight: bool) -> float:
        face, width = self.face, self.shape.width
        label, line, gap = max(7, size * 0.76) * _LEADING, size * _LEADING, size * 0.35
        to_write_in = face.members * 1.45 if face.members > 1 else 0.3 if tight else 1.3
        height = len(face.pool_rows) * (size * (1.9 + to_write_in) + gap)
        height += len(face.tile_rows) * (label + size * 1.5 + gap)
        height += sum((len(grid.rows) + 1) * (label + 0.9) + gap for grid in face.facts.grids)
        for trait in face.facts.traits:
            height += label + lines(trait.text, size * 1.2, width - size, 0.5) * line * 1.15
            height += gap + size * 0.3
        height += sum(lines(text, size, width) * line + gap for text in self.paragraphs)
        height += face.notes.count("<img") * 30 * POINTS
        height += size * 0.5 * bool(face.facts.traits)  # themes rule them off
        return height + 2 * _PADDING * self.shape.rem - gap
