"""Sets cards out on paper. A large deck is made in parts, for speed and to spare memory."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import groupby, islice
from typing import TypeVar

from sheetgen.character.stats import Stats
from sheetgen.documents.cards.cutting import BAR, Layout
from sheetgen.documents.cards.faces import Subject, about, apart
from sheetgen.documents.cards.typesetting import Typeset, copies, typeset
from sheetgen.documents.own_templates import expect
from sheetgen.language import _
from sheetgen.load.sizes import size_of
from sheetgen.problems import Failure, Report
from sheetgen.render.context import Context
from sheetgen.render.pages import Page, PageSize, Printed
from sheetgen.render.printing import join, lay_out, write
from sheetgen.render.weasy.pdf.impose import Side, Spot, impose
from sheetgen.render.workers import in_parallel

T = TypeVar("T")
_AT_ONCE = 45  # cards, or the most whole sheets of paper that hold no more


def deck(context: Context, subjects: Sequence[Subject]) -> Printed:
    every = [subject for subject in subjects for _copy in range(copies(subject))]
    return _in_parts(context, every)[0]


def count_of(subjects: Sequence[Subject]) -> int:
    """With each copy, and each member of a mob who has a card."""
    return sum(copies(subject) * len(apart(subject)) for subject in subjects)


def singles(context: Context, subjects: Sequence[Subject]) -> tuple[Printed, list[str]]:
    """A face to a page, with no copies; and the name of each."""
    return _in_parts(context.set(single=True), list(subjects))


def _in_parts(context: Context, subjects: list[Subject]) -> tuple[Printed, list[str]]:
    """Parts are made side by side, on the guess that each subject takes one card. If a part turns
    out to end with a gap on its paper, it and the rest are made again in one run."""
    settings, subjects = context.settings, [one for some in subjects for one in apart(some)]
    if not (capacity := 1 if settings.single else Layout.of(settings).capacity):
        message = f"Cards of {settings.size} don't fit on {settings.paper} paper"
        message += " beside their backs" if settings.backs == "fold" else ""
        raise Failure.at(context.place, f"{message}. Use larger paper, or --single.")
    size = max(1, _AT_ONCE // capacity) * capacity
    make = partial(_part, context, size)
    parts, left = [], subjects
    with closing(in_parallel(make, list(_batches(subjects, size)))) as made:
        for part, cards in made:
            if len(cards) % capacity and len(left) > size:
                break
            parts.append((part, cards))
            left = left[size:]
    parts += [make(left)] if left else []
    names = [name for _part, cards in parts for card in cards for name in card]
    return join(part for part, _cards in parts), names


def _part(context: Context, size: int, subjects: list[Subject]) -> tuple[Printed, list[list[str]]]:
    """Some sheets of a deck, perhaps made by another process; and each card's faces' names."""
    report, parts, names = Report(), [], []
    context = about(context, subjects)
    with context.speaking():
        title = _("NPC cards") if isinstance(subjects[0], Stats) else _("Cards")
    title = f"{context.game.name}: {title}" if context.game else title
    cards = (
        card
        for _game, same_game in groupby(subjects, lambda subject: subject.game)
        for batch in _batches(same_game, size)
        for card in typeset(context, batch, report)
    )
    for batch in _batches(cards, size):
        parts.append(_written(context, batch, title))
        names += [[face.name for face in card] for card in batch]
    return join(parts).noting(report), names


def _written(context: Context, cards: list[list[Typeset]], title: str) -> Printed:
    faces = [face for card in cards for face in card]
    grounds = {id(face.ground): face.ground for face in faces if face.ground}
    pages = [*(face.page for face in faces), *grounds.values()]
    numbers = {id(page): number for number, page in enumerate(pages)}
    spots = [
        [Spot(numbers[id(face.page)], under=numbers.get(id(face.ground))) for face in card]
        for card in cards
    ]
    bleed = context.settings.bleed or 0
    if context.settings.single:
        width, height = size_of(context.settings.size)
        paper = width + 2 * bleed, height + 2 * bleed
        sides = [Side([spot._replace(x=bleed, y=bleed)]) for card in spots for spot in card]
        return write(context, title, pages, partial(impose, paper=paper, sides=sides, bleed=bleed))
    layout = Layout.of(context.settings)
    papers = list(_batches(spots, layout.capacity))
    sides = [s for label, some in enumerate(papers, len(pages)) for s in layout.sides(label, some)]
    pages += _labels(context, layout, len(papers))
    return write(context, title, pages, partial(impose, paper=layout.paper, sides=sides))


def _labels(context: Context, layout: Layout, count: int) -> list[Page]:
    x, y = layout.bar_start
    place = {"turned": layout.bar_at_side, "left": x, "top": layout.paper.height - y}
    size, place["room"] = PageSize(*layout.paper), layout.label_room
    pages = lay_out(context, "card-labels.html", ["cards.css"], size, count=count, bar=BAR, **place)
    expect(context, "card-labels.html", pages, count, "a page for each sheet of paper")
    return pages


def _batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch
