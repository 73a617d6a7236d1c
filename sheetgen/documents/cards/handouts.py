"""A card whose own size is about A6 or more is set as a document: a letter, a notice, a map.

It has no art at its edges, so handouts can fill the paper. A whole page needs no cutting at all.
"""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple, TypeGuard

from sheetgen.disk.images import PAGE_PIXELS
from sheetgen.documents.cards.cutting import UNPRINTED, marks_across, marks_down
from sheetgen.documents.cards.passages import markdown_html, secrets_if_asked
from sheetgen.documents.cards.pictures import picture_of
from sheetgen.documents.cards.subjects import Subject, dressed_for
from sheetgen.language import _
from sheetgen.load.entries.cards import PAGE_SIZES, Card
from sheetgen.load.sizes import Size, size_of
from sheetgen.problems import Failure, Report
from sheetgen.render.context import Context
from sheetgen.render.pages import Margins, Page, PageSize, Printed
from sheetgen.render.printing import join, lay_out, write
from sheetgen.render.weasy.pdf.impose import Line, Side, Spot, impose
from sheetgen.render.weasy.stretch import fullness, stretching

_LEAST_AREA = 14_000  # square millimetres: a quarter of A4 or of Letter has a little more
_MARGIN = 9  # millimetres, which a printer can reach even at the paper's edge
_MARKED_MARGIN = 12  # at the top, where a draft's mark or the game master's goes
_SLACK = 0.5  # millimetres by which handouts may pass the paper: A5 is not quite half of A4

# Sizes of type, in points. The largest is that of a page of A5, and grows with the page's side.
_A5 = Size(148, 210)
_LARGEST_TYPE, _SMALLEST_TYPE = 14, 9.5
_LETTERS_OF_A_LETTER = 240  # a shorter text is set larger
_MOST_ENLARGEMENT = 1.9
_LEAST_STEP = 1.05  # by which the type shrinks, when a handout runs over


class _Tiling(NamedTuple):
    """Handouts of one size, edge to edge in the middle of a sheet of paper."""

    paper: Size
    piece: Size
    columns: int
    rows: int

    @classmethod
    def fullest(cls, upright: Size, piece: Size) -> "_Tiling":
        """Return the tiling that holds the most, on the paper upright or turned."""
        tilings = []
        for paper in (upright, upright.turned()):
            columns = (paper.width + _SLACK) // piece.width
            rows = (paper.height + _SLACK) // piece.height
            tilings.append(cls(paper, piece, int(columns), int(rows)))
        return max(tilings, key=lambda tiling: tiling.capacity)

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    def side(self, page_numbers: Sequence[int]) -> Side:
        """Set out one sheet, with marks for each cut that isn't at the paper's own edge."""
        (width, height), paper = self.piece, self.paper
        left = (paper.width - self.columns * width) / 2
        bottom = (paper.height - self.rows * height) / 2
        spots = []
        for index, number in enumerate(page_numbers):
            row, column = divmod(index, self.columns)
            spots.append(
                Spot(number, left + column * width, bottom + (self.rows - 1 - row) * height)
            )
        marks: list[Line] = []
        for x in (left + column * width for column in range(self.columns + 1)):
            if UNPRINTED < x < paper.width - UNPRINTED:
                marks += marks_down(paper, x, UNPRINTED)
        for y in (bottom + row * height for row in range(self.rows + 1)):
            if UNPRINTED < y < paper.height - UNPRINTED:
                marks += marks_across(paper, y, UNPRINTED)
        return Side(spots, marks)


def is_handout(subject: Subject) -> TypeGuard[Card]:
    """Whether a subject is a card whose own size is large enough for a document."""
    if not isinstance(subject, Card) or not subject.size:
        return False
    if subject.size in PAGE_SIZES:
        return True
    width, height = size_of(subject.size)
    return width * height >= _LEAST_AREA


def handouts(context: Context, cards: Sequence[Card]) -> tuple[Printed, list[str]]:
    """Print handouts, each size on its own paper. Return the name of each of their pages too."""
    settings, report = context.settings, Report()
    sizes = list(dict.fromkeys(card.size for card in cards))
    by_size = sorted(cards, key=lambda card: sizes.index(card.size))
    printed, names = [], []
    for size_name, group in groupby(by_size, lambda card: card.size):
        alike, pages = list(group), []
        size = _size_on(size_of(settings.paper), size_name)
        for card in alike:
            own = _pages(dressed_for(context, [card]), card, size, report)
            pages += own
            names += [f"{card.name} {n + 1}" for n in range(len(own))] if own[1:] else [card.name]
        printed.append(_on_paper(dressed_for(context, alike), alike[0], pages, size))
    whole = join(printed).noting(report)
    shares_a_two_sided_job = settings.backs == "duplex" and not settings.single
    return (whole.backed() if shares_a_two_sided_job else whole), names


def _size_on(paper: Size, name: str) -> Size:
    """Return the size that a card names, which may be a share of the paper."""
    shares = {
        "page": paper,
        "half-page": Size(paper.height / 2, paper.width),
        "quarter-page": Size(paper.width / 2, paper.height / 2),
    }
    return shares.get(name) or size_of(name)


def _pages(context: Context, card: Card, size: Size, report: Report) -> list[Page]:
    """Lay out a handout in the largest type that fits one page. A longer one runs on."""
    scale = (size.width * size.height / (_A5.width * _A5.height)) ** 0.25
    is_marked = context.settings.draft or context.settings.gm
    margins = Margins(_MARKED_MARGIN if is_marked else _MARGIN, _MARGIN, _MARGIN, _MARGIN)
    with context.speaking():
        values = {
            "card": card,
            "picture": picture_of(context, card, PAGE_PIXELS),
            "text": markdown_html(context, card.text, card.root, report),
            "secrets": secrets_if_asked(context, card.secrets, card.root, report),
            "is_a_note": _enlargement(card) == _MOST_ENLARGEMENT,
            "rem": round(_LARGEST_TYPE * scale, 1),
        }

    def in_type(points: float) -> list[Page]:
        page_size = PageSize(*size, margins)
        with stretching():
            return lay_out(
                context, "card-handout.html", ["card-handout.css"], page_size, type=points, **values
            )

    points = max(round(_LARGEST_TYPE * scale * _enlargement(card), 1), _SMALLEST_TYPE)
    pages = in_type(points)
    while len(pages) > 1 and points > _SMALLEST_TYPE:
        # Text's area goes by the square of its size.
        points = max(round(points / max(fullness(pages) ** 0.4, _LEAST_STEP), 1), _SMALLEST_TYPE)
        pages = in_type(points)
    return pages


def _enlargement(card: Card) -> float:
    """Return how much larger than a letter's a short text's type is, so as not to look lost."""
    if not card.text or card.picture:
        return 1
    wanted = (_LETTERS_OF_A_LETTER / max(len(card.text.text), 1)) ** 0.5
    return float(min(max(wanted, 1), _MOST_ENLARGEMENT))


def _on_paper(context: Context, first: Card, pages: list[Page], size: Size) -> Printed:
    """Write handouts of one size as a PDF: on sheets of paper, or each on a page of its own."""
    settings = context.settings
    with context.speaking():
        title = f"{context.game.name}: {_('Handouts')}" if context.game else _("Handouts")
    if settings.single:
        bleed = settings.bleed or 0
        paper = size.width + 2 * bleed, size.height + 2 * bleed
        sides = [Side([Spot(number, bleed, bleed)]) for number in range(len(pages))]
        return write(context, title, pages, partial(impose, paper=paper, sides=sides, bleed=bleed))

    tiling = _Tiling.fullest(size_of(settings.paper), size)
    if not tiling.capacity:
        message = f"A card of {first.size} doesn't fit on {settings.paper} paper."
        raise Failure.at(first.place, f'{message} Write size = "page", or use larger paper.')
    numbers = range(len(pages))
    sides = [tiling.side(numbers[n : n + tiling.capacity]) for n in numbers[:: tiling.capacity]]
    return write(context, title, pages, partial(impose, paper=tiling.paper, sides=sides))
