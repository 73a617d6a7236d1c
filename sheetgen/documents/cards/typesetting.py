"""Each side of a card is typeset as a little page, so a full one runs on to the next by itself."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from sheetgen.documents.cards.faces import Face, Subject, about, back_of, face_of
from sheetgen.documents.cards.fitting import Fit, Fitter, Shape
from sheetgen.documents.own_templates import expect, refuse_old_copies
from sheetgen.language import _
from sheetgen.load.entries.cards import Card
from sheetgen.load.sizes import size_of
from sheetgen.problems import Report
from sheetgen.render.context import Context
from sheetgen.render.pages import Margins, Page, PageSize
from sheetgen.render.printing import lay_out
from sheetgen.render.styles import palette
from sheetgen.render.weasy.stretch import fullness, stretching

_ONGOING = 9  # points, at most, for what runs on to further cards
_CAUTION = 0.96  # a little room to spare costs less than a second layout
_NEARLY, _SPARSE = 1.3, 0.6  # of a card
OLD_COPIES = {"cards.html": 'fit == "roomy"', "cards.css": ".of-3"}
_Job = tuple[Face, Fit]


class Typeset(NamedTuple):
    """One side of one card. Its ground is the art beneath it, which many cards share."""

    name: str
    page: Page
    ground: Page | None


def copies(subject: Subject) -> int:
    return subject.copies if isinstance(subject, Card) else 1


def typeset(context: Context, subjects: list[Subject], report: Report) -> Iterator[list[Typeset]]:
    """Each card's front, and its back if it has one. The subjects are of one game."""
    refuse_old_copies(context, OLD_COPIES)
    context = about(context, subjects)
    with context.speaking():
        faces = [face_of(context, subject, report) for subject in subjects]
        back_name = _("{name} back")
    setter = _Setter(context)
    fronts = setter.fronts(faces)
    names = [
        face.name + (f" {number}" if len(pages) > 1 else "")
        for face, pages in zip(faces, fronts, strict=True)
        for number in range(1, len(pages) + 1)
    ]
    sides = [[page for pages in fronts for page in pages]]
    if context.settings.backs != "none":
        title = context.game.name if context.game else ""
        backs = [
            back_of(face, title) for face, its in zip(faces, fronts, strict=True) for _p in its
        ]
        sides.append(setter.backs(backs))
    for name, *pages in zip(names, *sides, strict=True):
        both = name, back_name.replace("{name}", name)
        yield list(map(Typeset, both, pages, setter.grounds))


def grounds(context: Context, shape: Shape, sides: list[str], styles: list[str]) -> list[Page]:
    size = PageSize(*shape.size)
    pages = lay_out(context, "card-ground.html", styles, size, rem=shape.rem, sides=sides)
    expect(context, "card-ground.html", pages, len(sides), "a page for each side")
    return pages


class _Setter:
    def __init__(self, context: Context) -> None:
        self.context, self.shape = context, Shape.of(context, size_of(context.settings.size))

    @cached_property
    def grounds(self) -> Sequence[Page | None]:
        """Of fronts, and of backs."""
        if self.context.settings.ink_saver:
            return None, None
        sides = ["front"] if self.context.settings.backs == "none" else ["front", "back"]
        return grounds(self.context, self.shape, sides, ["cards.css"])

    def fronts(self, faces: list[Face]) -> list[list[Page]]:
        laid = self._fitted(faces, "front")
        return [
            pages if len(pages) == 1 else self._packed(face, pages) or self._ongoing(face)
            for face, pages in zip(faces, laid, strict=True)
        ]

    def backs(self, faces: list[Face]) -> list[Page]:
        """What a back has no room for is whole on the front."""
        laid = self._fitted(faces, "back")
        for index, face in enumerate(faces):
            if len(laid[index]) > 1:
                brief = face._replace(name=face.running_head, description="")
                laid[index] = self._fitted([brief], "back")[0]
        return [pages[0] for pages in laid]

    def _fits(self, face: Face, side: str) -> Iterator[Fit]:
        has_back = side == "front" and self.context.settings.backs != "none"
        return Fitter(face, self.shape, side, has_back).fits()

    def _fitted(self, faces: list[Face], side: str) -> list[list[Page]]:
        """As large as fits. A guess that runs over is corrected by how much it did."""
        options = [self._fits(face, side) for face in faces]
        rooms = dict.fromkeys(range(len(faces)), self.shape.room * _CAUTION)
        laid: dict[int, list[Page]] = {}
        while rooms:
            chosen = {index: _first(options[index], room) for index, room in rooms.items()}
            groups = self._groups([(faces[index], fit) for index, fit in chosen.items()], side)
            laid |= zip(chosen, groups, strict=True)
            rooms = {
                index: fit.height / max(fullness(laid[index]) - 0.05, 1.04)
                for index, fit in chosen.items()
                if len(laid[index]) > 1 and not fit.is_last
            }
        return [laid[index] for index in range(len(faces))]

    def _packed(self, face: Face, pages: list[Page]) -> list[Page]:
        """If it is only a few lines over, on one card with its entries run together."""
        if fullness(pages) > _NEARLY:
            return []
        *_others, tight = self._fits(face, "front")
        fit = tight._replace(style="tight packed", name=min(tight.name, int(1.2 * self.shape.rem)))
        [packed] = self._groups([(face, fit)], "front")
        if fullness(packed) < _SPARSE:
            [larger] = self._groups([(face, fit._replace(type=_ONGOING, name=16))], "front")
            packed = larger if len(larger) == 1 else packed
        return packed if len(packed) == 1 else []

    def _ongoing(self, face: Face) -> list[Page]:
        """On as few numbered cards as can be, in type large enough to make good use of the last."""
        *others, tight = self._fits(face, "front")
        [pages] = self._groups([(face, tight)], "front", ongoing=True)
        room = tight.height / fullness(pages) * (len(pages) - 0.25)
        larger = [fit for fit in others if fit.type <= _ONGOING * max(self.shape.scale, 1)]
        options = iter([*larger, tight])
        while not (fit := _first(options, room)).is_last:
            [roomier] = self._groups([(face, fit)], "front", ongoing=True)
            if len(roomier) == len(pages):
                return roomier
            room = fit.height / fullness(roomier) * (len(pages) - 0.1)
        return pages

    def _groups(self, jobs: list[_Job], side: str, *, ongoing: bool = False) -> list[list[Page]]:
        size = PageSize(*self.shape.size, Margins(*[self.shape.rim] * 4))
        values = {"cards": jobs, "side": side, "ongoing": ongoing, "rem": self.shape.rem}
        values["palette"] = palette(self.context)
        with stretching():
            pages = lay_out(self.context, "cards.html", ["cards.css"], size, **values)
        groups: list[list[Page]] = []
        for page in pages:
            if not groups or f"card-{len(groups) + 1}" in page.anchors:
                groups.append([])
            groups[-1].append(page)
        what = 'a new page for each card, with id="card-1" and so on'
        expect(self.context, "cards.html", groups, len(jobs), what)
        return groups


def _first(options: Iterator[Fit], room: float) -> Fit:
    return next(fit for fit in options if fit.height <= room or fit.is_last)
