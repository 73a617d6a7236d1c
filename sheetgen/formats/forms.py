"""Reads the fields of a PDF form."""

import ctypes
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as raw

from sheetgen.disk.reading import read_bytes
from sheetgen.problems import Failure, Place, visible

_LARGEST_PDF = 50_000_000  # bytes
TICK = "\N{CHECK MARK}"  # the value of a ticked box


class FormField(NamedTuple):
    """One box of a form."""

    value: str
    printed: str  # its value when the form was made
    label: str

    @property
    def is_changed(self) -> bool:
        return self.value != self.printed


def read_form(path: Path) -> dict[str, FormField]:
    """Return a PDF's fields by their full names in small letters, in the order of the pages."""
    place = Place(str(path))
    try:
        with pypdfium2.PdfDocument(read_bytes(path, place, _LARGEST_PDF)) as pdf:
            pdf.init_forms()
            if not pdf.formenv:
                return {}
            return {name: field for page in pdf for name, field in _fields(pdf.formenv, page)}
    except pypdfium2.PdfiumError:
        message = "This PDF is damaged, or has a password. Ask for it to be saved again."
        raise Failure.at(place, message) from None


def _fields(form: Any, page: Any) -> Iterator[tuple[str, FormField]]:
    """Yield the name and the values of each field on a page."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        widget = raw.FPDFPage_GetAnnot(page, index)
        if name := _text(raw.FPDFAnnot_GetFormFieldName, form, widget):
            value = _text(raw.FPDFAnnot_GetFormFieldValue, form, widget)
            printed = _text(raw.FPDFAnnot_GetStringValue, widget, b"DV")  # its default value
            if raw.FPDFAnnot_GetFormFieldType(form, widget) == raw.FPDF_FORMFIELD_CHECKBOX:
                value, printed = _as_tick(value), _as_tick(printed)
            label = _text(raw.FPDFAnnot_GetFormFieldAlternateName, form, widget)
            yield name.lower(), FormField(value, printed, label or name)
        raw.FPDFPage_CloseAnnot(widget)


def _as_tick(state: str) -> str:
    return "" if state in ("", "Off") else TICK


def _text(getter: Callable[..., int], *arguments: Any) -> str:
    """Return the text that one of pdfium's getters gives. It is first asked only for the size."""
    size = getter(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    getter(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    text = buffer.raw.decode("utf-16-le", "replace").removesuffix("\0")
    return visible("\n".join(text.splitlines())).strip()
