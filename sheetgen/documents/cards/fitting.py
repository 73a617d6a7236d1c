"""Guesses how large a card's type and picture can be, so that most cards are laid out only once.
Lengths are in points. The guess need only be near: spare room is shared out afterwards."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sheetgen.documents.cards.faces import Face
from sheetgen.documents.copyfit import lines, name_size, paragraphs
from sheetgen.load.sizes import CARDS, Size
from sheetgen.render import css
from sheetgen.render.context import Context
from sheetgen.render.styles import styles
from sheetgen.render.weasy.pdf.impose import POINTS

SMALLEST, _SNUGGEST = 7, 8  # under that, the type is a narrow one
# These follow cards.css.
_USUAL, _TIGHT = (0.5, 1.18), (0.45, 1.06)  # in ems: the width of a letter, and the leading
_LABEL = 0.76
_RIM, _PADDING = 0.72, 0.7  # in rems, from the cut to the panel and from there to the text
_BESIDE = 0.4  # of the width: for a picture beside the name, or a heading beside the panel


class Fit(NamedTuple):
    type: float
    name: int
    style: str  # snug or tight, and perhaps packed
    picture: str  # above, beside, none, or an emblem in its place
    picture_height: int  # at least
    split: bool  # whether the heading stands beside the panel, on a card that lies on its side
    height: float  # of it all, as guessed

    @property
    def is_last(self) -> bool:
        return self.type == SMALLEST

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
        """Inside the rim."""
        return self.size.width * POINTS - 2 * _RIM * self.rem

    @property
    def room(self) -> float:
        return self.size.height * POINTS - 2 * _RIM * self.rem

    @property
    def is_wide(self) -> bool:
        return self.size.width > 1.2 * self.size.height


class Fitter:
    def __init__(self, face: Face, shape: Shape, side: str, has_back: bool = False) -> None:
        self.face, self.shape, self.is_back = face, shape, side == "back"
        self.needs_picture = bool(face.picture) and not (has_back and face.kind == "npc")
        self.panels: dict[tuple[float, bool], float] = {}
        facts = face.facts
        ratings = (", ".join(" ".join(r[:3]) for r in some) for some in face.rating_lines)
        said = [face.story, *ratings, *(f"{entry.name} {entry.text}" for entry in facts.entries)]
        self.paragraphs = [*filter(None, said), *paragraphs(face.notes)]
        padding = 2 * shape.rem * (1 if self.is_back else _PADDING)
        self.is_split = shape.is_wide and face.has_panel
        if self.is_split:
            self.head_width = shape.width * _BESIDE - padding
            self.panel_width = shape.width * (1 - _BESIDE) - padding
            self.is_split = self._fit(SMALLEST, 11, style="tight").height <= 1.3 * shape.room
        if not self.is_split:
            self.head_width = self.panel_width = shape.width - padding

    def fits(self) -> Iterator[Fit]:
        """From the best, if it has room, down to the tightest."""
        face, shape = self.face, self.shape
        most = min((14 if face.kind == "thing" else 11.5) * shape.scale, self._as_width_allows())
        least = round(4 * _SNUGGEST * max(shape.scale, 1))
        sizes = [quarters / 4 for quarters in range(max(int(most * 4), least), least - 1, -1)]
        if face.picture:
            yield from self._with_picture(sizes, face.picture.tallness)
        else:
            # An emblem is worth slightly smaller type.
            for size in sizes[:1] + [size for size in sizes[2:11:2] if size >= 9]:
                yield self._fit(size, size * 2, "emblem", 5.6 * shape.rem)
            for name in (36, 32, 28, 24):
                yield self._fit(sizes[0], name * shape.scale)
            yield from (self._fit(size, size * 2) for size in sizes)
        picture = "none" if not self.needs_picture else "above" if self.is_split else "beside"
        for size in (halves / 2 for halves in range(least // 2 + 1, 2 * SMALLEST - 1, -1)):
            height = (size - 4) * 10 * self.needs_picture
            yield self._fit(size, size * 1.75, picture, height, "tight")

    def _with_picture(self, sizes: list[float], tallness: float) -> Iterator[Fit]:
        """Across the card while that crops little of it, and then beside the name."""
        shape = self.shape
        if self.is_split:
            yield from (self._fit(size, size * 1.8, "above", shape.room * 0.3) for size in sizes)
            return
        whole = min(shape.width * tallness, shape.room * 0.55)
        may_shrink = self.is_back or self.face.kind == "thing" or tallness < 1
        for size in () if shape.is_wide else sizes:
            share = (size - SMALLEST) / max(sizes[0] - SMALLEST, 1)
            if may_shrink or share > 0.1:
                least = 0.55 if may_shrink else 0.66
                yield self._fit(size, size * 1.8, "above", whole * (least + (1 - least) * share))
        upright = min(shape.width * _BESIDE * tallness, shape.room * 0.4) * 0.085
        modest = (size for size in sizes if size <= max(10 * shape.scale, _SNUGGEST))
        yield from (
            self._fit(size, size * (2.4 if self.is_back else 1.8), "beside", upright * size)
            for size in modest
        )

    def _as_width_allows(self) -> float:
        """The largest type in which what stands side by side doesn't wrap."""
        face, label = self.face, self.shape.capital * 1.25
        rows = [
            [len(p.name) * label + len(p.text) * 1.2 + 0.9 for p in row if p and len(p.name) < 7]
            for row in face.pool_rows
        ]
        rows += [
            [max(_longest(t.name) * label, len(t.text) * 1.2) + 0.4 for t in row if t]
            for row in face.tile_rows
        ]
        ems = [max(row) * len(row) for row in rows if row]
        for grid in face.facts.grids:
            cells = [cell for row in (grid.head, *grid.rows) for cell in row[1:]]
            ems.append(4.8 + (len(grid.head) - 1) * (_longest(" ".join(cells)) * 0.5 + 0.3))
        for grid in face.locations:
            columns = zip(grid.head, *grid.rows, strict=True)
            ems.append(sum(max(map(len, cells)) * 0.5 + 0.6 for cells in columns))
        member = 1.3 * self.shape.rem * (face.members > 1)
        return max((self.panel_width - member) / max(ems, default=1) / _LABEL, 9)

    def _fit(
        self, size: float, name: float, picture: str = "none", least: float = 0, style: str = "snug"
    ) -> Fit:
        face, shape = self.face, self.shape
        width = self.head_width - (shape.width * _BESIDE * 0.9 if picture == "beside" else 0)
        space = " " if self.is_split else "\u00a0"
        title = face.name + (f"{space}×{face.members}" if face.members > 1 else "")
        is_tight = style == "tight"
        acted = 3.4 * shape.rem * (is_tight and not self.is_split)  # the box beside the name
        name = int(name_size(title, width - acted, name, shape.capital))
        head = lines(title, name, width, shape.capital) * name * 1.08 + shape.rem * 0.9
        letter, leading = _TIGHT if is_tight else _USUAL
        head += lines(face.description, size, width, letter) * size * leading
        head += 12 if face.kicker or (face.kind == "npc" and not is_tight) else 0
        head = max(head, least) if picture == "beside" else head + least
        if (panel := self.panels.get((size, is_tight))) is None:
            panel = self.panels[size, is_tight] = self._panel(size, tight=is_tight)
        height = max(head, panel) if self.is_split else head + panel
        return Fit(size, name, style, picture, int(least), self.is_split, height)

    def _panel(self, size: float, *, tight: bool) -> float:
        face, facts, width = self.face, self.face.facts, self.panel_width
        letter, leading = _TIGHT if tight else _USUAL
        label, line = max(SMALLEST, size * _LABEL) * leading, size * leading
        gap = size * (0.2 if tight else 0.35)
        to_write_in = face.members * 1.45 if face.members > 1 else 0.3 if tight else 1.3
        height = len(face.pool_rows) * (size * (1.9 + to_write_in) + gap)
        height += len(face.tile_rows) * (label + size * 1.5 + gap)
        height += label * sum(
            any(f and f.note for f in row) for row in (*face.pool_rows, *face.tile_rows)
        )
        height += sum(
            (len(grid.rows) + 1) * (label + (0.4 if tight else 0.9)) + gap
            for grid in (*facts.grids, *face.locations)
        )
        for trait in facts.traits:
            height += lines(trait.text, size * 1.25, width - size) * line * 1.15
            height += label + gap + size * 0.5
        height += sum(lines(text, size, width, letter) * line + gap for text in self.paragraphs)
        height += face.notes.count("<img") * 30 * POINTS
        return height + (1 if tight else 2) * _PADDING * self.shape.rem - gap


def _longest(text: str) -> int:
    return max(map(len, text.split()), default=0)
