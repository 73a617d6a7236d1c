"""Sets NPC cards out on paper. A large deck is made in parts, for speed and to spare memory."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import groupby, islice
from typing import TypeVar

from sheetgen.character.stats import Stats
from sheetgen.documents.cards.cutting import BAR, Layout
from sheetgen.documents.cards.faces import Card, cards
from sheetgen.problems import Report
from sheetgen.render.context import Context
from sheetgen.render.pages import PageSize, Printed
from sheetgen.render.printing import join, lay_out, write
from sheetgen.render.weasy.impose import Side, impose
from sheetgen.render.workers import in_parallel

T = TypeVar("T")
_AT_ONCE = 45  # cards, or the most whole sheets of paper that hold no more


def deck(context: Context, npcs: list[Stats]) -> Printed:
    """Parts are made side by side, on the guess that each NPC takes one card. If a part turns out
    to end with a gap on its paper, it and the rest are made again in one run."""
    layout = Layout.of(context.settings)
    size = max(1, _AT_ONCE // layout.capacity) * layout.capacity
    make = partial(_part, context, layout, size)
    parts, left = [], npcs
    with closing(in_parallel(make, list(_batches(npcs, size)))) as made:
        for part, count in made:
            if count % layout.capacity and len(left) > size:
                break
            parts.append(part)
            left = left[size:]
    return join(parts + ([make(left)[0]] if left else []))


def _part(context: Context, layout: Layout, size: int, npcs: list[Stats]) -> tuple[Printed, int]:
    """Some sheets of a deck, perhaps made by another process; and how many cards they hold."""
    report, parts, count = Report(), [], 0
    context = context.about(npcs[0].game, (npc.character for npc in npcs))
    laid_out = (
        card
        for _, same_game in groupby(npcs, lambda npc: npc.game)
        for batch in _batches(same_game, size)
        for card in cards(context, batch, layout.card, report)
    )
    for batch in _batches(laid_out, size):
        parts.append(_on_paper(context, layout, batch, f"{npcs[0].game.name}: NPC cards"))
        count += len(batch)
    return join(parts).noting(report), count


def _on_paper(context: Context, layout: Layout, some: list[Card], title: str) -> Printed:
    papers, (x, y) = list(_batches(some, layout.capacity)), layout.bar_start
    pages = lay_out(
        context, "card-labels.html", ["cards.css"], PageSize(*layout.paper), count=len(papers),
        bar=BAR, turned=layout.bar_at_side, left=x, top=layout.paper[1] - y,
    )  # fmt: skip
    sides: list[Side] = []
    for label, on_this_one in enumerate(papers):
        numbers = []
        for front, back in on_this_one:
            numbers.append((len(pages), len(pages) + 1 if back else None))
            pages += [front, back] if back else [front]
        sides += layout.sides(label, numbers)
    return write(context, title, pages, partial(impose, paper=layout.paper, sides=sides))


def _batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch
