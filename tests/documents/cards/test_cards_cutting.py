"""The geometry of a sheet of cards, with no PDF made."""

from itertools import combinations, product

import pytest

from sheetgen.documents.cards.cutting import CardGrid, CardSpots
from sheetgen.load.settings import Settings
from sheetgen.render.weasy.pdf.impose import Spot

SIZES = ["poker", "bridge", "mini", "square", "tarot", "index", "88x63mm", "2.5x3.5in"]
EVERY_LAYOUT = [
    Settings(paper=paper, size=size, bleed=bleed, backs=backs)
    for paper, size, bleed, backs in product(["a4", "letter"], SIZES, [0, 3], ["duplex", "fold"])
]


def sides(settings):
    layout = CardGrid.fullest(settings)
    cards = [CardSpots(Spot(2 * n), Spot(2 * n + 1)) for n in range(layout.capacity)]
    return layout, *layout.sides(cards, Spot(-1))


def marks(side):
    return [m for m in side.lines if abs(m[2] - m[0]) + abs(m[3] - m[1]) == pytest.approx(3.5)]


def through_the_paper(layout, x, y):
    """Where a point of the second page lies on the first. A printer feeds paper upright, and turns
    it about its long or its short edge."""
    width, height = layout.paper
    is_turned = width > height
    if is_turned:
        x, y, width, height = height - y, x, height, width
    x, y = (width - x, y) if layout.settings.flip == "long" else (x, height - y)
    return (y, width - x) if is_turned else (x, y)


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize(("size", "turned"), [("poker", False), ("mini", True)])
def test_backs_meet_their_fronts_and_move_as_they_were_measured(flip, size, turned):
    layout, front, back = sides(Settings(size=size, backs="duplex", flip=flip, back_offset=(1, 2)))
    (width, height), paper = layout.card, layout.paper
    assert (paper.width > paper.height) == turned
    for face, behind in zip(front.spots[:-1], back.spots, strict=True):
        head = behind.x + width / 2, behind.y + (0 if behind.upside_down else height)
        # Seen from the front, the backs' right is on the left.
        expected = face.x + width / 2 - 1, face.y + height - 2
        assert through_the_paper(layout, *head) == pytest.approx(expected)
    middles = [[((a + c) / 2, (b + d) / 2) for a, b, c, d in marks(s)] for s in (front, back)]
    seen = [through_the_paper(layout, *middle) for middle in middles[1]]
    assert {(round(x + 1, 2), round(y + 2, 2)) for x, y in seen} == {
        (round(x, 2), round(y, 2)) for x, y in middles[0]
    }


def test_every_mark_and_card_is_where_a_printer_can_reach():
    for settings in EVERY_LAYOUT:
        layout, *both = sides(settings)
        for side in both:
            windows = [(x, y, x + w, y + h) for x, y, w, h in (s.window for s in side.spots[:2]
                       if s.window)]  # fmt: skip
            for a, b, c, d in [*side.lines, *windows]:
                spare = layout.paper.width - max(a, c), layout.paper.height - max(b, d)
                assert min(a, b, c, d, *spare) >= 6.35, settings


def test_each_cut_has_a_mark_at_both_ends_and_no_art_overlaps():
    for settings in EVERY_LAYOUT:
        layout, front, *_ = sides(settings)
        faces, (width, height) = front.spots[:-1], layout.piece
        fronts = [spot for spot in faces if spot.page % 2 == 0]
        for axis, length in enumerate((width, height)):
            cuts = {round(spot[1 + axis] + edge, 2) for spot in fronts for edge in (0, length)}
            marked = [round(m[axis], 2) for m in marks(front) if m[axis] == m[axis + 2]]
            assert sorted(marked) == sorted([*cuts, *cuts]), settings
        for (x, y, w, h), (u, v, p, q) in combinations([spot.window for spot in faces], 2):
            assert min(x + w - u, u + p - x, y + h - v, v + q - y) < 0.001, settings
        art = sum(spot.window[2] * spot.window[3] for spot in faces) / len(fronts)
        assert art == pytest.approx((width + 2 * settings.bleed) * (height + 2 * settings.bleed))


@pytest.mark.parametrize(
    ("given", "capacity"),
    [
        ({}, 9),
        ({"paper": "letter"}, 9),
        ({"size": "88x63mm"}, 9),
        ({"size": "mini"}, 18),
        ({"size": "tarot"}, 4),
        ({"backs": "fold"}, 4),
        ({"bleed": 3}, 8),
        ({"size": "190x190mm", "backs": "fold"}, 0),
    ],
)
def test_as_many_as_fit(given, capacity):
    assert CardGrid.fullest(Settings(**given)).capacity == capacity
