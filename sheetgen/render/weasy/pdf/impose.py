"""Sets small pages out on large ones, with their tags, links and bookmarks: cards on paper.

The small pages are all of one PDF that WeasyPrint has just drawn, and so share its resources.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pydyf

from sheetgen.render.weasy.pdf.objects import all_places, follow, pages_of, set_pages, tag_tree

POINTS = 72 / 25.4  # in a millimetre
Line = tuple[float, float, float, float]  # x1, y1, x2, y2
Rectangle = tuple[float, float, float, float]  # x, y, width, height

# PDF's operators for a pen: its grey, and its width in points.
_FAINT_PEN = "0.75 G 0.2 w"
_BLACK_PEN = "0 G 0.4 w"


class Spot(NamedTuple):
    """Where a page goes: its lower left corner, in millimetres from the paper's."""

    page: int
    x: float = 0
    y: float = 0
    upside_down: bool = False
    window: Rectangle | None = None  # on the paper: nothing of the page is drawn outside it
    under: int | None = None  # a page of art alone, drawn first; many spots may share it


class Side(NamedTuple):
    """One side of a sheet of paper. Lines and faint outlines are drawn over the pages."""

    spots: Sequence[Spot]
    lines: Sequence[Line] = ()
    outlines: Sequence[Rectangle] = ()


class _PageMove(NamedTuple):
    """Where a small page has gone, so that all that points into it can follow."""

    sheet: bytes  # the reference of the large page
    first_mark: int  # how many marked pieces of content the large page already had
    scale: int  # 1, or -1 to turn it upside down
    x: float  # in points
    y: float

    def point(self, x: float, y: float) -> list[float]:
        """Return where a point of the small page lies on the large one."""
        return [self.x + self.scale * x, self.y + self.scale * y]


def impose(
    pdf: pydyf.PDF, paper: tuple[float, float], sides: Sequence[Side], bleed: float | None = None
) -> None:
    """Replace a PDF's pages with sides of paper that have those pages set out on them.

    Every page must have exactly one spot, or else lie under some. With `bleed`, each side is
    itself to be cut out, so many millimetres inside its edge.
    """
    imposer = _Imposer(pdf)
    for side in sides:
        imposer.add_side(paper, side)
    imposer.finish()
    if bleed is not None:
        set_boxes(pdf, bleed)


def set_boxes(pdf: pydyf.PDF, bleed: float) -> None:
    """Tell a print shop that the art fills each page, which is cut `bleed` millimetres inside."""
    inset = bleed * POINTS
    for page in pages_of(pdf):
        left, bottom, right, top = page["MediaBox"]
        page["TrimBox"] = pydyf.Array([left + inset, bottom + inset, right - inset, top - inset])
        page["BleedBox"] = pydyf.Array(page["MediaBox"])


def new_sheet(pdf: pydyf.PDF, paper: tuple[float, float], **more: Any) -> tuple[Any, pydyf.Stream]:
    """Add an empty page of so many millimetres to a PDF's objects. Return it and its content."""
    width, height = paper
    content = pydyf.Stream(compress=True)
    pdf.add_object(content)
    sheet = pydyf.Dictionary(
        {
            "Type": "/Page",
            "MediaBox": pydyf.Array([0, 0, width * POINTS, height * POINTS]),
            "Contents": content.reference,
            "Annots": pydyf.Array(),
            "Tabs": "/S",
            **more,
        }
    )
    pdf.add_object(sheet)
    return sheet, content


class _Imposer:
    """Moves the content of a PDF's small pages on to new sheets, and then drops the small pages.

    A tagged PDF has a "parent tree", which leads from a number to the tags of a page's content or
    to the tag of a link. WeasyPrint numbers the pages first, from 0, and then the links.
    """

    def __init__(self, pdf: pydyf.PDF) -> None:
        self.pdf = pdf
        self.pages = pages_of(pdf)
        self.drawings = [_take_steps(follow(pdf, page["Contents"])) for page in self.pages]
        _, self.parent_tree = tag_tree(pdf)
        self.old_tags = dict(zip(self.parent_tree[::2], self.parent_tree[1::2], strict=True))
        self.sheets: list[Any] = []
        self.tags_of_sheets: list[pydyf.Array] = []
        self.moves: dict[bytes, _PageMove] = {}  # by the small page's reference

    def add_side(self, paper: tuple[float, float], side: Side) -> None:
        """Make a new sheet, and draw a side's pages and lines on it."""
        sheet, content = new_sheet(
            self.pdf, paper, Resources=self.pages[0]["Resources"], StructParents=len(self.sheets)
        )
        tags = pydyf.Array()
        for spot in side.spots:
            page = self.pages[spot.page]
            move = _move_to(spot, page, sheet, first_mark=len(tags))
            if spot.under is not None:
                content.stream += self._moved_drawing(spot.under, move, spot.window)
            content.stream += self._moved_drawing(spot.page, move, spot.window)
            tags += self.old_tags[spot.page]
            for link in page.get("Annots", ()):
                _move_link(follow(self.pdf, link), move)
                sheet["Annots"].append(link)
        content.stream += _line_steps(side)
        self.sheets.append(sheet)
        self.tags_of_sheets.append(tags)

    def finish(self) -> None:
        """Put the sheets in place of the small pages, and lead tags and bookmarks to them."""
        link_shift = max(0, len(self.sheets) - len(self.pages))  # to clear the sheets' numbers
        self.parent_tree.clear()
        for number, tags in enumerate(self.tags_of_sheets):
            self.parent_tree += [number, tags]
        for number, tag in self.old_tags.items():
            if number >= len(self.pages):
                self.parent_tree += [number + link_shift, tag]

        for page in self.pages:
            page.clear()
        set_pages(self.pdf, self.sheets)
        self._move_tags(link_shift)
        for destination in all_places(self.pdf):  # each is: page /XYZ x y zoom
            move = self.moves[destination[0]]
            destination[0] = move.sheet
            destination[2:4] = move.point(*destination[2:4])

    def _moved_drawing(self, number: int, move: _PageMove, window: Rectangle | None) -> list[Any]:
        """Return the steps that draw a small page in its new place, and note where that is."""
        self.moves[self.pages[number].reference] = move
        steps = self.drawings[number]
        for step in steps:
            if isinstance(step, dict) and "MCID" in step:
                step["MCID"] += move.first_mark
        clip = f"{_in_points(window)} re W n " if window else ""
        return [f"q {clip}{move.scale} 0 0 {move.scale} {move.x:.3f} {move.y:.3f} cm", *steps, "Q"]

    def _move_tags(self, link_shift: int) -> None:
        """Point each tag at its content on the new sheet, and each link at its new number."""
        for item in self.pdf.objects:
            if not isinstance(item, dict):
                continue
            if move := self.moves.get(item.get("Pg", b"")):
                item["Pg"] = move.sheet
                for index, child in enumerate(item.get("K", ())):
                    if type(child) is int:
                        item["K"][index] = child + move.first_mark
            elif "StructParent" in item:
                item["StructParent"] += link_shift


def _move_to(spot: Spot, page: Any, sheet: Any, first_mark: int) -> _PageMove:
    """Return the move that puts a page at its spot."""
    x, y = spot.x * POINTS, spot.y * POINTS
    if not spot.upside_down:
        return _PageMove(sheet.reference, first_mark, 1, x, y)
    # A bleed starts below zero, so these sums are the page's size without it.
    left, bottom, right, top = page["MediaBox"]
    return _PageMove(sheet.reference, first_mark, -1, x + left + right, y + bottom + top)


def _move_link(link: Any, move: _PageMove) -> None:
    x1, y1, x2, y2 = link["Rect"]
    link["Rect"] = pydyf.Array([*move.point(x1, y1), *move.point(x2, y2)])


def _take_steps(stream: pydyf.Stream) -> list[Any]:
    """Empty a stream, and return the steps of drawing that it held."""
    steps, stream.stream = list(stream.stream), []
    return steps


def _line_steps(side: Side) -> Iterator[str]:
    """Yield the steps that draw a side's outlines and lines, which a screen reader passes over."""
    yield "/Artifact BMC q"
    yield _FAINT_PEN
    for outline in side.outlines:
        yield f"{_in_points(outline)} re S"
    yield _BLACK_PEN
    for line in side.lines:
        yield f"{_in_points(line[:2])} m {_in_points(line[2:])} l S"
    yield "Q EMC"


def _in_points(millimetres: Sequence[float]) -> str:
    return " ".join(f"{length * POINTS:.3f}" for length in millimetres)
