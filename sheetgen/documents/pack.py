"""The whole evening as one PDF, for one two-sided job. Its first page says what is in it."""

from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from sheetgen.describe.wording import shortened
from sheetgen.disk.images import Picture
from sheetgen.language import _, listed
from sheetgen.load.sizes import size_of
from sheetgen.render.context import Context
from sheetgen.render.pages import Margins, PageSize, Printed
from sheetgen.render.previews import first_page
from sheetgen.render.printing import join, lay_out, write

KINDS = ("sheet", "cards", "tents", "screen")  # in the pack's order
_MARGINS = Margins(14, 16, 14, 16)
_MOST_NAMED = 12  # of one kind, on the first page. The bookmarks name them all


class Part(NamedTuple):
    kind: str
    title: str
    amount: int  # of the things in it
    printed: Printed
    is_two_sided: bool
    pdf: bytes  # of it alone

    def on_leaves(self) -> Printed:
        printed = self.printed
        if self.kind != "screen":  # the others' bookmarks would only say the title again
            printed = printed._replace(
                leaves=tuple(x._replace(bookmarks=()) for x in printed.leaves)
            )
        return printed.padded(2) if self.is_two_sided else printed.backed()


class Section(NamedTuple):
    kind: str
    title: str
    amount: int
    first: int
    last: int
    picture: str
    named: list[tuple[str, int]]  # each with its page
    unnamed: int


def pack(context: Context, games: Sequence[str], parts: list[Part], *, changes: bool) -> Printed:
    parts = sorted(parts, key=lambda part: KINDS.index(part.kind))
    with context.speaking():
        front = _front(context, games, parts, 2, changes=changes)
        if front.page_count > 2:  # by a user's own styles
            front = _front(context, games, parts, front.page_count, changes=changes)
        sections, page = [front.titled(_("Contents"))], front.page_count + 1
        for kind, own in groupby(parts, lambda part: part.kind):
            titled = []
            for part in own:
                leaves = part.on_leaves()
                titled.append(leaves.titled(part.title, f"page-{page}"))
                page += leaves.page_count
            sections.append(join(titled).titled(_title(kind)))
    return join(sections)


def _title(kind: str) -> str:
    titles = (_("Character sheets"), _("Cards"), _("Name tents"), _("Game master’s screen"))
    return titles[KINDS.index(kind)]


def _front(
    context: Context, games: Sequence[str], parts: list[Part], length: int, *, changes: bool
) -> Printed:
    starts = list(accumulate((p.on_leaves().page_count for p in parts), initial=length + 1))
    sections = []
    for kind, group in groupby(range(len(parts)), lambda n: parts[n].kind):
        own = list(group)
        most = len(own) if len(own) <= _MOST_NAMED else _MOST_NAMED - 1
        fullest = max((parts[n] for n in own), key=lambda part: part.amount)
        sections.append(Section(
            kind, _title(kind), sum(parts[n].amount for n in own), starts[own[0]],
            starts[own[-1] + 1] - 1,
            picture=Picture(first_page(fullest.pdf), ".jpg").data_url,
            named=[(parts[n].title, starts[n]) for n in own[:most]],
            unnamed=len(own) - most,
        ))  # fmt: skip
    about = _("Changes since the last pack") if changes else _("Everything for the table")
    size = PageSize(*size_of(context.settings.paper), _MARGINS)
    pages = lay_out(
        context, "pack.html", ["pack.css"], size,
        about=about, games=games, sections=sections, pages=starts[-1] - 1, shortened=shortened,
    )  # fmt: skip
    return write(context, f"{listed(games)}: {about}" if games else about, pages).padded(2)
