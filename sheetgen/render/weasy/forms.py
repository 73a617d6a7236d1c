"""Gives form fields a stored appearance, so that every viewer shows their values unasked.

Each filled field is typeset as a little page of its own, which then becomes its appearance. So it
wraps, and finds fonts for any script, just as print does.
"""

from typing import Any, NamedTuple

import pydyf

from sheetgen.render.pages import Page
from sheetgen.render.weasy.objects import follow, pages_of, set_pages, tag_tree

_MULTILINE = 1 << 12
_ALIGNMENTS = {"center": 1, "right": 2}


class Field(NamedTuple):
    box: Any
    text: str
    classes: str
    width: float  # in CSS pixels
    height: float


def fields_on(pages: list[Page]) -> list[Field]:
    boxes = (box for page in pages for form in page.laid.forms.values() for box, _ in form)
    return [
        Field(box, box.element.text or "", box.element.get("class", ""), box.width, box.height)
        for box in boxes
    ]


def store_appearances(pdf: pydyf.PDF, fields: list[Field]) -> None:
    """The PDF's last pages are the appearances of the fields that have text, in order."""
    pages, (top, parents) = pages_of(pdf), tag_tree(pdf)
    first = len(pages) - sum(bool(field.text) for field in fields)
    spare, gone = iter(pages[first:]), {page.reference for page in pages[first:]}
    top["K"][:] = [tag for tag in top["K"] if follow(pdf, tag)["Pg"] not in gone]
    del parents[2 * first : 2 * len(pages)]
    set_pages(pdf, pages[:first])
    pdf.catalog.get("AcroForm", {}).pop("NeedAppearances", None)
    for number, field in enumerate(fields, 1):
        widget = field.box.widget_annotation
        widget["T"] = pydyf.String(f"{field.box.element.get('name', 'field')}_{number}")
        left, upper, right, lower = widget["Rect"]
        widget["Rect"] = pydyf.Array([left, lower, right, upper])
        stream = _drawing(pdf, next(spare)) if field.text else pydyf.Stream([])
        stream.extra = {
            "Type": "/XObject", "Subtype": "/Form", "Resources": pages[0]["Resources"],
            "BBox": pydyf.Array([0, 0, right - left, upper - lower]),
        }  # fmt: skip
        if not field.text:
            pdf.add_object(stream)
        if widget["FT"] == "/Btn":
            widget["AP"]["N"]["Off"] = stream.reference
            del widget["MK"]  # the box is drawn on the page
        else:
            widget["AP"] = pydyf.Dictionary({"N": stream.reference})
            widget["Q"] = _ALIGNMENTS.get(field.box.style["text_align_all"], 0)
            widget["Ff"] = _MULTILINE * (len(field.box.children) > 1 or "lines" in field.classes)


def _drawing(pdf: pydyf.PDF, page: Any) -> pydyf.Stream:
    stream = follow(pdf, page["Contents"])
    page.clear()
    for step in stream.stream:
        if isinstance(step, dict):
            step.pop("MCID", None)
    stream.stream = ["/Tx BMC", *stream.stream, "EMC"]
    return stream
