"""The ways to set a face, from the handsomest to the tightest. Lengths are in points."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from sheetgen.documents.cards.faces import CardFace
from sheetgen.documents.cards.heights import (
    LEADING,
    PADDING,
    TIGHT_LEADING,
    PanelMeasurer,
    count_lines,
)
from sheetgen.documents.cards.marks import Marks
from sheetgen.documents.cards.shape import CardShape
from sheetgen.documents.cards.typefaces import SMALLEST_TYPE, CardType

PicturePlace = Literal["none", "above", "beside", "emblem"]  # an emblem stands in for a picture

# Sizes of type, on a poker card. Below the least that is snug, a card turns to its narrow font.
_LARGEST_FOR_A_THING, _LARGEST_FOR_AN_NPC = 14, 11.5
_LEAST_SNUG = 8
_LEAST_LARGEST = 9  # tiles and tables may wrap sooner than hold the type under this
_LEAST_WITH_AN_EMBLEM = 9
_LARGEST_BESIDE_A_PICTURE = 10
_SNUG_STEP, _TIGHT_STEP = 0.25, 0.5
_EMBLEM_COST = 2.5  # how much smaller the type may be, to make room for an emblem
_LARGE_NAMES = (36, 32, 28, 24)  # for a card that has little else

# A name's size, in ems of the card's type.
_NAME, _NAME_WITH_A_PICTURE, _NAME_ON_A_BACK, _TIGHT_NAME = 2, 1.8, 2.4, 1.75

# In rems, following cards.css.
_EMBLEM_HEIGHT = 6.2
_HEADER_PADDING, _TIGHT_HEADER_PADDING = 1.15, 0.8
_BACK_PADDING = 1
_KICKER_HEIGHT = 12  # points; the "Acted" line takes the same
_KICKER_EMS = 1.2  # in large type, with which it grows
_NAME_LEADING = 1.06
_ACTED_WIDTH, _TICK_WIDTH = 24, 11  # points

# Shares of the card.
_BESIDE = 0.4  # of its width: for a picture beside the name, or a heading beside the panel
_TALLEST_PICTURE, _TALLEST_PICTURE_BESIDE, _PICTURE_WHEN_SPLIT = 0.55, 0.4, 0.3  # of its height
_MOST_OVER_WHEN_SPLIT = 1.1  # past this, a wide card gives its panel the whole width
# The least of a picture's height that is kept: where it is shown whole, and where it is cropped.
_LEAST_OF_A_PICTURE, _LEAST_OF_A_PORTRAIT = 0.55, 0.66
_FULL_PICTURE_AT = 12  # the type at which a picture beside the name has its whole height


class CardFit(NamedTuple):
    """One way to set a face."""

    type: float  # the size of its text
    name: int  # the size of its name
    is_tight: bool  # whether it is in the narrow font, with little space
    picture: PicturePlace
    picture_height: int  # at least
    is_split: bool  # whether the heading stands beside the panel, on a card that lies on its side
    tiles_across: int
    marks: list[Marks]  # for each member; or none, if wounds are written in a box
    height: float  # of it all, as estimated
    is_packed: bool = False  # whether its entries run together, as a last resort

    @property
    def is_tightest(self) -> bool:
        return self.type == SMALLEST_TYPE

    @property
    def key(self) -> str:
        """A name for a class, which is the same for all fits that can share their styles."""
        return f"{self.type / _SNUG_STEP:.0f}-{self.name}-{self.picture}-{self.picture_height}"


class CardFitter:
    """Lists the ways to set one face, each with its estimated height."""

    def __init__(
        self,
        face: CardFace,
        shape: CardShape,
        fonts: CardType,
        *,
        is_back: bool = False,
        has_back: bool = False,
    ) -> None:
        self.face, self.shape, self.fonts, self.is_back = face, shape, fonts, is_back
        # An NPC's back has its portrait, so a full front can go without.
        self.needs_picture = bool(face.picture) and not (has_back and face.kind == "npc")
        self._divide(is_split=shape.is_wide and face.has_panel)
        if self.is_split and self._tightest().height > _MOST_OVER_WHEN_SPLIT * shape.room:
            self._divide(is_split=False)

    def fits(self) -> Iterator[CardFit]:
        """Yield each way, from the best down to the tightest."""
        sizes = self._snug_sizes()
        if not self.face.picture:
            yield from self._without_picture(sizes)
        elif self.is_split:
            height = self.shape.room * _PICTURE_WHEN_SPLIT
            for size in sizes:
                yield self._fit(size, size * _NAME_WITH_A_PICTURE, "above", height)
        else:
            yield from self._with_picture_above(sizes, self.face.picture.tallness)
            yield from self._with_picture_beside(sizes, self.face.picture.tallness)
        for size in _sizes_down(sizes[-1] + _TIGHT_STEP, SMALLEST_TYPE, _TIGHT_STEP):
            yield self._tight(size)

    def _divide(self, *, is_split: bool) -> None:
        """Give the heading and the panel their widths: side by side, or one over the other."""
        padding = 2 * self.shape.rem * (_BACK_PADDING if self.is_back else PADDING)
        head_share, panel_share = (_BESIDE, 1 - _BESIDE) if is_split else (1, 1)
        self.is_split = is_split
        self.head_width = self.shape.width * head_share - padding
        panel_width = self.shape.width * panel_share - padding
        self.panel = PanelMeasurer(self.face, self.shape, self.fonts, panel_width)

    def _snug_sizes(self) -> list[float]:
        """Return the sizes of type to try in the theme's own font, the largest first."""
        scale = self.shape.scale
        largest = _LARGEST_FOR_A_THING if self.face.kind == "thing" else _LARGEST_FOR_AN_NPC
        largest = min(largest * scale, max(self.panel.largest_type(), _LEAST_LARGEST))
        least = _LEAST_SNUG * max(scale, 1)
        return _sizes_down(max(largest, least), least, _SNUG_STEP)

    def _without_picture(self, sizes: list[float]) -> Iterator[CardFit]:
        """Yield fits with an emblem, then with a large name, and then in ever smaller type."""
        largest = sizes[0]
        least = min(largest, max(largest - _EMBLEM_COST, _LEAST_WITH_AN_EMBLEM))
        emblem = _EMBLEM_HEIGHT * self.shape.rem
        # Most cards have no room for either, and one try of each saves measuring the rest.
        if self._fit(least, least * _NAME, "emblem", emblem).height <= self.shape.room:
            for size in sizes[::2]:
                if size >= least:
                    yield self._fit(size, size * _NAME, "emblem", emblem)
        if self._fit(largest, largest * _NAME).height <= self.shape.room:
            for name in _LARGE_NAMES:
                yield self._fit(largest, name * self.shape.scale)
        for size in sizes:
            yield self._fit(size, size * _NAME)

    def _with_picture_above(self, sizes: list[float], tallness: float) -> Iterator[CardFit]:
        """Yield fits with the picture across the card. It shrinks along with the type."""
        if self.shape.is_wide:
            return
        whole = min(self.shape.width * tallness, self.shape.room * _TALLEST_PICTURE)
        is_cropped = not self.is_back and self.face.kind == "npc" and tallness >= 1
        least = _LEAST_OF_A_PORTRAIT if is_cropped else _LEAST_OF_A_PICTURE
        for size in sizes:
            roominess = (size - SMALLEST_TYPE) / max(sizes[0] - SMALLEST_TYPE, 1)
            height = whole * (least + (1 - least) * roominess)
            yield self._fit(size, size * _NAME_WITH_A_PICTURE, "above", height)

    def _with_picture_beside(self, sizes: list[float], tallness: float) -> Iterator[CardFit]:
        """Yield fits with the picture beside the name."""
        shape = self.shape
        whole = min(shape.width * _BESIDE * tallness, shape.room * _TALLEST_PICTURE_BESIDE)
        name = _NAME_ON_A_BACK if self.is_back else _NAME_WITH_A_PICTURE
        for size in sizes:
            if size <= max(_LARGEST_BESIDE_A_PICTURE * shape.scale, _LEAST_SNUG):
                yield self._fit(size, size * name, "beside", whole * size / _FULL_PICTURE_AT)

    def _tightest(self) -> CardFit:
        return self._tight(SMALLEST_TYPE)

    def _tight(self, size: float) -> CardFit:
        """Return a fit in the narrow font, with a small picture if it must have one."""
        if not self.needs_picture:
            return self._fit(size, size * _TIGHT_NAME, is_tight=True)
        height = 30 + 10 * (size - SMALLEST_TYPE)  # a thumbnail, which grows with the type
        place: PicturePlace = "above" if self.is_split else "beside"
        return self._fit(size, size * _TIGHT_NAME, place, height, is_tight=True)

    def _fit(
        self,
        size: float,
        wanted_name: float,
        picture: PicturePlace = "none",
        picture_height: float = 0,
        *,
        is_tight: bool = False,
    ) -> CardFit:
        """Return the fit with this type and picture, and with as large a name as it can have."""
        width = self.head_width
        if picture == "beside":
            width -= self.shape.width * _BESIDE - PADDING * self.shape.rem
        name_width = width
        if is_tight and not self.is_split and self.face.kind == "npc":  # "Acted" is beside the name
            name_width -= _ACTED_WIDTH + _TICK_WIDTH * self.face.actions
        title = self.face.title(may_wrap=self.is_split)
        name = int(self.fonts.name_size(title, name_width, wanted_name))

        head = count_lines(self.fonts.name, title, name, name_width) * name * _NAME_LEADING
        head += self._rest_of_heading(size, width, is_tight)
        head = max(head, picture_height) if picture == "beside" else head + picture_height
        panel = self.panel.height(size, tight=is_tight)
        return CardFit(
            type=size,
            name=name,
            is_tight=is_tight,
            picture=picture,
            picture_height=int(picture_height),
            is_split=self.is_split,
            tiles_across=self.panel.tiles_across(size, tight=is_tight),
            marks=self.panel.marks,
            height=max(head, panel) if self.is_split else head + panel,
        )

    def _rest_of_heading(self, size: float, width: float, is_tight: bool) -> float:
        """Return the height of the heading without its name and picture."""
        face = self.face
        font = self.fonts.narrow if is_tight else self.fonts.description
        height = self.shape.rem * (_TIGHT_HEADER_PADDING if is_tight else _HEADER_PADDING)
        line = size * (TIGHT_LEADING if is_tight else LEADING)
        height += line * count_lines(font, face.description, size, width)
        if face.kicker or (face.kind == "npc" and not is_tight):
            height += max(_KICKER_HEIGHT, size * _KICKER_EMS)
        return height


def _sizes_down(largest: float, least: float, step: float) -> list[float]:
    """Return the multiples of a step from the largest down to the least. There is at least one."""
    last = round(least / step)
    return [count * step for count in range(max(int(largest / step), last), last - 1, -1)]
