"""Names form fields by what they hold, and stores how each looks, so that every viewer shows it.

Each filled field is typeset as a little page of its own, which then becomes its appearance. So it
wraps, and finds fonts for any script, just as print does.
"""

from collections import Counter
from typing import Any, NamedTuple

import pydyf

from sheetgen.render.pages import Page
from sheetgen.render.weasy.pdf.objects import follow, pages_of, set_pages, tag_tree

_READ_ONLY, _MULTILINE, _HIDDEN = 1, 1 << 12, 2
_ALIGNMENTS = {"center": 1, "right": 2}


class Field(NamedTuple):
    box: Any
    name: str
    text: str
    classes: str
    width: float  # in CSS pixels
    height: float
    type_size: float
    leading: float


class Form(NamedTuple):
    """One character's."""

    fields: list[Field]
    hidden: dict[str, str]


def form_on(pages: list[Page], **hidden: str) -> Form:
    """A `#` in a name becomes its number among those of the same name."""
    boxes = [box for page in pages for form in page.laid.forms.values() for box, _ in form]
    seen, fields = Counter[str](), []
    for box in boxes:
        element, name = box.element, box.element.get("name") or "play.#"
        seen[name] += 1
        if seen[name] > 1 and "#" not in name:  # fields of one name would share a value
            name = f"play.again_{seen[name]}.{name}"
        name = name.replace("#", str(seen[name]))
        text = (element.text or "") if element.tag == "textarea" else ""
        size, leading = box.style["font_size"], box.children[0].height if box.children else 0
        classes = element.get("class", "")
        fields.append(Field(box, name, text, classes, box.width, box.height, size, leading))
    return Form(fields, {name: value for name, value in hidden.items() if value})


def finish(pdf: pydyf.PDF, forms: list[Form]) -> None:
    """The PDF's last pages are the appearances of the fields that have text, in order."""
    fields = [field for form in forms for field in form.fields]
    if not fields:
        return
    _store_appearances(pdf, fields)
    tree = _Tree(pdf)
    for number, form in enumerate(forms, 1):
        start = f"{number}." if number > 1 else ""
        for field in form.fields:
            tree.add(start + field.name, field.box.widget_annotation)
        for name, value in form.hidden.items() if form.fields else ():
            page = follow(pdf, form.fields[0].box.widget_annotation["P"])
            tree.add(start + name, _hidden(pdf, page, name, value))


def _hidden(pdf: pydyf.PDF, page: Any, name: str, value: str) -> pydyf.Dictionary:
    """It has a widget, since some viewers drop a field that lacks one when they save."""
    widget = pydyf.Dictionary({
        "Type": "/Annot", "Subtype": "/Widget", "F": _HIDDEN, "Rect": pydyf.Array([0, 0, 0, 0]),
        "P": page.reference, "FT": "/Tx", "Ff": _READ_ONLY | _MULTILINE, "TU": pydyf.String(name),
        "V": pydyf.String(value), "DV": pydyf.String(value), "DA": pydyf.String("/Helv 0 Tf 0 g"),
    })  # fmt: skip
    pdf.add_object(widget)
    page["Annots"].append(widget.reference)
    return widget


class _Tree:
    """In a PDF, each part of a dotted name is a field that holds the next."""

    def __init__(self, pdf: pydyf.PDF) -> None:
        self.pdf, self.parents = pdf, dict[str, Any]()
        self.top = pdf.catalog["AcroForm"]["Fields"] = pydyf.Array()

    def add(self, name: str, field: Any) -> None:
        above, _, last = name.rpartition(".")
        # Some programs that are asked to fill `name` would fill `weapons.1.name` too.
        field["T"] = pydyf.String("Name" if above and last == "name" else last)
        if above and above not in self.parents:
            self.parents[above] = pydyf.Dictionary({"Kids": pydyf.Array()})
            self.pdf.add_object(self.parents[above])
            self.add(above, self.parents[above])
        if above:
            field["Parent"] = self.parents[above].reference
        (self.parents[above]["Kids"] if above else self.top).append(field.reference)


def _store_appearances(pdf: pydyf.PDF, fields: list[Field]) -> None:
    pages, (top, parents) = pages_of(pdf), tag_tree(pdf)
    first = len(pages) - sum(bool(field.text) for field in fields)
    spare, gone = iter(pages[first:]), {page.reference for page in pages[first:]}
    top["K"][:] = [tag for tag in top["K"] if follow(pdf, tag)["Pg"] not in gone]
    del parents[2 * first : 2 * len(pages)]
    set_pages(pdf, pages[:first])
    pdf.catalog["AcroForm"].pop("NeedAppearances", None)
    for field in fields:
        widget = field.box.widget_annotation
        left, upper, right, lower = widget["Rect"]
        widget["Rect"] = pydyf.Array([left, lower, right, upper])
        widget["DV"] = widget["V"]  # `import` takes only what has been changed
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
            is_tall = len(field.box.children) > 1 or "room" in field.classes
            widget["AP"] = pydyf.Dictionary({"N": stream.reference})
            widget["Q"] = _ALIGNMENTS.get(field.box.style["text_align_all"], 0)
            widget["Ff"] = _MULTILINE * is_tall


def _drawing(pdf: pydyf.PDF, page: Any) -> pydyf.Stream:
    stream = follow(pdf, page["Contents"])
    page.clear()
    for step in stream.stream:
        if isinstance(step, dict):
            step.pop("MCID", None)
    stream.stream = ["/Tx BMC", *stream.stream, "EMC"]
    return stream
