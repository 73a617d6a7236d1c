"""Sets a whole book two-up, in the order for folding and stapling.

Its pages come from many parts, each with resources of its own, so each becomes a drawing that the
sheet places. Its tags, links and bookmarks follow it.
"""

from typing import Any

import pydyf

from sheetgen.render.weasy.pdf.impose import POINTS, new_sheet
from sheetgen.render.weasy.pdf.objects import all_places, follow, pages_of, set_pages


def two_up(pdf: pydyf.PDF, paper: tuple[float, float]) -> None:
    """`paper` is in millimetres. There must be a multiple of four pages."""
    pages, fold = pages_of(pdf), paper[0] * POINTS / 2
    sheets, moves = [], {}
    for number in range(len(pages) // 2):
        drawings = pydyf.Dictionary()
        sheet, content = new_sheet(pdf, paper, Resources=pydyf.Dictionary({"XObject": drawings}))
        sheets.append(sheet)
        pair = (pages[-1 - number], pages[number])[:: -1 if number % 2 else 1]
        for side, page in ((side, page) for side, page in enumerate(pair) if "Contents" in page):
            x = fold + (side - 1) * page["MediaBox"][2]
            drawings[f"side{side}"] = _as_drawing(pdf, page)
            content.stream.append(f"q 1 0 0 1 {x:.3f} 0 cm /side{side} Do Q")
            for link in (follow(pdf, reference) for reference in page.get("Annots", ())):
                link["Rect"][::2] = [edge + x for edge in link["Rect"][::2]]
                sheet["Annots"].append(link.reference)
            moves[page.reference] = sheet.reference, page["Contents"], x
    for page in pages:
        page.clear()
    set_pages(pdf, sheets)
    _follow_moves(pdf, moves)


def _as_drawing(pdf: pydyf.PDF, page: Any) -> bytes:
    follow(pdf, page["Contents"]).extra |= {
        "Type": "/XObject", "Subtype": "/Form", "BBox": page["MediaBox"],
        "Resources": page["Resources"], "StructParents": page["StructParents"],
    }  # fmt: skip
    return bytes(page["Contents"])


def _follow_moves(pdf: pydyf.PDF, moves: dict[bytes, tuple[bytes, bytes, float]]) -> None:
    for item in (item for item in pdf.objects if isinstance(item, dict)):
        if item.get("Pg") in moves:
            item["Pg"], drawing, _ = moves[item["Pg"]]
            for index, kid in enumerate(item.get("K", ())):
                if type(kid) is int:
                    mark = {"Type": "/MCR", "Pg": item["Pg"], "Stm": drawing, "MCID": kid}
                    item["K"][index] = pydyf.Dictionary(mark)
    for destination in all_places(pdf):  # page /XYZ x y zoom
        destination[0], _, x = moves[destination[0]]
        destination[2] += x
