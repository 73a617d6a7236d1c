"""Embeds each font once, with the glyphs that any of the parts draws."""

import io
from collections.abc import Iterable, Sequence
from typing import Any

import pydyf
from fontTools.ttLib import TTFont
from weasyprint.pdf.fonts import Font, build_fonts_dictionary
from weasyprint.text.ffi import ffi, harfbuzz

from sheetgen.render.weasy.pdf.parts import Face, font_file

_READ_ONLY = 1  # HarfBuzz's HB_MEMORY_MODE_READONLY
_UNITS_IN_AN_EM = 1000  # in a PDF's widths
# What a font holds that can't go to another process, and is made again from its file.
_HANDLES = ("hb_font", "hb_face", "file_content")
ffi.cdef(
    "hb_blob_t *hb_blob_create(const char *, unsigned int, int, void *, void *);"
    "hb_face_t *hb_face_create(hb_blob_t *, unsigned int);"
)


class Unembedded(dict[int, Any]):
    """A document's fonts. WeasyPrint adds to them as it draws, and then finds none to embed."""

    def values(self) -> Any:
        return ()

    def drawn(self) -> list[Any]:
        """List the fonts that have been drawn with."""
        return list(super().values())

    def faces(self) -> list[Face]:
        """Return those fonts as plain data."""
        faces = []
        for font in self.drawn():
            facts = {name: value for name, value in vars(font).items() if name not in _HANDLES}
            faces.append(Face(font_file(font.file_content), facts))
        return faces


def embed(pdf: pydyf.PDF, lists: Sequence[tuple[pydyf.Dictionary, Iterable[Face]]]) -> None:
    """Embed the parts' faces, and name them in each part's dictionary of fonts.

    A subset keeps its glyphs' numbers, so pages that were drawn apart can share one.
    """
    users: dict[object, list[tuple[pydyf.Dictionary, Face]]] = {}
    for names, faces in lists:
        for face in faces:
            key = face.file, face.facts["hash"], tuple(face.facts["missing"])
            users.setdefault(key, []).append((names, face))
    options = {"hinting": False, "pdf_version": "1.7"}
    for same in users.values():
        font = _merged([face for _, face in same])
        embedded = build_fonts_dictionary(
            pdf, {0: font}, compress=True, subset=True, options=options
        )
        for names, _ in same:
            names.update(embedded)


def _merged(faces: list[Face]) -> Any:
    """Make one of WeasyPrint's fonts that has every glyph that any of these faces drew."""
    font, data = Font.__new__(Font), faces[0].file.data
    vars(font).update(faces[0].facts, file_content=data)
    for table in ("widths", "to_unicode", "variations"):
        setattr(font, table, {k: v for face in faces for k, v in face.facts[table].items()})
    if any(face.facts["used_in_forms"] for face in faces):
        _keep_whole(font)
    blob = harfbuzz.hb_blob_create(data, len(data), _READ_ONLY, ffi.NULL, ffi.NULL)
    font.hb_face = ffi.gc(harfbuzz.hb_face_create(blob, font.index), harfbuzz.hb_face_destroy)
    harfbuzz.hb_blob_destroy(blob)
    return font


def _keep_whole(font: Any) -> None:
    """Have a font embedded with all its glyphs, for typing in a form.

    WeasyPrint's own way forgets what ligatures and small capitals spell.
    """
    file = TTFont(io.BytesIO(font.file_content), fontNumber=font.index, lazy=True)
    for code, name in file.getBestCmap().items():
        glyph, (advance, _) = file.getGlyphID(name), file["hmtx"][name]
        font.to_unicode.setdefault(glyph, chr(code))
        font.widths.setdefault(glyph, round(advance * _UNITS_IN_AN_EM / font.upem))
    font.used_in_forms = False
    font.subset = lambda *_: None
