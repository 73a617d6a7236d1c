"""Sets small pages out on large ones, with their tags, links and bookmarks: cards on a sheet of
paper. The pages are of one part, and share its resources."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pydyf

from sheetgen.render.weasy.pdf.objects import all_places, follow, pages_of, set_pages, tag_tree

POINTS = 72 / 25.4  # in a millimetre
Line = tuple[float, float, float, float]  # x1, y1, x2, y2
Rectangle = tuple[float, float, float, float]  # x, y, width, height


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


class _Move(NamedTuple):
    page: bytes
    first_mark: int
    sign: int
    x: float
    y: float

    def point(self, x: float, y: float) -> list[float]:
        return [self.x + self.sign * x, self.y + self.sign * y]


def set_boxes(pdf: pydyf.PDF, bleed: float) -> None:
    """For a print shop: the art fills each page, which is cut `bleed` millimetres inside."""
    for page in pages_of(pdf):
        edges = zip(page["MediaBox"], (1, 1, -1, -1), strict=True)
        page["TrimBox"] = pydyf.Array(edge + inward * bleed * POINTS for edge, inward in edges)
        page["BleedBox"] = pydyf.Array(page["MediaBox"])


def new_sheet(pdf: pydyf.PDF, paper: tuple[float, float], **more: Any) -> tuple[Any, pydyf.Stream]:
    """An empty page of so many millimetres, for others to be set out on; and its content."""
    pdf.add_object(content := pydyf.Stream(compress=True))
    sheet = pydyf.Dictionary({
        "Type": "/Page", "MediaBox": pydyf.Array([0, 0, *(side * POINTS for side in paper)]),
        "Contents": content.reference, "Annots": pydyf.Array(), "Tabs": "/S", **more,
    })  # fmt: skip
    pdf.add_object(sheet)
    return sheet, content


def impose(
    pdf: pydyf.PDF, paper: tuple[float, float], sides: Sequence[Side], bleed: float | None = None
) -> None:
    """Every page must have exactly one spot, or else lie under some. With `bleed`, each side is
    itself to be cut out."""
    pages, (_, parents) = pages_of(pdf), tag_tree(pdf)
    marks = dict(zip(parents[::2], parents[1::2], strict=True))  # by page, then by annotation
    moves: dict[bytes, _Move] = {}
    sheets, tags_of_sheets = [], []
    drawings = [_taken(follow(pdf, page["Contents"])) for page in pages]
    for number, side in enumerate(sides):
        sheet, content = new_sheet(pdf, paper, Resources=pages[0]["Resources"])
        sheet["StructParents"] = number
        tags = pydyf.Array()
        for spot in side.spots:
            page = pages[spot.page]
            left, bottom, right, top = page["MediaBox"]  # a bleed lies outside the page's corner
            width, height = (left + right, bottom + top) if spot.upside_down else (0, 0)
            sign, x, y = -1 if spot.upside_down else 1, spot.x * POINTS, spot.y * POINTS
            move = moves[page.reference] = _Move(
                sheet.reference, len(tags), sign, x + width, y + height
            )
            if spot.under is not None:
                moves[pages[spot.under].reference] = move
                marks.pop(spot.under, None)
                content.stream += _drawing(drawings[spot.under], move, spot.window)
            content.stream += _drawing(drawings[spot.page], move, spot.window)
            sheet["Annots"] += [_annotation(pdf, link, move) for link in page.get("Annots", ())]
            tags += marks.pop(spot.page)
        content.stream += _lines(side)
        sheets.append(sheet)
        tags_of_sheets += [number, tags]
    shift = max(0, len(sides) - len(pages))  # the annotations' keys follow the pages'
    parents[:] = tags_of_sheets + [x for key, tag in marks.items() for x in (key + shift, tag)]
    for page in pages:
        page.clear()
    set_pages(pdf, sheets)
    _follow_moves(pdf, moves, shift)
    if bleed is not None:
        set_boxes(pdf, bleed)


def _lines(side: Side) -> Iterator[str]:
    yield "/Artifact BMC q"
    yield from (f"0.75 G 0.2 w {_points(outline)} re S" for outline in side.outlines)
    yield "0 G 0.4 w"
    yield from (f"{_points(line[:2])} m {_points(line[2:])} l S" for line in side.lines)
    yield "Q EMC"


def _points(millimetres: Sequence[float]) -> str:
    return " ".join(f"{length * POINTS:.3f}" for length in millimetres)


def _taken(stream: pydyf.Stream) -> list[Any]:
    steps, stream.stream = stream.stream, []
    return list(steps)


def _drawing(steps: list[Any], move: _Move, window: Rectangle | None) -> list[Any]:
    for step in steps:
        if isinstance(step, dict) and "MCID" in step:
            step["MCID"] += move.first_mark
    clip = f"{_points(window)} re W n " if window else ""
    return [f"q {clip}{move.sign} 0 0 {move.sign} {move.x:.3f} {move.y:.3f} cm", *steps, "Q"]


def _annotation(pdf: pydyf.PDF, reference: bytes, move: _Move) -> bytes:
    link = follow(pdf, reference)
    link["Rect"] = pydyf.Array(move.point(*link["Rect"][:2]) + move.point(*link["Rect"][2:]))
    return reference


def _follow_moves(pdf: pydyf.PDF, moves: dict[bytes, _Move], shift: int) -> None:
    for item in (item for item in pdf.objects if isinstance(item, dict)):
        if move := moves.get(item.get("Pg", b"")):
            item["Pg"] = move.page
            for index, kid in enumerate(item.get("K", ())):
                if type(kid) is int:
                    item["K"][index] = kid + move.first_mark
        elif "StructParent" in item:
            item["StructParent"] += shift
    for destination in all_places(pdf):  # page /XYZ x y zoom
        move = moves[destination[0]]
        destination[0], destination[2:4] = move.page, move.point(*destination[2:4])
