"""Each side of a card is typeset as a little page, so a full one runs on to the next by itself."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from sheetgen.documents.cards.faces import CardFace, back_of, front_of
from sheetgen.documents.cards.fitting import CardFit, CardFitter
from sheetgen.documents.cards.shape import CardShape
from sheetgen.documents.cards.subjects import Subject, colour_of, dressed_for
from sheetgen.documents.cards.typefaces import STYLES, CardType
from sheetgen.documents.measure import POINTS_PER_MM
from sheetgen.documents.own_templates import expect
from sheetgen.language import _
from sheetgen.load.sizes import size_of
from sheetgen.problems import Report
from sheetgen.render.context import Context
from sheetgen.render.pages import Margins, Page, PageSize
from sheetgen.render.printing import lay_out
from sheetgen.render.styles import palette
from sheetgen.render.weasy.patches.reusing import reusing_styles
from sheetgen.render.weasy.stretch import fullness, stretching

# Shares of a card's height.
_CAUTION = 0.97  # a little room to spare costs less than a second layout
_LEAST_CORRECTION = 1.04  # by which the estimate is cut, for a card that ran over
_REPEATED_PADDING = 0.05  # that a panel has again on the card that it runs on to
_NEARLY_FITS = 1.5  # so much can be packed on to one card
_SPARSE = 0.6  # a packed card that is emptier than this tries larger type
_LAST_CARD_FIRST_TRY, _LAST_CARD_LATER_TRIES = 0.75, 0.9  # how full the last of several should be

# Sizes of type, in points on a poker card.
_LARGEST_RUNNING_ON = 9
_PACKED_NAME, _SPARSE_NAME, _SMALLEST_NAME = 12, 16, 8
_RUNNING_HEAD = 9

_MARKED_FOOT = 7  # millimetres of margin, under a card that has a number or a mark there


class SetFace(NamedTuple):
    """One side of one card, laid out."""

    name: str  # for its picture's file
    page: Page
    ground: Page | None  # the art beneath it, which many cards share


class SetCard(NamedTuple):
    front: SetFace
    back: SetFace | None

    @property
    def faces(self) -> list[SetFace]:
        return [self.front, self.back] if self.back else [self.front]


def typeset(context: Context, subjects: Sequence[Subject], report: Report) -> list[SetCard]:
    """Lay out the cards of some subjects, in order. One with much to say takes several."""
    alike: dict[object, list[int]] = {}  # those of one game and colour are laid out together
    for index, subject in enumerate(subjects):
        alike.setdefault((subject.game, colour_of(subject)), []).append(index)
    cards: dict[int, list[SetCard]] = {}
    for indexes in alike.values():
        some = [subjects[index] for index in indexes]
        cards |= zip(indexes, _Setter(dressed_for(context, some)).cards(some, report), strict=True)
    return [card for index in sorted(cards) for card in cards[index]]


def grounds(context: Context, shape: CardShape, sides: list[str], styles: list[str]) -> list[Page]:
    """Lay out the art that lies under each of some sides: "front", "back" or both."""
    size = PageSize(*shape.size)
    pages = lay_out(context, "card-ground.html", styles, size, rem=shape.rem, sides=sides)
    expect(context, "card-ground.html", pages, len(sides), "a page for each side")
    return pages


class _Setter:
    """Lays out faces that share a theme, a colour and a size."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.shape = CardShape(size_of(context.settings.size))
        self.fonts = CardType.of(context)
        self.has_backs = context.settings.backs != "none"

    def cards(self, subjects: Sequence[Subject], report: Report) -> Iterator[list[SetCard]]:
        """Yield each subject's cards."""
        with self.context.speaking():
            faces = [front_of(self.context, subject, report) for subject in subjects]
        fronts = self._fronts(faces)
        game_name = self.context.game.name if self.context.game else ""
        backs = []
        if self.has_backs:
            backs = self._backs(
                [
                    back_of(face, game_name)
                    for face, pages in zip(faces, fronts, strict=True)
                    for _page in pages
                ]
            )
        for face, pages in zip(faces, fronts, strict=True):
            cards = []
            for number, page in enumerate(pages, 1):
                name = f"{face.name} {number}" if len(pages) > 1 else face.name
                back = self._named_back(name, backs.pop(0)) if backs else None
                cards.append(SetCard(SetFace(name, page, self._grounds.get("front")), back))
            yield cards

    def _named_back(self, name: str, page: Page) -> SetFace:
        with self.context.speaking():
            return SetFace(_("{name} back", name=name), page, self._grounds.get("back"))

    @cached_property
    def _grounds(self) -> dict[str, Page]:
        """The art under each side, by the side's name."""
        if self.context.settings.ink_saver:
            return {}
        sides = ["front", "back"] if self.has_backs else ["front"]
        return dict(zip(sides, grounds(self.context, self.shape, sides, STYLES), strict=True))

    def _fronts(self, faces: list[CardFace]) -> list[list[Page]]:
        """Return the pages of each front: one, unless it can't be made to fit."""
        fronts = []
        for face, pages in zip(faces, self._as_large_as_fits(faces, "front"), strict=True):
            if len(pages) == 1:
                fronts.append(pages)
            else:
                fronts.append(self._packed(face, pages) or self._running_on(face))
        return fronts

    def _backs(self, faces: list[CardFace]) -> list[Page]:
        """Return the page of each back. What a back has no room for is whole on the front."""
        backs = []
        for face, pages in zip(faces, self._as_large_as_fits(faces, "back"), strict=True):
            if len(pages) == 1:
                backs.append(pages[0])
            else:
                brief = face._replace(name=self._running_head(face), description="")
                backs.append(self._as_large_as_fits([brief], "back")[0][0])
        return backs

    def _fits(self, face: CardFace, side: str) -> Iterator[CardFit]:
        is_back = side == "back"
        has_back = self.has_backs and not is_back
        return CardFitter(face, self.shape, self.fonts, is_back=is_back, has_back=has_back).fits()

    def _as_large_as_fits(self, faces: list[CardFace], side: str) -> list[list[Page]]:
        """Lay out each face in the best fit that takes one card, or else in its tightest.

        One that runs over is set again, with its estimate corrected by how much it did.
        """
        options = [self._fits(face, side) for face in faces]
        rooms = dict.fromkeys(range(len(faces)), self._room * _CAUTION)  # of those still to be set
        laid: dict[int, list[Page]] = {}
        while rooms:
            chosen = {index: _first_within(options[index], room) for index, room in rooms.items()}
            jobs = [(faces[index], fit) for index, fit in chosen.items()]
            laid |= zip(chosen, self._lay_out(jobs, side), strict=True)
            rooms = {}
            for index, fit in chosen.items():
                if len(laid[index]) > 1 and not fit.is_tightest:
                    excess = fullness(laid[index]) - _REPEATED_PADDING
                    rooms[index] = fit.height / max(excess, _LEAST_CORRECTION)
        return [laid[index] for index in range(len(faces))]

    @property
    def _room(self) -> float:
        """The height for a face, in points. A mark at its foot takes some."""
        settings = self.context.settings
        if settings.draft or settings.gm:
            return self.shape.room - (_MARKED_FOOT - self.shape.rim) * POINTS_PER_MM
        return self.shape.room

    def _packed(self, face: CardFace, pages: list[Page]) -> list[Page]:
        """Fit a face that is a few lines over on one card, or return nothing if it can't be.

        First its marks give way to a box to write in, then its entries run together, and last its
        name is set small.
        """
        if fullness(pages) > _NEARLY_FITS:
            return []
        *_roomier, tightest = self._fits(face, "front")
        if tightest.marks:
            unmarked = self._front(face, tightest._replace(marks=[]))
            if len(unmarked) == 1:
                return unmarked
        name = min(tightest.name, int(_PACKED_NAME * self.shape.scale))
        fit = tightest._replace(is_packed=True, name=name, marks=[])
        packed = self._front(face, fit)
        if fullness(packed) < _SPARSE:
            larger = self._front(face, fit._replace(type=_LARGEST_RUNNING_ON, name=_SPARSE_NAME))
            if len(larger) == 1:
                return larger
        if len(packed) > 1 and name > _SMALLEST_NAME:
            packed = self._front(face, fit._replace(name=_SMALLEST_NAME))
        return packed if len(packed) == 1 else []

    def _running_on(self, face: CardFace) -> list[Page]:
        """Set a face on as few numbered cards as can be, in type that makes use of the last."""
        *roomier, tightest = self._fits(face, "front")
        fewest = self._front(face, tightest, runs_on=True)
        full_cards = len(fewest) - 1
        largest = _LARGEST_RUNNING_ON * max(self.shape.scale, 1)
        options = iter([*(fit for fit in roomier if fit.type <= largest), tightest])
        room = tightest.height / fullness(fewest) * (full_cards + _LAST_CARD_FIRST_TRY)
        while not (fit := _first_within(options, room)).is_tightest:
            pages = self._front(face, fit, runs_on=True)
            if len(pages) == len(fewest):
                return pages
            room = fit.height / fullness(pages) * (full_cards + _LAST_CARD_LATER_TRIES)
        return fewest

    def _running_head(self, face: CardFace) -> str:
        """Return as much of a name as fits one line at the top of a card."""
        room = self.shape.width - 2 * self.shape.rem
        return self.fonts.label.shortened(face.name, _RUNNING_HEAD, room)

    def _front(self, face: CardFace, fit: CardFit, *, runs_on: bool = False) -> list[Page]:
        running_head = self._running_head(face) if runs_on else ""
        return self._lay_out([(face, fit)], "front", running_head)[0]

    def _lay_out(
        self, cards: list[tuple[CardFace, CardFit]], side: str, running_head: str = ""
    ) -> list[list[Page]]:
        """Return each face's pages. With a running head, the one face goes on to numbered cards."""
        settings, rim = self.context.settings, self.shape.rim
        foot = _MARKED_FOOT if settings.draft or settings.gm or running_head else rim
        with stretching(), reusing_styles(self.shape.size):
            pages = lay_out(
                self.context,
                "cards.html",
                STYLES,
                PageSize(*self.shape.size, Margins(rim, rim, foot, rim)),
                cards=cards,
                side=side,
                running_head=running_head,
                rem=self.shape.rem,
                palette=palette(self.context),
            )
        pages_by_card: list[list[Page]] = []
        for page in pages:
            if not pages_by_card or f"card-{len(pages_by_card) + 1}" in page.anchors:
                pages_by_card.append([])
            pages_by_card[-1].append(page)
        wanted = 'a new page for each card, with id="card-1" and so on'
        expect(self.context, "cards.html", pages_by_card, len(cards), wanted)
        return pages_by_card


def _first_within(options: Iterator[CardFit], room: float) -> CardFit:
    """Take options until one fits the room, or there is none tighter."""
    return next(fit for fit in options if fit.height <= room or fit.is_tightest)
