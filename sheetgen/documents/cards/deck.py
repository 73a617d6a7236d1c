"""Sets NPC cards out on paper. A large deck is made in parts, for speed and to spare memory."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from sheetgen.character.stats import Stats
from sheetgen.documents.cards.cutting import BAR, Layout
from sheetgen.documents.cards.faces import Card, cards
from sheetgen.problems import Place, Report
from sheetgen.render.press import Press
from sheetgen.render.weasy.impose import Side, impose
from sheetgen.render.weasy.joining import Joiner

T = TypeVar("T")
_AT_ONCE = 45  # cards, or the most whole sheets of paper that hold no more


class Part(NamedTuple):
    """Some sheets of a deck, perhaps made by another process."""

    pdf: Joiner
    problems: Report
    used: set[Path]
    cards: int


Mapper = Callable[[Callable[[list[Stats]], Part], list[list[Stats]]], Generator[Part, None, None]]


def deck(press: Press, npcs: list[Stats], in_parallel: Mapper) -> bytes:
    """Parts are made side by side, on the guess that each NPC takes one card. If a part turns out
    to end with a gap on its paper, it and the rest are made again in one run."""
    layout = Layout.of(press.settings)
    size = _AT_ONCE // layout.capacity * layout.capacity
    make = partial(_part, press.assets.home, press.place, layout, size, npcs[0].game.name)
    parts, left = [], npcs
    with closing(in_parallel(make, list(_batches(npcs, size)))) as made:
        for part in made:
            if part.cards % layout.capacity and len(left) > size:
                break
            parts.append(part)
            left = left[size:]
    if left:
        parts.append(make(left))
    joined = Joiner()
    for part in parts:
        joined.take(part.pdf.whole)
        press.report += part.problems
        press.assets.used |= part.used
    return joined.finished()


def _part(
    home: Path, place: Place, layout: Layout, size: int, game: str, npcs: list[Stats]
) -> Part:
    press, pdf, count = Press(home, layout.settings, place), Joiner(), 0
    laid_out = (
        card
        for _, same_game in groupby(npcs, lambda npc: npc.game)
        for batch in _batches(same_game, size)
        for card in cards(press, batch, layout.card)
    )
    for batch in _batches(laid_out, size):
        pdf.take(_on_paper(press, layout, batch, f"{game}: NPC cards").whole)
        count += len(batch)
    return Part(pdf, press.report, press.assets.used, count)


def _on_paper(press: Press, layout: Layout, some: list[Card], title: str) -> Joiner:
    papers, (x, y) = list(_batches(some, layout.capacity)), layout.bar_start
    pages = press.lay_out(
        "cards", None, layout.paper, template="card-labels", count=len(papers),
        bar=BAR, turned=layout.bar_at_side, left=x, top=layout.paper[1] - y,
        language=some[0][0].language,
    )  # fmt: skip
    sides: list[Side] = []
    for label, on_this_one in enumerate(papers):
        numbers = []
        for front, back in on_this_one:
            numbers.append((len(pages), len(pages) + 1 if back else None))
            pages += [front, back] if back else [front]
        sides += layout.sides(label, numbers)
    return press.write(title, pages, partial(impose, paper=layout.paper, sides=sides))


def _batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch
