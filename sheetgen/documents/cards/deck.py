"""Sets cards out on paper. A large deck is made in parts, for speed and to spare memory."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeVar

from sheetgen.character.stats import Stats
from sheetgen.documents.cards.cutting import BAR_LENGTH, CardGrid, CardSpots
from sheetgen.documents.cards.handouts import handouts, is_handout
from sheetgen.documents.cards.subjects import Subject, copies_of, dressed_for, one_to_a_card
from sheetgen.documents.cards.typefaces import STYLES
from sheetgen.documents.cards.typesetting import SetCard, SetFace, typeset
from sheetgen.documents.measure import POINTS_PER_MM, typeface
from sheetgen.documents.own_templates import expect
from sheetgen.language import _
from sheetgen.load.entries.cards import Card
from sheetgen.load.sizes import size_of
from sheetgen.problems import Failure, Report
from sheetgen.render.context import Context
from sheetgen.render.pages import Page, PageSize, Printed
from sheetgen.render.printing import join, lay_out, write
from sheetgen.render.weasy.pdf.impose import Side, Spot, impose
from sheetgen.render.workers import in_parallel

T = TypeVar("T")
_AT_ONCE = 45  # cards in a part; or the most whole sheets of paper that hold no more
_LABEL_TYPE = 7  # points, as in card-labels.html


class _DeckPart(NamedTuple):
    """Some sheets of a deck."""

    printed: Printed
    card_count: int
    face_names: list[str]


def deck(context: Context, subjects: Sequence[Subject]) -> Printed:
    """Print cards, with all their copies. Each size of card has its own sheets of paper."""
    every = [subject for subject in subjects for _copy in range(copies_of(subject))]
    return _of_every_size(context, every)[0]


def singles(context: Context, subjects: Sequence[Subject]) -> tuple[Printed, list[str]]:
    """Print a face to a page, with no copies. Return the name of each face too."""
    return _of_every_size(context.set(single=True), subjects)


def count_of(subjects: Sequence[Subject]) -> int:
    """Count the cards: each copy, and each member of a mob who has one."""
    return sum(copies_of(subject) * len(one_to_a_card(subject)) for subject in subjects)


def _of_every_size(context: Context, subjects: Sequence[Subject]) -> tuple[Printed, list[str]]:
    """Print the cards size by size, and then the handouts. Return each face's name too."""
    by_size: dict[str, list[Subject]] = {context.settings.size: []}  # the deck's own come first
    for subject in subjects:
        if not is_handout(subject):
            own_size = subject.size if isinstance(subject, Card) else ""
            by_size.setdefault(own_size or context.settings.size, []).extend(one_to_a_card(subject))
    printed, names = [], []
    for size, alike in by_size.items():
        for part in _in_parts(context.set(size=size), alike) if alike else ():
            printed.append(part.printed)
            names += part.face_names
    if letters := [subject for subject in subjects if is_handout(subject)]:
        sheets, page_names = handouts(context, letters)
        printed.append(sheets)
        names += page_names
    return join(printed), names


def _in_parts(context: Context, subjects: list[Subject]) -> list[_DeckPart]:
    """Print cards of one size, in parts that are made side by side.

    That rests on the guess that each subject takes one card. If a part turns out to end with a gap
    on its paper, it and the rest are made again in one run.
    """
    capacity = _cards_to_a_sheet(context)
    part_size = max(1, _AT_ONCE // capacity) * capacity
    make_part = partial(_part, context, part_size)
    parts, left = [], subjects
    with closing(in_parallel(make_part, list(_batches(subjects, part_size)))) as made:
        for part in made:
            is_last = len(left) <= part_size
            if part.card_count % capacity and not is_last:
                break
            parts.append(part)
            left = left[part_size:]
    if left:
        parts.append(make_part(left))
    return parts


def _cards_to_a_sheet(context: Context) -> int:
    """Return how many cards fit on one sheet of paper, or fail if none does."""
    settings = context.settings
    if settings.single:
        return 1
    if capacity := CardGrid.fullest(settings).capacity:
        return capacity
    beside = " beside their backs" if settings.backs == "fold" else ""
    message = f"Cards of {settings.size} don't fit on {settings.paper} paper{beside}."
    raise Failure.at(context.place, f"{message} Use larger paper, or --single.")


def _part(context: Context, batch_size: int, subjects: list[Subject]) -> _DeckPart:
    """Print some of a deck, perhaps in another process. Only a batch is laid out at a time."""
    report = Report()
    context = dressed_for(context, subjects)
    with context.speaking():
        title = _("NPC cards") if isinstance(subjects[0], Stats) else _("Cards")
    if context.game:
        title = f"{context.game.name}: {title}"

    cards = (
        card for some in _batches(subjects, batch_size) for card in typeset(context, some, report)
    )
    printed, card_count, names = [], 0, []
    for batch in _batches(cards, batch_size):
        printed.append(_on_paper(context, batch, title))
        card_count += len(batch)
        names += [face.name for card in batch for face in card.faces]
    return _DeckPart(join(printed).noting(report), card_count, names)


def _on_paper(context: Context, cards: list[SetCard], title: str) -> Printed:
    """Write cards as a PDF: each over its ground, on sheets of paper or on a page of its own."""
    faces = [face for card in cards for face in card.faces]
    grounds = {id(face.ground): face.ground for face in faces if face.ground}
    pages = [*(face.page for face in faces), *grounds.values()]
    page_numbers = {id(page): number for number, page in enumerate(pages)}

    def spot(face: SetFace) -> Spot:
        return Spot(page_numbers[id(face.page)], under=page_numbers.get(id(face.ground)))

    if context.settings.single:
        bleed, (width, height) = context.settings.bleed or 0, size_of(context.settings.size)
        paper = width + 2 * bleed, height + 2 * bleed
        sides = [Side([spot(face)._replace(x=bleed, y=bleed)]) for face in faces]
        return write(context, title, pages, partial(impose, paper=paper, sides=sides, bleed=bleed))

    grid = CardGrid.fullest(context.settings)
    spots = [CardSpots(*map(spot, card.faces)) for card in cards]
    sheets = list(_batches(spots, grid.capacity))
    sides = []
    for label_number, on_sheet in enumerate(sheets, len(pages)):  # the labels follow the cards
        sides += grid.sides(on_sheet, Spot(label_number))
    pages += _bar_labels(context, grid, len(sheets))
    return write(context, title, pages, partial(impose, paper=grid.paper, sides=sides))


def _bar_labels(context: Context, grid: CardGrid, count: int) -> list[Page]:
    """Lay out a page for each sheet of paper, with only the words beside its measuring bar."""
    pages = lay_out(
        context,
        "card-labels.html",
        STYLES,
        PageSize(*grid.paper),
        count=count,
        words=_bar_words(context, grid.room_beside_bar),
        bar=BAR_LENGTH,
        turned=grid.is_bar_at_side,
        left=grid.bar_start.x,
        top=grid.paper.height - grid.bar_start.y,
    )
    expect(context, "card-labels.html", pages, count, "a page for each sheet of paper")
    return pages


def _bar_words(context: Context, room: float) -> str:
    """Return the fullest advice that fits so many millimetres beside the measuring bar."""
    with context.speaking():
        check = _(
            "This bar is {length} mm. If not, print at 100% (actual size).", length=BAR_LENGTH
        )
        options = [check]
        if context.settings.backs == "fold":
            options.insert(0, f"{check} {_('Fold at the broken marks.')}")
    font = typeface(context, styles=STYLES)
    fitting = (text for text in options if font.width(text, _LABEL_TYPE) <= room * POINTS_PER_MM)
    return next(fitting, f"{BAR_LENGTH} mm")


def _batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch
