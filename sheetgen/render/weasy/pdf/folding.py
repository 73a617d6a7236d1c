"""Arranges a whole PDF as a book: in spreads on a screen, or two-up for folding and stapling."""

from typing import Any, NamedTuple

import pydyf

from sheetgen.render.weasy.pdf.impose import POINTS, new_sheet
from sheetgen.render.weasy.pdf.objects import all_places, follow, pages_of, set_pages


class _NewPlace(NamedTuple):
    """Where a page has gone."""

    sheet: bytes
    drawing: bytes  # what the page has become
    left: float


def open_as_a_book(pdf: pydyf.PDF, direction: str) -> None:
    """Tell a viewer to show the spreads of a book that is read from right to left that way."""
    if direction == "rtl":
        pdf.catalog.setdefault("ViewerPreferences", pydyf.Dictionary())["Direction"] = "/R2L"


def two_up(pdf: pydyf.PDF, paper: tuple[float, float], direction: str) -> None:
    """Set a multiple of four pages on sheets of `paper`, which is in millimetres.

    The pages come from many parts, each with resources of its own, so each becomes a drawing that
    its sheet places. Its tags, links and bookmarks follow it.
    """
    pages, fold = pages_of(pdf), paper[0] * POINTS / 2
    sheets, moves = [], {}
    for number in range(len(pages) // 2):
        drawings = pydyf.Dictionary()
        sheet, content = new_sheet(pdf, paper, Resources=pydyf.Dictionary({"XObject": drawings}))
        sheets.append(sheet)
        left, right = pages[-1 - number], pages[number]
        is_back = number % 2 == 1
        if is_back != (direction == "rtl"):
            left, right = right, left
        for name, page, x in (("left", left, fold - left["MediaBox"][2]), ("right", right, fold)):
            if "Contents" in page:
                drawings[name] = _as_drawing(pdf, page)
                content.stream.append(f"q 1 0 0 1 {x:.3f} 0 cm /{name} Do Q")
                _move_links(pdf, page, sheet, x)
                moves[page.reference] = _NewPlace(sheet.reference, page["Contents"], x)
    for page in pages:
        page.clear()
    set_pages(pdf, sheets)
    _follow_moves(pdf, moves)


def _as_drawing(pdf: pydyf.PDF, page: Any) -> bytes:
    """Turn a page's content into a drawing that another page can place. Return its reference."""
    follow(pdf, page["Contents"]).extra |= {
        "Type": "/XObject",
        "Subtype": "/Form",
        "BBox": page["MediaBox"],
        "Resources": page["Resources"],
        "StructParents": page["StructParents"],
    }
    return bytes(page["Contents"])


def _move_links(pdf: pydyf.PDF, page: Any, sheet: Any, across: float) -> None:
    """Put a page's links on its sheet, moved across as the page is."""
    for reference in page.get("Annots", ()):
        link = follow(pdf, reference)
        link["Rect"][::2] = [edge + across for edge in link["Rect"][::2]]
        sheet["Annots"].append(reference)


def _follow_moves(pdf: pydyf.PDF, moves: dict[bytes, _NewPlace]) -> None:
    """Point the tags, and the places that links and bookmarks lead to, at the sheets."""
    for tag in (item for item in pdf.objects if isinstance(item, dict) and item.get("Pg") in moves):
        move = moves[tag["Pg"]]
        tag["Pg"] = move.sheet
        for index, kid in enumerate(tag.get("K", ())):
            if type(kid) is int:  # the number of some marked content, which is now in a drawing
                mark = {"Type": "/MCR", "Pg": move.sheet, "Stm": move.drawing, "MCID": kid}
                tag["K"][index] = pydyf.Dictionary(mark)
    for place in all_places(pdf):  # page /XYZ x y zoom
        move = moves[place[0]]
        place[0] = move.sheet
        place[2] += move.left
