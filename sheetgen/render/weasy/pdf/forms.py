"""Names form fields by what they hold, and stores how each looks, so that every viewer shows it.

Each filled field is typeset as a little page of its own, which then becomes its appearance. So it
wraps, and finds fonts for any script, just as print does.
"""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

import pydyf

from sheetgen.render.pages import Page
from sheetgen.render.weasy.pdf.objects import follow, pages_of, set_pages, tag_tree

# From the PDF standard: a field's flags (Ff), an annotation's (F), and a text's alignment (Q).
_READ_ONLY, _MULTILINE = 1, 1 << 12
_HIDDEN = 2
_ALIGNMENTS = {"center": 1, "right": 2}

_POINTS_PER_PIXEL = 0.75
_LEAST_LEADING = 1.15  # a viewer cuts off what is typed into a field that is lower than this
_TYPE_SIZE = re.compile(rb"[0-9.]+(?= Tf)")  # in a field's default appearance (DA)


class FormBox(NamedTuple):
    """A form field, as it was laid out. Lengths are in CSS pixels."""

    box: Any  # WeasyPrint's
    name: str
    text: str
    classes: str
    width: float
    height: float
    type_size: float
    leading: float
    alignment: str


class SheetForm(NamedTuple):
    """The fields of one character's sheet."""

    fields: list[FormBox]
    hidden: dict[str, str]

    @property
    def filled_fields(self) -> list[FormBox]:
        """Return those that have text, and so need an appearance."""
        return [field for field in self.fields if field.text]


def form_on(pages: list[Page], hidden: Mapping[str, str]) -> SheetForm:
    """Find and name the fields on these pages. A `#` becomes the number among those of its name."""
    boxes = [box for page in pages for form in page.laid.forms.values() for box, _area in form]
    seen: Counter[str] = Counter()
    fields = []
    for box in boxes:
        name = box.element.get("name") or "play.#"
        seen[name] += 1
        if "#" in name:
            name = name.replace("#", str(seen[name]))
        elif seen[name] > 1:  # fields of one name would share a value
            name = f"play.again_{seen[name]}.{name}"
        fields.append(_field_of(box, name))
    return SheetForm(fields, {name: value for name, value in hidden.items() if value})


def _field_of(box: Any, name: str) -> FormBox:
    """Read a field off its box. Its type is made smaller if the box is too low for it."""
    element = box.element
    return FormBox(
        box=box,
        name=name,
        text=(element.text or "") if element.tag == "textarea" else "",
        classes=element.get("class", ""),
        width=box.width,
        height=box.height,
        type_size=min(box.style["font_size"], box.height / _LEAST_LEADING),
        leading=box.children[0].height if box.children else 0,
        alignment=box.style["text_align_all"],
    )


def finish(pdf: pydyf.PDF, forms: list[SheetForm]) -> None:
    """Complete the forms in a PDF, whose last pages are the appearances of their filled fields.

    The fields of a second form have `2.` before their names, and so on.
    """
    fields = [field for form in forms for field in form.fields]
    if not fields:
        return
    _store_appearances(pdf, fields)
    tree = _FieldTree(pdf)
    for number, form in enumerate(forms, 1):
        prefix = f"{number}." if number > 1 else ""
        for field in form.fields:
            tree.add(prefix + field.name, field.box.widget_annotation)
        widgets = (field.box.widget_annotation for field in form.fields)
        model = next((widget for widget in widgets if widget["FT"] == "/Tx"), None)
        if model is not None:
            for name, value in form.hidden.items():
                tree.add(prefix + name, _hidden_field(pdf, model, name, value))


def _hidden_field(pdf: pydyf.PDF, model: Any, name: str, value: str) -> pydyf.Dictionary:
    """Add a field that is never shown, on the page of a `model` text field and in its font.

    It has a widget, since some viewers drop a field that lacks one when they save.
    """
    page = follow(pdf, model["P"])
    widget = pydyf.Dictionary(
        {
            "Type": "/Annot",
            "Subtype": "/Widget",
            "F": _HIDDEN,
            "Rect": pydyf.Array([0, 0, 0, 0]),
            "P": page.reference,
            "FT": "/Tx",
            "Ff": _READ_ONLY | _MULTILINE,
            "TU": pydyf.String(name),
            "V": pydyf.String(value),
            "DV": pydyf.String(value),
            "DA": pydyf.String(model["DA"].string),
        }
    )
    pdf.add_object(widget)
    page["Annots"].append(widget.reference)
    return widget


class _FieldTree:
    """A PDF's fields, in which each part of a dotted name is a field that holds the next."""

    def __init__(self, pdf: pydyf.PDF) -> None:
        self._pdf = pdf
        self._parents: dict[str, pydyf.Dictionary] = {}
        self._roots = pdf.catalog["AcroForm"]["Fields"] = pydyf.Array()

    def add(self, name: str, field: Any) -> None:
        """Put a field in its place, and make any parents that it lacks."""
        parent_name, _, last_part = name.rpartition(".")
        if not parent_name:
            field["T"] = pydyf.String(last_part)
            self._roots.append(field.reference)
            return
        # Some programs that are asked to fill `name` would fill `weapons.1.name` too.
        field["T"] = pydyf.String("Name" if last_part == "name" else last_part)
        parent = self._parent_named(parent_name)
        field["Parent"] = parent.reference
        parent["Kids"].append(field.reference)

    def _parent_named(self, name: str) -> pydyf.Dictionary:
        if name not in self._parents:
            self._parents[name] = pydyf.Dictionary({"Kids": pydyf.Array()})
            self._pdf.add_object(self._parents[name])
            self.add(name, self._parents[name])
        return self._parents[name]


def _store_appearances(pdf: pydyf.PDF, fields: list[FormBox]) -> None:
    """Give every field its appearance, so that no viewer has to make one up."""
    resources = pages_of(pdf)[0]["Resources"]
    drawings = iter(_take_last_pages(pdf, sum(1 for field in fields if field.text)))
    pdf.catalog["AcroForm"].pop("NeedAppearances", None)
    for field in fields:
        widget = field.box.widget_annotation
        left, top, right, bottom = widget["Rect"]
        widget["Rect"] = pydyf.Array([left, bottom, right, top])  # as the standard orders them
        widget["DV"] = widget["V"]  # `import` takes only what has been changed
        if field.text:
            appearance = _drawing_on(pdf, next(drawings))
        else:
            appearance = pydyf.Stream([])
            pdf.add_object(appearance)
        appearance.extra = {
            "Type": "/XObject",
            "Subtype": "/Form",
            "Resources": resources,
            "BBox": pydyf.Array([0, 0, right - left, top - bottom]),
        }
        if widget["FT"] == "/Btn":
            widget["AP"]["N"]["Off"] = appearance.reference
            del widget["MK"]  # the box is drawn on the page
        else:
            _finish_text_field(field, appearance)


def _finish_text_field(field: FormBox, appearance: pydyf.Stream) -> None:
    """Store a text field's appearance, and say how what is typed into it is to be set."""
    widget = field.box.widget_annotation
    is_tall = len(field.box.children) > 1 or "room" in field.classes
    size = f"{field.type_size * _POINTS_PER_PIXEL:.2f}".encode()
    widget["AP"] = pydyf.Dictionary({"N": appearance.reference})
    widget["DA"] = pydyf.String(_TYPE_SIZE.sub(size, widget["DA"].string))
    widget["Q"] = _ALIGNMENTS.get(field.alignment, 0)
    widget["Ff"] = _MULTILINE if is_tall else 0


def _take_last_pages(pdf: pydyf.PDF, count: int) -> list[Any]:
    """Take so many pages off the end of a PDF, with their tags, and return them."""
    pages = pages_of(pdf)
    first = len(pages) - count
    taken = {page.reference for page in pages[first:]}
    root, parents = tag_tree(pdf)
    root["K"][:] = [tag for tag in root["K"] if follow(pdf, tag)["Pg"] not in taken]
    del parents[2 * first : 2 * len(pages)]  # it has a number and an array for each page
    set_pages(pdf, pages[:first])
    return list(pages[first:])


def _drawing_on(pdf: pydyf.PDF, page: Any) -> pydyf.Stream:
    """Return what is drawn on a page, without its tags, marked as a field's text."""
    stream = follow(pdf, page["Contents"])
    page.clear()
    for step in stream.stream:
        if isinstance(step, dict):
            step.pop("MCID", None)
    stream.stream = ["/Tx BMC", *stream.stream, "EMC"]
    return stream
