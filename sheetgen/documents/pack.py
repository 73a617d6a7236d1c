"""The whole evening as one PDF. Its first page says what is in it, and how to print it."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from sheetgen.disk.images import Picture
from sheetgen.documents.measure import POINTS_PER_MM, Typeface, typeface
from sheetgen.language import _, listed
from sheetgen.load.sizes import size_of
from sheetgen.render.context import Context
from sheetgen.render.pages import Margins, PageSize, Printed
from sheetgen.render.previews import first_page
from sheetgen.render.printing import join, lay_out, write

# The kinds of part, in the pack's order. The paper in the printer then changes only once.
_ON_PLAIN_PAPER = ("sheets", "handouts", "encounters", "screen")
_ON_HEAVY_PAPER = ("tents", "cards")
PART_KINDS = (*_ON_PLAIN_PAPER, *_ON_HEAVY_PAPER)

_MARGINS = Margins(14, 16, 14, 16)
_MOST_NAMED = 6  # parts of one kind, on the first page. The bookmarks name them all
_LONGEST_NAME = 18  # ems: two lines of a column, at most
_LARGEST_HEADLINE, _SMALLEST_HEADLINE = 44, 18  # points
_HEADLINE_SHARE = 0.85  # of the page's width, which leaves room for a theme's slant or spacing


class PackPart(NamedTuple):
    """One thing in a pack: a character's sheet, a deck, a panel of the screen."""

    kind: str
    title: str
    amount: int  # of the cards or handouts in it, or else 1
    printed: Printed
    is_two_sided: bool
    pdf: bytes  # of it alone


class PrintRun(NamedTuple):
    """Pages that go to the printer with the same settings."""

    first: int
    last: int
    is_two_sided: bool
    is_heavy: bool  # whether they are best on heavy paper

    @property
    def pages(self) -> str:
        return _page_range(self.first, self.last)


class Pack(NamedTuple):
    printed: Printed
    runs: list[PrintRun]


class _PlacedPart(NamedTuple):
    """A part with its page numbers, which take in any blank back."""

    part: PackPart
    first: int
    last: int
    is_two_sided: bool  # as all of its kind are, if any is


class _PackSection(NamedTuple):
    """What the first page says of all the parts of one kind."""

    kind: str
    title: str
    amount: int
    first: int
    pages: str
    picture: str  # a data: address
    named: list[tuple[str, int]]  # each title, with its page
    unnamed: int  # how many more there are


def pack(context: Context, games: Sequence[str], parts: list[PackPart]) -> Pack:
    """Bind parts in the pack's order, behind a page of contents."""
    with context.speaking():
        contents_length = 1
        placed = _placed(parts, after=contents_length)
        contents = _contents(context, games, placed, contents_length)
        if contents.page_count > contents_length:  # by a user's own styles
            contents_length = contents.page_count
            placed = _placed(parts, after=contents_length)
            contents = _contents(context, games, placed, contents_length)
        printed = _bound([contents.titled(_("Contents"))], placed)
    return Pack(printed, _print_runs(placed, contents_length))


def loose_pack(context: Context, parts: list[PackPart]) -> Pack:
    """Bind parts with no page of contents, which a few reprints don't need."""
    placed = _placed(parts, after=0)
    with context.speaking():
        return Pack(_bound([], placed), _print_runs(placed, 0))


def _title_of(kind: str) -> str:
    titles = {
        "sheets": _("Character sheets"),
        "handouts": _("Handouts"),
        "encounters": _("Encounters"),
        "screen": _("Game master’s screen"),
        "tents": _("Name tents"),
        "cards": _("Cards"),
    }
    return titles[kind]


def _page_range(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"


def _placed(parts: list[PackPart], after: int) -> list[_PlacedPart]:
    """Put parts in order and number their pages, after so many others.

    What is two-sided starts on an odd page and ends on an even one, so it shares no leaf.
    """
    two_sided_kinds = {part.kind for part in parts if part.is_two_sided}
    placed, last = [], after
    for part in sorted(parts, key=lambda part: PART_KINDS.index(part.kind)):
        is_two_sided = part.kind in two_sided_kinds
        first, length = last + 1, part.printed.page_count
        if is_two_sided:
            first += last % 2
            length += length % 2
        last = first + length - 1
        placed.append(_PlacedPart(part, first, last, is_two_sided))
    return placed


def _print_runs(placed: list[_PlacedPart], contents_length: int) -> list[PrintRun]:
    """Return the fewest runs that print it all. The contents go with the first, if they can."""
    runs = []
    by_settings = groupby(placed, lambda one: (one.is_two_sided, one.part.kind in _ON_HEAVY_PAPER))
    for (is_two_sided, is_heavy), group in by_settings:
        alike = list(group)
        runs.append(PrintRun(alike[0].first, alike[-1].last, is_two_sided, is_heavy))
    if not contents_length:
        return runs
    if runs[0].is_heavy:
        return [PrintRun(1, contents_length, is_two_sided=False, is_heavy=False), *runs]
    return [runs[0]._replace(first=1), *runs[1:]]


def _bound(front: list[Printed], placed: list[_PlacedPart]) -> Printed:
    """Join the parts to what is in front of them, with blank backs and a bookmark for each."""
    sections = list(front)
    for kind, group in groupby(placed, lambda one: one.part.kind):
        alike = list(group)
        if alike[0].is_two_sided and sections:
            sections = [join(sections).padded(2)]
        sections.append(join(map(_under_its_title, alike)).titled(_title_of(kind)))
    return join(sections)


def _under_its_title(placed: _PlacedPart) -> Printed:
    """Return a part's pages under one bookmark. Its own would only say the title again."""
    printed = placed.part.printed
    printed = printed._replace(leaves=tuple(leaf._replace(bookmarks=()) for leaf in printed.leaves))
    if placed.is_two_sided:
        printed = printed.padded(2)
    return printed.titled(placed.part.title, f"page-{placed.first}")


def _contents(
    context: Context, games: Sequence[str], placed: list[_PlacedPart], length: int
) -> Printed:
    """Print the first page, on the guess that it takes `length` pages."""
    about = _("Everything for the table")
    headline = games[0] if len(games) == 1 else about
    size = PageSize(*size_of(context.settings.paper), _MARGINS)
    capitals = typeface(context, "heading", bold=True).styled(capitals="all")
    room = size.text_width * POINTS_PER_MM * _HEADLINE_SHARE
    headline_size = capitals.fitting_size(headline, room, _LARGEST_HEADLINE)
    names = typeface(context, "entry")
    by_kind = groupby(placed, lambda one: one.part.kind)
    pages = lay_out(
        context,
        "pack.html",
        ["pack.css"],
        size,
        kicker=about if len(games) == 1 else listed(games),
        headline=headline,
        headline_size=round(max(headline_size, _SMALLEST_HEADLINE)),
        tagline=context.game.tagline if context.game and len(games) == 1 else "",
        runs=_print_runs(placed, length),
        sections=[_section(kind, list(alike), names) for kind, alike in by_kind],
    )
    return write(context, f"{listed(games)}: {about}" if games else about, pages)


def _section(kind: str, alike: list[_PlacedPart], font: Typeface) -> _PackSection:
    """Describe the parts of one kind, with a picture of the fullest."""
    named = alike if len(alike) <= _MOST_NAMED else alike[: _MOST_NAMED - 1]
    fullest = max((one.part for one in alike), key=lambda part: part.amount)
    return _PackSection(
        kind=kind,
        title=_title_of(kind),
        amount=sum(one.part.amount for one in alike),
        first=alike[0].first,
        pages=_page_range(alike[0].first, alike[-1].last),
        picture=Picture(first_page(fullest.pdf), ".jpg").data_url,
        named=[(font.shortened(one.part.title, 1, _LONGEST_NAME), one.first) for one in named],
        unnamed=len(alike) - len(named),
    )
